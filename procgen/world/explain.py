"""Say why one tile is what it is.

>>> from procgen import World
>>> world = World({
...     "fields": {"elevation": "x / 10"},
...     "biomes": [{"name": "sea", "below": 0.5}, {"name": "land"}],
... })
>>> [str(trial) for trial in explain(world, 7, 0).trials]
['elevation 0.7 is not below 0.5', 'it takes all that is left']
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from procgen.config.fields import Conditional
from procgen.config.keys import Share, Threshold
from procgen.terrain import Terrain
from procgen.terrain.area import Area
from procgen.units import Floats, Rect, tile_at
from procgen.world.edits import UNTOUCHED
from procgen.world.survey import is_uniform
from procgen.world.world import World

Stage = Literal["despeckle", "river", "bank", "structure", "scatter", "finish", "edit"]

_WORDS: Mapping[Stage, str] = {
    "despeckle": "it was a lone tile, so despeckle made it {}",
    "river": "a river runs here, and makes it {}",
    "bank": "a river's bank makes it {}",
    "structure": "the structure {structure!r} puts {} here",
    "scatter": "its own rule scatters {} here",
    "finish": "the game's finish hook puts {} here",
    "edit": "an edit puts {} here",
}


@dataclass(frozen=True)
class Reading:
    """A field's value on the tile, and the fraction of the world that is lower, if known."""

    field: str
    value: float
    share: float | None


@dataclass(frozen=True)
class Comparison:
    """One bound of a rule against the tile. ``limit`` is the number that ``threshold`` means."""

    field: str
    value: float
    side: Literal["above", "below"]
    threshold: Threshold
    limit: float
    holds: bool

    def __str__(self) -> str:
        value, limit = _told_apart(self.value, self.limit)
        if isinstance(self.threshold, Share):
            limit = f"{self.threshold.percent:g}% ({limit})"
        return f"{self.field} {value} is {'' if self.holds else 'not '}{self.side} {limit}"


@dataclass(frozen=True)
class Trial:
    """One biome's turn. As text, it is the reason that the biome lost or won."""

    biome: str
    comparisons: tuple[Comparison, ...]

    @property
    def won(self) -> bool:
        """Whether all its conditions hold."""
        return all(comparison.holds for comparison in self.comparisons)

    def __str__(self) -> str:
        decisive = [str(each) for each in self.comparisons if each.holds == self.won]
        return "; ".join(decisive) or "it takes all that is left"


@dataclass(frozen=True)
class Change:
    """A later stage's work on the tile. ``name`` is a biome's or an object's; None clears it."""

    stage: Stage
    name: str | None
    structure: str | None = None

    def __str__(self) -> str:
        if self.name is None:
            return f"{'an edit' if self.stage == 'edit' else 'the finish hook'} takes it away"
        return _WORDS[self.stage].format(repr(self.name), structure=self.structure)


@dataclass(frozen=True)
class Explanation:
    """Everything that decided one tile.

    Attributes:
        biome: What the tile is in the end.
        object: What stands on it.
        structure: The structure whose layout covers it.
        readings: Every field.
        trials: The natural biomes in order, up to the winner.
        changes: What happened afterwards, in order: to the ground, then to the object.
    """

    x: int
    y: int
    biome: str
    object: str | None
    structure: str | None
    readings: tuple[Reading, ...]
    trials: tuple[Trial, ...]
    changes: tuple[Change, ...]

    @property
    def headline(self) -> str:
        """The outcome in one line."""
        standing = f", with {self.object}" if self.object else ""
        inside = f", in {self.structure}" if self.structure else ""
        return f"{self.x},{self.y} is {self.biome}{standing}{inside}"


def explain(world: World, x: float, y: float) -> Explanation:
    """Explain the tile under a point."""
    x, y = tile_at(x, y)
    terrain = world.terrain
    tile = terrain.generate(Rect(x, y, 1, 1))
    readings = tuple(_reading(terrain, field, values) for field, values in tile.fields.items())
    trials = tuple(_trials(terrain, tile.fields))
    structure, built_on = _structure_on(terrain, tile.rect)
    biome, standing = world.biome_at(x, y).name, world.object_at(x, y)
    name = standing.name if standing else None

    changes = list(_reshapings(terrain, tile, trials[-1].biome, built_on))
    generated = world.biomes[tile.biomes.item()].name
    if built_on:
        changes.append(Change("structure", generated, structure))
    edit = world.edit_at(x, y)
    if edit.biome or biome != generated:
        changes.append(Change("edit" if edit.biome else "finish", biome))
    if grown := next((record.name for record in tile.objects), None):
        changes.append(Change("structure" if structure else "scatter", grown, structure))
    if edit.placed or name != grown:
        changes.append(Change("finish" if edit == UNTOUCHED else "edit", name))
    return Explanation(x, y, biome, name, structure, readings, trials, tuple(changes))


def _reading(terrain: Terrain, name: str, values: Floats) -> Reading:
    if not is_uniform(terrain, name):
        return Reading(name, values.item(), None)
    sample = terrain.thresholds.sample(name)
    return Reading(name, values.item(), int(sample.searchsorted(values.flat[0])) / len(sample))


def _trials(terrain: Terrain, fields: Mapping[str, Floats]) -> Iterator[Trial]:
    for biome in terrain.config.biomes:
        if biome.natural:
            trial = Trial(biome.name, tuple(_comparisons(terrain, biome, fields)))
            yield trial
            if trial.won:
                return


def _comparisons(
    terrain: Terrain, rule: Conditional, fields: Mapping[str, Floats]
) -> Iterator[Comparison]:
    for name, bounds in rule.conditions:
        value = fields[name].item()
        for side in ("above", "below"):
            if (threshold := getattr(bounds, side)) is not None:
                # Rounded as the fields are, since that is how the terrain compares the two.
                limit = float(np.float32(terrain.thresholds.value(name, threshold)))
                holds = value >= limit if side == "above" else value < limit
                yield Comparison(name, value, side, threshold, limit, holds)


def _structure_on(terrain: Terrain, tile: Rect) -> tuple[str | None, bool]:
    """The structure whose layout covers a tile, and whether it lays a biome there."""
    for site in terrain.structures(tile):
        if site.layout.covered[tile.slices_in(site.rect)].item():
            return site.name, site.layout.biomes[tile.slices_in(site.rect)].item() >= 0
    return None, False


def _reshapings(terrain: Terrain, tile: Area, winner: str, built_on: bool) -> Iterator[Change]:
    """What rivers and despeckle did to the winning biome."""
    biomes, rivers = terrain.config.biomes, terrain.config.rivers
    carved = biomes[terrain.carved_biomes(tile.rect).item()].name
    if rivers and carved != winner:
        yield Change("river" if carved == rivers.biome else "bank", carved)
    if not built_on and (generated := biomes[tile.biomes.item()].name) != carved:
        yield Change("despeckle", generated)


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers with few digits, but enough to show that they differ, if they do."""
    for digits in range(4, 10):
        texts = f"{first:.{digits}g}", f"{second:.{digits}g}"
        if texts[0] != texts[1] or first == second:
            break
    return texts
