"""The fourth stage: find a site for each structure.

The world is cut into squares of a rule's ``spacing``. Each tries a few hashed sites, all well
inside it, and takes the first whose ground suits. Reach: that square, and those of other rules
that the site touches.
"""

from dataclasses import dataclass, field

import numpy as np

from procgen.config.features import Structure
from procgen.config.model import Config
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.ground import NaturalGround
from procgen.terrain.jobs import Jobs, Steps
from procgen.terrain.layouts import TURNS, Layout
from procgen.terrain.objects import suitable_biomes
from procgen.units import Ints, Rect, Tile

_TRIES = 16  # sites in each square
_SQUARES_KEPT = 4096  # for each rule


@dataclass(frozen=True)
class PlacedStructure:
    """One structure in the world: its rule's name, and the tiles of its layout."""

    name: str
    rect: Rect
    layout: Layout = field(repr=False, compare=False)

    @property
    def center(self) -> Tile:
        """The tile in its middle."""
        return self.rect.x + self.rect.width // 2, self.rect.y + self.rect.height // 2


class Builder:
    """Finds the structures of every rule, and keeps them off one another."""

    def __init__(self, config: Config, seed: int | str, ground: NaturalGround) -> None:
        surveyors = [_Surveyor(config, seed, rule, ground) for rule in config.structures]
        # The first takes ground that two want: by hash, and never by list order.
        self._surveyors = sorted(surveyors, key=lambda each: (each.key, each.rule.name))

    def touching(self, rect: Rect, name: str | None = None) -> Steps[list[PlacedStructure]]:
        """The structures, or those of one name, that overlap a rectangle of tiles."""
        found = []
        for rank, surveyor in enumerate(self._surveyors):
            if name in (None, surveyor.rule.name):
                for site in (yield from surveyor.touching(rect)):
                    rivals = []
                    for senior in self._surveyors[:rank]:
                        rivals += yield from senior.touching(site.rect.grown(1))
                    if not rivals:
                        found.append(site)
        return found


class _Surveyor:
    """Finds the sites of one rule."""

    def __init__(
        self, config: Config, seed: int | str, rule: Structure, ground: NaturalGround
    ) -> None:
        self.rule = rule
        self.key = derive(seed, "structure", rule.salt or rule.name)
        self._ground = ground
        self._suits = suitable_biomes(config, rule)
        self._suits_rivers = config.rivers is not None and config.rivers.biome in (
            rule.biomes or ()
        )
        # Thresholds alone cannot foretell a biome that rivers lay, so such a rule skips the glance.
        self._can_glance = all(b.natural for b in config.biomes if b.name in (rule.biomes or ()))
        layout = Layout.of(config, rule)
        self._layouts = [layout.turned(turn) for turn in range(TURNS if rule.turn else 1)]
        self._sites = Jobs(self._survey, _SQUARES_KEPT)

    def touching(self, rect: Rect) -> Steps[list[PlacedStructure]]:
        found = []
        for x, y in rect.in_units_of(self.rule.spacing).points():
            site = yield from self._sites.steps(x, y)
            if site is not None and site.rect.overlap(rect):
                found.append(site)
        return found

    def _survey(self, x: int, y: int) -> Steps[PlacedStructure | None]:
        draws = np.arange(3 * _TRIES + 1, dtype=np.int64)
        bits = hash2(self.key, x * len(draws) + draws, np.array([y], np.int64)).astype(np.int64)
        if bits[-1] >= self.rule.density * 2**32:
            return None
        across, up, turns = bits[:-1].reshape(3, _TRIES)
        left, bottom = self._inside(x, across), self._inside(y, up)
        layouts = [self._layouts[turn] for turn in turns % len(self._layouts)]
        for index in self._promising(left, bottom, layouts):
            height, width = layouts[index].covered.shape
            rect = Rect(int(left[index]), int(bottom[index]), width, height)
            yield
            yield from self._ground.prepare(rect)
            if self._fits(rect, layouts[index]):
                return PlacedStructure(self.rule.name, rect, layouts[index])
        return None

    def _inside(self, square: int, bits: Ints) -> Ints:
        """Where sites begin along one axis: inset, so that those of two squares stay apart."""
        room = self.rule.spacing - max(self._layouts[0].covered.shape)
        inset = min(max(self.rule.spacing // 8, 1), room // 2)
        slack: Ints = bits * (room - 2 * inset + 1) >> 32
        return square * self.rule.spacing + inset + slack

    def _promising(self, left: Ints, bottom: Ints, layouts: list[Layout]) -> list[int]:
        """The sites that pass a cheap glance at a few of their tiles."""
        if not self._can_glance:
            return list(range(_TRIES))
        rows, columns = np.stack([layout.landmarks for layout in layouts], axis=1)
        fields = self._ground.fields.at(left[:, None] + columns, bottom[:, None] + rows)
        good = self._suits[self._ground.biomes(fields)]
        good &= self._ground.thresholds.holds(self.rule, fields)
        return np.flatnonzero(good.all(axis=1)).tolist()

    def _fits(self, rect: Rect, layout: Layout) -> bool:
        """Whether every tile under the layout suits it, and it dams no river."""
        patch = self._ground.patch(rect)
        good = self._suits[patch.biomes] & self._ground.thresholds.holds(self.rule, patch.fields)
        if not self._suits_rivers:
            good &= ~patch.channel
        return bool(good[layout.covered].all())
