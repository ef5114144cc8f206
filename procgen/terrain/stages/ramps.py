"""Choose where to cut through cliffs, so that they part no land that was joined without them.

One square is planned from a window around it. Within the square, all open ground that was joined
is joined again. On its border, every stretch that could be crossed still can be somewhere. The
squares on both sides see that stretch alike, so by those two rules any way that there was, however
long, has a counterpart.

Arrays cover the window, whose corner is on a block of the tiers. Tiles are (row, column).
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from procgen.terrain.masks import grown, regions, spread
from procgen.units import BiomeIds, Bools, Ints, Rect, Tile

POCKET_TILES = 40  # open ground between cliffs is made rock if it is less than this,
POCKET_SIDE = 12  # and if it is small enough for every square that it touches to see all of it
MARGIN = POCKET_SIDE + 4  # tiles of the window around the square
_LONGEST = 6  # tiles of a straight ramp


class Ramp(NamedTuple):
    """A cut through a cliff."""

    tiles: list[Tile]
    path: list[Tile]  # from open ground at its foot to open ground at its top
    box: Rect | None  # a straight one's lane, with the ground at both ends


class Ground(NamedTuple):
    """A window as the earlier stages left it, and the cliffs that would stand on it."""

    walkable: Bools
    water: Bools
    tiers: BiomeIds
    pieces: Ints  # a number for each piece of open ground that they would leave; 0 elsewhere
    luck: Callable[[Ints, Ints], Ints]  # a hash of tiles, which decides among equal places


def pockets(numbers: Ints, rock: Bools) -> Bools:
    """The numbered pieces of open ground beside a cliff that are not worth a ramp."""
    found = np.zeros_like(rock)
    for number in np.flatnonzero(np.bincount(numbers.ravel())[1:] < POCKET_TILES) + 1:
        tiles = np.nonzero(piece := numbers == number)
        found[tiles] = np.ptp(tiles, axis=1).max() < POCKET_SIDE and (grown(piece) & rock).any()
    return found


def ramps(ground: Ground) -> list[Ramp]:
    """The ramps that the square in the middle of a window needs."""
    walkable, is_open = ground.walkable.copy(), ground.pieces > 0
    found = []
    for pair, approach in list(_crossings(walkable, is_open, ground.water)):
        found.append(Ramp(pair, pair, None))
        walkable[*np.transpose(pair + approach)] = is_open[*np.transpose(pair)] = True
    pieces, before = (
        regions(is_open) if found else ground.pieces,
        np.zeros(walkable.shape, np.int64),
    )
    square = slice(MARGIN, -MARGIN), slice(MARGIN, -MARGIN)
    before[square] = 1 if walkable[square].all() else regions(walkable[square])
    joined = np.arange(pieces.max() + 1)  # each piece's lowest-numbered companion
    for number in range(1, before.max() + 1):
        wanted = np.flatnonzero(np.bincount(pieces[square][before[square] == number])[1:]) + 1
        apart = set(joined[wanted].tolist())
        for place in _straight_places(ground, is_open) if len(apart) > 1 else ():
            ends = {int(joined[pieces[end]]) for end in place.ends()}
            if len(ends) == 2 and ends <= apart:
                found.append(place.ramp())
                joined[joined == max(ends)] = min(ends)
                apart.remove(max(ends))
                if len(apart) == 1:
                    break
        while len(set(joined[wanted])) > 1:
            start = is_open & (joined[pieces] == joined[wanted[0]])
            # Rather through any dry ground of the square than up a waterfall.
            dry = np.pad(~ground.water[square], MARGIN)
            ways = (before == number) & dry, dry | is_open & (before > 0), before == number
            path = next(filter(None, (_crooked_path(start, is_open, each) for each in ways)))
            foot, top = sorted(joined[pieces[end]] for end in (path[0], path[-1]))
            joined[joined == top] = foot
            upward = 1 if ground.tiers[path[0]] <= ground.tiers[path[-1]] else -1
            found.append(Ramp(path[1:-1], path[::upward], None))
    return found


def _tile(first: int, second: int, flip: int) -> Tile:
    """Work along one axis serves for both: with a ``flip`` of -1, on transposed arrays."""
    return (first, second) if flip == 1 else (second, first)


def _crossings(
    walkable: Bools, is_open: Bools, water: Bools
) -> Iterator[tuple[list[Tile], list[Tile]]]:
    """A pair of tiles across each stretch of the square's border that cliffs would shut.

    It is in the middle, or else on the nearest bank, so as not to dam a river. The tiles between
    that and the stretch come with it.
    """
    along = slice(MARGIN, -MARGIN)
    for flip in 1, -1:
        masks = [m if flip == 1 else m.T for m in (walkable, is_open, ~water, walkable | ~water)]
        for row in MARGIN, len(walkable) - MARGIN:
            before, now, dry, fordable = (m[row - 1, along] & m[row, along] for m in masks)
            for first, last in _runs(before):
                if not now[first:last].any():
                    places = np.arange(*next(run for run in _runs(fordable) if run[1] >= last))
                    best = places[np.lexsort((abs(2 * places + 1 - first - last), ~dry[places]))[0]]
                    columns = [int(best), *range(best + 1, first), *range(last, best)]
                    tiles = [_tile(r, MARGIN + c, flip) for c in columns for r in (row - 1, row)]
                    yield tiles[:2], tiles[2:]


def _runs(line: Bools) -> Iterator[tuple[int, int]]:
    """Where each run of set tiles begins, and the first place past it."""
    return (run.span() for run in re.finditer(b"\1+", line.tobytes()))


class _Place(NamedTuple):
    """Where a straight ramp fits: its first landing's row and column, as `_tile` takes them."""

    flip: int
    row: int
    column: int
    length: int
    rises: bool  # away from that landing

    def ends(self) -> tuple[Tile, Tile]:
        flip, row, column, length, _ = self
        return _tile(row, column, flip), _tile(row + length + 1, column, flip)

    def ramp(self) -> Ramp:
        flip, row, column, length, rises = self
        rows = list(range(row, row + length + 2))[:: 1 if rises else -1]
        paved = rows[:-1] if length == 1 else rows[1:-1]  # none is shorter than it is wide
        tiles = [_tile(each, column + side, flip) for each in paved for side in (0, 1)]
        box = Rect(*_tile(column, row, flip), *_tile(2, length + 2, flip))
        return Ramp(tiles, [_tile(each, column, flip) for each in rows], box)


