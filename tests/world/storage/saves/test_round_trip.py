import enum
import json
import os
import pickle
import shutil
import sqlite3
import struct
import sys
import zlib
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from procgen import SaveError, World
from procgen.world.storage.edits import Columns, Edit, Edits
from procgen.world.storage.saves import pages
from tests.terrain.test_hooks import STRIPED, dig_rows, stripes
from tests.world.storage.saves.make_fixture import FOLDER, played_world, record, whole_record
from tests.world.storage.test_edits import lines_run
from tests.world.worlds import MEADOW, contents


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.sav"


def roads(path):
    """The columns of the first row that a save has as road."""
    return np.flatnonzero(World.open(path).area(0, 0, 9, 1).biomes[0] == 1).tolist()


def paved(*columns, world=None):
    world = world or World(MEADOW)
    for x in columns:
        world.set_biome(x, 0, "road")
    return world


def test_a_save_holds_the_seed_config_edits_and_data(path):
    world = played_world()
    world.save(path)
    opened = World.open(path, chunk_size=40)
    assert (opened.config, record(opened)) == (world.config, record(world))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("version", [1, 2])
def test_a_save_of_each_format_opens_to_the_same_world_and_can_be_saved_again(path, version):
    shutil.copy(FOLDER / f"format-{version}.sqlite", path)
    expected = json.loads((FOLDER / f"format-{version}.json").read_text())
    before, world = path.read_bytes(), World.open(path)
    assert record(world) == expected
    assert path.read_bytes() == before
    for x in 5000, 5001:
        world.set_biome(x, 0, "road")
        world.save(path)
        assert record(World.open(path)) == expected
        assert World.open(path).biome_at(x, 0).name == "road"
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)


@pytest.mark.parametrize("name", ["realm", "drawn"])
def test_a_released_save_needs_no_preset_image_or_tiled_map_to_open_to_the_same_world(path, name):
    world = World.open(shutil.copy(FOLDER / f"format-2-{name}.sqlite", path))
    assert whole_record(world) == json.loads((FOLDER / f"format-2-{name}.json").read_text())
    world.data["saved"] = "again"
    world.save(path)
    again = World.open(path)
    assert (again.config, again.export_edits()) == (world.config, world.export_edits())


def test_a_save_of_format_1_keeps_the_meaning_of_its_config_and_exports_its_edits(path):
    world = World.open(shutil.copy(FOLDER / "format-1.sqlite", path))
    assert world.config == played_world().config
    assert world.levels == ("surface",)
    assert world.export_edits() == played_world().export_edits()
    assert world.export_edits(world.revision)["levels"] == {}


def test_the_file_is_as_the_manual_describes(path):
    world = paved(-3)
    world.save(path)
    world.place_object("chest", -3, 0)
    world.data["gold"] = 5
    world.save(path)
    edit = '{"biome":"road","object":"chest"}'
    tiles = struct.pack("<qqqB", -3, 0, 2, 0)
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA application_id").fetchone() == (0x5047454E,)
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        assert database.execute("SELECT * FROM edits").fetchall() == [
            ("surface", 0, -3, 0, tiles, edit)
        ]
        [(*header, total)] = database.execute("SELECT * FROM world")
    row = zlib.crc32(b"surface|0|-3|0|" + tiles + f"|{edit}".encode())
    assert total == row + zlib.crc32("|".join(map(str, header)).encode())
    assert header.pop() == world.revision
    seed, config, images, hooks, data = map(json.loads, header[2:])
    assert (seed, images, hooks, data) == (0, {}, {"fields": [], "finish": None}, {"gold": 5})
    assert World(config).config == world.config


@pytest.mark.parametrize(
    "seed", [-(2**200), pytest.param(10**5000, id="vast"), "misty \U0001f30a", "", "1.0"]
)
def test_any_seed_comes_back_and_wins_over_a_new_config(path, seed):
    World(MEADOW, seed).save(path)
    world = World.open(path, {**MEADOW, "seed": 5})
    world.reload({**MEADOW, "seed": 6})
    assert World.open(path).seed == world.seed == seed


