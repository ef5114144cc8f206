"""The panels beside the map: the fields, the chosen one's settings, and the biomes."""

from collections.abc import Callable
from functools import partial

from procgen.config.fields import NoiseField, kind_of, reads
from procgen.config.formula import COORDINATES, Formula
from procgen.config.land import TIER
from procgen.config.model import Config
from procgen.editor.controls import Slider, Switch, handles_of, sliders_of, switches_of
from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen, width_of, wrapped
from procgen.units import Point
from procgen.world.diagnosis.survey import EVERYWHERE

INSET = 6  # pixels from the panel's edge to a row's
ROWS_A_NOTCH = 2
FIELD_HINT = "Choose this field for the histogram and the sliders (Tab). V puts it on the map."
TIER_TEXT = "How many cliffs lie below a tile. Their handles are on elevation."
SWITCH_HEIGHT = 22
SWITCH_ROW = 26
SLIDER_ROW = 25
LABEL_WIDTH = 76
VALUE_WIDTH = 44
THUMB = 6  # its radius
LINE = 18
MOST_LINES = 6  # of a formula


class _List(Panel):
    """Rows under a heading. The wheel scrolls them if they do not all fit."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._first = 0.0
        self.scrolled = 0  # times, for `state`
        self._revealed: tuple[int | None, int] | None = None

    def scroll(self, notches: float) -> None:
        self._first -= notches * ROWS_A_NOTCH
        self.scrolled += 1

    def rows_shown(self, pen: Pen, count: int, chosen: int | None) -> list[tuple[int, float]]:
        """The index and the top of each row in sight. It draws the scroll bar."""
        room = max(int((self.height - theme.HEADING - 4) // theme.ROW), 1)
        if chosen is not None and (chosen, room) != self._revealed:
            self._first = min(max(self._first, chosen - room + 1), chosen)
        self._first, self._revealed = max(min(self._first, count - room), 0), (chosen, room)
        first = round(self._first)
        if count > room:
            track = room * theme.ROW
            top, length = theme.HEADING + track * first / count, track * room / count
            pen.box(self.width - 5, top, 3, length, theme.FAINT, 1)
        indexes = range(first, min(first + room, count))
        return [(index, theme.HEADING + (index - first) * theme.ROW) for index in indexes]

    def row(self, pen: Pen, target: Target, is_chosen: bool) -> None:
        """A row's background."""
        self.targets.append(target)
        if is_chosen or self.hovered == target.name:
            pen.box(*target[1:5], theme.CHOSEN if is_chosen else theme.RAISED)


class FieldList(_List):
    """Every field. A click chooses one."""

    @property
    def wanted_height(self) -> int:
        """The height at which every row shows."""
        return theme.HEADING + theme.ROW * len(self.session.preview.config.fields) + 8

    def state(self) -> object:
        config = self.session.preview.config
        bounded = [handle.field for handle in handles_of(config)]
        return config.fields, self.session.field, bounded, self.scrolled

    def paint(self, pen: Pen) -> None:
        config, right = self.session.preview.config, self.width - theme.PADDING
        names, bounded = list(config.fields), [handle.field for handle in handles_of(config)]
        self.heading(pen, "Fields", "thresholds")
        for index, top in self.rows_shown(pen, len(names), names.index(self.session.field)):
            name, middle = names[index], top + theme.ROW / 2
            field, choose = config.fields[name], partial(self.session.choose_field, name)
            target = Target(name, INSET, top, self.width - 2 * INSET, theme.ROW, choose, FIELD_HINT)
            self.row(pen, target, name == self.session.field)
            pen.text(theme.PADDING, middle, name, room=136)
            kind = field.noise if isinstance(field, NoiseField) else _kind_of(config, name)
            pen.text(theme.PADDING + 144, middle, kind, theme.DIM, theme.SMALL)
            if name in bounded:
                pen.text(right, middle, str(bounded.count(name)), theme.DIM, 12, align=1)


class BiomeList(_List):
    """Every natural biome, in the order in which they are tried, with its share of the world."""

    def state(self) -> object:
        return self.session.preview, self.session.rule, self.session.findings, self.scrolled

    def paint(self, pen: Pen) -> None:
        preview = self.session.preview
        both = zip(preview.config.biomes, preview.shares.tolist(), strict=True)
        rows = [(biome, share) for biome, share in both if biome.natural]
        names, largest = [biome.name for biome, _ in rows], max(preview.shares)
        faults = {f.name: f.problem.message for f in self.session.findings if not f.is_minor}
        is_endless = preview.field_cache.ground == EVERYWHERE
        self.heading(pen, "Biomes", f"share of the {'world' if is_endless else 'home area'}")
        chosen = names.index(self.session.rule) if self.session.rule in names else None
        for index, top in self.rows_shown(pen, len(rows), chosen):
            (biome, share), middle = rows[index], top + theme.ROW / 2
            name, choose = biome.name, partial(self.session.choose_rule, biome.name)
            hint = faults.get(name, "Go to this biome's threshold. Click again for its next.")
            target = Target(name, INSET, top, self.width - 2 * INSET, theme.ROW, choose, hint)
            self.row(pen, target, index == chosen)
            ink, right = theme.WARNING if name in faults else theme.TEXT, self.width - theme.PADDING
            pen.box(theme.PADDING, middle - 6, 12, 12, biome.color, 3)
            pen.text(theme.PADDING + 19, middle, name, ink, room=88)
            pen.fill(right - 84, round(middle) - 2, 38, 4, theme.WELL)
            pen.fill(right - 84, round(middle) - 2, round(38 * share / largest), 4, theme.DIM)
            ink = ink if share or name in faults else theme.DIM
            pen.text(right, middle, _percent(share), ink, 12, align=1)


