"""Run a game's own functions inside generation, and check what they return."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from procgen.checks import finite
from procgen.config.fields import ExternalField
from procgen.config.model import Config
from procgen.errors import ProcgenError
from procgen.terrain.area import Area, Objects, WorldObject
from procgen.units import Floats, Ints, Rect
from procgen.world.names import check_order, known_name

FieldHook = Callable[[Ints, Ints], ArrayLike]
FinishHook = Callable[[Area], Area | None]

DEEPEST_NESTING = 8  # hooks within hooks; one may well read another world, or an overview

_nesting = ContextVar("nesting", default=0)


@dataclass(frozen=True)
class Hooks:
    """The functions that a game supplies: its external fields, and a last pass."""

    fields: Mapping[str, FieldHook]
    finish: FinishHook | None

    @classmethod
    def of(cls, fields: Mapping[str, FieldHook] | None, finish: FinishHook | None) -> "Hooks":
        """Check the types of World's arguments of these names."""
        if not isinstance(fields, Mapping | None):
            raise TypeError(f"fields must map names to functions of x and y, got {fields!r}")
        for name, function in (fields or {}).items():
            if not callable(function):
                raise TypeError(f"field {name!r} must be a function of x and y, got {function!r}")
        if finish is not None and not callable(finish):
            raise TypeError(f"finish must be a function of an Area, got {finish!r}")
        return cls(dict(fields or {}), finish)

    def refuse_unused(self, config: Config) -> None:
        """Raise ValueError if a function is for no external field of ``config``."""
        external = external_names(config)
        for name in self.fields:
            if name in config.fields and name not in external:
                raise ValueError(
                    f"field {name!r} is not external. To supply it as a function, "
                    f"write `{name}: {{external: true}}` in the config"
                )
            known_name(name, external, "external field")

    def missing(self, config: Config) -> list[str]:
        """The external fields of ``config`` that have no function."""
        return [name for name in external_names(config) if name not in self.fields]

    def misfit(self, config: Config) -> str | None:
        """Why these functions are not enough for ``config``, or None if they are."""
        if not (missing := self.missing(config)):
            return None
        example = ", ".join(f"{name!r}: function" for name in missing)
        return (
            f"the config has external fields with no function: {', '.join(missing)}. "
            f"Pass World(..., fields={{{example}}})"
        )

    def external(self, config: Config) -> dict[str, FieldHook]:
        """The function of each external field of ``config``, with its results checked."""
        if misfit := self.misfit(config):
            raise ValueError(misfit)
        return {name: _CheckedField(name, self.fields[name]) for name in external_names(config)}


def external_names(config: Config) -> list[str]:
    """The fields that ``config`` leaves to the game."""
    return [name for name, field in config.fields.items() if isinstance(field, ExternalField)]


@contextmanager
def _calling(hook: str) -> Iterator[None]:
    """Stop a hook that asks its own world for tiles, which calls the hook again without end."""
    if _nesting.get() == DEEPEST_NESTING:
        raise ProcgenError(
            f"{hook} reads or searches the world that it is making, which calls it again without "
            "end. Use only its arguments, or ask a second World that has no such hook"
        )
    token = _nesting.set(_nesting.get() + 1)
    try:
        yield
    finally:
        _nesting.reset(token)


@dataclass(frozen=True)
class _CheckedField:
    name: str
    function: FieldHook

    def __call__(self, x: Ints, y: Ints) -> Floats:
        with _calling(f"the function of field {self.name!r}"):
            result = np.asarray(self.function(x, y))
        if result.dtype.kind not in "biuf":
            raise TypeError(f"field {self.name!r} must return numbers, got {result!r:.80}")
        if result.shape not in (x.shape, ()):
            raise ValueError(
                f"field {self.name!r} must return an array shaped like x and y, {x.shape}, "
                f"got shape {result.shape}"
            )
        with np.errstate(over="ignore"):
            values = np.broadcast_to(result, x.shape).astype(np.float32)
        if not (sound := np.isfinite(values)).all():
            first = int(sound.argmin())
            raise ValueError(
                f"field {self.name!r} must be finite, got {values.flat[first]} "
                f"at ({x.flat[first]}, {y.flat[first]})"
            )
        return values


def finished(area: Area, finish: FinishHook) -> Area:
    """Run the last pass. The result is a new Area, so that it derives its arrays afresh."""
    shape, names = area.biomes.shape, area.objects.names
    with _calling("the finish hook"):
        result = finish(area)
    if result is None:
        result = area
    if not isinstance(result, Area):
        raise TypeError(f"finish must return an Area or None, got {type(result).__name__}")
    biomes = _shaped("biomes", result.biomes, shape)
    count = len(area.config.biomes)
    if biomes.dtype.kind not in "iu":
        raise TypeError(f"finish must leave whole numbers in biomes, got {biomes.dtype}")
    if (stray := biomes[(biomes < 0) | (biomes >= count)]).size:
        raise ValueError(f"finish must leave biome numbers from 0 to {count - 1}, got {stray[0]}")
    done = replace(
        area,
        biomes=biomes.astype(np.uint8),
        fields={
            name: _floats(f"fields[{name!r}]", result.fields.get(name, ()), shape)
            for name in area.config.fields
        },
        flow=_floats("flow", result.flow, (*shape, 2)),
        objects=_objects(result.objects, names, area),
    )
    done.flow[~done.water] = 0
    return done


def _shaped(what: str, values: ArrayLike, shape: tuple[int, ...]) -> np.ndarray:
    array = np.asarray(values)
    if array.shape != shape:
        raise ValueError(f"finish must leave {what} with shape {shape}, got shape {array.shape}")
    return array


def _floats(what: str, values: ArrayLike, shape: tuple[int, ...]) -> Floats:
    array = _shaped(what, values, shape).astype(np.float32)
    if not np.isfinite(array).all():
        raise ValueError(f"finish must leave {what} finite, got NaN or infinity")
    return array


def _objects(objects: Objects, names: tuple[str, ...], area: Area) -> Objects:
    """Those of a hook's objects (any records will do) inside the area; the last on a tile wins."""
    if not isinstance(objects, Objects):
        objects = Objects.of(names, (_record(area, names, *record) for record in objects))
    ground = Rect(area.x, area.y, area.width * area.step, area.height * area.step)
    inside = objects.select(ground.contains(objects.x, objects.y)).joined()
    last = np.ones(len(inside), np.bool_)
    last[:-1] = (np.diff(inside.x) != 0) | (np.diff(inside.y) != 0)
    return inside.select(last)


def _record(area: Area, names: tuple[str, ...], name: str, x: float, y: float) -> WorldObject:
    """An object on the tile under a point, which may be a little past the end of the world."""
    check_order("each object that finish leaves", "(name, x, y)", (name, x, y), name)
    column, row = math.floor(finite("x", x)), math.floor(finite("y", y))
    return WorldObject(known_name(name, names, "object", area.config), column, row)
