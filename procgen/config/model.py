"""A whole config: frozen, checked, and with every default filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from procgen.config.biomes import Biome
from procgen.config.features import ObjectRule, Rivers, Structure
from procgen.config.fields import Field
from procgen.config.frozen import FrozenMap
from procgen.config.keys import REQUIRED, key
from procgen.config.look import Look
from procgen.config.water import WaterSettings


@dataclass(frozen=True, kw_only=True)
class Config:
    """The rules of a world. Make one with `load_config`.

    Attributes:
        files: The file that was loaded, then those that it extends.
    """

    version: int = key(1, "The version of this format.", 1, 1)
    seed: int | str = key(0, "Picks the world: any whole number or text.")
    fields: Mapping[str, Field] = key(FrozenMap(), "Named noise, or formulas over other fields.")
    biomes: tuple[Biome, ...] = key(REQUIRED, "The kinds of ground. The first match wins.")
    despeckle: bool = key(False, "Merge each lone tile into a neighboring biome.")
    rivers: Rivers | None = key(None, "Rivers. Default: none.")
    objects: tuple[ObjectRule, ...] = key((), "Trees, rocks and other things on one tile.")
    structures: tuple[Structure, ...] = key((), "Buildings and landmarks.")
    water: WaterSettings = key(WaterSettings(), "How ripples travel and fade.")
    look: Look = key(Look(), "How the world is drawn.")

    files: tuple[Path, ...] = field(default=(), compare=False)
