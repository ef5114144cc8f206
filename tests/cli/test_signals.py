import os
import signal
import subprocess
import sys

import pytest

import procgen

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the signals are POSIX's")

# Runs the command, and sends it a signal at the first audit event of a kind.
PROGRAM = """
import runpy, signal, sys
number, event, word = int(sys.argv.pop(1)), sys.argv.pop(1), sys.argv.pop(1)
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, getattr(signal, sys.argv.pop(1)))
sys.addaudithook(lambda e, got: e == event and word in str(got[0]) and signal.raise_signal(number))
runpy.run_module("procgen", run_name="__main__")
"""


def signalled(number, event, word, path, hangup="SIG_DFL"):
    words = [str(number.value), event, word, hangup, "schema", "-o", path]
    return subprocess.run([sys.executable, "-c", PROGRAM, *words], capture_output=True, text=True)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_command_that_is_told_to_end_leaves_the_old_file_and_no_draft(tmp_path, name):
    path, number = tmp_path / "old.json", signal.Signals[name]
    path.write_text("old")
    done = signalled(number, "os.rename", ".part", path)
    assert (done.returncode, done.stderr) == (-number, "")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_under_nohup_a_command_outlives_its_terminal(tmp_path):
    done = signalled(signal.SIGHUP, "os.rename", ".part", tmp_path / "new.json", "SIG_IGN")
    assert done.returncode == 0 and (tmp_path / "new.json").exists()


@pytest.mark.parametrize("module", ["numpy", "yaml"])
def test_ctrl_c_during_the_imports_ends_the_command_quietly(tmp_path, module):
    done = signalled(signal.SIGINT, "import", module, tmp_path / "new.json")
    assert (done.returncode, done.stderr) == (130, "")


@pytest.mark.parametrize("first", ["Noise", "Water", "water.Floater", "open_window"])
def test_every_public_name_is_there_whichever_is_used_first(first):
    program = f"import procgen; procgen.{first}; from procgen import *"
    subprocess.run([sys.executable, "-c", program], check=True)
    assert set(procgen.__all__) <= set(dir(procgen)) and not hasattr(procgen, "Wrold")
