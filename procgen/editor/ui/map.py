"""The map: drag to pan, turn the wheel to zoom, and point at a tile to have it explained.

Cards float over it: the explanation of a tile, warnings, and the scale.
"""

import math
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from arcade.types import LBWH, Rect

from procgen import units
from procgen.art.palette import RGB
from procgen.editor.chart import rounded_down
from procgen.editor.painted_map import RIM, PaintedMap, Piece
from procgen.editor.preview import Preview
from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen, Pictures, width_of, wrapped
from procgen.editor.viewport import Viewport
from procgen.errors import Problem
from procgen.units import Point, Tile
from procgen.world.diagnosis.explain import Explanation, explain

BUDGET = 0.02  # seconds a frame for making the picture finer
HINT = "Drag or use the arrows to pan, scroll or + and − to zoom, Home to go back."

INSET = 12  # from the map's edge
PADDING = 12
LINE = 17
OPACITY = 236
CARD_WIDTH = 300
MOST_READINGS = 8
MOST_WARNINGS = 2
SCALE_BAR = 130  # pixels at most


class Map(Panel):
    """The world of the session's preview."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = Viewport(1, 1)
        self.painted = PaintedMap()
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
        self.painted.show(
            session.preview, session.field if session.shows_field else None, self.view
        )
        self._follow_pointer()
        deadline = time.perf_counter() + BUDGET
        with session.running_hooks():
            for _ in self._explaining:
                if time.perf_counter() > deadline:
                    break
            if session.settled:
                self.painted.refine(deadline - time.perf_counter())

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
        return self.painted.version, view.x, view.y, view.shown_level, notes, card

    def paint(self, pen: Pen) -> None:
        self.targets.append(Target("map", 0, 0, self.width, self.height, self._take_hold, HINT))
        sight = LBWH(0, 0, self.width, self.height)
        placed = (
            (pixels, self._place_of(piece)) for piece, pixels in self.painted.layers(self.view)
        )
        self._pictures.draw([one for one in placed if one[1].overlaps(sight)], self.rect, RIM)
        right, bottom = self.width - INSET, self.height - INSET
        _paint_warnings(pen, self.session, self.width)
        is_narrow = self.width < CARD_WIDTH + 2 * SCALE_BAR
        if not (self._card_is_right() or (self.explanation and is_narrow)):
            _paint_scale(pen, self.view.tiles_per_pixel, right, bottom)
        if self.explanation and self._asked and self._asked[0] is self.session.preview:
            left = right - CARD_WIDTH if self._card_is_right() else INSET
            _paint_explanation(pen, self.session, self.explanation, left, bottom)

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
        return x < min(CARD_WIDTH + 3 * INSET, self.width / 2) and y > self.height - 280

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


def _paint_explanation(
    pen: Pen, session: Session, explanation: Explanation, left: float, bottom: float
) -> None:
    """A card that says what a tile is, why, and what the fields are there."""
    config, right = session.preview.config, left + CARD_WIDTH - PADDING
    reasons = _reasons(explanation, session.rule)
    decisive = {name for biome in config.biomes for name, _ in biome.conditions}
    by_weight = sorted(explanation.readings, key=lambda reading: reading.field != session.field)
    readings = [one for one in by_weight if one.field in {session.field, *decisive}][:MOST_READINGS]
    height = 2 * PADDING + 22 + LINE * (len(reasons) + len(readings)) + 12
    x, y = left + PADDING, bottom - height + PADDING + 8
    pen.box(left, bottom - height, CARD_WIDTH, height, theme.WELL, 8, OPACITY)

    color = next(biome.color for biome in config.biomes if biome.name == explanation.biome)
    place = f"{explanation.x}, {explanation.y}"
    room = CARD_WIDTH - 2 * PADDING - 28 - pen.text(right, y, place, theme.DIM, 12, align=1)
    pen.box(x, y - 7, 14, 14, color, 3)
    pen.text(x + 21, y, explanation.biome, size=14, bold=True, room=room)
    y += 23
    for text, ink in reasons:
        pen.text(x, y, text, ink, 12, room=CARD_WIDTH - 2 * PADDING + 4)
        y += LINE
    pen.fill(x, y - 3, CARD_WIDTH - 2 * PADDING, 1, theme.RULE)
    y += 12
    for field, value, share in ((one.field, one.value, one.share) for one in readings):
        ink = theme.ACCENT if field == session.field else theme.DIM
        pen.text(x, y, field, ink, 12, room=150)
        pen.text(right - 56 * (share is not None), y, f"{value:.4g}", size=12, align=1)
        if share is not None:
            pen.text(right, y, f"{share:.1%}", theme.DIM, 12, align=1)
        y += LINE


def _reasons(explanation: Explanation, chosen: str | None) -> list[tuple[str, RGB]]:
    """Why the winner won, what happened next, and why the chosen biome lost."""
    *losers, winner = explanation.trials
    owner = "" if winner.biome == explanation.biome else f"{winner.biome}: "
    told = [(part, theme.TEXT) for part in f"{owner}{winner}".split("; ")[:4]]
    told += [(str(change), theme.TEXT) for change in explanation.changes]
    told += [(f"not {one.biome}: {one}", theme.WARNING) for one in losers if one.biome == chosen]
    room = CARD_WIDTH - 2 * PADDING
    return [(part, color) for text, color in told for part in wrapped(text, room, 12)[:3]]


def _paint_warnings(pen: Pen, session: Session, map_width: float) -> None:
    """Why the file does not load, or else the rules that do nothing."""
    if session.trouble:
        problems = [_in_short(problem) for problem in session.trouble.problems]
        title, color = "The file has a mistake. This is its last good version.", theme.BAD
    else:
        problems = [finding.problem.message for finding in session.findings]
        count = len(problems)
        title = "One rule does nothing" if count == 1 else f"{count} rules do nothing"
        color = theme.WARNING
    if not problems:
        return
    width = min(map_width - 2 * INSET, 520)
    room = width - 2 * PADDING
    lines = [line for text in problems[:MOST_WARNINGS] for line in wrapped(text, room, 12)[:3]]
    if len(problems) > MOST_WARNINGS:
        lines.append(f"and {len(problems) - MOST_WARNINGS} more: see procgen check")
    pen.box(INSET, INSET, width, 2 * PADDING + LINE * (len(lines) + 1), theme.WELL, 8, OPACITY)
    x, y = INSET + PADDING, INSET + PADDING + 7
    pen.text(x, y, title, color, 12, bold=True, room=room)
    for index, line in enumerate(lines, 1):
        pen.text(x, y + 2 + LINE * index, line, size=12, room=room + 4)


def _in_short(problem: Problem) -> str:
    path = problem.path and Path(problem.path.name)
    return str(problem._replace(path=path, excerpt=""))


def _paint_scale(pen: Pen, tiles_per_pixel: float, right: float, bottom: float) -> None:
    """A bar of a round number of tiles."""
    tiles = rounded_down(SCALE_BAR * tiles_per_pixel)
    label, length = f"{tiles:,.0f} tiles", round(tiles / tiles_per_pixel)
    width = length + width_of(label, theme.SMALL) + 28
    left, middle = round(right - width), bottom - 11
    pen.box(left, bottom - 22, width, 22, theme.WELL, 6, 200)
    pen.fill(left + 10, middle + 2, length, 1, theme.TEXT)
    for end in (0, length - 1):
        pen.fill(left + 10 + end, middle - 3, 1, 5, theme.TEXT)
    pen.text(right - 10, middle, label, size=theme.SMALL, align=1)
