"""Say why one tile is what it is.

>>> from procgen import World
>>> world = World({
...     "fields": {"elevation": "x / 10"},
...     "biomes": [{"name": "sea", "below": 0.5}, {"name": "land"}],
... })
>>> [str(trial) for trial in explain(world, 7, 0).trials]
['elevation 0.7 is not below 0.5', 'it takes all that is left']
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from procgen.config.emit import flow_text
from procgen.config.fields import Conditional
from procgen.config.keys import Share, Threshold
from procgen.config.layout_cells import CHANNEL
from procgen.terrain import Area, Feature, Terrain, WorldObject
from procgen.terrain.passage import MoverKind, blocked, speeds
from procgen.terrain.stages.biomes import BiomeStage
from procgen.units import Floats, Rect, tile_at
from procgen.world.diagnosis.survey import is_uniform
from procgen.world.world import World

_MOVERS: dict[MoverKind, str] = {"walker": "walkers", "boat": "boats", "sight": "sight"}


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
    """A later stage's work on the tile, or an edit's. ``name`` is what it put there."""

    stage: str
    name: str | None
    text: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation:
    """Everything that decided one tile.

    Attributes:
        biome: What the tile is in the end.
        floor: What is laid over that.
        record: What stands on it. With a footprint, its own tile may be another.
        state: That object's state.
        stops: The built-in movers that cannot be there.
        speed: How fast a walker crosses it.
        features: Those that it is in.
        readings: Every field.
        trials: The natural biomes in order, up to the winner.
        changes: What happened afterwards, in order.
    """

    x: int
    y: int
    biome: str
    floor: str | None
    record: WorldObject | None
    state: Mapping[str, Any]
    stops: tuple[MoverKind, ...]
    speed: float
    features: tuple[Feature, ...]
    readings: tuple[Reading, ...]
    trials: tuple[Trial, ...]
    changes: tuple[Change, ...]

    @property
    def object(self) -> str | None:
        """The name of what stands on it."""
        return self.record.name if self.record else None

    @property
    def headline(self) -> str:
        """The outcome in one line."""
        laid, standing = f", under {self.floor}" if self.floor else "", ""
        if self.record:
            name, x, y = self.record
            standing = f", with {name}" + f" from {x},{y}" * ((x, y) != (self.x, self.y))
            standing += f" {flow_text(dict(self.state))}" if self.state else ""
        names = (one.title or one.name for one in self.features if one.rect)
        inside = "".join(f", in {name}" for name in names if name != self.biome)
        return f"{self.x},{self.y} is {self.biome}{laid}{standing}{inside}"

    @property
    def passage(self) -> str:
        """Who can be there, in one line."""
        walker = "" if "walker" in self.stops else f"A walker crosses it at speed {self.speed:g}. "
        *most, last = [_MOVERS[mover] for mover in self.stops] or ["nothing"]
        return f"{walker}It stops {', '.join(most)}{' and ' if most else ''}{last}."


def explain(world: World, x: float, y: float) -> Explanation:
    """Explain the tile under a point."""
    terrain, rect = world.terrain, Rect(*tile_at(x, y), 1, 1)
    history = terrain.history(rect[:2])
    start = next(n for n, (stage, _) in enumerate(history) if isinstance(stage, BiomeStage))
    fields, tile = history[start][1].fields, world.area(*rect)
    readings = tuple(_reading(terrain, name, values) for name, values in fields.items())
    changes: list[Change] = []
    for (_, before), (stage, after) in pairwise(history):
        if not isinstance(stage, BiomeStage):
            own = partial(stage.describe_change, features=terrain.features(rect, stages=[stage]))
            changes += _changes(stage.name, before, after, own)
    changes += _changes("edit", history[-1][1], tile, "an edit puts {!r} here".format)
    (biome, floor, _), record = _names(tile), next(iter(tile.all_objects()), None)
    return Explanation(
        *rect[:2],
        biome,
        floor,
        record,
        world.state_of(record) if record else {},
        tuple(mover for mover in _MOVERS if blocked(tile, mover).item()),
        speeds(tile).item(),
        tuple(terrain.features(rect)),
        readings,
        tuple(_trials(terrain, fields)),
        tuple(changes),
    )


def _names(tile: Area) -> tuple[str, str | None, str | None]:
    """The biome of an area's one tile, its floor, and the object on it."""
    config, laid = tile.config, tile.floors.item()
    standing = next((record.name for record in tile.all_objects()), None)
    floor = config.floors[laid - 1].name if laid else None
    return config.biomes[tile.biomes.item()].name, floor, standing


def _changes(stage: str, before: Area, after: Area, told: Callable[[str], str]) -> Iterator[Change]:
    who = "an edit" if stage == "edit" else f"the stage {stage!r}"
    for old, new in zip(_names(before), _names(after), strict=True):
        if new != old:
            yield Change(stage, new, told(new) if new else f"{who} takes {old!r} away")
    for name, values in {**after.fields, **after.channels}.items():
        if name[0] == "_" or (values == {**before.fields, **before.channels}[name]).all():
            continue
        if name == CHANNEL:
            built, column, row, _ = after.config.layout_cells.cell(
                values.item() or before.channels[name].item()
            )
            verb = "builds {} here" if values.item() else "takes {} away"
            yield Change(
                stage, built, f"{who} {verb.format(f'column {column}, row {row} of {built!r}')}"
            )
        else:
            yield Change(stage, name, f"{who} sets {name} to {values[0, 0]}".removesuffix(".0"))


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


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """Two numbers with few digits, but enough to show that they differ, if they do."""
    for digits in range(4, 10):
        texts = f"{first:.{digits}g}", f"{second:.{digits}g}"
        if texts[0] != texts[1] or first == second:
            break
    return texts
