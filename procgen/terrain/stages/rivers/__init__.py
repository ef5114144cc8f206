"""Rivers that branch, widen, never climb, and end in standing water.

`nodes` samples the ground on a jittered grid, `drainage` finds where each node's water goes,
`trunks` adds the great rivers, `hollows` the lakes, `courses` bends the busy links into curves,
`crowding` keeps those apart, and `carving` cuts them into tiles. The stage does this a region at a
time. A region owns the stretches that start in it, and keeps them as arrays.
"""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from procgen.config.keys import FrozenMap
from procgen.config.model import Config
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.plans import Steps, finish
from procgen.terrain.stage import FeatureRule, Region
from procgen.terrain.stages import RIVERBED, BuiltInStage
from procgen.terrain.stages.rivers.carving import carve, covers
from procgen.terrain.stages.rivers.courses import Courses, RiverSegment, trace, widths
from procgen.terrain.stages.rivers.drainage import Routing, drain, slope_costs, sources
from procgen.terrain.stages.rivers.hollows import Hollow, fill_hollows
from procgen.terrain.stages.rivers.nodes import NodeGrid
from procgen.terrain.stages.rivers.trunks import CELL, COARSE_APRON, CoarseDrainage, Trunks
from procgen.terrain.titles import place_name
from procgen.units import Rect, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

__all__ = ["CurrentStage", "RiverSegment", "RiverStage", "segments_on"]

# The size changes no result. With this one, the first region and its apron are whole blocks.
REGION_NODES = 76
_APRON = Routing().reach + 2  # nodes: a curve looks at its neighbors' drainage
# With cliffs, lakes or great rivers, a region and its apron are whole cells. The outer two cells
# have no trunks, which leaves less for the routes that run into those; but trunks are never far.
_CELLS_REGION, _CELLS_APRON = 12 * CELL, 6 * CELL
_TRIBUTARIES = Routing(longest=26, unreached=3000)
_MAP_STEP = 128  # the coarsest map that shows great rivers
_STRAY = 3  # nodes: how far the middle of a river can be from the square where it starts
_SEARCH_SQUARE = 256  # tiles
_SEARCH_NODES = 256  # from the start of a search: rivers cannot be sampled, only solved in full
_UNSEEN = (
    "were not found on {tiles:,} tiles. Lower `catchment` or `spacing`, or make the land larger."
)
_HOMELESS = "never run: there is no natural biome with `water: true` for them to end in."


