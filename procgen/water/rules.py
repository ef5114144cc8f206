"""The two rules by which heights change, and how settings become their coefficients."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from procgen import kernels
from procgen.config.model import WaterSettings
from procgen.units import CELLS_PER_TILE, Bools, Doubles, Floats
from procgen.water.clock import STEP_TIME, STEPS_PER_SECOND

Heights = NDArray[Any]  # float32, or int32 under the classic rule with a shift

CLASSIC_DAMPING = 31 / 32
FIXED_POINT = 4096  # a standard drop's height, where heights are integers

MAX_CELL_SPEED = 0.6  # cells a substep; the rule is stable up to 0.66 at the greatest viscosity
SPRING_REACH = 15.5  # cells; the pull back to level is felt only by waves far longer than this
VISCOSITY_BY_HALF_LIFE = 0.165  # seconds; 0.15 at the default half-life
MAX_VISCOSITY = 0.25


@dataclass(frozen=True)
class WaveRule:
    """The wave equation, with a free shore and a speed that falls in the shallows.

    Attributes:
        speed: Cells a substep, at depth 1.
        inertia: The part of a cell's motion that is left after a substep.
        spring: The pull back to level.
        viscosity: Extra damping of short waves.
        substeps: Substeps to a step.
    """

    speed: float
    inertia: float = 1.0
    spring: float = 0.0
    viscosity: float = 0.0
    substeps: int = 1

    dtype: ClassVar[type[np.generic]] = np.float32
    unit: ClassVar[int] = 1

    @classmethod
    def of(cls, tiles_a_second: float, half_life: float) -> WaveRule:
        """The rule whose waves have this speed and half-life."""
        speed = tiles_a_second * CELLS_PER_TILE * STEP_TIME
        substeps = math.ceil(speed / MAX_CELL_SPEED)
        fade = 0.5 ** (STEP_TIME / substeps / half_life)
        critical = (1 - fade) ** 2  # with a weaker spring, long waves would outlive the half-life
        spring = max(critical, (speed / substeps / SPRING_REACH) ** 2)
        viscosity = min(VISCOSITY_BY_HALF_LIFE / half_life, MAX_VISCOSITY)
        return cls(speed / substeps, fade**2, spring, viscosity, substeps)

    def wave_speed(self, depth: float | Doubles) -> float | Doubles:
        """Tiles a second at this depth."""
        return self.speed * self.substeps * STEPS_PER_SECOND / CELLS_PER_TILE * depth**0.5

    def links(self, depths: Floats) -> Floats:
        """The weights ``[east, north, twist]`` for blocks of these depths.

        A side weighs ⅔ of the lesser ``k = speed² × depth`` of its two cells, and a diagonal ⅙ of
        the least in its 2×2, so that no link reaches land or cuts its corner. The two diagonals of
        a 2×2 pull exactly as its four sides do, less its twist ``(a − b) − (c − d)``. Putting them
        that way leaves three weights to a cell, and saves the kernel a fifth of its work.
        """
        k = depths * np.float32(self.speed**2)
        links = np.zeros((3, *k.shape), np.float32)
        east, north, twist = links[0, :, :, :-1], links[1, :, :-1], links[2, :, :-1, :-1]
        np.minimum(k[:, :, :-1], k[:, :, 1:], out=east)
        np.minimum(k[:, :-1], k[:, 1:], out=north)
        np.minimum(east[:, :-1], east[:, 1:], out=twist)
        links[:2] *= np.float32(2 / 3)
        twist *= np.float32(1 / 6)
        east[:, :-1] += twist
        east[:, 1:] += twist
        north[:, :, :-1] += twist
        north[:, :, 1:] += twist
        return links

    def step(self, current: Heights, previous: Heights, links: Floats, even: Bools) -> None:
        """Write the next heights of some blocks over ``previous``."""
        east, north, twist = links[0].ravel(), links[1].ravel(), links[2].ravel()
        coefficients = map(np.float32, (self.inertia, 1 - self.spring, self.viscosity))
        kernels.load("ripple").wave_step(
            current.ravel(), previous.ravel(), east, north, twist, even, *coefficients
        )


@dataclass(frozen=True)
class ClassicRule:
    """``new = 2 × mean(neighbors) − previous``, damped by a factor or a shift, with land at 0."""

    neighbors: int
    damping: float | None
    shift: int | None

    substeps: ClassVar[int] = 1

    @property
    def dtype(self) -> type[np.generic]:
        """The type of a height."""
        return np.float32 if self.shift is None else np.int32

    @property
    def unit(self) -> int:
        """The stored height of a standard drop."""
        return 1 if self.shift is None else FIXED_POINT

    def wave_speed(self, depth: float | Doubles) -> float | Doubles:
        """Tiles a second, which is the same at every depth."""
        return math.sqrt(1 / 2 if self.neighbors == 4 else 3 / 4) / CELLS_PER_TILE / STEP_TIME

    def links(self, depths: Floats) -> Floats:
        """One weight to a cell: 1 in water, 0 on land."""
        return (depths > 0).astype(np.float32)[np.newaxis]

    def step(
        self, current: Heights, previous: Heights, links: Floats, even: Bools | None = None
    ) -> None:
        """Write the next heights of some blocks, or of a pond, over ``previous``."""
        ripple, stride = kernels.load("ripple"), current.shape[-1]
        grid = current.ravel(), previous.ravel(), links[0].ravel(), stride, self.neighbors
        if self.shift is None:
            ripple.damped_step(*grid, np.float32(self.damping or CLASSIC_DAMPING))
        else:
            ripple.shifted_step(*grid, self.shift)


Rule = WaveRule | ClassicRule


def rule_for(settings: WaterSettings) -> Rule:
    """The rule that a config's ``water`` section asks for."""
    if settings.rule == "classic":
        return ClassicRule(settings.neighbors, settings.damping, settings.shift)
    return WaveRule.of(settings.speed, settings.half_life)
