"""A machine's first start: NumPy serves while another process compiles.

Each test has its own copy of the package with one tiny family of kernels. A compiler that imports
that family signs a list, and then waits until the test lets it go on.
"""

import gc
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import procgen
from procgen import Water, World, kernels
from procgen.kernels import background
from tests.water.scenes import lake

PACKAGE = Path(procgen.__file__).parent
TINY_NUMPY = """
def double(n):
    return 2 * n

def negate(n):
    return -n
"""
TINY_NUMBA = """
import os, pathlib, sys, time
from procgen.kernels import tiny_numpy
from procgen.kernels.jit import kernel

HOME = pathlib.Path(os.environ["TEST_HOME"])
double = kernel("i8(i8)")(tiny_numpy.double)
if not hasattr(sys, "is_game"):
    with (HOME / "compilers").open("a") as file:
        print(os.getpid(), file=file)
    while not (HOME / "go").exists():
        time.sleep(0.01)
negate = kernel("i8(i8)")(tiny_numpy.negate)
"""
GAME = """
import os, sys, time
from procgen import kernels
sys.is_game = True

def report(*_):
    print(kernels.backend_name(), kernels.load("tiny").double(21), flush=True)

def switch(*_):
    while kernels.backend_name() != "numba":
        time.sleep(0.01)
    return kernels.load("tiny").negate(1)
"""


class Machine:
    def __init__(self, home):
        self.home, self.path, self.games = home, home / "lib", []
        package = self.path / "procgen"
        shutil.copytree(PACKAGE / "kernels", package / "kernels", ignore=lambda *_: ["__pycache__"])
        shutil.copy(PACKAGE / "errors.py", package)
        (package / "__init__.py").touch()
        (package / "kernels/tiny_numpy.py").write_text(TINY_NUMPY)
        (package / "kernels/tiny_numba.py").write_text(TINY_NUMBA)
        with (package / "kernels/backend.py").open("a") as file:
            file.write("FAMILIES = ('tiny',)\n")
        (home / "compilers").touch()
        (home / "temp").mkdir()

    def start(self, code, *, before="", cwd=None, **variables):
        env = {k: v for k, v in os.environ.items() if not k.startswith(("PROCGEN_", "NUMBA_"))}
        env |= {"TEST_HOME": self.home, "XDG_CACHE_HOME": self.home / "cache"}
        env |= {"PYTHONPATH": "", "TMPDIR": self.home / "temp", **variables}
        prelude = f"import sys; sys.path.insert(0, {str(self.path)!r})\n{before}"
        command = [sys.executable, "-W", "error::ResourceWarning", "-c", prelude + GAME + code]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.games.append(
            subprocess.Popen(command, cwd=cwd or self.home, env=env, text=True, **pipes)
        )
        return self.games[-1]

    def run(self, code, **options):
        return finish(self.start(code, **options))

    def compilers(self):
        return [int(line) for line in (self.home / "compilers").read_text().split()]

    def let_compile(self):
        (self.home / "go").touch()

    def cached(self):
        return {file: file.stat().st_mtime_ns for file in self.home.rglob("*.nbc")}


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    yield machine
    machine.let_compile()
    for game in machine.games:
        with game:
            game.kill()


def finish(game):
    printed, complaints = game.communicate(timeout=120)
    assert (game.returncode, complaints) == (0, "")
    return printed.split("\n")[:-1]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def test_a_first_game_starts_on_numpy_and_switches_and_the_next_starts_on_numba(machine):
    game = machine.start("kernels.warm_up(); report(); assert 'numba' not in sys.modules\n"
                         "switch(); report()")  # fmt: skip
    until(machine.compilers)
    assert os.getpriority(os.PRIO_PROCESS, machine.compilers()[0]) >= background.NICENESS
    machine.let_compile()
    assert finish(game) == ["numpy 42", "numba 42"]
    assert machine.run("report()") == ["numba 42"]
    assert len(machine.compilers()) == 1


