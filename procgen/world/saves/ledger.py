"""What a World knows of the saves that it has written or opened."""

from __future__ import annotations

from itertools import takewhile

from procgen.units import Tile


class Ledger:
    """Knows each save by its stamp, and which tiles were edited after it.

    A file with a known stamp holds an earlier state of this world, wherever it now lies, so
    writing those tiles brings it up to date. Any other file holds something that would be lost.

    >>> ledger = Ledger()
    >>> ledger.saved("a1")
    >>> ledger.edited((3, 4))
    >>> ledger.since("a1"), ledger.since("b2")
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

    def copy(self) -> Ledger:
        """A copy that later edits do not reach."""
        twin = Ledger()
        twin._saves, twin._edited = self._saves.copy(), self._edited.copy()
        return twin
