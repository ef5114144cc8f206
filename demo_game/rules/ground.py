"""Digging, filling, building and felling, with whatever the config has."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from demo_game.rules.shrines import LIT, SACRED, UNLIT
from demo_game.units import Point, Tile, tile_of
from procgen import World, WorldObject

TREES = {
    "oak", "birch", "pine", "snowy_pine", "palm", "willow", "acacia", "jungle_tree", "dead_tree",
}  # fmt: skip
STUMP, PIER = "stump", "pier"  # an object's name in a config, and a floor's
CANOPY = 2  # tiles above a trunk that still count as pointing at the tree


class Refusal(Exception):
    """A tool does not work here. The text tells the player why."""


def dig(world: World, tile: Tile) -> bool:
    """Turn land into water, or solid rock into open land. Return whether anything changed."""
    biome = world.biome_at(*tile)
    if biome.water:
        return False
    _check_workable(world, tile)
    world.set_biome(*tile, _land_for(world, tile) if biome.solid else _water_for(world, tile))
    if world.floor_at(*tile):  # a road would stay, as a lid on the water
        world.set_floor(*tile, None)
    return True


def fill(world: World, tile: Tile) -> bool:
    """Turn water into land. Return whether anything changed."""
    if not world.biome_at(*tile).water:
        return False
    _check_workable(world, tile)
    world.set_biome(*tile, _land_for(world, tile))
    return True


def lay_plank(world: World, tile: Tile) -> bool:
    """Lay a plank over water. Return whether anything changed."""
    x, y = tile
    if not world.biome_at(x, y).water or world.floor_at(x, y):
        return False
    if not has_floor(world, PIER):
        raise Refusal("Planks would rot down here")
    around = world.area(x - 1, y - 1, 3, 3)
    footing = (around.floors > 0) | ~around.water
    if not (footing[1].any() or footing[:, 1].any()):
        raise Refusal("Start at the bank")
    _check_workable(world, tile)
    pave(world, tile, PIER)
    return True


def lift_plank(world: World, tile: Tile) -> bool:
    """Take up a plank of a pier. Return whether there was one."""
    floor = world.floor_at(*tile)
    if is_plank := floor is not None and floor.name == PIER:
        world.set_floor(*tile, None)
    return is_plank


def pointed_at(world: World, point: Point) -> WorldObject | None:
    """What the axe would hit: a tree, by its trunk or its crown, or else what is on the tile."""
    x, y = tile_of(point)
    near = world.area(x - 1, y - CANOPY, 3, CANOPY + 1).objects
    trees = [thing for thing in near if is_tree(world, thing)]
    here = world.object_at(x, y)
    if trees and not (here and world.rule_of(here).solid):
        return min(trees, key=lambda tree: math.dist(point, (tree.x + 0.5, tree.y + 1.2)))
    return here


def fell(world: World, thing: WorldObject) -> None:
    """Take an object away. A tree leaves a stump, if the config has one."""
    if thing.name in (UNLIT, LIT):
        raise Refusal("Shrines are for lighting")
    if world.features(thing.x, thing.y, 1, 1, "entrance"):
        raise Refusal("You may need that to get back")
    rule = world.rule_of(thing)
    if min(rule.footprint) > 2 or rule.roof:
        raise Refusal("Somebody lives there")
    world.remove_object(thing)
    if is_tree(world, thing) and has_object(world, STUMP):
        world.place_object(STUMP, thing.x, thing.y)


def clear_the_view(world: World, places: Sequence[Point], radius: float) -> None:
    """Take away the trees whose crowns are within so many tiles of any of some places."""
    (left, bottom), (right, top) = (tile_of(end(places, axis=0)) for end in (np.min, np.max))
    reach = math.ceil(radius) + CANOPY
    wide, high = right - left + 2 * reach, top - bottom + 2 * reach
    for thing in world.area(left - reach, bottom - reach, wide, high).objects:
        crown = thing.x + 0.5, thing.y + CANOPY
        if is_tree(world, thing) and any(math.dist(crown, place) < radius for place in places):
            world.remove_object(thing)


def pave(world: World, tile: Tile, floor: str) -> None:
    """Lay a floor, in place of whatever grew there."""
    if thing := world.object_at(*tile):
        world.remove_object(thing)
    world.set_floor(*tile, floor)


def has_object(world: World, name: str) -> bool:
    """Whether a level's config has an object of this name."""
    return any(rule.name == name for rule in world.config.objects)


def has_floor(world: World, name: str) -> bool:
    """Whether a level's config has a floor of this name."""
    return any(floor.name == name for floor in world.floors)


def is_tree(world: World, thing: WorldObject) -> bool:
    """Whether it is drawn as one of procgen's trees."""
    return world.rule_of(thing).sprite in TREES


def is_obstacle(world: World, tile: Tile) -> bool:
    """Whether a tile stops the hero. Deep water does not, since there is the boat."""
    return bool(world.blocked(*tile, 1, 1).any()) and (
        not world.biome_at(*tile).water or world.object_at(*tile) is not None
    )


def _check_workable(world: World, tile: Tile) -> None:
    around = world.area(tile[0] - SACRED, tile[1] - SACRED, 2 * SACRED + 1, 2 * SACRED + 1)
    for name, x, y in around.objects:
        if name in (UNLIT, LIT) and math.dist(tile, (x, y)) <= (SACRED if name == UNLIT else 0):
            raise Refusal("This ground belongs to the shrine")
    if (thing := world.object_at(*tile)) and world.rule_of(thing).solid:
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
