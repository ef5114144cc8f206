"""The first stage: every field's value at given tiles. Reach: none."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from procgen.config.fields import NoiseField, noise_for
from procgen.config.formula import Formula
from procgen.config.keys import FrozenMap
from procgen.config.model import Config
from procgen.noise import Noise
from procgen.noise.seeds import derive
from procgen.terrain.jobs import Steps, finish
from procgen.terrain.memo import NoiseMemo
from procgen.units import Floats, Ints, Rect

FieldFunction = Callable[[Ints, Ints], ArrayLike]

_NOTHING_KNOWN: Mapping[str, Floats] = FrozenMap()


class Fields:
    """Computes a config's fields: noise, formulas over it, and the game's own functions."""

    def __init__(
        self,
        config: Config,
        seed: int | str,
        external: Mapping[str, FieldFunction],
        memo: NoiseMemo,
    ) -> None:
        self._memo = memo
        self._fields = config.fields
        self._external = external
        self._noises = {
            name: noise_for(field, derive(seed, "field", field.salt or name))
            for name, field in config.fields.items()
            if isinstance(field, NoiseField)
        }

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
        return self._compute(x[None], y[:, None], names, lambda noise: noise.grid(*rect, step))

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

    def needed_for(self, names: Iterable[str]) -> set[str]:
        """These fields and all that they read, however indirectly, ``x`` and ``y`` included."""
        needed = set(names)
        for name, field in reversed(list(self._fields.items())):  # readers come after the read
            if name in needed and isinstance(field, Formula):
                needed |= field.names
        return needed

    def _compute(
        self,
        x: Ints,
        y: Ints,
        names: Iterable[str] | None,
        sample: Callable[[Noise], ArrayLike],
        known: Mapping[str, Floats] = _NOTHING_KNOWN,
    ) -> Steps[dict[str, Floats]]:
        needed = self._fields if names is None else self.needed_for(names)
        shape = np.broadcast_shapes(x.shape, y.shape)
        values = dict(known)
        for name, field in self._fields.items():
            if name not in needed or name in known:
                continue
            if isinstance(field, NoiseField):
                values[name] = np.asarray(sample(self._noises[name]), np.float32)
                yield
            elif isinstance(field, Formula):
                result = field.evaluate({**values, "x": x, "y": y})
                values[name] = result if result.shape == shape else _filled(shape, result)
            else:
                columns, rows = (np.broadcast_to(axis, shape).copy() for axis in (x, y))
                values[name] = _filled(shape, self._external[name](columns, rows))
        return values


def _filled(shape: tuple[int, ...], values: ArrayLike) -> Floats:
    """An array of our own, whatever the values' shape, type and owner."""
    filled = np.empty(shape, np.float32)
    filled[...] = values
    return filled
