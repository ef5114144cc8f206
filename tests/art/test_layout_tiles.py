import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from procgen import ConfigError, World, load_config
from procgen.art.layout_pictures import RaisedPictures
from procgen.art.tiling.catalog import Catalog
from procgen.art.tiling.layer import draw_layers
from procgen.art.tiling.layouts import LayoutTiles
from procgen.world.diagnosis.findings import warnings
from tests.tilesets.drawn_maps import (
    ACROSS,
    BOARDS,
    DIAGONAL,
    DOWN,
    FRAME_TIME,
    HOLED,
    MOVING,
    SIDE,
    TREE,
    cut_house,
    layer,
    objects,
    picture_of,
    pinned,
    save_inn,
    save_map,
)

FLIPS = [a + b + c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONAL)]
POSITIONS = [(angle, mirrored) for mirrored in (False, True) for angle in (0, 90, 180, 270)]


def drawn(world, *rect, milliseconds=0, kinds=("structures", "above")):
    """RGBA, with north at the top."""
    catalog = Catalog()
    layers = LayoutTiles(world.config, catalog.number).layers(world.area(*rect))
    layers = [one for one in layers if one.kind in kinds]
    return np.asarray(draw_layers(layers, catalog.tiles, SIDE, milliseconds)).astype(int)


def rasterized(path):
    command = ["tmxrasterizer", "--no-smoothing", str(path), str(path.with_suffix(".png"))]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, check=True, capture_output=True, env=environment)
    return np.asarray(Image.open(path.with_suffix(".png")).convert("RGBA")).astype(int)


def busy_map(folder, more=""):
    ground = (np.arange(64).reshape(8, 8) + 30 + np.array(FLIPS)).tolist()
    trees, holes = np.zeros((2, 8, 8), np.int64)
    trees[3, 1:3], trees[4, 2], trees[7, 4] = TREE + 1, TREE + 1 + ACROSS, TREE + 1 + DIAGONAL
    holes[:6:2, :7] = HOLED + np.array(FLIPS[:7])
    return save_map(
        folder,
        (8, 8),
        layer("ground", ground),
        layer("hidden", np.ones((8, 8), int).tolist(), 'visible="0"'),
        objects('gid="12" x="20" y="30" width="16" height="16"', name="under"),
        '<group name="g" opacity="0.5" offsetx="3" offsety="0">',
        layer("shade", holes.tolist(), 'offsetx="2" offsety="7" opacity="0.8"'),
        "</group>",
        layer("trees", trees.tolist(), 'tintcolor="#ff8040"'),
        objects(
            f'gid="{13 + ACROSS}" x="90" y="50" width="32" height="32"',
            'gid="14" x="85" y="40" width="16" height="16" rotation="90"',
            'gid="15" x="5" y="100" width="16" height="16" visible="0"',
        ),
        '<imagelayer name="above" offsetx="9" offsety="70">',
        '<image source="large.png"/></imagelayer>',
        more=more,
        down=-2,
    )


@pytest.mark.parametrize("order", ["right-down", "left-up"])
def test_a_busy_map_is_drawn_as_tiled_draws_it(tmp_path, order):
    path = busy_map(tmp_path, f'renderorder="{order}"')
    wanted = rasterized(path)[: 8 * SIDE, : 8 * SIDE]
    assert np.abs(drawn(World(pinned(path)), 0, 0, 8, 8) - wanted).max() <= 3  # rounding of alpha


def test_a_map_in_json_is_the_same(tmp_path):
    path, environment = busy_map(tmp_path), os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = ["tiled", "--export-map", "json", str(path), str(tmp_path / "map.tmj")]
    subprocess.run(
        command, check=True, capture_output=True, env=environment | {"HOME": str(tmp_path)}
    )
    ours, theirs = (load_config(pinned(p)).structures[0] for p in (path, tmp_path / "map.tmj"))
    assert ours.layout.packed == theirs.layout.packed


