"""The small value-noise generator that this project grew from, reproduced exactly.

It rests on ``sin``, whose last bit can differ between CPUs, so it is outside the promise of the
same bits everywhere.

>>> noise = ClassicNoise.from_tables(mults=[1.0] * 20, adds=[0.0] * 20)
>>> round(noise.lattice(1, 2), 6)  # abs(sin(1 + 2))
0.14112
>>> noise.at(1, 2) == noise.lattice(1, 2)
True
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from procgen.kernels.noise_math import fade
from procgen.noise.arguments import flat_points, number, octave_count
from procgen.noise.seeds import derive
from procgen.units import Doubles

TABLE_SIZE = 20
TABLE_LIMIT = 1000  # every entry is at least 0 and less than this
MAX_DIMENSIONS = 20  # each one doubles the corners to blend


class ClassicNoise:
    """Value noise from two tables of 20 numbers, in float64 and up to 20 dimensions.

    Args:
        seed: Any int or str. The tables are drawn from it.
    """

    def __init__(self, seed: int | str = 0) -> None:
        self._mults, self._adds = _draw(seed, "mults"), _draw(seed, "adds")

    @classmethod
    def from_tables(cls, mults: Iterable[float], adds: Iterable[float]) -> Self:
        """The generator with these tables, each of 20 numbers in [0, 1000)."""
        noise = cls.__new__(cls)
        noise._mults, noise._adds = _check("mults", mults), _check("adds", adds)
        return noise

    @property
    def mults(self) -> tuple[float, ...]:
        """The table of multipliers."""
        return tuple(self._mults.tolist())

    @property
    def adds(self) -> tuple[float, ...]:
        """The table of offsets."""
        return tuple(self._adds.tolist())

    def lattice(self, *integers: ArrayLike) -> Any:
        """The value in [0, 1) at whole coordinates: a float, or an array if any of them is one.

        It is ``abs(sin(Σ floor(v + adds[k]) * mults[k])) mod 1``, over each coordinate v, with
        ``k = (i + v) mod 20`` for the i-th coordinate, counted from 1.
        """
        axes, shape = _points(integers)
        for axis in axes:
            if (broken := axis[axis != np.floor(axis)]).size:
                raise ValueError(f"lattice coordinates must be whole numbers, got {broken[0]}")
        return _shaped(self.octave(axes), shape)

    def at(self, *coordinates: ArrayLike, octaves: int = 1) -> Any:
        """The plain sum of octaves, each twice as fine and half as strong as the last: 0 to 2."""
        axes, shape = _points(coordinates)
        total = np.zeros_like(axes[0])
        for octave in range(octave_count("octaves", octaves)):
            total += self.octave([axis * 2.0**octave for axis in axes]) * 0.5**octave
        return _shaped(total, shape)

    def octave(self, axes: Sequence[Doubles]) -> Doubles:
        """One octave at unchecked coordinates, which broadcast. For this package's own use."""
        cells = [np.floor(axis) for axis in axes]
        terms = [(self._term(i, cell), self._term(i, cell + 1)) for i, cell in enumerate(cells, 1)]
        fades = [fade(axis - cell) for axis, cell in zip(axes, cells, strict=True)]

        def blend(axis: int, angle: Any) -> Any:
            if axis == len(axes):
                return np.abs(np.sin(angle)) % 1
            start, end = (blend(axis + 1, angle + term) for term in terms[axis])
            return start + fades[axis] * (end - start)

        heights: Doubles = blend(0, 0.0)
        return heights

    def _term(self, axis: int, cell: Doubles) -> Any:
        entry = (cell % TABLE_SIZE + axis).astype(np.intp) % TABLE_SIZE
        return np.floor(cell + self._adds[entry]) * self._mults[entry]


def _points(coordinates: tuple[ArrayLike, ...]) -> tuple[list[Doubles], tuple[int, ...]]:
    if not coordinates:
        raise ValueError("classic noise needs at least one coordinate, got none")
    if len(coordinates) > MAX_DIMENSIONS:
        raise ValueError(
            f"classic noise takes at most {MAX_DIMENSIONS} coordinates, got {len(coordinates)}"
        )
    return flat_points(coordinates)


def _shaped(values: Doubles, shape: tuple[int, ...]) -> Any:
    return values.reshape(shape) if shape else float(values[0])


def _draw(seed: int | str, name: str) -> Doubles:
    shares = [(derive(seed, "classic", name, i) >> 16) / 2**48 for i in range(TABLE_SIZE)]
    return np.array([share * TABLE_LIMIT for share in shares])


def _check(name: str, table: Iterable[float]) -> Doubles:
    if not isinstance(table, Iterable):
        raise TypeError(f"{name} must be a list of {TABLE_SIZE} numbers, got {table!r}")
    entries = [number(f"each of {name}", entry, 0, TABLE_LIMIT) for entry in table]
    if len(entries) != TABLE_SIZE:
        raise ValueError(f"{name} must hold {TABLE_SIZE} numbers, got {len(entries)}")
    if TABLE_LIMIT in entries:
        raise ValueError(f"each of {name} must be less than {TABLE_LIMIT}, got {TABLE_LIMIT}")
    return np.array(entries)
