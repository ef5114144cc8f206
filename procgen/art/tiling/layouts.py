"""The pictures that layouts bring, as layers. What is off the grid is cut along it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import product

import numpy as np

from procgen.art.layout_pictures import MapArt, flipped, map_arts, matches, turn_flips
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
from procgen.units import Ints, Rect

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
        self._cut: dict[Hashable, list[tuple[int, ...]]] = {}  # each piece: x, y, turn and number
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
        rows, turns = list[tuple[int, ...]](), turns_of(art.rule)
        for index, placement in art.shown():
            if (key := (art.likeness(placement), turns)) not in self._cut:
                pieces = product(_pieces(art, placement), turns)
                self._cut[key] = [
                    (east, north, turn, self._number(in_turn(turn_flips(turn))))
                    for (east, north, in_turn), turn in pieces
                ]
            rows += ((index, placement.level, *piece) for piece in self._cut[key])
        table, (cells, indexes) = np.array(rows, np.int64).reshape(-1, 6).T, art.contents.drawn
        owners, found = matches(table[0], indexes)
        _, level, east, north, turn, tile = table[:, found]
        whole = Rect(0, 0, *art.rule.size)
        y, x = np.divmod(cells[owners], whole.width) + np.stack([north, east])
        places = self._config.layout_cells.firsts[art.rule.name] + y * whole.width + x
        drawn = np.stack([places * TURNS + turn, level > Level.GROUND, tile])
        order = (level > Level.STANDING).argsort(kind="stable")
        return [drawn[:, order[whole.contains(x, y)[order]]]]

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
                    turned = loaded(flipped(tiles[0], turn_flips(turn)))
                    rows.append((cell, 0, self._number(turned)))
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