def _straight_places(ground: Ground, is_open: Bools) -> Iterator[_Place]:
    """Every dry cut two tiles wide from one tier to another, the best first.

    Plain cuts through a south face are best, since stairs can be seen there; then the shortest. The
    order is the same from every square, so neighbors that need a ramp tend to pick the same one.
    """
    lanes = cache(lambda flip: _lanes(ground, is_open, flip))
    for length, flip in [(2, 1), *product(range(1, _LONGEST + 1), (-1, 1))]:
        ends, cuts, tiers = lanes(flip)
        last = len(ends) - length - 1
        fits = ends[:last] & ends[-last:] & (tiers[:last] != tiers[-last:])
        for row in range(1, length + 1):
            fits &= cuts[row : row + last]
        rows, columns = fits.nonzero()
        if not len(rows):
            continue
        rises = tiers[rows, columns] < tiers[rows + length + 1, columns]
        luck = ground.luck(*(rows, 2 * columns)[::flip])
        for index in np.lexsort((luck, ~rises)).tolist():
            yield _Place(flip, int(rows[index]), 2 * int(columns[index]), length, rises[index])


def _lanes(ground: Ground, is_open: Bools, flip: int) -> tuple[Bools, Bools, BiomeIds]:
    """For each row of each pair of columns: a ramp may end there; may run through; its tier."""
    order = _tile(0, 1, flip)
    dry, free = (ground.walkable & ~ground.water).transpose(order), is_open.transpose(order)
    tiers = ground.tiers.transpose(order)[:, ::2]
    ends = (dry & free)[:, ::2] & (dry & free)[:, 1::2]
    cuts = dry[:, ::2] & dry[:, 1::2] & ~ends
    # Not where one could step off its side to another tier.
    differs = tiers[:, 1:] != tiers[:, :-1]
    cuts[:, 1:] &= ~(differs & free[:, 1:-1:2])
    cuts[:, :-1] &= ~(differs & free[:, 2::2])
    cuts[:, [0, -1]] = False
    return ends, cuts, tiers


def _crooked_path(start: Bools, is_open: Bools, through: Bools) -> list[Tile]:
    """The shortest way through rock from some open ground to any other; empty if there is none."""
    reached = [start]
    while not (arrived := reached[-1] & is_open & ~start).any():
        reached.append(spread(reached[-1], through | start, 1))
        if (reached[-1] == reached[-2]).all():
            return []
    row, column = np.argwhere(arrived)[0].tolist()
    path = [(row, column)]
    for earlier in reached[-2::-1]:
        row, column = path[-1]
        sides = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
        path.append(next(tile for tile in sides if earlier[tile]))
    return path
