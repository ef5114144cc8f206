"""Every field's value at given tiles."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from procgen.config.fields import (
    ErodedField,
    ImageField,
    NoiseField,
    PatchField,
    drawn_ground,
    noise_for,
)
from procgen.config.formula import Formula
from procgen.config.keys import FrozenMap
from procgen.config.land import TIER
from procgen.config.model import Config
from procgen.lru import LruCache
from procgen.noise import Noise
from procgen.noise.seeds import derive
from procgen.terrain.drawn import DrawnMap
from procgen.terrain.erosion import Erosion, without_detail
from procgen.terrain.guards import FieldHook
from procgen.terrain.plans import Steps, finish
from procgen.units import Floats, Ints, Rect

if TYPE_CHECKING:
    from procgen.terrain.patches import Patches

NoiseOrMap = Noise | DrawnMap

_NOTHING_KNOWN: Mapping[str, Floats] = FrozenMap()
_MEMO_FEWEST_TILES = 256  # fewer are quicker to work out again
_MEMO_BYTES = 4 * 2**20


class NoiseMemo:
    """Noise at scattered tiles, kept from one Terrain to the next.

    Most of a reload's work is noise at the same thousands of tiles as before: those behind the
    shares, the rivers' nodes and the structures' sites. An edit seldom changes more than one noise.
    """

    def __init__(self) -> None:
        self._values: LruCache[tuple[Hashable, bytes], Floats]
        self._values = LruCache(_MEMO_BYTES, lambda values: values.nbytes)

    def sampler(self, x: Ints, y: Ints) -> Callable[[NoiseOrMap], Floats]:
        """A function that gives any noise at these tiles, as a new array."""
        if not (tiles := _digest(x, y)):
            return lambda noise: np.asarray(noise.at(x, y), np.float32)
        return lambda noise: self._values.fetch((noise, tiles), lambda: noise.at(x, y)).copy()

    def kept(self, recipe: Hashable, x: Ints, y: Ints, steps: Steps[Floats]) -> Steps[Floats]:
        """The result of the steps, which the recipe and the tiles decide; None keeps nothing."""
        if recipe is None or not (tiles := _digest(x, y)):
            return (yield from steps)
        if (values := self._values.get((recipe, tiles))) is None:
            self._values[recipe, tiles] = values = yield from steps
        return values.copy()


def _digest(x: Ints, y: Ints) -> bytes | None:
    """What stands for some scattered tiles, if they are worth keeping."""
    if x.shape != y.shape or not _MEMO_FEWEST_TILES <= x.size <= _MEMO_BYTES // 32:
        return None
    return hashlib.sha256(b"%r%b%b" % (x.shape, x.tobytes(), y.tobytes())).digest()


class Fields:
    """Computes a config's fields: noise, formulas over it, and the game's own functions."""

    def __init__(
        self,
        config: Config,
        seed: int | str,
        external: Mapping[str, FieldHook],
        memo: NoiseMemo,
        patches: Mapping[str, Patches] | None = None,
    ) -> None:
        self.tier_heights = np.zeros(0, np.float32)  # the cliffs', once the shares are known
        self._memo = memo
        self._config, self._fields = config, config.fields
        self._external = external
        self._noises: dict[str, NoiseOrMap] = {}
        self.patches = self._patches(seed) if patches is None else patches
        self._makers: dict[str, Erosion | Patches] = {**self.patches}
        for name, field in config.fields.items():
            if isinstance(field, NoiseField):
                self._noises[name] = noise_for(field, derive(seed, "field", field.salt or name))
            elif isinstance(field, ImageField):
                self._noises[name] = DrawnMap(field, derive(seed, "field", field.salt or name))
            elif isinstance(field, ErodedField):
                key = derive(seed, "field", field.salt or name)
                self._makers[name] = Erosion(field, key, self._under(field, seed))
        self._recipes = {name: self._recipe(name, seed) for name in self._makers}

    def grid(
        self, rect: Rect, step: int = 1, names: Iterable[str] | None = None
    ) -> dict[str, Floats]:
        """The named fields (default: all) and those they read, on samples ``step`` tiles apart."""
        return finish(self.steps_on_grid(rect, step, names))

    def steps_on_grid(
        self, rect: Rect, step: int = 1, names: Iterable[str] | None = None
    ) -> Steps[dict[str, Floats]]:
        """`grid`, pausing after each noise."""
        x = rect.x + step * np.arange(rect.width, dtype=np.int64)
        y = rect.y + step * np.arange(rect.height, dtype=np.int64)
        return self._compute(
            x[None], y[:, None], names, lambda noise: noise.grid(*rect, step), grid=(rect, step)
        )

    def at(self, x: Ints, y: Ints, names: Iterable[str] | None = None) -> dict[str, Floats]:
        """The same values as `grid`, at scattered tiles."""
        return finish(self.steps_at(x, y, names))

    def steps_at(
        self,
        x: Ints,
        y: Ints,
        names: Iterable[str] | None = None,
        known: Mapping[str, Floats] = _NOTHING_KNOWN,
    ) -> Steps[dict[str, Floats]]:
        """`at`, pausing after each noise. Fields that are ``known`` at these tiles are reused."""
        x, y = np.asarray(x, np.int64), np.asarray(y, np.int64)
        return self._compute(x, y, names, self._memo.sampler(x, y), known)

    def home_of(self, name: str) -> Rect | None:
        """The drawn ground that a field's shares are of; None if they are of the endless world."""
        return drawn_ground(self._fields, self._config.fields_behind([name]))

    def tiers_of(self, heights: Floats) -> Ints:
        """How many cliffs lie below each height."""
        return self.tier_heights.searchsorted(heights, "right")

    def _compute(
        self,
        x: Ints,
        y: Ints,
        names: Iterable[str] | None,
        sample: Callable[[NoiseOrMap], ArrayLike],
        known: Mapping[str, Floats] = _NOTHING_KNOWN,
        grid: tuple[Rect, int] | None = None,
    ) -> Steps[dict[str, Floats]]:
        needed = self._fields if names is None else self._config.fields_behind(names)
        shape = np.broadcast_shapes(x.shape, y.shape)
        values = dict(known)
        for name, field in self._fields.items():
            if name not in needed or name in known:
                continue
            if name in self._noises:
                values[name] = np.asarray(sample(self._noises[name]), np.float32)
                yield
            elif name == TIER and self._config.cliffs:
                values[name] = np.full(shape, self.tiers_of(values["elevation"]), np.float32)
            elif grid and name in self.patches:
                values[name] = yield from self.patches[name].steps_on_grid(x, y, *grid)
            elif name in self._makers:
                steps = self._makers[name].steps(x, y, values)
                values[name] = yield from self._memo.kept(self._recipes[name], x, y, steps)
            elif isinstance(field, Formula):
                result = field.evaluate({**values, "x": x, "y": y})
                values[name] = result if result.shape == shape else np.full(shape, result)
            else:
                columns, rows = (np.broadcast_to(axis, shape).copy() for axis in (x, y))
                values[name] = np.full(shape, self._external[name](columns, rows), np.float32)
        return values

    def _under(self, eroded: ErodedField, seed: int | str) -> Fields:
        """The fields whose slope an erosion follows."""
        behind = self._config.fields_behind([eroded.erode])
        plain = {n: without_detail(f, eroded.scale) for n, f in self._fields.items() if n in behind}
        config = replace(self._config, fields=FrozenMap(plain))
        return Fields(config, seed, self._external, self._memo, self.patches)

    def _patches(self, seed: int | str) -> dict[str, Patches]:
        fields = {name: f for name, f in self._fields.items() if isinstance(f, PatchField)}
        if not fields:
            return {}
        from procgen.terrain.patches import Ground, Patches  # which are made of Fields

        ground = Ground(self._config, seed, self._external, self._memo)
        keys = {name: derive(seed, "field", field.salt or name) for name, field in fields.items()}
        return {name: Patches(name, field, keys[name], ground) for name, field in fields.items()}

    def _recipe(self, name: str, seed: int | str) -> Hashable:
        """All that an eroded field's values depend on; None if that is more than its keys."""
        behind = self._config.fields_behind([name])
        parts = tuple((n, field) for n, field in self._fields.items() if n in behind)
        is_whole = all(
            isinstance(field, NoiseField | ImageField | ErodedField | Formula) for _, field in parts
        )
        return (seed, parts) if is_whole and TIER not in behind else None
