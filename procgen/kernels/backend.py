"""Choose between the NumPy and the numba kernels, importing numba only on first use."""

import importlib
import importlib.util
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType

from procgen.errors import ProcgenError

BACKENDS = ("numpy", "numba")
FAMILIES = ("noise", "ripple")

_forced: str | None = None


def backend_name() -> str:
    """The back end in use: ``PROCGEN_BACKEND`` if set, else numba where it imports."""
    return _forced or _choose()


def load(family: str) -> ModuleType:
    """The module that holds one family of kernels for the back end in use."""
    return _module(family, backend_name())


def warm_up() -> None:
    """Compile every kernel now, so that none compiles in the middle of play."""
    for family in FAMILIES:
        load(family)


@contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Force a back end for the whole process, to compare the two."""
    global _forced
    before, _forced = _forced, name
    try:
        yield
    finally:
        _forced = before


@cache
def _module(family: str, backend: str) -> ModuleType:
    return importlib.import_module(f"procgen.kernels.{family}_{backend}")


@cache
def _choose() -> str:
    asked = os.environ.get("PROCGEN_BACKEND", "").strip().lower()
    if asked and asked not in BACKENDS:
        raise ProcgenError(f"PROCGEN_BACKEND must be numpy or numba, got {asked!r}")
    if asked == "numpy" or (not asked and importlib.util.find_spec("numba") is None):
        return "numpy"
    try:
        importlib.import_module("numba")
    except Exception as error:  # a broken install can raise anything
        if asked:
            message = f"PROCGEN_BACKEND is numba, but numba does not import: {error}"
            raise ProcgenError(message) from error
        warnings.warn(f"numba does not import ({error}); using NumPy", RuntimeWarning, stacklevel=2)
        return "numpy"
    return "numba"
