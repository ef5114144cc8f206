"""The toolbar above, and the status bar below."""

from collections.abc import Callable
from functools import partial

from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen, width_of

BUTTON_HEIGHT = 28
GAP = 6
LONGEST_LABEL = 120
_TONES = {"plain": theme.TEXT, "good": theme.GOOD, "bad": theme.BAD}


class Toolbar(Panel):
    """The file's name, what the map shows, the seed, and undo and save."""

    def state(self) -> object:
        session, document = self.session, self.session.document
        history = document.modified, document.can_undo, document.can_redo
        return history, session.field, session.shows_field, session.seed, document.config.seed

    def paint(self, pen: Pen) -> None:
        pen.fill(0, self.height - 1, self.width, 1, theme.RULE)
        self._paint_name(pen)
        self._paint_views(pen)
        self._paint_seed(pen)
        self._paint_history(pen)

    def _paint_name(self, pen: Pen) -> None:
        document, middle = self.session.document, self.height / 2
        room = theme.LEFT_PANEL - 2 * theme.PADDING - 56
        name = document.title
        width = pen.text(theme.PADDING, middle, name, size=theme.LARGE, bold=True, room=room)
        if document.modified:
            pen.text(theme.PADDING + width + 8, middle + 1, "edited", theme.WARNING, theme.SMALL)

    def _paint_views(self, pen: Pen) -> None:
        session, x = self.session, float(theme.LEFT_PANEL)
        for is_field, label in ((False, "Biomes"), (True, session.field)):
            hint = f"Show {'the chosen field' if is_field else 'the biomes'} on the map (V)."
            width = min(width_of(label) + 24, LONGEST_LABEL)
            show = partial(session.show_field, is_field)
            target = self._target("field" if is_field else "biomes", x, width, show, hint)
            style = "chosen" if session.shows_field == is_field else "quiet"
            self.button(pen, target, label, style)
            x += width + 2

    def _paint_seed(self, pen: Pen) -> None:
        session, right = self.session, self.width - theme.RIGHT_PANEL - theme.PADDING
        is_kept = session.seed == session.document.config.seed
        buttons: list[tuple[str, Callable[[], None], str, bool]] = [
            ("Keep", session.keep_seed, "Write this seed into the config.", is_kept),
            ("›", partial(session.step_seed, 1), "Show the next seed (N).", False),  # noqa: RUF001
            ("‹", partial(session.step_seed, -1), "Show the seed before (Shift+N).", False),  # noqa: RUF001
        ]
        for label, press, hint, is_disabled in buttons:
            width = max(width_of(label) + 22, BUTTON_HEIGHT)
            target = self._target(label, right - width, width, press, hint)
            self.button(pen, target, label, "disabled" if is_disabled else "plain")
            right -= width + GAP / 2
        middle = self.height / 2
        right -= 8 + pen.text(right - 8, middle, str(session.seed), bold=True, align=1, room=90)
        pen.text(right - 6, middle, "Seed", theme.DIM, align=1)

    def _paint_history(self, pen: Pen) -> None:
        session, document = self.session, self.session.document
        save_style = "primary" if document.modified else "plain"
        buttons = [
            ("Undo", session.undo, "Undo (Ctrl+Z).", "plain" if document.can_undo else "disabled"),
            ("Redo", session.redo, "Redo (Ctrl+Y).", "plain" if document.can_redo else "disabled"),
            ("Save", session.save, f"Save (Ctrl+S) to {document.path}", save_style),
        ]
        x = self.width - theme.RIGHT_PANEL + theme.PADDING
        width = (theme.RIGHT_PANEL - 2 * theme.PADDING - 2 * GAP) // 3
        for label, press, hint, style in buttons:
            self.button(pen, self._target(label, x, width, press, hint), label, style)
            x += width + GAP

    def _target(
        self, name: str, x: float, width: float, press: Callable[[], object], hint: str
    ) -> Target:
        top = (self.height - BUTTON_HEIGHT) // 2
        return Target(name, x, top, width, BUTTON_HEIGHT, press, hint)


class StatusBar(Panel):
    """What the last command did; or else what the thing under the pointer is for.

    Attributes:
        advice: What the thing under the pointer is for.
        is_busy: Whether the map is still getting finer.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.advice = ""
        self.is_busy = False

    def state(self) -> object:
        return self.session.notice, self.advice, self.is_busy

    def paint(self, pen: Pen) -> None:
        notice, middle = self.session.notice, self.height / 2
        pen.fill(0, 0, self.width, self.height, theme.WELL)
        text, color = (notice.text, _TONES[notice.tone]) if notice else (self.advice, theme.DIM)
        pen.text(theme.PADDING, middle, text, color, 12, room=self.width - 120)
        if self.is_busy:
            pen.text(self.width - theme.PADDING, middle, "refining…", theme.FAINT, 12, align=1)
