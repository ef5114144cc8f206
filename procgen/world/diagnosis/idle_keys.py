"""Find the keys that have no effect, in rules that otherwise work."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from procgen.config.directional import pieces
from procgen.config.model import Config, Floor, ObjectRule
from procgen.config.states import StateRule
from procgen.config.structures import Structure

_WATER_KEYS = ("depth", "bed", "foam", "clarity", "caustics", "glow")
_CLASSIC_KEYS = ("neighbors", "damping", "shift")
_SCATTER_KEYS = ("spacing", "density")
_SITE_KEYS = (*_SCATTER_KEYS, "biomes", "above", "below", "when")

Remark = tuple[tuple[str, ...], str, str]
"""Where a rule is in the config, its name, and what to say of it."""


def idle_keys(config: Config) -> Iterator[Remark]:
    """What there is to say of a config's keys."""
    for biome in config.biomes:
        if not biome.water and (keys := _changed(biome, _WATER_KEYS)):
            text = f"biome {biome.name!r} is land, so it ignores {keys}. Add `water: true`."
            yield ("biomes", biome.name), biome.name, text
    if config.water.rule == "wave" and (keys := _changed(config.water, _CLASSIC_KEYS)):
        text = f"water follows the wave rule, which ignores {keys}. Add `rule: classic`."
        yield ("water",), "wave", text
    reasons = [
        *(("floor", one.name, _of_floor(config, one)) for one in config.floors),
        *(("object", one.name, _of_states(one)) for one in config.objects),
        *(("structure", one.name, _of_structure(config, one)) for one in config.structures),
    ]
    for kind, name, texts in reasons:
        yield from (((f"{kind}s", name), name, f"{kind} {name!r} {text}") for text in texts)


def _of_floor(config: Config, floor: Floor) -> Iterator[str]:
    if not floor.rails and not any(biome.water for biome in config.biomes):
        yield "ignores 'rails', since there is no water to bridge."


def _of_states(rule: ObjectRule) -> Iterator[str]:
    for number, entry in enumerate(rule.states, 1):
        never = f"never uses entry {number} of its states"
        takers = [n for n in range(1, number) if _includes(rule.states[n - 1], entry)]
        if empty := [name for name, wanted in entry.when.items() if _is_empty(wanted)]:
            yield f"{never}: no {empty[0]} is both above and below those numbers."
        elif takers:
            yield f"{never}: entry {takers[0]} comes first and holds whenever it does. Move it up."
        elif number == len(rule.states) and rule.in_state(number) == rule:
            yield f"{never}: it changes nothing. Give it a sprite, or `solid`."


def _includes(first: StateRule, second: StateRule) -> bool:
    """Whether one entry holds for every state that another does."""
    for name, wanted in first.when.items():
        if name not in second.when:
            return False
        other = second.when[name]
        if isinstance(other, Mapping) and isinstance(wanted, Mapping):
            (low, high), (other_low, other_high) = _range(wanted), _range(other)
            if other_low < low or other_high > high:
                return False
        elif not StateRule(when={name: wanted}).holds({name: other}):
            return False
    return True


def _is_empty(wanted: Any) -> bool:
    return isinstance(wanted, Mapping) and _range(wanted)[0] >= _range(wanted)[1]


def _range(bounds: Mapping[str, float]) -> tuple[float, float]:
    return bounds.get("above", -math.inf), bounds.get("below", math.inf)


def _of_structure(config: Config, rule: Structure) -> Iterator[str]:
    villages = config.villages  # which choose their buildings and fields by the ground
    is_chosen = villages and rule.name in (*villages.buildings, *villages.outskirts)
    if not rule.natural and (keys := _changed(rule, _SCATTER_KEYS if is_chosen else _SITE_KEYS)):
        yield f"is not natural, so it ignores {keys}. Remove `natural: false` to scatter it too."
    if rule.turn and (cut := pieces(config, rule, "object")):
        fix = "If they are pieces of one, add `turn: false`."
        yield f"turns, but the pictures of {listed(cut)} cannot. {fix}"
    walls = {biome.name for biome in config.biomes if biome.solid and not biome.water}
    for character, stamp in rule.legend.items():
        if stamp.floor and stamp.biome in walls:
            place = f"{stamp.floor!r} on {stamp.biome!r} for {character!r}"
            yield f"lays {place}, but a floor neither shows on solid land nor opens it."


def _changed(settings: object, keys: tuple[str, ...]) -> str | None:
    """Those of the keys that do not have their default, listed."""
    changed = [key for key in keys if getattr(settings, key) != getattr(type(settings), key)]
    return listed(changed) if changed else None


def listed(names: list[str], word: str = "and") -> str:
    """Names in quotes, with commas and a word before the last."""
    *most, last = map(repr, names)
    return f"{', '.join(most)} {word} {last}" if most else last
