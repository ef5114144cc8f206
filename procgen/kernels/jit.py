"""The decorators that compile kernels. Only the ``*_numba`` modules import this one.

A kernel compiles, or loads from numba's cache, when its module is imported, and never later. The
cache lies beside the source, or else in the user's cache folder. Where neither can be written,
or what is there is damaged, the kernel is compiled without it.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it reorders and fuses float operations, and the bits would depend on the CPU.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLEE_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, for one numba signature alone, such as ``"void(f4[::1], i8)"``."""

    def compile_now(function: Function) -> Function:
        with event.install_listener("numba:compile", _Announcer()):
            with suppress(Exception):  # the cache's fault, or else the next attempt raises it too
                return cast(Function, numba.njit(signature, cache=True, **_OPTIONS)(function))
            return cast(Function, numba.njit(signature, **_OPTIONS)(function))

    return compile_now


def subroutine(function: Function) -> Function:
    """Let kernels call a plain function, which is compiled with them. Python still can too."""
    register_jitable(**_CALLEE_OPTIONS)(function)
    return function


def inline(function: Function) -> Function:
    """Like `subroutine`, but the call disappears, so that a loop around it can vectorize."""
    register_jitable(forceinline=True, **_CALLEE_OPTIONS)(function)
    return function


class _Announcer(event.Listener):  # type: ignore[misc]
    """Hears of real compilations, and not of loads from the cache."""

    def on_start(self, _: object) -> None:
        _announce()

    def on_end(self, _: object) -> None:
        pass


@cache
def _announce() -> None:
    if sys.stderr is not None:  # a windowed game has none
        with suppress(OSError, ValueError):
            print("procgen: compiling the fast kernels (a few seconds)...", file=sys.stderr)
