"""Checks on what callers pass to the noise classes."""

import math
import operator
from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from procgen.units import WORLD_LIMIT, Doubles

LIMIT = 2 * WORLD_LIMIT  # tiles: room for the aprons and overviews that look past the world's edge
MAX_OCTAVES = 32
MAX_SAMPLES = 2**28  # in one call: a gibibyte of float32


def number(name: str, value: Any, least: float, most: float) -> float:
    """Check a setting that is a number from ``least`` to ``most``."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, got {value!r}")
    if value < least or not value <= most:
        raise ValueError(f"{name} must be from {least:g} to {most:g}, got {value!r}")
    return float(value)


def octave_count(name: str, value: Any) -> int:
    """Check a number of octaves."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, got {value!r}")
    number(name, value, 1, MAX_OCTAVES)
    return operator.index(value)


def choice(name: str, value: Any, choices: Collection[str]) -> None:
    """Check a setting that is one of a few words."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}; got {value!r}")


def check_size(shape: tuple[int, ...]) -> None:
    """Refuse a result of this shape if it is too large."""
    if math.prod(shape) > MAX_SAMPLES:
        raise ValueError(
            f"one call gives at most {MAX_SAMPLES:,} samples of noise (16384×16384), got "
            f"{'×'.join(map(str, shape))}; ask for it in pieces"
        )


def flat_points(coordinates: tuple[ArrayLike, ...]) -> tuple[list[Doubles], tuple[int, ...]]:
    """Check and broadcast coordinates. Returns them as flat float64 arrays, and their shape."""
    axes = [_axis(coordinate) for coordinate in coordinates]
    if any(axis.shape != axes[0].shape for axis in axes):
        check_size(np.broadcast_shapes(*(axis.shape for axis in axes)))
        axes = [axis.copy() for axis in np.broadcast_arrays(*axes)]
    return [axis.ravel() for axis in axes], axes[0].shape


def _axis(coordinate: ArrayLike) -> Doubles:
    if isinstance(coordinate, int | float) and -LIMIT <= coordinate <= LIMIT:
        return np.array(coordinate, np.float64)
    given = np.asarray(coordinate)
    check_size(given.shape)
    if given.dtype.kind not in "biuf" and not all(isinstance(each, Real) for each in given.flat):
        raise TypeError(f"coordinates must be real numbers, got {coordinate!r}")
    for extreme in (given.min(), given.max()) if given.size else ():
        if not -LIMIT <= np.asarray(extreme).item() <= LIMIT:
            raise ValueError(f"noise coordinates must be finite and within ±2^41, got {extreme}")
    return given.astype(np.float64, copy=False)
