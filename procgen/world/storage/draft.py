"""Work out the edits for one thing that a player does. Footprints are treated whole."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from procgen.checks import shown
from procgen.terrain.feature import Feature
from procgen.terrain.names import check_order
from procgen.terrain.objects import WorldObject
from procgen.terrain.stages.layouts import Layout, check_turn
from procgen.units import WORLD, Rect, Tile, tile_at
from procgen.world.storage.edits import UNTOUCHED, Edit
from procgen.world.storage.exchange import state_text
from procgen.world.storage.overlay import footing
from procgen.world.storage.tiles import Tiles


def checked_record(tiles: Tiles, call: str, record: WorldObject) -> WorldObject:
    """Check that an argument has the form of an object's record."""
    if not (isinstance(record, tuple | list) and len(record) == 3):
        raise TypeError(f"record must be an object's (name, x, y), got {shown(record)}")
    check_order(call, "a record of (name, x, y)", tuple(record), record[0])
    tile = tile_at(record[1], record[2])
    return WorldObject(tiles.known_name(record[0], tiles.object_named, "object"), *tile)


def standing(tiles: Tiles, call: str, record: WorldObject) -> WorldObject:
    """Check that an argument is the record of an object that is there."""
    name, x, y = record = checked_record(tiles, call, record)
    if (found := tiles.object_at(x, y)) != record:
        other = f". The one that covers it is {found}" if found and found.name == name else ""
        raise ValueError(f"no {name!r} stands on tile {(x, y)}{other}")
    return record


class Draft:
    """New edits, which nothing else sees until they are committed together."""

    def __init__(self, tiles: Tiles) -> None:
        self.tiles = tiles
        self.changes: dict[Tile, Edit] = {}

    def set_biome(self, tile: Tile, name: str) -> None:
        """Lay a biome. An object is lost for good if the kind of ground changes under it."""
        tiles, edit = self.tiles, self._get(tile)
        name = tiles.known_name(name, tiles.biome_named, "biome")
        # A first edit need not generate the tile: the overlay compares the two biomes when asked.
        if (
            edit.biome
            or edit.placed
            or (tiles.config.overhang and tiles.placed_on(Rect(*tile, 1, 1)))
        ) and (footing(tiles.biome_at(*tile)) != footing(tiles.biome_named[name])):
            self._clear(Rect(*tile, 1, 1))
            edit = self._get(tile)
        self.changes[tile] = _with_biome(edit, name)

    def set_floor(self, tile: Tile, name: str | None) -> None:
        """Lay a floor, or lift it."""
        if name is not None:
            name = self.tiles.known_name(name, self.tiles.floor_named, "floor")
        self.changes[tile] = self._get(tile)._replace(floor=name or "")

    def place_object(self, name: str, tile: Tile) -> WorldObject:
        """Stand an object on a tile, in place of all that it would cover."""
        name = self.tiles.known_name(name, self.tiles.object_named, "object")
        self._clear(_inside_world(name, self.tiles.footprint(name, *tile)))
        self._update(tile, placed=name)
        return WorldObject(name, *tile)

    def remove_object(self, record: WorldObject) -> None:
        """Take an object away."""
        name, x, y = standing(self.tiles, "remove_object", record)
        edit = self._get((x, y))
        if edit.placed or edit.removed:
            self._clear(self.tiles.footprint(name, x, y))
        else:
            self._update((x, y), removed=name)

    def set_state(self, record: WorldObject, values: Mapping[str, Any]) -> None:
        """Set some of an object's state. It is a placed one from then on, so no reload loses it."""
        name, x, y = standing(self.tiles, "set_state", record)
        state = state_text({**json.loads(self._get((x, y)).state or "{}"), **values})
        self._update((x, y), placed=name, removed=None, cleared=True, state=state)

    def place_structure(self, name: str, tile: Tile, turn: int) -> Feature:
        """Stamp a structure, with its lower-left corner on a tile."""
        config, (left, bottom) = self.tiles.config, tile
        rules = {rule.name: rule for rule in config.structures}
        name = self.tiles.known_name(name, rules, "structure")
        check_turn(config, rules[name], turn)
        layout = Layout.of(config, rules[name]).turned(turn)
        _inside_world(name, layout.rect_at(*tile))
        for row, column in zip(*(each.tolist() for each in layout.covered.nonzero()), strict=True):
            at, floor = (left + column, bottom + row), layout.floors[row, column]
            self._clear(Rect(*at, 1, 1))
            if (biome := layout.biomes[row, column]) >= 0:
                self._update(at, biome=config.biomes[biome].name)
            if config.floors:
                self._update(at, floor=config.floors[floor - 1].name if floor else "")
            if config.layout_cells:
                number = 0 if layout.cells is None else layout.cells.item(row, column)
                self._update(at, cell=config.layout_cells.cell(number) if number else False)
        for record in layout.objects_at(*tile):
            self._update((record.x, record.y), placed=record.name)
        built = layout.feature(name, *tile)
        markers = [marker.as_json() for marker in layout.markers_at(name, *tile)]
        return replace(built, data={**built.data, "markers": markers}) if markers else built

    def revert(self, rect: Rect) -> None:
        """Bring back what was generated, with the whole of any object that reaches in."""
        tiles, placed = self.tiles, self._placed_on(rect)
        rims = [tile for footprint in placed for tile in footprint.points()]
        for tile, edit in tiles.edits_on(rect.grown(tiles.config.overhang)):
            if rect.contains(*tile):
                self.changes[tile] = UNTOUCHED
            elif (edit.cleared or edit.removed) and not edit.placed:
                grown = tiles.generated_on(Rect(*tile, 1, 1))
                rims += [tile for footprint in grown if footprint.overlap(rect)]
        for tile in rims:
            self._update(tile, placed=None, removed=None, cleared=False, state=None)
        self.changes = {t: e for t, e in self.changes.items() if e != tiles.edits.get(*t)}

    def _get(self, tile: Tile) -> Edit:
        return self.changes.get(tile) or self.tiles.edits.get(*tile)

    def _update(self, tile: Tile, **values: Any) -> None:
        self.changes[tile] = self._get(tile)._replace(**values)

    def _placed_on(self, rect: Rect) -> list[Rect]:
        """Those that may reach outside the rectangle."""
        return self.tiles.placed_on(rect) if self.tiles.config.overhang else []

    def _clear(self, rect: Rect) -> None:
        """Take away for good all that covers any of some tiles."""
        for part in rect, *self._placed_on(rect):
            for tile in (part.overlap(WORLD) or rect).points():
                edit = self._get(tile)
                self.changes[tile] = Edit(
                    edit.biome, cleared=True, floor=edit.floor, cell=edit.cell
                )


@lru_cache(maxsize=256)
def _with_biome(edit: Edit, name: str) -> Edit:
    """Most tiles of a large edit get the same, and to look it up is quicker than to make it."""
    return edit._replace(biome=name, cell=None)


def _inside_world(name: str, rect: Rect) -> Rect:
    if rect.overlap(WORLD) != rect:
        raise ValueError(
            f"the world ends ±2^40 tiles from the origin, and {name!r} would pass that"
        )
    return rect
