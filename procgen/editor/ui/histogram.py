"""The chosen field's histogram, with a handle for each threshold on it."""

from collections.abc import Callable
from functools import partial

from arcade.types import LBWH

from procgen.editor import chart
from procgen.editor.controls import Handle
from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen, Pictures
from procgen.units import Point

MARGIN = 0.04  # of the field's range, shown beyond each end
PLOT_TOP = 26
PLOT_BOTTOM = 134
TAGS_TOP = 156
TAG_SIZE = 88, 36
NARROW_TAG = 24  # a tag that is squeezed to this width is only a swatch
GRIP = 6  # pixels to each side of a handle's line that take hold of it


class Histogram(Panel):
    """A plot in the colors of the biomes. A threshold is dragged by its line or by its tag."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pictures = Pictures()

    def state(self) -> object:
        session = self.session
        return session.preview, session.field, session.shows_field, session.handle

    def paint(self, pen: Pen) -> None:
        pen.fill(0, 0, self.width, 1, theme.RULE)
        self._paint_plot(pen)
        handles = sorted(self.session.handles, key=self._x_of_handle)
        if not handles:
            advice = f"No rule has a threshold on {self.session.field}."
            pen.text(self.width / 2, TAGS_TOP + 10, advice, theme.DIM, 12, align=0.5)
            return
        width = min(TAG_SIZE[0], self._length // len(handles)) or self._length / len(handles)
        wanted = [float(self._x_of_handle(handle)) for handle in handles]
        places = chart.spread(wanted, width, theme.PADDING, theme.PADDING + self._length)
        tagged = zip(handles, places, strict=True)
        for handle, place in sorted(
            tagged, key=lambda pair: pair[0].key_path == self.session.handle
        ):
            self._paint_handle(pen, handle, place, width)

    @property
    def _length(self) -> int:
        """Of the axis, in pixels."""
        return max(int(self.width) - 2 * theme.PADDING, 1)

    @property
    def _axis(self) -> tuple[float, float]:
        low, high = self.session.preview.field_cache.range_of(self.session.field)
        return low - MARGIN * (high - low), high + MARGIN * (high - low)

    def _x_of(self, value: float) -> float:
        low, high = self._axis
        return theme.PADDING + self._length * min(max((value - low) / (high - low), 0), 1)

    def _x_of_handle(self, handle: Handle) -> int:
        return int(self._x_of(handle.value(self.session.preview.field_cache)))

    def _paint_plot(self, pen: Pen) -> None:
        session, height = self.session, PLOT_BOTTOM - PLOT_TOP - 18
        plot = chart.Chart(session.preview, session.field, self._axis, self._length)
        if session.shows_field:
            picture = plot.in_ramp(height, theme.PANEL)
        else:
            columns = [self._x_of_handle(handle) - theme.PADDING for handle in session.handles]
            cuts = [*columns, *(column + 1 for column in columns)]  # both sides of each line
            picture = plot.in_biomes(height, theme.PANEL, cuts)
        place = LBWH(theme.PADDING, self.height - PLOT_BOTTOM, self._length, height)
        self._pictures.draw([(picture, place)], self.rect)
        pen.fill(theme.PADDING, PLOT_BOTTOM, self._length, 1, theme.FAINT)
        title_end = theme.PADDING + pen.text(theme.PADDING, 15, session.field, bold=True, room=200)
        for tick in chart.ticks(*self._axis, most=int(self.width // 90)):
            x = round(self._x_of(tick))
            if title_end + 24 < x < self.width - 28:
                pen.text(x, 14, f"{tick:g}", theme.FAINT, theme.SMALL, align=0.5)
                pen.fill(x, 22, 1, 4, theme.FAINT)

    def _paint_handle(self, pen: Pen, handle: Handle, place: float, width: float) -> None:
        name, x = "/".join(handle.key_path), self._x_of_handle(handle)
        is_chosen, is_hovered = handle.key_path == self.session.handle, name == self.hovered
        ink = theme.ACCENT if is_chosen else theme.TEXT if is_hovered else theme.DIM
        pen.fill(x, PLOT_TOP + 8, 1 + is_chosen, PLOT_BOTTOM - PLOT_TOP - 7, ink)
        pen.line(
            x + 0.5, PLOT_BOTTOM + 1, place, TAGS_TOP, ink if ink != theme.DIM else theme.FAINT
        )
        pen.dot(x + is_chosen, PLOT_TOP + 8, 6, ink)
        pen.dot(x + is_chosen, PLOT_TOP + 8, 4, handle.color or theme.PANEL)

        gap = 4 if width > NARROW_TAG else 1
        left, height = round(place - (width - gap) / 2), TAG_SIZE[1]
        fill = theme.CHOSEN if is_chosen else theme.HOVERED if is_hovered else theme.RAISED
        is_swatch = width <= NARROW_TAG and not (is_chosen or is_hovered)
        pen.box(left, TAGS_TOP, width - gap, height, handle.color or fill if is_swatch else fill)
        indent = 5 if handle.color is None else 12
        if handle.color and width > NARROW_TAG:
            pen.box(left + 4, TAGS_TOP + 5, 4, height - 10, handle.color, 2)
        room = width - indent - 6
        pen.text(left + indent, TAGS_TOP + 11, handle.rule, size=theme.SMALL, room=room)
        pen.text(left + indent, TAGS_TOP + 26, handle.label, size=12, bold=True, room=room)

        condition = f"{handle.key_path[0][:-1].title()} {handle.rule}, {handle.side}"
        if handle.row:
            condition = f"The height of {handle.rule}, which shows from 8 tiles a pixel"
        hint = f"{condition}. Drag it, or choose it and nudge it with the comma and period keys."
        press, tall = partial(self._take_hold, handle), PLOT_BOTTOM - PLOT_TOP
        self.targets.append(Target(name, x - GRIP, PLOT_TOP, 2 * GRIP + 1, tall, press, hint))
        self.targets.append(Target(name, left, TAGS_TOP, width - gap, height, press, hint))

    def _take_hold(self, handle: Handle) -> Callable[[Point], None]:
        self.session.choose_handle(handle)
        start = self._x_of_handle(handle)
        grabbed, _ = self.pointer or (start, 0)

        def follow(point: Point) -> None:
            if handle.field != self.session.field:
                return
            (low, high), moved = self._axis, point[0] - grabbed
            along = min(max((start + moved - theme.PADDING) / self._length, 0), 1)
            threshold = handle.moved_to(
                low + along * (high - low), self.session.preview.field_cache
            )
            self.session.drag(handle.changes(threshold if moved else handle.threshold))

        return follow
