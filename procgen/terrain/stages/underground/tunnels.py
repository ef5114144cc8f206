"""Dig tunnels that join everything on a level.

Each square has a hub in its widest cavern, and a crossing on each side that both neighbors choose
alike. The cheapest ways on a coarse grid join the hub to those crossings, and to the square's
entrances, dungeon and other caverns. They keep to open ground, and cut rock where that is shorter.
So the whole level is one network, and no square needs to know of another's entrances.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.tiled.contents import SOLID
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import count_near, grown, spread
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule, Region
from procgen.terrain.stages import BuiltInStage
from procgen.terrain.stages.underground import SEARCH_RADIUS, SIDE, features_before, shared_out
from procgen.terrain.stages.underground.landings import RADIUS
from procgen.units import Bools, Ints, Rect, Tile, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_CELL = 4  # tiles between the points of the grid
_CELLS, _PAD = SIDE // _CELL, 2  # in a square's side, and around it
_OPEN, _BY_A_WALL, _WADING, _ROCK, _DEEP, _BUILT = 4, 3, 4, 16, 60, 1000  # costs of a cell
_FAR = 2**29  # more than any way costs
_SEAMS = 24  # the most by which soft and hard rock differ, which makes tunnels wind
_BULGE_EVERY = 9  # tiles of a tunnel, on average
_APPROACH = 6  # tiles that a tunnel runs straight to a dungeon's gate
_MOVES = [(dy, dx, 7 if dx and dy else 5) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


class _Plan(NamedTuple):
    """A square's work. The arrays are [n, 2] tiles."""

    features: list[Feature]
    way: Ints  # opened, and cleared of objects
    bulges: Ints  # opened where they are rock
    niches: list[tuple[str, Ints]]  # likewise, and then given that object
    edges: Ints  # opened where they would be a lone tile of rock
    chambers: Ints  # laid afresh
    entrances: Ints  # which keep their objects
    exits: Ints