@pytest.mark.parametrize("name", ["my game #1 100%.sav", "спас[0]&mode=ro.sav"])
def test_any_file_name_will_do(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    world = paved(1)
    world.save(name)
    paved(2, world=world).save(name)
    assert roads(name) == [1, 2]
    assert [each.name for each in tmp_path.iterdir()] == [name]


def test_a_save_opens_whatever_became_of_its_yaml_and_images(tmp_path, path):
    Image.new("RGB", (4, 4)).save(tmp_path / "tree.png")
    yaml = tmp_path / "world.yaml"
    yaml.write_text("biomes: [{name: grass}]\nobjects: [{name: tree, sprite: tree.png}]\n")
    world = World(yaml)
    world.save(path)
    yaml.unlink()
    (tmp_path / "tree.png").unlink()
    assert contents(World.open(path).chunk(0, 0)) == contents(world.chunk(0, 0))


ILLUSTRATED = """
biomes:
  - {name: sand, below: 0.2, texture: art/a.png, properties: {sprite: HERE/art/a.png}}
  - {name: mud, below: 0.4, texture: [art/a.png, ":resources:images/tiles/grassCenter.png"]}
  - {name: grass, texture: {corners: art/b.png}}
objects: [{name: tree, sprite: art/b.png}, {name: oak}]
"""


def illustrated_game(folder):
    """Lay out a game with its own art and one save, and return the config that it has there."""
    for part in "art", "saves":
        (folder / part).mkdir(parents=True)
    for name in "a.png", "b.png":
        Image.new("RGB", (16, 16)).save(folder / "art" / name)
    (folder / "world.yaml").write_text(ILLUSTRATED.replace("HERE", folder.as_posix()))
    world = World(folder / "world.yaml")
    world.save(folder / "saves" / "one.sav")
    return world.config


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
def test_images_that_move_with_a_save_are_found_in_their_new_place(tmp_path, transfer):
    old, new, newer = tmp_path / "old", tmp_path / "deeper" / "new", tmp_path / "newer"
    illustrated_game(old)
    new.parent.mkdir()
    transfer(old, new)
    world = World.open(new / "saves" / "one.sav")
    assert world.config == World(new / "world.yaml").config
    world.save(new / "saves" / "one.sav")
    transfer(new, newer)
    assert World.open(newer / "saves" / "one.sav").config == World(newer / "world.yaml").config


def test_a_save_that_moves_alone_still_finds_its_images(tmp_path, path):
    config = illustrated_game(tmp_path / "game")
    shutil.move(tmp_path / "game" / "saves" / "one.sav", path)
    assert World.open(path).config == config


def test_names_may_be_members_of_an_enum(path):
    names = enum.Enum("Names", {"ROAD": "road", "CHEST": "chest"}, type=str)
    world = World(MEADOW)
    world.set_biome(0, 0, names.ROAD)
    assert type(world.place_object(names.CHEST, 0, 0).name) is str
    world.save(path)
    assert (roads(path), World.open(path).object_at(0, 0)) == ([0], ("chest", 0, 0))


def test_an_older_save_opens_with_hooks_that_only_a_newer_config_uses(path):
    paved(1).save(path)
    world = World.open(path, fields={"stripe": stripes})
    newer = {**MEADOW, "fields": STRIPED["fields"]}
    world.reload(newer)
    expected = paved(1, world=World(newer, fields={"stripe": stripes}))
    assert contents(world.chunk(0, 0)) == contents(expected.chunk(0, 0))


def test_edits_move_onto_a_new_config_which_the_next_save_keeps(path):
    paved(4).save(path)
    world = World.open(path, {"biomes": [{"name": "sand"}, {"name": "road", "natural": False}]})
    world.save(path)
    assert roads(path) == [4]
    assert World.open(path).biome_at(0, 0).name == "sand"


def test_a_config_that_lacks_edited_names_is_refused_with_a_list(path):
    world = paved(4)
    world.place_object("fern", 0, 0)
    world.save(path)
    with pytest.raises(SaveError, match="lacks: biome 'road', object 'fern'"):
        World.open(path, {"biomes": [{"name": "sand"}]})


def test_a_save_does_not_open_without_its_hooks(path):
    hooks = {"fields": {"stripe": stripes}, "finish": dig_rows}
    world = World({**MEADOW, "fields": STRIPED["fields"]}, **hooks)
    world.save(path)
    with pytest.raises(SaveError, match=r"fields=\{'stripe': \.\.\.\} and finish=dig_rows"):
        World.open(path)
    with pytest.raises(SaveError, match="Pass finish=dig_rows"):
        World.open(path, fields=hooks["fields"])
    assert contents(World.open(path, **hooks).chunk(0, 0)) == contents(world.chunk(0, 0))


def test_tuples_and_numpy_values_are_saved_as_plain_data(path):
    world = World(MEADOW)
    world.data.update(at=(np.float32(1.5), np.int64(2)), seen=np.array([True, False]))
    world.save(path)
    assert World.open(path).data == {"at": [1.5, 2], "seen": [True, False]}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"bag": {1, 2}}, "holds a set"),
        ({"at": [float("nan")]}, "Out of range float"),
        ({"slots": [{1: "axe"}]}, "keys must be text, got 1"),
        ([1], "not a dict"),
    ],
)
def test_data_that_json_would_lose_is_refused_and_the_old_save_stays(path, data, words):
    world = paved(1)
    world.save(path)
    paved(2, world=world).data = data
    with pytest.raises(SaveError, match=words):
        world.save(path)
    assert roads(path) == [1]
    world.data = {}
    world.save(path)
    assert roads(path) == [1, 2]