def _kind_of(config: Config, name: str) -> str:
    return "terraces" if config.cliffs and name == TIER else kind_of(config.fields[name])


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}".replace("100.0", "100")


class Settings(Panel):
    """The controls of the chosen field."""

    @property
    def wanted_height(self) -> int:
        """The height at which every field's controls fit, so that none jump about."""
        noises = [
            f for f in self.session.preview.config.fields.values() if isinstance(f, NoiseField)
        ]
        switches = 2 + any(field.noise == "cellular" for field in noises)
        sliders = 6 + any(isinstance(field.scale, tuple) for field in noises)
        return theme.HEADING + switches * SWITCH_ROW + sliders * SLIDER_ROW + 8

    def state(self) -> object:
        return self.session.field, self.session.preview.config.fields[self.session.field]

    def paint(self, pen: Pen) -> None:
        name = self.session.field
        field = self.session.preview.config.fields[name]
        pen.fill(0, 0, self.width, 1, theme.RULE)
        self.heading(pen, name, kind := _kind_of(self.session.preview.config, name))
        top = theme.HEADING + 2
        if isinstance(field, Formula):
            top += self._paint_text(pen, TIER_TEXT if kind == "terraces" else field.text)
        for switch in switches_of(name, field) if isinstance(field, NoiseField) else ():
            self._paint_switch(pen, switch, top)
            top += SWITCH_ROW
        for slider in sliders_of(name, field):
            self._paint_slider(pen, slider, top + 4)
            top += SLIDER_ROW
        if names := sorted({*reads(field)} - COORDINATES):
            pen.text(theme.PADDING, top + 18, "Tune what it reads:", theme.DIM, 12)
            self._paint_links(pen, names, top + 32)

    def _paint_switch(self, pen: Pen, switch: Switch, top: float) -> None:
        x, share = theme.PADDING, (self.width - 2 * theme.PADDING + 2) / len(switch.options)
        for index, option in enumerate(switch.options):
            left, right = round(x + index * share), round(x + (index + 1) * share) - 2
            choose = partial(self.session.set, switch.changes(option))
            target = Target(option, left, top, right - left, SWITCH_HEIGHT, choose, switch.doc)
            self.button(pen, target, option, "chosen" if option == switch.value else "quiet")

    def _paint_slider(self, pen: Pen, slider: Slider, top: float) -> None:
        middle, left = top + SLIDER_ROW // 2, theme.PADDING + LABEL_WIDTH
        length = self.width - theme.PADDING - VALUE_WIDTH - left
        thumb = round(left + length * slider.position)

        def press() -> Callable[[Point], None]:
            x, _ = self.pointer or (thumb, 0)
            is_on_thumb = abs(x - thumb) <= THUMB

            def follow(point: Point) -> None:
                position = (point[0] - (x - thumb) * is_on_thumb - left) / length
                self.session.drag(slider.changes(slider.value_at(position)))

            if not is_on_thumb:
                follow((x, 0))
            return follow

        width = length + 2 * THUMB + 2
        self.targets.append(
            Target(slider.label, left - THUMB - 1, top, width, SLIDER_ROW, press, slider.doc)
        )
        pen.text(theme.PADDING, middle, slider.label, theme.DIM, 12)
        pen.box(left, middle - 2, length, 4, theme.HOVERED, 2)
        pen.box(left, middle - 2, thumb - left, 4, theme.ACCENT, 2)
        pen.dot(thumb, middle, THUMB + (self.hovered == slider.label), theme.TEXT)
        value, right = f"{slider.value:g}", self.width - theme.PADDING
        pen.text(right, middle, value, size=12, align=1, room=VALUE_WIDTH - THUMB)

    def _paint_text(self, pen: Pen, text: str) -> int:
        """Paint text in a box, and give the box's height."""
        room = self.width - 2 * theme.PADDING
        lines = wrapped(text, room - 20, 12)
        if len(lines) > MOST_LINES:  # the last takes the rest, and so ends in an ellipsis
            lines[MOST_LINES - 1 :] = [" ".join(lines[MOST_LINES - 1 :])]
        top, height = theme.HEADING + 2, LINE * len(lines) + 16
        pen.box(theme.PADDING, top, room, height, theme.WELL)
        for index, line in enumerate(lines):
            pen.text(theme.PADDING + 10, top + 17 + LINE * index, line, size=12, room=room - 14)
        return height

    def _paint_links(self, pen: Pen, names: list[str], top: float) -> None:
        x, right = float(theme.PADDING), self.width - theme.PADDING
        for name in names:
            width = min(width_of(name) + 20, right - theme.PADDING)
            if x + width > right:
                x, top = theme.PADDING, top + 30
            choose = partial(self.session.choose_field, name)
            self.button(pen, Target(name, x, top, width, 26, choose, "Choose this field."), name)
            x += width + 4
