"""Which tiles changed: lately, for what keeps its own picture of the world; and since a save."""

from __future__ import annotations

from collections import deque
from itertools import islice, takewhile

from procgen.locks import new_lock
from procgen.units import Rect, Tile

LOG_LENGTH = 4096  # edits; a follower that is further behind does better to start afresh


class ChangeLog:
    """Counts changes, and remembers the latest.

    >>> log = ChangeLog()
    >>> log.tile_changed((3, 4))
    >>> log.since(0), log.since(log.revision)
    ([Rect(x=3, y=4, width=1, height=1)], [])
    """

    def __init__(self, revision: int = 0) -> None:
        self.revision = revision
        self.reloads = 0
        self._tiles: deque[Tile] = deque(maxlen=LOG_LENGTH)
        self._lock = new_lock()

    def tile_changed(self, tile: Tile) -> None:
        """Note an edit."""
        with self._lock:
            self._tiles.append(tile)
            self.revision += 1

    def all_changed(self) -> None:
        """Note a reload."""
        with self._lock:
            self._tiles.clear()
            self.reloads += 1
            self.revision += 1

    def since(self, revision: int) -> list[Rect] | None:
        """The tiles changed after ``revision``, each once, or None if any may have."""
        with self._lock:
            count = self.revision - revision
            if not 0 <= count <= len(self._tiles):
                return None
            tiles = dict.fromkeys(islice(reversed(self._tiles), count))
        return [Rect(x, y, 1, 1) for x, y in tiles]


class UnsavedEdits:
    """Knows each save by its stamp, and which tiles were edited after it.

    A file with a known stamp holds an earlier state of this world, wherever it now lies, so
    writing those tiles brings it up to date. Any other file holds something that would be lost.

    >>> unsaved = UnsavedEdits()
    >>> unsaved.saved("a1")
    >>> unsaved.edited((3, 4))
    >>> unsaved.since("a1"), unsaved.since("b2")
    ([(3, 4)], None)
    """

    def __init__(self) -> None:
        self._saves: dict[str, int] = {}  # stamp → how many saves came before it
        self._edited: dict[Tile, int] = {}  # tile → saves before its last edit, oldest edit first

    def edited(self, tile: Tile) -> None:
        """Note an edit."""
        if self._saves:  # the first save writes everything anyway
            self._edited.pop(tile, None)
            self._edited[tile] = len(self._saves)

    def saved(self, stamp: str) -> None:
        """Note that a file with this stamp holds every edit so far."""
        self._saves[stamp] = len(self._saves)

    def since(self, stamp: str) -> list[Tile] | None:
        """The tiles that a file with this stamp lacks, or None if it is not one of ours."""
        if stamp not in self._saves:
            return None
        number = self._saves[stamp]
        return list(takewhile(lambda tile: self._edited[tile] > number, reversed(self._edited)))

    def copy(self) -> UnsavedEdits:
        """A copy that later edits do not reach."""
        twin = UnsavedEdits()
        twin._saves, twin._edited = self._saves.copy(), self._edited.copy()
        return twin
