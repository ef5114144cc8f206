import itertools
import json
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest

from procgen import ConfigError, Feature, World, load_config
from procgen.config.dump import copy_config, to_mapping
from procgen.config.watch import ConfigWatcher
from procgen.terrain.passage import blocked
from procgen.world.diagnosis.explain import explain
from procgen.world.diagnosis.findings import warnings
from tests.terrain.underground_promises import anchored
from tests.tilesets.drawn_maps import (
    ACROSS,
    POND,
    POST,
    ROCK,
    TREE,
    as_text,
    gids,
    layer,
    objects,
    pinned,
    properties,
    save_inn,
    save_map,
)

INN = "..... ##### #...# #...# ##.## ....."
MIDDLE = gids("... .#. ...")


def solid(world, x=0, y=0, width=5, height=6):
    return as_text(world.area(x, y, width, height).solid)


def cells(world, *rect):
    return world.area(*rect).channels["layout_cells"]


def in_layer(name, more="", **values):
    return layer(name, MIDDLE, more, properties(**values))


@pytest.mark.parametrize(
    "layers",
    [
        in_layer("Collision", 'visible="0"'),
        in_layer("outer_walls 2"),
        in_layer("stuff", 'class="Solid"'),
        in_layer("stuff", solid=True),
        in_layer("stuff", Collides="true"),
        in_layer("stuff", walkable=False),
        f'<group name="Obstacles"><group name="a">{in_layer("stuff")}</group></group>',
        *(layer("stuff", gids("... .x. ...", x=gid)) for gid in (ROCK, POST, POND, POST + ACROSS)),
        layer("walls", gids("#.. ... ..."), 'offsetx="16" offsety="16"'),
        objects('x="15" y="17" width="18" height="14"', name="collisions", more='visible="0"'),
        objects('type="wall" x="20" y="20" width="2" height="2"'),
        objects('type="wall" x="32" y="16" width="16" height="16" rotation="90"'),
        objects(('x="14" y="14" width="20" height="20"', properties(solid=True) + "<ellipse/>")),
        objects(('x="12" y="12"', '<polygon points="0,0 26,2 10,26"/>'), name="Collision"),
        objects(f'gid="{ROCK}" x="16" y="32"'),
        objects(f'gid="{TREE}" x="16" y="32" width="32" height="48"'),
        objects(f'gid="{TREE + ACROSS}" x="0" y="32" width="32" height="48"'),
        layer("stuff", gids("... .x. ...", x=TREE)),
        layer("stuff", gids("... x.. ...", x=TREE + ACROSS)),
        layer("pond", gids("... xxx ...", x=POND)) + layer("Bridges", gids("... _._ ...")),
    ],
)
def test_each_convention_makes_the_middle_tile_solid_and_no_other(tmp_path, layers):
    assert solid(World(pinned(save_map(tmp_path, (3, 3), layers))), 0, 0, 3, 3) == "... .#. ..."


@pytest.mark.parametrize(
    "layers",
    [
        in_layer("Ground"),
        in_layer("wall shadows"),
        in_layer("No Collision"),
        in_layer("Walls above"),
        in_layer("Walls", solid=False),
        f'<group name="Obstacles">{in_layer("stuff", walkable=True)}</group>',
        objects('name="wallet" x="16" y="16" width="16" height="16"'),
        objects(('name="spawn" x="24" y="24"', "<point/>"), name="Collision"),
    ],
)
def test_what_only_sounds_solid_is_not(tmp_path, layers):
    assert not World(pinned(save_map(tmp_path, (3, 3), layers))).area(0, 0, 3, 3).solid.any()


@pytest.mark.parametrize(
    "wall",
    [
        ('x="0" y="30" width="96" height="3"', ""),
        ('x="0" y="0"', '<polyline points="0,0 40,70 96,96"/>'),
        ('x="0" y="0" width="140" height="3" rotation="43"', ""),
    ],
)
def test_a_thin_wall_has_no_gap(tmp_path, wall):
    world = World(pinned(save_map(tmp_path, (6, 6), objects(wall, name="collision"))))

    def inside(area):
        x, y = np.meshgrid(area.x + np.arange(area.width), area.y + np.arange(area.height))
        return area.solid | (x < 0) | (x > 5) | (y < 0) | (y > 5)

    assert not (inside(world.area(0, 0, 1, 1)) or inside(world.area(5, 5, 1, 1)))
    assert world.find_path((0, 0), (5, 5), mover=inside) is None


