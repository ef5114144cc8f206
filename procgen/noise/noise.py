"""`Noise`: one seeded, endless field, with every kind of noise behind the same two methods."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from procgen import kernels
from procgen.checks import whole
from procgen.kernels import noise_math as nm
from procgen.kernels.noise_math import Octaves
from procgen.locks import cached_property
from procgen.noise import dimensions
from procgen.noise.arguments import LIMIT, check_size, choice, flat_points, number, octave_count
from procgen.noise.classic import ClassicNoise
from procgen.noise.octaves import build_octaves, powers
from procgen.noise.seeds import derive, parse_seed
from procgen.units import Doubles, Floats

DIMENSIONS = {
    "perlin": (1, 2, 3, 4),
    "value": (1, 2, 3, 4),
    "simplex": (2, 3),
    "cellular": (2,),
    "classic": (1, 2, 3, 4),
}
BASES = {"perlin": nm.PERLIN, "value": nm.VALUE, "simplex": nm.SIMPLEX}
OUTPUTS = {"distance": nm.CELL_DISTANCE, "edge": nm.CELL_EDGE, "cell": nm.CELL_VALUE}
FRACTALS = {"fbm": nm.FBM, "ridged": nm.RIDGED, "billow": nm.BILLOW}

MIN_SCALE = 2.0**-20  # tiles: with any smaller cell, a lattice index could overflow 64 bits
MAX_SCALE = 2.0**40  # tiles
MAX_STRENGTH = 2.0**30  # tiles: of a warp
MAX_RATIO = 16  # the largest lacunarity or gain
PIECE = 2**20  # samples of a grid at a time, which bounds the memory beside the result

Scale = float | tuple[float, float]


class Warp(NamedTuple):
    """A domain warp's settings, checked."""

    scale: Scale
    strength: float
    octaves: int = 1


