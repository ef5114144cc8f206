"""Real kills, a disk that fills and a place that cannot be written to, each in its own process."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from procgen import World
from tests.world.storage.saves.make_fixture import FOLDER, record
from tests.world.storage.saves.victim import TILES, play
from tests.world.worlds import MEADOW

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, user ids and resource limits")


def start(mishap, folder):
    return subprocess.Popen(
        [sys.executable, "-m", "tests.world.storage.saves.victim", mishap, folder],
        cwd=Path(__file__).parents[4],
        env={**os.environ, "PROCGEN_BACKEND": "numpy", "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
    )


def reports(mishap, folder):
    with start(mishap, folder) as victim:
        lines = [json.loads(line) for line in victim.stdout]
    assert victim.returncode == 0
    return lines


def whole_turn(path):
    """The turn that a save holds, once its tiles are seen to be of that turn too."""
    world = World.open(path)
    turn = world.data["turn"]
    names = {world.biome_at(x, 0).name for x in range(TILES * (1 + turn % 2))}
    assert names == {("road", "canal", "wall")[turn % 3]}
    return turn


@pytest.fixture(scope="module")
def deaths(tmp_path_factory):
    return reports("die_at_each_size", tmp_path_factory.mktemp("deaths"))


def half_written(deaths):
    """The updates that died with the save itself partly changed, and its journal beside it."""
    paths = [Path(path) for kind, path, died in deaths if kind == "update" and died]
    base = (paths[0].parents[1] / "base.sav").read_bytes()
    return [path for path in paths if path.read_bytes() != base]


def test_a_save_killed_at_any_time_is_the_old_one_or_the_new(tmp_path):
    for delay in (0.001, 0.006, 0.015):
        with start("save_for_ever", tmp_path) as victim:
            for _ in range(2):
                begun = int(victim.stdout.readline())
            time.sleep(delay)
            victim.kill()
            begun = int([begun, *victim.stdout][-1])
        assert whole_turn(tmp_path / "game.sav") in (begun - 1, begun)


@posix
@pytest.mark.parametrize("kind", ["update", "replace", "create"])
def test_a_save_killed_at_any_write_leaves_the_old_state(deaths, kind, tmp_path):
    outcomes = [(copied(Path(path), tmp_path), died) for each, path, died in deaths if each == kind]
    assert {died for _, died in outcomes} == {True, False}
    newcomer = play(World(MEADOW), 2)
    for path, died in outcomes:
        if died and kind == "create":
            assert not path.exists()
        else:
            assert whole_turn(path) == (0 if died else 1)
        newcomer.save(path, overwrite=True)
        assert list(path.parent.iterdir()) == [path]


def copied(path, folder):
    """A copy of a save's folder, since opening a save mends it."""
    return shutil.copytree(path.parent, folder / path.parent.name) / path.name


@posix
def test_the_journal_of_a_deleted_save_is_not_applied_to_the_next(deaths, tmp_path):
    path = copied(half_written(deaths)[0], tmp_path)
    path.unlink()
    assert [each.name for each in path.parent.iterdir()] == ["game.sav-journal"]
    play(World(MEADOW), 5).save(path)
    assert whole_turn(path) == 5


@posix
@pytest.mark.parametrize(
    ("mishap", "words"),
    [("fill_the_disk", ["disk is full"]), ("lose_the_right_to_write", ["read-only", "denied"])],
)
def test_a_save_that_cannot_be_written_says_why_and_loses_nothing(mishap, words):
    with tempfile.TemporaryDirectory() as folder:  # unlike tmp_path, any user can reach it
        [(errors, opened, left, unchanged)] = reports(mishap, folder)
        assert len(errors) == 3
        assert all(any(word in error for word in words) for error in errors), errors
        assert (opened, left, unchanged) == (0, ["game.sav"], True)
        assert whole_turn(Path(folder, "game.sav")) == 1


@posix
def test_a_kill_during_the_migration_of_format_1_leaves_the_old_file_or_the_new(tmp_path):
    expected, outcomes = json.loads((FOLDER / "format-1.json").read_text()), set()
    for path, was_killed in reports("die_while_migrating", tmp_path):
        world = World.open(path)
        roads = sum(row["x"] >= 9000 for row in world.export_edits()["levels"]["surface"])
        assert roads == (0 if was_killed else TILES)
        if was_killed:
            assert Path(path).read_bytes() == (FOLDER / "format-1.sqlite").read_bytes()
        outcomes.add(was_killed)
    assert outcomes == {True, False}
    assert record(world) == expected
