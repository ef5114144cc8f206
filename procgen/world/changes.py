"""A short memory of which tiles changed, for whatever keeps its own picture of the world."""

from collections import deque
from itertools import islice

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
            self.revision += 1

    def since(self, revision: int) -> list[Rect] | None:
        """The tiles changed after ``revision``, each once, or None if any may have."""
        with self._lock:
            count = self.revision - revision
            if not 0 <= count <= len(self._tiles):
                return None
            tiles = dict.fromkeys(islice(reversed(self._tiles), count))
        return [Rect(x, y, 1, 1) for x, y in tiles]
