"""Villages: at most one to each square of ``spacing``, on a site that is chosen by ground alone.

A square glances at a few hashed sites, and `growth` tries the first that looks level and suitable.
Roads need only the sites to know who is whose neighbor, so those are cheap and are kept apart.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.land import TIER
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import count_near, grown
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule, Region
from procgen.terrain.stages import RESERVED, RIVERBED, BuiltInStage, felled
from procgen.terrain.stages.layouts import Layout
from procgen.terrain.stages.objects import suitable_biomes
from procgen.terrain.stages.villages.growth import (
    COMPACT,
    RADIUS,
    ROOMY,
    Building,
    Growth,
    Plot,
    signpost_tile,
)
from procgen.terrain.titles import place_name
from procgen.units import Bools, Ints, Rect, Tile, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_TRIES = 8  # sites in each square
_BLOCK = 8  # squares to the side of a block that is glanced at together
_GLANCE = np.array([(0, 0), (15, 12), (-15, 12), (15, -12), (-15, -12)])  # tiles around a site
_FIELDS = 2, 5  # the fewest that a village tries for, and one more than the most
_UNSEEN = "found no site anywhere that was searched. Allow more biomes, or lower the least `size`."


class Village(NamedTuple):
    """One village, in world tiles. Lists of tiles are ``[n, 2]``."""

    feature: Feature
    parts: list[Feature]  # its buildings and their markers
    buildings: list[Building]
    floors: list[tuple[str, Ints]]
    cleared: Ints  # of trees
    square: Rect  # with its signpost; roads keep off it
    gates: list[Tile]  # where its lanes end
    window: Rect
    walkways: Bools  # over `window`


class VillageStage(BuiltInStage):
    name = "villages"

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.villages is not None
        self._settings = settings = self.config.villages
        self.region, self._key = settings.spacing, derive(terrain.seed, "villages")
        self._suits = suitable_biomes(self.config, settings)
        used = {*settings.buildings, *settings.required, *settings.outskirts, settings.center}
        self._rules = {rule.name: rule for rule in self.config.structures if rule.name in used}
        self._fields = terrain.thresholds.fields_for(settings, *self._rules.values())
        self._layouts = {name: list(self._turned(name)) for name in self._rules}
        self.feature_rules = list(self._feature_rules())

    def site(self, x: int, y: int) -> Steps[Tile | None]:
        """Where a square would have its village, if one can grow there."""
        (block_x, column), (block_y, row) = (divmod(n + _BLOCK // 2, _BLOCK) for n in (x, y))
        sites = yield from self.terrain.plans.steps(self._glance, block_x, block_y)
        site_x, site_y, is_found = sites[row, column].tolist()
        return (site_x, site_y) if is_found else None

    def village(self, x: int, y: int) -> Steps[Village | None]:
        """The village of a square."""
        return self.terrain.plans.steps(self._grow, x, y)

    def prepare_tiles(self, _: object, rect: Rect) -> Steps[list[Village]]:
        found, near = [], rect.grown(self.config.overhang)
        for x, y in near.in_units_of(self.region).points():
            if (site := (yield from self.site(x, y))) and near.overlap(Rect.around(*site, RADIUS)):
                found.append((yield from self.village(x, y)))
        return [village for village in found if village]

    def find_features(
        self, _: object, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        villages = yield from self.prepare_tiles(_, rect)
        every = (one for village in villages for one in (village.feature, *village.parts))
        wanted = (
            one for one in every if not rule or (one.kind, one.name) == (rule.kind, rule.name)
        )
        return [one for one in wanted if one.touches(rect)]

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        for village in (yield from self.prepare_tiles(_, area.rect)):
            near = area.rect.grown(self.config.overhang)
            buildings = [each for each in village.buildings if each.rect.overlap(near)]
            bare = [tiles for _, tiles in village.floors] + [felled(area, village.cleared)]
            bare += [
                np.argwhere(each.layout.covered)[:, ::-1] + each.rect[:2] for each in buildings
            ]
            new = [layout.objects_at(rect.x, rect.y) for _, layout, rect in buildings]
            area.stand(area.objects.select(bare[0][:0, 0]).joined(*new), *np.concatenate(bare).T)
            unused = np.empty(area.biomes.shape, np.int16)  # the objects stand already
            for _, layout, rect in buildings:
                layout.stamp(rect, area, unused)
            for floor, tiles in village.floors:
                area.put(tiles, floor=floor)
            yield
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return (
            f"the village{''.join(f' of {one.title}' for one in features[:1])} puts {name!r} here"
        )

    def _turned(self, name: str) -> Iterator[Layout]:
        layout = Layout.of(self.config, self._rules[name])
        return map(layout.turned, layout.turns(self._rules[name]))

    def _feature_rules(self) -> Iterator[FeatureRule]:
        settings, key = self._settings, ("villages",)
        homes, floors = (
            self._suits & (settings.density > 0),
            (settings.lane, settings.square, settings.pier),
        )
        yield FeatureRule(
            "village",
            settings.name,
            key,
            self.region,
            frozenset(floors),
            homes,
            _UNSEEN,
            "",
            settings,
        )
        markers = {one.name for layouts in self._layouts.values() for one in layouts[0].markers}
        for name, rule in self._rules.items():
            lays = {
                n
                for stamp in rule.legend.values()
                for n in (stamp.biome, stamp.floor, stamp.object)
            }
            yield FeatureRule("structure", name, key, self.region, frozenset(lays), homes, "")
        for name in sorted(markers):
            yield FeatureRule("marker", name, key, self.region, frozenset(), homes, "")

    def _glance(self, block_x: int, block_y: int) -> Steps[Ints]:
        """``[row, column]``: each square's site, and whether it has one."""
        side, within = self.region, np.arange(_BLOCK) - _BLOCK // 2
        columns = (block_x * _BLOCK + within)[None, :, None]
        rows = (block_y * _BLOCK + within)[:, None, None]
        draws = 2 * _TRIES + 1
        bits = hash2(self._key, columns * draws + np.arange(draws), rows).astype(np.int64)
        inset = max(RADIUS + 1, side // 6)
        x = columns * side + inset + (bits[..., :_TRIES] * (side - 2 * inset) >> 32)
        y = rows * side + inset + (bits[..., _TRIES:-1] * (side - 2 * inset) >> 32)
        around = x[..., None] + _GLANCE[:, 0], y[..., None] + _GLANCE[:, 1]
        thresholds = self.terrain.thresholds
        fields = yield from thresholds.glance(self._settings, self._settings.biomes, *around)
        good = self._suits[thresholds.biomes(fields)] & thresholds.holds(self._settings, fields)
        if self.config.cliffs:
            good &= fields[TIER] == fields[TIER][..., :1]
        good = good.all(axis=3) & (bits[..., -1:] < self._settings.density * 2**32)
        first = good.argmax(axis=2)[..., None]
        return np.concatenate([np.take_along_axis(v, first, 2) for v in (x, y, good)], axis=2)

    def _grow(self, x: int, y: int) -> Steps[Village | None]:
        if (site := (yield from self.site(x, y))) is None:
            return None
        settings, window = self._settings, Rect.around(*site, RADIUS)
        region, numbers = Region(self.terrain, self, square(x, y, self.region)), count()
        ground = yield from region.generating(window, until="cliffs", fields=self._fields)
        plot, scale = (
            (yield from self._plot(region, ground)),
            COMPACT if settings.compact else ROOMY,
        )
        growth = Growth(plot, lambda: region.random(next(numbers)), scale)
        center = settings.center and (settings.center, self._layouts[settings.center][0])
        if not growth.lay_square(center or None, wants_shore=settings.pier is not None):
            return None
        yield
        growth.lay_lanes()
        yield
        if settings.pier:
            yield from growth.lay_pier()
        for name in settings.required:
            if not growth.build(name, self._layouts[name]):
                return None
            yield
        suiting = self._suiting(ground, growth.anchor)
        weights = np.array(
            [w * (name in suiting) for name, w in settings.buildings.items()]
        ).cumsum()
        fewest, most = settings.size
        built = 0
        for _ in range(fewest + int((most + 1 - fewest) * region.random(-1)) if weights[-1] else 0):
            pick = weights.searchsorted(weights[-1] * region.random(next(numbers)), "right")
            name = list(settings.buildings)[pick]
            built += growth.build(name, self._layouts[name])
            yield
        if built < fewest or not growth.gates:
            return None
        fields = [name for name in settings.outskirts if name in suiting and not growth.pier.any()]
        for _ in range(
            _FIELDS[0] + int((_FIELDS[1] - _FIELDS[0]) * region.random(-2)) if fields else 0
        ):
            name = fields[int(len(fields) * region.random(next(numbers)))]
            growth.build(name, self._layouts[name], outside=True)
            yield
        growth.trim_lanes()
        return self._finished(growth, window)

    def _plot(self, region: Region, ground: Area) -> Steps[Plot]:
        window, channels = ground.rect, ground.channels
        in_river = channels.get(RIVERBED, np.False_)
        land = ~(ground.water | ground.solid | in_river | channels.get(RESERVED, np.False_))
        # Other entrances are in cliffs or in structures, and finding those is slow.
        on_ground = any(each.site == "ground" and not each.marker for each in self.config.entrances)
        kinds = ("structure", "entrance") if on_ground else ("structure",)
        for rect in (yield from taken_on(self.terrain, self, window, kinds)):
            land[(rect.grown(2).overlap(window) or rect).slices_in(window)] = False
        suits = self._suits[ground.biomes] & self.terrain.thresholds.holds(
            self._settings, ground.fields
        )
        rows, columns = np.ogrid[window.y : window.top, window.x : window.right]
        buildable = suits & ~grown(~land)
        buildable[[0, -1]] = buildable[:, [0, -1]] = False
        is_still = ground.water & ~ground.flow.any(axis=2)
        return Plot(land, buildable, is_still, hash2(self._key, columns, rows).astype(np.int64))

    def _suiting(self, ground: Area, tile: Tile) -> set[str]:
        """The buildings whose own biomes and conditions hold on the square."""
        here = ground.cropped(Rect(ground.x + tile[0], ground.y + tile[1], 1, 1))
        return {
            name
            for name, rule in self._rules.items()
            if suitable_biomes(self.config, rule)[here.biomes.item()]
            and self.terrain.thresholds.holds(rule, here.fields).item()
        }

    def _finished(self, growth: Growth, window: Rect) -> Village:
        def tiles(mask: Bools) -> Ints:
            return np.argwhere(mask)[:, ::-1] + window[:2]

        def placed(rect: Rect) -> Rect:
            return rect._replace(x=rect.x + window.x, y=rect.y + window.y)

        settings, used = self._settings, growth.paved | growth.pier
        for _, layout, rect in growth.buildings:
            for x, y in layout.footpath():
                growth.paved[rect.y + y, rect.x + x] = True
        for _, _, rect in growth.buildings:
            used[rect.y : rect.top, rect.x : rect.right] = True
        floors = [(settings.lane, tiles(growth.paved & ~growth.plaza))]
        floors.append((settings.square or settings.lane, tiles(growth.plaza)))
        floors += [(settings.pier, tiles(growth.pier))] if settings.pier else []
        buildings = [each._replace(rect=placed(each.rect)) for each in growth.buildings]
        parts = []
        for name, layout, (x, y, _, _) in buildings:
            parts += [layout.feature(name, x, y), *layout.markers_at(name, x, y)]
        anchor, *gates = ((x + window.x, y + window.y) for x, y in (growth.anchor, *growth.gates))
        data = {"doors": [(x + window.x, y + window.y) for x, y in growth.doors()], "gates": gates}
        feature = Feature(
            "village", settings.name, *anchor, data=data | {"pier": bool(growth.pier.any())},
            rect=Rect.covering(*tiles(used).min(axis=0), *tiles(used).max(axis=0)),
            title=place_name(self.config, self.terrain.seed, "village", *anchor, self.region),
        )  # fmt: skip
        cleared = tiles((count_near(used, 2) > 0) & growth.plot.land)
        walkways, plaza = growth.walkways(), placed(growth.square)
        plaza = plaza.union(Rect(*signpost_tile(*anchor), 1, 1))
        return Village(feature, parts, buildings, floors, cleared, plaza, gates, window, walkways)


def taken_on(
    terrain: Terrain, stage: BuiltInStage, rect: Rect, kinds: Sequence[str]
) -> Steps[list[Rect]]:
    """The rectangles of earlier stages' features of some kinds that are near one."""
    taken = []
    for earlier in terrain.stages[: terrain.place_of(stage)]:
        if any(rule.kind in kinds for rule in earlier.feature_rules or ()):
            features = yield from earlier.find_features(terrain, rect.grown(2))
            taken += [one.bounds for one in features if one.kind in kinds]
    return taken
