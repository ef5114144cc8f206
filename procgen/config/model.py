"""A whole config, and the rules in it: frozen, checked, and with every default filled in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from procgen.config.art import TilesetSource
from procgen.config.fields import Conditional, Field, reads
from procgen.config.keys import REQUIRED, FrozenMap, key
from procgen.config.land import Cliffs, Lakes, Rivers
from procgen.config.layout_cells import LayoutCells
from procgen.config.limits import MAX_FOOTPRINT
from procgen.config.look import BiomeLook, FloorLook, Look, ObjectLook
from procgen.config.start import Wish
from procgen.config.states import StateRule
from procgen.config.structures import Placed, Structure
from procgen.config.underground import Dungeon, Entrance, Tunnels
from procgen.config.works import Names, Roads, Villages
from procgen.locks import cached_property

SURFACE = "surface"  # the name of the top level


@dataclass(frozen=True, kw_only=True)
class Biome(BiomeLook, Conditional):
    """A kind of ground. A tile gets the first natural biome whose conditions all hold."""

    name: str = key(REQUIRED, "Unique among biomes, floors, objects and structures.")
    natural: bool = key(True, "False: only rivers, structures, edits and the like place it.")
    symbol: str = key(None, "Its character in text maps. Default: its first letter.")
    water: bool = key(False, "It is water, and ripples.")
    depth: float = key(1.0, "For water: its depth. Waves are slower in the shallows.", 0, 1)
    solid: bool = key(False, "It stops walkers. Solid water stops neither boats nor sight.")
    speed: float = key(1.0, "Walking speed, as a factor. Paths prefer fast ground.", 0.01, 100)
    properties: Mapping[str, Any] = key(FrozenMap(), "Any data of your own, for your game to read.")


@dataclass(frozen=True, kw_only=True)
class Floor(FloorLook):
    """A layer over the biome: planks, tilled soil, a rug. Over water it is a bridge."""

    name: str = key(REQUIRED, "Unique among biomes, floors, objects and structures.")
    symbol: str = key("=", "Its character in text maps.")
    speed: float = key(1.0, "Walking speed, as a factor. It replaces the biome's.", 0.01, 100)
    properties: Mapping[str, Any] = key(FrozenMap(), "Any data of your own, for your game to read.")


@dataclass(frozen=True, kw_only=True)
class ObjectRule(ObjectLook, Placed):
    """A thing that stands on the ground: a tree, a fence, a barn."""

    natural: bool = key(True, "False: it is never scattered at random.")
    spacing: float = key(3.0, "The minimum distance between two of them, in tiles.", 1, 256)
    density: float | str | Mapping[str, float] = key(
        1.0,
        "The fraction of spots that get one: a number, a field's name, or a number per biome.",
        0,
        1,
    )
    clumps: float | str | None = key(
        None,
        "Gathers it into clumps this many tiles across, or into the clumps of the object named.",
        2,
        4096,
    )
    solid: bool = key(False, "It stops walkers.")
    blocks_sight: bool | None = key(None, "It blocks line of sight. Default: as `solid`.")
    footprint: tuple[int, int] = key(
        (1, 1),
        "[width, height] in tiles, extending east and north from its tile.",
        1,
        MAX_FOOTPRINT,
    )
    roof: str | None = key(
        None, "An object to draw as the roof of the room whose southwest corner this is."
    )
    state: Mapping[str, Any] = key(FrozenMap(), "The starting values of its saved state.")
    states: tuple[StateRule, ...] = key((), "Keys to override by state. The first match wins.")

    def state_index(self, state: Mapping[str, Any]) -> int:
        """1 + the index of the first entry of ``states`` that holds for a state, or else 0."""
        return next((n for n, entry in enumerate(self.states, 1) if entry.holds(state)), 0)

    def in_state(self, index: int) -> "ObjectRule":
        """This rule as it is for a value of ``Objects.states``."""
        return self._in_states[index - 1] if index else self

    @property
    def stops_sight(self) -> bool:
        """``blocks_sight``, or ``solid`` if that is not given."""
        return self.solid if self.blocks_sight is None else self.blocks_sight

    @cached_property
    def _in_states(self) -> tuple["ObjectRule", ...]:
        return tuple(replace(self, **entry.replacements()) for entry in self.states)


@dataclass(frozen=True, kw_only=True)
class WaterSettings:
    """How ripples travel and fade."""

    rule: Literal["wave", "classic"] = key(
        "wave", "Realistic waves, or the classic two-buffer effect."
    )
    speed: float = key(2.6, "Speed of ripples at depth 1, in tiles per second.", 0.1, 20)
    half_life: float = key(1.1, "Seconds in which long waves lose half their height.", 0.05, 60)
    neighbors: Literal[4, 8] = key(8, "Classic rule: how many neighbors a cell has.")
    damping: float | None = key(
        None, "Classic rule: each step multiplies heights by this.", 0.01, 1
    )
    shift: int | None = key(None, "Classic rule: damp integers by this bit shift instead.", 1, 15)


@dataclass(frozen=True, kw_only=True)
class Config:
    """The rules of a world. Make one with `load_config`.

    Attributes:
        files: The file that was loaded, then those that it and its levels extend.
        level: The name of the level that these are the rules of.
        sources: Every file that loading read, images, tilesets and maps included.
    """

    version: int = key(1, "The version of this format.", 1, 1)
    seed: int | str = key(0, "Picks the world: any whole number or text.")
    salt: str | None = key(None, "Mixed into the seed, so that levels with the same rules differ.")
    tilesets: Mapping[str, TilesetSource] = key(
        FrozenMap(), "Your own tilesets, each under a name. Levels can use them too."
    )
    fields: Mapping[str, Field] = key(
        FrozenMap(), "A number for every tile, by name: noise, a formula, an image."
    )
    biomes: tuple[Biome, ...] = key(REQUIRED, "The kinds of ground. The first match wins.")
    despeckle: bool = key(False, "Merge each lone tile into a neighboring biome.")
    rivers: Rivers | None = key(None, "Rivers. Default: none.")
    lakes: Lakes | None = key(None, "Lakes in the hollows. Default: none.")
    cliffs: Cliffs | None = key(None, "Terraces, with ramps and waterfalls. Default: none.")
    floors: tuple[Floor, ...] = key((), "Layers over the biome: roads, soil, bridges.")
    objects: tuple[ObjectRule, ...] = key((), "Things that stand on tiles, such as trees.")
    structures: tuple[Structure, ...] = key((), "Buildings and landmarks.")
    entrances: tuple[Entrance, ...] = key((), "Cave mouths, stairs: ways to the level below.")
    tunnels: Tunnels | None = key(None, "Tunnels that connect a level. Default: none.")
    dungeons: tuple[Dungeon, ...] = key((), "Rooms and corridors, on a level with tunnels.")
    villages: Villages | None = key(None, "Villages. Default: none.")
    roads: Roads | None = key(None, "Roads between the villages. Default: none.")
    names: Names | None = key(
        None,
        "Syllables for place names. Write `{}` to name rivers and lakes with the built-in ones.",
    )
    start: Mapping[str, Wish] = key(FrozenMap(), "Named requirements for the spawn point.")
    water: WaterSettings = key(WaterSettings(), "How ripples travel and fade.")
    look: Look = key(Look(), "How the world is drawn.")
    levels: Mapping[str, "Config"] = key(
        FrozenMap(),
        "Underground levels, from the top down. Each is a config, and may have `extends`.",
    )

    files: tuple[Path, ...] = field(default=(), compare=False)
    level: str = field(default=SURFACE, compare=False)
    sources: tuple[Path, ...] = field(default=(), compare=False, repr=False)

    def by_level(self) -> dict[str, "Config"]:
        """Each level's config, from the top down. For procgen's own use."""
        return {SURFACE: self, **self.levels}

    @cached_property
    def overhang(self) -> int:
        """How many tiles any footprint reaches past its object's own. For procgen's own use."""
        return max((max(rule.footprint) for rule in self.objects), default=1) - 1

    @cached_property
    def layout_cells(self) -> LayoutCells:
        """The tiles of the layouts that bring their own pictures. For procgen's own use."""
        return LayoutCells(self)

    def conditional_rules(self) -> Iterator[tuple[str, Conditional]]:
        """Every rule that has thresholds, with the key that lists it. For procgen's own use."""
        for section, rules in list(vars(self).items()):
            if isinstance(rules, tuple):
                yield from ((section, rule) for rule in rules if isinstance(rule, Conditional))

    def fields_behind(self, names: Iterable[str]) -> set[str]:
        """These fields and all that they read, ``x`` and ``y`` included. For procgen's own use."""
        needed = set(names)
        for name, reader in reversed(list(self.fields.items())):  # readers come after the read
            if name in needed:
                needed.update(reads(reader))
        return needed
