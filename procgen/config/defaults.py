"""Fills in the defaults that depend on other keys."""

import colorsys
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from procgen.config.art import SpriteName
from procgen.config.art_checks import parts_of
from procgen.config.directional import default_turn
from procgen.config.fields import NoiseField, in_order
from procgen.config.keys import Color, FrozenMap
from procgen.config.land import TIER, TIER_FIELD
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import Biome, Config, Floor, ObjectRule
from procgen.config.resolve import art_of
from procgen.tilesets import Terrain
from procgen.tilesets.colors import mean_color

_Ground = TypeVar("_Ground", Biome, Floor)

DEFAULT_ELEVATION = NoiseField(noise="perlin", scale=96.0, octaves=5)
WATER_HUES = (0.53, 0.62)  # turns of the color wheel: cyan to blue
LAND_HUES = (0.04, 0.42)  # rust to green


def with_elevation(config: Config) -> Config:
    """The config with an ``elevation`` field if it defines none, and with cliffs a ``tier``."""
    if config.cliffs and TIER not in config.fields:
        config = replace(config, fields=FrozenMap({**config.fields, TIER: TIER_FIELD}))
    if "elevation" in config.fields:
        return config
    return replace(config, fields=FrozenMap({"elevation": DEFAULT_ELEVATION, **config.fields}))


def with_colors_of_art(config: Config) -> Config:
    """The config with a color for what has none but is cut from a sheet: maps show it from afar."""

    def colored(rule: _Ground) -> _Ground:
        art = config.cliffs.texture if config.cliffs and config.cliffs.biome == rule.name else None
        if rule.color or not any(parts_of((), rule.texture or art)):
            return rule
        with suppress(ValueError):  # which the checks report
            found = art_of(config, rule.texture or art)
            if isinstance(found, Terrain) and not rule.texture:  # the faces, and not the top
                found = tuple(tile for ids, tile in found.set.tiles if found.color in ids)
            if found and (color := mean_color(found)):
                return replace(rule, color=Color(*color))
        return rule

    biomes, floors = tuple(map(colored, config.biomes)), tuple(map(colored, config.floors))
    return replace(config, biomes=biomes, floors=floors)


def completed(config: Config) -> Config:
    """A checked config with its colors, symbols and sprites, and its fields in working order."""
    return replace(
        config,
        fields=FrozenMap((name, config.fields[name]) for name in in_order(config.fields)[0]),
        biomes=tuple(map(_completed_biome, config.biomes)),
        floors=tuple(map(_completed_floor, config.floors)),
        objects=tuple(map(_completed_object, config.objects)),
        structures=tuple(
            replace(rule, turn=default_turn(config, rule)) if rule.turn is None else rule
            for rule in config.structures
        ),
    )


def completed_levels(levels: Mapping[str, Config]) -> FrozenMap[Config]:
    """Each level `completed`. One that would repeat an earlier one's land is salted by its name."""
    done: dict[str, Config] = {}
    for name, level in levels.items():
        level = replace(completed(level), level=name)
        is_repeat = level.salt is None and any(level.fields == one.fields for one in done.values())
        done[name] = replace(level, salt=name) if is_repeat else level
    return FrozenMap(done)


def _completed_biome(biome: Biome) -> Biome:
    if biome.color and biome.symbol:
        return biome
    initial = next((character for character in biome.name if character.isprintable()), "?")
    return replace(biome, color=biome.color or _color_of(biome), symbol=biome.symbol or initial)


def _color_of(biome: Biome) -> Color:
    """A muted color that follows from the name: a blue for water, and an earthy one for land."""
    hue, saturation, value, _ = (byte / 255 for byte in zlib.crc32(biome.name.encode()).to_bytes(4))
    low, high = WATER_HUES if biome.water else LAND_HUES
    rgb = colorsys.hsv_to_rgb(low + (high - low) * hue, 0.45 + 0.2 * saturation, 0.55 + 0.3 * value)
    return Color(*(round(255 * part) for part in rgb))


def _completed_floor(floor: Floor) -> Floor:
    is_loose = floor.ground in ("soil", "dirt", "gravel")
    return replace(floor, edges=floor.edges or ("natural" if is_loose else "square"))


def _completed_object(rule: ObjectRule) -> ObjectRule:
    if rule.sprite is None and rule.name in BUILT_IN_SPRITES:
        return replace(rule, sprite=SpriteName(rule.name))
    return rule
