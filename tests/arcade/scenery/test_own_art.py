from collections import Counter

import numpy as np
import pytest
from PIL import Image

from procgen import World
from procgen.arcade.scenery import Scenery
from procgen.art import ObjectPictures
from procgen.water import Water
from tests.arcade.scenery.studio import BACKDROP, HEIGHT, WIDTH, Studio, block, painted
from tests.arcade.stage import ball, camera_on, reds, shot, walk
from tests.tilesets import painters
from tests.tilesets.drawn_maps import (
    FRAME_TIME,
    MOVING,
    SIDE,
    THATCH,
    TREE,
    cut_house,
    gids,
    layer,
    objects,
    picture_of,
    pinned,
    save_inn,
    save_map,
)


@pytest.fixture
def stage(window):
    """Makes a `Studio` of any config."""

    def make(config):
        studio = Studio(window)
        studio.world = World(config)
        studio.scenery = Scenery(window.ctx, studio.world, Water(studio.world))
        return studio

    return make


def with_objects(folder, *rules):
    save_inn(folder)
    return {
        "tilesets": {"small": {"image": str(folder / "small.png"), "tile_size": SIDE}},
        "biomes": [{"name": "grass", "texture": {"tile": 0}}],
        "objects": [{"natural": False} | rule for rule in rules],
    }


def part(frame, x, y, width=1, height=1, zoom=32):
    """The pixels of a rectangle of tiles, in a frame that is centered on (0, 0)."""
    left, bottom = WIDTH // 2 + round(x * zoom), HEIGHT // 2 + round(y * zoom)
    return frame[bottom : bottom + round(height * zoom), left : left + round(width * zoom)]


def enlarged(pixels, times=2):
    return pixels.repeat(times, 0).repeat(times, 1)


