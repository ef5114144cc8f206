"""Find where structures stand, and stamp their layouts there.

The world is cut into squares of a rule's ``spacing``. Each tries a few hashed sites, all well
inside it, and takes the first whose ground suits. Making that ground is dear, so sites first get a
glance at four of their tiles, many squares at a time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.layout import layout_markers
from procgen.config.structures import Structure
from procgen.kernels.hashing import hash2
from procgen.locks import cached_property
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule, Region
from procgen.terrain.stages import RESERVED, RIVERBED, BuiltInStage
from procgen.terrain.stages.layouts import Layout
from procgen.terrain.stages.objects import suitable_biomes
from procgen.units import Bools, Ints, Rect, Tile, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_TRIES = 16  # sites in each square
_DRAWS = 3 * _TRIES + 1  # random words: each site's x, y and turn, and one for `density`
_BLOCK = 4  # squares to the side of a block that is glanced at together
_BUCKET = 32  # tiles to the side of the squares in which rivals are compared
_PINNED_SPACING = 1024  # tiles to the side of the squares in which to look for pinned ones
_UNSEEN = (
    "found no site anywhere that was searched. Every tile of the layout must suit it: "
    "allow more biomes, or make it smaller."
)


class Site(NamedTuple):
    """Where a rule would build, if no rival were there."""

    rank: int  # of its rule: the lowest takes ground that two want
    rect: Rect
    turn: int  # an index into its finder's layouts
    is_pinned: bool = False  # then it takes its ground from any that is not


class StructureStage(BuiltInStage):
    """Finds the structures of every rule, and keeps them off one another."""

    name, parts_read = "structures", ("fields", "biomes", RIVERBED, RESERVED)

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        rules = self.config.structures
        keys = {
            rule.name: derive(terrain.seed, "structure", rule.salt or rule.name) for rule in rules
        }
        # Rank goes by hash, and never by list order.
        ranked = enumerate(sorted(rules, key=lambda rule: (keys[rule.name], rule.name)))
        finders = {r.name: SiteFinder(self, r, keys[r.name], rank) for rank, r in ranked}
        self._finders = list(finders.values())
        self._ranks = {name: finder.rank for name, finder in finders.items()}
        placed = (finders[rule.name] for rule in rules if rule.natural or rule.at)
        self.feature_rules = [each for finder in placed for each in finder.feature_rules()]
        self.reach = max(rule.spacing for rule in rules)  # a rival's square, beside a site

    def prepare_tiles(self, _: object, rect: Rect) -> Steps[list[Site]]:
        return self._built(rect.grown(self.config.overhang), self._finders)

    def find_features(
        self, _: object, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        finders = self._finders if rule is None else [self._finders[self._ranks[rule.key[1]]]]
        sites = yield from self._built(rect, finders)
        found = (one for site in sites for one in self._finders[site.rank].features(site))
        wanted = (
            one for one in found if not rule or (one.kind, one.name) == (rule.kind, rule.name)
        )
        return [one for one in wanted if one.touches(rect)]

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        overhang = self.config.overhang
        if sites := (yield from self._built(area.rect.grown(overhang), self._finders)):
            kinds = None if overhang else area.object_kinds()
            for site in sites:
                self._finders[site.rank].layouts[site.turn].stamp(site.rect, area, kinds)
            if kinds is not None:
                area.set_objects(kinds)
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return f"the structure {features[0].name!r} puts {name!r} here"

    def _built(self, rect: Rect, finders: Sequence[SiteFinder]) -> Steps[list[Site]]:
        """The sites of some rules that overlap a rectangle, less those that a senior one touches.

        Each rule is asked once or twice, however many sites there are.
        """
        sites = yield from _sites_on(rect, finders)
        pinned = [site for finder in finders for site in finder.pinned_on(rect)]
        if not sites:
            return pinned
        around = sites[0].rect.union(*(site.rect for site in sites)).grown(1)
        rivals: dict[Tile, list[Site]] = defaultdict(list)
        seniors = yield from _sites_on(around, self._finders[: sites[-1].rank])
        for rival in seniors + [site for each in self._finders for site in each.pinned_on(around)]:
            for bucket in rival.rect.grown(1).in_units_of(_BUCKET).points():
                rivals[bucket].append(rival)
        return pinned + [
            site
            for site in sites
            if not any(
                (rival.is_pinned or rival.rank < site.rank)
                and rival.rect.grown(1).overlap(site.rect)
                for bucket in site.rect.in_units_of(_BUCKET).points()
                for rival in rivals[bucket]
            )
        ]


def _sites_on(rect: Rect, finders: Sequence[SiteFinder]) -> Steps[list[Site]]:
    sites = []
    for finder in finders:
        sites += yield from finder.touching(rect)
    return sites


class SiteFinder:
    """Finds the sites of one rule, whatever other rules may want."""

    def __init__(self, stage: StructureStage, rule: Structure, key: int, rank: int) -> None:
        self.rule, self.key, self.rank = rule, key, rank
        self._stage, self._terrain, config = stage, stage.terrain, stage.config
        self._suits = suitable_biomes(config, rule)
        named = rule.biomes or ()
        self._shuns_rivers = config.rivers is not None and config.rivers.biome not in named
        # Thresholds alone cannot foretell a biome that a stage lays, so such a rule has no glance.
        self._can_glance = all(biome.natural for biome in config.biomes if biome.name in named)
        self._pins = np.array(sorted(set(rule.at)), np.int64).reshape(-1, 2)

    @cached_property
    def layouts(self) -> list[Layout]:
        """In each position that it may take, the first as it is written."""
        layout = Layout.of(self._stage.config, self.rule)
        return [layout.turned(turn) for turn in layout.turns(self.rule)]

    def feature_rules(self) -> Iterator[FeatureRule]:
        """What the tools know of this rule, and of its markers."""
        yield (own := self._feature_rule())
        for name in dict.fromkeys(marker.name for marker in layout_markers(self.rule)):
            yield replace(own, kind="marker", name=name, lays=frozenset(), unseen="")

    def _feature_rule(self) -> FeatureRule:
        rule, stamps = self.rule, self.rule.legend.values()
        lays = frozenset(
            name for stamp in stamps for name in (stamp.biome, stamp.floor, stamp.object)
        )
        key, homes = ("structures", rule.name), self._suits & (rule.density > 0)
        if rule.at:  # it stands there whatever the ground
            spacing = rule.spacing if rule.natural else _PINNED_SPACING
            return FeatureRule("structure", rule.name, key, spacing, lays, homes | True, _UNSEEN)
        return FeatureRule(
            "structure", rule.name, key, rule.spacing, lays, homes, _UNSEEN, "", rule
        )

    def features(self, site: Site) -> list[Feature]:
        """The record of a structure, and then those of its markers."""
        layout, placement = self.layouts[site.turn], (self.rule.name, site.rect.x, site.rect.y)
        return [layout.feature(*placement), *layout.markers_at(*placement)]

    def pinned_on(self, rect: Rect) -> list[Site]:
        """The sites of the rule's ``at`` that overlap a rectangle of tiles."""
        if not self.rule.at:
            return []
        layout = self.layouts[0]
        past = (self._pins + layout.covered.shape[::-1] > rect[:2]).all(axis=1)
        pins = self._pins[past & (self._pins < (rect.right, rect.top)).all(axis=1)]
        return [Site(self.rank, layout.rect_at(x, y), 0, True) for x, y in pins.tolist()]

    def touching(self, rect: Rect) -> Steps[list[Site]]:
        """The scattered sites that overlap a rectangle of tiles."""
        found, plans = [], self._terrain.plans
        for x, y in rect.in_units_of(self.rule.spacing).points() if self.rule.natural else ():
            promising = yield from plans.steps(self._promising, x, y)
            if any(rect.overlap(site.rect) for site in promising):
                chosen = yield from plans.steps(self._choose, x, y)
                if chosen is not None and rect.overlap(chosen.rect):
                    found.append(chosen)
        return found

    def _choose(self, x: int, y: int) -> Steps[Site | None]:
        region = Region(self._terrain, self._stage, square(x, y, self.rule.spacing))
        fields = self._terrain.thresholds.fields_for(self.rule)
        for site in (yield from self._terrain.plans.steps(self._promising, x, y)):
            ground = yield from region.generating(site.rect, fields=fields)
            if self._fits(ground, self.layouts[site.turn]):
                return site
            yield
        return None

    def _promising(self, x: int, y: int) -> Steps[list[Site]]:
        """The sites of a square that passed the glance, in the order to try them."""
        block_x, column = divmod(x + _BLOCK // 2, _BLOCK)
        block_y, row = divmod(y + _BLOCK // 2, _BLOCK)
        block = yield from self._terrain.plans.steps(self._glance_at_block, block_x, block_y)
        return [
            Site(self.rank, Rect(left, bottom, *self.layouts[turn].covered.shape[::-1]), turn)
            for left, bottom, turn, passed in block[row, column].tolist()
            if passed
        ]

    def _glance_at_block(self, block_x: int, block_y: int) -> Steps[Ints]:
        """``[row, column, try]``: a site's left, bottom and turn, and whether it looks right."""
        within = np.arange(_BLOCK) - _BLOCK // 2  # the origin is in the middle of a block
        x, y = (
            (block_x * _BLOCK + within)[None, :, None],
            (block_y * _BLOCK + within)[:, None, None],
        )
        bits = hash2(self.key, x * _DRAWS + np.arange(_DRAWS), y).astype(np.int64)
        across, up, turn_bits = np.split(bits[..., :-1], 3, axis=2)
        left, bottom = self._inside(x, across), self._inside(y, up)
        turns = turn_bits % len(self.layouts)
        passed = np.repeat(bits[..., -1:] < self.rule.density * 2**32, _TRIES, axis=2)
        if self._can_glance:
            passed[passed] = yield from self._glance(left[passed], bottom[passed], turns[passed])
        return np.stack([left, bottom, turns, passed], axis=3)

    def _inside(self, squares: Ints, bits: Ints) -> Ints:
        """Where sites begin along one axis: inset, so that those of two squares stay apart."""
        room = self.rule.spacing - max(self.layouts[0].covered.shape)
        inset = min(max(self.rule.spacing // 8, 1), room // 2)
        starts: Ints = squares * self.rule.spacing + inset + (bits * (room - 2 * inset + 1) >> 32)
        return starts

    def _glance(self, left: Ints, bottom: Ints, turns: Ints) -> Steps[Bools]:
        rows, columns = np.array([each.landmarks for each in self.layouts])[turns].swapaxes(0, 1)
        fields = yield from self._terrain.thresholds.glance(
            self.rule, self.rule.biomes, left[:, None] + columns, bottom[:, None] + rows
        )
        good = self._suits[self._terrain.thresholds.biomes(fields)]
        good &= self._terrain.thresholds.holds(self.rule, fields)
        return np.asarray(good.all(axis=1))

    def _fits(self, ground: Area, layout: Layout) -> bool:
        """Whether every tile under the layout suits it, and it dams no river."""
        good = self._suits[ground.biomes] & self._terrain.thresholds.holds(self.rule, ground.fields)
        if self._shuns_rivers:
            good &= ~ground.channels[RIVERBED]
        good &= ~ground.channels.get(RESERVED, np.False_)
        return bool(good[layout.covered].all())
