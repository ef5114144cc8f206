"""A save among threads, permissions and odd paths."""

import os
import sys
import threading

import numpy as np
import pytest

from procgen import SaveError, World
from procgen.world.storage.saves.database import LONGEST_NAME, LONGEST_PATH
from tests.world.worlds import MEADOW

posix = pytest.mark.skipif(os.name != "posix", reason="the modes and limits are POSIX's")


def test_a_thread_saves_the_data_of_one_moment_while_the_game_changes_it(tmp_path):
    world, stop = World(MEADOW), threading.Event()
    folk = {str(i): [np.int64(i)] for i in range(500)}
    world.data.update(first=0, folk=folk, last=0)

    def play():
        while not stop.is_set():
            turn = world.data["first"] + 1
            folk[str(turn + 499)] = [np.int64(turn)]
            world.data.update(first=turn, last=turn)
            del folk[str(turn - 1)]

    game, interval = threading.Thread(target=play), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    game.start()
    try:
        for _ in range(8):
            world.save(tmp_path / "auto.sav")
            data = World.open(tmp_path / "auto.sav").data
            assert data["first"] == data["last"] and len(data["folk"]) in (500, 501)
    finally:
        stop.set()
        game.join()
        sys.setswitchinterval(interval)
    assert data["first"] > 0


@pytest.mark.parametrize(("key", "advice"), [((3, -4), "3,-4"), (7, "7"), (np.int64(7), "7")])
def test_a_key_that_is_not_text_is_shown_one_that_works(tmp_path, key, advice):
    world = World(MEADOW)
    world.data["chests"] = [{key: "gold"}]
    with pytest.raises(SaveError, match=f"keys must be text, got .*Use one such as '{advice}'$"):
        world.save(tmp_path / "game.sav")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
@pytest.mark.parametrize("old", [b"", b"something else"])
def test_a_file_that_is_replaced_keeps_its_permissions(tmp_path, mode, old):
    path = tmp_path / "game.sav"
    path.write_bytes(old)
    path.chmod(mode)
    World(MEADOW, 5).save(path, overwrite=True)
    assert (World.open(path).seed, path.stat().st_mode & 0o777) == (5, mode)


@posix
@pytest.mark.parametrize(
    ("name", "words"),
    [("a\0b", "NUL character"), ("\ud800", "cannot store"), ("é" * 150, "name is too long: 300")],
    ids=["NUL", "surrogate", "long"],
)
def test_a_path_that_no_file_can_have_is_a_save_error_that_says_why(tmp_path, name, words):
    for act in World(MEADOW).save, World.open:
        with pytest.raises(SaveError, match=words):
            act(tmp_path / name)


@posix
def test_names_and_paths_work_up_to_their_limits_and_are_blamed_beyond(tmp_path):
    deep = tmp_path / ("d" * 120) / ("e" * 170)
    deep.mkdir(parents=True)
    room = LONGEST_PATH - len(str(deep.resolve())) - 1
    for folder, length, what in (tmp_path, LONGEST_NAME, "name"), (deep, room, "path"):
        World(MEADOW, 5).save(folder / ("a" * length))
        assert World.open(folder / ("a" * length)).seed == 5
        for more in 1, 20:
            with pytest.raises(SaveError, match=f"the {what} is too long"):
                World(MEADOW).save(folder / ("a" * (length + more)))
    assert len(list(deep.iterdir())) == 1
