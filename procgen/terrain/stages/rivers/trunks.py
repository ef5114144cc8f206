"""Great rivers: the same drainage on a coarser grid, and then each link led along its valley.

A cell is a square of ``CELL`` × ``CELL`` nodes, and its middle node stands for it in the coarse
drainage. Where enough cells drain through one, it holds a trunk. The trunk leaves by a gate, the
lowest place where it borders the next cell, and all that enters takes its lowest way there. So
each cell's part is planned from that cell and its borders alone, and trunks join but never cross.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.terrain.plans import Plans, Steps, stitched
from procgen.terrain.stages.rivers.drainage import (
    Costs,
    Drainage,
    Routing,
    drain,
    farthest_first,
    neighbors,
    route,
    sources,
    standing_water,
)
from procgen.terrain.stages.rivers.nodes import NodeGrid, Nodes
from procgen.units import Bools, Floats, Ints, Rect, Tile, square

CELL = 16  # nodes
COARSE = Routing(longest=44, unreached=3700)
_LOOKS = (1, 3, 8)  # cells away at which a cell's height is compared with others
COARSE_APRON = COARSE.reach + _LOOKS[-1] + 2  # cells
_IN_CELL = Routing(longest=2 * CELL, unreached=3500)
_REGION = 44  # cells that are solved together
# Where in a cell a gate may be, by the step to the next along that axis: 0, 1 or -1.
_GATES = np.arange(2, CELL - 2), np.array([CELL - 1]), np.array([0])

# The cost of entering a node, on the way through a cell.
_HEIGHT_COST = 40  # of its highest, against its lowest
_BORDER_COST = 30  # keeps the trunks of two cells apart
_PUDDLE_COST = 100
_WALL_COST = 4000  # of leaving the frame that parts one cell from the next


Gate = tuple[int, int, Tile]
"""The last node of a trunk in its cell, the next node, and the (row, column) of that one's cell."""


class Cells(NamedTuple):
    """The coarse drainage of a rectangle of cells, as arrays indexed ``[row, column]``."""

    x: Ints  # the tile of its middle node
    y: Ints
    east: NDArray[np.int8]  # the step to the next cell; both are 0 where no trunk leaves
    north: NDArray[np.int8]
    links: NDArray[np.int8]  # left before the sea
    catchment: Ints  # cells
    source_x: Ints  # the tile of the cell where its main stem rises
    source_y: Ints
    level: Floats  # at which its trunk leaves. It never rises from one cell to the next

    def sketches(self) -> Iterator[tuple[Tile, list[Any], Ints]]:
        """For maps, each trunk's curve around its cell's middle: that tile, and the catchment."""
        middles = np.stack([self.x, self.y], axis=2)
        along = np.linspace(0, 1, 5)[:, None]
        for row, column in np.argwhere((self.east | self.north)[2:-2, 2:-2]) + 2:
            after = row + self.north[row, column], column + self.east[row, column]
            last = after[0] + self.north[after], after[1] + self.east[after]
            first, bend, end = middles[row, column], middles[after], middles[last]
            curve = (1 - along) ** 2 * (first - bend) / 2 + along**2 * (end - bend) / 2 + bend
            yield (int(first[0]), int(first[1])), curve.tolist(), self.catchment[row, column]


