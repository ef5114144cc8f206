"""Where a new game begins: beside water, so that the first thing to do is to make a ripple."""

import contextlib
import itertools
import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from demo_game.rules import ground
from demo_game.units import Point, Tile, middle_of, tile_of
from procgen import World

IN_SIGHT, NEAR = 7, 30  # tiles from the hero, and from the spawn point
ABOVE_THE_PROMPT = 4  # tiles south of the hero; the prompt and the hotbar cover what is farther
BY_THE_HOUSES = 18  # tiles from the spawn point; farther water would make a bare first screen
WINDOW = 7  # tiles on a side of the ground that a place is judged by
FAIR_WATER = 14  # of those tiles
TRIES = 3
ROOF = 3  # tiles north of a house that its roof hides
GLADE = 4  # tiles around the hero and the pond that no tree may hide
POND, SLANT = (3.7, 2.6), 0.3  # tiles: half its width and height; and how it leans
LILY = "lily_pad"  # the object's name in a config
LILIES = (-2, 0), (1, -1), (2, 2)  # tiles from its middle


def first_place(world: World) -> Point:
    """The spawn point; or, in a village, the nearest bank. A dry village is given a pond."""
    x, y = spawn = world.spawn_point()
    if world.config.villages is None:
        return middle_of(spawn)
    area = world.area(x - NEAR, y - NEAR, 2 * NEAR + 1, 2 * NEAR + 1)
    rows, columns = np.indices(area.biomes.shape) - NEAR
    distance, water = np.hypot(1.5 * rows, columns), _counts(area.water)  # the screen is wide
    clutter = _counts(area.solid & ~area.water)
    is_bank = (water >= FAIR_WATER) & ~area.water & ~area.solid & (distance < BY_THE_HOUSES)
    is_open = ~area.solid
    for thing in area.objects:  # trees can be felled for a pond
        is_open[thing.y - area.y, thing.x - area.x] |= ground.is_tree(world, thing)
    is_empty = (_counts(is_open & ~area.water & (area.floors == 0)) == WINDOW**2) & ~area.solid
    cost = np.asarray(distance + clutter / 2)
    for is_good in is_bank, is_empty:
        cheapest = np.argsort(cost[is_good], kind="stable")[:TRIES]
        for row, column in np.argwhere(is_good)[cheapest].tolist():
            tile = area.x + column, area.y + row
            if world.find_path(spawn, tile, limit=10_000):
                place = middle_of(tile if is_good is is_bank else _dig_a_pond(world, tile, spawn))
                ground.clear_the_view(world, [place, middle_of(tile)], GLADE)
                return place
    return middle_of(spawn)


def nearest_water(world: World, place: Point) -> Point | None:
    """A spot to throw the first stone at: in sight, and as far from the banks as can be."""
    (x, y), side = tile_of(place), 2 * IN_SIGHT + 1
    area = world.area(x - IN_SIGHT, y - IN_SIGHT, side, side)
    wet = area.water & (area.floors == 0)
    openness = sliding_window_view(np.pad(wet, 2), (5, 5)).sum(axis=(2, 3)) * wet
    rows, columns = np.indices(wet.shape) - IN_SIGHT
    is_hidden = rows < -ABOVE_THE_PROMPT
    best = (openness - abs(np.hypot(rows, columns) - 4) - 40 * is_hidden - 99 * ~wet).argmax()
    return middle_of((x + int(columns.flat[best]), y + int(rows.flat[best]))) if wet.any() else None


def _counts(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    """How many tiles are marked in the window around each; 0 where that leaves the mask."""
    return np.pad(sliding_window_view(mask, (WINDOW, WINDOW)).sum(axis=(2, 3)), WINDOW // 2)


def _dig_a_pond(world: World, middle: Tile, square: Tile) -> Tile:
    """Return a tile of its bank that is in plain view, and near the village's square."""
    (x, y), reach, banks = middle, WINDOW // 2, []
    for east, north in itertools.product(range(-reach, reach + 1), repeat=2):
        if thing := world.object_at(x + east, y + north):
            world.remove_object(thing)
        if math.hypot(east / POND[0], (north - SLANT * east) / POND[1]) > 1:
            banks.append((x + east, y + north))
        elif any(biome.water for biome in world.biomes):
            with contextlib.suppress(ground.Refusal):  # a shrine may be near
                ground.dig(world, (x + east, y + north))
    for east, north in LILIES if ground.has_object(world, LILY) else ():
        world.place_object(LILY, x + east, y + north)

    def is_behind_a_house(bank: Tile) -> bool:
        return bool(world.area(bank[0] - 1, bank[1] - ROOF, 3, ROOF).solid.any())

    return min(banks, key=lambda bank: (is_behind_a_house(bank), math.dist(bank, square)))
