"""A file that is not ours to use gets a clear SaveError, and is left as it is."""

import pickle
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from procgen import SaveError, World
from procgen.world.storage.saves import database
from tests.world.storage.saves.test_round_trip import paved, roads
from tests.world.worlds import MEADOW


def run_sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)


def altered(*statements):
    return lambda path: run_sql(path, *statements)


def cut_to(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


def other_database(path):
    path.unlink()
    run_sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE world (a)", "PRAGMA user_version = 1")


def everything_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


SPOILED = {
    "text": (lambda path: path.write_text("Dear diary"), "not a procgen save"),
    "pickle": (lambda path: path.write_bytes(pickle.dumps(range(99)) * 9), "not a procgen save"),
    "other database": (other_database, "not a procgen save"),
    "newer format": (
        altered("PRAGMA user_version = 3"),
        "newer arcade-procgen.*format version is 3",
    ),
    "newer generator": (altered("UPDATE world SET generator = 2"), "newer arcade-procgen"),
    "cut in the magic": (cut_to(9), "damaged"),
    "cut in the first page": (cut_to(2000), "damaged"),
    "cut at a page": (cut_to(8192), "damaged"),
    "cut by a byte": (cut_to(-1), "damaged"),
    "no header": (altered("DELETE FROM world"), "damaged"),
    "no table": (altered("DROP TABLE edits"), "damaged"),
}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.sav"
    paved(*range(400)).save(path)
    return path


@pytest.mark.parametrize(("spoil", "words"), SPOILED.values(), ids=SPOILED)
def test_a_spoiled_file_is_neither_opened_nor_replaced_unless_one_insists(path, spoil, words):
    world = World.open(path)
    spoil(path)
    before = everything_in(path.parent)
    with pytest.raises(SaveError, match=f"cannot open .*game.sav: .*{words}"):
        World.open(path)
    with pytest.raises(SaveError, match=f"cannot save .*{words}.*overwrite=True"):
        world.save(path)
    assert everything_in(path.parent) == before
    world.save(path, overwrite=True)
    assert roads(path) == list(range(9))


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM edits",
        "UPDATE edits SET y = y + 1",
        "UPDATE edits SET x = 'seven' || x",
        "UPDATE edits SET level = 'caves'",
        "UPDATE edits SET tiles = substr(tiles, 26)",
        "UPDATE edits SET tiles = substr(tiles, 2)",
        "UPDATE edits SET tiles = 7",
        "UPDATE edits SET edits = CAST(x'ff' AS TEXT)",
        "UPDATE edits SET edits = '{}'",
        "UPDATE edits SET edits = '[]'",
        "UPDATE world SET revision = 1",
        "UPDATE world SET seed = '1'",
    ],
)
def test_a_save_that_is_sound_sqlite_but_not_as_written_is_refused(path, change):
    run_sql(path, change)
    with pytest.raises(SaveError, match="damaged"):
        World.open(path)


def held(world):
    """All that a save holds."""
    return world.seed, world.config, world.data, world._tiles.all_edits()


def test_a_flipped_bit_is_refused_or_harmless(path):
    good, rng = path.read_bytes(), random.Random(1)
    expected = held(World.open(path))
    places = rng.sample([at for at, byte in enumerate(good) if byte], 80) + list(range(16, 110))
    for at in places:
        path.write_bytes(good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1 :])
        with suppress(SaveError):
            assert held(World.open(path)) == expected


@pytest.mark.parametrize("seed", [0, 1])
def test_another_world_does_not_replace_a_save_unless_it_insists(path, seed):
    before, other = everything_in(path.parent), World(MEADOW, seed)
    with pytest.raises(SaveError, match=r"holds another world.*overwrite=True"):
        other.save(path)
    assert everything_in(path.parent) == before
    other.save(path, overwrite=True)
    assert roads(path) == []


def test_an_empty_file_is_no_save_but_may_become_one(path):
    path.write_bytes(b"")
    with pytest.raises(SaveError, match="is empty"):
        World.open(path)
    paved(1).save(path)
    assert roads(path) == [1]


def test_a_missing_file_or_folder_is_named_and_not_made(tmp_path):
    with pytest.raises(SaveError, match=r"cannot open .*gone\.sav: No such file"):
        World.open(tmp_path / "gone.sav")
    with pytest.raises(SaveError, match=r"there is no folder .*saves"):
        World(MEADOW).save(tmp_path / "saves" / "one.sav")
    assert not list(tmp_path.iterdir())


def test_a_folder_is_never_replaced(tmp_path):
    with pytest.raises(SaveError, match="it is a folder"):
        World.open(tmp_path)
    with pytest.raises(SaveError, match="it is a folder"):
        World(MEADOW).save(tmp_path, overwrite=True)


def test_a_file_that_another_program_is_writing_is_left_to_it(path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    world = paved(-1, world=World.open(path))
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(SaveError, match="another program is using"):
            world.save(path, overwrite=True)
    world.save(path)
    assert World.open(path).biome_at(-1, 0).name == "road"