def test_a_short_script_takes_its_compiler_along_and_the_finished_kernels_stay(machine):
    script = machine.start("report(); sys.stdin.read()")
    until(machine.compilers)
    assert finish(script) == ["numpy 42"]
    assert not is_running(machine.compilers()[0])
    first = machine.cached()
    machine.let_compile()
    machine.run("switch()")
    assert len(first) == 1 and first.items() < machine.cached().items()


def test_the_compiler_ends_with_a_killed_game_even_if_a_fork_of_it_lives(machine):
    game = machine.start(
        "report(); input(); print(os.fork() or os.read(0, 1), flush=True); input()"
    )
    until(machine.compilers)
    print(file=game.stdin, flush=True)
    _, fork = game.stdout.readline(), int(game.stdout.readline())
    game.send_signal(signal.SIGKILL)
    until(lambda: not is_running(machine.compilers()[0]))
    assert is_running(fork)


def test_two_games_and_a_pool_of_workers_share_one_compiler(machine):
    pool = """
import multiprocessing, warnings
warnings.simplefilter("ignore", DeprecationWarning)  # of a fork beside a thread
report()
with multiprocessing.get_context("fork").Pool(2) as pool:
    pool.map(report, range(2))
    print(pool.map(switch, range(2)))
"""
    games = [machine.start("report(); print(switch())"), machine.start(pool)]
    assert [game.stdout.readline() for game in games] == ["numpy 42\n"] * 2
    until(machine.compilers)
    machine.let_compile()
    assert [finish(game)[-1] for game in games] == ["-1", "[-1, -1]"]
    assert len(machine.compilers()) == 1


@pytest.mark.parametrize("ending", ["", "if os.fork(): os.wait()\nelse: report(); os._exit(0)"])
def test_a_game_can_exit_or_fork_in_the_middle_of_the_load(machine, ending):
    machine.let_compile()
    code = """
import warnings
warnings.simplefilter("ignore", DeprecationWarning)
kernels.warm_up()
while "numba" not in sys.modules:
    time.sleep(0.001)
"""
    assert machine.run(code + ending) == ["numba 42"] * bool(ending)


def test_a_damaged_cache_is_mended_in_the_background(machine):
    machine.let_compile()
    assert machine.start("kernels.warm_up()", PROCGEN_BACKEND="numba").wait() == 0
    for file in machine.cached():
        file.write_bytes(file.read_bytes()[:20])
    assert machine.run("report(); switch(); report()") == ["numpy 42", "numba 42"]
    assert len(machine.compilers()) == 1


def test_an_edit_to_any_kernel_file_is_compiled(machine):
    assert machine.start("kernels.warm_up()", PROCGEN_BACKEND="numba").wait() == 0
    assert machine.run("report()") == ["numba 42"]
    (machine.path / "procgen/kernels/hashing.py").write_text("")
    assert machine.run("report()") == ["numpy 42"]


@pytest.mark.parametrize("home", ["cache", "compilers/a file is in the way"])
def test_from_a_zip_kernels_go_to_the_users_cache_or_else_the_temporary_folder(machine, home):
    machine.path = Path(shutil.make_archive(machine.home / "game", "zip", machine.path))
    machine.let_compile()
    assert machine.run("print(switch())", XDG_CACHE_HOME=machine.home / home) == ["-1"]
    places = {file.relative_to(machine.home).parts[0] for file in machine.cached()}
    assert places == {"cache" if home == "cache" else "temp"}


def test_where_no_folder_is_ours_numpy_serves_unless_numba_is_asked_for(machine):
    stranger = "import os; os.geteuid = lambda: os.getuid() + 1"
    code = "import threading; report(); print(threading.active_count())"
    assert machine.run(code, before=stranger) == ["numpy 42", "1"]
    insisting = machine.start("report()", before=stranger, PROCGEN_BACKEND="numba")
    assert insisting.communicate()[0] == "numba 42\n"
    assert not machine.cached()


