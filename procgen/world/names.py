"""Look up the names that a game passes in."""

import unicodedata
from collections.abc import Collection

from procgen.config.suggest import suggest


def known_name(name: str, known: Collection[str], kind: str) -> str:
    """The config's spelling of ``name``, which must be one of the ``known`` names of that kind.

    >>> known_name("oka", ["oak", "pine"], "object")
    Traceback (most recent call last):
    ValueError: unknown object 'oka'. Did you mean 'oak'?
    """
    if not isinstance(name, str):
        raise TypeError(f"name must be text, got {name!r}")
    # A plain str: an enum's member equals its text but formats as "Ground.ROAD", in a checksum too.
    normal = unicodedata.normalize("NFC", str.__str__(name))
    if normal in known:
        return normal
    raise ValueError(f"unknown {kind} {name!r}. {suggest(normal, known)}")
