"""Finds the nearest shrine that can be reached and lit, a little at a time."""

import math
from collections.abc import Collection

from demo_game.rules.shrines import UNLIT, Shrine, survey
from demo_game.steps import Steps, find_way, read_around
from demo_game.units import Point, Tile, middle_of, tile_of
from procgen import World

SQUARE = 128  # tiles on a side of what is searched at a time
SQUARE_REACH = math.ceil(SQUARE / math.sqrt(2)) + 1  # tiles from its middle to beyond its corners
ENOUGH = 8  # sites from one square, where they are as common as weeds
MOST_DEAD_ENDS = 32  # shrines out of reach, after which the hero is taken to be walled in


def has_shrines(world: World) -> bool:
    """Whether the config puts a shrine anywhere."""
    return _are_scattered(world) or bool(_holders(world))


def search(
    world: World, player: Point, lit: Collection[Tile], reach: float
) -> Steps[Shrine | None]:
    """The nearest good shrine within ``reach`` tiles, looked for in rings of squares outward."""
    # The hero's feet may be over the very corner of a wall's tile.
    start = world.nearest_open(*player, mover="sight", radius=2) or tile_of(player)
    sites, dead_ends = _Sites(world, player, lit), 0
    for ring in range(round(reach / SQUARE) + 1):
        for middle in _ring_of_squares(tile_of(player), ring):
            yield from sites.look_in(middle)
        searched = min((ring + 0.5) * SQUARE, reach)  # the next ring may hold one just beyond
        while tiles := (yield from sites.next_shrines(searched)):
            for tile in tiles:
                if shrine := (yield from survey(world, tile, player, len(lit))):
                    # With a boat, only what stops sight stops the hero.
                    if (yield from find_way(world, start, shrine.mooring, "sight")):
                        return shrine
                    dead_ends += 1
                if dead_ends == MOST_DEAD_ENDS:
                    return None
    return None


class _Sites:
    """Places that may hold an unlit shrine: the middles of structures, and scattered shrines."""

    def __init__(self, world: World, player: Point, lit: Collection[Tile]) -> None:
        self._world = world
        self._player = player
        self._lit = lit
        self._seen: set[Tile] = set()
        self._waiting: dict[Tile, int] = {}  # each site, and how far from it its shrines may be

    def look_in(self, middle: Tile) -> Steps[None]:
        """Note the sites in one square."""
        world = self._world
        for name, size in _holders(world).items():
            # Where structures stand can be worked out without making the ground between them.
            x, y, side = middle[0] - SQUARE_REACH, middle[1] - SQUARE_REACH, 2 * SQUARE_REACH + 1
            yield from world.preload(x, y, side, side, structure=name)
            for _ in range(ENOUGH):
                site = world.locate(name, middle, SQUARE_REACH, exclude=self._seen)
                yield
                if site is None:
                    break
                self._seen.add(site)
                self._waiting[site] = size // 2 + 1
        if _are_scattered(world):  # `locate` would find these too, but not in short steps
            tiles = yield from self._unlit_around(middle, SQUARE // 2)
            self._waiting |= dict.fromkeys(tiles[:ENOUGH], 0)

    def next_shrines(self, reach: float) -> Steps[list[Tile]]:
        """Take the nearest site within ``reach`` that has unlit shrines, and return those."""
        for site in sorted(self._waiting, key=self._distance):
            if self._distance(site) > reach:
                break
            if tiles := (yield from self._unlit_around(site, self._waiting.pop(site))):
                return tiles
        return []

    def _unlit_around(self, middle: Tile, reach: int) -> Steps[list[Tile]]:
        area = yield from read_around(self._world, middle, reach)
        tiles = [(x, y) for name, x, y in area.objects if name == UNLIT and (x, y) not in self._lit]
        return sorted(tiles, key=self._distance)

    def _distance(self, tile: Tile) -> float:
        return math.dist(self._player, middle_of(tile))


def _holders(world: World) -> dict[str, int]:
    """The structures that hold a shrine, and the longer side of each, in tiles."""
    return {
        structure.name: max(structure.size)
        for structure in world.config.structures
        if any(stamp.object == UNLIT for stamp in structure.legend.values())
    }


def _are_scattered(world: World) -> bool:
    return any(rule.name == UNLIT and rule.natural for rule in world.config.objects)


def _ring_of_squares(middle: Tile, ring: int) -> list[Tile]:
    """The middles of the squares that are so many squares out."""
    steps = range(-ring, ring + 1)
    offsets = [(x, y) for x in steps for y in steps if max(abs(x), abs(y)) == ring]
    return [(middle[0] + x * SQUARE, middle[1] + y * SQUARE) for x, y in offsets]
