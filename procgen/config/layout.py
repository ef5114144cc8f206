"""What a structure's layout puts where, whether it is rows of text or a map from Tiled."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from procgen.config.structures import Stamp, Structure
from procgen.config.suggest import quote
from procgen.config.tiled.contents import Contents, Marker, TiledLayout
from procgen.units import Bools, Rect, Tile

TURNS = 8  # four rotations, each also mirrored


def turns_of(rule: Structure) -> range:
    """The positions, of the ``TURNS``, that a rule's ``turn`` allows."""
    return range(0, TURNS, {"mirror": TURNS // 2, True: 1}.get(rule.turn or "", TURNS))


def layout_rows(text: str) -> list[str]:
    """The rows of a text layout, south first."""
    return text.strip("\n").split("\n")[::-1]


def stamp_for(rule: Structure, marker: Marker) -> Stamp | None:
    """The entry of the legend that names a map's object."""
    return next((stamp for name, stamp in rule.legend.items() if marker.is_named(name)), None)


def is_replaced(rule: Structure, contents: Contents, marker: int | None) -> bool:
    """Whether the legend stands one of the config's objects in place of a map's tile object."""
    stamp = None if marker is None else stamp_for(rule, contents.markers[marker])
    return bool(stamp and stamp.object)


def map_flags(rule: Structure, layout: TiledLayout) -> NDArray[np.uint8]:
    """What each cell of a rule's map is."""
    flags = layout.contents.flags.copy()
    for marker, x, y, bits in layout.contents.walls:
        flags[y, x] |= 0 if is_replaced(rule, layout.contents, marker) else bits
    return flags


def layout_stamps(rule: Structure) -> dict[Tile, Stamp]:
    """What the legend puts on each tile, from the southwest."""
    if not isinstance(rule.layout, TiledLayout):
        rows = enumerate(layout_rows(rule.layout))
        marks = (((x, y), mark) for y, row in rows for x, mark in enumerate(row))
        return {tile: rule.legend[mark] for tile, mark in marks if mark in rule.legend}
    stamps: dict[Tile, Stamp] = {}
    for marker in rule.layout.contents.markers if rule.legend else ():
        if new := stamp_for(rule, marker):
            for tile in marker.rect.points() if marker.rect else marker.path or [marker.tile]:
                old, standing = (
                    stamps.get(tile, Stamp()),
                    new.object if tile == marker.tile else None,
                )
                ground = {"biome": new.biome or old.biome, "floor": new.floor or old.floor}
                stamps[tile] = Stamp(**ground, object=standing or old.object)
    return dict(sorted(stamps.items(), key=lambda item: item[0][::-1]))


def layout_markers(rule: Structure) -> list[Marker]:
    """Its markers, under the names that the legend gives them."""
    if not isinstance(rule.layout, TiledLayout):
        return [Marker(one.marker, tile) for tile, one in layout_stamps(rule).items() if one.marker]
    markers = rule.layout.contents.markers
    stamps = (stamp_for(rule, marker) or Stamp() for marker in markers)
    return [m._replace(name=one.marker or m.name) for m, one in zip(markers, stamps, strict=True)]


def layout_objects(
    rule: Structure, footprints: Mapping[str, tuple[int, int]]
) -> Iterator[tuple[str, Rect]]:
    """Each object's name and tiles. Its character may be on its own tile alone, or on them all.

    Raises:
        ValueError: One covers another, or reaches out of the layout.
    """
    whole, taken = Rect(0, 0, *rule.size), dict[Tile, str]()
    for (x, y), stamp in layout_stamps(rule).items():
        if (name := stamp.object) is None or taken.get((x, y)) == name:
            continue
        rect = Rect(x, y, *footprints.get(name, (1, 1)))
        which = f"the {quote(name)} in row {whole.height - y}, column {x + 1}"
        if other := next((taken[tile] for tile in rect.points() if tile in taken), None):
            raise ValueError(f"{which} overlaps the footprint of a {quote(other)}. Move one.")
        if rect.overlap(whole) != rect:
            size = f"{rect.width}×{rect.height} tiles to the east and north"
            raise ValueError(f"{which} covers {size}, past the edge. Make room for it.")
        taken.update(dict.fromkeys(rect.points(), name))
        yield name, rect


def way_out(solid: Bools, doors: Sequence[Tile]) -> list[Tile]:
    """The shortest open way from before any of some doors to a layout's edge; empty if none.

    A door that is solid itself has its way begin beside it, which may be just outside the layout.
    """
    whole = Rect(0, 0, *solid.shape[::-1])

    def beside(x: int, y: int) -> list[Tile]:
        near = (x, y - 1), (x + 1, y), (x - 1, y), (x, y + 1)  # most pictures face south
        return [tile for tile in near if not (whole.contains(*tile) and solid[tile[::-1]])]

    def way_from(start: Tile) -> list[Tile]:
        ways, frontier = {start: [start]}, [start]
        for tile in frontier:
            if not whole.grown(-1).contains(*tile):
                return ways[tile]
            frontier += (new := [step for step in beside(*tile) if step not in ways])
            ways.update((step, [*ways[tile], step]) for step in new)
        return []

    starts = (beside(x, y) if solid[y, x] else [(x, y)] for x, y in doors)
    found = (next(filter(None, map(way_from, each)), None) for each in starts)
    return min(filter(None, found), key=len, default=[])
