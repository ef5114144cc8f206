"""The keys under ``fields``, the conditions that rules put on fields, and which read which."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Literal

from procgen.config.drawing import Drawing
from procgen.config.formula import COORDINATES, Formula
from procgen.config.keys import REQUIRED, FrozenMap, Threshold, key
from procgen.noise import Noise
from procgen.units import WORLD, WORLD_LIMIT, Rect


@dataclass(frozen=True, kw_only=True)
class Warp:
    """Domain warp: bends a noise field by offsetting each point before it is sampled."""

    scale: float = key(REQUIRED, "Size of the bends, in tiles.", 0.01, 1e9)
    strength: float = key(REQUIRED, "The maximum offset, in tiles.", 0, 1e6)
    octaves: int = key(1, "Layers of finer bends.", 1, 16)


@dataclass(frozen=True, kw_only=True)
class NoiseField:
    """A field of noise, in 0..1."""

    noise: Literal["perlin", "value", "simplex", "cellular", "classic"] = key(
        "perlin", "The kind of noise."
    )
    scale: float | tuple[float, float] = key(
        64.0, "Size of the largest shapes in tiles: one number, or [x, y].", 0.01, 1e9
    )
    octaves: int = key(1, "Layers of ever finer detail.", 1, 16)
    lacunarity: float = key(2.0, "How much finer each octave is than the last.", 1, 16)
    gain: float = key(0.5, "The amplitude of each octave, relative to the last.", 0, 4)
    fractal: Literal["fbm", "ridged", "billow"] = key("fbm", "Hills, sharp ridges, or puffs.")
    warp: Warp | None = key(None, "Bends the noise.")
    output: Literal["distance", "edge", "cell"] = key(
        "distance",
        "For cellular noise: distance to a cell's seed, distance to its edge, or a value per cell.",
    )
    mults: tuple[float, ...] | None = key(None, "Classic noise: its 20 multipliers.")
    adds: tuple[float, ...] | None = key(None, "Classic noise: its 20 offsets.")
    salt: str | None = key(None, "Mixed into the seed. Default: the field's name.")


@dataclass(frozen=True, kw_only=True)
class ExternalField:
    """A field that the game computes, and passes to World in ``fields``."""

    external: bool = key(True, "The game supplies this field as a function.")


@dataclass(frozen=True, kw_only=True)
class ErodedField:
    """Another field, with ridges and branching gullies cut down its slopes."""

    erode: str = key(REQUIRED, "The name of the field to erode.")
    scale: float = key(96.0, "The distance between the largest gullies, in tiles.", 4, 1e6)
    strength: float | str = key(
        1.0, "The depth of the gullies: a number, or a field's name.", 0, 10
    )
    octaves: int = key(3, "Layers of gullies. Each is half the size of the last.", 1, 8)
    gain: float = key(0.5, "The depth of each octave, relative to the last.", 0, 1)
    salt: str | None = key(None, "Mixed into the seed. Default: the field's name.")


def noise_for(field: NoiseField, seed: int) -> Noise:
    """The noise of a field, from a seed that is already salted."""
    settings = asdict(field)
    del settings["salt"]
    return Noise(seed, kind=settings.pop("noise"), **settings)


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """A range of one field's values."""

    above: Threshold | None = key(None, "The field is at least this: a number or a share.")
    below: Threshold | None = key(None, "The field is less than this: a number or a share.")


@dataclass(frozen=True, kw_only=True)
class Conditional:
    """A rule that applies only where fields lie within bounds."""

    above: Threshold | None = key(None, "Elevation is at least this: a number or a share.")
    below: Threshold | None = key(None, "Elevation is less than this: a number or a share.")
    when: Mapping[str, Bounds] = key(FrozenMap(), "Ranges for any fields, by name. All must hold.")

    @property
    def conditions(self) -> tuple[tuple[str, Bounds], ...]:
        """Every (field name, bounds) that must hold, the bare ones on elevation first."""
        if self.above is None and self.below is None:
            return tuple(self.when.items())
        return ("elevation", Bounds(above=self.above, below=self.below)), *self.when.items()


