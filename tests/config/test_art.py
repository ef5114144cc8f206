"""References to the user's own art: what they give, and when they are refused."""

import json
import shutil
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pytest
import yaml
from PIL import Image

from procgen import World, copy_config, load_config
from procgen.config import to_mapping
from procgen.config.resolve import art_of
from procgen.config.schema import json_schema
from procgen.tilesets import read_tileset
from procgen.world.diagnosis.findings import warnings
from tests.config.test_watch import Game
from tests.tilesets.painters import COLORS, corner_set, edge_set, paint_tile, save_sheet

TILESETS = """
tilesets:
  props: {image: props.png, tile_size: 4, margin: 1, spacing: 2}
  land: land.tsx
"""
TILES = np.random.default_rng(0).integers(1, 256, (12, 4, 4, 4), "u1") | np.uint8([0, 0, 0, 255])
CORNERS = [
    paint_tile((0, n >> 1 & 1, 0, n >> 3 & 1, 0, n >> 2 & 1, 0, n & 1), "corner", [(9, 99, 9)])
    for n in range(16)
]


@pytest.fixture(autouse=True)
def art(tmp_path):
    save_sheet(tmp_path / "props.png", TILES, 4, margin=1, spacing=2)
    save_sheet(tmp_path / "one.png", TILES[:1], 1)
    corner_set(tmp_path)
    edge_set(tmp_path)


def world_with(texture, more=""):
    return f"{TILESETS}biomes: [{{name: land, texture: {texture}}}]\n{more}"


@pytest.fixture
def resolved(load):
    def resolved(texture):
        config = load(world_with(texture))
        return art_of(config, config.biomes[0].texture)

    return resolved


