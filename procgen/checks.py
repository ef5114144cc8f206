"""Checks on arguments. Each error names the argument, the rule, and the value that it got."""

import math
import operator
from collections.abc import Iterable
from typing import SupportsIndex


def whole(name: str, value: SupportsIndex) -> int:
    """Check that the argument called ``name`` is an integer, and return it as a Python one."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, got {value!r}") from None


def finite(name: str, value: float) -> float:
    """Check that the argument called ``name`` is a finite number, and return it as a float."""
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, got {value!r}") from None
    except OverflowError:
        pass
    raise ValueError(f"{name} must be a finite number, got {value!r}")


def at_least_zero(name: str, value: float) -> float:
    """Check that the argument called ``name`` is finite and not negative."""
    if finite(name, value) < 0:
        raise ValueError(f"{name} must not be negative, got {value!r}")
    return float(value)


def above_zero(name: str, value: float) -> float:
    """Check that the argument called ``name`` is finite and positive."""
    if finite(name, value) <= 0:
        raise ValueError(f"{name} must be above 0, got {value!r}")
    return float(value)


def in_range(name: str, value: int, low: int, high: int) -> int:
    """Check that the argument called ``name`` is an integer from ``low`` to ``high``."""
    number = whole(name, value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, got {number:,}")
    return number


def pair(name: str, point: Iterable[float]) -> tuple[float, float]:
    """Unpack the argument called ``name``, which must hold an x and a y."""
    try:
        x, y = point
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y), got {point!r}") from None
    return x, y