@dataclass(frozen=True)
class Noise:
    """A seeded field of noise, in 0..1. It is immutable and thread-safe, and it pickles.

    >>> hills = Noise(seed=42, scale=100, octaves=4)
    >>> heights = hills.grid(-8, 0, width=16, height=4)
    >>> heights.shape, heights.dtype
    ((4, 16), dtype('float32'))
    >>> hills.at(-8, 3) == float(heights[3, 0])
    True

    Args:
        seed: Any int or str.
        kind: "perlin", "value", "simplex", "cellular" or "classic".
        scale: The size of the largest features in tiles: one number, or (x, y).
        octaves: How many layers of ever finer detail are added up.
        lacunarity: How much finer each octave is than the last.
        gain: How strong each octave is, against the last.
        fractal: "fbm" for hills, "ridged" for sharp crests, or "billow" for puffs.
        warp: Bends the noise: ``{"scale": 90, "strength": 20, "octaves": 1}`` moves each lookup by
            up to 20 tiles along each axis, in bends 90 tiles long.
        output: What cellular noise gives: "distance" to the nearest site, distance from the "edge"
            of a cell, or one random value for each "cell".
        mults: Classic noise's 20 multipliers, in place of those drawn from the seed.
        adds: Classic noise's 20 offsets, likewise.
    """

    seed: int | str = 0
    kind: str = "perlin"
    scale: float | Sequence[float] = 64
    octaves: int = 1
    lacunarity: float = 2
    gain: float = 0.5
    fractal: str = "fbm"
    warp: Mapping[str, Any] | Warp | None = None
    _: KW_ONLY
    output: str = "distance"
    mults: Sequence[float] | None = None
    adds: Sequence[float] | None = None

    def __post_init__(self) -> None:
        choice("kind", self.kind, DIMENSIONS)
        choice("fractal", self.fractal, FRACTALS)
        choice("output", self.output, OUTPUTS)
        if self.kind != "cellular" and self.output != "distance":
            raise ValueError(f"output {self.output!r} needs cellular noise, got {self.kind!r}")
        if self.kind != "classic" and (self.mults is not None or self.adds is not None):
            raise ValueError(f"mults and adds need classic noise, got {self.kind!r}")
        self.__dict__.update(  # frozen, so the checked forms cannot simply be assigned
            seed=parse_seed(self.seed),
            scale=_check_scale("scale", self.scale),
            octaves=octave_count("octaves", self.octaves),
            lacunarity=number("lacunarity", self.lacunarity, 1, MAX_RATIO),
            gain=number("gain", self.gain, 0, MAX_RATIO),
            warp=_check_warp(self.warp),
        )
        _check_finest("noise", self.scale, self.lacunarity, self.octaves)
        if self.kind == "classic":
            tables = self._classic
            self.__dict__.update(
                mults=None if self.mults is None else tables.mults,
                adds=None if self.adds is None else tables.adds,
            )

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def grid(self, x: int, y: int, width: int, height: int, step: int = 1) -> Floats:
        """The noise at ``width`` × ``height`` tiles, ``step`` apart, from lower-left tile (x, y).

        Returns:
            A new float32 array, indexed [y, x]. It may hold up to 2^28 samples.
        """
        step = whole("step", step)
        if not 1 <= step <= 2 * LIMIT:
            raise ValueError(f"step must be from 1 to 2^42, got {step}")
        xs, ys = _steps("x", x, "width", width, step), _steps("y", y, "height", height, step)
        check_size((len(xs), len(ys)))
        if 0 < len(xs) * len(ys) <= PIECE:
            return self._grid(_doubles(xs), _doubles(ys))
        values = np.empty((len(ys), len(xs)), np.float32)
        for left in range(0, len(xs) if ys else 0, PIECE):
            columns = _doubles(xs[left : left + PIECE])
            band = PIECE // len(columns)
            for bottom in range(0, len(ys), band):
                rows = _doubles(ys[bottom : bottom + band])
                values[bottom : bottom + band, left : left + PIECE] = self._grid(columns, rows)
        return values

    def at(self, *coordinates: ArrayLike) -> Any:
        """The noise at (x), (x, y), (x, y, z) or (x, y, z, w), in tiles, whole or not.

        Returns:
            A float; or, if any coordinate is an array, a float32 array of their broadcast shape.
            On whole tiles it equals `grid` exactly.
        """
        if len(coordinates) not in DIMENSIONS[self.kind]:
            counts = " or ".join(map(str, DIMENSIONS[self.kind]))
            raise ValueError(
                f"{self.kind} noise takes {counts} coordinates, got {len(coordinates)}"
            )
        axes, shape = flat_points(coordinates)
        values = self._points(axes)
        return values.reshape(shape) if shape else float(values[0])

    def _grid(self, xs: Doubles, ys: Doubles) -> Floats:
        values: Floats
        warps = [warp._grid(xs, ys) for warp in self._warps[:2]]
        if self.kind == "classic":
            axes = [xs, ys[:, None]]
            for axis, warp in enumerate(warps):
                axes[axis] = nm.displace(axes[axis], warp, self._strength)
            values = self._classic_field(axes)
        elif warps:
            values = kernels.load("noise").warped_grid(
                xs, ys, *warps, self._strength, self._octaves_for(2)
            )
        else:
            values = kernels.load("noise").grid(xs, ys, self._octaves_for(2))
        return values

    def _points(self, axes: list[Doubles]) -> Floats:
        if self._warps:
            pairs = zip(axes, self._warps, strict=False)
            axes = [nm.displace(axis, warp._points(axes), self._strength) for axis, warp in pairs]
        if self.kind == "classic":
            return self._classic_field(axes)
        if len(axes) != 2:
            return dimensions.points(axes, self._octaves_for(len(axes)))
        values: Floats = kernels.load("noise").points(*axes, self._octaves_for(2))
        return values

    def _classic_field(self, axes: list[Doubles]) -> Floats:
        """Classic noise over the sum of its amplitudes. It counts rows downward, then columns."""
        axes = [axis / scale for axis, scale in zip(axes, self._scales(len(axes)), strict=True)]
        if len(axes) > 1:
            axes[:2] = -axes[1], axes[0]
        amplitudes = powers(self.gain, self.octaves)
        total: Any = 0.0
        for frequency, weight in zip(
            powers(self.lacunarity, self.octaves), amplitudes, strict=True
        ):
            height = self._classic.octave([axis * frequency for axis in axes])
            if self.fractal != "fbm":
                height = nm.fold(2 * height - 1, FRACTALS[self.fractal])
            total = total + height * weight
        values: Floats = (total / math.fsum(amplitudes)).astype(np.float32)
        return values

    def _scales(self, count: int) -> list[float]:
        """The scale along each of ``count`` axes; z and w follow x."""
        x, y = _pair(self.scale)
        return [x, y, x, x][:count]

    def _octaves_for(self, count: int) -> Octaves:
        """The octaves for ``count`` dimensions. Threads that race here build equal ones."""
        if count not in self._built_octaves:
            self._built_octaves[count] = build_octaves(
                derive(self.seed, "noise"),
                BASES.get(self.kind, OUTPUTS[self.output]),
                FRACTALS[self.fractal],
                self._scales(count),
                powers(self.lacunarity, self.octaves),
                powers(self.gain, self.octaves),
            )
        return self._built_octaves[count]

    @cached_property
    def _built_octaves(self) -> dict[int, Octaves]:
        return {}

    @cached_property
    def _strength(self) -> float:
        return self.warp.strength if isinstance(self.warp, Warp) else 0.0

    @cached_property
    def _warps(self) -> list["Noise"]:
        """The noise that moves lookups along each axis; none without a warp."""
        if not (isinstance(self.warp, Warp) and self.warp.strength):
            return []
        scale, _, octaves = self.warp
        return [Noise(derive(self.seed, "warp", axis), "perlin", scale, octaves) for axis in "xyzw"]

    @cached_property
    def _classic(self) -> ClassicNoise:
        drawn = ClassicNoise(self.seed)
        mults = drawn.mults if self.mults is None else self.mults
        return ClassicNoise.from_tables(mults, drawn.adds if self.adds is None else self.adds)