@pytest.mark.parametrize(
    ("texture", "pixels"),
    [
        ("one.png", TILES[0]),
        ("{tile: 6}", TILES[6]),
        ("{tileset: props, tile: 6, flip: horizontal}", TILES[6][:, ::-1]),
        ("{tile: 6, angle: 90}", np.rot90(TILES[6], -1)),
        ("{tile: 6, flip: vertical, angle: 270}", np.rot90(TILES[6][::-1])),
        ("{tile: 5, size: [2, 2]}", np.vstack([np.hstack(TILES[5:7]), np.hstack(TILES[9:11])])),
        ("{region: [7, 1, 4, 2]}", TILES[1][:2]),
        ("{image: props.png, region: [1, 7, 4, 4]}", TILES[4]),
        ("{image: props.png, tile_size: [4, 4], margin: 1, spacing: 2, tile: 11}", TILES[11]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_is_cut_from_its_sheet(resolved, texture, pixels):
    (tile,) = resolved(texture)
    assert np.array_equal(tile.picture.pixels(), pixels)


def test_a_color_key_is_clear(resolved):
    (tile,) = resolved(f"{{image: one.png, color_key: {TILES[0, 1, 2, :3].tolist()}}}")
    assert np.argwhere(np.asarray(tile.picture.pixels())[..., 3] == 0).tolist() == [[1, 2]]


def test_variants_have_weights_and_frames_have_times(resolved):
    moving = "{frames: [1, [1, 1, 4, 4], one.png], duration: [0.1, 0.25, 1]}"
    tiles = resolved(f"[{{tile: [3, 4], weight: 4}}, {{tile: 5, weight: 0}}, one.png, {moving}]")
    assert [(tile.id, tile.weight) for tile in tiles] == [(3, 4), (4, 4), (None, 1), (None, 1)]
    assert [time for _, time in tiles[-1].frames] == [100, 250, 1000]
    assert np.array_equal([p.pixels() for p, _ in tiles[-1].frames], TILES[[1, 0, 0]])


def test_terrains_of_one_set_are_of_one_object_however_it_is_named(resolved):
    sand, grass = (
        resolved("{tileset: land, terrain: Sand}"),
        resolved("{tileset: land.tsx, terrain: grass}"),
    )
    assert (sand.name, grass.name, sand.set) == ("sand", "grass", grass.set)
    assert resolved("{tileset: paths.tsx}").name == "path"


@pytest.mark.parametrize(("filled", "is_joined"), [("sand", True), ("water", False)])
def test_sets_of_one_pair_each_are_joined_where_their_art_agrees(
    resolved, tmp_path, filled, is_joined
):
    marks = [
        (wang_id, tile.id) for wang_id, tile in read_tileset(tmp_path / "land.tsx").sets[0].tiles
    ]
    root = ElementTree.parse(tmp_path / "land.tsx").getroot()
    root.find("wangsets").clear()
    for names, colors in ((("sand", "grass"), (2, 3)), (("water", "sand"), (1, 2))):
        one = ElementTree.SubElement(root.find("wangsets"), "wangset", name=names[0], type="corner")
        one.extend([ElementTree.Element("wangcolor", name=name) for name in names])
        colors = colors[::-1] if colors[0] == 1 and filled == "water" else colors
        for wang_id, id in (mark for mark in marks if set(mark[0]) <= {0, *colors}):
            text = ",".join(str(n and colors.index(n) + 1) for n in wang_id)
            ElementTree.SubElement(one, "wangtile", tileid=str(id), wangid=text)
    ElementTree.ElementTree(root).write(tmp_path / "land.tsx")
    sand, water = (resolved(f"{{tileset: land, terrain: {name}}}") for name in ("sand", "water"))
    assert (sand.set is water.set, len(sand.set.tiles)) == (is_joined, 31 if is_joined else 16)
    assert resolved("{tileset: land, terrain: sand, set: water}").set.terrains == ("water", "sand")


def test_a_nine_slice_and_art_that_faces_a_way_have_their_tiles(resolved):
    tiles = {tile.id: wang_id for wang_id, tile in resolved("{nine_slice: 1}").set.tiles}
    assert (tiles[1], tiles[6], tiles[11]) == (
        (0, 0, 1, 1, 1, 0, 0, 0),
        (1,) * 8,
        (1, *[0] * 5, 1, 1),
    )
    ways = resolved("{tileset: land, west: 2, east_west: [3, {tile: 4, angle: 90}]}").ways
    assert {way: [(t.tileset.name, t.id) for t in tiles] for way, tiles in ways.items()} == {
        "west": [("land", 2)],
        "east_west": [("land", 3), ("land", 4)],
    }


def test_a_biome_takes_the_color_of_its_terrain_unless_it_has_one(load):
    text = world_with("{tileset: land, terrain: rock}")
    assert load(text).biomes[0].color == COLORS["rock"]
    assert load(text.replace("name: land,", "name: land, color: red,")).biomes[0].color == (
        255,
        0,
        0,
    )


def test_a_drawn_map_may_be_a_part_of_a_sheet_at_its_full_depth(load, tmp_path):
    Image.fromarray(np.array([[1, 2, 3], [4, 5, 6]], "u2")).save(tmp_path / "maps.png")
    field = "fields: {map: {image: {image: maps.png, region: [1, 0, 2, 2]}}}"
    config = load(world_with("one.png", field))
    assert config.fields["map"].image.pixels()[..., 0].tolist() == [[2, 3], [5, 6]]


@pytest.mark.parametrize(
    ("texture", "cause"),
    [
        ("{tile: 12}", "has no tile 12. Its tiles are 0 to 11"),
        ("{tile: 3, size: [2, 1]}", "2×1 tiles from tile 3 do not fit"),
        ("{tile: []}", "list is empty"),
        ("{region: [20, 0, 8, 4]}", "is not within the image"),
        ("{region: [0, 0, 0, 4]}", "is empty"),
        ("{frames: [1, 2], duration: [1, 2, 3]}", "2 frames, but 3 durations"),
        ("{frames: [1, [0, 0, 2, 2]]}", "frames differ in size"),
        ("{tileset: prop, tile: 1}", "unknown tileset 'prop'. Did you mean 'props'?"),
        ("{tileset: land, terrain: gras}", "no terrain 'gras'. Did you mean 'grass'?"),
        ("{tileset: land, terrain: sand, set: x}", "no terrain set 'x'"),
        ("{tileset: land}", "Say which `terrain`. Choose from: water, sand, grass, rock."),
        ("{east_west: 1, north: []}", "its list is empty"),
        ("{terain: sand}", "Did you mean 'terrain'?"),
        ("{terrain: sand}", "'props' has no terrains"),
        ("[{tileset: land, terrain: sand}]", "only a picture can go here"),
        ("{tile: 1, region: [0, 0, 1, 1]}", "tile is given too"),
        ("{tile: 1, duration: 2}", "nothing without `frames` or `autotile`"),
        ("{tileset: props, tile: 1, tile_size: 8}", "Put it with the tileset"),
        ("{image: props.png, tile: 1}", "`tile_size` is needed"),
        ("{image: props.png, tile_size: 4, tile: 1}", "Write `margin: 1, spacing: 2`"),
        ("{image: props.png, autotile: blob}", "47"),
        ("{tileset: props.png, tile: 1}", "For a bare sheet, write {image:"),
        ("{tileset: lands.tsx, tile: 1}", "no such file. Did you mean 'land.tsx'?"),
        ("{corners: props.png, margin: 2}", "must divide into 4×4 pictures with margin 2"),
    ],
)
def test_art_that_cannot_be_drawn_is_refused_at_its_line(refusal, texture, cause):
    (problem,) = refusal(world_with(texture)).problems
    assert cause in problem.message
    assert (problem.line, problem.message[:13]) == (4, "biome 'land':")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("objects: [{name: a, sprite: {tileset: paths.tsx}}]", "Add `connects: true`"),
        ("objects: [{name: a, states: [{when: {x: 1}, sprite: {tile: 99}}]}]", "no tile 99"),
        ("objects: [{name: a, pieces: 16, sprite: {region: [0, 0, 6, 4]}}]", "into 4×4 pieces"),
        ("floors: [{name: a, texture: {south: 99}}]", "no tile 99"),
        ("fields: {a: {image: {frames: [1, 2]}}}", "a map is one still picture"),
        ("fields: {a: {image: {tileset: x, tile: 1}}}", "unknown tileset 'x'"),
        ("levels: {a: {biomes: [{name: b, texture: {tile: 99}}]}}", "level 'a': biome 'b'"),
    ],
)
def test_all_that_takes_art_has_it_judged(refusal, more, cause):
    assert cause in str(refusal(world_with("one.png", more)))


def test_a_broken_tileset_is_told_of_once_with_the_file_at_fault(refusal, tmp_path):
    (tmp_path / "land.png").unlink()
    (problem,) = refusal(world_with("{tileset: land, terrain: sand}")).problems
    assert problem.line == 3
    assert "land.tsx" in problem.message and "land.png': there is no such file" in problem.message


@pytest.mark.parametrize(("margin", "spacing"), [(0, 0), (1, 2), (0, 1), (2, 0), (0, 4), (4, 4)])
def test_corners_with_gaps_are_cut_right_or_load_with_the_fix(
    load, tmp_path, caplog, margin, spacing
):
    save_sheet(tmp_path / "set.png", CORNERS, 4, margin, spacing)
    gaps = f"margin: {margin}, spacing: {spacing}"
    config = load(world_with(f"{{corners: set.png, {gaps}}}"))
    tiles = art_of(config, config.biomes[0].texture).set.tiles
    assert np.array_equal([tile.picture.pixels() for _, tile in tiles], CORNERS[1:])
    assert not caplog.text
    found = warnings(World(load(world_with("{corners: set.png}"))))
    assert [gaps in str(one) for one in found] == [True] * bool(margin or spacing)
    assert (gaps in caplog.text) == bool(found)


def test_a_sheet_whose_tiles_are_extruded_is_not_taken_for_larger_tiles(refusal, tmp_path):
    save_sheet(tmp_path / "set.png", np.pad(TILES, ((0, 0), (1, 1), (1, 1), (0, 0)), "edge"), 4)
    assert "margin: 1, spacing: 2" in str(
        refusal(world_with("{image: set.png, tile_size: 4, tile: 1}"))
    )


def test_sprites_with_room_around_them_are_not_taken_for_gaps(load, tmp_path, caplog):
    save_sheet(tmp_path / "set.png", np.pad(TILES, ((0, 0), (2, 2), (2, 2), (0, 0))), 4)
    load(world_with("{image: set.png, tile_size: 8, tile: 1}"))
    assert not caplog.text


@pytest.mark.parametrize(
    ("texture", "more", "cause"),
    [
        ("{corners: odd.png}", "", "must divide into 4×4"),
        (f"{{corners: one.png, order: {[0] * 16}}}", "", "order must hold each"),
        ('":resources:images/none.png"', "", "there is no such file"),
        ("one.png", "objects: [{name: a, sprite: odd.png, pieces: 2}]", "into 2×1 pieces"),
        ("{image: odd.png, tile_size: 8, tile: 0}", "", "part of its picture is in no tile"),
        ("{tileset: paths.tsx, tile: 15}", "", "tile 15 is blank"),
        ("one.png", "floors: [{name: a, texture: {tileset: paths.tsx, east_west: 15}}]", "blank"),
    ],
)
def test_doubtful_art_loads_with_a_warning(load, tmp_path, caplog, texture, more, cause):
    Image.fromarray(np.vstack(TILES).reshape(12, 16, 4)[:11, :13]).save(tmp_path / "odd.png")
    (found,) = warnings(World(load(world_with(texture, more))))
    assert cause in str(found) and "world.yaml:" in str(found)
    assert caplog.messages == [str(found)]


EVERYTHING = world_with(
    "{tileset: land, terrain: sand}",
    """
floors:
  - {name: path, texture: {tileset: paths.tsx}}
  - {name: bridge, texture: {west: 1, east_west: [2, one.png]}}
objects:
  - name: chest
    sprite: [{image: props.png, region: [1, 1, 4, 4], weight: 2}, one.png]
    states: [{when: {open: true}, sprite: {frames: [1, one.png], duration: 0.5}}]
levels:
  below: {biomes: [{name: rock, texture: {tileset: land, terrain: rock}}]}
""",
)


def test_art_fits_the_schema_and_survives_a_dump(load, tmp_path):
    config = load(EVERYTHING)
    for data in (yaml.safe_load(EVERYTHING), to_mapping(config)):
        jsonschema.validate(data, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(EVERYTHING.replace("weight", "wait")), json_schema())
    assert load_config(json.loads(json.dumps(to_mapping(config)))) == config
    (tmp_path / "far").mkdir()
    copy_config(config, tmp_path / "far" / "copy.yaml")
    assert load_config(tmp_path / "far" / "copy.yaml") == config


@pytest.mark.parametrize(
    ("before", "written", "after"),
    [
        ("{tileset: land, terrain: sand}", "{terrain: rock}", "{tileset: land, terrain: rock}"),
        ("{tileset: land, terrain: sand}", "{tile: 3}", "{tileset: land, tile: 3}"),
        ("{tileset: land, tile: 1}", "{image: ../one.png}", "{image: one.png}"),
        ("{frames: [1, 2], duration: 1}", "{tile: 3}", "{tile: 3}"),
        ("{image: one.png, tile_size: 2, tile: 1}", "{tileset: land}", "{tileset: land, tile: 1}"),
        ("{tile: 1}", "{south: 2}", "{south: 2}"),
    ],
)
def test_a_file_that_extends_another_changes_its_art(write, load, before, written, after):
    write(world_with(before), "base.yaml")
    path = write(f"extends: ../base.yaml\nbiomes: [{{name: land, texture: {written}}}]", "a/b.yaml")
    assert load_config(path) == load(world_with(after))


def test_a_save_finds_its_art_after_a_move_and_opens_without_it(load, tmp_path_factory, tmp_path):
    world = World(load(EVERYTHING))
    world.set_floor(1, 1, "path")
    world.save(tmp_path / "game.save")
    moved = shutil.move(tmp_path, tmp_path_factory.mktemp("moved") / "game")
    assert World.open(moved / "game.save").config == load_config(moved / "world.yaml")
    for file in (*moved.glob("*.png"), *moved.glob("*.tsx")):
        file.unlink()
    opened = World.open(moved / "game.save")
    assert opened.floor_at(1, 1).name == "path"
    assert all("cannot be drawn" in str(one) for one in warnings(opened)[:4])


@pytest.mark.parametrize("name", ["land.tsx", "land.png", "paths.png", "props.png", "one.png"])
def test_saving_any_file_of_art_reloads_and_a_lost_one_is_waited_for(load, tmp_path, name):
    game, data = Game(load(EVERYTHING)), (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(data + b"\n")
    assert game.seeds() == [0]
    (tmp_path / name).unlink()
    assert [name in str(error) for error in game.run(2)] == [True]
    (tmp_path / name).write_bytes(data)
    assert game.seeds() == [0]
