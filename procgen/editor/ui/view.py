"""The editor's one view: it lays out the panels, and turns keys into commands."""

from collections.abc import Callable

import arcade
from arcade import gui, key

from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.bars import StatusBar, Toolbar
from procgen.editor.ui.histogram import Histogram
from procgen.editor.ui.map import Map
from procgen.editor.ui.panel import Panel, Target
from procgen.editor.ui.pen import Pen
from procgen.editor.ui.sidebars import BiomeList, FieldList, Settings

FRAME = 1 / 60  # seconds
STILL_FRAME = 0.25
PAN_STEP = 64  # pixels for each press of an arrow key
ADVICE = (
    "Drag a threshold under the histogram, or point at the map to see why a tile is what it is."
)

_PANS = {key.MOTION_LEFT: (1, 0), key.MOTION_RIGHT: (-1, 0), key.MOTION_UP: (0, -1)}
_PANS[key.MOTION_DOWN] = (0, 1)

DIALOG_SIZE = 400, 140
BUTTON = 104, 30
MARGIN = 22
VEIL = 8, 9, 12, 170


class EditorView(gui.UIView):
    """The whole window."""

    def __init__(self, session: Session) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        arcade.resources.load_liberation_fonts()
        self.background_color = theme.PANEL
        self.session = session
        self._still = 0.0
        self.toolbar, self.status = Toolbar(session), StatusBar(session)
        self.fields, self.settings = FieldList(session), Settings(session)
        self.map, self.biomes, self.histogram = Map(session), BiomeList(session), Histogram(session)
        self.dialog = QuitDialog(session, self.window.close)
        self._panels = [
            self.toolbar, self.status, self.fields, self.settings, self.map, self.biomes,
            self.histogram,
        ]  # fmt: skip
        for panel in (*self._panels, self.dialog):
            self.add_widget(panel)
        self._arrange()
        self._go_home()
        self.on_update(0)

    def on_show_view(self) -> None:
        self.ui.enable()
        self.window.push_handlers(on_close=self._ask_before_closing)

    def on_update(self, delta_time: float) -> None:
        self.session.update(delta_time)
        self._arrange()
        self.map.advance(delta_time)
        self.status.advice = next((panel.hint for panel in self._panels if panel.hint), ADVICE)
        self.status.is_busy = self.map.painted.is_busy
        stale = [panel.refresh() for panel in (*self._panels, self.dialog)]
        if self.dialog.visible and any(stale):
            self.ui.trigger_render()  # the dialog lets the rest show through
        self._pace(any(stale), delta_time)
        document = self.session.document
        caption = f"{'*' * document.modified}{document.title} - procgen edit"
        if caption != self.window.caption:
            self.window.set_caption(caption)

    def on_mouse_leave(self, x: int, y: int) -> None:
        for panel in self._panels:
            if not panel.is_dragging:
                panel.point_at(None)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        command = self._commands(modifiers).get(symbol)
        if command and not self._is_dragging:
            command()
        return True  # or pyglet would close the window on Escape

    def on_text(self, text: str) -> None:
        """Keys that repeat while held, and whose place differs from one keyboard to the next."""
        if self.dialog.visible or self._is_dragging:
            return
        if text in ("+", "=", "-"):
            self.map.view.zoom(-1 if text == "-" else 1)
        elif steps := {",": -1, ".": 1, "<": -10, ">": 10}.get(text):
            self.session.nudge(steps)

    def on_text_motion(self, motion: int) -> None:
        if motion in _PANS and not self.dialog.visible:
            across, up = _PANS[motion]
            self.map.view.pan(across * PAN_STEP, up * PAN_STEP)

    @property
    def _is_dragging(self) -> bool:
        return any(panel.is_dragging for panel in self._panels)

    def _pace(self, is_changing: bool, delta_time: float) -> None:
        """Draw at full speed while anything changes, and seldom once all is still."""
        self._still = 0 if is_changing else self._still + delta_time
        self.window.set_draw_rate(STILL_FRAME if self._still > STILL_FRAME else FRAME)

    def _commands(self, modifiers: int) -> dict[int, Callable[[], object]]:
        is_shifted = modifiers & key.MOD_SHIFT
        session, way = self.session, -1 if is_shifted else 1
        if self.dialog.visible:
            return {key.ESCAPE: self.dialog.cancel, key.ENTER: self.dialog.save_and_quit}
        if modifiers & (key.MOD_CTRL | key.MOD_COMMAND):
            return {
                key.S: session.save,
                key.Z: session.redo if is_shifted else session.undo,
                key.Y: session.redo,
                key.Q: self._quit,
            }
        return {
            key.N: lambda: session.step_seed(way),
            key.TAB: lambda: session.step_field(way),
            key.V: lambda: session.show_field(not session.shows_field),
            key.HOME: self._go_home,
        }

    def _go_home(self) -> None:
        self.map.view.go_home(self.session.preview)

    def _quit(self) -> None:
        if not self._ask_before_closing():
            self.window.close()

    def _ask_before_closing(self) -> bool:
        """Whether the window has to stay open for an answer."""
        self.session.release()
        self.dialog.visible = self.session.document.modified
        return self.session.document.modified

    def _arrange(self) -> None:
        width, height = self.window.get_size()
        top, bottom = height - theme.TOOLBAR, theme.STATUS_BAR + theme.HISTOGRAM
        left, right = theme.LEFT_PANEL, width - theme.RIGHT_PANEL
        listed = min(self.fields.wanted_height, max(top - bottom - self.settings.wanted_height, 80))
        self.toolbar.place(0, top, width, theme.TOOLBAR)
        self.fields.place(0, top - listed, left, listed)
        self.settings.place(0, bottom, left, top - bottom - listed)
        self.map.place(left, bottom, right - left, top - bottom)
        self.biomes.place(right, bottom, theme.RIGHT_PANEL, top - bottom)
        self.histogram.place(0, theme.STATUS_BAR, width, theme.HISTOGRAM)
        self.status.place(0, 0, width, theme.STATUS_BAR)
        self.dialog.place(0, 0, width, height)


class QuitDialog(Panel):
    """Asks before unsaved edits are thrown away. It keeps the pointer from everything under it."""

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
        (width, height), name = DIALOG_SIZE, self.session.document.path.name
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