class CoarseDrainage:
    """Finds which cells hold a trunk, and where each leads."""

    def __init__(self, nodes: NodeGrid, catchment: int, plans: Plans) -> None:
        self._nodes, self._catchment, self._plans = nodes, catchment, plans

    def cells(self, rect: Rect) -> Steps[Cells]:
        """Those of a rectangle."""
        # The origin is in the middle of a region, so that a game starts by solving one, not four.
        shifted = rect._replace(x=rect.x + _REGION // 2, y=rect.y + _REGION // 2)
        return Cells(*(yield from stitched(self._plans, self._solve, _REGION, shifted)))

    def _solve(self, x: int, y: int) -> Steps[Cells]:
        owned = Rect(x * _REGION - _REGION // 2, y * _REGION - _REGION // 2, _REGION, _REGION)
        window = owned.grown(COARSE_APRON)
        nodes = yield from self._nodes.window(window)
        drainage = yield from drain(nodes, _valley_costs(nodes), self._catchment, COARSE)
        (downstream, _, links, catchment, _, level), source = drainage, sources(drainage)
        step = (downstream - np.arange(len(downstream))) * (links > 0)
        step *= catchment >= self._catchment
        north, east = np.divmod(step + 1, window.width)
        small = (values.astype(np.int8) for values in (east - 1, north, links))
        level = np.minimum(level, nodes.elevation.ravel()[downstream])
        columns: tuple[Any, ...] = (
            nodes.x,
            nodes.y,
            *small,
            catchment,
            nodes.x.take(source),
            nodes.y.take(source),
            level,
        )
        part = owned.slices_in(window)
        return Cells(*(values.reshape(nodes.x.shape)[part].copy() for values in columns))


def _valley_costs(nodes: Nodes) -> Costs:
    """The cost of leaving each cell in each direction: the more cells lie below the next, the more.

    Samples so far apart skip whole hills, so their slopes say little. A steep price on high ground
    gathers the routes into a few valleys, where a gentle one would leave them side by side.
    """
    heights, width = nodes.elevation.ravel(), nodes.wet.shape[1]
    lower = np.zeros(heights.shape, np.int16)
    for offset in np.outer(_LOOKS, neighbors(width)).ravel():
        lower += np.roll(heights, offset) < heights
    entering = 1 + lower * lower // 3 + (nodes.bits.ravel() >> 16 & 1).astype(np.int16)
    return _link_costs(entering, width)


def _link_costs(entering: Costs, width: int) -> Costs:
    costs = np.array([np.roll(entering, -offset) for offset in neighbors(width)])
    costs[4:] += costs[4:] // 2  # the diagonals
    return costs


class Trunks:
    """The great rivers of a window of whole cells. They are right but for its outer two."""

    def __init__(self, nodes: Nodes, cells: Cells) -> None:
        self._nodes, self._cells = nodes, cells
        self._paths: list[tuple[list[int], int, Tile]] = []  # nodes, cells drained, and source
        self._next: dict[int, int] = {}
        self._levels: dict[int, float] = {}

    def lead(self) -> Steps[Bools]:
        """Lead each trunk through its cells, and return which nodes they pass."""
        cells, width = self._cells, self._nodes.wet.shape[1]
        gates = self._gates()
        places = sorted({*gates, *(after for _, _, after in gates.values())})
        yield
        ways = yield from self._ways(places, gates)
        heights = self._nodes.elevation.ravel()
        entries: dict[Tile, list[tuple[int, float, int, Tile]]] = defaultdict(list)
        for count, place in enumerate(sorted(places, key=lambda place: -cells.links[place])):
            gate, beyond, after = gates.get(place, (-1, -1, place))
            own = int(cells.source_x[place]), int(cells.source_y[place])
            entries[place].sort(key=lambda entry: (entry[2], entry[3] == own))  # the main stem last
            if not entries[place] and place in gates:
                entries[place].append((self._spring(place, ways), np.inf, 0, own))
            # Near the sea there is no level to keep up, as the next cell has none.
            lowest = float(cells.level[place]) if cells.links[place] > 1 else -np.inf
            for node, level, catchment, source in entries[place]:
                path = [node]
                while ways[path[-1]] != path[-1]:
                    path.append(int(ways[path[-1]]))
                for node, height in zip(path, heights[path].tolist(), strict=True):
                    level = max(min(level, height), lowest)
                    self._levels[node] = min(level, self._levels.get(node, level))
                self._next.update(pairwise(path))
                self._paths.append((path, catchment, source))
                if path[-1] == gate:
                    self._next[gate] = beyond
            if gate in self._next:
                level = lowest if cells.links[place] > 1 else self._levels[gate]
                entries[after].append((beyond, level, int(cells.catchment[place]), own))
            if count % 32 == 0:
                yield
        passed = np.zeros(width * len(self._nodes.wet), np.bool_)
        passed[list(self._levels)] = True
        return passed

    def join(self, drainage: Drainage, source_tiles: Ints | None) -> Steps[None]:
        """Write the trunks into the drainage and the sources of the lesser rivers."""
        downstream, upstream, links, catchment, is_river, level = drainage
        ranks, tributaries = farthest_first(links), np.minimum(catchment, CELL * CELL)
        catchment[:] = tributaries
        catchment[list(self._levels)] = 0
        for path, cells, source in self._paths:
            if source_tiles is not None:
                source_tiles[path] = source
            from_spring = np.minimum(tributaries[path].cumsum(), CELL * CELL)
            catchment[path] += cells * CELL * CELL if cells else from_spring
            links[path] = np.arange(len(path))[::-1] + (path[-1] in self._next)
        yield
        for node, height in self._levels.items():
            level[node] = height if node in self._next else min(height, level[node])
        for node in sorted(self._next, key=lambda node: (catchment[node], node)):
            downstream[node], upstream[self._next[node]] = self._next[node], node
            is_river[node] = True
        yield
        for rank in ranks[::-1]:  # no tributary lies below the water that it runs into
            level[rank] = np.maximum(level[rank], level[downstream[rank]])

    def _gates(self) -> dict[Tile, Gate]:
        """The gate of each cell that a trunk leaves, by its (row, column)."""
        cells, nodes, gates = self._cells, self._nodes, {}
        width, side = nodes.wet.shape[1], len(cells.east)
        heights, wet = nodes.elevation.ravel(), nodes.wet.ravel()
        for row, column in np.argwhere(cells.east | cells.north).tolist():
            east, north = int(cells.east[row, column]), int(cells.north[row, column])
            if 0 <= row + north < side and 0 <= column + east < side:
                inner = (CELL * row + _GATES[north]) * width + CELL * column + _GATES[east]
                outer = inner + east + north * width
                best = np.lexsort((np.maximum(heights[inner], heights[outer]), wet[inner]))[0]
                gates[row, column] = (
                    int(inner[best]),
                    int(outer[best]),
                    (row + north, column + east),
                )
        return gates

    def _ways(self, places: list[Tile], gates: dict[Tile, Gate]) -> Steps[Ints]:
        """Each node's next one toward its cell's gate or, near the sea, toward any of that."""
        nodes, width = self._nodes, self._nodes.wet.shape[1]
        ways = np.arange(nodes.wet.size)
        if not places:
            return ways
        rows, columns = np.array(places).T[:, :, None, None]
        within = np.arange(CELL)
        index = (CELL * rows + within[:, None]) * width + CELL * columns + within
        links, wet, heights = (
            self._cells.links[rows, columns],
            *(values.take(index) for values in (nodes.wet, nodes.elevation * np.float32(0.5))),
        )
        ends = np.isin(index, [gate for gate, _, _ in gates.values()])
        ends |= (links <= 1) & standing_water(nodes).take(index)
        ends[:, CELL // 2, CELL // 2] |= links[:, 0, 0] == 0  # wet, by the coarse drainage
        low, high = heights.min((1, 2), keepdims=True), heights.max((1, 2), keepdims=True)
        height = (heights - low) / np.maximum(high - low, np.float32(1e-30))
        entering = (height * np.float32(_HEIGHT_COST)).astype(np.int16) + 3
        entering += (nodes.bits.take(index) >> 16 & 15).astype(np.int16)
        entering += _PUDDLE_COST * (wet & ~ends) + _BORDER_COST * _is_border(within) * ~ends

        yield

        def framed(values: NDArray[Any]) -> NDArray[Any]:
            return np.pad(values, ((0, 0), (1, 1), (1, 1))).ravel()

        inside = framed(np.ones(index.shape, np.bool_))
        link_costs = _link_costs(framed(entering), CELL + 2)
        link_costs[:, ~inside] = _WALL_COST
        yield
        onward = yield from route(framed(ends), link_costs, CELL + 2, _IN_CELL)
        ways[index.ravel()] = framed(index)[onward[inside]]
        return ways

    def _spring(self, place: Tile, ways: Ints) -> int:
        """Where a trunk rises in a cell that none enters: just below its highest ground."""
        inner = square(place[1], place[0], CELL).grown(-2)
        heights = self._nodes.elevation[inner.y : inner.top, inner.x : inner.right]
        row, column = divmod(int(heights.argmax()), inner.width)
        return int(ways[(inner.y + row) * self._nodes.wet.shape[1] + inner.x + column])


def _is_border(within: Ints) -> Bools:
    at_edge = (within == 0) | (within == CELL - 1)
    return np.asarray(at_edge | at_edge[:, None])
