"""Keeps the map's pieces up to date: a coarse picture at once, then finer ones as time allows."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from procgen.editor.pieces import Piece, draft_of, paint_full, paint_plain, squares_in
from procgen.editor.preview import Preview
from procgen.editor.viewport import Viewport
from procgen.export.shading import Pixels

QUICK_PIXELS = 300_000  # how large a draft can be painted in every frame of a drag
MAX_PIECES = 800


class _Painted(NamedTuple):
    pixels: Pixels
    is_full: bool


class PaintedMap:
    """The painted pieces of one preview.

    Attributes:
        version: Rises whenever a piece changes.
    """

    def __init__(self) -> None:
        self.version = 0
        self._subject: tuple[Preview, str | None] | None = None
        self._painted: dict[Piece, _Painted] = {}
        self._wanted: list[Piece] = []
        self._halved: Piece | None = None
        self._draft: tuple[Piece, Pixels] | None = None
        self._work: Iterator[None] | None = None

    @property
    def is_busy(self) -> bool:
        """Whether the picture is still getting finer."""
        return self._work is not None

    def show(self, preview: Preview, field: str | None, view: Viewport) -> None:
        """Cover a view at once, however coarsely, with a field or else the biomes."""
        if self._subject != (preview, field):
            self._subject, self._wanted, self._draft = (preview, field), [], None
            self._painted.clear()
        wanted, halved, quartered = squares_in(view), draft_of(view, 1), draft_of(view, 2)
        is_sharp = view.shown_level == view.level and all(one in self._painted for one in wanted)
        if not is_sharp and not (self._draft and self._draft[0] == halved):
            is_at_hand = preview.landscape.has_grid(halved.samples(), halved.step)
            self._paint_draft(preview, field, halved if is_at_hand else quartered)
        if (wanted, halved) != (self._wanted, self._halved):
            self._wanted, self._halved = wanted, halved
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
        if view.shown_level == view.level and all(one in self._painted for one in self._wanted):
            pieces = self._wanted
        else:  # the squares of the levels next to this one stand in, over the draft
            yield from filter(None, [self._draft])
            near = (piece for piece in self._painted if abs(piece.level - view.level) <= 1)
            pieces = sorted(near, key=lambda piece: -abs(piece.level - view.level + 0.25))
        yield from ((piece, self._painted[piece].pixels) for piece in pieces)

    def _refine(
        self, preview: Preview, field: str | None, halved: Piece, wanted: list[Piece]
    ) -> Iterator[None]:
        if halved.pixels.width * halved.pixels.height <= QUICK_PIXELS:
            self._paint_draft(preview, field, halved)  # its fields serve the next drag, too
            yield
        for piece in wanted:
            if piece not in self._painted:
                self._keep(piece, paint_plain(preview, piece, field, roughly=False))
                yield
        if field is None and preview.has_later_stages(wanted[0].step):
            for piece in wanted:
                if not (piece in self._painted and self._painted[piece].is_full):
                    self._keep(piece, (yield from paint_full(preview, piece)), is_full=True)
                    yield

    def _paint_draft(self, preview: Preview, field: str | None, piece: Piece) -> None:
        if not (self._draft and self._draft[0] == piece):
            self._draft = piece, paint_plain(preview, piece, field, roughly=True)
            self.version += 1

    def _keep(self, piece: Piece, pixels: Pixels, *, is_full: bool = False) -> None:
        self._painted[piece] = _Painted(pixels, is_full)
        self.version += 1
        if len(self._painted) > MAX_PIECES + 2 * len(self._wanted):
            wanted = set(self._wanted)
            del self._painted[next(old for old in self._painted if old not in wanted)]
