"""The live config editor, ``procgen edit``.

Everything that needs arcade is in `procgen.editor.ui`. The modules beside it hold the state:
`document` (the file and its edits), `preview` (their world), and `session` (what is chosen).
"""

import os

from procgen.display import open_window
from procgen.editor.document import Document
from procgen.editor.session import Session

WINDOW_SIZE = 1280, 800  # pixels


def run(source: str | os.PathLike[str], seed: int | str | None = None) -> None:
    """Open the editor on a config file or a preset, and return when its window is closed.

    Raises:
        ConfigError: The config cannot be loaded. No window is opened.
    """
    session = Session(Document(source), seed)
    window = open_window(*WINDOW_SIZE, "procgen edit", resizable=True)

    from procgen.editor.ui.view import EditorView  # only now is it safe to import arcade

    window.run(EditorView(session))
