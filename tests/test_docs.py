"""Every Python block in the manual runs, every YAML block loads, and every link leads somewhere."""

import re
import runpy
import shutil
from collections import defaultdict
from pathlib import Path

import arcade
import pytest

from procgen import World
from tests.tilesets.drawn_maps import save_inn

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|yaml)\n(.*?)^```", re.DOTALL | re.MULTILINE)
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def brief_games(window, monkeypatch):
    """Give every program the one test window, and end its game after a few frames."""

    def run(view=None):
        if view is not None:
            window.show_view(view)
        for _ in range(3):
            window.dispatch_event("on_update", 1 / 60)
            window.dispatch_event("on_draw")
        window.hide_view()

    class Window(arcade.Window):
        def __new__(cls, *_, **__):
            return window

    monkeypatch.setattr(window, "run", run, raising=False)
    monkeypatch.setattr(window, "keyboard", defaultdict(bool), raising=False)
    monkeypatch.setattr(arcade, "run", run)
    monkeypatch.setattr(arcade, "Window", Window)


def load_yaml(text, folder):
    """A block that starts with `# name.yaml` is that file. One with no biomes extends `default`."""
    named = re.match(r"# (\S+\.yaml)\n", text)
    is_whole = re.search(r"^(extends|biomes):", text, re.MULTILINE)
    path = folder / (named[1] if named else "block.yaml")
    path.write_text(text if is_whole else f"extends: default\n{text}", encoding="utf-8")
    World(path).area(0, 0, 8, 8)


@pages
def test_the_blocks_of_a_page_work(page, tmp_path, monkeypatch, brief_games):
    monkeypatch.chdir(tmp_path)
    save_inn(tmp_path)
    for suffix in ("tsx", "png"):
        shutil.copy(ROOT / "examples" / f"own_tileset.{suffix}", tmp_path)
    text, names = page.read_text(encoding="utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        if block[1] == "yaml":
            load_yaml(block[2], tmp_path)
        else:
            lines_before = "\n" * text.count("\n", 0, block.start(2))
            exec(compile(lines_before + block[2], page, "exec"), names)


def test_the_api_reference_is_up_to_date():
    script = runpy.run_path(str(ROOT / "scripts" / "api_reference.py"))
    written = script["FILE"].read_text(encoding="utf-8")
    assert written == script["page"](), "run: python scripts/api_reference.py"


@pages
def test_the_links_of_a_page_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
