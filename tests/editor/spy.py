"""Runs `procgen edit`, and keeps a file that says what is where in its window.

python spy.py REPORT.json CONFIG
"""

import json
import sys
from pathlib import Path

from procgen.cli import main

PANELS = "toolbar", "fields", "settings", "map", "biomes", "histogram", "dialog"


def write_report(view, path):
    targets, height = {}, view.window.height
    for name in PANELS:
        panel = getattr(view, name)
        for one in panel.targets if panel.visible else ():
            place = panel.left + one.x, height - panel.top + one.y, one.width, one.height
            targets[f"{name} {one.name}"] = place
    session, sight, explanation = view.session, view.map.view, view.map.explanation
    report = {
        "targets": targets,
        "busy": view.map.painted.is_busy or sight.level != sight.shown_level,
        "place": [sight.x, sight.y, sight.level],
        "shares": session.preview.shares.tolist(),
        "seed": session.preview.seed,
        "modified": session.document.modified,
        "trouble": bool(session.trouble),
        "explained": explanation and [explanation.x, explanation.y, explanation.biome],
    }
    path.with_suffix(".part").write_text(json.dumps(report))
    path.with_suffix(".part").replace(path)


if __name__ == "__main__":
    from procgen.editor.ui.view import EditorView  # needs a display

    EditorView.on_draw_after_ui = lambda view: write_report(view, Path(sys.argv[1]))
    sys.exit(main(["edit", *sys.argv[2:]]))
