"""Look up the names that a game passes in."""

import unicodedata
from collections.abc import Collection

from procgen.checks import shown
from procgen.config.model import Config
from procgen.config.suggest import suggest

_USES = {
    "a biome": "Lay it with set_biome(x, y, name)",
    "a floor": "Lay it with set_floor(x, y, name)",
    "an object": "Put it down with place_object(name, x, y)",
    "a structure": "Build it with place_structure(name, x, y), or find one with locate(name)",
    "a field": "Read it from area(...).fields[name]",
}


def known_name(
    name: str, known: Collection[str] | None, kind: str, config: Config | None = None
) -> str:
    """The config's spelling of ``name``, which must be one of the ``known`` names of that kind.

    None allows any name. Given the ``config``, the error says if the name is something else's.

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
    raise ValueError(f"unknown {kind} {name!r}. {suggest(normal, known)}")


def check_order(what: str, order: str, values: tuple[object, ...], name: object) -> None:
    """Say so if a name and a tile were given the wrong way round."""
    if not isinstance(name, str) and any(isinstance(value, str) for value in values):
        raise TypeError(f"{what} takes {order} in that order, got {shown(values)}")


def _kind_of(name: str, config: Config) -> str | None:
    names = (
        [biome.name for biome in config.biomes],
        [floor.name for floor in config.floors],
        [rule.name for rule in config.objects],
        [rule.name for rule in config.structures],
        list(config.fields),
    )
    return next((kind for kind, known in zip(_USES, names, strict=True) if name in known), None)