def test_its_ground_opens_the_sea_and_its_walls_stop_everyone(tmp_path):
    config = pinned(save_map(tmp_path, (4, 1), layer("a", gids("._xo", x=ROCK, o=POND))))
    config["biomes"] = [{"name": "sea", "water": True, "solid": True, "speed": 0.25}]
    world = World(config)
    masks = [as_text(blocked(world.area(0, 0, 4, 1), m)) for m in ("walker", "boat", "sight")]
    assert masks == ["#.##", "..##", "..#."]
    assert [world.speed_at(x, 0) for x in (0, 1)] == [0.25, 1]


def test_a_path_goes_in_by_the_door(tmp_path):
    world = World(pinned(save_inn(tmp_path), at=(62, -3)))
    path = world.find_path((64, 5), world.locate("keeper"))
    assert (64, -2) in path
    assert path[-1] == (63, 0)


def test_objects_of_every_shape_are_markers_with_their_properties(tmp_path):
    odd = """<properties><property name="tint" type="color" value="#80102030"/>
        <property name="script" type="file" value="a/b.lua"/>
        <property name="note">two\nlines</property></properties>"""
    things = objects(
        ('name="box" type="Area" x="16" y="16" width="32" height="16"', properties(n=5, on=True)),
        ('name="ring" x="0" y="32" width="48" height="48"', odd + "<ellipse/>"),
        ('name="spot" x="16" y="16"', "<point/>"),
        ('type="Guard" x="8" y="8"', '<polyline points="0,0 32,0 32,16"/>'),
        ('name="patch" x="8" y="8"', '<polygon points="0,0 16,0 16,16 0,16"/>'),
        ('name="words" x="0" y="64" width="32" height="16"', "<text>Héllo &amp; bye</text>"),
        f'gid="{ROCK}" x="48" y="80"',
        'name="lost" x="-100" y="900"',
    )
    world = World(pinned(save_map(tmp_path, (4, 5), properties(song="jig"), things), (10, 20)))
    found = {one.name: one for one in world.features(0, 0, 50, 50, kind="marker")}
    assert {name: (f.x, f.y, f.rect, f.data["shape"]) for name, f in found.items()} == {
        "box": (12, 23, (11, 23, 2, 1), "rectangle"),
        "ring": (11, 21, (10, 20, 3, 3), "ellipse"),
        "spot": (11, 23, None, "point"),
        "Guard": (10, 24, None, "polyline"),
        "patch": (11, 23, (10, 23, 2, 2), "polygon"),
        "words": (11, 20, (10, 20, 2, 1), "text"),
        "things": (13, 20, (13, 20, 1, 1), "tile"),
        "lost": (10, 20, None, "point"),
    }
    assert found["box"].data.items() >= {"n": 5, "on": True, "class": "Area"}.items()
    assert found["box"].data["structure"] == "it"
    ring = [found["ring"].data[key] for key in ("tint", "script", "note")]
    assert ring == [[16, 32, 48, 128], "a/b.lua", "two\nlines"]
    assert found["Guard"].path == ((10, 24), (11, 24), (12, 24), (12, 23))
    assert found["words"].data["text"] == "Héllo & bye"
    assert found["things"].data["collides"] is True
    assert world.features(10, 20, 1, 1, kind="structure")[0].data["song"] == "jig"


def test_the_legend_turns_objects_into_the_worlds_own(tmp_path):
    things = objects(
        f'type="Chest" gid="{POST}" x="0" y="16"', 'name="moat" x="16" y="0" width="32" height="16"'
    )
    legend = {"chest": {"object": "chest"}, "moat": {"biome": "sea", "marker": "ditch"}}
    config = pinned(save_map(tmp_path, (3, 1), things), legend=legend)
    world = World(config | {"objects": [{"name": "chest", "natural": False}]})
    assert world.object_at(0, 0).name == "chest"
    assert [world.biome_at(x, 0).name for x in range(3)] == ["grass", "sea", "sea"]
    assert solid(world, 0, 0, 3, 1) == ".##"  # the chest's own rule decides
    assert world.locate("ditch") == (2, 0)
    with pytest.raises(ConfigError, match=r"no object of map.tmx .* Did you mean 'moat'"):
        load_config(pinned(tmp_path / "map.tmx", legend={"mote": {"biome": "sea"}}))


