"""The live config editor, ``procgen edit``.

Everything that needs arcade is in `procgen.editor.ui`. The modules beside it hold the state:
`document` (the file and its edits), `preview` (their world), and `session` (what is chosen).
"""

import os

from procgen.display import open_window
from procgen.editor.document import Document
from procgen.editor.session import Session

WINDOW_SIZE = 1280, 800  # pixels
_BARS = 80  # pixels of a small screen that are left for the title bar and the task bar


def run(source: str | os.PathLike[str], seed: int | str | None = None) -> None:
    """Open the editor on a config file or a preset, and return when its window is closed.

    Raises:
        ConfigError: The config cannot be loaded. No window is opened.
    """
    session = Session(Document(source), seed)
    window = open_window(*WINDOW_SIZE, "procgen edit", resizable=True)

    import arcade  # only now is that safe

    from procgen.editor.ui.view import EditorView

    width, height = arcade.get_display_size()
    if width < window.width or height < window.height:
        window.set_size(min(window.width, width), min(window.height, height - _BARS))
    window.run(EditorView(session))
