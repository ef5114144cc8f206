import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from demo_game import command
from procgen import World
from procgen.display import NO_DISPLAY
from tests.screen import heed_ctrl_c


@pytest.fixture
def main(window, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "open_window", lambda *_, **__: window)
    yield lambda line: command.main(line.split())
    window.hide_view()


def test_a_screenshot_shows_the_seed_and_leaves_no_save(main, tmp_path):
    assert main("classic --seed -5 --screenshot a.png --save game.sav") == 0
    assert main("classic --seed 5 --screenshot b.png --quality high") == 0
    with Image.open("a.png") as first, Image.open("b.png") as second:
        assert first.getcolors(200) is None and first.tobytes() != second.tobytes()
    assert not (tmp_path / "game.sav").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("defualt", "default"),
        ("bad.yaml", "bad.yaml:1"),
        ("drowned.yaml", "land"),
        ("hooked.yaml", "wind"),
        (".", "folder"),
        ("classic --save bad.yaml", "bad.yaml"),
        ("classic --save .", "folder"),
        ("classic --save nowhere/game.sav", "nowhere"),
        ("--save odd.sav", "not this game's"),
        ("--save odd.sav --seed 3", "another world"),
        ("classic --screenshot nowhere/a.png", "nowhere"),
        ("classic --font bad.yaml", "font bad.yaml"),
        ("classic --screenshot a.what", ".what"),
    ],
)
def test_bad_input_gets_a_message_and_status_1(main, tmp_path, capsys, line, cause):
    (tmp_path / "bad.yaml").write_text("biomes: [{name: a, belwo: 3}]")
    (tmp_path / "drowned.yaml").write_text("biomes: [{name: sea, water: true}]")
    (tmp_path / "hooked.yaml").write_text("fields: {wind: {external: true}}\nbiomes: [{name: a}]")
    odd = World("classic")
    odd.data["demo"] = {"place": "home"}
    odd.save("odd.sav")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(line) == 1
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def without_display(folder, *arguments):
    """Run the demo as on its first start: nothing is compiled yet."""
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    environment["NUMBA_CACHE_DIR"] = str(folder)
    line = [sys.executable, "-m", "demo_game", *arguments]
    return subprocess.run(line, env=environment, capture_output=True, text=True)


def test_no_display_is_one_sentence(tmp_path):
    result = without_display(tmp_path)
    assert (result.returncode, result.stdout, result.stderr) == (1, "", NO_DISPLAY + "\n")


def test_a_bad_config_is_told_before_a_window_is_tried(tmp_path):
    result = without_display(tmp_path, "defualt")
    assert result.returncode == 1 and "defualt" in result.stderr


CTRL_C_AT_IMPORT = """
import signal, sys
def interrupt(event, details):
    if event == "import" and details[0] == sys.argv[1]:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
from demo_game.__main__ import main
main(["classic", "--screenshot", "never.png"])
"""


@pytest.mark.parametrize("module", ["procgen", "datetime", "arcade"])
def test_ctrl_c_while_it_starts_ends_it_without_a_word(tmp_path, module):
    line = [sys.executable, "-c", CTRL_C_AT_IMPORT, module]
    result = subprocess.run(line, cwd=tmp_path, capture_output=True, preexec_fn=heed_ctrl_c)
    assert (result.returncode, result.stderr) == (-signal.SIGINT, b"")