def test_slots_that_are_saved_in_turn_each_get_every_edit(tmp_path):
    world, slots = World(MEADOW), [tmp_path / "a", tmp_path / "b", tmp_path / "c"]
    for x in range(7):
        paved(x, world=world).save(slots[x % 3])
    assert [roads(slot) for slot in slots] == [list(range(n)) for n in (7, 5, 6)]


def test_a_file_that_was_deleted_or_restored_is_brought_up_to_date(path):
    world = paved(1)
    world.save(path)
    backup = path.read_bytes()
    path.unlink()
    paved(2, world=world).save(path)
    assert roads(path) == [1, 2]
    path.write_bytes(backup)
    paved(3, world=world).save(path)
    assert roads(path) == [1, 2, 3]


@pytest.mark.parametrize("twin", [World.open, None], ids=["opened", "unpickled"])
def test_the_second_of_two_worlds_from_one_file_does_not_undo_the_first(path, twin):
    paved(1).save(path)
    first = World.open(path)
    second = twin(path) if twin else pickle.loads(pickle.dumps(first))
    paved(2, world=first).save(path)
    with pytest.raises(SaveError, match="saved from elsewhere"):
        paved(3, world=second).save(path)
    assert roads(path) == [1, 2]
    second.save(path, overwrite=True)
    assert roads(path) == [1, 3]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_a_link_stays_a_link(path):
    link = path.with_name("latest")
    link.symlink_to(path)
    paved(1).save(link)
    paved(2).save(link, overwrite=True)
    assert link.is_symlink()
    assert roads(path) == [2]


def test_a_file_system_without_hard_links_will_do(path, monkeypatch):
    def refuse(*_):
        raise PermissionError("no links here")

    monkeypatch.setattr(os, "link", refuse)
    paved(1).save(path)
    assert roads(path) == [1]


def test_many_saves_leave_what_one_would(path, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_TILES", 5)
    monkeypatch.setattr("procgen.world.storage.edits.MAX_RECENT", 30)
    world, random, model = World(MEADOW), np.random.default_rng(1), {}
    for reach in 3, 40, 3, 2**40, 40, 8:
        for x, y, which in random.integers(-reach, reach, (60, 3)).tolist():
            model[x, y] = ("road", "canal")[which % 2]
            world.set_biome(x, y, model[x, y])
        world.save(path)
        opened = World.open(path)
        assert {
            (e["x"], e["y"]): e["biome"] for e in opened.export_edits()["levels"]["surface"]
        } == model
        assert opened.export_edits(50) == world.export_edits(50)


def test_a_damaged_save_of_format_1_is_refused(path):
    for change in "x = 'one'", "y = 2", "biome = 'road'":
        with closing(sqlite3.connect(shutil.copy(FOLDER / "format-1.sqlite", path))) as database:
            database.execute(f"UPDATE edits SET {change} WHERE x = 1 AND y = 1")
            database.commit()
        with pytest.raises(SaveError, match="damaged"):
            World.open(path)


def work_to_save_a_few_more(path, edit_count, monkeypatch):
    """Lines of Python run, SQLite instructions run, and pages of the file changed."""
    world, chest = World(MEADOW), Edit(placed="chest", cleared=True, state='{"gold": 1}')
    x, y = np.divmod(np.arange(edit_count), 1000)
    edits = Edits(Columns.joined([Columns.of(x, y, [chest] * edit_count, np.ones_like(x))]))
    world._tiles.edits = world._levels.edits["surface"] = edits
    world._levels.revision = 1
    world.save(path)
    before, instructions, connect = path.read_bytes(), [], sqlite3.connect

    def counting(*args, **kwargs):
        database = connect(*args, **kwargs)
        database.set_progress_handler(tick, 1)
        return database

    def tick():
        instructions.append(None)

    for y in range(0, 1000, 200):
        world.set_biome(0, y, "wall")
        world.set_state(("chest", 0, y + 1), gold=2)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", counting)
        lines = lines_run(lambda: world.save(path))
    after = path.read_bytes()
    pages = sum(
        before[at : at + 4096] != after[at : at + 4096] for at in range(0, len(after), 4096)
    )
    return lines, len(instructions), pages


def test_a_few_more_edits_cost_no_more_on_top_of_a_million(tmp_path, monkeypatch):
    small = work_to_save_a_few_more(tmp_path / "small", 16_000, monkeypatch)
    large = work_to_save_a_few_more(tmp_path / "large", 1_000_000, monkeypatch)
    assert 0 < large[0] <= small[0]
    assert 0 < large[1] <= small[1]
    assert large[2] < 30
