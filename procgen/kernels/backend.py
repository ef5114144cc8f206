"""Choose between the NumPy and the numba kernels, when the first one is needed.

Cached numba kernels are loaded then and there. If there are none yet, NumPy serves while they are
compiled in the background. The two give the same bits and keep no state, so the switch may come
between any two calls: ask `load` each time, and do not keep what it returns.
"""

import atexit
import importlib
import importlib.util
import logging  # noqa: F401 (see the fork handlers)
import os
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import Popen
from types import ModuleType

from procgen.errors import ProcgenError
from procgen.kernels import background, cache

BACKENDS = ("numpy", "numba")
# The quickest to compile come first.
FAMILIES = ("channel", "blur", "paths", "ripple", "scatter", "borders", "noise", "erosion")

_lock = threading.RLock()  # held to choose, to import numba's kernels, and to start the compiler
_hurry = threading.Event()  # someone waits for that lock
_forced: str | None = None
_chosen: str | None = None
_modules: dict[tuple[str, str], ModuleType] = {}
_compiler: Popen[bytes] | None = None
_switching = False  # a thread is getting numba ready


def backend_name() -> str:
    """The back end in use now: ``PROCGEN_BACKEND`` if set, else numba once it is ready."""
    if not (_forced or _chosen):
        with _lock:
            if not _chosen:
                _choose()
    return _forced or _chosen or "numpy"


def load(family: str) -> ModuleType:
    """The module that holds one family of kernels for the back end in use."""
    backend = backend_name()
    return _modules.get((family, backend)) or _import(family, backend)


def warm_up() -> None:
    """Load every kernel of the back end in use, so that none loads in the middle of play."""
    backend = backend_name()
    for family in FAMILIES:
        _import(family, backend)
    if backend == "numba":
        cache.mark_complete(True)


@contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Force a back end for the whole process, to compare the two. This waits for any compile."""
    global _forced
    if name not in BACKENDS:
        raise ValueError(f"the back end must be numpy or numba, got {name!r}")
    before, _forced = _forced, name
    try:
        yield
    finally:
        _forced = before


def _import(family: str, backend: str) -> ModuleType:
    name = f"procgen.kernels.{family}_{backend}"
    if backend == "numpy":
        module = importlib.import_module(name)
    else:
        _hurry.set()
        with _lock, _blame(f"numba cannot compile the {family} kernels"):
            module = importlib.import_module(name)
    _modules[family, backend] = module
    return module


@contextmanager
def _blame(problem: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a broken install can raise anything
        raise ProcgenError(f"{problem}: {background.first_line(error)}") from error


def _choose() -> None:
    global _chosen, _switching
    asked = os.environ.get("PROCGEN_BACKEND", "").strip().lower()
    if asked and asked not in BACKENDS:
        raise ProcgenError(f"PROCGEN_BACKEND must be numpy or numba, got {asked!r}")
    if asked == "numba":
        with _blame("PROCGEN_BACKEND is numba, but numba does not import"):
            importlib.import_module("numba")
    if asked or importlib.util.find_spec("numba") is None:
        _chosen = asked or "numpy"
    elif not (cache.is_complete() and _switch_to_cached()):
        _chosen = "numpy"
        if cache.folder() and (command := background.compiler_command()):
            _switching = True
            thread = threading.Thread(None, _switch_later, __name__, [command], daemon=True)
            with suppress(RuntimeError):  # Python is exiting
                thread.start()


def _switch_to_cached() -> bool:
    """Go over to numba's kernels, unless any would have to be compiled."""
    global _chosen
    try:
        from procgen.kernels import jit

        with jit.cached_only():
            for family in FAMILIES:
                name = f"procgen.kernels.{family}_numba"
                _modules[family, "numba"] = importlib.import_module(name)
    except Exception:  # the compiler will mend it, or say what is wrong
        cache.mark_complete(False)
        return False
    _chosen = "numpy" if jit.DISABLED else "numba"
    return True


def _switch_later(command: list[str]) -> None:
    global _switching
    try:
        _fill_cache(command)
        with _lock, background.no_collection(), background.in_slices(_hurry):
            if _switching and not _switch_to_cached():
                raise ProcgenError(f"numba cannot load its kernels from {cache.folder()}")
    except (OSError, ProcgenError) as error:
        if _switching:
            warnings.warn(f"{error}; using NumPy, which is slower", RuntimeWarning, 1)
    finally:
        _switching = False


def _fill_cache(command: list[str]) -> None:
    """Run the compiler, unless another process does: of all that share a cache, one at a time."""
    global _compiler
    with open(f"{cache.folder()}/lock", "ab", buffering=0) as lock_file:  # noqa: PTH123
        while not background.try_lock(lock_file):
            time.sleep(background.LOCK_RETRY)
        with _lock:
            if cache.is_complete() or not _switching:
                return
            compiler = _compiler = background.start_compiler(command)
        reason = compiler.communicate()[0].decode(errors="replace").strip()
        if compiler.returncode:
            raise ProcgenError(reason or f"numba's compiler ended with code {compiler.returncode}")


@atexit.register
def _stop() -> None:
    """End the compiler. A load is finished first, since exiting in the middle of LLVM can crash."""
    global _switching
    if _switching:
        _switching = False
        _hurry.set()
        with _lock:
            if _compiler:
                _compiler.kill()
                _compiler.wait()


def _before_fork() -> None:
    """Finish a load, whose half-imported modules would hang the child."""
    _hurry.set()
    _lock.acquire()
    _hurry.clear()


def _after_fork_in_child() -> None:
    """Leave the compiler to the parent, and choose anew: the thread was not copied."""
    global _chosen, _compiler, _switching
    if _switching:
        if _compiler and _compiler.stdout:
            _compiler.stdout.close()
        _chosen, _compiler, _switching = None, None, False
    _lock.release()


# Handlers that were registered later run earlier. Ours must run before that of `logging`, which
# takes a lock that importing numba needs.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_lock.release, after_in_child=_after_fork_in_child
    )
