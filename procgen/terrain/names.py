"""Look up the names that a game passes in."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from procgen.checks import shown
from procgen.config.keys import FrozenMap
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import Config
from procgen.config.suggest import suggest
from procgen.terrain.feature import KINDS

if TYPE_CHECKING:
    from procgen.terrain.stage import FeatureRule, Stage

_USES = {
    "a biome": "Lay it with set_biome(x, y, name)",
    "a floor": "Lay it with set_floor(x, y, name)",
    "an object": "Put it down with place_object(name, x, y)",
    "a structure": "Build it with place_structure(name, x, y), or find one with locate(name)",
    "a field": "Read it from area(...).fields[name]",
}


def known_name(
    name: str,
    known: Collection[str] | None,
    kind: str,
    config: Config | None = None,
    levels: Mapping[str, Config] = FrozenMap(),
) -> str:
    """The config's spelling of ``name``, which must be one of the ``known`` names of that kind.

    None allows any name. Given the ``config``, the error says if the name is something else's,
    and given the world's ``levels``, if it is on another.

    >>> known_name("oka", ["oak", "pine"], "object")
    Traceback (most recent call last):
    ValueError: unknown object 'oka'. Did you mean 'oak'?
    """
    if not isinstance(name, str):
        raise TypeError(f"name must be text, got {shown(name)}")
    # A plain str: an enum's member equals its text but formats as "Ground.ROAD", in a checksum too.
    normal = unicodedata.normalize("NFC", str.__str__(name))
    if known is None or normal in known:
        return normal
    if config and (other := _kind_of(normal, config)):
        raise ValueError(f"unknown {kind} {name!r}: that is {other}. {_USES[other]}")
    found = (
        (level, _kind_on(rules, normal)) for level, rules in levels.items() if rules is not config
    )
    level, other = next((each for each in found if each[1]), ("", None))
    fixes = [f"It is {other} on another level: use world.level({level!r})."] if other else []
    if config and kind == "object" and (other == "an object" or normal in BUILT_IN_SPRITES):
        reason = "To have it here too" if other else "It is built-in art with no rule. To use it"
        fixes.append(f"{reason}, add `{{name: {normal}, natural: false}}` under `objects`.")
    raise ValueError(f"unknown {kind} {name!r}. {' '.join(fixes) or suggest(normal, known)}")


def known_kind(kind: str, rules: "Iterable[FeatureRule]", own_stages: "Iterable[Stage]") -> str:
    """A kind of feature. A built-in one need not be in use, and a game's stage may plan any."""
    kind = known_name(kind, None, "kind")
    if kind in KINDS or any(stage.has_plans for stage in own_stages):
        return kind
    if rule := next((rule for rule in rules if rule.name == kind), None):
        fix = f"Ask for kind={rule.kind!r}, and compare each feature's `name`"
        raise ValueError(f"unknown kind {kind!r}: that is the name of a feature. {fix}")
    return known_name(kind, KINDS, "kind")


def check_order(what: str, order: str, values: tuple[object, ...], name: object) -> None:
    """Say so if a name and a tile were given the wrong way round."""
    if not isinstance(name, str) and any(isinstance(value, str) for value in values):
        raise TypeError(f"{what} takes {order} in that order, got {shown(values)}")


def _kind_on(level: Config, name: str) -> str | None:
    """`_kind_of` for what can be found on a level: its features too, but not its fields."""
    kinds = {
        "dungeon": level.dungeons,
        "tunnel": level.tunnels,
        "village": level.villages,
        "road": level.roads,
        "river": level.rivers,
        "lake": level.lakes,
    }
    if (kind := _kind_of(name, level)) not in (None, "a field"):
        return kind
    names = [rule.name for rule in level.entrances] + [rule.name for rule in level.dungeons]
    return "a feature" if kinds.get(name) or name in names else None


def _kind_of(name: str, config: Config) -> str | None:
    names = (
        [biome.name for biome in config.biomes],
        [floor.name for floor in config.floors],
        [rule.name for rule in config.objects],
        [rule.name for rule in config.structures],
        list(config.fields),
    )
    return next((kind for kind, known in zip(_USES, names, strict=True) if name in known), None)
