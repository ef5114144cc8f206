"""Find where one rule's structures stand.

The world is cut into squares of the rule's ``spacing``. Each tries a few hashed sites, all well
inside it, and takes the first whose ground suits. Making that ground is dear, so sites first get a
glance at four of their tiles, many squares at a time.
"""

from dataclasses import dataclass, field

import numpy as np

from procgen.config.model import Config, Structure
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain.ground import NaturalGround
from procgen.terrain.jobs import Jobs, Steps
from procgen.terrain.layouts import TURNS, Layout
from procgen.terrain.objects import suitable_biomes
from procgen.units import Bools, Ints, Rect, Tile

_TRIES = 16  # sites in each square
_DRAWS = 3 * _TRIES + 1  # random words: each site's x, y and turn, and one for `density`
_BLOCK = 4  # squares to the side of a block that is glanced at together
_BLOCKS_KEPT = 64
_SQUARES_KEPT = _BLOCKS_KEPT * _BLOCK**2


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


class Surveyor:
    """Finds the sites of one rule, whatever other rules may want."""

    def __init__(
        self, config: Config, seed: int | str, rule: Structure, ground: NaturalGround
    ) -> None:
        self.rule = rule
        self.key = derive(seed, "structure", rule.salt or rule.name)
        self._ground = ground
        self._suits = suitable_biomes(config, rule)
        named = rule.biomes or ()
        self._suits_rivers = config.rivers is not None and config.rivers.biome in named
        # Thresholds alone cannot foretell a biome that rivers lay, so such a rule skips the glance.
        self._can_glance = all(biome.natural for biome in config.biomes if biome.name in named)
        layout = Layout.of(config, rule)
        self._layouts = [layout.turned(turn) for turn in range(TURNS if rule.turn else 1)]
        self._landmarks = np.array([each.landmarks for each in self._layouts])
        self._blocks = Jobs(self._glance_at_block, _BLOCKS_KEPT)
        self._chosen = Jobs(self._choose, _SQUARES_KEPT)

    def touching(self, rect: Rect) -> Steps[list[PlacedStructure]]:
        """The sites that overlap a rectangle of tiles."""
        found = []
        for x, y in rect.in_units_of(self.rule.spacing).points():
            promising = yield from self._promising(x, y)
            if any(rect.overlap(site) for site, _ in promising):
                chosen = yield from self._chosen.steps(x, y)
                if chosen is not None and rect.overlap(chosen.rect):
                    found.append(chosen)
        return found

    def _choose(self, x: int, y: int) -> Steps[PlacedStructure | None]:
        for site, layout in (yield from self._promising(x, y)):
            if (yield from self._fits(site, layout)):
                return PlacedStructure(self.rule.name, site, layout)
            yield
        return None

    def _promising(self, x: int, y: int) -> Steps[list[tuple[Rect, Layout]]]:
        """The sites of a square that passed the glance, in the order to try them."""
        (block_x, column), (block_y, row) = (
            divmod(x + _BLOCK // 2, _BLOCK),
            divmod(y + _BLOCK // 2, _BLOCK),
        )
        block = yield from self._blocks.steps(block_x, block_y)
        sites = []
        for left, bottom, turn, passed in block[row, column].tolist():
            if passed:
                height, width = self._layouts[turn].covered.shape
                sites.append((Rect(left, bottom, width, height), self._layouts[turn]))
        return sites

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
        turns = turn_bits % len(self._layouts)
        passed = np.repeat(bits[..., -1:] < self.rule.density * 2**32, _TRIES, axis=2)
        if self._can_glance:
            passed[passed] = yield from self._glance(left[passed], bottom[passed], turns[passed])
        return np.stack([left, bottom, turns, passed], axis=3)

    def _inside(self, squares: Ints, bits: Ints) -> Ints:
        """Where sites begin along one axis: inset, so that those of two squares stay apart."""
        room = self.rule.spacing - max(self._layouts[0].covered.shape)
        inset = min(max(self.rule.spacing // 8, 1), room // 2)
        starts: Ints = squares * self.rule.spacing + inset + (bits * (room - 2 * inset + 1) >> 32)
        return starts

    def _glance(self, left: Ints, bottom: Ints, turns: Ints) -> Steps[Bools]:
        rows, columns = self._landmarks[turns].swapaxes(0, 1)
        fields = yield from self._ground.fields.steps_at(
            left[:, None] + columns, bottom[:, None] + rows
        )
        good = self._suits[self._ground.biomes(fields)]
        good &= self._ground.thresholds.holds(self.rule, fields)
        return np.asarray(good.all(axis=1))

    def _fits(self, site: Rect, layout: Layout) -> Steps[bool]:
        """Whether every tile under the layout suits it, and it dams no river."""
        patch = yield from self._ground.patch(site)
        good = self._suits[patch.biomes] & self._ground.thresholds.holds(self.rule, patch.fields)
        if not self._suits_rivers:
            good &= ~patch.channel
        return bool(good[layout.covered].all())
