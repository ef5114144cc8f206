"""A structure's layout, as arrays that can be turned and stamped."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from procgen.checks import finite, shown
from procgen.config.directional import why_directional
from procgen.config.keys import FrozenMap
from procgen.config.layout import (
    TURNS,
    layout_markers,
    layout_objects,
    layout_rows,
    layout_stamps,
    turns_of,
    way_out,
)
from procgen.config.layout_cells import CHANNEL, CellNumbers
from procgen.config.model import Config
from procgen.config.structures import Structure
from procgen.config.tiled.contents import COVERED, FLOORED, SOLID, Marker, TiledLayout
from procgen.config.works import DOOR
from procgen.locks import cached_property
from procgen.terrain.area import Area, FloorIds
from procgen.terrain.feature import Feature
from procgen.terrain.objects import NOTHING, Kinds, Objects, covered_tiles, new_objects
from procgen.units import Bools, Ints, Rect, Tile

_UNCHANGED = -1


def turn_of(angle: float, mirrored: bool) -> int:
    """The position of a layout that is mirrored east to west, and then turned clockwise."""
    if finite("angle", angle) % 90:
        raise ValueError(f"angle must be a multiple of 90 degrees, got {shown(angle)}")
    return int(angle // 90) % 4 + TURNS // 2 * bool(mirrored)


def check_turn(config: Config, rule: Structure, turn: int) -> None:
    """Refuse a position in which a structure's art would be scrambled."""
    if turn not in turns_of(rule) and (reason := why_directional(config, rule)):
        fix = "" if "cannot" in reason else " Give it `turn: mirror` or `turn: true` to allow that."
        how = "turned" if turn % 4 else "mirrored"
        raise ValueError(f"the structure {rule.name!r} cannot be {how}: {reason}.{fix}")


