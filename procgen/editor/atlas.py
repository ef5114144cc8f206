"""Keeps the map's pieces up to date: a coarse picture at once, then finer ones as time allows."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from procgen.editor.pieces import Piece, has_features, paint_full, paint_plain, pieces_in
from procgen.editor.preview import Preview
from procgen.editor.viewport import Viewport
from procgen.export.shading import Pixels

COARSEST = 2  # levels above the view's own
QUICK_PIECES = 24  # how many can be painted within a frame, if their fields are at hand
MAX_PIECES = 800


class _Painted(NamedTuple):
    pixels: Pixels
    is_full: bool


class Atlas:
    """The painted pieces of one preview.

    Attributes:
        version: Rises whenever a piece changes.
    """

    def __init__(self) -> None:
        self.version = 0
        self._subject: tuple[Preview, str | None] | None = None
        self._painted: dict[Piece, _Painted] = {}
        self._wanted: list[Piece] = []
        self._work: Iterator[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether the picture is still getting finer."""
        return self._work is not None

    def show(self, preview: Preview, field: str | None, view: Viewport) -> None:
        """Cover a view at once, however coarsely, with a field or else the biomes."""
        if self._subject != (preview, field):
            self._subject, self._wanted = (preview, field), []
            self._painted.clear()
        wanted = pieces_in(view, view.level)
        if set(wanted) == set(self._wanted):
            return
        self._wanted = wanted
        halved, coarsest = pieces_in(view, view.level + 1), pieces_in(view, view.level + COARSEST)
        at_hand = (preview.landscape.has_grid(piece.samples(), piece.step) for piece in halved)
        is_quick = len(halved) <= QUICK_PIECES and all(at_hand)
        for piece in halved if is_quick else coarsest:
            if piece not in self._painted:
                self._keep(piece, paint_plain(preview, piece, field, roughly=True))
        self._work = self._refine(preview, field, halved, wanted)

    def refine(self, budget: float) -> None:
        """Go on painting for about ``budget`` seconds."""
        deadline = time.perf_counter() + budget
        for _ in self._work or ():
            if time.perf_counter() >= deadline:
                return
        self._work = None

    def layers(self, view: Viewport) -> Iterator[tuple[Piece, Pixels]]:
        """What to draw, each piece over those before it."""
        is_sharp = all(piece in self._painted for piece in self._wanted)
        if is_sharp and view.shown_level == view.level:
            pieces = self._wanted
        else:  # other levels stand in, the nearest on top
            pieces = sorted(self._painted, key=lambda piece: -abs(piece.level - view.level - 0.25))
        return ((piece, self._painted[piece].pixels) for piece in pieces)

    def _refine(
        self, preview: Preview, field: str | None, halved: list[Piece], wanted: list[Piece]
    ) -> Iterator[None]:
        for piece in wanted:
            if piece not in self._painted:
                self._keep(piece, paint_plain(preview, piece, field, roughly=False))
                yield
        for piece in halved:  # ready for the next drag of a threshold
            preview.landscape.grid(piece.samples(), piece.step)
            yield
        if field is None and has_features(preview, wanted[0].level):
            for piece in wanted:
                if not (piece in self._painted and self._painted[piece].is_full):
                    self._keep(piece, (yield from paint_full(preview, piece)), is_full=True)
                    yield

    def _keep(self, piece: Piece, pixels: Pixels, *, is_full: bool = False) -> None:
        self._painted[piece] = _Painted(pixels, is_full)
        self.version += 1
        if len(self._painted) > MAX_PIECES + 2 * len(self._wanted):
            wanted = set(self._wanted)
            del self._painted[next(old for old in self._painted if old not in wanted)]
