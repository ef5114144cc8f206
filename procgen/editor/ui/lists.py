"""The list of fields, and the list of biomes with their shares."""

from functools import partial

from procgen.config.fields import NoiseField
from procgen.editor.handles import handles_of
from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen
from procgen.world.diagnosis.survey import EVERYWHERE

INSET = 6  # pixels from the panel's edge to a row's
ROWS_A_NOTCH = 2
FIELD_HINT = "Choose this field for the histogram and the sliders (Tab). V puts it on the map."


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
            kind = field.noise if isinstance(field, NoiseField) else "formula"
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
        is_endless = preview.landscape.ground == EVERYWHERE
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


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}".replace("100.0", "100")
