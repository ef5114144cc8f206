"""The base of the editor's widgets."""

from collections.abc import Callable
from typing import NamedTuple

import arcade
from arcade import gui
from arcade.types import LBWH

from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.pen import Pen
from procgen.units import Point


class Target(NamedTuple):
    """A part of a panel that the pointer can use. Positions are from the panel's top left.

    Attributes:
        name: Tells it from the panel's other targets.
        hint: For the status bar, while the pointer is over it.
        press: Called when it is clicked. If it returns a function, that gets the pointer's position
            from then on, until the button is let go.
    """

    name: str
    x: float
    y: float
    width: float
    height: float
    press: Callable[[], object]
    hint: str = ""

    def contains(self, x: float, y: float) -> bool:
        """Whether a point is inside."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


class Panel(gui.UIWidget):
    """A widget that is painted again whenever its `state` changes.

    `paint` also lists the targets that it draws, so what is seen and what can be clicked agree.

    Attributes:
        pointer: Where the pointer is, if it is over this panel or dragging in it.
        hovered: The name of the target under the pointer, or being dragged.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.with_background(color=arcade.types.Color(*theme.PANEL))
        self.session = session
        self.targets: list[Target] = []
        self.pointer: Point | None = None
        self.hovered: str | None = None
        self._follow: Callable[[Point], None] | None = None
        self._painted_state: object = None
        self._pen = Pen()

    @property
    def is_dragging(self) -> bool:
        """Whether a button went down on one of its targets, and is still down."""
        return self._follow is not None

    @property
    def hint(self) -> str:
        """What the target under the pointer is for."""
        return next((target.hint for target in self.targets if target.name == self.hovered), "")

    def state(self) -> object:
        """All that the picture depends on, apart from the size and the hovered target."""
        raise NotImplementedError

    def paint(self, pen: Pen) -> None:
        """Draw the panel, and add to ``targets``."""
        raise NotImplementedError

    def scroll(self, notches: float) -> None:
        """The wheel was turned over this panel; up is positive."""

    def place(self, left: float, bottom: float, width: float, height: float) -> None:
        """Set the panel's place in the window."""
        self.rect = LBWH(left, bottom, max(width, 1), max(height, 1))

    def refresh(self) -> bool:
        """Ask to be painted if the picture is out of date, and return whether it is."""
        is_stale = (self.state(), self.hovered, self.rect) != self._painted_state
        if is_stale:
            gui.UIWidget.trigger_render(self)
        return is_stale

    def do_render(self, surface: gui.Surface) -> None:
        surface.limit(self.rect)
        self._painted_state, self.targets = (self.state(), self.hovered, self.rect), []
        with self._pen.picture(self.height):
            self.paint(self._pen)

    def on_event(self, event: gui.UIEvent) -> bool | None:
        if not (isinstance(event, gui.UIMouseEvent) and self.visible):
            return None
        point = event.x - self.left, self.top - event.y
        if self._follow:
            self.pointer = point
            if isinstance(event, gui.UIMouseDragEvent):
                self._follow(point)
            elif isinstance(event, gui.UIMouseReleaseEvent):
                self._follow = None
                self.session.release()
            return True
        if isinstance(event, gui.UIMouseDragEvent):  # it began in another panel
            return None
        target = self.point_at(point)
        if self.pointer and isinstance(event, gui.UIMouseScrollEvent):
            self.scroll(event.scroll_y)
        elif target and isinstance(event, gui.UIMousePressEvent):
            result = target.press()
            self._follow = result if callable(result) else None
        return None

    def point_at(self, point: Point | None) -> Target | None:
        """Note where the pointer is, and return the target there."""
        is_inside = point and 0 <= point[0] < self.width and 0 <= point[1] < self.height
        self.pointer = point if is_inside else None
        under = (
            one for one in reversed(self.targets) if self.pointer and one.contains(*self.pointer)
        )
        target = next(under, None)
        self.hovered = target.name if target else None
        return target

    def heading(self, pen: Pen, title: str, aside: str = "") -> None:
        """The panel's title, and a remark at the other end of its line."""
        middle, room = theme.HEADING / 2 + 2, self.width - 2 * theme.PADDING
        room -= pen.text(
            self.width - theme.PADDING, middle, aside, theme.FAINT, theme.SMALL, align=1
        )
        pen.text(theme.PADDING, middle, title, bold=True, room=room - 8)

    def button(self, pen: Pen, target: Target, label: str, style: str = "plain") -> None:
        """A button whose style is "plain", "chosen", "primary", "quiet" or "disabled"."""
        fill, hovered_fill, ink = _BUTTONS[style]
        x, y, width, height = target[1:5]
        pen.box(x, y, width, height, hovered_fill if self.hovered == target.name else fill)
        size = theme.NORMAL if height >= 26 else theme.SMALL
        pen.text(x + width / 2, y + height / 2, label, ink, size, align=0.5, room=width - 2)
        if style != "disabled":
            self.targets.append(target)


_BUTTONS = {
    "plain": (theme.RAISED, theme.HOVERED, theme.TEXT),
    "quiet": (theme.WELL, theme.RAISED, theme.DIM),
    "chosen": (theme.CHOSEN, theme.CHOSEN, theme.TEXT),
    "primary": (theme.ACCENT, (138, 188, 255), theme.WELL),
    "disabled": ((34, 38, 47), (34, 38, 47), theme.FAINT),
}
