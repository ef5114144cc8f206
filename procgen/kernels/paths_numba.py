"""The search of `paths_math`, compiled."""

from procgen.kernels import paths_math
from procgen.kernels.jit import inline, instead_of, kernel

SLICE = 8192  # nodes that take under a millisecond

inline(paths_math.neighbor)
inline(paths_math.enqueue)


@instead_of(paths_math.moves_after)
def _all_moves(_: int) -> tuple[tuple[int, ...], ...]:
    """A loop of fixed length is quicker here, and finds the same."""
    return paths_math.MOVES


_NODES = "i4[::1], u1[::1], u1[::1], i8[::1], i8[::1], u4[::1], i4[::1], i8[::1], i8[::1]"
explore = kernel(f"i8({_NODES}, UniTuple(i8, 9), i8)")(paths_math.explore)
trace = kernel("i8(u1[::1], i4[::1], i8, i8, i8, i8, i8[::1], i8[::1])")(paths_math.trace)
