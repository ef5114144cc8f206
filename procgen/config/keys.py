"""How a config key is declared, and the types of its values.

A key is a dataclass field. Its annotation says how its text is read, and `key` gives its default,
its range and its line of help. The loader, the JSON Schema and the reference page are all made
from these declarations, so a new key needs one line and no other change.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field
from typing import Any, NamedTuple, NewType, TypeVar

REQUIRED: Any = MISSING

V = TypeVar("V")


class Color(NamedTuple):
    """Red, green and blue, each 0..255."""

    red: int
    green: int
    blue: int


@dataclass(frozen=True)
class Share:
    """A threshold written as ``30%``: the value under which that much of the world lies."""

    percent: float


Threshold = float | Share

ImagePath = NewType("ImagePath", str)
"""An image file. It is written relative to its config file, and loaded as an absolute path.

A path that starts with one of arcade's handles, such as ``:resources:``, is kept as it is.
"""

TextLayout = NewType("TextLayout", str)
"""A structure's rows of text. The path of a Tiled map is read in its place, and loaded whole."""


class FrozenMap(Mapping[str, V]):
    """A read-only mapping from names that, unlike ``MappingProxyType``, hashes and pickles."""

    def __init__(self, items: Mapping[str, V] | Iterable[tuple[str, V]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, name: str) -> V:
        return self._items[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items))

    def __repr__(self) -> str:
        return repr(self._items)


def key(default: Any, doc: str, low: float | None = None, high: float | None = None) -> Any:
    """Declare a key, whose value (if a number) must lie in ``low..high``, ends included."""
    return field(default=default, metadata={"doc": doc, "low": low, "high": high})