@dataclass(frozen=True, kw_only=True)
class PatchField(Conditional):
    """Patches, such as of ore: 1 in the middle of each, falling to 0 at its edge.

    Its conditions are those on the ground at a patch's center.
    """

    radius: float | tuple[float, float] = key(
        REQUIRED, "The radius of a patch in tiles: one number, or [minimum, maximum].", 1, 4096
    )
    spacing: int = key(128, "Grid size in tiles. Each cell gets at most one.", 8, 65536)
    density: float = key(
        1.0, "The chance that a grid cell gets one, if it has a suitable site.", 0, 1
    )
    roughness: float = key(0.6, "How far the edge may stray, as a fraction of the radius.", 0, 1)
    biomes: tuple[str, ...] | None = key(
        None, "The biomes that its center may be in. Default: all natural, walkable land."
    )
    salt: str | None = key(None, "Mixed into the seed. Default: the field's name.")

    @property
    def radii(self) -> tuple[float, float]:
        """The least radius and the greatest."""
        return self.radius if isinstance(self.radius, tuple) else (self.radius, self.radius)


@dataclass(frozen=True, kw_only=True)
class ImageField:
    """A drawn map, from 0 where it is black to 1 where it is white."""

    image: Drawing = key(REQUIRED, "The picture, with north at the top. Saves keep its pixels.")
    scale: float = key(8.0, "Tiles per pixel of the picture.", 1, 65536)
    at: tuple[int, int] | None = key(
        None,
        "[x, y] of its lower-left corner. Default: centered on 0,0.",
        -WORLD_LIMIT,
        WORLD_LIMIT,
    )
    distortion: float = key(1.5, "How far noise may shift the picture, in pixels.", 0, 64)
    smooth: bool = key(True, "Blend between pixels. False keeps each one's exact value.")
    channel: Literal["gray", "red", "green", "blue", "alpha"] = key(
        "gray", "The color channel to read."
    )
    outside: float | None = key(
        None,
        "The value outside the picture and where it is transparent. Default: the median of its "
        "border.",
        0,
        1,
    )
    whole_world: bool = key(
        True, "The picture is the whole world, so shares and `check` measure only its rectangle."
    )
    salt: str | None = key(None, "Mixed into the seed. Default: the field's name.")

    @property
    def rect(self) -> Rect:
        """The tiles under the picture."""
        width, height = (math.ceil(side * self.scale) for side in self.image.size)
        return Rect(*(self.at or (-(width // 2), -(height // 2))), width, height)


Field = NoiseField | ExternalField | ErodedField | PatchField | ImageField | Formula
_KINDS = {
    NoiseField: "noise",
    ExternalField: "external",
    ErodedField: "erosion",
    PatchField: "patches",
    ImageField: "image",
    Formula: "formula",
}


def kind_of(field: Field) -> str:
    """One word for what a field is."""
    return _KINDS[type(field)]


def reads(field: Field) -> list[str]:
    """The names that a field reads directly, "x" and "y" among them."""
    if isinstance(field, ErodedField):
        return [name for name in (field.erode, field.strength) if isinstance(name, str)]
    return sorted(field.names) if isinstance(field, Formula) else []


def in_order(fields: Mapping[str, Field]) -> tuple[list[str], list[list[str]]]:
    """The names in the order written, but each after those that it reads; and any circles."""
    order: dict[str, None] = {}
    circles = []

    def visit(name: str, readers: list[str]) -> None:
        if name in readers:
            circles.append([*readers[readers.index(name) :], name])
        elif name in fields and name not in order:
            for other in reads(fields[name]):
                visit(other, [*readers, name])
            order[name] = None

    for name in fields:
        visit(name, [])
    return list(order), circles


def positional_fields(fields: Mapping[str, Field]) -> frozenset[str]:
    """The fields that read x or y, however indirectly. They have no shares."""
    positional = set(COORDINATES)
    for name in in_order(fields)[0]:
        if positional.intersection(reads(fields[name])):
            positional.add(name)
    return frozenset(positional - COORDINATES)


def drawn_ground(fields: Mapping[str, Field], names: Iterable[str]) -> Rect | None:
    """The box around the pictures, among the named fields, that are the whole world."""
    named = (fields.get(name) for name in names)
    rects = [field.rect for field in named if isinstance(field, ImageField) and field.whole_world]
    return rects[0].union(*rects).overlap(WORLD) if rects else None