@dataclass(frozen=True, eq=False)
class Layout:
    """What a structure does to each tile of its rectangle; row 0 is the south."""

    config: Config
    covered: Bools  # part of the structure: the ground must suit it, and nothing else grows
    biomes: NDArray[np.int16]
    floors: FloorIds
    kinds: Kinds  # each object, on its own tile
    turn: int = 0
    markers: tuple[Marker, ...] = ()
    cells: CellNumbers | None = None  # if it brings its own pictures
    properties: Mapping[str, Any] = FrozenMap()  # of a Tiled map

    @classmethod
    def of(cls, config: Config, rule: Structure) -> Layout:
        """A rule's layout as it is written."""
        biome_ids = {biome.name: index for index, biome in enumerate(config.biomes)}
        floor_ids = {floor.name: number for number, floor in enumerate(config.floors, 1)}
        kind_ids = {kind.name: index for index, kind in enumerate(config.objects)}
        shape = rule.size[::-1]
        layout = cls(
            config,
            np.zeros(shape, np.bool_),
            np.full(shape, _UNCHANGED, np.int16),
            np.zeros(shape, np.uint8),
            np.full(shape, NOTHING, np.int16),
            markers=tuple(layout_markers(rule)),
            cells=config.layout_cells.of(rule.name),
        )
        if isinstance(rule.layout, TiledLayout):
            layout.covered[:] = rule.layout.contents.flags & COVERED
            layout = replace(layout, properties=rule.layout.contents.properties)
        else:
            for row, line in enumerate(layout_rows(rule.layout)):
                layout.covered[row, : len(line)] = [character != " " for character in line]
        for (column, row), stamp in layout_stamps(rule).items():
            layout.covered[row, column] = True
            if stamp.biome is not None:
                layout.biomes[row, column] = biome_ids[stamp.biome]
            if stamp.floor is not None:
                layout.floors[row, column] = floor_ids[stamp.floor]
        for name, rect in layout_objects(rule, {one.name: one.footprint for one in config.objects}):
            layout._stand(kind_ids[name], rect)
        return layout

    def turns(self, rule: Structure) -> list[int]:
        """The positions among which the generator picks, for the rule that this is of."""
        return [turn for turn in turns_of(rule) if turn % 2 == 0 or self.is_turnable]

    @cached_property
    def is_turnable(self) -> bool:
        """Whether a quarter turn leaves every object in its place. Their pictures never turn."""
        return all(rect.width == rect.height for _, rect in self._footprints())

    def turned(self, turn: int) -> Layout:
        """This layout, which must be as written, in one of its ``TURNS`` positions."""
        mirror = -1 if turn >= TURNS // 2 else 1
        parts: tuple[Any, ...] = self.covered, self.biomes, self.floors, self.kinds
        covered, biomes, floors, kinds = (np.rot90(part[:, ::mirror], turn) for part in parts)
        whole = self.rect_at(0, 0)
        markers, cells = tuple(_turned_marker(one, whole, turn) for one in self.markers), self.cells
        if cells is not None:
            cells = np.rot90((cells + np.uint32(turn) * (cells > 0))[:, ::mirror], turn)
        layout = Layout(
            self.config, covered, biomes, floors, kinds, turn, markers, cells, self.properties
        )
        if not self.config.overhang:
            return layout
        layout = replace(layout, covered=covered.copy(), kinds=kinds * 0 + NOTHING)
        oblong = []
        for kind, rect in self._footprints():
            slot = _turned(rect, whole, turn)
            if slot[2:] == rect[2:]:
                layout._stand(kind, slot)
            else:
                oblong.append((kind, slot))
        for kind, slot in oblong:
            layout = layout._with_oblong(kind, slot)
        return layout

    def rect_at(self, x: int, y: int) -> Rect:
        """Its tiles, with the lower-left one at (x, y)."""
        return Rect(x, y, *self.covered.shape[::-1])

    def objects_at(self, x: int, y: int) -> Objects:
        """Its objects, likewise."""
        rows, columns = np.nonzero(self.kinds != NOTHING)
        kinds = self.kinds[rows, columns].astype(np.int64)
        return new_objects(self.config, kinds, columns + x, rows + y)

    def feature(self, name: str, x: int, y: int) -> Feature:
        """Its record, likewise."""
        (column, row), rect = self._open_tile, self.rect_at(x, y)
        data = {"angle": 90 * (self.turn % 4), "mirrored": self.turn >= TURNS // 2}
        return Feature(
            "structure", name, x + column, y + row, rect=rect, data={**self.properties, **data}
        )

    def markers_at(self, name: str, x: int, y: int) -> Iterator[Feature]:
        """The records of its markers, likewise. ``name`` is the structure's."""
        for marker, (column, row), rect, path, data in self.markers:
            yield Feature(
                "marker", marker, x + column, y + row, data={**(data or {}), "structure": name},
                rect=rect and rect._replace(x=x + rect.x, y=y + rect.y),
                path=[(x + across, y + up) for across, up in path],
            )  # fmt: skip

    @cached_property
    def doorways(self) -> list[list[Tile]]:
        """For each door, the tiles from the one before it to the edge. A Tiled map has one."""
        doors = [marker for marker in self.markers if marker.is_named(DOOR)]
        if not doors or doors[0].data is None:
            return [[door.tile] for door in doors]
        way = way_out(self._has(SOLID), [door.tile for door in doors])
        return [way] if way else []

    @property
    def gate(self) -> Tile:
        """The tile on its edge by which a walker comes to its door."""
        (x, y), (height, width) = self.doorways[-1][-1], self.covered.shape
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def footpath(self) -> list[Tile]:
        """The tiles of its `doorways` that need paving: those on which it draws no ground."""
        whole, floored = self.rect_at(0, 0), self._has(FLOORED)
        tiles = (tile for way in self.doorways for tile in way)
        return [(x, y) for x, y in tiles if not (whole.contains(x, y) and floored[y, x])]

    @cached_property
    def landmarks(self) -> Ints:
        """The rows and the columns of the four covered tiles nearest to the corners."""
        tiles = np.array(np.nonzero(self.covered))
        rising, falling = tiles[0] + tiles[1], tiles[0] - tiles[1]
        return tiles[:, [rising.argmin(), rising.argmax(), falling.argmin(), falling.argmax()]]

    def stamp(self, at: Rect, area: Area, kinds: Kinds | None) -> None:
        """Write this layout, placed ``at``, into an area; its objects into ``kinds``, if given."""
        if kinds is None:  # footprints: even a tile outside the area may take away an object in it
            rows, columns = self.covered.nonzero()
            area.stand(self.objects_at(at.x, at.y), columns + at.x, rows + at.y)
        if (shared := at.overlap(area.rect)) is None:
            return
        source, target = shared.slices_in(at), shared.slices_in(area.rect)
        laid, covered = self.biomes[source], self.covered[source]
        np.copyto(area.biomes[target], laid, where=laid != _UNCHANGED, casting="unsafe")
        if self.config.floors:
            np.copyto(area.floors[target], self.floors[source], where=covered)
        if CHANNEL in area.channels:
            cells = np.uint32(0) if self.cells is None else self.cells[source]
            np.copyto(area.channels[CHANNEL][target], cells, where=covered)
        if kinds is not None:
            np.copyto(kinds[target], self.kinds[source], where=covered)

    @cached_property
    def _open_tile(self) -> Tile:
        """The column and row of the tile nearest to the middle that it leaves free to stand on."""
        objects, rules = self.objects_at(0, 0), self.config.objects
        is_solid = np.array([r.in_state(r.state_index(r.state)).solid for r in rules], np.bool_)
        _, x, y = covered_tiles(self.config, objects.select(is_solid[objects.kinds]))
        shut = self._walls() | ~self.covered
        shut[y, x] = True
        rows, columns = np.indices(shut.shape) - np.array(shut.shape)[:, None, None] // 2
        best = np.lexsort(((rows * rows + columns * columns).ravel(), shut.ravel()))[0]
        return int(best % shut.shape[1]), int(best // shut.shape[1])

    def _walls(self) -> Bools:
        """Where its map, or the biome that it lays, stops a walker."""
        biomes = self.config.biomes
        solid = np.array([*(biome.solid for biome in biomes), False])[self.biomes]
        water = np.array([*(biome.water for biome in biomes), False])[self.biomes]
        is_bridged = (water & (self.floors > 0)) | self._has(FLOORED)
        return np.asarray((solid & ~is_bridged) | self._has(SOLID))

    def _has(self, flag: int) -> Bools:
        if self.cells is None:
            return np.zeros(self.covered.shape, np.bool_)
        return self.config.layout_cells.have(self.cells, flag)

    def _footprints(self) -> list[tuple[int, Rect]]:
        objects, rules = self.objects_at(0, 0), self.config.objects
        placed = zip(objects.kinds.tolist(), objects, strict=True)
        return [(kind, Rect(x, y, *rules[kind].footprint)) for kind, (_, x, y) in placed]

    def _stand(self, kind: int, rect: Rect) -> None:
        self.kinds[rect.y, rect.x] = kind
        self.covered[rect.slices_in(self.rect_at(0, 0))] = True

    def _with_oblong(self, kind: int, slot: Rect) -> Layout:
        """Stand an object across the place that a turn left for it, where it displaces least."""
        width, height = slot.height, slot.width
        more = [(0, max(0, n - m)) for n, m in zip((height, width), self.kinds.shape, strict=True)]
        layout = replace(
            self,
            covered=np.pad(self.covered, more),
            biomes=np.pad(self.biomes, more, constant_values=_UNCHANGED),
            floors=np.pad(self.floors, more),
            kinds=np.pad(self.kinds, more, constant_values=NOTHING),
            cells=None if self.cells is None else np.pad(self.cells, more),
        )
        whole, shut = layout.rect_at(0, 0), layout._walls() | ~layout.covered
        others = [rect for _, rect in layout._footprints()]

        def cost(rect: Rect) -> tuple[int, int, int]:
            east, north = (
                rect.x + rect.right - slot.x - slot.right,
                rect.y + rect.top - slot.y - slot.top,
            )
            lost = sum(other.width * other.height for other in others if other.overlap(rect))
            return lost, int(shut[rect.slices_in(whole)].sum()), east * east + north * north

        around = (Rect(x, y, width, height) for x, y in slot.grown(max(width, height)).points())
        best = min((r for r in around if r.overlap(whole) == r and r.overlap(slot)), key=cost)
        for other in filter(best.overlap, others):
            layout.kinds[other.y, other.x] = NOTHING
        layout._stand(kind, best)
        return layout


def _turned_marker(marker: Marker, whole: Rect, turn: int) -> Marker:
    tile, *path = (_turned(Rect(*at, 1, 1), whole, turn)[:2] for at in (marker.tile, *marker.path))
    rect = marker.rect and _turned(marker.rect, whole, turn)
    return marker._replace(tile=tile, rect=rect, path=tuple(path))


def _turned(part: Rect, whole: Rect, turn: int) -> Rect:
    """Where part of a layout goes in a turn."""
    (x, y, width, height), (_, _, across, up) = part, whole
    if turn >= TURNS // 2:
        x = across - x - width
    for _ in range(turn % 4):
        x, y, width, height, across, up = y, across - x - width, height, width, up, across
    return Rect(x, y, width, height)
