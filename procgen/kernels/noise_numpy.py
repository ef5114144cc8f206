"""2-D noise in NumPy.

Work is cut into pieces that stay in the CPU's cache. Where a piece is small, its octaves are taken
together, since the cost of a NumPy call then outweighs its arithmetic.
"""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import Words, hash_axis
from procgen.kernels.noise_math import Octaves
from procgen.units import Doubles, Floats, Ints

PIECE = 2**15  # samples at a time, counting each octave's
DENSE = 1.5  # lattice points to a sample, up to which hashing them all is the quicker way
GRID_PIECE = 2**16  # tiles of a grid at a time
BAND = 2**14  # tiles normalized at a time, so that the temporary arrays are small

Corner = Callable[[Words], Any]  # from a lattice point's hashed coordinates to its random values
Lookup = Callable[[int, int], Any]


def grid(xs: Doubles, ys: Doubles, octaves: Octaves) -> Floats:
    """Noise at every pair of ``xs`` and ``ys``, which both ascend."""
    if octaves.basis not in (nm.VALUE, nm.PERLIN):
        x, y = np.meshgrid(xs, ys)
        return points(x.ravel(), y.ravel(), octaves).reshape(x.shape)
    out = np.empty((len(ys), len(xs)), np.float32)
    for columns in _pieces(len(xs), GRID_PIECE // 16):
        for rows in _pieces(len(ys), GRID_PIECE // len(xs[columns])):
            _grid_piece(xs[columns], ys[rows], octaves, out[rows, columns])
    return out


def warped_grid(
    xs: Doubles, ys: Doubles, warp_x: Floats, warp_y: Floats, strength: float, octaves: Octaves
) -> Floats:
    """Like `grid`, with each sample first pushed aside by two grids of noise."""
    x, y = nm.displace(xs, warp_x, strength), nm.displace(ys[:, None], warp_y, strength)
    return points(x.ravel(), y.ravel(), octaves).reshape(x.shape)


def points(x: Doubles, y: Doubles, octaves: Octaves) -> Floats:
    """Noise at the points (x[i], y[i])."""
    out = np.empty(len(x), np.float32)
    for part in _pieces(len(x), PIECE):
        total = np.zeros(len(x[part]), np.float32)
        for batch in _pieces(len(octaves.amplitudes), PIECE // len(total)):
            heights = octave_heights(x[part], y[part], octaves, batch)
            for weighted in nm.fold(heights, octaves.fractal) * octaves.amplitudes[batch, None]:
                total += weighted
        out[part] = nm.normalize(total, *octaves.normalization)
    return out


def octave_heights(x: Doubles, y: Doubles, octaves: Octaves, batch: slice) -> Any:
    """Some of the octaves at the points, unfolded and unweighted: [octave, point]."""
    transforms, basis = octaves.transforms[batch, :, :, None], octaves.basis
    if basis in (nm.VALUE, nm.PERLIN):
        along_u, along_v = x * transforms[:, 0, 0], y * transforms[:, 1, 1]
    else:
        along_u = x * transforms[:, 0, 0] + y * transforms[:, 0, 1]
        along_v = x * transforms[:, 1, 0] + y * transforms[:, 1, 1]
    column, u = split(along_u + transforms[:, 0, 2])
    row, v = split(along_v + transforms[:, 1, 2])
    lattice = _Lattice(column, row, octaves.keys[batch])
    if basis == nm.VALUE:
        return _value(lattice, u, v)
    if basis == nm.PERLIN:
        return _perlin(lattice, u, v)
    if basis == nm.SIMPLEX:
        return _simplex(lattice, u, v)
    return _cellular(lattice, u, v, basis)


def split(position: Doubles) -> tuple[Ints, Floats]:
    """Positions on a lattice, as whole cells and fractions of one. Overwrites ``position``."""
    cell = np.floor(position)
    position -= cell
    return cell.astype(np.int64), position.astype(np.float32)


def _pieces(length: int, most: int) -> Iterator[slice]:
    """Cut ``range(length)`` into the fewest even pieces of at most ``most``."""
    count = -(-length // max(most, 1))
    return (slice(length * i // count, length * (i + 1) // count) for i in range(count))


def _grid_piece(xs: Doubles, ys: Doubles, octaves: Octaves, out: Floats) -> None:
    """Blend each lattice row along x once; every output row is then a blend of two of those."""
    transforms, keys = octaves.transforms[..., None], octaves.keys.transpose(1, 2, 0)
    column, u = split(xs * transforms[:, 0, 0] + transforms[:, 0, 2])
    row, v = split(ys * transforms[:, 1, 1] + transforms[:, 1, 2])
    (columns, left), (rows, below) = _lattice_lines(column, keys[0]), _lattice_lines(row, keys[1])
    lattices = [row[:, None] + column for row, column in zip(rows, columns, strict=True)]
    blend = _perlin_grids if octaves.basis == nm.PERLIN else _value_grids
    # One block serves every octave: faulting in fresh memory would take as long as the arithmetic.
    total, *terms = np.empty((5, len(ys), len(xs)), np.float32)
    total.fill(0)
    heights = blend(lattices, left, below, u, v[..., None], terms)
    for height, amplitude in zip(heights, octaves.amplitudes, strict=True):
        height = nm.fold(height, octaves.fractal)
        height *= amplitude
        total += height
    for band in _pieces(len(ys), BAND // len(xs)):
        out[band] = nm.normalize(total[band], *octaves.normalization)


def _lattice_lines(cell: Ints, keys: Words) -> tuple[list[Words], Ints]:
    """List the lattice lines around samples in ascending cells ``cell[octave, sample]``, each once.

    Returns:
        Each octave's lines, scrambled; and where among them each sample's own line is. The line
        after it is always the next in the list.
    """
    place = np.zeros(cell.shape, np.intp)
    np.minimum(cell[:, 1:] - cell[:, :-1], 2).cumsum(axis=1, out=place[:, 1:])
    counts, octave = place[:, -1] + 2, np.arange(len(cell))[:, None]
    lines = np.zeros((len(cell), counts.max()), np.int64)
    lines[octave, place], lines[octave, place + 1] = cell, cell + 1
    hashed = hash_axis(lines, keys[..., None])
    return [line[:count] for line, count in zip(hashed, counts.tolist(), strict=True)], place


def _sides(corner: Corner, lattices: list[Words], left: Ints) -> Iterator[tuple[Floats, Floats]]:
    """For each octave, the values to the left and right of every sample, on each lattice row."""
    values = np.array(corner(np.concatenate(lattices, axis=None)))
    start = 0
    for lattice, before, after in zip(lattices, left, left + 1, strict=True):
        table = values[..., start : start + lattice.size].reshape(values.shape[:-1] + lattice.shape)
        yield table.take(before, -1, mode="clip"), table.take(after, -1, mode="clip")
        start += lattice.size


def _value_grids(
    lattices: list[Words], left: Ints, below: Ints, u: Floats, v: Floats, terms: list[Floats]
) -> Iterator[Floats]:
    pairs = _sides(nm.value_corner, lattices, left)
    for sides, row, faded_u, faded_v in zip(pairs, below, nm.fade(u), nm.fade(v), strict=True):
        lines = nm.lerp(*sides, faded_u)
        height = (lines[1:] - lines[:-1]).take(row, 0, terms[0], "clip")  # `nm.lerp`, in place
        height *= faded_v
        height += lines.take(row, 0, terms[1], "clip")
        yield height


def _perlin_grids(
    lattices: list[Words], left: Ints, below: Ints, u: Floats, v: Floats, terms: list[Floats]
) -> Iterator[Floats]:
    faded_u, weights, rows = nm.fade(u), nm.perlin_weights(v), (below, below + 1)
    for octave, sides in enumerate(_sides(nm.perlin_corner, lattices, left)):
        lines = nm.perlin_row(*sides, u[octave], faded_u[octave])
        for term, weight, (row, line) in zip(terms, weights, product(rows, lines), strict=True):
            line.take(row[octave], 0, term, "clip")  # `nm.perlin_between`, in place
            term *= weight[octave]
        first, second, third, fourth = terms
        first += second
        third += fourth
        first += third
        yield first


class _Lattice:
    """The lattice points around samples that lie in cells (column, row), both [octave, sample]."""

    def __init__(self, column: Ints, row: Ints, keys: Words) -> None:
        self.column, self.row, self.keys = column, row, keys.transpose(1, 2, 0)[..., None]

    def around(self, corner: Corner, first: int, last: int) -> Lookup:
        """A function from a step (dx, dy), each in first..last, to the values of that point."""
        left, bottom = self.column.min(axis=1) + first, self.row.min(axis=1) + first
        width = int((self.column.max(axis=1) - left).max()) + last + 1
        height = int((self.row.max(axis=1) - bottom).max()) + last + 1
        if width * height <= self.column.shape[1] * DENSE:
            return self._tabulate(corner, left[:, None], bottom[:, None], width, height)
        steps = np.arange(first, last + 1)[:, None, None]
        columns = hash_axis(self.column + steps, self.keys[0])
        rows = hash_axis(self.row + steps, self.keys[1])
        return lambda dx, dy: corner(columns[dx - first] + rows[dy - first])

    def _tabulate(
        self, corner: Corner, left: Ints, bottom: Ints, width: int, height: int
    ) -> Lookup:
        """Hash each lattice point under the samples once, and look the samples up in that."""
        columns = hash_axis(left + np.arange(width), self.keys[0])
        rows = hash_axis(bottom + np.arange(height), self.keys[1])
        table = np.array(corner((columns[:, None, :] + rows[:, :, None]).ravel()))
        first_rows = np.arange(len(rows))[:, None] * height
        own = (self.row - (bottom - first_rows)) * width + (self.column - left)
        return lambda dx, dy: table.take(own + (dy * width + dx), axis=-1, mode="clip")


def _value(lattice: _Lattice, u: Floats, v: Floats) -> Any:
    at, faded_u = lattice.around(nm.value_corner, 0, 1), nm.fade(u)
    below, above = (nm.lerp(at(0, dy), at(1, dy), faded_u) for dy in (0, 1))
    return nm.lerp(below, above, nm.fade(v))


def _perlin(lattice: _Lattice, u: Floats, v: Floats) -> Any:
    at, faded_u = lattice.around(nm.perlin_corner, 0, 1), nm.fade(u)
    below, above = (nm.perlin_row(at(0, dy), at(1, dy), u, faded_u) for dy in (0, 1))
    return nm.perlin_between(below, above, nm.perlin_weights(v))


def _simplex(lattice: _Lattice, u: Floats, v: Floats) -> Any:
    at, lower = lattice.around(nm.simplex_corner, 0, 1), u > v
    middle = np.where(lower, at(1, 0), at(0, 1))
    return nm.simplex_triangle(at(0, 0), middle, at(1, 1), u, v, lower.astype(np.float32))


def _site_and_value(total: Words) -> Any:
    return *nm.cell_site(total), nm.cell_value(total)


def _cellular(lattice: _Lattice, u: Floats, v: Floats, basis: int) -> Any:
    at = lattice.around(_site_and_value if basis == nm.CELL_VALUE else nm.cell_site, -1, 1)
    nearest = second = np.full(u.shape, np.inf, np.float32)
    value = np.zeros_like(u)
    to_columns = [np.float32(dx + 0.5) - u for dx in (-1, 0, 1)]
    for dy in (-1, 0, 1):
        to_row = np.float32(dy + 0.5) - v
        for dx in (-1, 0, 1):
            site = at(dx, dy)
            squared = nm.to_site(site, to_columns[dx + 1], to_row)
            if basis == nm.CELL_EDGE:
                second = np.minimum(second, np.maximum(nearest, squared))
            elif basis == nm.CELL_VALUE:
                value = np.where(squared < nearest, site[2], value)
            nearest = np.minimum(nearest, squared)
    if basis == nm.CELL_EDGE:
        return nm.cell_edge(np.sqrt(nearest), np.sqrt(second))
    return value if basis == nm.CELL_VALUE else nm.cell_distance(np.sqrt(nearest))
