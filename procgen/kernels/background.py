"""Get the numba kernels ready without slowing the game's frames.

Compiling would hold the GIL for seconds, so another process does it, and leaves the kernels in the
cache. Loading them must happen in the game's process, where a thread does it in short slices.
"""

import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, NoReturn

from procgen.kernels import cache

FROZEN_FLAG = "--procgen-compile-kernels"  # what `_pyinstaller/rthooks` looks for
NICENESS = 10  # of the compiler, on POSIX
HEARTBEAT = 0.05  # seconds between the compiler's checks that its game still runs
LOCK_RETRY = 0.25  # seconds
SLICE, PAUSE = 0.0005, 0.002  # seconds that the loading thread works, and then sleeps
FROZEN_BY_PYTHON = 1000  # objects: `gc.get_freeze_count` is under this until a game calls `freeze`


def compiler_command() -> list[str] | None:
    """What runs `compiler_main`. None if our executable is an application that would just open."""
    if hasattr(sys, "procgen_runtime_hook"):
        return [sys.executable, FROZEN_FLAG]
    if cache.FROZEN or not Path(sys.executable or "").name.lower().startswith("python"):
        return None
    return [sys.executable, "-P", "-c", f"import {__name__} as b; b.compiler_main()"]


def start_compiler(command: list[str]) -> subprocess.Popen[bytes]:
    """Start the compiler at a low priority, with no console, and out of reach of Ctrl+C."""
    options: dict[str, Any] = {"process_group": 0}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        options = {"creationflags": flags}
    path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    process = subprocess.Popen(
        command,
        bufsize=0,  # a buffer has a lock, which a fork could copy while it is held
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
        **options,
    )
    if sys.platform != "win32":
        with suppress(OSError):  # the game's own priority is lower still
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
    return process


def compiler_main() -> NoReturn:
    """Fill the cache. If that fails, print why, and exit with status 1."""
    from procgen import kernels

    threading.Thread(target=_exit_with_the_game, daemon=True).start()
    try:
        with kernels.use_backend("numba"):
            kernels.warm_up()
    except Exception as error:
        os.write(1, first_line(error).encode(errors="replace"))
        os._exit(1)
    os._exit(0)


def first_line(error: BaseException) -> str:
    """The gist of an error. numba's run to pages."""
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _exit_with_the_game() -> None:
    """Write to the game's pipe until that fails, as it does however the game has ended.

    Waiting in a read would be simpler, but on Windows that can block the loading of DLLs.
    """
    with suppress(OSError):
        while os.write(1, b"\n"):
            time.sleep(HEARTBEAT)
    os._exit(1)


def try_lock(file: IO[bytes]) -> bool:
    """Lock a file until it is closed or this process ends. A fork does not inherit the lock."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def in_slices(hurry: threading.Event) -> Iterator[None]:
    """Make this thread sleep most of the time, until ``hurry`` is set.

    A game gives up the GIL at every GL call, and a busy thread would keep it for 5 ms each time.
    An import has no place to pause, so the pauses go in the hook that profilers use.
    """
    pause_at = 0.0

    def pause(*_: object) -> None:
        nonlocal pause_at
        if time.perf_counter() > pause_at:
            if hurry.is_set():
                sys.setprofile(None)
            time.sleep(PAUSE)
            pause_at = time.perf_counter() + SLICE

    sys.setprofile(pause)
    try:
        yield
    finally:
        sys.setprofile(None)


@contextmanager
def no_collection() -> Iterator[None]:
    """Keep numba's many new objects from setting off a full garbage collection, of some 50 ms."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        game_froze = gc.get_freeze_count() > FROZEN_BY_PYTHON
        gc.freeze()
        if not game_froze:
            gc.unfreeze()  # all are now in the oldest generation, and none counts as new there
        if was_enabled:
            gc.enable()