class RiverStage(BuiltInStage):
    name, channels = "rivers", FrozenMap({RIVERBED: np.bool_})
    max_step = 8  # and no coarser, since their cost follows the ground covered

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.rivers is not None
        self._settings = rivers = self.config.rivers
        key = derive(terrain.seed, "rivers", rivers.salt)
        grid = partial(NodeGrid, key, rivers.spacing, terrain.thresholds.probe, terrain.plans)
        self._nodes, self._coarse = grid(), None
        self._may_cross = not (rivers.great or self.config.lakes or self.config.cliffs)
        self._side, self._apron = (
            (REGION_NODES, _APRON) if self._may_cross else (_CELLS_REGION, _CELLS_APRON)
        )
        self.region, self.reach = self._side * rivers.spacing, self._apron * rivers.spacing
        if rivers.great:
            self._coarse = CoarseDrainage(grid(CELL), rivers.great.catchment, terrain.plans)
            self.reach += COARSE_APRON * CELL * rivers.spacing
        self.drawn_as = rivers.biome
        lays, seas = (
            frozenset([rivers.biome, rivers.bank, rivers.deep]),
            [b.water for b in self.config.biomes],
        )
        self.feature_rules = [
            FeatureRule(
                "river", rivers.biome, ("rivers",), _SEARCH_SQUARE, lays, np.array(seas),
                _UNSEEN, _HOMELESS, search_radius=_SEARCH_NODES * rivers.spacing,
            )
        ]  # fmt: skip

    def prepare_tiles(self, _: object, rect: Rect) -> Steps[Courses]:
        """Every stretch whose bed or banks may touch a rectangle of tiles."""
        widest = int((self._settings.great or self._settings).max_width)
        plans = yield from self._plans_on(rect.grown(widest + _STRAY * self._settings.spacing))
        return Courses.joined([courses.touching(rect) for courses, _ in plans])

    def hollows(self, rect: Rect) -> Steps[list[Hollow]]:
        """The lakes of the cells that a rectangle of tiles touches."""
        cells, plans = (
            rect.in_units_of(CELL * self._settings.spacing),
            (yield from self._plans_on(rect)),
        )
        return [each for _, hollows in plans for each in hollows if cells.contains(*each.cell)]

    def map_lines(self, terrain: Terrain, rect: Rect, step: int) -> list[Feature]:
        """Too far out to solve the rivers, the great ones are drawn from cell to cell."""
        if self._coarse is None or not self.max_step < step <= _MAP_STEP:
            return super().map_lines(terrain, rect, step)
        cells = rect.in_units_of(CELL * self._settings.spacing).grown(3)
        sketches = finish(self._coarse.cells(cells)).sketches()
        wide = partial(widths, self._settings)
        return [
            Feature(
                "river",
                self.drawn_as or "",
                *at,
                path=path,
                data={"width": wide(fed * CELL**2).item()},
            )
            for at, path, fed in sketches
            if fed >= step // 3  # the further out, the fewer of the lesser ones
        ]

    def find_features(self, _: object, rect: Rect, rule: object = None) -> Steps[list[Feature]]:
        courses = (yield from self.prepare_tiles(_, rect)).crossing(rect)
        if rect.width == rect.height == 1:  # "am I in a river?" deserves an exact answer
            rows = np.arange(len(courses.start))
            courses = courses.select(
                rows[[covers(courses.select(np.array([row])), rect) for row in rows]]
            )
        source_of = dict(
            zip(map(tuple, courses.start.tolist()), courses.source.tolist(), strict=True)
        )
        title = cache(partial(place_name, self.config, self.terrain.seed, "river"))
        return [
            _feature(
                self._settings.biome,
                each,
                title(*source_of[each.start]) if self.config.names else None,
            )
            for each in courses.segments()
        ]

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        courses = yield from self.prepare_tiles(_, area.rect.stretched(area.step))
        if len(courses.start):
            yield
            carve(area, self._settings, courses)
        return area

    def describe_change(self, name: str, features: object) -> str:
        if name != self._settings.bank:
            return f"a river runs here, and makes it {name!r}"
        return f"a river's bank makes it {name!r}"

    def _plans_on(self, rect: Rect) -> Steps[list[tuple[Courses, list[Hollow]]]]:
        nodes, half, plans = rect.in_units_of(self._settings.spacing), self._side // 2, []
        # The origin is in the middle of a region, so that a game starts by solving one, not four.
        shifted = nodes._replace(x=nodes.x + half, y=nodes.y + half)
        for x, y in shifted.in_units_of(self._side).points():
            plans.append((yield from self.terrain.plans.steps(self._solve, x, y)))
        return plans

    def _solve(self, x: int, y: int) -> Steps[tuple[Courses, list[Hollow]]]:
        side, rivers = self._side, self._settings
        owned = Rect(x * side - side // 2, y * side - side // 2, side, side)
        window = owned.grown(self._apron)
        region = Region(self.terrain, self, owned.scaled(rivers.spacing))
        region.require(window.scaled(rivers.spacing), "reads")
        nodes = yield from self._nodes.window(window)
        yield
        costs = yield from slope_costs(nodes)
        trunks, sinks, source_tiles = None, None, None
        routing = Routing(may_cross=self._may_cross)
        if self._coarse:
            trunks = Trunks(nodes, (yield from self._coarse.cells(window.in_units_of(CELL))))
            sinks, routing = (yield from trunks.lead()), _TRIBUTARIES
        drainage = yield from drain(nodes, costs, rivers.catchment, routing, sinks)
        if self.config.names:
            yield
            source_tiles = np.stack([nodes.x.ravel(), nodes.y.ravel()], axis=1)[sources(drainage)]
        if trunks:
            yield
            yield from trunks.join(drainage, source_tiles)
        yield
        hollows: list[Hollow] = []
        index = np.arange(nodes.wet.size).reshape(nodes.wet.shape)
        if lakes := self.config.lakes:
            cells = {
                cell: within
                for cell in owned.in_units_of(CELL).points()
                for within in [index[square(*cell, CELL).slices_in(window)]]
                if nodes.bits.flat[within[0, 0]] >> 16 < lakes.density * 2**16
            }
            fewest = max(round(lakes.min_area / rivers.spacing**2), 1)
            hollows = yield from fill_hollows(nodes, drainage, cells, fewest)
        yield
        is_owned = np.zeros(index.shape, np.bool_)
        is_owned[owned.slices_in(window)] = True
        courses = yield from trace(rivers, nodes, drainage, is_owned, source_tiles, self._may_cross)
        return courses, hollows


class CurrentStage(BuiltInStage):
    """Stops the current on every tile that is not river.

    Banks keep one until now, since despeckling or a structure may still turn them into river.
    """

    name, max_step = "current", RiverStage.max_step

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        rivers, cliffs = self.config.rivers, self.config.cliffs
        names = rivers and rivers.biome, rivers and rivers.deep, cliffs and cliffs.waterfall
        self._runs = np.array([biome.name in names for biome in self.config.biomes])

    @classmethod
    def is_used(cls, config: Config) -> bool:
        return config.rivers is not None

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        yield from ()
        area.flow.view(np.int64)[..., 0] *= self._runs.take(area.biomes)  # both parts in one pass
        return area


def segments_on(terrain: Terrain, rect: Rect) -> list[RiverSegment]:
    """The stretches of river that touch a rectangle, ordered by their start."""
    stage = terrain.stage(RiverStage)
    return finish(stage.prepare_tiles(terrain, rect)).crossing(rect).segments() if stage else []


def _feature(name: str, segment: RiverSegment, title: str | None) -> Feature:
    data = {key: getattr(segment, key) for key in ("end", "width", "start_level", "end_level")}
    return Feature("river", name, *segment.start, path=segment.course, title=title, data=data)
