"""What a game adds to the generator: external fields, stages of its own, and a last pass."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from procgen.checks import in_range, shown
from procgen.config.fields import ExternalField
from procgen.config.keys import FrozenMap
from procgen.config.model import SURFACE, Config
from procgen.terrain.area import CORE_CHANNELS, FIELD_PREFIX, Area, assemble
from procgen.terrain.guards import CheckedField, FieldHook, calling, checked_area
from procgen.terrain.names import known_name
from procgen.terrain.objects import NO_OBJECTS
from procgen.terrain.plans import Steps
from procgen.terrain.stage import Stage
from procgen.units import WORLD_LIMIT, Rect, square

FinishHook = Callable[[Area], Area | None]

# The last pass always sees the same squares, whatever was asked for, so that even a pass which
# reads its neighbors or its array's corners gives one world. Saves depend on both numbers.
FINISH_SIDE = 64  # tiles
FINISH_MARGIN = 8  # tiles shown around each square, and then thrown away

REGION_SIDES = 8, 2**20  # tiles
MAX_REGIONS_REACHED = 16  # any one tile needs the plans of every region that can reach it
MAX_MARGIN = 64  # samples
_TAKEN = {
    *CORE_CHANNELS,
    "floor",
    "floors",
    "biome",
    "object",
    "objects",
    "depth",
    "solid",
    "features",
    "tiles",
}


@dataclass(frozen=True)
class Hooks:
    """World's arguments ``fields``, ``finish`` and ``stages``."""

    fields: Mapping[str, FieldHook] = FrozenMap()
    finish: FinishHook | None = None
    stages: tuple[Stage, ...] = ()

    @classmethod
    def of(
        cls,
        fields: Mapping[str, FieldHook] | None = None,
        finish: FinishHook | None = None,
        stages: Iterable[Stage] | None = None,
    ) -> "Hooks":
        """Check the arguments."""
        if not isinstance(fields, Mapping | None):
            raise TypeError(f"fields must map names to functions of x and y, got {fields!r}")
        for name, function in (fields or {}).items():
            if not callable(function):
                raise TypeError(f"field {name!r} must be a function of x and y, got {function!r}")
        if finish is not None and not callable(finish):
            raise TypeError(f"finish must be a function of an Area, got {finish!r}")
        if not isinstance(stages, Iterable | None):
            raise TypeError(f"stages must be a list, such as [Trails()], got {shown(stages)}")
        hooks = cls(dict(fields or {}), finish, tuple(map(_checked_stage, stages or ())))
        names = [stage.name for stage in hooks.stages]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two stages are named {twice[0]!r}; each needs a name of its own")
        return hooks

    def used_by(self, config: Config) -> "Hooks":
        """Without what ``config`` has no external field or no level for."""
        external, levels = external_names(config), {config.level, *config.levels}
        fields = {name: function for name, function in self.fields.items() if name in external}
        stages = tuple(stage for stage in self.stages if levels.intersection(levels_of(stage)))
        return replace(self, fields=fields, stages=stages)

    def for_level(self, config: Config) -> "Hooks":
        """Those that work on the level that has this config. The last pass is the surface's."""
        stages = tuple(stage for stage in self.stages if config.level in levels_of(stage))
        finish = self.finish if config.level == SURFACE else None
        return Hooks(self.used_by(config).fields, finish, stages)

    def refuse_unused(self, config: Config) -> None:
        """Raise ValueError if a function is for no external field, or a stage for no level."""
        external = external_names(config)
        for name in self.fields:
            if name in config.fields and name not in external:
                raise ValueError(
                    f"field {name!r} is not external. To supply it as a function, "
                    f"write `{name}: {{external: true}}` in the config"
                )
            known_name(name, external, "external field")
        for stage in self.stages if config.level == SURFACE else ():
            for name in levels_of(stage):
                known_name(name, config.by_level(), f"level in the stage {stage.name!r}:")

    def missing(self, config: Config) -> list[str]:
        """The external fields of ``config`` that have no function."""
        return [name for name in external_names(config) if name not in self.fields]

    def incompatibility(self, config: Config, *, for_commands: bool = False) -> str | None:
        """Why these functions are not enough for ``config``, or None if they are."""
        for rules in config.by_level().values():
            known = [each.name for each in rules.biomes] + [each.name for each in rules.floors]
            for stage in self.for_level(rules).stages:
                if (name := stage.drawn_as) is not None and name not in known:
                    return f"the stage {stage.name!r} is drawn as {name!r}, an unknown biome"
        if not (missing := self.missing(config)):
            return None
        example = ", ".join(f"{name!r}: function" for name in missing)
        if for_commands:
            return (
                f"only the game can compute the external field {missing[0]!r}. Pass --hooks with a "
                f"Python file that defines `fields = {{{example}}}`."
            )
        return (
            f"the config has external fields with no function: {', '.join(missing)}. "
            f"Pass World(..., fields={{{example}}})"
        )

    def external(self, config: Config) -> dict[str, FieldHook]:
        """The function of each external field of ``config``, with its results checked."""
        if reason := self.incompatibility(config):
            raise ValueError(reason)
        own = external_names(replace(config, levels=FrozenMap()))
        return {name: CheckedField(name, self.fields[name]) for name in own}


