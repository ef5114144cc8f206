"""Small Tiled maps for tests of layouts. Each tile is its own noise, so any flip or shift shows."""

from xml.sax.saxutils import quoteattr

import numpy as np
from PIL import Image

SIDE = 16
# Gids. Those of the first set up to 400 are opaque, but for HOLED, which is clear on its left.
GRASS, WALL, BOARDS, THATCH, HOLED, MOVING, ROCK, POST, POND = range(1, 10)
TREE = 1001  # 32×48, with a collision shape on the left of its foot
FRAME_TIME = 250  # milliseconds
ACROSS, DOWN, DIAGONAL = 2**31, 2**30, 2**29

TILESETS = f"""
<tileset firstgid="1" name="small" tilewidth="16" tileheight="16" tilecount="400" columns="20">
 <image source="small.png" width="320" height="320"/>
 <tile id="{MOVING - 1}"><animation>
  <frame tileid="20" duration="{FRAME_TIME}"/><frame tileid="21" duration="{FRAME_TIME}"/>
 </animation></tile>
 <tile id="{ROCK - 1}"><properties>
  <property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="{POST - 1}"><objectgroup>
  <object id="1" x="1" y="1" width="3" height="3"/></objectgroup></tile>
 <tile id="{POND - 1}" type="Obstacle"><properties>
  <property name="blocks_sight" type="bool" value="false"/></properties></tile>
</tileset>
<tileset firstgid="{TREE}" source="large.tsx"/>
"""
LARGE = """<tileset name="large" tilewidth="32" tileheight="48" tilecount="2" columns="2">
 <tileoffset x="0" y="{down}"/><image source="large.png" width="64" height="48"/>
 <tile id="0"><objectgroup><object id="1" x="2" y="34" width="12" height="12"/></objectgroup></tile>
</tileset>"""


def noise(width, height, seed):
    pixels = np.random.default_rng(seed).integers(60, 200, (height, width, 4), np.uint8)
    pixels[..., 3] = 255
    return pixels


def picture_of(folder, gid):
    """A tile of the first set, as RGB with row 0 the lowest."""
    row, column = divmod(gid - 1, 20)
    sheet = np.asarray(Image.open(folder / "small.png"))
    return sheet[row * SIDE : (row + 1) * SIDE, column * SIDE : (column + 1) * SIDE, :3][::-1]


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    rows = (
        f'<property name="{name}" type="{kinds[type(value)]}" '
        f"value={quoteattr(str(value).lower() if isinstance(value, bool) else str(value))}/>"
        for name, value in values.items()
    )
    return f"<properties>{''.join(rows)}</properties>"


def gids(text, **legend):
    """Rows of gids from rows of letters, north first."""
    legend |= {"#": WALL, ".": 0, "_": BOARDS, "^": THATCH, ",": GRASS}
    return [[legend[mark] for mark in row] for row in text.split()]


def layer(name, rows, more="", inside=""):
    data = ",".join(str(gid) for row in rows for gid in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {more}>{inside}<data encoding="csv">{data}</data></layer>'


def objects(*each, name="things", more=""):
    """Each is its attributes, or those and what is inside it."""
    pairs = ((one, "") if isinstance(one, str) else one for one in each)
    rows = (
        f'<object id="{n}" {head}>{inside}</object>' for n, (head, inside) in enumerate(pairs, 1)
    )
    return f'<objectgroup name="{name}" {more}>{"".join(rows)}</objectgroup>'


def save_map(folder, size, *layers, name="map", more="", down=0):
    """A .tmx, with its tilesets beside it."""
    if not (folder / "small.png").exists():
        small = noise(320, 320, 1)
        small[:SIDE, (HOLED - 1) * SIDE :][:, : SIDE // 2] = 0
        Image.fromarray(small).save(folder / "small.png")
        Image.fromarray(noise(64, 48, 2)).save(folder / "large.png")
        (folder / "large.tsx").write_text(LARGE.format(down=down))
    head = f'width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16" {more}'
    head += "" if "orientation" in more else ' orientation="orthogonal"'
    path = folder / f"{name}.tmx"
    path.write_text(f'<map version="1.8" {head}>{TILESETS}{"".join(layers)}</map>', "utf-8")
    return path


def save_inn(folder, name="inn"):
    """5×6: a room with a door to the south, under a roof that reaches a tile past its back."""
    return save_map(
        folder,
        (5, 6),
        layer("floor", gids("..... ..... .___. .___. .._.. .....")),
        layer("walls", gids("..... ##### #...# #...# ##.## .....")),
        objects(
            'type="Door" x="32" y="64" width="16" height="16"',
            ('name="keeper" x="24" y="40"', properties(greeting="Hello", beds=3) + "<point/>"),
        ),
        layer("roof", gids("^^^^^ ^^^^^ ^^^^^ ^^^^^ ..... .....")),
        name=name,
    )


def pinned(layout, at=(0, 0), **keys):
    """A config of bare grass, with the layout as `it`."""
    biomes = [
        {"name": "grass", "color": "#000000", "speed": 0.5},
        {"name": "sea", "water": True, "solid": True, "natural": False},
        {"name": "crag", "solid": True, "natural": False},
    ]
    rule = {"name": "it", "layout": str(layout), "natural": False, "at": [list(at)] if at else []}
    return {"biomes": biomes, "floors": [{"name": "rug"}], "structures": [rule | keys]}


def as_text(mask):
    """A mask of an area as `gids` takes it."""
    return " ".join("".join(".#"[int(cell)] for cell in row) for row in mask[::-1])


def cut_house(folder, kind="biome", art=str, **keys):
    """A picture of 3×2 tiles, as six rules of a text layout."""
    whole, legend, rules = noise(3 * SIDE, 2 * SIDE, 5), {}, []
    for index, mark in enumerate("abcdef"):
        row, column = (SIDE * n for n in divmod(index, 3))
        Image.fromarray(whole[row : row + SIDE, column : column + SIDE]).save(
            folder / f"{mark}.png"
        )
        key = "sprite" if kind == "object" else "texture"
        laid = {} if kind == "floor" else {"natural": False}
        rules.append({"name": mark, key: art(folder / f"{mark}.png"), **laid})
        legend[mark] = {kind: mark}
    config = {"biomes": [{"name": "grass"}], "floors": [], "objects": []}
    config[f"{kind}s"] += rules
    house = {"name": "house", "layout": "abc\ndef", "legend": legend, "spacing": 8, **keys}
    return config | {"structures": [house]}, whole