@pytest.mark.parametrize("zoom", [16, 32, 48])
def test_a_tile_of_a_sheet_shows_its_own_pixels_and_nothing_else(tmp_path, stage, zoom):
    studio = stage(with_objects(tmp_path, {"name": "oak", "sprite": {"tile": 42}}))
    studio.world.place_object("oak", 1, -2)
    studio.scenery.update([], 0.7, 0)
    frame = studio.frame(zoom=zoom)
    assert (part(frame, 1, -2, zoom=zoom) == enlarged(picture_of(tmp_path, 43), zoom // SIDE)).all()
    assert painted(frame).sum() == zoom * zoom


@pytest.mark.parametrize(
    ("width", "height", "footprint", "left", "bottom"),
    [(32, 48, [1, 1], -8, 0), (11, 5, [1, 1], 2, 5), (37, 40, [2, 2], -3, 0)],
)
def test_a_region_has_the_grounds_pixels(tmp_path, stage, width, height, footprint, left, bottom):
    sprite = {"region": [3, 20, width, height]}
    studio = stage(with_objects(tmp_path, {"name": "a", "sprite": sprite, "footprint": footprint}))
    studio.world.place_object("a", 0, 0)
    wanted = np.asarray(Image.open(tmp_path / "small.png"))[20 : 20 + height, 3 : 3 + width, :3]
    shown = part(studio.frame(), *np.divide((left, bottom, width, height), SIDE))
    assert (shown == enlarged(wanted[::-1])).all()


@pytest.mark.parametrize("tile_size", [16, 32, 48])
def test_an_object_keeps_to_the_grounds_pixels_wherever_the_camera_is(
    tmp_path, make_layer, tile_size
):
    config = with_objects(tmp_path, {"name": "a", "sprite": {"tile": 0}})
    bare, world = World(config | {"look": {"relief": 0}}), World(config | {"look": {"relief": 0}})
    for x, y in np.ndindex(3, 2):
        world.place_object("a", x, y)
    layers = [make_layer(each, tile_size=tile_size) for each in (bare, world)]
    for x, y in (0.013, 0.49), (-1.27, 0.71):
        assert np.abs(np.subtract(*(shot(each, camera_on(x, y)) for each in layers))).max() <= 1


def test_frames_play_in_time_and_a_state_has_its_own(tmp_path, stage):
    lit = {"when": {"lit": True}, "sprite": {"frames": [50, 51, 52], "duration": [0.1, 0.3, 0.1]}}
    studio = stage(with_objects(tmp_path, {"name": "a", "sprite": {"tile": 40}, "states": [lit]}))
    studio.world.place_object("a", -1, 0)
    studio.world.set_state(studio.world.place_object("a", 0, 0), lit=True)
    for id in 50, 51, 51, 51, 52, 50:
        frame = studio.frame()
        assert (part(frame, 0, 0) == enlarged(picture_of(tmp_path, id + 1))).all()
        assert (part(frame, -1, 0) == enlarged(picture_of(tmp_path, 41))).all()
        studio.scenery.update([], 0.1, 0)


def test_variants_come_by_their_weights(tmp_path):
    sprite = [{"tile": 30, "weight": 6}, {"tile": 31, "weight": 3}, {"tile": 32}]
    world = World(
        with_objects(tmp_path, {"name": "a", "sprite": sprite, "natural": True, "spacing": 1})
    )
    pictures = ObjectPictures(world.config)
    numbers = pictures.pick(world.area(2**39, 0, 100, 100).objects)
    counts = Counter(pictures.piece(number).tile.id for number in numbers)
    assert [counts[id] / len(numbers) for id in (30, 31, 32)] == pytest.approx(
        [0.6, 0.3, 0.1], abs=0.02
    )


@pytest.mark.parametrize("kind", ["edge", "mixed", "corner"])
def test_a_terrain_joins_its_neighbors_across_a_squares_border(tmp_path, stage, kind):
    tileset = {
        "edge": lambda: painters.edge_set(tmp_path, ["moss"]),
        "mixed": lambda: painters.blob_set(tmp_path, over=None),
        "corner": lambda: painters.corner_set(tmp_path, [("moss", None)]),
    }[kind]()
    sprite = {"tileset": str(tileset), "terrain": "moss"}
    studio = stage(with_objects(tmp_path, {"name": "a", "connects": True, "sprite": sprite}))
    held = np.array(gids("##..#. ###.#. .###.. #...##"))[::-1] > 0
    for y, x in np.argwhere(held):
        studio.world.place_object("a", x - 3, y - 2)
    shown = painted(part(studio.frame(), -3, -2, 6, 4))
    if kind == "corner":
        assert (shown == enlarged(held, 32)).all()
        return
    # The painters' tiles reach a side, or a blob's a corner, only where the terrain goes on.
    assert (shown[16::32, 31:-1:32] == held[:, :-1] & held[:, 1:]).all()
    assert (shown[32::32, 16::32] == held[:-1] & held[1:]).all()
    fours = held[:-1, :-1] & held[:-1, 1:] & held[1:, :-1] & held[1:, 1:]
    assert (shown[32::32, 32::32] == fours & (kind == "mixed")).all()
    assert (shown[16::32, 16::32] == held).all()


def test_art_that_has_gone_is_a_marker_and_a_warning(tmp_path, stage, caplog):
    world = World(with_objects(tmp_path, {"name": "a", "sprite": {"tile": 3}}))
    (tmp_path / "small.png").unlink()
    studio = stage(world.config)
    studio.world.place_object("a", 0, 0)
    assert painted(studio.frame()).any()
    assert caplog.text.count("plain marker") == 1


def test_an_above_layer_covers_a_sprite_in_the_order_of_its_layers(tmp_path, stage):
    layers = layer("Above 1", gids("## ..")), layer("Above 2", gids("^m ..", m=MOVING))
    studio = stage(pinned(save_map(tmp_path, (2, 2), *layers)))
    studio.scenery.update([], FRAME_TIME / 1000, 0)
    frame = studio.frame(block(1, 0.5, size=64))
    assert (part(frame, 0, 1) == enlarged(picture_of(tmp_path, THATCH))).all()
    assert (part(frame, 1, 1) == enlarged(picture_of(tmp_path, 22))).all()
    assert reds(part(frame, 0, 0, 2, 1)).all()
    studio.world.set_biome(0, 1, "grass")
    assert (part(studio.frame(), 0, 1) == BACKDROP).all()


@pytest.mark.parametrize(
    "tree", [objects(f'gid="{TREE}" x="0" y="48"'), layer("trees", gids(".. .. T.", T=TREE))]
)
def test_a_sprite_passes_before_and_behind_a_tree_of_a_map(tmp_path, stage, tree):
    studio = stage(pinned(save_map(tmp_path, (2, 3), tree)))
    wanted = np.asarray(Image.open(tmp_path / "large.png"))[::-1, :32, :3]
    assert (part(studio.frame(), 0, 0, 2, 3) == enlarged(wanted)).all()
    for y, shown in (0.6, 32 * 32), (1.6, 0):
        assert (studio.frame(block(1, y, size=32)) == (255, 0, 0)).all(axis=2).sum() == shown


def test_a_mug_stays_on_its_table(tmp_path, stage):
    table, mug = objects(f'gid="{TREE + 1}" x="0" y="48"'), objects(f'gid="{THATCH}" x="0" y="16"')
    frame = stage(pinned(save_map(tmp_path, (2, 3), table, mug))).frame()
    assert (part(frame, 0, 2) == enlarged(picture_of(tmp_path, THATCH))).all()


def test_the_game_shows_a_picture_that_was_cut_into_biomes_turned_whole(tmp_path, make_layer):
    config, whole = cut_house(tmp_path, natural=False)
    world = World(config | {"look": {"style": "tiles", "relief": 0}})
    world.place_structure("house", 0, 0, angle=90)
    shown = part(shot(make_layer(world), camera_on(0, 0)), 0, 0, 2, 3)
    assert np.abs(shown - enlarged(np.rot90(whole, -1)[::-1, :, :3])).max() <= 1


@pytest.mark.parametrize(("angle", "mirrored"), [(90, False), (180, True), (270, True)])
def test_what_stands_on_a_turned_map_turns_with_it(tmp_path, stage, angle, mirrored):
    things = objects(f'gid="{TREE}" x="3" y="50"'), layer("over", gids("...^ .... .... ...."))
    studio = stage(pinned(save_map(tmp_path, (4, 4), *things), (-4, 0), turn=True))
    studio.world.place_structure("it", 0, 0, angle=angle, mirrored=mirrored)
    frame = studio.frame()
    wanted = np.rot90(part(frame, -4, 0, 4, 4)[:, :: -1 if mirrored else 1], angle // 90)
    assert (part(frame, 0, 0, 4, 4) == wanted).all()


@pytest.mark.parametrize("at", [(0, 0), (62, -3)])
def test_a_roof_opens_for_one_who_walks_in_and_not_for_one_behind(tmp_path, make_layer, at):
    (x, y), world = at, World(pinned(save_inn(tmp_path), at))
    world.place_structure("it", x + 7, y)
    land, hero, camera = make_layer(world), ball(x + 2.5, y - 1), camera_on(x, y + 3)
    land.add(hero)
    closed = shot(land, camera)
    assert (part(closed, 1, 0) == enlarged(picture_of(tmp_path, THATCH))).all()
    walk(land, hero, (0, 4), 60)
    assert land.tile_at(hero.position) == (x + 2, y + 3)
    opened = shot(land, camera)
    assert reds(opened).sum() == reds(closed).sum()
    assert (part(opened, 7, -3, 3, 6) == part(closed, 7, -3, 3, 6)).all()  # the neighbor's stays
    hero.position = (x + 2.5) * 32, (y + 5.55) * 32
    land.update(0)
    assert not reds(shot(land, camera)).any()
