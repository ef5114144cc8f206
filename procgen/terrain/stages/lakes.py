"""Fill the hollows that the rivers' plan chose, tile by tile."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import count_near, regions, spread
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages import BuiltInStage
from procgen.terrain.stages.rivers import RiverStage
from procgen.terrain.stages.rivers.hollows import Hollow
from procgen.terrain.stages.rivers.midstream import BLOCK, midstream
from procgen.terrain.stages.rivers.trunks import CELL
from procgen.terrain.titles import place_name
from procgen.units import Bools, Rect, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_SHELF = 3  # tiles of shallow water, at least, around the deep
_DEEP_FROM = np.float32(0.3)  # of the depth at the lowest node
# Between the nodes the ground may dip where they did not see. So it is made to rise where less
# than this share of the ground around is under the lake's nodes, by so many depths for each share.
_RISE_FROM, _RISE = np.float32(0.45), np.float32(3)
_UNSEEN = "were not found on {tiles:,} tiles. Lower `min_area`, or give `elevation` more hollows."
_HOMELESS = "never form: there is no natural biome with `water: true` for their rivers to end in."


class Lake(NamedTuple):
    """A lake's tiles, as arrays over ``rect``."""

    rect: Rect
    water: Bools
    deep: Bools
    hollow: Hollow

    def part(self, rect: Rect) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
        """Where it overlaps a rectangle: the index in its own arrays, and in those over that."""
        shared = self.rect.overlap(rect) or Rect(self.rect.x, self.rect.y, 0, 0)
        return shared.slices_in(self.rect), shared.slices_in(rect)


