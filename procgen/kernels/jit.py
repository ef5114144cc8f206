"""The decorators that compile kernels. Only the numba back end imports this module.

A kernel compiles, or loads from numba's cache, when its module is imported, and never later. The
cache lies beside the source, or else in the user's cache folder. Where neither can be written,
the kernel is compiled without it; and what is damaged there is thrown away.
"""

import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys
from numba.extending import overload, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it reorders and fuses float operations, and the bits would depend on the CPU.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_CALLEE_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_QUICK_CACHE_VERSIONS = {(0, minor) for minor in range(61, 69)}  # those that it was tried with
_ANNOUNCEMENT = "procgen: compiling the fast kernels; this takes several seconds"


def kernel(signature: Any) -> Callable[[Function], Function]:
    """Compile a function now, for one numba signature alone, such as ``"void(f4[::1], i8)"``."""

    def cached(function: Function) -> Function:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
        if numba.version_info.short in _QUICK_CACHE_VERSIONS:
            dispatcher._cache = _QuickCache(function)
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    def compile_now(function: Function) -> Function:
        function.__qualname__ += f"_{_source_digest():08x}"
        with event.install_listener("numba:compile", _Announcer()):
            with suppress(Exception):  # the cache's fault, or else the last attempt raises it too
                return cached(function)
            with suppress(Exception):
                caching.FunctionCache(function).flush()
                return cached(function)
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


def instead_of(original: Callable[..., Any]) -> Callable[[Function], Function]:
    """Inline the decorated function wherever a kernel calls ``original``."""

    def register(function: Function) -> Function:
        options = {"forceinline": True, **_CALLEE_OPTIONS}
        overload(original, jit_options=options, strict=False)(lambda *_: function)
        return function

    return register


@cache
def _source_digest() -> int:
    """A checksum of this folder's source, for the kernels' names in the cache.

    numba watches only a kernel's own file, and would miss an edit to what the kernel calls.
    """
    try:
        sources = sorted(Path(__file__).parent.glob("*.py"))
        return zlib.crc32(b"".join(source.read_bytes() for source in sources))
    except OSError:  # a frozen game has no source; there, numba watches the executable
        return 0


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, but for readying the whole compiler before it loads finished machine code.

    That is a quarter of numba's start-up, and our kernels need only its allocator. A real compile
    still readies the rest. This leans on numba's internals, so an untried version goes without.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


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
            print(_ANNOUNCEMENT, file=sys.stderr)
