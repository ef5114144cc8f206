"""Which tiles changed lately, for what keeps its own picture of the world."""

from collections import deque
from collections.abc import Sequence
from itertools import takewhile

from procgen.locks import new_lock
from procgen.units import Rect

LOG_LENGTH = 4096  # rectangles; a follower that is further behind does better to start afresh


class ChangeLog:
    """Remembers the latest changes of one level, and in ``revision`` that of the last.

    >>> log = ChangeLog(0)
    >>> log.changed(1, [Rect(3, 4, 1, 1)])
    >>> log.since(0), log.since(1)
    ([Rect(x=3, y=4, width=1, height=1)], [])
    """

    def __init__(self, revision: int) -> None:
        self.revision = self._known_from = revision
        self._entries: deque[tuple[int, Rect]] = deque(maxlen=LOG_LENGTH + 1)
        self._lock = new_lock()

    def changed(self, revision: int, rects: Sequence[Rect] | None) -> None:
        """Note what a revision changed. None: any tile may have."""
        with self._lock:
            if rects is None:
                self._entries.clear()
                self._known_from = revision
            for rect in rects or ():
                self._entries.append((revision, rect))
            self.revision = revision

    def since(self, revision: int) -> list[Rect] | None:
        """The rectangles changed after ``revision``, each once, or None if any tile may have."""
        with self._lock:
            is_full = len(self._entries) > LOG_LENGTH
            if revision < (self._entries[0][0] if is_full else self._known_from):
                return None
            later = takewhile(lambda entry: entry[0] > revision, reversed(self._entries))
            return list(dict.fromkeys(rect for _, rect in later))
