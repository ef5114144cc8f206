"""The decorators that compile kernels. Only the numba back end imports this module.

A kernel compiles, or loads from the cache, when its module is imported, and never later. Where
there is no cache, it is compiled without; and what is damaged there is thrown away.
"""

import functools
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import overload, register_jitable

from procgen.kernels import cache

Function = TypeVar("Function", bound=Callable[..., Any])

DISABLED = bool(numba.config.DISABLE_JIT)

# No fastmath: it reorders and fuses float operations, and the bits would depend on the CPU.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLEE_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_ANNOUNCEMENT = "procgen: compiling the fast kernels; this takes several seconds"

_thread = threading.local()


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, for one numba signature alone, such as ``"void(f4[::1], i8)"``."""

    def cached(function: Function) -> Any:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(_moved_to_cache(function))
        try:
            dispatcher.compile(signature)
        except Exception:
            dispatcher.recompile()  # empties the kernel's cache
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return dispatcher

    def compile_now(function: Function) -> Function:
        with event.install_listener("numba:compile", _CompileListener()):
            with suppress(Exception):  # the cache's fault, or else the last attempt raises it too
                return cast(Function, cached(function))
            return cast(Function, numba.njit(signature, **_OPTIONS)(function))

    return compile_now


@contextmanager
def cached_only() -> Iterator[None]:
    """In this thread, make a kernel that is not in the cache raise LookupError."""
    _thread.cached_only = True
    try:
        yield
    finally:
        _thread.cached_only = False


def subroutine(function: Function) -> Function:
    """Let kernels call a plain function, which is compiled with them. Python still can too."""
    register_jitable(**_CALLEE_OPTIONS)(function)
    return function


def inline(function: Function) -> Function:
    """Like `subroutine`, but the call disappears, so that a loop around it can vectorize."""
    register_jitable(forceinline=True, **_CALLEE_OPTIONS)(function)
    return function


def instead_of(original: Callable[..., Any]) -> Callable[[Function], Function]:
    """Inline the decorated function wherever a kernel calls ``original``."""

    def register(function: Function) -> Function:
        options = {"forceinline": True, **_CALLEE_OPTIONS}
        overload(original, jit_options=options, strict=False)(lambda *_: function)
        return function

    return register


def _moved_to_cache(function: Any) -> FunctionType:
    """A copy of a function, whose source seems to be an empty file in our cache folder.

    numba caches beside the source. The real one may be in a zip; and in a frozen game its name is
    relative, which would give each working directory a cache of its own.
    """
    if not (folder := cache.folder()):
        raise OSError("no cache folder can be written")
    source = folder / f"{function.__module__.rpartition('.')[2]}.py"
    if not source.exists():
        source.touch()
    code = function.__code__.replace(co_filename=str(source))
    return FunctionType(code, function.__globals__, None, None, function.__closure__)


class _CompileListener(event.Listener):  # type: ignore[misc]
    """Hears of real compilations, in any thread, and not of loads from the cache."""

    def on_start(self, _: object) -> None:
        if getattr(_thread, "cached_only", False):
            raise LookupError("the kernel is not in the cache")
        _announce()

    def on_end(self, _: object) -> None:
        pass


@functools.cache
def _announce() -> None:
    if sys.stderr is not None:  # a windowed game has none
        with suppress(OSError, ValueError):
            print(_ANNOUNCEMENT, file=sys.stderr)
