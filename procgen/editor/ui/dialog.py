"""The question that is asked before unsaved edits are thrown away."""

from collections.abc import Callable

import arcade
from arcade import gui

from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen

SIZE = 400, 140
BUTTON = 104, 30
MARGIN = 22
VEIL = 8, 9, 12, 170


class QuitDialog(Panel):
    """Covers the whole window, and keeps the pointer from everything under it."""

    def __init__(self, session: Session, close_window: Callable[[], None]) -> None:
        super().__init__(session)
        self.with_background(color=None)
        self.visible = False
        self._close_window = close_window

    def cancel(self) -> None:
        """Go back to editing."""
        self.visible = False

    def save_and_quit(self) -> None:
        """Quit if the file can be saved, and otherwise go back to show why not."""
        self.cancel()
        if self.session.save():
            self._close_window()

    def state(self) -> object:
        return None

    def refresh(self) -> bool:
        return bool(self.visible) and super().refresh()

    def on_event(self, event: gui.UIEvent) -> bool | None:
        is_modal = bool(self.visible) and isinstance(event, gui.UIMouseEvent)
        return super().on_event(event) or is_modal

    def do_render_base(self, surface: gui.Surface) -> None:
        surface.limit(self.rect)
        arcade.draw_lbwh_rectangle_filled(0, 0, self.width, self.height, VEIL)

    def paint(self, pen: Pen) -> None:
        (width, height), name = SIZE, self.session.document.path.name
        left, top = (self.width - width) // 2, (self.height - height) // 2
        pen.box(left - 1, top - 1, width + 2, height + 2, theme.HOVERED, 10)
        pen.box(left, top, width, height, theme.PANEL, 9)
        x, room = left + MARGIN, width - 2 * MARGIN
        pen.text(x, top + 32, f"Save {name}?", size=theme.LARGE, bold=True, room=room)
        pen.text(x, top + 57, "It has edits that are not in the file yet.", theme.DIM)
        y, right = top + height - MARGIN - BUTTON[1] + 4, left + width - MARGIN - BUTTON[0]
        self.button(pen, Target("discard", x, y, *BUTTON, self._close_window), "Discard")
        self.button(pen, Target("cancel", right - BUTTON[0] - 8, y, *BUTTON, self.cancel), "Cancel")
        self.button(pen, Target("save", right, y, *BUTTON, self.save_and_quit), "Save", "primary")