def external_names(config: Config) -> list[str]:
    """The fields that ``config`` leaves to the game, on any level."""
    fields = (item for rules in config.by_level().values() for item in rules.fields.items())
    return list(dict.fromkeys(name for name, field in fields if isinstance(field, ExternalField)))


def levels_of(stage: Stage) -> tuple[str, ...]:
    """The levels that one of the game's stages works on."""
    return (stage.levels,) if isinstance(stage.levels, str) else tuple(stage.levels)


def _checked_stage(stage: Stage) -> Stage:
    if not isinstance(stage, Stage):
        raise TypeError(f"each stage must be a Stage's instance, as in [Trails()], got {stage!r}")
    if not (isinstance(stage.name, str) and stage.name):
        raise ValueError(f"the stage {type(stage).__name__} needs a name, got {stage.name!r}")
    its = f"of the stage {stage.name!r}"
    in_range(f"the region {its}", stage.region, *REGION_SIDES)
    reach = f"the reach {its}, at most {MAX_REGIONS_REACHED} regions,"
    in_range(reach, stage.reach, 0, MAX_REGIONS_REACHED * stage.region)
    in_range(f"the margin {its}", stage.margin, 0, MAX_MARGIN)
    in_range(f"the max_step {its}", stage.max_step, 1, WORLD_LIMIT)
    if not isinstance(stage.channels, Mapping):
        raise TypeError(f"the channels {its} must map names to types, as in {{'wear': 'uint8'}}")
    for name, kind in stage.channels.items():
        if not str(name).isidentifier() or name in _TAKEN or name.startswith(FIELD_PREFIX):
            raise ValueError(f"the channel {name!r} {its} needs another name")
        if np.dtype(kind).base.kind not in "biuf":
            raise TypeError(f"the channel {name!r} {its} must hold numbers, got {kind!r}")
    return stage


class FinishStage(Stage):
    """The game's last pass."""

    name, max_step = "finish", WORLD_LIMIT

    def __init__(self, finish: FinishHook, overhang: int) -> None:
        self._finish, self.margin = finish, overhang

    def samples_read(self, rect: Rect, step: int) -> Rect:
        squares = rect.grown(self.margin).in_units_of(FINISH_SIDE).scaled(FINISH_SIDE)
        return rect if step > 1 else squares.grown(FINISH_MARGIN)

    def paint_tiles(self, _: object, area: Area) -> Steps[Area]:
        yield
        if area.step > 1:
            return self._finished(area)
        inner = area.rect.grown(-FINISH_MARGIN)
        squares = (square(x, y, FINISH_SIDE) for x, y in inner.in_units_of(FINISH_SIDE).points())
        parts = (self._finished(area.cropped(s.grown(FINISH_MARGIN))).cropped(s) for s in squares)
        # An object is as the square of its own tile left it, whatever the next one made of it.
        return assemble(inner, (replace(p, overhanging=NO_OBJECTS) for p in parts))

    def describe_change(self, name: str, features: object) -> str:
        return f"the game's finish hook puts {name!r} here"

    def _finished(self, area: Area) -> Area:
        with calling("the finish hook"):
            result = self._finish(area)
        if not isinstance(result, Area | None):
            raise TypeError(f"finish must return an Area or None, got {type(result).__name__}")
        done = checked_area(area, result or area, "finish")
        done.flow[~done.water] = 0
        return done