class TunnelStage(BuiltInStage):
    name, region, reach = "tunnels", SIDE, _PAD * _CELL

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.tunnels is not None
        self._settings = tunnels = self.config.tunnels
        # A tile of rock looks at its neighbors, and a niche takes away a whole object over it.
        self.margin = max(1, self.config.overhang)
        self._key = derive(terrain.seed, "tunnels")
        self._is_solid = np.array([biome.solid for biome in self.config.biomes])
        self._is_rock = self._is_solid & [not biome.water for biome in self.config.biomes]
        lays, homes = frozenset([tunnels.biome, *tunnels.objects]), self._is_solid | True
        self.feature_rules = [
            FeatureRule(
                "tunnel", tunnels.biome, ("tunnels",), SIDE, lays, homes, "",
                search_radius=SEARCH_RADIUS,
            )
        ]  # fmt: skip

    def prepare_tiles(self, terrain: Terrain, rect: Rect) -> Steps[list[_Plan]]:
        plans = []
        for x, y in rect.grown(self.reach).in_units_of(SIDE).points():
            plans.append((yield from terrain.plans.steps(self._plan, x, y)))
        return plans

    def find_features(self, terrain: Terrain, rect: Rect, _: object = None) -> Steps[list[Feature]]:
        plans = yield from self.prepare_tiles(terrain, rect)
        return [one for plan in plans for one in plan.features if one.touches(rect)]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        plans, biome = (yield from self.prepare_tiles(terrain, area.rect)), self._settings.biome
        rock, solid = self._is_rock.take(area.biomes), self._is_solid.take(area.biomes)
        solid |= area.layout_has(SOLID)

        def where(tiles: Ints, mask: Bools) -> Ints:
            tiles = tiles[area.rect.contains(*tiles.T)]
            return np.asarray(tiles[mask[tiles[:, 1] - area.y, tiles[:, 0] - area.x]])

        # Each kind of work is done for all the squares at once, since they meet at the borders.
        way, bulges, edges, chambers, entrances, exits = (
            np.concatenate([getattr(plan, part) for plan in plans])
            for part in ("way", "bulges", "edges", "chambers", "entrances", "exits")
        )
        for name, tiles in (niche for plan in plans for niche in plan.niches):
            if len(tiles := where(tiles, rock)):
                area.put(tiles, biome=biome, object=name)
        area.put(np.concatenate([where(way, solid), where(bulges, rock), chambers]), biome=biome)
        left = np.pad(self._is_rock.take(area.biomes), 1)
        lone = left[1:-1, 1:-1] & ~(
            left[:-2, 1:-1] | left[2:, 1:-1] | left[1:-1, :-2] | left[1:-1, 2:]
        )
        area.put(where(edges, lone), biome=biome)
        cleared = np.concatenate([way, chambers])
        area.put(cleared[~(cleared[:, None] == entrances).all(axis=2).any(axis=1)], object=None)
        if len(exits):
            area.put(exits, object=self._settings.exit)
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return f"a tunnel puts {name!r} here"

    def _plan(self, x: int, y: int) -> Steps[_Plan]:
        own, cells = square(x, y, SIDE), square(x, y, _CELLS).grown(_PAD)
        window = cells.scaled(_CELL)
        samples = cells._replace(x=window.x + _CELL // 2, y=window.y + _CELL // 2)
        ground = yield from Region(self.terrain, self, own).generating(samples, _CELL)
        built = yield from features_before(self, window, "structure")
        dungeons = yield from features_before(self, own, "dungeon")
        dungeons = [one for one in dungeons if own.contains(one.x, one.y)]
        entrances = yield from features_before(self, window, "entrance")

        columns, rows = _coordinates(cells)
        luck = hash2(self._key, columns, rows).astype(np.int64)
        costs = self._costs(ground, columns, rows)
        costs += _BUILT * _mask(cells, [one.bounds.grown(2).in_units_of(_CELL) for one in built])
        shut = _mask(cells, [one.bounds.grown(2).in_units_of(_CELL) for one in dungeons])
        shut |= ~_mask(cells, [cells.grown(-_PAD)])
        width = count_near(costs < _ROCK, _PAD) * 2**32 + luck
        width[costs >= _BUILT], width[shut] = -1, -2
        parents = yield from _cheapest_ways(np.where(shut, 0, costs), _best(width))

        def point(cell: Tile) -> Tile:
            """A tile in a cell, off its middle, so that tunnels are not straight."""
            up, across = divmod(int(luck[cell]) % 9, 3)
            return window.x + cell[1] * _CELL + 1 + across, window.y + cell[0] * _CELL + 1 + up

        def cell_of(tile: Tile) -> Tile:
            return (tile[1] - window.y) // _CELL, (tile[0] - window.x) // _CELL

        ends = [([point(beyond)], cell) for beyond, cell in _crossings(costs * 2**32 + luck // 2)]
        ends += [([], cell) for cell in _caverns(width)]
        inside = [one for one in entrances if own.contains(one.x, one.y)]
        ends += [([(one.x, one.y)], cell_of((one.x, one.y))) for one in inside]
        for across, up in (one.data["gate"] for one in dungeons):
            approach = across, up - _APPROACH
            ends.append(([(across, up), approach], cell_of(approach)))
        paths, dug = [], set[Tile]()
        for points, cell in ends:
            points.append(point(cell))
            while cell not in dug:  # the hub is its own parent
                dug.add(cell)
                cell = divmod(parents[cell[0] * cells.width + cell[1]], cells.width)
                points.append(point(cell))
            paths.append(_through(points))
        yield
        return self._dug(window, paths, built, dungeons, entrances, inside)

    def _costs(self, ground: Area, columns: Ints, rows: Ints) -> Ints:
        solid = self._is_solid.take(ground.biomes)
        hardness = _ROCK + hash2(self._key + 1, columns // 2, rows // 2).astype(np.int64) % _SEAMS
        walk = _OPEN + _BY_A_WALL * grown(solid) + _WADING * ground.water
        return np.where(solid, np.where(ground.water, _DEEP, hardness), walk)

    def _dug(
        self,
        window: Rect,
        paths: list[list[Tile]],
        built: list[Feature],
        dungeons: list[Feature],
        entrances: list[Feature],
        inside: list[Feature],
    ) -> _Plan:
        """Widen the paths, but not into anything built."""
        words = hash2(self._key + 2, *_coordinates(window)).astype(np.int64)
        free = ~_mask(window, [one.bounds for one in built + dungeons])
        middle = np.zeros_like(free)
        columns, rows = (np.concatenate(paths) - window[:2]).T
        middle[rows, columns] = True
        way = spread(middle, free, 1) | middle
        bulges = spread(grown(middle & (words % _BULGE_EVERY == 0)) & free, free, 1) & ~way
        walls = spread(way, free, 1) & ~way & ~_mask(window, [one.bounds for one in entrances])
        niches = shared_out(self._settings.objects, words)
        below = {rule.to for rule in self.config.entrances}
        exits = [(one.x, one.y) for one in inside if one.data["to"] not in below]
        chambers, (x, y) = np.zeros_like(free), _coordinates(window)
        for across, up in exits:  # ragged, within the landing's rect
            chambers |= (x - across) ** 2 + (y - up) ** 2 <= RADIUS**2 + words % 5
        dug = way | bulges | chambers
        return _Plan(
            [
                Feature("tunnel", self._settings.biome, *path[0], path=path)
                for path in paths
                if len(path) > 1
            ],
            _tiles_of(way, window),
            _tiles_of(bulges, window),
            [(name, _tiles_of(walls & ~bulges & chosen, window)) for name, chosen in niches],
            _tiles_of(grown(dug) & ~dug & free, window),
            _tiles_of(chambers, window),
            _tiles([(one.x, one.y) for one in inside]),
            _tiles(exits),
        )


def _coordinates(rect: Rect) -> tuple[Ints, Ints]:
    return np.arange(rect.x, rect.right)[None], np.arange(rect.y, rect.top)[:, None]


def _tiles(tiles: list[Tile]) -> Ints:
    return np.array(tiles, np.int64).reshape(-1, 2)


def _tiles_of(mask: Bools, rect: Rect) -> Ints:
    return np.asarray(np.argwhere(mask)[:, ::-1] + rect[:2])


def _mask(rect: Rect, parts: list[Rect]) -> Bools:
    mask = np.zeros((rect.height, rect.width), np.bool_)
    for part in filter(None, map(rect.overlap, parts)):
        mask[part.slices_in(rect)] = True
    return mask


def _best(scores: Ints) -> Tile:
    return divmod(int(scores.argmax()), int(scores.shape[1]))


def _crossings(costs: Ints) -> Iterator[tuple[Tile, Tile]]:
    """On each side, the cheapest pair of cells across the border: the outer, then the inner."""
    first, last = _PAD, _PAD + _CELLS - 1
    for flip, (outer, inner) in product((1, -1), ((first - 1, first), (last + 1, last))):
        lines = (costs if flip == 1 else costs.T)[[outer, inner], first + 1 : last]
        along = first + 1 + int(lines.sum(axis=0).argmin())
        yield ((outer, along), (inner, along)) if flip == 1 else ((along, outer), (along, inner))


def _caverns(width: Ints) -> Iterator[Tile]:
    """The most open cell of each quarter of the square, if nearly all around it is open."""
    half, enough = _CELLS // 2, (2 * _PAD + 1) ** 2 - 4
    for bottom, left in product((_PAD, _PAD + half), repeat=2):
        row, column = _best(width[bottom : bottom + half, left : left + half])
        if width[bottom + row, left + column] >> 32 >= enough:
            yield bottom + row, left + column


def _cheapest_ways(costs: Ints, start: Tile) -> Steps[list[int]]:
    """By flat index, each cell's next on its way to ``start``. Cells that cost 0 are shut."""
    cost, side = costs.ravel().tolist(), costs.shape[1]
    moves = [(up * side + across, length) for up, across, length in _MOVES]
    totals, parents = [_FAR * bool(each) for each in cost], list(range(len(cost)))
    first = start[0] * side + start[1]
    totals[first], frontier, count = 0, [(0, first)], 0
    while frontier:
        total, cell = heapq.heappop(frontier)
        if total > totals[cell]:
            continue
        for step, length in moves:
            if (longer := total + length * cost[cell + step]) < totals[cell + step]:
                totals[cell + step], parents[cell + step] = longer, cell
                heapq.heappush(frontier, (longer, cell + step))
        if (count := count + 1) % 256 == 0:
            yield
    return parents


def _through(points: list[Tile]) -> list[Tile]:
    """Tiles, each beside the last, along straight lines through some points."""
    path = points[:1]
    for (x, y), (last_x, last_y) in pairwise(points):
        wide, tall, across, up = abs(last_x - x), abs(last_y - y), 0, 0
        while across < wide or up < tall:
            if (2 * across + 1) * tall < (2 * up + 1) * wide:
                x, across = x + (1 if last_x > x else -1), across + 1
            else:
                y, up = y + (1 if last_y > y else -1), up + 1
            path.append((x, y))
    return path