def test_an_infinite_map_is_as_large_as_what_is_on_it(tmp_path):
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="2">{data}</chunk>'
        for x, y, data in ((-2, -2, "0,0,0,2"), (0, 0, "0,2,0,0"))
    )
    walls = f'<layer name="walls" width="9" height="9"><data encoding="csv">{chunks}</data></layer>'
    world = World(pinned(save_map(tmp_path, (9, 9), walls, more='infinite="1"')))
    assert world.features_at(0, 0)[0].rect == (0, 0, 3, 2)
    assert solid(world, 0, 0, 3, 2) == "#.. ..#"


def test_nothing_grows_in_its_yard_or_beside_it_but_far_corners_are_left(tmp_path):
    rows = "#####.... #...#.... #...#.... #...#.... #####...."
    config = pinned(save_map(tmp_path, (9, 5), layer("fence", gids(rows))))
    world = World(config | {"objects": [{"name": "fern", "spacing": 1}]})
    assert {x for _, x, _ in world.area(0, 0, 9, 5).objects} == {6, 7, 8}


def test_dozens_of_maps_of_hundreds_of_tiles_take_no_biomes(tmp_path):
    rules = []
    for n in range(30):
        rows = (np.arange(400).reshape(20, 20) + n) % 390 + 10
        path = save_map(tmp_path, (20, 20), layer("walls", rows.tolist()), name=f"m{n}")
        rules.append({"name": f"m{n}", "layout": str(path), "natural": False, "at": [[20 * n, 0]]})
    world = World({"biomes": [{"name": "grass"}], "structures": rules})
    assert (len(world.biomes), len(world.floors)) == (1, 0)
    assert world.area(0, 0, 600, 20).solid.all()
    assert len(np.unique(cells(world, 0, 0, 600, 20))) == 12_000


def test_scattered_ones_stand_as_drawn_whatever_the_chunks(tmp_path):
    config = pinned(save_inn(tmp_path), None, natural=True, spacing=16)
    world, far = World(config), 2**40 - 100
    found = world.features(far, -far, 64, 64, kind="structure")
    assert len(found) > 8
    assert {solid(world, *one.rect) for one in found} == {INN}
    assert (
        cells(World(config, chunk_size=7), far, -far, 64, 64) == cells(world, far, -far, 64, 64)
    ).all()


def test_edits_build_and_demolish_and_are_reverted_shared_and_saved(tmp_path):
    config = pinned(save_inn(tmp_path))
    config["structures"].append({"name": "lawn", "layout": "..", "natural": False})
    world, other = World(config), World(config)
    world.set_biome(0, 2, "grass")
    world.place_structure("lawn", 3, 4)
    world.set_biome(21, 3, "crag")
    assert world.place_structure("it", 20, 0).rect == (20, 0, 5, 6)
    world.set_biome(24, 3, "grass")
    world.set_floor(20, 2, "rug")
    wanted = "..... ###.. #...# ....# ##.## .....", "..... ##### #.... #...# ##.## ....."
    other.apply_edits(json.loads(json.dumps(world.export_edits())))
    world.save(tmp_path / "a.save")
    for each in world, other, World.open(tmp_path / "a.save"), pickle.loads(pickle.dumps(world)):
        assert (solid(each), solid(each, 20)) == wanted
        assert [each.speed_at(x, 2) for x in (0, 1, 21, 26)] == [0.5, 1, 1, 0.5]
    with world.undoable() as step:
        world.revert(0, 0, 30, 6)
    assert (solid(world), cells(world, 20, 0, 5, 6).any()) == (INN, False)
    world.apply_edits(step)
    assert (solid(world), solid(world, 20)) == wanted
    with pytest.raises(ConfigError, match="structure 'it'"):
        world.reload(config | {"structures": []})


