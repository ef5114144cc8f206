"""A child that is forked while another thread is at work carries on as if it had not been."""

import os
import signal
import threading
import time

import pytest

from procgen import World, locks
from procgen.world.storage.saves import writing
from tests.world.worlds import MEADOW

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows does not fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def child_finds(check, meanwhile, begun):
    """Whether ``check`` is true in a child that is forked once a thread has ``begun``."""
    thread = threading.Thread(target=meanwhile)
    thread.start()
    assert begun.wait(10)
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(10)
            os._exit(not check())
        finally:
            os._exit(2)
    status = os.waitpid(child, 0)[1]
    thread.join()
    return status == 0


def test_a_fork_waits_for_work_under_locks_that_are_taken_in_any_order():
    many, begun, done = [locks.new_lock() for _ in range(4)], threading.Event(), []

    def work():
        with many[2]:
            begun.set()
            for lock in many[0], many[3], locks.new_lock(), many[1]:
                time.sleep(0.01)
                with lock:
                    done.append(lock)

    def all_are_free():
        taker = threading.Thread(target=lambda: [lock.acquire() for lock in many])
        taker.start()
        taker.join()
        return len(done) == 4

    assert child_finds(all_are_free, work, begun)


def test_a_fork_goes_ahead_in_the_end_if_a_lock_stays_held(monkeypatch):
    monkeypatch.setattr(locks, "FORK_PATIENCE", 0.01)
    lock, begun = locks.new_lock(), threading.Event()
    reader, writer = os.pipe()

    def wait_for_the_child():
        with lock:
            begun.set()
            os.read(reader, 1)

    assert child_finds(lambda: os.write(writer, b"!"), wait_for_the_child, begun)
    os.close(reader), os.close(writer)


def test_a_child_works_out_a_cached_property_that_a_thread_was_at():
    begun = threading.Event()

    class Slow:
        @locks.cached_property
        def value(self):
            begun.set()
            time.sleep(0.05)
            return 7

    assert child_finds(lambda: Slow().value == 7, lambda: Slow().value, begun)


def test_a_child_forked_during_a_save_edits_saves_and_opens(tmp_path, monkeypatch):
    world, path, begun, fill = World(MEADOW), tmp_path / "a.sav", threading.Event(), writing._fill
    monkeypatch.setattr(writing, "_fill", lambda *all: (begun.set(), time.sleep(0.1), fill(*all)))

    def play():
        world.set_biome(1, 1, "road")
        world.save(path)
        return World.open(path).biome_at(1, 1).name == "road"

    assert child_finds(play, lambda: world.save(path), begun)
