"""The pictures that layouts bring, as layers. What is off the grid is cut along it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from procgen.art.layout_pictures import MapArt, flipped, map_arts, turn_flips
from procgen.art.tiling.layer import Kind, Layer
from procgen.art.tiling.painting import Painted, loaded, repainted
from procgen.config.directional import is_one_picture
from procgen.config.layout import TURNS, layout_stamps, turns_of
from procgen.config.layout_cells import CHANNEL
from procgen.config.model import Config
from procgen.config.resolve import art_of
from procgen.config.structures import Structure
from procgen.config.tiled.contents import FLOORED, SOLID, Level, Placement
from procgen.terrain.area import Area
from procgen.tilesets import Tile
from procgen.tilesets.model import flip
from procgen.units import Ints

_KINDS: tuple[Kind, ...] = "structures", "above"

_log = logging.getLogger("procgen")


class LayoutTiles:
    """For each cell, a stack of tiles under the sprites and one over them.

    Args:
        number: Gives what stands for a tile in a layer.
    """

    def __init__(self, config: Config, number: Callable[[Tile], int]) -> None:
        self._config, self._number = config, number
        self._biomes: dict[int, int] = {}  # what a cell of text lays, if it shows that one's art
        # For each tile drawn: its cell's number, its index in `_KINDS`, and its own number.
        drawn, maps = [np.zeros((3, 0), np.int64)], {a.rule.name: a for a in map_arts(config)}
        for rule in (rule for rule in config.structures if rule.name in config.layout_cells.firsts):
            try:
                drawn += self._of_map(maps[rule.name]) if rule.name in maps else self._of_text(rule)
            except ValueError as error:
                _log.warning("the structure '%s' is not drawn: %s", rule.name, error)
        cells, kinds, tiles = np.concatenate(drawn, axis=1)
        self._cells, columns = np.unique(cells, return_inverse=True)
        self._stacks = [
            _stacked(columns[kinds == index], tiles[kinds == index], len(self._cells))
            for index in range(len(_KINDS))
        ]

    def layers(self, area: Area) -> list[Layer]:
        """The same names for every area. A floor takes the place of a map's open ground."""
        if not len(self._cells):
            return []
        cells = area.channels[CHANNEL]
        spots = np.flatnonzero(cells)
        columns = self._cells.searchsorted(cells.take(spots)).clip(max=len(self._cells) - 1)
        is_drawn = self._cells[columns] == cells.take(spots)
        spots, columns, layers = spots[is_drawn], columns[is_drawn], []
        for kind, stack in zip(_KINDS, self._stacks, strict=True):
            shown = self._is_bare(area, spots) if kind == "structures" else slice(None)
            for depth, row in enumerate(stack):
                tiles = np.zeros(cells.shape, np.uint16)
                tiles.put(spots[shown], row[columns[shown]])
                layers.append(Layer(f"{kind} {depth + 1}" if depth else kind, kind, tiles))
        return layers

    def _is_bare(self, area: Area, spots: Ints) -> np.ndarray:
        """Whether nothing has been laid over some cells since they were built."""
        cells, have = area.channels[CHANNEL].take(spots), self._config.layout_cells.have
        is_bare = ~have(cells, FLOORED) | have(cells, SOLID) | (area.floors.take(spots) == 0)
        if self._biomes:
            grounds = np.where(area.floors, -area.floors.astype(np.int16), area.biomes).take(spots)
            laid = map(self._biomes.get, cells.tolist(), grounds.tolist())
            is_bare &= np.fromiter(laid, np.int64, len(spots)) == grounds
        return np.asarray(is_bare)

    def _of_map(self, art: MapArt) -> list[Ints]:
        (height, width), (cells, indexes) = art.contents.flags.shape, art.contents.drawn
        first, turns = self._config.layout_cells.firsts[art.rule.name], turns_of(art.rule)
        order = indexes.argsort(kind="stable")
        uses = np.split(order, indexes[order].searchsorted(range(1, len(art.contents.placements))))
        parts = [np.zeros((5, 0), np.int64)]
        for index, placement in art.shown():
            y, x = np.divmod(cells[uses[index]], width)
            for east, north, in_turn in _pieces(art, placement):
                inside = (x + east >= 0) & (x + east < width) & (y + north >= 0)
                inside &= y + north < height
                places = first + ((y + north) * width + x + east)[inside]
                for turn in turns if len(places) else ():
                    alike = placement.level, self._number(in_turn(turn_flips(turn)))
                    rest = np.broadcast_arrays(placement.level > Level.GROUND, *alike, places)[:3]
                    keys = uses[index][inside], rest[1]
                    parts.append(np.stack([*keys, places * TURNS + turn, rest[0], rest[2]]))
        table = np.concatenate(parts, axis=1)
        return [table[2:, np.lexsort((table[0], table[1] > Level.STANDING))]]

    def _of_text(self, rule: Structure) -> list[Ints]:
        """The art of its biomes and floors, turned with it. As written, it is drawn as ground."""
        config, rows = self._config, []
        first, width = config.layout_cells.firsts[rule.name], rule.size[0]
        dry = {one.name: (n, one.texture) for n, one in enumerate(config.biomes) if not one.water}
        floors = {one.name: (-n, one.texture) for n, one in enumerate(config.floors, 1)}
        for (x, y), stamp in layout_stamps(rule).items():
            laid, texture = floors.get(stamp.floor or "") or dry.get(stamp.biome or "") or (0, None)
            if is_one_picture(texture) and isinstance(tiles := art_of(config, texture), tuple):
                for turn in turns_of(rule)[1:]:
                    self._biomes[cell := (first + y * width + x) * TURNS + turn] = laid
                    rows.append(
                        (cell, 0, self._number(loaded(flipped(tiles[0], turn_flips(turn)))))
                    )
        return [np.array(rows, np.int64).reshape(-1, 3).T]


def _pieces(art: MapArt, placement: Placement) -> Iterator[tuple[int, int, Callable[[int], Tile]]]:
    """How far east and north of its cell each part of a placement is, and that part by flips."""
    tile, side = art.tile(placement), art.side
    if placement.is_plain:
        yield 0, 0, lambda flips: loaded(flipped(tile, flips))
        return
    placed = [(*art.image(placement, picture), time) for picture, time in tile.frames]
    image, left, top, _ = placed[0]
    across, down = (
        range(at // side, -((-at - size) // side))
        for at, size in zip((left, top), image.size, strict=True)
    )
    for column, row in product(across, down):
        x, y = column * side - left, row * side - top
        cut = [(image.crop((x, y, x + side, y + side)), time) for image, _, _, time in placed]
        if any(part.getbbox() for part, _ in cut):
            frames = tuple(
                (Painted("", shape=(side, side), data=p.tobytes()), time) for p, time in cut
            )
            yield column, -row, partial(_repainted_flipped, Tile(frames))


def _repainted_flipped(tile: Tile, flips: int) -> Tile:
    return repainted(partial(flip, flips=flips), tile)


def _stacked(columns: Ints, tiles: Ints, count: int) -> np.ndarray:
    """``[depth, column]``, with each column's tiles in the order given."""
    order = columns.argsort(kind="stable")
    depths = np.arange(len(order)) - columns[order].searchsorted(columns[order])
    stacks = np.zeros((depths.max(initial=-1) + 1, count), np.uint16)
    stacks[depths, columns[order]] = tiles[order]
    return stacks
