"""Choose between the NumPy and the numba kernels, importing numba only on first use."""

import importlib
import importlib.util
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from procgen.errors import ProcgenError
from procgen.kernels.heap import keep_scratch_memory

BACKENDS = ("numpy", "numba")
FAMILIES = ("noise", "channel", "scatter", "borders", "blur", "ripple")

_lock = threading.RLock()  # threads that start together compile once, and warn once
_forced: str | None = None
_chosen: str | None = None
_modules: dict[tuple[str, str], ModuleType] = {}


def backend_name() -> str:
    """The back end in use: ``PROCGEN_BACKEND`` if set, else numba where it works."""
    global _chosen
    if not (_forced or _chosen):
        with _lock:
            _chosen = _chosen or _choose()
    return _forced or _chosen or "numpy"


def load(family: str) -> ModuleType:
    """The module that holds one family of kernels for the back end in use."""
    return _modules.get((family, backend_name())) or _import(family)


def warm_up() -> None:
    """Compile every kernel now, so that none compiles in the middle of play."""
    for family in FAMILIES:
        load(family)


@contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Force a back end for the whole process, to compare the two."""
    global _forced
    if name not in BACKENDS:
        raise ValueError(f"the back end must be numpy or numba, got {name!r}")
    before, _forced = _forced, name
    try:
        yield
    finally:
        _forced = before


def _asked() -> str:
    asked = os.environ.get("PROCGEN_BACKEND", "").strip().lower()
    if asked and asked not in BACKENDS:
        raise ProcgenError(f"PROCGEN_BACKEND must be numpy or numba, got {asked!r}")
    return asked


def _choose() -> str:
    asked = _asked()
    if asked == "numpy" or (not asked and importlib.util.find_spec("numba") is None):
        return "numpy"
    try:
        numba = importlib.import_module("numba")
        return "numpy" if numba.config.DISABLE_JIT and not asked else "numba"
    except Exception as error:  # a broken install can raise anything
        _give_up_on_numba("numba does not import", error)
        return "numpy"


def _import(family: str) -> ModuleType:
    with _lock:
        keep_scratch_memory()
        backend = backend_name()
        try:
            module = importlib.import_module(f"procgen.kernels.{family}_{backend}")
        except Exception as error:
            if backend == "numpy" or _forced:
                raise
            _give_up_on_numba(f"numba cannot compile the {family} kernels", error)
            return _import(family)
        _modules[family, backend] = module
        return module


def _give_up_on_numba(problem: str, error: Exception) -> None:
    """Go on with NumPy, which gives the same bits, unless the user insisted on numba."""
    global _chosen
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    if _asked():
        raise ProcgenError(f"PROCGEN_BACKEND is numba, but {problem}: {reason}") from error
    _chosen = "numpy"
    warnings.warn(f"{problem} ({reason}); using NumPy, which is slower", RuntimeWarning, 2)
