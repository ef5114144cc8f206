"""A process to harm: ``python -m tests.world.storage.saves.victim MISHAP FOLDER``."""

import itertools
import json
import os
import shutil
import signal
import sqlite3
import sys
from pathlib import Path

from procgen import SaveError, World
from tests.world.worlds import MEADOW

TILES = 1500
NOBODY = 65534  # the user without rights


def play(world, turn):
    """Change every edit and the data, so that any mix of two turns shows."""
    for x in range(TILES * (1 + turn % 2)):
        world.set_biome(x, 0, ("road", "canal", "wall")[turn % 3])
    world.data["turn"] = turn
    return world


def save_for_ever(folder):
    path = folder / "game.sav"
    world = World.open(path) if path.exists() else World(MEADOW)
    for turn in itertools.count(world.data.get("turn", -1) + 1):
        play(world, turn)
        print(turn, flush=True)
        world.save(path)


def limit_file_size(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def die_at_each_size(folder):
    """Have the system kill a save at the write that takes any file past each size in turn."""
    base = folder / "base.sav"
    play(World(MEADOW), 0).save(base)
    worlds = {"update": World.open(base), "replace": World(MEADOW), "create": World(MEADOW)}
    for kind, world in worlds.items():
        play(world, 1)
        for size in range(1000, 150_000, 16_000):
            path = folder / f"{kind}-{size}" / "game.sav"
            path.parent.mkdir()
            if kind != "create":
                shutil.copy(base, path)
            if not os.fork():
                signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
                limit_file_size(size)
                world.save(path, overwrite=kind == "replace")
                os._exit(0)
            print(json.dumps([kind, str(path), os.WIFSIGNALED(os.wait()[1])]), flush=True)


def die_while_migrating(folder):
    """Kill the first save of a file of format 1: before each statement, and at each size."""
    base = Path(__file__).parents[3] / "fixtures" / "saves" / "format-1.sqlite"
    world, connect = World.open(shutil.copy(base, folder)), sqlite3.connect
    for x in range(TILES):
        world.set_biome(9000 + x, 0, "road")

    def die_at_statement(number):
        def tracing(*args, **kwargs):
            database, count = connect(*args, **kwargs), itertools.count()
            database.set_trace_callback(
                lambda _: next(count) == number and os.kill(os.getpid(), signal.SIGKILL)
            )
            return database

        sqlite3.connect = tracing

    mishaps = [(die_at_statement, number) for number in range(8, 34, 2)]
    for mishap, when in mishaps + [(limit_file_size, n) for n in range(1000, 120_000, 9000)]:
        path = shutil.copy(base, folder / f"{mishap.__name__}-{when}.sav")
        if not os.fork():
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            mishap(when)
            world.save(path)
            os._exit(0)
        print(json.dumps([str(path), os.WIFSIGNALED(os.wait()[1])]), flush=True)


def try_saves(folder, hinder, relent):
    """Report what becomes of an update, a replacement and a new file; then save unhindered."""
    path, world = folder / "game.sav", play(World(MEADOW), 0)
    world.save(path)
    before = path.read_bytes()
    play(world, 1)
    hinder()
    errors = []
    for saver, target in ((world, path), (play(World(MEADOW), 1), path), (world, folder / "new")):
        try:
            saver.save(target, overwrite=True)
        except SaveError as error:
            errors.append(str(error))
    opened, left = World.open(path).data["turn"], [each.name for each in folder.iterdir()]
    print(json.dumps([errors, opened, left, path.read_bytes() == before]))
    relent()
    world.save(path)


def fill_the_disk(folder):
    try_saves(folder, lambda: limit_file_size(44_000), lambda: limit_file_size(2**30))


def lose_the_right_to_write(folder):
    user = os.geteuid()

    def hinder():
        (folder / "game.sav").chmod(0o444)
        folder.chmod(0o555)
        os.seteuid(user or NOBODY)  # modes do not bind root

    def relent():
        os.seteuid(user)
        folder.chmod(0o755)
        (folder / "game.sav").chmod(0o644)

    try_saves(folder, hinder, relent)


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
