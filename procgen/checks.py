"""Checks on arguments. Each error names the argument, the rule, and the value that it got."""

import json
import math
import operator
import os
import reprlib
from collections.abc import Iterable
from contextlib import suppress
from typing import SupportsIndex

import numpy as np


def shown(value: object) -> str:
    """A value as a message quotes it: cut short if it is long.

    >>> shown(10**400)
    '100000000000000000...0000000000000000000'
    """
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number of thousands of digits"


def whole(name: str, value: SupportsIndex) -> int:
    """Check that the argument called ``name`` is an integer, and return it as a Python one."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, got {shown(value)}") from None


def finite(name: str, value: float) -> float:
    """Check that the argument called ``name`` is a finite number, and return it as a float."""
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        raise TypeError(f"{name} must be a number, got {shown(value)}") from None
    except OverflowError:
        pass
    raise ValueError(f"{name} must be a finite number, got {shown(value)}")


def at_least_zero(name: str, value: float) -> float:
    """Check that the argument called ``name`` is finite and not negative."""
    if finite(name, value) < 0:
        raise ValueError(f"{name} must not be negative, got {shown(value)}")
    return float(value)


def above_zero(name: str, value: float) -> float:
    """Check that the argument called ``name`` is finite and positive."""
    if finite(name, value) <= 0:
        raise ValueError(f"{name} must be above 0, got {shown(value)}")
    return float(value)


def in_range(name: str, value: int, low: int, high: int) -> int:
    """Check that the argument called ``name`` is an integer from ``low`` to ``high``."""
    number = whole(name, value)
    if not low <= number <= high:
        got = f"{number:,}" if abs(number) < 10**30 else shown(number)
        raise ValueError(f"{name} must be from {low:,} to {high:,}, got {got}")
    return number


def pair(name: str, point: Iterable[float]) -> tuple[float, float]:
    """Unpack the argument called ``name``, which must hold an x and a y."""
    try:
        x, y = point
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y), got {shown(point)}") from None
    return x, y


def path_fault(path: str | os.PathLike[str]) -> str | None:
    """Why no file can have this path, where Python would raise a ValueError and not an OSError."""
    try:
        return "a path cannot hold a NUL character" if b"\0" in os.fsencode(path) else None
    except UnicodeError:
        return "the path has a character that the file system cannot store"


def json_text(value: object) -> str:
    """A value as JSON, at one moment though another thread may be changing it. Nothing is lost."""
    with suppress(RecursionError):  # json tells a loop from mere depth
        _refuse_lossy(value)
    # All of this call is C, NumPy's part too, so no other thread runs until it is done.
    return json.dumps(value, allow_nan=False, default=operator.methodcaller("tolist"))


def _refuse_lossy(value: object) -> None:
    """JSON would quietly turn the key 1 into "1", and the game would not find it again."""
    if isinstance(value, dict):
        for key, item in dict(value).items():  # a copy, which no other thread changes
            if not isinstance(key, str):
                text = ",".join(map(str, key)) if isinstance(key, tuple) else str(key)
                raise TypeError(f"keys must be text, got {key!r}. Use one such as {text!r}")
            _refuse_lossy(item)
    elif isinstance(value, list | tuple):
        for item in value:
            _refuse_lossy(item)
    elif isinstance(value, np.generic | np.ndarray):
        if value.dtype.kind not in "biuf":
            _refuse_lossy(value.tolist())
    elif not isinstance(value, str | int | float | None):
        raise TypeError(f"it holds a {type(value).__name__}, {value!r:.40}")
