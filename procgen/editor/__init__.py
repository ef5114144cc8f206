"""The live config editor, ``procgen edit``.

Everything that needs arcade is in `procgen.editor.ui`. The modules beside it hold the state:
`document` (the file and its edits), `preview` (their world), and `session` (what is chosen).
"""

import os
import sys

from procgen.config.model import SURFACE
from procgen.display import open_window
from procgen.editor.document import Document
from procgen.editor.session import Session
from procgen.terrain.hooks import Hooks

WINDOW_SIZE, SMALLEST_WINDOW = (1280, 800), (960, 640)  # logical pixels


def run(
    source: str | os.PathLike[str],
    seed: int | str | None = None,
    hooks: Hooks | None = None,
    level: str = SURFACE,
) -> None:
    """Open the editor on a config file or a preset, and return when its window is closed.

    If it ends in any other way, unsaved edits are written to a new file beside the config.

    Raises:
        ConfigError: The config cannot be loaded. No window is opened.
        KeyboardInterrupt: Ctrl+C or another signal ended it.
    """
    session = Session(Document(source, hooks, level), seed)
    window = open_window(
        *WINDOW_SIZE,
        "procgen edit",
        minimum_size=SMALLEST_WINDOW,
        graceful_exit=True,
        resizable=True,
    )

    from procgen.editor.ui.view import EditorView  # only now is it safe to import arcade

    try:
        window.run(EditorView(session))
        if not window.closed:
            raise KeyboardInterrupt
    except BaseException:
        session.release()
        if session.document.modified and not window.closed:
            path = session.document.rescue()  # nobody can be asked whether to save
            print(f"The unsaved edits are in {path}", file=sys.stderr)
        raise
