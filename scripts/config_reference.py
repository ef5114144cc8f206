"""Write the tables of docs/config-reference.md from the declarations of the keys.

Run it after changing a key:  python scripts/config_reference.py
"""

import inspect
import json
from collections.abc import Iterator
from pathlib import Path

from procgen.config.art import FacingArt, MapTileset, Sheet, SheetArt, TransitionSet
from procgen.config.dump import to_plain
from procgen.config.keys import REQUIRED
from procgen.config.merge import EXTENDS, ORDERING_KEYS
from procgen.config.model import Config
from procgen.config.shapes import (
    Choice,
    Entries,
    Key,
    ListOf,
    MapOf,
    OneOf,
    Record,
    Shape,
    describe,
    record_of,
)

PAGE = Path(__file__).resolve().parents[1] / "docs" / "config-reference.md"
START, END = "<!-- Made by scripts/config_reference.py -->", "<!-- End of the made part -->"
# The kinds of field, by a key that only that kind has.
KINDS = {"external": "external", "erode": "eroded", "roughness": "patches", "image": "drawn"}
# Mappings that so many keys take that they go by a title.
ART = {
    Sheet: "`tilesets.*`, a sprite sheet",
    MapTileset: "`tilesets.*`, in a map",
    SheetArt: "A `texture`, `sprite` or drawn `image` from a sheet",
    TransitionSet: "A `texture` of sixteen corners",
    FacingArt: "A directional `texture`",
}


def updated(page: str) -> str:
    """The page, with its tables made afresh."""
    return f"{page.partition(START)[0]}{START}\n\n{tables()}\n\n{END}{page.partition(END)[2]}"


def tables() -> str:
    """A table for the top level, one for each mapping below it, and one for placing entries."""
    top = record_of(Config)
    places: dict[Record, list[str]] = {}
    for name, key in top.keys.items():
        for place, record in records_in(key.shape, name) if name != "levels" else ():
            places.setdefault(record, []).append(place)
    sections = [section("Top level", "", {"extends": EXTENDS, **top.keys})]
    for record, (first, *others) in places.items():
        about = inspect.cleandoc(record.type.__doc__ or "").partition("\n\n")[0].replace("``", "`")
        also = f" Also at {', '.join(f'`{place}`' for place in others)}." if others else ""
        kind = next((f", {word}" for key, word in KINDS.items() if key in record.keys), "")
        title, also = (ART[record.type], "") if record.type in ART else (f"`{first}`{kind}", also)
        sections.append(section(title, about + also, dict(record.keys)))
    about = (
        "Any entry of a list of named entries may have these, for [`extends`](#extending-a-config)."
    )
    return "\n\n".join([*sections, section("Placing an entry", about, ORDERING_KEYS)])


def records_in(shape: Shape, place: str) -> Iterator[tuple[str, Record]]:
    """Every mapping of the format's own keys inside a shape, and where it is written."""
    match shape:
        case Record():
            yield place, shape
            for name, key in shape.keys.items():
                yield from records_in(key.shape, f"{place}.{name}")
        case Entries(inner) | ListOf(inner):
            yield from records_in(inner, f"{place}[]")
        case MapOf(value):
            yield from records_in(value, f"{place}.*")
        case OneOf(options):
            for option in options:
                yield from records_in(option, place)


def section(title: str, about: str, keys: dict[str, Key]) -> str:
    rows = ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    for name, key in keys.items():
        cells = f"`{name}`", value_of(key.shape), default_of(key), key.doc
        rows.append(f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |")
    return "\n\n".join(filter(None, [f"### {title}", about, "\n".join(rows)]))


def value_of(shape: Shape) -> str:
    if isinstance(shape, Choice):
        return ", ".join(f"`{option}`" for option in shape.options)
    if isinstance(shape, OneOf):
        return ", or ".join(dict.fromkeys(map(value_of, shape.options)))
    return describe(shape)


def default_of(key: Key) -> str:
    if key.default is REQUIRED:
        return "required"
    plain = to_plain(key.default)
    if plain is None or plain == [] or isinstance(plain, dict):
        return ""
    return f"`{plain if isinstance(plain, str) else json.dumps(plain).removesuffix('.0')}`"


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text("utf-8")), "utf-8", newline="\n")