@pytest.mark.parametrize(
    "cell", [["it", 0, 0], ["it", -1, 0, 0], ["it", 0, 0, 8], ["x", 0, 0, 0], 3]
)
def test_a_malformed_edit_is_refused(tmp_path, cell):
    edits = {"format": 1, "levels": {"surface": [{"x": 0, "y": 0, "layout": cell}]}}
    with pytest.raises(ValueError, match="edit 0 of level"):
        World(pinned(save_inn(tmp_path))).apply_edits(edits)


def test_one_that_is_placed_gives_the_markers_that_a_generated_one_has(tmp_path):
    world = World(pinned(save_inn(tmp_path), (9, 9)))
    markers = world.place_structure("it", 9, 9).data["markers"]
    assert [Feature(**one) for one in markers] == world.features(9, 9, 5, 6, kind="marker")


def test_a_save_and_a_copy_need_no_map(tmp_path):
    (art := tmp_path / "art").mkdir()
    world = World(pinned(save_inn(art)))
    world.save(tmp_path / "a.save")
    assert load_config(json.loads(json.dumps(to_mapping(world.config)))) == world.config
    (art / "inn.tmx").unlink()
    copy_config(world.config, tmp_path / "copy.yaml")
    assert load_config(tmp_path / "copy.yaml") == world.config
    shutil.rmtree(art)
    opened = World.open(tmp_path / "a.save")
    assert solid(opened) == INN
    assert opened.features(0, 0, 5, 6) == world.features(0, 0, 5, 6)


def test_a_reload_takes_the_map_as_it_is_now_even_where_it_was_placed(tmp_path):
    save_map(tmp_path, (2, 1), layer("walls", gids("#.")))
    config = tmp_path / "world.yaml"
    config.write_text(
        "biomes: [{name: grass}]\nstructures: [{name: it, layout: map.tmx, at: [[0, 0]]}]"
    )
    world = World(config)
    world.place_structure("it", 2, 0)
    save_map(tmp_path, (2, 1), layer("walls", gids(".#")))
    world.reload()
    assert solid(world, 0, 0, 4, 1) == ".#.#"


@pytest.mark.parametrize("file", ["inn.tmx", "large.tsx", "small.png"])
def test_saving_any_of_its_files_reloads_a_watched_config(tmp_path, file):
    save_inn(tmp_path)
    (config := tmp_path / "world.yaml").write_text(json.dumps(pinned("inn.tmx")))
    watcher = ConfigWatcher(config, itertools.count().__next__)
    assert watcher.poll() is None
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes() + b"\n")
    assert [watcher.poll(), watcher.poll()] == [None, load_config(config)]


def test_explain_and_check_know_it(tmp_path):
    world = World(pinned(save_inn(tmp_path)))
    told = explain(world, 0, 2)
    assert [str(one) for one in told.changes] == [
        "the stage 'structures' builds column 0, row 3 of 'it' here"
    ]
    assert "walker" in told.stops
    assert [one for one in warnings(world) if "'it'" in str(one)] == []


@pytest.mark.parametrize(
    ("size", "layers", "more", "cause"),
    [
        ((3, 3), in_layer("a"), 'orientation="isometric"', "isometric"),
        ((3, 3), layer("a", gids("... ... ...")), "", "nothing is drawn"),
        ((1, 1), layer("a", [[900]]), "", "gid, 900, of no tileset"),
        ((300, 3), "", "", "300×3 tiles"),
        ((3, 3), in_layer("a") * 65, "", "64 visible layers"),
        ((3, 3), objects('gid="1" width="1e9" height="5"'), "", "draws a picture at"),
        ((3, 3), objects('x="nan" width="5" height="5"'), "", "at no place"),
        ((3, 3), "<layer", "", "damaged"),
    ],
)
def test_a_map_that_cannot_be_used_names_its_file_and_the_cause(
    tmp_path, size, layers, more, cause
):
    with pytest.raises(ConfigError, match=rf"cannot read '.*map\.tmx'.*{cause}"):
        load_config(pinned(save_map(tmp_path, size, layers, more=more)))


