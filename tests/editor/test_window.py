"""The real editor in a real window, worked with real drags and keys."""

import json
import re
import signal
from pathlib import Path

import numpy as np
import pytest

from procgen import World, load_config
from tests.editor.samples import TEXT
from tests.screen import Screen

SEA, BOG, GRASS = (0, 0, 255), (255, 0, 0), (0, 255, 0)


class Editor:
    def __init__(self, screen, path):
        self.screen, self._report = screen, path.with_name("report.json")
        screen.start(Path(__file__).with_name("spy.py"), self._report, path, title="procgen edit")
        screen.wait_for(self._report.exists, "the first frame")

    def __getitem__(self, name):
        return json.loads(self._report.read_text())[name]

    def until(self, condition, what):
        return self.screen.wait_for(lambda: condition() and not self["busy"], what)

    def at(self, target, along=0.5):
        x, y, width, height = self.screen.wait_for(lambda: self["targets"].get(target), target)
        return round(x + along * width), round(y + height / 2)

    def map(self):
        x, y, width, height = map(int, self["targets"]["map map"])
        return np.array(self.screen.picture())[y : y + height, x : x + width]

    def share_on_screen(self, color):
        return (self.map() == color).all(axis=2).mean()

    def shows(self, world):
        """Whether the upper part of the map has the tiles of a world, each in its own pixel."""
        (x, y, level), picture = self["place"], self.map()
        height, width, step = *picture.shape[:2], 2**level
        corner = round(x - width / 2 * step), round(y - height / 2 * step)
        tiles = world.area(*corner, width, height, step).biomes[::-1]
        return (np.array([SEA, BOG, GRASS])[tiles] == picture)[:300].all(axis=2).mean() > 0.999


@pytest.fixture
def editor(path):
    with Screen() as screen:
        yield Editor(screen, path)


def test_a_whole_sitting(editor, path):
    screen = editor.screen
    editor.until(lambda: editor["place"][2] < 0, "a first view of a few hills")
    screen.press(*["minus"] * -editor["place"][2])
    editor.until(lambda: editor["place"][2] == 0 and editor.shows(World(path)), "the world")

    # The map follows a threshold while it is still held.
    x, y = editor.at("histogram biomes/sea/below")
    screen.move(x, y)
    screen.xdotool("mousedown", 1)
    screen.move(x + 300, y)
    editor.until(lambda: editor.share_on_screen(SEA) > 0.6, "the sea to rise")
    screen.xdotool("mouseup", 1)
    editor.until(lambda: editor["modified"], "the edit")
    flooded = editor["shares"][0]
    assert flooded == pytest.approx(editor.share_on_screen(SEA), abs=0.1)

    screen.press("ctrl+z")
    editor.until(lambda: not editor["modified"] and editor.shows(World(path)), "the undo")
    screen.click(*editor.at("toolbar Redo"))
    editor.until(lambda: editor["modified"], "the redo")
    screen.press("period", "ctrl+s")
    editor.until(lambda: not editor["modified"], "the save")
    assert path.read_bytes().decode() == TEXT.replace("30%", f"{round(100 * flooded + 0.1, 1):g}%")

    # A slider, on another field.
    screen.click(*editor.at("biomes bog"))
    editor.at("histogram biomes/bog/when/wet/above")
    screen.drag(editor.at("settings octaves", 0.1), editor.at("settings octaves", 0.4))
    screen.click(*editor.at("settings ridged"))
    screen.click(*editor.at("toolbar Save"))
    editor.until(lambda: b"ridged" in path.read_bytes(), "the second save")
    assert re.search(
        r"scale: 40\n    octaves: [45]\n    fractal: ridged\n", path.read_text("utf-8")
    )
    editor.until(lambda: editor.shows(World(path)), "the saved world")

    # The view of a field, the next seed, panning, explaining and zooming.
    screen.press("v")
    editor.until(lambda: len(np.unique(editor.map()[:300, :, 1])) > 100, "the field")
    screen.press("v", "n")
    x, y = editor.at("map map")
    before = editor["place"]
    screen.drag((x, y), (x - 90, y - 30))
    moved = [before[0] + 90, before[1] - 30, 0]
    editor.until(lambda: editor["place"] == moved and editor["explained"], "the pan")
    editor.until(lambda: editor.shows(World(path, seed=1)), "the next seed")
    column, row, biome = editor["explained"]
    assert (column, row) == pytest.approx(before[:2], abs=1)
    assert biome == World(path, seed=1).biome_at(column, row).name
    screen.xdotool("click", 5)
    editor.until(lambda: editor["place"][2] == 1, "the zoom")

    # Changes from elsewhere, broken and then mended.
    path.write_bytes(TEXT.replace("below: 30%", "belwo: 10%").encode())
    editor.until(lambda: editor["trouble"], "the mistake")
    path.write_bytes(TEXT.replace("30%", "10%").encode())
    editor.until(lambda: editor["shares"][0] < 0.11 and not editor["trouble"], "the reload")

    # Quitting asks first.
    screen.click(*editor.at("toolbar Keep"))
    editor.until(lambda: editor["modified"], "the seed to be kept")
    screen.press("ctrl+q")
    screen.click(*editor.at("dialog cancel"))
    editor.until(lambda: "dialog save" not in editor["targets"], "the dialog to go")
    screen.press("ctrl+q")
    screen.click(*editor.at("dialog save"))
    assert screen.wait_for_exit() == 0
    assert World(path).seed == 1
    assert "Traceback" not in screen.output()


def test_at_150_percent_on_a_laptop_the_window_fits_and_clicks_land(path):
    with Screen(1920, 1080, scale=1.5) as screen:
        editor = Editor(screen, path)
        screen.wait_for(lambda: screen.corners() == (0, 48, 1920, 1008), "its place", patience=20)
        screen.click(*(1.5 * at for at in editor.at("biomes bog")))
        editor.at("histogram biomes/bog/when/wet/above")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_a_signal_leaves_unsaved_edits_in_a_new_file(editor, path, number):
    screen, taken = editor.screen, path.with_name(f"{path.stem}-unsaved.yaml")
    taken.write_text("from last time")
    screen.click(*editor.at("biomes sea"))
    screen.press("period")
    editor.until(lambda: editor["modified"], "the edit")
    screen.program.send_signal(number)
    assert screen.wait_for_exit() == 130

    kept = path.with_name(f"{path.stem}-unsaved-2.yaml")
    assert load_config(kept).biomes[0].below.percent == 30.1
    assert screen.output().endswith(f"The unsaved edits are in {kept}\nprocgen: interrupted\n")
    assert (path.read_bytes().decode(), taken.read_text()) == (TEXT, "from last time")


def test_edits_that_were_discarded_leave_no_file(editor, path):
    screen = editor.screen
    screen.click(*editor.at("biomes sea"))
    screen.press("period", "ctrl+q")
    screen.click(*editor.at("dialog discard"))
    assert screen.wait_for_exit() == 0
    assert list(path.parent.glob("*.yaml")) == [path] and path.read_bytes().decode() == TEXT