def test_a_frozen_game_is_its_own_compiler_and_has_one_cache_for_all_folders(machine):
    # As PyInstaller does: the modules have relative file names, and the hook runs first.
    options = ["-q", "-b", "-s", machine.path, machine.path]
    subprocess.run([sys.executable, "-m", "compileall", *options], check=True)
    for source in machine.path.rglob("*.py"):
        source.unlink()
    executable = machine.home / "game"
    hook = (PACKAGE / "_pyinstaller/rthooks/pyi_rth_procgen.py").read_text()
    frozen = f"import sys\nsys.frozen, sys.executable = True, {str(executable)!r}\n{hook}"
    executable.write_text(f"#!{sys.executable}\n{frozen}\nsys.exit('a second game opened')")
    executable.chmod(0o755)
    machine.let_compile()
    assert machine.run("print(switch())", before=frozen) == ["-1"]
    assert machine.run("report()", before=frozen, cwd=machine.home / "temp") == ["numba 42"]


@pytest.mark.parametrize(
    ("executable", "frozen"), [("python", True), ("uwsgi", False), ("", False)]
)
def test_an_application_is_never_started_as_the_compiler(monkeypatch, executable, frozen):
    monkeypatch.setattr(sys, "executable", executable)
    monkeypatch.setattr(background.cache, "FROZEN", frozen)
    assert background.compiler_command() is None


def test_on_windows_the_compiler_has_no_console_and_the_lock_is_the_c_runtimes(monkeypatch):
    def locking(*_):
        raise PermissionError  # what `_locking` gives for a region that is held

    monkeypatch.setattr(background, "sys", SimpleNamespace(platform="win32", path=[]))
    monkeypatch.setattr(subprocess, "CREATE_NO_WINDOW", 0x08000000, raising=False)
    monkeypatch.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda _, **options: options)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
    options = background.start_compiler(["python"])
    assert options["creationflags"] == 0x08004000 and "process_group" not in options
    assert not background.try_lock(SimpleNamespace(fileno=lambda: 3))


def test_work_in_slices_pauses_until_it_is_hurried(monkeypatch):
    pauses, hurry = [], threading.Event()
    clock = SimpleNamespace(perf_counter=iter(range(10**6)).__next__, sleep=pauses.append)
    monkeypatch.setattr(background, "time", clock)
    with background.in_slices(hurry):
        [abs(n) for n in range(50)]
        hurry.set()
        unhurried = len(pauses)
        [abs(n) for n in range(50)]
    assert 50 <= unhurried == len(pauses)


def test_the_load_sets_off_no_full_collection_and_leaves_the_collector_as_it_was():
    gc.collect()
    full, count = gc.get_stats()[2]["collections"], len(gc.get_objects())
    with background.no_collection():
        kept = [[] for _ in range(count)]
    kept += [[] for _ in range(count // 10)]
    assert gc.get_stats()[2]["collections"] == full
    assert gc.isenabled() and gc.get_freeze_count() == 0


@pytest.mark.parametrize("rule", [{}, {"rule": "classic"}, {"rule": "classic", "shift": 5}])
def test_the_back_end_may_change_between_any_two_calls(monkeypatch, rule):
    def play():
        water = Water(lake(9, "smooth", **rule))
        water.splash(0.5, 0.25)
        for _ in range(60):
            water.update(1 / 60)
        area = World("default", 3).area(-40, -40, 96, 96)
        return water.heights(-12, -12, 24, 24).tobytes(), area.biomes.tobytes(), area.flow.tobytes()

    def load_either(family):
        with kernels.use_backend(random.choice(["numpy", "numba"])):
            return load(family)

    steady, load, random = play(), kernels.load, np.random.default_rng(0)
    monkeypatch.setattr(kernels, "load", load_either)
    assert any(steady[0]) and play() == steady