def test_a_missing_map_and_damaged_contents_are_refused(tmp_path):
    with pytest.raises(ConfigError, match=r"gone\.tmj.*no such file"):
        load_config(pinned(tmp_path / "gone.tmj"))
    mapping = to_mapping(load_config(pinned(save_inn(tmp_path))))
    for damage in {"packed": "AAAA"}, {"images": []}, {"packed": 5, "file": None}:
        rule = mapping["structures"][0]
        with pytest.raises(ConfigError):
            load_config(mapping | {"structures": [rule | {"layout": rule["layout"] | damage}]})


def off_the_paving(area):
    return area.solid | ~area.floored


def village_of(*paths, **keys):
    rules = [{"name": p.stem, "layout": str(p), "natural": False, **keys} for p in paths]
    villages = {"buildings": {p.stem: 1 for p in paths}, "lane": "lane", "size": [8, 12]}
    return {
        "biomes": [{"name": "grass"}],
        "floors": [{"name": "lane"}],
        "objects": [{"name": "oak", "solid": True, "spacing": 2}],
        "structures": rules,
        "villages": villages,
    }


@pytest.mark.parametrize("turn", [False, True])
def test_a_village_is_built_of_maps_wherever_their_doors_are(tmp_path, turn):
    door = 'name="door" x="{}" y="{}"'.format
    hut = save_map(tmp_path, (1, 1), layer("walls", [[2]]), objects(door(8, 8)), name="hut")
    yard = layer("walls", gids("##### #.#.# #...# #.### ....."))
    farm = save_map(tmp_path, (5, 5), yard, objects(door(40, 24)), name="farm")
    world = World(village_of(save_inn(tmp_path), hut, farm, turn=turn), 3)
    (village,) = [
        one for one in world.features_at(*world.locate("village")) if one.kind == "village"
    ]
    built = world.features(*village.rect, kind="structure")
    assert {one.name for one in built} == {"inn", "hut", "farm"}
    assert len(village.data["doors"]) == len(built)
    for door in village.data["doors"]:
        assert world.find_path((village.x, village.y), door, mover=off_the_paving)
    for inn in (one for one in built if one.name == "inn"):
        assert world.area(*inn.rect).solid.sum() == INN.count("#")
        assert world.find_path((village.x, village.y), (inn.x, inn.y))


def test_a_building_needs_a_door_that_can_be_reached(tmp_path):
    ring = layer("walls", gids("### #.# ###"))
    with pytest.raises(ConfigError, match="needs an object whose name or class is `door`"):
        load_config(village_of(save_map(tmp_path, (3, 3), ring)))
    with pytest.raises(ConfigError, match="walled in"):
        load_config(
            village_of(save_map(tmp_path, (3, 3), ring, objects('name="door" x="24" y="24"')))
        )


def test_a_map_is_a_room_of_a_dungeon(tmp_path):
    laid = {"natural": False}
    world = World(
        {
            "biomes": [{"name": "rock", "solid": True}, {"name": "floor"} | laid],
            "structures": [{"name": "inn", "layout": str(save_inn(tmp_path))} | laid],
            "tunnels": {"biome": "floor"},
            "dungeons": [
                {"name": "keep", "biome": "floor", "wall": "rock", "density": 1, "farthest": "inn"}
            ],
        }
    )
    (keep,) = anchored(world, (0, 0, 128, 128), "dungeon")
    (keeper,) = [one for one in world.features(*keep.rect) if one.name == "keeper"]
    assert keeper.data.items() >= {"beds": 3, "dungeon": "keep", "structure": "inn"}.items()
    assert solid(world, keeper.x - 1, keeper.y - 3) == INN
    assert world.find_path((keep.x, keep.y), world.locate("keeper", near=(keeper.x, keeper.y)))


def test_an_entrance_opens_on_a_marker_of_a_map(tmp_path):
    below = {"biomes": [{"name": "mud"}], "tunnels": {"biome": "mud"}}
    more = {"entrances": [{"name": "hatch", "to": "cellar", "marker": "keeper"}]}
    world = World(pinned(save_inn(tmp_path)) | more | {"levels": {"cellar": below}})
    assert world.locate("hatch") == world.level("cellar").locate("entrance") == (1, 3)
    assert solid(world) == INN


def test_a_game_without_maps_pays_nothing():
    code = "import sys, procgen; print(dict(procgen.World().area(0, 0, 1, 1).channels), "
    code += "'pytiled_parser' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "{} False\n"
