"""Frames of tilesets, held against the tiler's own composition in Pillow."""

import numpy as np
import pytest
from PIL import Image

from procgen import World
from procgen.arcade.ground.baker import Baker
from procgen.arcade.spray import Spray
from procgen.art.tiling import Tiler, draw_layers
from procgen.units import WORLD_LIMIT
from tests.arcade.ground.studio import differs, has_holes
from tests.arcade.ground.test_tile_art import png  # noqa: F401
from tests.tilesets.painters import (
    COLORS,
    FRAME_TIME,
    WATER_LATER,
    blob_set,
    corner_set,
    edge_set,
)

ACROSS, UP = 10, 7  # tiles in a frame


@pytest.fixture
def settings(tmp_path, png):  # noqa: F811
    """Shifted corners with moving water, a blob with clear parts, paths, and a moving bridge."""
    rng = np.random.default_rng(0)
    noise = [png(rng.integers(0, 256, (16, 16, 4))) for _ in range(3)]
    sheet = {"image": png(rng.integers(0, 256, (16, 32, 4))), "tile_size": 16}
    names = "water", "sand", "grass"
    land = {name: {"name": name, "texture": {"tileset": "land", "terrain": name}} for name in names}
    return {
        "fields": {"elevation": {"scale": 5, "octaves": 1}},
        "tilesets": {
            "land": str(corner_set(tmp_path)),
            "moss": str(blob_set(tmp_path, over=None)),
            "paths": str(edge_set(tmp_path)),
            "sheet": sheet,
        },
        "biomes": [
            land["water"] | {"below": "35%", "water": True},
            land["sand"] | {"below": "55%"},
            {"name": "moss", "above": "85%", "texture": {"tileset": "moss", "terrain": "moss"}},
            land["grass"],
            {"name": "plot", "natural": False, "texture": noise},
        ],
        "floors": [
            {"name": "path", "texture": {"tileset": "paths", "terrain": "path"}},
            {"name": "raft", "texture": {"tileset": "sheet", "frames": [0, 1], "duration": 0.3}},
        ],
    }


def built_on(settings, x=0, y=0):
    world = World(settings, 4)
    for along in range(ACROSS):
        world.set_floor(x + along, y + 2, "path")
        world.set_floor(x + along, y + 5, "raft")
    world.set_biome(x + 3, y + 3, "plot")
    return world


def composed(world, x, y, side, milliseconds=0):
    tiler = Tiler(world.config, world.seed)
    edge = tiler.margin + 1
    area = world.area(x - edge, y - edge, ACROSS + 2 * edge, UP + 2 * edge)
    image = draw_layers(tiler.layers(area), tiler.tiles, side, milliseconds)
    return np.asarray(image)[::-1][edge * side : -edge * side, edge * side : -edge * side, :3]


def aimed(scene, x, y, side):
    return scene.aim(x + ACROSS / 2, y + UP / 2, side, box=(0, 0, ACROSS * side, UP * side))


def error(scene, x=0, y=0, side=16, milliseconds=0):
    """Blending rounds differently, by a level or two."""
    frame = aimed(scene, x, y, side).settled()
    return abs(frame - composed(scene.world, x, y, side, milliseconds)).max()


def pond(settings):
    """The first biome from x = 2 to 8 and y = 1 to 6, in the second."""
    water, sand = (biome | {"below": None} for biome in settings["biomes"][:2])
    wall = {"name": "wall", "solid": True, "natural": False}
    world = World(settings | {"biomes": [water | {"natural": False}, sand, wall]})
    for x, y in np.ndindex(6, 5):
        world.set_biome(2 + x, 1 + y, "water")
    return world


@pytest.mark.parametrize("style", ["smooth", "tiles"])
@pytest.mark.parametrize("at", [(0, 0), (-69, 59), (WORLD_LIMIT - 40, 20 - WORLD_LIMIT)])
def test_a_frame_is_the_tilers_layers_pixel_for_pixel(studio, settings, style, at):
    scene = studio(built_on(settings | {"look": {"style": style}}, *at))
    assert error(scene, *at) <= 2
    assert error(scene, *at, side=32) <= 2


def test_animation_keeps_each_tiles_time_and_bakes_nothing(studio, settings, calls):
    scene = studio(built_on(settings), "low")
    first = aimed(scene, 0, 0, 16).settled()
    bakes = calls(Baker, "_paint")
    for step in range(1, 6):
        scene.ground.update([scene.view], 0.11, 0)
        assert error(scene, milliseconds=110 * step) <= 2
    assert differs(first, scene.frame()).any()
    assert not bakes


