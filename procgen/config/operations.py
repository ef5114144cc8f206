"""The arithmetic that formulas are made of.

Every operation is built from ``+ - * /``, ``sqrt``, ``floor``, ``min``, ``max`` and comparisons,
in a fixed order, so it gives the same bits on every CPU. The operands of one operation all have
the same type, float32 or float64, and so has its result.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

Value = Any  # a NumPy array or scalar
Operation = Callable[..., Value]


def divide(a: Value, b: Value) -> Value:
    """``a / b``, and 0 where b is 0."""
    zero = b == 0
    return np.where(zero, 0, a / b) if zero.any() else a / b


def root(value: Value) -> Value:
    """The square root, and 0 for a negative."""
    return np.sqrt(np.maximum(value, 0))


def clamp(value: Value, low: Value, high: Value) -> Value:
    """The value, held within low..high."""
    return np.minimum(np.maximum(value, low), high)


def lerp(a: Value, b: Value, t: Value) -> Value:
    """The point that is ``t`` of the way from a to b."""
    return a + (b - a) * t


def smoothstep(start: Value, end: Value, value: Value) -> Value:
    """0 up to start, 1 from end on, and ``3t² − 2t³`` between."""
    t = clamp(divide(value - start, end - start), 0, 1)
    return t * t * (3 - 2 * t)


def curve(value: Value, *points: Value) -> Value:
    """Straight lines through (x0, y0), (x1, y1) and so on; level beyond both ends."""
    xs, ys = np.array(points[::2]), np.array(points[1::2])
    slopes = np.zeros_like(ys)
    slopes[:-1] = divide(np.diff(ys), np.diff(xs))
    value = clamp(value, xs[0], xs[-1])
    passed = np.zeros(np.shape(value), np.uint8)
    for x in xs[1:]:
        passed += (value >= x).view(np.uint8)
    piece = passed.astype(np.intp)
    return ys.take(piece) + (value - xs.take(piece)) * slopes.take(piece)


def comparison(tests: list[Operation]) -> Operation:
    """The operation for a chain such as ``a < b <= c``: 1 where it all holds, else 0."""

    def compare(*values: Value) -> Value:
        links = (test(a, b) for test, a, b in zip(tests, values, values[1:], strict=False))
        return reduce(np.logical_and, links).astype(values[0].dtype)

    return compare


class Function(NamedTuple):
    """Something that a formula may call. ``arguments`` is None where the count is free."""

    apply: Operation
    arguments: int | None
    usage: str


FUNCTIONS = {
    "min": Function(lambda *values: reduce(np.minimum, values), None, "min(a, b, ...)"),
    "max": Function(lambda *values: reduce(np.maximum, values), None, "max(a, b, ...)"),
    "abs": Function(np.abs, 1, "abs(v)"),
    "floor": Function(np.floor, 1, "floor(v)"),
    "sqrt": Function(root, 1, "sqrt(v)"),
    "clamp": Function(clamp, 3, "clamp(v, low, high)"),
    "lerp": Function(lerp, 3, "lerp(a, b, t)"),
    "smoothstep": Function(smoothstep, 3, "smoothstep(start, end, v)"),
    "curve": Function(curve, None, "curve(v, x0, y0, x1, y1, ...)"),
}
