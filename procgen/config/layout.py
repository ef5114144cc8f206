"""Where the objects of a structure's layout stand, some of which cover several tiles."""

from collections.abc import Iterator, Mapping

from procgen.config.structures import Structure
from procgen.config.suggest import quote
from procgen.units import Rect, Tile


def layout_rows(rule: Structure) -> list[str]:
    """The rows of text, south first."""
    return rule.layout.strip("\n").split("\n")[::-1]


def layout_objects(
    rule: Structure, footprints: Mapping[str, tuple[int, int]]
) -> Iterator[tuple[str, Rect]]:
    """Each object's name and tiles. Its character may be on its own tile alone, or on them all.

    Raises:
        ValueError: One covers another, or reaches out of the layout.
    """
    rows = layout_rows(rule)
    whole, taken = Rect(0, 0, max(map(len, rows)), len(rows)), dict[Tile, str]()
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            name = rule.legend[character].object if character in rule.legend else None
            if name is None or taken.get((x, y)) == name:
                continue
            rect = Rect(x, y, *footprints.get(name, (1, 1)))
            which = f"the {quote(name)} in row {len(rows) - y}, column {x + 1}"
            if other := next((taken[tile] for tile in rect.points() if tile in taken), None):
                raise ValueError(f"{which} overlaps the footprint of a {quote(other)}. Move one.")
            if rect.overlap(whole) != rect:
                size = f"{rect.width}×{rect.height} tiles to the east and north"
                raise ValueError(f"{which} covers {size}, past the edge. Make room for it.")
            taken.update(dict.fromkeys(rect.points(), name))
            yield name, rect