def _steps(name: str, start: int, count_name: str, count: int, step: int) -> range:
    """The coordinates of a grid's columns, or of its rows."""
    start, count = whole(name, start), whole(count_name, count)
    if count < 0:
        raise ValueError(f"{count_name} must not be negative, got {count}")
    for end in (start, start + max(count - 1, 0) * step):
        if abs(end) > LIMIT:
            raise ValueError(
                f"noise coordinates must be finite and within ±2^41, got {name} = {end}"
            )
    return range(start, start + count * step, step)


def _doubles(run: range) -> Doubles:
    return np.arange(run.start, run.stop, run.step, dtype=np.float64)


def _pair(scale: Any) -> tuple[float, float]:
    return scale if isinstance(scale, tuple) else (scale, scale)


def _check_scale(name: str, scale: Any) -> Scale:
    if isinstance(scale, str) or not (isinstance(scale, Sequence) or np.ndim(scale)):
        return number(name, scale, MIN_SCALE, MAX_SCALE)
    if len(scale) != 2:
        raise ValueError(f"{name} must be one number, or two for x and y, got {scale!r}")
    x, y = (number(name, each, MIN_SCALE, MAX_SCALE) for each in scale)
    return x, y


def _check_finest(name: str, scale: Any, lacunarity: float, octaves: int) -> None:
    sizes = [min(_pair(scale)) / frequency for frequency in powers(lacunarity, octaves)]
    if sizes[-1] < MIN_SCALE:
        raise ValueError(
            f"the {name}'s finest octave would have features of {sizes[-1]:.3g} tiles, and the "
            f"limit is 2^-20: at this scale use at most {sum(size >= MIN_SCALE for size in sizes)} "
            f"octaves, not {octaves}"
        )


def _check_warp(warp: Any) -> Warp | None:
    if warp is None:
        return None
    given = warp._asdict() if isinstance(warp, Warp) else warp
    if not isinstance(given, Mapping):
        raise TypeError(f"warp must be a mapping with a scale and a strength, got {warp!r}")
    if not {"scale", "strength"} <= set(given) <= set(Warp._fields):
        raise ValueError(f"warp takes scale, strength and optionally octaves, got {list(given)}")
    scale = _check_scale("warp scale", given["scale"])
    octaves = octave_count("warp octaves", given.get("octaves", 1))
    _check_finest("warp", scale, 2, octaves)
    return Warp(scale, number("warp strength", given["strength"], 0, MAX_STRENGTH), octaves)
