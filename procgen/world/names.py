"""Look up the names that a game passes in."""

import difflib
import unicodedata
from collections.abc import Collection


def known_name(name: str, known: Collection[str], kind: str) -> str:
    """The config's spelling of ``name``, which must be one of the ``known`` names of that kind.

    >>> known_name("oka", ["oak", "pine"], "object")
    Traceback (most recent call last):
    ValueError: unknown object 'oka'. Did you mean 'oak'?
    """
    if not isinstance(name, str):
        raise TypeError(f"name must be text, got {name!r}")
    normal = unicodedata.normalize("NFC", name)
    if normal in known:
        return normal
    by_folded = {other.casefold(): other for other in known}
    if close := difflib.get_close_matches(normal.casefold(), by_folded, n=1):
        raise ValueError(f"unknown {kind} {name!r}. Did you mean {by_folded[close[0]]!r}?")
    raise ValueError(f"unknown {kind} {name!r}. The config has: {', '.join(known) or 'none'}")
