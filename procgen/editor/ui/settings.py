"""The chosen field's settings: sliders and choices for noise, or a formula's text."""

from collections.abc import Callable
from functools import partial

from procgen.config.fields import NoiseField
from procgen.config.formula import COORDINATES, Formula
from procgen.editor.dials import Dial, Switch, dials_of, switches_of
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen, width_of, wrapped
from procgen.units import Point

SWITCH_HEIGHT = 22
SWITCH_ROW = 26
DIAL_ROW = 25
LABEL_WIDTH = 76
VALUE_WIDTH = 44
THUMB = 6  # its radius
LINE = 18
MOST_LINES = 6  # of a formula


class Settings(Panel):
    """The controls of the chosen field."""

    @property
    def wanted_height(self) -> int:
        """The height at which every field's controls fit, so that none jump about."""
        noises = [
            f for f in self.session.preview.config.fields.values() if isinstance(f, NoiseField)
        ]
        switches = 2 + any(field.noise == "cellular" for field in noises)
        dials = 6 + any(isinstance(field.scale, tuple) for field in noises)
        return theme.HEADING + switches * SWITCH_ROW + dials * DIAL_ROW + 8

    def state(self) -> object:
        return self.session.field, self.session.preview.config.fields[self.session.field]

    def paint(self, pen: Pen) -> None:
        name = self.session.field
        field = self.session.preview.config.fields[name]
        pen.fill(0, 0, self.width, 1, theme.RULE)
        self.heading(pen, name, "noise" if isinstance(field, NoiseField) else "formula")
        if isinstance(field, Formula):
            self._paint_formula(pen, field)
        elif isinstance(field, NoiseField):
            top = theme.HEADING + 2
            for switch in switches_of(name, field):
                self._paint_switch(pen, switch, top)
                top += SWITCH_ROW
            for index, dial in enumerate(dials_of(name, field)):
                self._paint_dial(pen, dial, top + 4 + index * DIAL_ROW)

    def _paint_switch(self, pen: Pen, switch: Switch, top: float) -> None:
        x, share = theme.PADDING, (self.width - 2 * theme.PADDING + 2) / len(switch.options)
        for index, option in enumerate(switch.options):
            left, right = round(x + index * share), round(x + (index + 1) * share) - 2
            choose = partial(self.session.set, switch.changes(option))
            target = Target(option, left, top, right - left, SWITCH_HEIGHT, choose, switch.doc)
            self.button(pen, target, option, "chosen" if option == switch.value else "quiet")

    def _paint_dial(self, pen: Pen, dial: Dial, top: float) -> None:
        middle, left = top + DIAL_ROW // 2, theme.PADDING + LABEL_WIDTH
        length = self.width - theme.PADDING - VALUE_WIDTH - left
        thumb = round(left + length * dial.position)

        def press() -> Callable[[Point], None]:
            x, _ = self.pointer or (thumb, 0)
            is_on_thumb = abs(x - thumb) <= THUMB

            def follow(point: Point) -> None:
                position = (point[0] - (x - thumb) * is_on_thumb - left) / length
                self.session.drag(dial.changes(dial.value_at(position)))

            if not is_on_thumb:
                follow((x, 0))
            return follow

        width = length + 2 * THUMB + 2
        self.targets.append(
            Target(dial.label, left - THUMB - 1, top, width, DIAL_ROW, press, dial.doc)
        )
        pen.text(theme.PADDING, middle, dial.label, theme.DIM, 12)
        pen.box(left, middle - 2, length, 4, theme.HOVERED, 2)
        pen.box(left, middle - 2, thumb - left, 4, theme.ACCENT, 2)
        pen.dot(thumb, middle, THUMB + (self.hovered == dial.label), theme.TEXT)
        value, right = f"{dial.value:g}", self.width - theme.PADDING
        pen.text(right, middle, value, size=12, align=1, room=VALUE_WIDTH - THUMB)

    def _paint_formula(self, pen: Pen, formula: Formula) -> None:
        room = self.width - 2 * theme.PADDING
        lines = wrapped(formula.text, room - 20, 12)
        if len(lines) > MOST_LINES:  # the last takes the rest, and so ends in an ellipsis
            lines[MOST_LINES - 1 :] = [" ".join(lines[MOST_LINES - 1 :])]
        top, height = theme.HEADING + 2, LINE * len(lines) + 16
        pen.box(theme.PADDING, top, room, height, theme.WELL)
        for index, line in enumerate(lines):
            pen.text(theme.PADDING + 10, top + 17 + LINE * index, line, size=12, room=room - 14)
        if names := sorted(formula.names - COORDINATES):
            pen.text(theme.PADDING, top + height + 18, "Tune what it reads:", theme.DIM, 12)
            self._paint_links(pen, names, top + height + 32)

    def _paint_links(self, pen: Pen, names: list[str], top: float) -> None:
        x, right = float(theme.PADDING), self.width - theme.PADDING
        for name in names:
            width = min(width_of(name) + 20, right - theme.PADDING)
            if x + width > right:
                x, top = theme.PADDING, top + 30
            choose = partial(self.session.choose_field, name)
            self.button(pen, Target(name, x, top, width, 26, choose, "Choose this field."), name)
            x += width + 4
