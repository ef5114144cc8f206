"""Open a window that suits this machine, or say in one sentence why it cannot have one.

Importing arcade can itself fail where there is no display or no OpenGL, so this module imports it
only when asked. Call `open_window` before importing anything else that needs arcade.
"""

from __future__ import annotations

import ctypes
import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import arcade

NO_DISPLAY = "Cannot open a window: there is no display."
NO_OPENGL = "Cannot open a window: OpenGL 3.3 is not available from the graphics driver."

TITLE_BAR, TASK_BAR = 32, 48  # logical pixels, as on Windows 11

# Ctrl+C; `kill` or a shutdown; the terminal was closed; Ctrl+Break. No system has all four.
_STOP_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
_OBJECTIVE_C = "/usr/lib/libobjc.dylib"
_callbacks: list[object] = []  # ctypes frees a callback that only C refers to

# By name, since pyglet's modules may be the very ones that do not import.
_DISPLAY_ERRORS = ("NoSuchDisplayException",)
_OPENGL_ERRORS = (
    "NoOpenGLException", "NoSuchConfigException", "ContextException", "ConfigException",
    "GLException", "GLXInfoException", "MissingFunctionException",
)  # fmt: skip


def open_window(
    width: int = 1280,
    height: int = 720,
    title: str = "procgen",
    *,
    minimum_size: tuple[int, int] | None = None,
    graceful_exit: bool = False,
    **options: Any,
) -> arcade.Window:
    """Make an `arcade.Window`, or else exit with a one-line reason.

    Args:
        width: In logical pixels, which the system's display scaling enlarges. A ``resizable``
            window opens smaller if it would not fit the screen.
        height: The same.
        title: The window's caption.
        minimum_size: How small the player can make it, in logical pixels.
        graceful_exit: Make sure that the code after ``window.run()`` gets its turn, to save. Ctrl+C
            and SIGTERM then end ``run`` between two frames, and Cmd+Q on macOS sends ``on_close``.
        **options: Passed to `arcade.Window`. ``antialiasing`` is off unless asked for: the world
            smooths its own edges, and multisampling can nearly double the cost of a frame.

    Raises:
        SystemExit: There is no display, or no OpenGL 3.3. Left uncaught, it prints the sentence
            on standard error, with no traceback, and the exit status is 1.
    """
    options.setdefault("antialiasing", False)
    needs_x = sys.platform.startswith("linux") and not os.environ.get("ARCADE_HEADLESS")
    if needs_x and not os.environ.get("DISPLAY"):
        raise SystemExit(NO_DISPLAY)
    try:
        window = _fitted_window(width, height, title, options)
    except Exception as error:
        sentence = _explain(error)
        if sentence is None:
            raise
        logging.getLogger(__name__).debug("No window", exc_info=True)
        raise SystemExit(sentence) from None
    if minimum_size:
        scale = _system_units(window.screen)
        width, height = (round(scale * side) for side in map(min, minimum_size, window.size))
        window.set_minimum_size(width, height)
    if graceful_exit:
        _exit_gracefully(window)
    return window


def _fitted_window(width: int, height: int, title: str, options: dict[str, Any]) -> arcade.Window:
    """The size is settled first, since pyglet's ``set_size`` has other units on each system."""
    import arcade
    import pyglet

    if arcade.headless or options.get("fullscreen") or not options.get("resizable"):
        return arcade.Window(width, height, title, **options)
    screen = pyglet.display.get_display().get_default_screen()
    scale = _system_units(screen)
    room = int(screen.width / scale), int(screen.height / scale) - TITLE_BAR - TASK_BAR
    size = min(width, room[0]), min(height, room[1])
    window = arcade.Window(*size, title, **options)
    if size != (width, height):  # Windows cascades new windows, which would push it off the edge
        left = round((screen.width - size[0] * scale) / 2)
        window.set_location(screen.x + left, screen.y + round(TITLE_BAR * scale))
    return window


def _system_units(screen: Any) -> float:
    """How many of the units of screen sizes, locations and minimum sizes make a logical pixel.

    Windows and X11 give those in physical pixels, and macOS in logical ones.
    """
    import arcade

    return 1.0 if sys.platform == "darwin" or arcade.headless else float(screen.get_scale())


def _exit_gracefully(window: arcade.Window) -> None:
    import pyglet

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)  # for a frame that never ends
        pyglet.app.exit()

    # pyglet sets handlers of its own until the loop starts. On macOS they end the process.
    def on_enter() -> None:
        for name in _STOP_SIGNALS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, stop)
        if sys.platform == "darwin":
            _instead_of_terminating(lambda: window.dispatch_event("on_close"))

    pyglet.app.event_loop.push_handlers(on_enter=on_enter)


def _instead_of_terminating(action: Callable[[], object]) -> None:
    """On macOS, do something else when Cmd+Q or the Dock's Quit would end the process.

    Cocoa first asks the application's delegate ``applicationShouldTerminate:``. pyglet's has no
    such method, so it inherits the one that this gives to NSObject.
    """
    pointer, text = ctypes.c_void_p, ctypes.c_char_p

    def should_terminate(*_: object) -> int:
        action()
        return 0  # NSTerminateCancel

    method = ctypes.CFUNCTYPE(ctypes.c_ulong, pointer, pointer, pointer)(should_terminate)
    runtime = ctypes.CDLL(_OBJECTIVE_C)
    runtime.objc_getClass.restype = runtime.sel_registerName.restype = pointer
    runtime.class_replaceMethod.argtypes = pointer, pointer, pointer, text
    root = runtime.objc_getClass(b"NSObject")
    selector = runtime.sel_registerName(b"applicationShouldTerminate:")
    runtime.class_replaceMethod(root, selector, method, b"Q@:@")
    _callbacks.append(method)


def _explain(error: Exception) -> str | None:
    """The sentence for a failure that is the machine's, or None for one that is the caller's."""
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if kinds.intersection(_DISPLAY_ERRORS):
        return NO_DISPLAY
    if kinds.intersection(_OPENGL_ERRORS):
        return NO_OPENGL
    # pyglet reports a missing system library as a bare ImportError: 'Library "GL" not found.'
    if isinstance(error, ImportError) and "library" in str(error).lower():
        return f"Cannot open a window: a system library is missing ({str(error).rstrip('.')})."
    return None
