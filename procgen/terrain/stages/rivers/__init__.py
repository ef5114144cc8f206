"""Rivers that branch, widen, never climb, and end in standing water.

`nodes` samples the ground on a jittered grid, `drainage` finds where each node's water goes,
`courses` bends the busy links into curves, and `carving` cuts those into tiles. The stage does this
a region at a time. A region owns the stretches that start in it, and keeps them as arrays.
"""

from __future__ import annotations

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
from procgen.terrain.stages.rivers.courses import Courses, RiverSegment, trace
from procgen.terrain.stages.rivers.drainage import REACH, drain
from procgen.terrain.stages.rivers.nodes import NodeGrid
from procgen.units import Rect

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

__all__ = ["CurrentStage", "RiverSegment", "RiverStage", "segments_on"]

# The size changes no result. With this one, the first region and its apron are whole blocks.
REGION_NODES = 76
_APRON = REACH + 2  # nodes: a curve looks at its neighbors' drainage
_STRAY = 3  # nodes: how far the middle of a river can be from the square where it starts
_SEARCH_SQUARE = 256  # tiles
_SEARCH_NODES = 256  # from the start of a search: rivers cannot be sampled, only solved in full
_UNSEEN = (
    "were not found on {tiles:,} tiles. Lower `catchment` or `spacing`, or make the land larger."
)
_HOMELESS = "never run: there is no natural biome with `water: true` for them to end in."


class RiverStage(BuiltInStage):
    name, channels = "rivers", FrozenMap({RIVERBED: np.bool_})
    overview = 8  # and no coarser, since their cost follows the ground covered

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.rivers is not None
        self._settings = rivers = self.config.rivers
        key = derive(terrain.seed, "rivers", rivers.salt)
        self._nodes = NodeGrid(key, rivers.spacing, terrain.thresholds.probe, terrain.plans)
        self.region, self.reach = REGION_NODES * rivers.spacing, _APRON * rivers.spacing
        self.line = rivers.biome
        lays, seas = frozenset([rivers.biome, rivers.bank]), [b.water for b in self.config.biomes]
        self.feature_rules = [
            FeatureRule(
                "river", rivers.biome, ("rivers",), _SEARCH_SQUARE, lays, np.array(seas),
                _UNSEEN, _HOMELESS, search_radius=_SEARCH_NODES * rivers.spacing,
            )
        ]  # fmt: skip

    def prepare_tiles(self, _: object, rect: Rect) -> Steps[Courses]:
        """Every stretch whose bed or banks may touch a rectangle of tiles."""
        widest, half = int(self._settings.max_width), REGION_NODES // 2
        nodes = rect.grown(widest).in_units_of(self._settings.spacing).grown(_STRAY)
        # The origin is in the middle of a region, so that a game starts by solving one, not four.
        shifted = nodes._replace(x=nodes.x + half, y=nodes.y + half)
        parts = []
        for x, y in shifted.in_units_of(REGION_NODES).points():
            courses = yield from self.terrain.plans.steps(self._solve, x, y)
            parts.append(courses.touching(rect))
        return Courses.joined(parts)

    def find_features(self, _: object, rect: Rect, rule: object = None) -> Steps[list[Feature]]:
        courses = (yield from self.prepare_tiles(_, rect)).crossing(rect)
        if rect.width == rect.height == 1:  # "am I in a river?" deserves an exact answer
            rows = np.arange(len(courses.start))
            courses = courses.select(
                rows[[covers(courses.select(np.array([row])), rect) for row in rows]]
            )
        return [_feature(self._settings.biome, segment) for segment in courses.segments()]

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        courses = yield from self.prepare_tiles(_, area.rect.stretched(area.step))
        if len(courses.start):
            yield
            carve(area, self._settings, courses)
        return area

    def describe_change(self, name: str, features: object) -> str:
        if name == self._settings.biome:
            return f"a river runs here, and makes it {name!r}"
        return f"a river's bank makes it {name!r}"

    def _solve(self, x: int, y: int) -> Steps[Courses]:
        side, spacing = REGION_NODES, self._settings.spacing
        owned = Rect(x * side - side // 2, y * side - side // 2, side, side)
        window = owned.grown(_APRON)
        Region(self.terrain, self, owned.scaled(spacing)).require(window.scaled(spacing), "reads")
        nodes = yield from self._nodes.window(window)
        yield
        drainage = yield from drain(nodes, self._settings.catchment)
        yield
        is_owned = np.zeros(nodes.wet.shape, np.bool_)
        is_owned[owned.slices_in(window)] = True
        return trace(self._settings, nodes, drainage, is_owned)


class CurrentStage(BuiltInStage):
    """Stops the current on every tile that is not river.

    Banks keep one until now, since despeckling or a structure may still turn them into river.
    """

    name, overview = "current", RiverStage.overview

    @classmethod
    def is_used(cls, config: Config) -> bool:
        return config.rivers is not None

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        yield from ()
        name = self.config.rivers and self.config.rivers.biome
        river = [biome.name == name for biome in self.config.biomes].index(True)
        area.flow.view(np.int64)[..., 0] *= area.biomes == river  # both components in one pass
        return area


def segments_on(terrain: Terrain, rect: Rect) -> list[RiverSegment]:
    """The stretches of river that touch a rectangle, ordered by their start."""
    for stage in terrain.stages:
        if isinstance(stage, RiverStage):
            return finish(stage.prepare_tiles(terrain, rect)).crossing(rect).segments()
    return []


def _feature(name: str, segment: RiverSegment) -> Feature:
    data = {key: getattr(segment, key) for key in ("end", "width", "start_level", "end_level")}
    return Feature("river", name, *segment.start, path=segment.course, data=data)
