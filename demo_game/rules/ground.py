"""Digging, filling and felling, with whichever biomes and objects the config has."""

import math
from collections import Counter

from demo_game.rules.shrines import LIT, SACRED, UNLIT
from demo_game.units import Point, Tile, tile_of
from procgen import World, WorldObject

TREES = {
    "oak", "birch", "pine", "snowy_pine", "palm", "willow", "acacia", "jungle_tree", "dead_tree",
}  # fmt: skip
STUMP = "stump"
CANOPY = 2  # tiles above a trunk that still count as pointing at the tree


class Refusal(Exception):
    """A tool does not work here. The text tells the player why."""


def dig(world: World, tile: Tile) -> bool:
    """Turn land into water, or solid rock into open land. Return whether anything changed."""
    ground = world.biome_at(*tile)
    if ground.water:
        return False
    _check_workable(world, tile)
    world.set_biome(*tile, _land_for(world, tile) if ground.solid else _water_for(world, tile))
    return True


def fill(world: World, tile: Tile) -> bool:
    """Turn water into land. Return whether anything changed."""
    if not world.biome_at(*tile).water:
        return False
    _check_workable(world, tile)
    world.set_biome(*tile, _land_for(world, tile))
    return True


def pointed_at(world: World, point: Point) -> WorldObject | None:
    """What the axe would hit: a tree, by its trunk or its crown, or else what is on the tile."""
    x, y = tile_of(point)
    near = world.area(x - 1, y - CANOPY, 3, CANOPY + 1).objects
    trees = [thing for thing in near if is_tree(world, thing)]
    here = world.object_at(x, y)
    if trees and not (here and _is_solid(world, here)):
        return min(trees, key=lambda tree: math.dist(point, (tree.x + 0.5, tree.y + 1.2)))
    return here


def fell(world: World, thing: WorldObject) -> None:
    """Take an object away. A tree leaves a stump, if the config has one."""
    if thing.name in (UNLIT, LIT):
        raise Refusal("Shrines are for lighting")
    world.remove_object(thing)
    if is_tree(world, thing) and any(rule.name == STUMP for rule in world.config.objects):
        world.place_object(STUMP, thing.x, thing.y)


def is_tree(world: World, thing: WorldObject) -> bool:
    """Whether it is drawn as one of procgen's trees."""
    return any(rule.name == thing.name and rule.sprite in TREES for rule in world.config.objects)


def _is_solid(world: World, thing: WorldObject) -> bool:
    return any(rule.name == thing.name and rule.solid for rule in world.config.objects)


def _check_workable(world: World, tile: Tile) -> None:
    around = world.area(tile[0] - SACRED, tile[1] - SACRED, 2 * SACRED + 1, 2 * SACRED + 1)
    for name, x, y in around.objects:
        if name in (UNLIT, LIT) and math.dist(tile, (x, y)) <= (SACRED if name == UNLIT else 0):
            raise Refusal("This ground belongs to the shrine")
    if (thing := world.object_at(*tile)) and _is_solid(world, thing):
        raise Refusal(f"Clear the {thing.name.replace('_', ' ')} with the axe first")


def _water_for(world: World, tile: Tile) -> str:
    waters = [biome for biome in world.biomes if biome.water]
    if not waters:
        raise Refusal("This world has no water to let in")
    wadeable = [biome for biome in waters if not biome.solid] or waters
    return _commonest(world, tile, [biome.name for biome in wadeable])


def _land_for(world: World, tile: Tile) -> str:
    lands = [biome for biome in world.biomes if not (biome.water or biome.solid)]
    if not lands:
        raise Refusal("This world has no open land")
    # The last natural biome is the config's catch-all, and so its plainest ground.
    lands.sort(key=lambda biome: biome.natural)
    return _commonest(world, tile, [biome.name for biome in reversed(lands)])


def _commonest(world: World, tile: Tile, names: list[str]) -> str:
    """The one of these biomes that best matches the neighborhood; the first if none is there."""
    around = world.area(tile[0] - 2, tile[1] - 2, 5, 5).biomes
    counts = Counter(world.biomes[index].name for index in around.ravel())
    return max(names, key=counts.__getitem__)
