"""Grow one village on a window of real ground: a square, lanes, a pier, and buildings on them.

Everything is attached to what is paved already, and nothing is ever built on paving, so every door
is reached from the square. Arrays cover the window, and tiles are (x, y) from its corner.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from procgen.terrain.masks import count_near, grown, regions
from procgen.terrain.paths.grid import finding_cheapest_path
from procgen.terrain.plans import Steps
from procgen.terrain.stages.layouts import Layout
from procgen.units import Bools, Ints, Rect, Tile

RADIUS = 44  # tiles of the window around a site
_SHIFT = 12  # tiles by which the square may move off the site, toward room and toward a shore
_SHORTEST_LANE = 5  # tiles: a road starts only from a longer one, which is not trimmed below this
_FOOTPATH = 6  # tiles from a door to a lane, at most
_NO_PATH = np.uint8(100)
_WAYS = (1, 0), (-1, 0), (0, 1), (0, -1)


class Scale(NamedTuple):
    """A village's measures, in tiles."""

    square: int  # from its middle to its north edge
    lane: int  # across
    lane_lengths: tuple[int, int]
    first_row: int  # along a lane to where others branch east and west
    row: int  # between two of those
    row_lengths: tuple[int, int]
    pier: int
    outskirts: int  # from the square to where fields lie


ROOMY = Scale(4, 2, (16, 29), 6, 10, (7, 18), 6, 22)
COMPACT = Scale(2, 1, (12, 20), 2, 4, (6, 12), 3, 9)


class Plot(NamedTuple):
    """The ground that a village may use."""

    land: Bools  # lanes may run here
    buildable: Bools
    still_water: Bools
    luck: Ints  # a hash of each tile


class Building(NamedTuple):
    name: str
    layout: Layout
    rect: Rect


