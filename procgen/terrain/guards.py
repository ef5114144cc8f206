"""Run a game's own functions inside generation, and check what they leave."""

import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from procgen.checks import finite
from procgen.errors import ProcgenError
from procgen.terrain.area import Area, objects_for
from procgen.terrain.names import check_order, known_name
from procgen.terrain.objects import Objects, WorldObject, apart, footprint_sizes, new_objects
from procgen.units import Floats, Ints

FieldHook = Callable[[Ints, Ints], ArrayLike]

DEEPEST_NESTING = 8  # of a hook within itself; one may well read another world, or an overview

_running: ContextVar[tuple[str, ...]] = ContextVar("running", default=())


@contextmanager
def calling(hook: str) -> Iterator[None]:
    """Stop a hook that asks its own world for tiles, which calls the hook again without end."""
    if _running.get().count(hook) == DEEPEST_NESTING:
        raise ProcgenError(
            f"{hook} reads or searches the world that it is making, which calls it again without "
            "end. Use only its arguments, or ask a second World that has no such hook"
        )
    token = _running.set((*_running.get(), hook))
    try:
        yield
    finally:
        _running.reset(token)


@dataclass(frozen=True)
class CheckedField:
    """The function of an external field, with its results checked."""

    name: str
    function: FieldHook

    def __call__(self, x: Ints, y: Ints) -> Floats:
        with calling(f"the function of field {self.name!r}"):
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


def checked_area(given: Area, result: Area, who: str) -> Area:
    """What a game's code made of an area. It is a new Area, which derives its arrays afresh."""
    shape, config = given.biomes.shape, given.config

    def array(what: str, values: ArrayLike, like: Any, dtype: Any = np.float32) -> NDArray[Any]:
        if (found := np.shape(values)) != like:
            raise ValueError(f"{who} must leave {what} with shape {like}, got shape {found}")
        if not np.isfinite(copy := np.array(values, dtype)).all():
            raise ValueError(f"{who} must leave {what} finite, got NaN or infinity")
        return copy

    def numbers(what: str, values: ArrayLike, most: int) -> NDArray[np.uint8]:
        found = array(f"{what}s", values, shape, None)
        if found.dtype.kind not in "iu":
            raise TypeError(f"{who} must leave whole numbers in {what}s, got {found.dtype}")
        if (stray := found[(found < 0) | (found > most)]).size:
            raise ValueError(f"{who} must leave {what} numbers from 0 to {most}, got {stray[0]}")
        return found.astype(np.uint8)

    biomes = numbers("biome", result.biomes, len(config.biomes) - 1)
    floors = numbers("floor", result.floors, len(config.floors))
    for name in result.fields.keys() - given.config.fields.keys():
        advice = f"To keep it, declare it in the config under `fields`, as `{name}: 0`"
        warnings.warn(f"{who} adds the field {name!r}, which is dropped. {advice}", stacklevel=2)
    fields = {
        name: array(f"fields[{name!r}]", result.fields.get(name, ()), shape)
        for name in given.config.fields
    }
    channels = {
        name: array(f"channels[{name!r}]", result.channels.get(name, old), old.shape, old.dtype)
        for name, old in given.channels.items()
    }
    flow, objects = array("flow", result.flow, (*shape, 2)), _objects(result, given)
    return replace(
        given, biomes=biomes, floors=floors, fields=fields, flow=flow, channels=channels, **objects
    )


def _objects(result: Area, area: Area) -> dict[str, Any]:
    """Those of a hook's objects (any records will do) inside the area; the last on a tile wins."""
    objects, config = result.objects, area.config
    if not isinstance(objects, Objects):
        objects = Objects.of(area.objects.names, (_record(area, *record) for record in objects))
    ground = area.rect.stretched(area.step)
    inside = objects.select(ground.contains(objects.x, objects.y)).joined()
    last = np.ones(len(inside), np.bool_)
    last[:-1] = (np.diff(inside.x) != 0) | (np.diff(inside.y) != 0)
    found = new_objects(config, inside.kinds[last], inside.x[last], inside.y[last])
    if config.overhang and area.step == 1:
        found = found.joined(result.overhanging)
        width, height = footprint_sizes(config, found)
        found = apart(config, found.select(np.argsort(width * height, kind="stable"))).joined()
    return objects_for(config, area.rect, area.step, found)


def _record(area: Area, name: str, x: float, y: float) -> WorldObject:
    """An object on the tile under a point, which may be a little past the end of the world."""
    check_order("each object that finish leaves", "(name, x, y)", (name, x, y), name)
    column, row = math.floor(finite("x", x)), math.floor(finite("y", y))
    return WorldObject(known_name(name, area.objects.names, "object", area.config), column, row)
