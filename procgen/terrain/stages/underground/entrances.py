"""Choose the ways down: in cliffs, on open ground, and on structures' markers.

Each square of a rule's ``spacing`` gets a glance at the fields, which leaves a few small windows.
Ground is made only when a rectangle touches one of those, and then only around one spot in each.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.structures import Placed
from procgen.config.underground import Entrance
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import regions
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule, Region
from procgen.terrain.stages import RESERVED, BuiltInStage
from procgen.terrain.stages.objects import suitable_biomes
from procgen.terrain.stages.tiers import TierStage
from procgen.terrain.stages.underground import NO_DENSITY, features_before
from procgen.units import Rect, Tile, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_GLANCE_STEP, _GLANCE_SAMPLES = 16, 16  # tiles between a glance's samples; most to a side
_TRIES = 6  # windows in each square
_HALF = 2  # tiles from an entrance to the side of its clearing
_PORCH = 3  # tiles of open ground before a cliff's mouth
_VIEW = 5  # tiles before it that are cleared, so that no tree hides it
_WAY_OUT = 12  # tiles that one must be able to walk from it
_APART = 12  # tiles between the entrances of two rules
_UNSEEN = "found no site anywhere that was searched. Allow more biomes, or raise its density."


class _Site(NamedTuple):
    feature: Feature
    biome: str | None = None  # that opens its tile, in a cliff


class EntranceStage(BuiltInStage):
    """Finds the entrances of every rule, and keeps them apart."""

    name, reach = "entrances", _GLANCE_STEP + _WAY_OUT + _APART

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        finders = [_Finder(self, rule) for rule in self.config.entrances]
        self.feature_rules = [finder.feature_rule() for finder in finders]
        # The first keeps ground that two want: one on a marker, then by hash, never by list order.
        self._finders = sorted(finders, key=lambda f: (f.rule.marker is None, f.key, f.rule.name))
        self._objects = {rule.name: rule.object for rule in self.config.entrances}

    def prepare_tiles(self, _: object, rect: Rect) -> Steps[list[_Site]]:
        return self._sites(rect.grown(self.config.overhang), None)

    def find_features(
        self, _: object, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        return [site.feature for site in (yield from self._sites(rect, rule))]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        sites = yield from self.prepare_tiles(terrain, area.rect)
        if sites:
            area.put([tile for site in sites for tile in site.feature.bounds.points()], object=None)
        for feature, biome in sites:
            laid = {"biome": biome} if biome else {}
            area.put([(feature.x, feature.y)], object=self._objects[feature.name], **laid)
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return f"an entrance puts {name!r} here"

    def _sites(self, rect: Rect, rule: FeatureRule | None) -> Steps[list[_Site]]:
        found = []
        for rank, finder in enumerate(self._finders):
            if rule is None or rule.name == finder.rule.name:
                for site in (yield from finder.touching(rect)):
                    if not (yield from self._has_rival(site.feature, rank)):
                        found.append(site)
        return found

    def _has_rival(self, feature: Feature, rank: int) -> Steps[bool]:
        """Whether a senior rule's entrance is near it, or one from the level above."""
        around = Rect.around(feature.x, feature.y, _APART)
        for senior in self._finders[:rank]:
            if (yield from senior.touching(around)):
                return True
        return bool((yield from features_before(self, around, "entrance")))


