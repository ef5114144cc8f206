"""Stand cliffs where the tier changes, with ramps through them and waterfalls over them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.keys import FrozenMap
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import grown, regions
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule, Region
from procgen.terrain.stages import KEEP_OPEN, RIVERBED, BuiltInStage
from procgen.terrain.stages.ramps import MARGIN, Ground, Ramp, pockets, ramps
from procgen.terrain.stages.tiers import TierStage
from procgen.units import BiomeIds, Bools, Ints, Rect

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_SIDE = 64  # tiles of a square that is planned together, and so about the walk between two ramps
_SHIFT = _SIDE // 2  # of those squares against the chunks, so that a chunk needs four and not nine
_SEARCH_RADIUS = 1024  # tiles
_NO_TILES = np.zeros((0, 2), np.int64)
_UNSEEN = "have no {kind} on {{tiles:,}} tiles. Move `at` to heights that {who} reach."


class _Plan(NamedTuple):
    pockets: Ints = _NO_TILES  # [n, 2] tiles
    ramps: Ints = _NO_TILES
    features: Sequence[Feature] = ()


class CliffStage(BuiltInStage):
    name, region, reach, margin = "cliffs", _SIDE, MARGIN, 1
    channels = FrozenMap({KEEP_OPEN: np.bool_})
    keeps_ground = True
    parts_written = (KEEP_OPEN,)  # and biomes, but only on ground that the tiers reserved

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.cliffs is not None
        self._settings = cliffs = self.config.cliffs
        self._key = derive(terrain.seed, "ramps")
        self._is_solid = np.array([biome.solid for biome in self.config.biomes])
        self.feature_rules = [self._rule("ramp", cliffs.ramp, "the hills", cliffs.biome)]
        if self.config.rivers and cliffs.waterfall:
            self.feature_rules.append(self._rule("waterfall", cliffs.waterfall, "rivers"))

    def prepare_tiles(self, terrain: Terrain, rect: Rect) -> Steps[list[_Plan]]:
        near, plans = rect._replace(x=rect.x + _SHIFT, y=rect.y + _SHIFT).grown(MARGIN), []
        for x, y in near.in_units_of(_SIDE).points():
            plans.append((yield from terrain.plans.steps(self._plan, x, y)))
        return plans

    def plan_ahead(self, terrain: Terrain, rect: Rect) -> Steps[None]:
        yield from ()  # its plans are small, and cost as much as the ground that they read

    def find_features(
        self, terrain: Terrain, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        plans = yield from self.prepare_tiles(terrain, rect)
        every = dict.fromkeys(feature for plan in plans for feature in plan.features)
        return [one for one in every if (not rule or one.kind == rule.kind) and one.touches(rect)]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        plans, cliffs = (yield from self.prepare_tiles(terrain, area.rect)), self._settings
        rock = _rock((yield from self._tiers(area.rect.grown(1))), cliffs.height)
        rock |= _mask(area.rect, [plan.pockets for plan in plans])
        ramp = _mask(area.rect, [plan.ramps for plan in plans])
        if rock.any():
            falls = self._falls(area, rock)
            area.biomes[rock] = self.biome_number(cliffs.biome)
            area.biomes[falls] = self.biome_number(cliffs.waterfall or cliffs.biome)
        area.biomes[ramp] = self.biome_number(cliffs.ramp)
        # With a free tile around all solid ground, trees cannot close a way that the ramps rely on.
        area.channels[KEEP_OPEN][:] |= grown(self._is_solid.take(area.biomes) | ramp)
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        if name == self._settings.ramp:
            return f"a ramp between two terraces makes it {name!r}"
        return f"the edge of a terrace makes it {name!r}"

    def _rule(self, kind: str, name: str, who: str, *more: str) -> FeatureRule:
        homes, unseen = (
            np.ones(len(self.config.biomes), np.bool_),
            _UNSEEN.format(kind=kind, who=who),
        )
        lays = frozenset([name, *more])
        return FeatureRule(
            kind, name, ("cliffs",), 2 * _SIDE, lays, homes, unseen, search_radius=_SEARCH_RADIUS
        )

    def _tiers(self, rect: Rect) -> Steps[BiomeIds]:
        stage = self.terrain.stage(TierStage)
        assert stage is not None
        return stage.tiers_on(rect)

    def _falls(self, area: Area, rock: Bools) -> Bools:
        wet = np.array([biome.water for biome in self.config.biomes]).take(area.biomes)
        return np.asarray(rock & wet & area.channels.get(RIVERBED, False))

    def _plan(self, x: int, y: int) -> Steps[_Plan]:
        own = Rect(x * _SIDE - _SHIFT, y * _SIDE - _SHIFT, _SIDE, _SIDE)
        window = own.grown(MARGIN)
        tiers = yield from self._tiers(window.grown(1))
        rock, tiers = _rock(tiers, self._settings.height), tiers[1:-1, 1:-1]
        if not rock.any():
            return _Plan()
        area = yield from self.terrain.kept_ground(
            Region(self.terrain, self, own).require(window, "reads"), fields=()
        )
        yield
        walkable, inside = ~self._is_solid.take(area.biomes), own.slices_in(window)
        pieces = regions(walkable & ~rock)
        rock |= (filled := pockets(pieces, walkable & rock))

        def luck(rows: Ints, columns: Ints) -> Ints:
            return hash2(self._key, columns + window.x, rows + window.y).astype(np.int64)

        cuts = ramps(Ground(walkable, area.water, tiers, pieces * ~filled, luck))
        features = [self._ramp(ramp, window, tiers) for ramp in cuts]
        features += self._waterfalls(self._falls(area, rock), window, own, tiers)
        paved = np.array([tile for ramp in cuts for tile in ramp.tiles], np.int64).reshape(-1, 2)
        return _Plan(
            np.argwhere(filled[inside])[:, ::-1] + own[:2], paved[:, ::-1] + window[:2], features
        )

    def _ramp(self, ramp: Ramp, window: Rect, tiers: BiomeIds) -> Feature:
        path = [(window.x + column, window.y + row) for row, column in ramp.path]
        rect = ramp.box and ramp.box._replace(x=ramp.box.x + window.x, y=ramp.box.y + window.y)
        data = {"tiers": [int(tiers[ramp.path[end]]) for end in (0, -1)]}
        name, anchor = self._settings.ramp, path[(len(path) - 1) // 2]
        return Feature("ramp", name, *anchor, rect=rect, path=path, data=data)

    def _waterfalls(
        self, falls: Bools, window: Rect, own: Rect, tiers: BiomeIds
    ) -> Iterator[Feature]:
        """Those whose middle tile is in the square."""
        numbers = regions(grown(falls)) * falls if falls.any() else falls
        for number in range(1, numbers.max() + 1):
            rows, columns = np.nonzero(numbers == number)
            box = Rect.covering(columns.min(), rows.min(), columns.max(), rows.max())
            middle = (abs(columns - box.middle[0]) + abs(rows - box.middle[1])).argmin()
            x, y = window.x + int(columns[middle]), window.y + int(rows[middle])
            rect = box._replace(x=box.x + window.x, y=box.y + window.y)
            if own.contains(x, y) and window.grown(-1).overlap(rect) == rect:
                around = tiers[grown(numbers == number)]
                data = {"tiers": [around.max(), around.min()], "width": max(box[2:])}
                yield Feature(
                    "waterfall", self._settings.waterfall or "", x, y, rect=rect, data=data
                )


def _rock(tiers: BiomeIds, height: int) -> Bools:
    """For all but the outer tiles: those above a neighbor, and those under a tall south face."""
    rows = np.minimum(np.minimum(tiers[:-2], tiers[2:]), tiers[1:-1])
    lowest = np.minimum(np.minimum(rows[:, :-2], rows[:, 2:]), rows[:, 1:-1])
    return (tiers[1:-1, 1:-1] > lowest) | (tiers[2:, 1:-1] > tiers[1:-1, 1:-1]) & (height > 1)


def _mask(rect: Rect, lists: Sequence[Ints]) -> Bools:
    mask, (x, y) = np.zeros((rect.height, rect.width), np.bool_), np.concatenate(lists).T
    inside = rect.contains(x, y)
    mask[y[inside] - rect.y, x[inside] - rect.x] = True
    return mask
