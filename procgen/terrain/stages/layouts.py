"""A structure's text layout, as arrays that can be turned and stamped."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from procgen.config.model import Config, Stamp, Structure
from procgen.locks import cached_property
from procgen.terrain.area import NOTHING, Area, FloorIds, Kinds
from procgen.units import Bools, Ints, Rect, Tile

TURNS = 8  # four rotations, each also mirrored
_UNCHANGED = -1


@dataclass(frozen=True, eq=False)
class Layout:
    """What a structure does to each tile of its rectangle; row 0 is the south."""

    covered: Bools  # part of the structure: the ground must suit it, and nothing else grows
    biomes: NDArray[np.int16]
    floors: FloorIds
    kinds: Kinds

    @classmethod
    def of(cls, config: Config, rule: Structure) -> Layout:
        """Read a rule's text through its legend."""
        biome_ids = {biome.name: index for index, biome in enumerate(config.biomes)}
        floor_ids = {floor.name: number for number, floor in enumerate(config.floors, 1)}
        kind_ids = {kind.name: index for index, kind in enumerate(config.objects)}
        lines = rule.layout.strip("\n").split("\n")[::-1]
        shape = len(lines), max(map(len, lines))
        layout = cls(
            np.zeros(shape, np.bool_),
            np.full(shape, _UNCHANGED, np.int16),
            np.zeros(shape, np.uint8),
            np.full(shape, NOTHING, np.int16),
        )
        for row, line in enumerate(lines):
            for column, character in enumerate(line):
                stamp = rule.legend.get(character, Stamp())
                layout.covered[row, column] = character != " " or character in rule.legend
                if stamp.biome is not None:
                    layout.biomes[row, column] = biome_ids[stamp.biome]
                if stamp.floor is not None:
                    layout.floors[row, column] = floor_ids[stamp.floor]
                if stamp.object is not None:
                    layout.kinds[row, column] = kind_ids[stamp.object]
        return layout

    def turned(self, turn: int) -> Layout:
        """This layout in one of its ``TURNS`` positions; 0 is as written."""
        mirror = -1 if turn >= TURNS // 2 else 1
        return Layout(
            np.rot90(self.covered[:, ::mirror], turn),
            np.rot90(self.biomes[:, ::mirror], turn),
            np.rot90(self.floors[:, ::mirror], turn),
            np.rot90(self.kinds[:, ::mirror], turn),
        )

    @cached_property
    def landmarks(self) -> Ints:
        """The rows and the columns of the four covered tiles nearest to the corners."""
        tiles = np.array(np.nonzero(self.covered))
        rising, falling = tiles[0] + tiles[1], tiles[0] - tiles[1]
        return tiles[:, [rising.argmin(), rising.argmax(), falling.argmin(), falling.argmax()]]

    def open_tile(self, config: Config) -> Tile:
        """The column and row of the tile nearest to the middle that it leaves free to stand on."""
        solid_biomes = np.array([*(biome.solid for biome in config.biomes), False])
        solid_objects = np.array([*(rule.solid for rule in config.objects), False])
        shut = solid_biomes[self.biomes] | solid_objects[self.kinds] | ~self.covered
        rows, columns = np.indices(shut.shape) - np.array(shut.shape)[:, None, None] // 2
        best = np.lexsort(((rows * rows + columns * columns).ravel(), shut.ravel()))[0]
        return int(best % shut.shape[1]), int(best // shut.shape[1])

    def stamp(self, at: Rect, area: Area, kinds: Kinds) -> None:
        """Write the part of this layout, placed ``at``, that falls in an area."""
        rect, biomes = area.rect, area.biomes
        if (shared := at.overlap(rect)) is None:
            return
        source, target = shared.slices_in(at), shared.slices_in(rect)
        laid = self.biomes[source]
        np.copyto(biomes[target], laid, where=laid != _UNCHANGED, casting="unsafe")
        np.copyto(area.floors[target], self.floors[source], where=self.floors[source] > 0)
        np.copyto(kinds[target], self.kinds[source], where=self.covered[source])