@pytest.mark.parametrize(("angle", "mirrored"), POSITIONS)
def test_a_map_that_may_turn_turns_whole(tmp_path, angle, mirrored):
    world = World(pinned(busy_map(tmp_path), turn=True))
    world.place_structure("it", 20, 0, angle=angle, mirrored=mirrored)
    wanted = np.rot90(drawn(world, 0, 0, 8, 8)[:, :: -1 if mirrored else 1], -angle // 90)
    assert (drawn(world, 20, 0, 8, 8) == wanted).all()


def test_a_map_turns_only_as_far_as_it_is_allowed(tmp_path):
    path = save_inn(tmp_path)
    with pytest.raises(ValueError, match="'it' cannot be mirrored: it is drawn in Tiled"):
        World(pinned(path)).place_structure("it", 9, 9, mirrored=True)
    world = World(pinned(path, None, turn="mirror", natural=True, spacing=10))
    with pytest.raises(ValueError, match="cannot be turned"):
        world.place_structure("it", 9, 9, angle=180)
    found = world.features(0, 0, 60, 60, kind="structure")
    assert {(one.data["angle"], one.data["mirrored"]) for one in found} == {(0, False), (0, True)}


def test_plain_tiles_keep_their_tileset_and_their_frames(tmp_path):
    world = World(pinned(save_map(tmp_path, (1, 1), layer("a", [[MOVING + DOWN]]))))
    LayoutTiles(world.config, (catalog := Catalog()).number)
    assert [(t.tileset.name, t.id, t.flips) for t in catalog.tiles] == [("small", MOVING - 1, 2)]
    for time, gid in (0, 21), (FRAME_TIME, 22):
        assert (
            drawn(world, 0, 0, 1, 1, milliseconds=time)[..., :3] == picture_of(tmp_path, gid)
        ).all()


def test_a_floor_replaces_open_ground_but_neither_a_wall_nor_the_roof(tmp_path):
    world = World(pinned(save_inn(tmp_path)))
    before = drawn(world, 0, 2, 2, 1)
    world.set_floor(0, 2, "rug")
    world.set_floor(1, 2, "rug")
    under = drawn(world, 0, 2, 2, 1, kinds=["structures"])
    assert under[:, :SIDE, 3].all() and not under[:, SIDE:, 3].any()
    assert (drawn(world, 0, 2, 2, 1) == before).all()
    world.set_floor(1, 2, None)
    assert (
        drawn(world, 1, 2, 1, 1, kinds=["structures"])[::-1, :, :3] == picture_of(tmp_path, BOARDS)
    ).all()


def test_a_save_that_has_moved_draws_without_its_map_and_opens_without_its_art(tmp_path, caplog):
    (first := tmp_path / "first").mkdir()
    world = World(pinned(busy_map(first)))
    wanted = drawn(world, 0, 0, 8, 8)
    world.save(first / "a.save")
    second = shutil.move(first, tmp_path / "second")
    for name in "map.tmx", "large.tsx":
        (second / name).unlink()
    assert (drawn(World.open(second / "a.save"), 0, 0, 8, 8) == wanted).all()
    (second / "small.png").unlink()
    opened = World.open(second / "a.save")
    assert LayoutTiles(opened.config, Catalog().number).layers(opened.area(0, 0, 8, 8)) == []
    assert "'it' is not drawn" in caplog.text


def test_more_pieces_than_can_be_drawn_are_refused(tmp_path):
    path = save_map(
        tmp_path, (200, 200), objects('gid="1" x="0" y="3200" width="3200" height="3200"')
    )
    with pytest.raises(ConfigError, match="different tiles"):
        load_config(pinned(path))


def test_a_picture_cut_into_biomes_keeps_its_tiles_and_turns_whole(tmp_path):
    config, whole = cut_house(tmp_path)
    world = World(config)
    plain = World(config | {"biomes": [one | {"texture": None} for one in config["biomes"]]})
    assert (world.area(0, 0, 64, 64).biomes == plain.area(0, 0, 64, 64).biomes).all()
    houses = {(*one.data.values(),): one for one in world.features(0, 0, 64, 64)}
    assert set(houses) == set(POSITIONS)
    for (angle, mirrored), house in houses.items():
        if angle or mirrored:
            wanted = np.rot90(whole[:, :: -1 if mirrored else 1], -angle // 90)
            assert (drawn(world, *house.rect) == wanted).all()


def test_a_ring_of_one_material_is_left_upright(tmp_path):
    config, _ = cut_house(tmp_path, layout="aaaa\nabba\nabba\naaca")
    assert load_config(config).structures[0].turn is True
    assert not World(config).area(0, 0, 1, 1).channels


@pytest.mark.parametrize(
    ("kind", "art"),
    [("floor", str), *((kind, lambda path: {"image": str(path)}) for kind in ("biome", "object"))],
)
def test_newer_kinds_of_cut_picture_do_not_turn_unless_told(tmp_path, kind, art):
    world = World(cut_house(tmp_path, kind, art)[0])
    assert {(*one.data.values(),) for one in world.features(0, 0, 64, 64)} == {(0, False)}
    with pytest.raises(ValueError, match="'a' and 'b' are pieces of one picture"):
        world.place_structure("house", 0, 0, angle=90)


def test_check_warns_of_objects_that_a_turn_would_scramble(tmp_path):
    for turn in True, False:
        world = World(cut_house(tmp_path, "object", turn=turn)[0])
        assert any("turn: false" in str(one) for one in warnings(world)) == turn


def test_a_house_keeps_its_door_marker_before_its_pictures_door():
    legend = {"H": {"object": "cottage"}, "d": {"marker": "door"}}
    config = pinned("HHH\nHHH\n.d.", legend=legend)
    config["objects"] = [{"name": "cottage", "natural": False, "footprint": [3, 2]}]
    assert load_config(config).structures[0].turn is False


SHAPES = (
    ('name="a" x="9" y="9" width="40" height="30" rotation="20"', "<ellipse/>"),
    ('name="b" x="9" y="9" rotation="20"', '<polygon points="0,0 50,9 20,60"/>'),
    ('name="c" x="9" y="9"', '<polyline points="0,0 50,9"/>'),
)
ODD = ["", "-1", "0", "0.4", "7", "99999", "1e30", "-1e30", "nan", "inf", "x", "4294967295"]


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.sampled_from(ODD))
def test_a_map_with_any_odd_value_is_refused_or_else_drawn(tmp_path, place, value):
    text = busy_map(tmp_path).read_text()
    text = text.replace("</map>", objects(*SHAPES, name="walls") + "</map>")
    spots = list(re.finditer(r'(?<=\w=")[^"]*', text))
    start, end = spots[place % len(spots)].span()
    (path := tmp_path / "odd.tmx").write_text(text[:start] + value + text[end:])
    try:
        world = World(pinned(path))
    except ConfigError as error:
        assert "odd.tmx" in str(error) or "cannot read" in str(error)
    else:
        assert drawn(world, 0, 0, 8, 8).shape == (8 * SIDE, 8 * SIDE, 4)
        assert all(one.frames() for one in RaisedPictures(world.config).all)
        assert json.dumps([one.as_json() for one in world.features(0, 0, 8, 8)], allow_nan=False)


def test_tile_objects_off_the_pixel_grid_keep_tileds_order(tmp_path):
    heap = [
        f'gid="1" x="20" y="{40 - 0.37 * n}" width="{SIDE}" height="{SIDE + 0.6 * n}"'
        for n in range(6)
    ]
    world = World(pinned(save_map(tmp_path, (6, 6), objects(*heap, more='draworder="index"'))))
    raised = RaisedPictures(world.config)
    numbers, _, rows = raised.on(area := world.area(0, 0, 6, 6), area.rect)
    depths = {
        raised.all[n].placement.marker: y + raised.all[n].frames()[0][0].depth
        for n, y in zip(numbers, rows, strict=True)
    }
    assert sorted(depths, key=depths.get, reverse=True) == list(range(6))