def test_an_edit_and_a_reload_show_in_the_next_frame(studio, settings):
    scene = studio(world := built_on(settings, 59, 0))
    aimed(scene, 59, 0, 16).settled()
    for x, y, name in (63, 3, "water"), (64, 4, "moss"), (64, 3, "grass"), (60, 2, "water"):
        world.set_biome(x, y, name)
        world.set_floor(x, y + 1, None if y == 4 else "path")
        assert abs(scene.frame() - composed(world, 59, 0, 16)).max() <= 2
    settings["biomes"][1]["texture"]["terrain"] = "rock"
    world.reload(settings)
    assert abs(scene.frame() - composed(world, 59, 0, 16)).max() <= 2


def test_no_seam_shows_at_any_zoom_or_angle(studio, settings):
    """The biome's own color lies beneath its art."""
    sea = settings | {"biomes": [settings["biomes"][0] | {"below": None, "color": [255, 0, 0]}]}
    scene = studio(World(sea))
    for pixels, angle in (0.3, 0), (1.7, 17), (4.4, 0), (13, 45), (29, 0), (71, 17), (300, 3):
        frame = scene.aim(0.37, -0.81, pixels, angle, (0, 0, 160, 120)).settled()
        assert abs(frame - COLORS["water"]).max() <= 1


def test_pages_of_another_zoom_stand_in_without_holes_and_still_move(studio, settings):
    scene = studio(pond(settings))
    scene.aim(5, 3.5, 32).frame()
    scene.ground.update([], FRAME_TIME / 1000, 0)
    for pixels in 23, 19, 50:
        frame = scene.aim(5, 3.5, pixels).frame()
        assert not has_holes(frame)
        assert tuple(scene.at(frame, 5, 3.5)) == WATER_LATER


def test_a_floor_over_water_is_drawn_with_the_decks(studio, settings):
    world = pond(settings)
    world.set_floor(5, 3, "path")
    world.set_floor(6, 3, "path")
    scene = aimed(studio(world), 0, 0, 32)
    with scene.camera.activate():
        scene.ground.draw(scene.view)
        assert tuple(scene.at(scene.read(), 6, 3.5)) == COLORS["water"]
    assert tuple(scene.at(scene.frame(), 6, 3.5)) == COLORS["path"]


@pytest.mark.parametrize("sizes", [(32, 48), (16, 24), (48, 64), (17, 16)])
def test_each_size_of_art_is_exact_at_its_own_size_and_multiples(studio, png, sizes):  # noqa: F811
    arts = [np.random.default_rng(side).integers(0, 256, (side, side, 3)) for side in sizes]
    biomes = [
        {"name": "west", "when": {"elevation": {"below": 0}}, "texture": png(arts[0])},
        {"name": "east", "texture": png(arts[1])},
    ]
    look = {"style": "tiles", "relief": 0}
    scene = studio(World({"fields": {"elevation": "x"}, "biomes": biomes, "look": look}))
    for zoom in 1, 3:
        for x, art in zip((-8.5, 8.5), arts, strict=True):
            pixels = len(art) * zoom
            frame = scene.aim(x + 0.2 / pixels, 0.5, pixels, box=(0, 0, pixels, pixels)).settled()
            assert (frame == art[::-1].repeat(zoom, 0).repeat(zoom, 1)).all()


def test_variants_that_are_cut_keep_their_weights(studio, png):  # noqa: F811
    red, blue = (png(np.full((8, 8, 3), color)) for color in ((255, 0, 0), (0, 0, 255)))
    texture = [{"image": red, "weight": 4}, blue]
    scene = studio(World({"biomes": [{"name": "land", "texture": texture}], "look": {"relief": 0}}))
    assert (scene.aim(0, 0, 4).settled()[..., 0] > 128).mean() == pytest.approx(0.8, abs=0.03)


def test_the_pieces_of_a_picture_turn_with_their_structure_in_the_smooth_style(studio, png):  # noqa: F811
    rng = np.random.default_rng(0)
    biomes = [{"name": name, "texture": png(rng.integers(0, 256, (16, 16, 3)))} for name in "abc"]
    biomes = [biomes[0] | {"natural": False}, biomes[1] | {"natural": False}, biomes[2]]
    legend = {name: {"biome": name} for name in "ab"}
    mural = {"name": "mural", "layout": "ab", "legend": legend, "spacing": 8}
    world = World({"biomes": biomes, "structures": [mural], "look": {"relief": 0}})
    scene = studio(world)
    for found in world.features(0, 0, 24, 24, "structure"):
        x, y, width, height = found.rect
        own = np.s_[: 16 * height, : 16 * width]
        assert (aimed(scene, x, y, 16).settled()[own] == composed(world, x, y, 16)[own]).all()
    assert len({found.rect[2] for found in world.features(0, 0, 24, 24, "structure")}) == 2