class Growth:
    """A village in the making. ``random`` gives the next of its own numbers, from 0 up to 1."""

    def __init__(self, plot: Plot, random: Callable[[], float], scale: Scale) -> None:
        self.plot, self._random, self._scale = plot, random, scale
        self._whole = Rect(0, 0, *plot.land.shape[::-1])
        self._land, self._free = plot.land.copy(), plot.buildable.copy()
        self._land[[0, -1]] = self._land[:, [0, -1]] = False  # so that nothing wraps round an edge
        self.paved, self.plaza, self.pier = np.zeros((3, *plot.land.shape), np.bool_)
        self.square = Rect(0, 0, 0, 0)
        self.buildings: list[Building] = []
        self._main_lanes: list[list[Tile]] = []
        self._rows: list[list[Tile]] = []  # the other lanes
        self._paths = np.zeros_like(self.paved)  # the paving to the doors and the pier
        self._ways_off = np.zeros_like(self.paved)  # where those leave a lane

    def lay_square(self, center: tuple[str, Layout] | None, wants_shore: bool) -> bool:
        """Pave the square where there is most room, and say whether there was any."""
        plot, height, spare = self.plot, self._scale.square, self._scale.lane - 1
        width = height + spare * int(2 * self._random())
        room = count_near(plot.buildable, 14)
        if wants_shore and plot.still_water.any():
            room += 2 * np.minimum(count_near(plot.still_water, 20), 120)
        room *= count_near(plot.buildable, width + 1) == (2 * width + 3) ** 2
        middle = Rect.around(*self._whole.middle, _SHIFT)
        row, column = divmod(int(room[self._part(middle)].argmax()), middle.width)
        x, y = middle.x + column, middle.y + row
        if not room[y, x]:
            return False
        numbers = regions(self._land)
        self._land &= numbers == numbers[y, x]
        self._free &= self._land
        self.square = Rect(x - width, y - height, 2 * width + 1, 2 * height + 1)
        up, across = np.ogrid[-height : height + 1, -width : width + 1]
        self.plaza[self._part(self.square)] = abs(up) + abs(across) < width + height - spare
        self.paved |= self.plaza
        post_x, post_y = signpost_tile(*self.anchor)
        self._land[post_y, post_x] = self._free[post_y, post_x] = False
        self._free[post_y - 2 : post_y, post_x - 1 : post_x + 2] = False  # so that no roof hides it
        if center:
            name, layout = center
            rect = layout.rect_at(0, 0)
            self._add(
                Building(
                    name, layout, layout.rect_at(x - rect.width // 2, y + spare - rect.height // 2)
                )
            )
        return True

    def lay_lanes(self) -> None:
        """Run lanes out of the square, and rows east and west from its north and south ones."""
        (x, y), square, scale = self.square.middle, self.square, self._scale
        starts = (
            (square.right - 1, y + 1 - scale.lane),
            (square.x + 1 - scale.lane, y + 1 - scale.lane),
            (x, square.top - 1),
            (x, square.y + 1 - scale.lane),
        )
        for start, way in zip(starts, _WAYS, strict=True):
            lane = self._lane(start, way, *scale.lane_lengths)
            (self._main_lanes if len(lane) > _SHORTEST_LANE else self._rows).append(lane)
            for fork in lane[scale.first_row :: scale.row] if way[1] else ():
                for side in _WAYS[:2]:
                    if self._random() < 0.7:
                        self._rows.append(self._lane(fork, side, *scale.row_lengths))

    def lay_pier(self) -> Steps[None]:
        """Build out from the nearest straight shore, if there is one, with a lane to it."""
        water, best, scale = self.plot.still_water, [], self._scale
        for dx, dy in _WAYS if water.any() else ():
            fits = _both(self._land, dy, dx)
            wide = ~grown(~_both(water, dy, dx))
            for length in range(1, scale.pier + 3):
                ahead = _both(water, dy, dx) if length < 3 else wide
                fits &= _moved(ahead, -dx * length, -dy * length)
            best += [(self._distance(x, y), x, y, dx, dy) for y, x in np.argwhere(fits).tolist()]
        if best:
            _, x, y, dx, dy = min(best)
            costs = np.where(self.paved, 1, 3) * self._land
            path = yield from finding_cheapest_path(costs, self.anchor, (x, y))
            if path and len(path) < RADIUS:
                for before, tile in pairwise([path[0], *path]):
                    self._pave(tile, before, self._paths)
                self.paved |= self._paths
                across = (scale.lane if step else 1 for step in (dy, dx))
                end = Rect(x + dx * scale.pier, y + dy * scale.pier, *across)
                self.pier[self._part(end.union(Rect(x, y, 1, 1)))] = True
                self._free &= ~grown(self.pier)

    def build(self, name: str, layouts: Sequence[Layout], *, outside: bool = False) -> bool:
        """Stand a building where its door is nearest to paving, and say whether there was room."""
        first = int(self._random() * len(layouts))
        taken = np.zeros(np.add(self.paved.shape, 1), np.int16)  # sums, from the lower left
        taken[1:, 1:] = (~self._free | self.paved).cumsum(0, np.int16).cumsum(1, np.int16)
        for layout in (*layouts[first:], *layouts[:first]):
            (x, y), size = layout.gate, layout.rect_at(0, 0)
            out = (0, -1) if y == 0 else (0, 1) if y == size.top - 1 else (1 if x else -1, 0)
            rows, columns, lengths, ways = self._footpaths(out)
            left, bottom = columns - x - out[0], rows - y - out[1]  # of the layout
            fits = np.flatnonzero(_is_clear(taken, left, bottom, size))
            if len(fits):
                far = self._distance(columns, rows)
                dislike = abs(far - self._scale.outskirts) if outside else far
                dislike += (self.plot.luck[rows, columns] + first) % 5 + 2 * lengths
                best = fits[dislike[fits].argmin()]
                (dx, dy), steps = _WAYS[ways[best]], np.arange(lengths[best] + 1)
                up, across = rows[best] + dy * steps, columns[best] + dx * steps
                self.paved[up, across] = self._paths[up, across] = True
                self._ways_off[up[-1], across[-1]] = True
                corner = int(left[best]), int(bottom[best])
                self._add(Building(name, layout, layout.rect_at(*corner)))
                return True
        return False

    def trim_lanes(self) -> None:
        """Take up paving that leads nowhere. Each lane ends just past the last way off it."""
        self.paved, laid, past = self.plaza | self._paths, self.paved, self._scale.lane + 1
        for lane in (*self._rows[::-1], *self._main_lanes):  # each before the one that it leaves
            used = [
                n
                for n, (x, y) in enumerate(lane)
                if self._ways_off[y - 1 : y + past, x - 1 : x + past].any()
            ]
            del lane[
                max(used[-1] + 1 if used else 0, _SHORTEST_LANE * (lane in self._main_lanes)) :
            ]
            for before, tile in pairwise(lane[:1] + lane):
                self._pave(tile, before, self.paved)
            if lane:
                self._ways_off[lane[0][::-1]] = True
        self.paved &= laid

    @property
    def gates(self) -> list[Tile]:
        """Where the lanes from the square end."""
        return [lane[-1] for lane in self._main_lanes]

    @property
    def anchor(self) -> Tile:
        """A tile of the square, south of whatever stands in its middle."""
        return self.square.middle[0], self.square.y + 1

    def walkways(self) -> Bools:
        """The paving that nothing stands on."""
        return np.asarray(self.paved & self._land)

    def doors(self) -> Iterator[Tile]:
        """The tile before each door."""
        for _, layout, rect in self.buildings:
            yield from ((rect.x + x, rect.y + y) for (x, y), *_ in layout.doorways)

    def _lane(self, tile: Tile, way: Tile, shortest: int, longest: int) -> list[Tile]:
        """Pave from a tile one way, drifting to one side, until it is long enough or is stopped."""
        (x, y), (dx, dy) = tile, way
        lane: list[Tile] = []
        drift, every = (-1, 1)[self._random() < 0.5], 4 + int(8 * self._random())
        for count in range(1, shortest + int((longest - shortest) * self._random())):
            before = lane[-1] if lane else (x, y)
            fits = self._whole.grown(-3).contains(x, y) and self._land[y : y + 2, x : x + 2].all()
            if not fits or (self._scale.lane == 1 and not self._land[before[1], x]):
                break
            self._pave((x, y), before, self.paved)
            lane.append((x, y))
            aside = drift * (count % every == 0)
            x, y = x + dx + aside * dy, y + dy + aside * dx
        return lane

    def _pave(self, tile: Tile, before: Tile, paved: Bools) -> None:
        width = self._scale.lane
        part = self._part(Rect(*tile, width, width))
        paved[part] |= self._land[part]
        if width == 1:  # its tiles join side to side
            paved[before[1], tile[0]] |= self._land[before[1], tile[0]]

    def _add(self, building: Building) -> None:
        self.buildings.append(building)
        self._land[self._part(building.rect)] = False
        # A way round it; and behind it room for its roof, which would hide a door.
        around = building.rect.grown(1)
        self._free[self._part(around._replace(height=around.height + 1))] = False

    def _footpaths(self, out: Tile) -> tuple[Ints, Ints, Ints, Ints]:
        """The tiles near paving: row, column, and the length and direction of the way there."""
        paved, side = self.walkways().ravel(), len(self.paved)
        ranks = np.where(paved, np.uint8(0), _NO_PATH)  # the length, then the direction
        for number, (dx, dy) in enumerate(_WAYS):
            tiles = np.flatnonzero(paved)
            for length in range(1, _FOOTPATH + 1) if (-dx, -dy) != out else ():
                tiles = tiles - (dx + dy * side)
                tiles = tiles[self._land.take(tiles)]
                ranks[tiles] = np.minimum(ranks.take(tiles), 4 * length + number)
        tiles = np.flatnonzero(ranks < _NO_PATH)
        return *np.divmod(tiles, side), *np.divmod(ranks.take(tiles).astype(np.int64), 4)

    def _distance(self, x: Ints | int, y: Ints | int) -> Ints:
        across, up = np.abs(x - self.square.middle[0]), np.abs(y - self.square.middle[1])
        return np.asarray(np.maximum(across, up) + np.minimum(across, up) // 2)

    def _part(self, rect: Rect) -> tuple[slice, slice]:
        return (rect.overlap(self._whole) or Rect(0, 0, 0, 0)).slices_in(self._whole)


def signpost_tile(x: int, y: int) -> Tile:
    """The place at the edge of the square that is kept for a signpost, by the village's anchor."""
    return x - 3, y - 1


def _moved(mask: Bools, dx: int, dy: int) -> Bools:
    """The mask shifted east and north, with nothing coming in at the edges."""
    moved, whole = np.zeros_like(mask), Rect(0, 0, *mask.shape[::-1])
    if part := whole.overlap(whole._replace(x=dx, y=dy)):
        moved[part.slices_in(whole)] = mask[part.slices_in(whole._replace(x=dx, y=dy))]
    return moved


def _both(mask: Bools, dx: int, dy: int) -> Bools:
    """Where a tile is set, and so is the next to the east or the north."""
    return mask & _moved(mask, -abs(dx), -abs(dy))


def _is_clear(sums: Ints, left: Ints, bottom: Ints, size: Rect) -> Bools:
    """Which rectangles of a size are inside a table of sums, and have nothing on them."""
    inside = Rect(0, 0, len(sums) - size.width, len(sums) - size.height).contains(left, bottom)
    corner, up = bottom * len(sums) + left, size.height * len(sums)
    near, across, above, far = (
        sums.take(corner + offset, mode="clip") for offset in (0, size.width, up, up + size.width)
    )
    return np.asarray(inside & (near + far == across + above))
