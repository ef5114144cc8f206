"""The package works from inside a zip, as zipapp and some freezers ship it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from procgen import load_config, preset_names
from tests.screen import Screen

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def zipped(tmp_path_factory):
    """The variables with which Python finds the package in a zip that is laid out as the wheel."""
    path = tmp_path_factory.mktemp("zipped") / "game.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for file in (ROOT / "procgen").rglob("*.*"):
            if "__pycache__" not in file.parts:
                archive.write(file, file.relative_to(ROOT))
        for file in (ROOT / "configs").glob("*.yaml"):
            archive.write(file, f"procgen/presets/{file.name}")
    return {"PYTHONPATH": str(path), "PROCGEN_BACKEND": "numpy"}


PROGRAM = """
import procgen
from procgen.cli import main
from procgen.config.watch import ConfigWatcher

assert "game.zip" in procgen.__file__
print(*procgen.preset_names())
world = procgen.World("island")
world.reload()
assert ConfigWatcher(world.config).poll() is None
procgen.copy_config({"extends": "swamp"}, "extended.yaml")
assert main(["new", "starter.yaml"]) == main(["new", "copy.yaml", "--from", "caves"]) == 0
"""


def test_presets_load_extend_and_copy_with_their_comments(zipped, tmp_path):
    line, env = [sys.executable, "-c", PROGRAM], os.environ | zipped
    done = subprocess.run(line, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[0].split() == preset_names()
    assert load_config(tmp_path / "extended.yaml") == load_config("swamp")
    assert (tmp_path / "copy.yaml").read_bytes() == (ROOT / "configs/caves.yaml").read_bytes()
    starter = ROOT / "procgen/cli/starter.yaml"
    assert (tmp_path / "starter.yaml").read_bytes() == starter.read_bytes()


def test_the_editor_opens_a_preset_and_saves_beside_the_user(zipped, tmp_path):
    saved = tmp_path / "my-classic.yaml"
    with Screen() as screen:
        screen.start("-m", "procgen", "edit", "classic", title=saved.name, cwd=tmp_path, env=zipped)
        screen.press("ctrl+s", "ctrl+q")
        assert screen.wait_for_exit() == 0
    assert saved.read_text() == "extends: classic\n"
