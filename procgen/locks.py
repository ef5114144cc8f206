"""Locks that a forked child never inherits held.

A child has only the thread that forked, so a lock that another thread held would stay shut for
ever, on work half done. Here a fork waits until it can take every lock itself, and both processes
then let them go. Using a lock costs nothing extra.
"""

import functools
import os
import threading
import time
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# Then the fork goes ahead: a hook that forks may be what the lock's holder is waiting for.
FORK_PATIENCE = 20.0  # seconds

_locks: "weakref.WeakSet[threading.RLock]" = weakref.WeakSet()
_registering = threading.RLock()


def new_lock() -> "threading.RLock":
    """A reentrant lock. Use it in place of ``threading.Lock()`` and ``threading.RLock()``."""
    with _registering:
        _locks.add(lock := threading.RLock())
    return lock


class cached_property(functools.cached_property[T]):
    """The standard one, which on Python 3.11 has a lock that all of a class's instances share."""

    def __init__(self, function: Callable[[Any], T]) -> None:
        super().__init__(function)
        self.lock = new_lock()


class _Fork(threading.local):
    """The locks that a thread holds for the fork that it is making."""

    def __init__(self) -> None:
        self._held: list[threading.RLock] = []

    def take_all(self) -> None:
        """Wait for one lock at a time while holding none, so that their order cannot matter."""
        deadline, wanted = time.monotonic() + FORK_PATIENCE, _registering
        while (left := deadline - time.monotonic()) > 0 and self._take(wanted, left):
            if not self._take(_registering):
                wanted = _registering
            elif busy := next((lock for lock in _locks if not self._take(lock)), None):
                wanted = busy
            else:
                return
            self.release_all()

    def release_all(self) -> None:
        while self._held:
            self._held.pop().release()

    def _take(self, lock: "threading.RLock", timeout: float = 0) -> bool:
        if taken := lock.acquire(timeout=timeout):
            self._held.append(lock)
        return taken


if hasattr(os, "register_at_fork"):  # Windows does not fork
    _fork = _Fork()
    os.register_at_fork(
        before=_fork.take_all, after_in_parent=_fork.release_all, after_in_child=_fork.release_all
    )
