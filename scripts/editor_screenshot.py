"""Take the picture of the editor in docs/editor.md.

It opens a window, so without a display:  xvfb-run -a python scripts/editor_screenshot.py
"""

from pathlib import Path

from procgen import open_window
from procgen.editor import WINDOW_SIZE
from procgen.editor.document import Document
from procgen.editor.session import Session

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "editor.png"
FRAME = 1 / 60  # seconds
POINTER = 470, 200  # pixels from the map's top left


def main() -> None:
    window = open_window(*WINDOW_SIZE)

    import arcade

    from procgen.editor.ui.view import EditorView

    session = Session(Document("default"))
    view = EditorView(session)
    window.show_view(view)
    session.choose_field("moisture")
    session.choose_rule("forest")
    session.nudge(-15)
    view.map.view.zoom(1)
    view.on_draw()
    view.map.point_at(POINTER)
    while view.map.painted.is_busy or view.map.explanation is None:
        view.on_update(FRAME)
    view.on_draw()
    arcade.get_image().convert("RGB").save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