class LakeStage(BuiltInStage):
    name, max_step = "lakes", RiverStage.max_step

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.lakes is not None and self.config.rivers is not None
        self._settings = lakes = self.config.lakes
        self._spacing = self.config.rivers.spacing
        self._channels = [self.biome_number(name) for name in [self.config.rivers.deep] if name]
        self.region = CELL * self._spacing  # a lake keeps within its cell
        lays, seas = frozenset([lakes.biome, lakes.deep]), [b.water for b in self.config.biomes]
        self.feature_rules = [
            FeatureRule(
                "lake", lakes.biome, ("lakes",), self.region, lays, np.array(seas),
                _UNSEEN, _HOMELESS, search_radius=CELL * self.region,
            )
        ]  # fmt: skip

    def prepare_tiles(self, terrain: Terrain, rect: Rect) -> Steps[list[Lake]]:
        """The lakes whose rectangles overlap this one."""
        rivers, lakes = terrain.stage(RiverStage), []
        for hollow in (yield from rivers.hollows(rect)) if rivers else ():
            if self._window(hollow).overlap(rect):
                lakes.append((yield from terrain.plans.steps(self._fill, hollow)))
        return [lake for lake in lakes if lake.rect.overlap(rect)]

    def find_features(self, terrain: Terrain, rect: Rect, _: object = None) -> Steps[list[Feature]]:
        lakes = yield from self.prepare_tiles(terrain, rect)
        title = partial(place_name, self.config, terrain.seed, "lake")
        return [
            Feature(
                "lake", self._settings.biome, *_shore_tile(lake), rect=lake.rect,
                title=title(*lake.hollow.bottom, self.region) if self.config.names else None,
                data={"level": lake.hollow.level, "outlet": lake.hollow.outlet},
            )
            for lake in sorted(lakes, key=lambda lake: lake.hollow.cell[::-1])
            if lake.water[lake.part(rect)[0]].any()
        ]  # fmt: skip

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        shallow = self.biome_number(self._settings.biome)
        deep = self.biome_number(self._settings.deep or self._settings.biome)
        for lake in (yield from self.prepare_tiles(terrain, area.rect.stretched(area.step))):
            # The samples on the lake's rectangle, and then the same tiles in its arrays.
            own, other = lake.part(area.rect.stretched(area.step))
            first = [-(-axis.start // area.step) for axis in other]
            source = tuple(
                slice(mine.start + start * area.step - theirs.start, mine.stop, area.step)
                for mine, theirs, start in zip(own, other, first, strict=True)
            )
            water = lake.water[source]
            target = area.biomes[first[0] :, first[1] :][: water.shape[0], : water.shape[1]]
            # A deep river keeps its depth across the shelf.
            channel = water & np.isin(target, self._channels)
            target[water], target[lake.deep[source] | channel] = shallow, deep
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return f"a lake fills the hollow, and makes it {name!r}"

    def _nodes(self, hollow: Hollow) -> Bools:
        return np.frombuffer(hollow.nodes, np.bool_).reshape(CELL, CELL)

    def _window(self, hollow: Hollow) -> Rect:
        """The tiles of its nodes and of those around them."""
        rows, columns = self._nodes(hollow).nonzero()
        nodes = Rect.covering(columns.min(), rows.min(), columns.max(), rows.max()).grown(1)
        x, y = square(*hollow.cell, CELL)[:2]
        return nodes._replace(x=nodes.x + x, y=nodes.y + y).scaled(self._spacing)

    def _fill(self, hollow: Hollow) -> Steps[Lake]:
        window, spacing = self._window(hollow), self._spacing
        fields = yield from self.terrain.fields.steps_on_grid(window, 1, ["elevation"])
        bottom = hollow.bottom[1] - window.y, hollow.bottom[0] - window.x
        depth = np.float32(hollow.level) - fields["elevation"]
        depth /= depth[bottom]
        under = self._nodes(hollow).repeat(spacing, axis=0).repeat(spacing, axis=1)
        under = under[window.slices_in(square(*hollow.cell, self.region))]
        share = count_near(under, spacing // 2).astype(np.float32) / (spacing // 2 * 2 + 1) ** 2
        depth -= _RISE * np.maximum(_RISE_FROM - share, 0)
        yield
        numbers = regions((depth > 0) & (share > 0))
        water = numbers == numbers[bottom]
        if self.config.cliffs:
            yield from self._give_way_to_rivers(water, window, hollow.level)
        deep = (depth > _DEEP_FROM) & ~spread(~water, np.ones_like(water), _SHELF)
        rows, columns = water.nonzero()
        box = Rect.covering(columns.min(), rows.min(), columns.max(), rows.max())
        part, rect = (
            box.slices_in(Rect(0, 0, 1, 1)),
            box._replace(x=box.x + window.x, y=box.y + window.y),
        )
        return Lake(rect, water[part].copy(), deep[part].copy(), hollow)

    def _give_way_to_rivers(self, water: Bools, window: Rect, level: float) -> Steps[None]:
        """Take the lake off each block where its tier would make a river climb.

        It may drown a stretch on another tier only in one run, from an end that is on its own.
        """
        rivers, tiers_of = self.terrain.stage(RiverStage), self.terrain.fields.tiers_of
        assert rivers is not None
        courses = yield from rivers.prepare_tiles(self.terrain, window.grown(self._spacing))
        tier = tiers_of(np.array([level], np.float32))
        if (tiers_of(courses.levels) == tier).all():
            return
        along = midstream(courses, tiers_of)
        dy, dx = np.indices((BLOCK, BLOCK)).reshape(2, -1, 1, 1)
        x, y = BLOCK * along.x + dx, BLOCK * along.y + dy
        inside, index = window.contains(x, y), (y - window.y) * window.width + x - window.x
        is_other = along.tiers != tier
        while True:  # a block that one stretch takes back may break the run of another
            is_drowned = (inside & water.take(index, mode="clip")).any(axis=0)
            is_level = is_drowned | ~is_other
            run = np.logical_and.accumulate(is_level, axis=1) & ~is_other[:, :1]
            run |= np.logical_and.accumulate(is_level[:, ::-1], axis=1)[:, ::-1] & ~is_other[:, -1:]
            if not (stray := is_drowned & is_other & ~run).any():
                return
            water.put(index[inside & stray], False)


def _shore_tile(lake: Lake) -> tuple[int, int]:
    """The tile of its shelf that is nearest to its middle."""
    rows, columns = (lake.water & ~lake.deep).nonzero()
    x, y = lake.rect.width // 2 - columns, lake.rect.height // 2 - rows
    best = (x * x + y * y).argmin()
    return lake.rect.x + int(columns[best]), lake.rect.y + int(rows[best])
