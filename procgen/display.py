"""Open a window, or say in one sentence why this machine cannot.

Importing arcade can itself fail where there is no display or no OpenGL, so this module imports it
only when asked. Call `open_window` before importing anything else that needs arcade.
"""

from __future__ import annotations

import logging
import os
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import arcade

NO_DISPLAY = "Cannot open a window: there is no display."
NO_OPENGL = "Cannot open a window: OpenGL 3.3 is not available from the graphics driver."

# By name, since pyglet's modules may be the very ones that do not import.
_DISPLAY_ERRORS = ("NoSuchDisplayException",)
_OPENGL_ERRORS = (
    "NoOpenGLException", "NoSuchConfigException", "ContextException", "ConfigException",
    "GLException", "GLXInfoException", "MissingFunctionException",
)  # fmt: skip


def open_window(
    width: int = 1280, height: int = 720, title: str = "procgen", **options: Any
) -> arcade.Window:
    """Make an `arcade.Window`, or end the program with one sentence that says why not.

    Args:
        width: In pixels.
        height: In pixels.
        title: The window's caption.
        **options: Passed to `arcade.Window`. ``antialiasing`` is off unless asked for: the world
            smooths its own edges, and multisampling can nearly double the cost of a frame.

    Raises:
        SystemExit: There is no display, or no OpenGL 3.3. Left uncaught, it prints the sentence
            on standard error, with no traceback, and the exit status is 1.
    """
    options.setdefault("antialiasing", False)
    if _lacks_x_display():
        raise SystemExit(NO_DISPLAY)
    try:
        import arcade

        return arcade.Window(width, height, title, **options)
    except Exception as error:
        sentence = _explain(error)
        if sentence is None:
            raise
        logging.getLogger(__name__).debug("No window", exc_info=True)
        raise SystemExit(sentence) from None


def _lacks_x_display() -> bool:
    needs_x = sys.platform.startswith("linux") and not os.environ.get("ARCADE_HEADLESS")
    return needs_x and not os.environ.get("DISPLAY")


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
