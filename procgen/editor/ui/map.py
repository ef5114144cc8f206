"""The map: drag to pan, turn the wheel to zoom, and point at a tile to have it explained."""

import math
import time
from collections.abc import Callable, Generator, Iterator

from arcade.types import LBWH, Rect

from procgen import units
from procgen.editor.atlas import Atlas
from procgen.editor.pieces import RIM, Piece
from procgen.editor.preview import Preview
from procgen.editor.session import Session
from procgen.editor.ui import cards
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen
from procgen.editor.ui.pictures import Pictures
from procgen.editor.viewport import Viewport
from procgen.units import Point, Tile
from procgen.world.explain import Explanation, explain

BUDGET = 0.02  # seconds a frame for making the picture finer
HINT = "Drag or use the arrows to pan, scroll or + and − to zoom, Home to go back."


class Map(Panel):
    """The world of the session's preview."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Viewport(1, 1)
        self.atlas = Atlas()
        self.explanation: Explanation | None = None
        self._pictures = Pictures()
        self._asked: tuple[Preview, Tile] | None = None
        self._explaining: Iterator[None] = iter(())
        self._wheel = 0.0

    def place(self, left: float, bottom: float, width: float, height: float) -> None:
        super().place(left, bottom, width, height)
        self.view.width, self.view.height = self.width, self.height

    def advance(self, delta_time: float) -> None:
        """Once a frame: follow the session at once, and spend a little time on detail."""
        session = self.session
        self.view.update(delta_time)
        self.atlas.show(session.preview, session.field if session.shows_field else None, self.view)
        self._follow_pointer()
        deadline = time.perf_counter() + BUDGET
        for _ in self._explaining:
            if time.perf_counter() > deadline:
                break
        if session.settled:
            self.atlas.refine(deadline - time.perf_counter())

    def scroll(self, notches: float) -> None:
        self._wheel += notches  # a touchpad sends small fractions
        steps = math.trunc(self._wheel)
        self._wheel -= steps
        if steps and self.pointer:
            self.view.zoom(steps, (self.pointer[0], self.height - self.pointer[1]))

    def state(self) -> object:
        session, view = self.session, self.view
        notes = session.findings, session.trouble, session.rule, session.field
        card = self.explanation, self._card_is_right()
        return self.atlas.version, view.x, view.y, view.shown_level, notes, card

    def paint(self, pen: Pen) -> None:
        self.targets.append(Target("map", 0, 0, self.width, self.height, self._take_hold, HINT))
        sight = LBWH(0, 0, self.width, self.height)
        placed = ((pixels, self._place_of(piece)) for piece, pixels in self.atlas.layers(self.view))
        self._pictures.draw([one for one in placed if one[1].overlaps(sight)], self.rect, RIM)
        right, bottom = self.width - cards.INSET, self.height - cards.INSET
        cards.paint_warnings(pen, self.session, self.width)
        is_narrow = self.width < cards.CARD_WIDTH + 2 * cards.SCALE_BAR
        if not (self._card_is_right() or (self.explanation and is_narrow)):
            cards.paint_scale(pen, self.view.tiles_per_pixel, right, bottom)
        if self.explanation and self._asked and self._asked[0] is self.session.preview:
            left = right - cards.CARD_WIDTH if self._card_is_right() else cards.INSET
            cards.paint_explanation(pen, self.session, self.explanation, left, bottom)

    def _place_of(self, piece: Piece) -> Rect:
        # From the origin's own pixel, rounded, so that a still map's pixels are the screen's.
        size, (left, bottom, width, height) = self.view.tiles_per_pixel, piece.ground
        origin = self.view.pixel_of(*Piece(self.view.level, units.Rect(0, 0, 1, 1)).ground[:2])
        x, y = self.view.pixel_of(left, bottom)
        x, y = x + round(origin[0]) - origin[0], y + round(origin[1]) - origin[1]
        return LBWH(x, y, width / size, height / size)

    def _card_is_right(self) -> bool:
        """Whether the card has to get out of the pointer's way."""
        if self.explanation is None or self.pointer is None:
            return False
        x, y = self.pointer
        return x < min(cards.CARD_WIDTH + 3 * cards.INSET, self.width / 2) and y > self.height - 280

    def _take_hold(self) -> Callable[[Point], None]:
        last = self.pointer or (0, 0)

        def follow(point: Point) -> None:
            nonlocal last
            self.view.pan(point[0] - last[0], last[1] - point[1])
            last = point

        return follow

    def _follow_pointer(self) -> None:
        if self.pointer is None or self.is_dragging:
            self._asked, self._explaining, self.explanation = None, iter(()), None
            return
        x, y = self.pointer
        tile = units.tile_at(*self.view.tile_under(x, self.height - y))
        if self._asked != (self.session.preview, tile):
            if self._asked and self._asked[0] is not self.session.preview:
                self.explanation = None
            self._asked = self.session.preview, tile
            self._explaining = self._explain(*self._asked)

    def _explain(self, preview: Preview, tile: Tile) -> Generator[None, None, None]:
        yield from preview.world.prepare(units.Rect(*tile, 1, 1))
        self.explanation = explain(preview.world, *tile)