def test_tiled_ground_runs_up_to_the_rock_of_a_built_in_cliff(studio, settings):
    """The biomes' own colors are red, and nothing else here has more red than green."""
    grass = settings["biomes"][3] | {"color": [255, 0, 0]}
    rock = {"name": "rock", "natural": False, "solid": True, "color": [60, 70, 200]}
    steps = {"name": "steps", "natural": False, "color": [60, 70, 200]}
    settings |= {
        "fields": {"elevation": "(x + y) / 100"},
        "biomes": [grass, rock, steps],
        "cliffs": {"at": [0], "biome": "rock", "ramp": "steps"},
    }
    scene = studio(World(settings)).aim(0, 0, 32)
    frame = scene.frame()
    (rows, columns), (x, y) = np.nonzero(frame[..., 1] > frame[..., 2] + 40), scene.places()
    on_rock = scene.world.area(-8, -8, 16, 16).solid[
        (y[rows] + 8).astype(int), (x[columns] + 8).astype(int)
    ]
    assert on_rock.sum() > 500
    assert (frame[..., 0] < frame[..., 1] + 30).all()


def test_built_in_water_has_no_foam_along_an_artists_bank(studio, tmp_path):
    grass = {"tileset": str(corner_set(tmp_path, [("grass", None)])), "terrain": "grass"}
    water = {"color": [0, 0, 200], "foam": [255, 0, 0], "clarity": 0, "caustics": 0}
    biomes = [
        {"name": "sea", "when": {"elevation": {"below": 0}}, "water": True, **water},
        {"name": "grass", "texture": grass},
    ]
    scene = studio(World({"fields": {"elevation": "x"}, "biomes": biomes})).aim(0, 0, 32)
    for _ in range(4):
        scene.ground.update([], 1, 0)
        frame = scene.frame()
        assert (frame[:, 160:] == COLORS["grass"]).all()
        assert (frame[:, 130:160, 0] > 100).mean() < 0.02


# Ripples

TONES = {"deep": (20, 60, 150), "pale": (70, 130, 220), "paler": (120, 170, 235)}


@pytest.fixture
def narrow(tmp_path):
    """A pond whose blob draws a quarter tile of sand inside it, and flecks its water in tones."""
    path = blob_set(tmp_path, "water", "sand")
    sheet = np.array(Image.open(path.with_suffix(".png")))
    for step, color in enumerate(TONES.values()):
        flecks = sheet[2 * step + 5 :: 16, 6::16]
        flecks[flecks[..., 2] >= 200] = *color, 255
    Image.fromarray(sheet).save(path.with_suffix(".png"))
    water, sand = ({"name": n, "texture": {"terrain": n}} for n in ("water", "sand"))
    return pond({"tilesets": {"pond": str(path)}, "biomes": [water | {"water": True}, sand]})


def colors_of(frame):
    return set(map(tuple, frame.reshape(-1, 3).tolist()))


@pytest.mark.parametrize("with_wall", [False, True])
def test_ripples_keep_to_the_artists_pixels_colors_and_bank(studio, narrow, with_wall):
    """Beside something built in, the tiles are blended over the page instead of replacing it."""
    if with_wall:
        narrow.set_biome(3, -1, "wall")
    scene = aimed(studio(narrow), 0, 0, 32)
    calm = scene.frame()
    scene.water.splash(3.3, 2.4, 3)
    for _ in range(3):
        scene.stir(0.3)
        frame = scene.frame()
        changed = differs(calm, frame)
        assert changed.sum() > 1000
        assert (frame == frame[::2, ::2].repeat(2, 0).repeat(2, 1))[32:].all()  # past its shadow
        assert colors_of(frame[changed]) <= {COLORS["water"], WATER_LATER, *TONES.values()}
        assert COLORS["sand"] not in colors_of(calm[changed])
    assert changed[:, 2 * 32 + 8].any()  # the first pixel past the bank


def test_droplets_keep_to_the_artists_pixels(studio, narrow):
    scene = aimed(studio(narrow), 0, 0, 32)
    calm, spray = scene.frame(), Spray(scene.ctx)
    spray.burst((5, 3), 2, narrow.biomes[0])
    spray.update(0.1, 0, ())
    with scene.camera.activate():
        spray.draw(scene.view, scene.ground.art.water_grain)
    frame = scene.read()
    assert differs(calm, frame).sum() > 100
    assert abs(frame - frame[::2, ::2].repeat(2, 0).repeat(2, 1)).max() <= 1


def test_the_simulated_water_ends_at_the_artists_bank(studio, narrow):
    scene = aimed(studio(narrow), 0, 0, 16)
    for edit in "water", "sand":
        narrow.set_biome(5, 3, edit)
        frame, (columns, rows) = scene.frame(), scene.places()
        is_wet = [[scene.water.is_wet(x, y) for x in columns[::2]] for y in rows[::2]]
        assert (is_wet == (frame[::2, ::2] != COLORS["sand"]).any(axis=2)).all()
    assert not scene.water.is_wet(2.1, 3.5)
