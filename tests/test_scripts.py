"""The scripts that set a checkout up, with stand-ins for Pythons, pip and the package index."""

import importlib
import os
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.screen import heed_ctrl_c

ROOT = Path(__file__).parents[1]


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def python(path, version, pip="exit 0"):
    """It tells its version, makes an environment by copying itself, and runs `pip` for pip."""
    venv = '/bin/mkdir -p "$4/bin"; /bin/cp "$0" "$4/bin/python"'
    return program(path, f'case "$2" in pip) {pip};; venv) {venv};; *) echo {version};; esac')


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


@pytest.fixture
def on_3_14(script, tmp_path, monkeypatch):
    """The bootstrap, as run by a Python 3.14 with no compiler and nothing on the PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", python(tmp_path / "new", "3.14", "echo no gcc; exit 1"))
    return script("bootstrap")


def test_a_python_with_wheels_is_found_on_the_path(on_3_14, tmp_path):
    python(tmp_path / "python3.11", "3.11")
    python(tmp_path / "python3.12", "3.12")
    program(tmp_path / "python3.13", "exit 127")  # pyenv's shim for one that is not chosen
    assert on_3_14.find_python() == ["python3.12"]
    program(tmp_path / "py", 'test "$1" = -3.13 && echo 3.13')
    assert on_3_14.find_python() == ["py", "-3.13"]


def test_with_none_one_sentence_says_which_to_get_and_getting_it_is_enough(on_3_14, tmp_path):
    venv = tmp_path / "venv"
    with pytest.raises(SystemExit, match=r"^On this Python.*: install Python 3.13, and run .*\.$"):
        on_3_14.install(venv=venv)
    assert (venv / "pip.log").read_text() == "no gcc\n"
    python(tmp_path / "python3.13", "3.13")
    on_3_14.install(venv=venv)
    assert "3.13" in (venv / "bin/python").read_text() and (venv / "installed-core").exists()


def test_a_newer_python_that_can_compile_is_used(on_3_14, tmp_path):
    python(tmp_path / "new", "3.14")
    on_3_14.install(venv=tmp_path / "venv")
    assert (tmp_path / "venv/installed-core").exists()


def test_an_old_python_alone_is_told_which_to_get(on_3_14, tmp_path, monkeypatch):
    python(tmp_path / "new", "3.9")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"install Python 3\.13"):
        patch.setattr(sys, "version_info", (3, 9, 6))
        on_3_14.find_python()


def stopped(folder, name, fake_python, number, whole_group):
    """Run a copy of a script, and signal it once the stand-in in its environment says so."""
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "pyproject.toml").touch()
    program(folder / ".venv/bin/python", f'case "$2" in {fake_python};; *) echo 3.13;; esac')
    with subprocess.Popen(
        [sys.executable, folder / "scripts" / name],
        env={"PATH": str(folder), "READY": str(folder / "ready")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=heed_ctrl_c,
    ) as child:
        while not (folder / "ready").exists():
            assert child.poll() is None, child.stdout.read()
            time.sleep(0.02)
        (os.killpg if whole_group else os.kill)(child.pid, number)
        return child.communicate()[0], child.returncode


WAIT = '/bin/sleep 0.1; : > "$READY"; while :; do /bin/sleep 0.05; done'


@pytest.mark.parametrize("name", ["play.py", "test.py"])
def test_ctrl_c_during_the_install_prints_no_traceback(tmp_path, name):
    pip = f"pip) trap 'echo Traceback >&2; exit 1' INT; {WAIT}"
    output, status = stopped(tmp_path, name, pip, signal.SIGINT, whole_group=True)
    assert status == 130 and "Traceback" not in output
    assert not list(tmp_path.glob(".venv/installed-*"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_the_demo_is_given_time_to_save(tmp_path, number):
    demo = f"demo_game) trap '/bin/sleep 0.5; echo saved; exit 0' INT TERM; {WAIT}"
    output, status = stopped(tmp_path, "play.py", demo, number, number == signal.SIGINT)
    assert status == 0 and output.endswith("saved\n")


@pytest.mark.parametrize(("machine", "is_offered"), [("x86_64", False), ("arm64", True)])
def test_only_intel_macs_are_held_to_the_last_numba_with_their_wheel(machine, is_offered):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    wanted = map(Requirement, project["optional-dependencies"]["fast"])
    ranges = [each.specifier for each in wanted if not each.marker or each.marker.evaluate(mac)]
    assert all("0.62.1" in each for each in ranges)
    assert all("0.63.0" in each for each in ranges) == is_offered


def test_an_older_wheel_does_not_hide_that_pip_would_compile_the_newest(script, monkeypatch):
    def resolve(platform, python, *options):
        is_held_back = "--only-binary" in options and platform == "intel"
        return {"numpy": "2.3", "numba": "0.62" if is_held_back else "0.68"}

    check = script("check_platforms")
    monkeypatch.setattr(check, "resolve", resolve)
    assert check.fault("arm", "3.13") is None
    assert "numba 0.68" in check.fault("intel", "3.13")
