"""Small worlds in painted art, laid out by hand, for the tests of the autotiler and the exports."""

from itertools import product

import numpy as np
from PIL import Image

from procgen import World
from procgen.art.tiling import Tiler, draw_layers
from tests.tilesets import painters
from tests.tilesets.painters import COLORS, save_sheet

SIDE = 16
BANK, STEPS, PLANKS, RAIL = (90, 60, 30), (200, 200, 200), (200, 130, 50), (80, 40, 10)


def hugging_set(folder, pairs, name="hug"):
    """A corner set as Puny World's is: no diagonals, and the inner terrain nearly fills a tile.

    Each pair is outer and inner. Water has a bank, and rock is only an outline around its outer.
    """
    terrains = list(dict.fromkeys(one for pair in pairs for one in pair if one))
    tiles = {}
    for outer, inner in pairs:
        for held in product((False, True), repeat=4):  # from the northeast, clockwise
            if held in ((True, False) * 2, (False, True) * 2) or not (outer or any(held)):
                continue
            numbers = [terrains.index(n) + 1 if n else 0 for n in (outer, inner)]
            wang_id = tuple(n for corner in held for n in (0, numbers[corner]))
            pixels = np.full((SIDE, SIDE, 4), (*COLORS[outer], 255) if outer else 0, np.uint8)
            rim = {"water": BANK, "rock": COLORS["rock"]}.get(inner, COLORS[inner])
            middle, width = (COLORS[outer], 8) if inner == "rock" else (COLORS[inner], 2)
            for inset, color in (1, rim), (width, middle):
                for is_held, (row, column) in zip(
                    held, ((0, 1), (1, 1), (1, 0), (0, 0)), strict=True
                ):
                    spans = slice(SIDE - inset), slice(inset, None)
                    if is_held:
                        pixels[spans[row], spans[column]] = (*color, 255)
            tiles[wang_id] = pixels
    path = painters.save_tileset(folder / f"{name}.tsx", "corner", terrains, list(tiles))
    water = terrains.index("water") + 1 if "water" in terrains else -1
    later = [pixels.copy() for wang_id, pixels in tiles.items() if water in wang_id]
    for pixels in later:
        pixels[(pixels[..., :3] == COLORS["water"]).all(axis=2), :3] = painters.WATER_LATER
    save_sheet(path.with_suffix(".png"), [*tiles.values(), *later])
    return str(path)


def props(folder):
    """A sheet: 0 is a bridge that runs east and west, 1 runs north and south, 2 is steps."""
    bridge = np.full((SIDE, SIDE, 4), (*PLANKS, 255), np.uint8)
    bridge[[0, -1], :, :3] = RAIL
    steps = np.full((SIDE, SIDE, 4), (*STEPS, 255), np.uint8)
    save_sheet(folder / "props.png", [bridge, bridge.swapaxes(0, 1), steps], columns=3)
    return {"image": str(folder / "props.png"), "tile_size": SIDE, "margin": 0, "spacing": 0}


def biome(name, terrain=None, **keys):
    texture = {"texture": {"terrain": terrain or name}} if "texture" not in keys else {}
    return {"name": name, "water": (terrain or name) == "water", **texture, **keys}


def world_of(tilesets, names, **keys):
    """All of the first biome. A name stands for a biome with that terrain."""
    first, *rest = (biome(one) if isinstance(one, str) else one for one in names)
    biomes = [first, *({**one, "natural": False} for one in rest)]
    files = {k: v if isinstance(v, dict) else str(v) for k, v in tilesets.items()}
    return World({"tilesets": files, "biomes": biomes, **keys})


def scattered(world, size=(14, 12), seed=0, at=(0, 0)):
    """Give tiles biomes at random, in blots of one to four. Returns their indexes."""
    random, names = np.random.default_rng(seed), [one.name for one in world.biomes]
    chosen = (
        random.integers(len(names), size=(size[1] // 2, size[0] // 2)).repeat(2, 0).repeat(2, 1)
    )
    lone = random.random(chosen.shape) < 0.25
    chosen[lone] = random.integers(len(names), size=lone.sum())
    for (y, x), index in np.ndenumerate(chosen):
        world.set_biome(at[0] + x, at[1] + y, names[index])
    return chosen


def drawn(world, x, y, width, height, milliseconds=0, tiler=None):
    """RGBA as ``[y, x]``, with row 0 the lowest."""
    tiler = tiler or Tiler(world.config, world.seed)
    margin = tiler.margin + 1
    area = world.area(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
    image = draw_layers(tiler.layers(area), tiler.tiles, SIDE, milliseconds)
    inside = slice(margin * SIDE, -margin * SIDE)
    return np.asarray(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM))[inside, inside]


def centers(pixels):
    return pixels[SIDE // 2 :: SIDE, SIDE // 2 :: SIDE, :3]


def shows(pixels, color):
    return (pixels[..., :3] == color).all(axis=-1)


def terraced(folder, height=2, **keys):
    """A round hill of sand and grass, with a ramp."""
    pairs = ("grass", "water"), ("grass", "sand"), ("grass", "rock")
    biomes = [
        biome("sand", when={"east": {"above": 3}}),
        biome("grass"),
        {"name": "crag", "natural": False, "solid": True},
        {
            "name": "ramp",
            "natural": False,
            "texture": {"tileset": "props", "north_south": 2, "east_west": 2},
        },
    ]
    cliffs = {"at": [0.5], "biome": "crag", "ramp": "ramp", "height": height}
    return World({
        "tilesets": {"hug": hugging_set(folder, pairs), "props": props(folder)},
        "fields": {"elevation": "1 - (x * x + y * y) / 240", "east": "x"},
        "biomes": biomes,
        "cliffs": {**cliffs, "texture": {"terrain": "rock"}},
        **keys,
    })  # fmt: skip