class _Finder:
    """Finds the sites of one rule, whatever other rules may want."""

    def __init__(self, stage: EntranceStage, rule: Entrance) -> None:
        self.rule, self.key = rule, derive(stage.terrain.seed, "entrance", rule.salt or rule.name)
        self._stage, self._terrain, config = stage, stage.terrain, stage.config
        self._suits = suitable_biomes(config, Placed(name=rule.name, biomes=rule.biomes))
        self._can_glance = all(b.natural for b in config.biomes if b.name in (rule.biomes or ()))

    def feature_rule(self) -> FeatureRule:
        rule, homes = self.rule, np.full(len(self._suits), self.rule.density > 0)
        return FeatureRule(
            "entrance", rule.name, ("entrances", rule.name), rule.spacing, frozenset([rule.object]),
            homes, _UNSEEN, NO_DENSITY,
        )  # fmt: skip

    def touching(self, rect: Rect) -> Steps[list[_Site]]:
        if self.rule.marker is not None:
            return (yield from self._on_markers(rect))
        found, plans, near = [], self._terrain.plans, rect.grown(_VIEW)
        for x, y in rect.in_units_of(self.rule.spacing).points():
            if any(map(near.overlap, (yield from plans.steps(self._windows, x, y)))):
                site = yield from plans.steps(self._choose, x, y)
                if site is not None and site.feature.touches(rect):
                    found.append(site)
        return found

    def _on_markers(self, rect: Rect) -> Steps[list[_Site]]:
        found = []
        for rule in self._terrain.rules:
            if (rule.key[0], rule.kind, rule.name) == ("structures", "marker", self.rule.marker):
                found += yield from self._terrain.features_of(rule, rect)
        tiles = [(one.x, one.y) for one in found if self._tries(one.x, one.y)]
        return [_Site(self._feature(*tile, Rect(*tile, 1, 1))) for tile in tiles]

    def _tries(self, x: int, y: int) -> bool:
        return int(hash2(self.key + 1, x, y)) < self.rule.density * 2**32

    def _feature(self, x: int, y: int, rect: Rect) -> Feature:
        return Feature("entrance", self.rule.name, x, y, rect=rect, data={"to": self.rule.to})

    def _windows(self, x: int, y: int) -> Steps[list[Rect]]:
        """Where in a square the fields promise a site, in the order to try."""
        if not self._tries(x, y):
            return []
        terrain, step = self._terrain, _GLANCE_STEP
        inner = square(x, y, self.rule.spacing).grown(-step)
        count = min(inner.width // step, _GLANCE_SAMPLES)
        slack = inner.width - (count - 1) * step
        left, bottom = (hash2(self.key + 2, [2 * x, 2 * x + 1], y) % slack).tolist()
        samples = Rect(inner.x + left, inner.y + bottom, count, count)
        across, up = step * np.indices((count, count))[::-1]
        fields = yield from terrain.thresholds.glance(
            self.rule, self.rule.biomes, samples.x + across, samples.y + up
        )
        good = terrain.thresholds.holds(self.rule, fields)
        if self._can_glance:
            good = good & self._suits[terrain.thresholds.biomes(fields)]
        if is_cliff := self.rule.site == "cliff":
            tiers = terrain.fields.tiers_of(fields["elevation"])
            good = good[:-1] & (tiers[1:] > tiers[:-1])
        rows, columns = good.nonzero()
        spots = np.transpose([samples.x + step * columns, samples.y + step * rows])
        if not len(spots):
            return []
        # The luckiest and those nearest to it, so that few chunks ask, and their ground is shared.
        luck = hash2(self.key, *spots.T)
        best = spots[np.lexsort((luck, abs(spots - spots[luck.argmin()]).max(axis=1)))[:_TRIES]]
        if is_cliff:
            return [Rect(x - step // 2, y - 2, step, step + 4) for x, y in best.tolist()]
        return [Rect(x, y, 1, 1) for x, y in best.tolist()]

    def _choose(self, x: int, y: int) -> Steps[_Site | None]:
        region = Region(self._terrain, self._stage, square(x, y, self.rule.spacing))
        for window in (yield from self._terrain.plans.steps(self._windows, x, y)):
            spot = (yield from self._in_face(window)) if self.rule.site == "cliff" else window[:2]
            if spot is not None:
                ground = yield from region.generating(Rect.around(*spot, _WAY_OUT))
                site = self._site_on(ground, *spot)
                if site and not (
                    yield from features_before(self._stage, site.feature.bounds, "structure")
                ):
                    return site
            yield
        return None

    def _in_face(self, window: Rect) -> Steps[Tile | None]:
        """A tile at the foot of a straight south face, with level ground before it."""
        stage = self._terrain.stage(TierStage)
        assert stage is not None
        tiers = yield from stage.tiers_on(window.grown(_PORCH + 1))
        views = np.lib.stride_tricks.sliding_window_view(tiers, (2 * _PORCH + 3,) * 2)
        own, across = views[..., _PORCH + 1, _PORCH + 1, None], slice(2, -2)
        fits = (views[..., _PORCH + 2, across] > own).all(axis=2)
        fits &= (views[..., : _PORCH + 2, across] == own[..., None]).all(axis=(2, 3))
        spots = np.argwhere(fits)[:, ::-1] + window[:2]
        return tuple(spots[hash2(self.key, *spots.T).argmin()].tolist()) if len(spots) else None

    def _site_on(self, ground: Area, x: int, y: int) -> _Site | None:
        """The entrance on the middle tile, if the ground suits it and one can walk away."""
        config, side, biome = ground.config, 2 * _HALF + 1, None
        good = self._suits[ground.biomes] & self._terrain.thresholds.holds(self.rule, ground.fields)
        if config.cliffs and self.rule.site == "cliff":
            rect = Rect(x - _HALF, y - _VIEW, side, _VIEW + 2)
            # Under a low face the mouth is on open ground, or one could walk up through it.
            clearing, height = Rect(x - 1, y - _PORCH, 3, _PORCH), config.cliffs.height
            face = Rect(x - _HALF, y + 2 - height, side, height)
            rock = self._stage.biome_number(config.cliffs.biome)
            if (ground.biomes[face.slices_in(ground.rect)] != rock).any():
                return None
            biome = config.biomes[ground.biomes[_WAY_OUT - 1, _WAY_OUT]].name
        else:
            rect = clearing = Rect.around(x, y, _HALF)
            good &= ~ground.channels.get(RESERVED, np.False_)
        is_open = ~ground.solid & ~ground.water
        is_open[clearing.slices_in(ground.rect)] = True
        numbers = regions(is_open)
        reached = numbers == numbers[_WAY_OUT - 1, _WAY_OUT]
        leads_out = config.tunnels or reached.sum() > reached[1:-1, 1:-1].sum()
        if leads_out and good[clearing.slices_in(ground.rect)].all():
            return _Site(self._feature(x, y, rect), biome)
        return None
