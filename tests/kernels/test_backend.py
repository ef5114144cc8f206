"""Choosing a back end, and starting numba. Each case is a fresh process."""

import os
import subprocess
import sys

import pytest

from procgen import kernels

REPORT = """
import sys, threading, warnings
from concurrent.futures import ThreadPoolExecutor
import procgen
from procgen import kernels
assert sys.modules.get("numba") is None, "importing procgen imported numba"
warnings.simplefilter("always")
with ThreadPoolExecutor(3) as pool:
    list(pool.map(lambda x: procgen.Noise().at(x, 0), range(3)))
kernels.warm_up()
for thread in set(threading.enumerate()) - {threading.current_thread()}:
    thread.join()
print(kernels.backend_name())
"""
# Imports, but fails as soon as it is asked to compile.
USELESS_NUMBA = "class config:\n    DISABLE_JIT = False\n"
TINY_KERNELS = """
from procgen.kernels.jit import kernel

@kernel("i8(i8)")
def double(n):
    return 2 * n

@kernel("i8(i8)")
def negate(n):
    return -n
"""
USE_THEM = "import tiny; print(tiny.double(21), tiny.negate(1))"


def run(code, folder, **variables):
    env = {k: v for k, v in os.environ.items() if k != "PROCGEN_BACKEND"}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, env=env | variables, capture_output=True, text=True)


def test_cached_kernels_are_used_from_the_first_call(tmp_path):
    with kernels.use_backend("numba"):
        kernels.warm_up()
    code = "from procgen import kernels; print(kernels.load('noise').__name__)"
    assert run(code, tmp_path).stdout == "procgen.kernels.noise_numba\n"


@pytest.mark.parametrize(
    ("before", "variables"),
    [
        ("import sys; sys.modules['numba'] = None", {}),
        ("", {"PROCGEN_BACKEND": " NumPy "}),
        ("", {"NUMBA_DISABLE_JIT": "1"}),
    ],
)
def test_numpy_is_used_quietly_where_numba_is_absent_or_unwanted(tmp_path, before, variables):
    result = run(before + REPORT, tmp_path, NUMBA_CACHE_DIR=str(tmp_path), **variables)
    assert (result.stdout, result.stderr) == ("numpy\n", "")


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("raise OSError('no llvmlite.dll')", "kernels: no llvmlite.dll; using NumPy"),
        (USELESS_NUMBA, "numba cannot compile the"),
        ("import os; os._exit(9)", "ended with code 9"),
    ],
)
def test_a_broken_numba_falls_back_with_one_warning(tmp_path, source, problem):
    (tmp_path / "numba.py").write_text(source)
    result = run(REPORT, tmp_path, NUMBA_CACHE_DIR=str(tmp_path))
    assert result.stdout == "numpy\n"
    assert result.stderr.count("RuntimeWarning:") == 1
    assert problem in result.stderr


@pytest.mark.parametrize(
    ("asked", "text"),
    [("numba", "is numba, but numba does not import: broken"), ("cuda", "or numba, got 'cuda'")],
)
def test_a_back_end_that_was_asked_for_and_cannot_be_had_is_an_error(tmp_path, asked, text):
    (tmp_path / "numba.py").write_text("raise ImportError('broken')")
    last_line = run(REPORT, tmp_path, PROCGEN_BACKEND=asked).stderr.splitlines()[-1]
    assert "ProcgenError" in last_line
    assert text in last_line


def test_a_compile_is_announced_once_then_cached_and_a_damaged_cache_heals(tmp_path):
    def announcements():
        result = run(USE_THEM, tmp_path, NUMBA_CACHE_DIR=str(tmp_path))
        assert result.stdout == "42 -1\n"
        assert result.stderr.count("\n") == result.stderr.count("compiling")
        return result.stderr.count("compiling")

    (tmp_path / "tiny.py").write_text(TINY_KERNELS)
    assert announcements() == 1
    damaged = list(tmp_path.rglob("*.nb?"))
    assert damaged
    for file in damaged:
        file.write_bytes(file.read_bytes()[:20])
    assert [announcements(), announcements()] == [1, 0]


def test_kernels_compile_with_no_source_file_and_no_stderr_as_in_a_frozen_game(tmp_path):
    code = f"import sys; sys.stderr = None; exec(compile({TINY_KERNELS!r}, 'gone.py', 'exec'))"
    assert run(code + "; print(double(4))", tmp_path, NUMBA_CACHE_DIR=str(tmp_path)).stdout == "8\n"


def test_an_unknown_back_end_cannot_be_forced():
    with pytest.raises(ValueError, match="got 'c'"), kernels.use_backend("c"):
        pass
