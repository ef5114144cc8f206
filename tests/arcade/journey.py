"""A hero under arcade's own engine crosses `realm`: by road, bridge and ramp, and down a mine.

The tests run one seed; for others, run ``python -m tests.arcade.journey FIRST LAST``.
"""

import itertools
import math
import os
import sys
from collections import Counter, deque

os.environ.setdefault("ARCADE_HEADLESS", "True")

import arcade

from procgen import World
from procgen.arcade import WorldLayer

HERO = ":resources:images/animated_characters/female_adventurer/femaleAdventurer_idle.png"
SPEED = 5  # pixels a frame
PATIENCE = 60  # frames to get from one tile to the next
MOST_ROADS = 6
LIMIT = 400_000  # tiles that a search may explore


class StuckError(Exception):
    """The hero can go no further."""


class Hero:
    """Arcade's stock character with its own hit box, a little less than a tile tall."""

    def __init__(self, land):
        self.land, self.sprite = land, arcade.Sprite(HERO, scale=0.3)
        self.sprite.position = land.spawn_point()
        land.add(self.sprite)
        self.engine = arcade.PhysicsEngineSimple(self.sprite, land.walls)
        self.done = Counter()

    @property
    def tile(self):
        return self.land.tile_at(self.sprite.position)

    def go_to(self, goal):
        path = self.land.world.find_path(self.tile, goal, limit=LIMIT)
        if path is None:
            raise StuckError(f"no path from {self.tile} to {goal} on {self.land.world.level_name}")
        self.follow(path)

    def follow(self, path):
        walked = [self.tile]
        for tile in path:
            self._step_to(tile)
            walked.append(self.tile)
        self.done += passed(self.land.world, walked)

    def take_entrance(self):
        world = self.land.world
        ways = [f for f in world.features(*self.tile, 1, 1, "entrance") if (f.x, f.y) == self.tile]
        if not ways:
            raise StuckError(f"no entrance at {self.tile} on {world.level_name}")
        self.land.change_level(ways[0].data["to"], self.sprite)
        self.done[f"to {self.land.world.level_name}"] += 1

    def _step_to(self, tile):
        sprite, (x, y) = self.sprite, self.land.center_of(tile)
        x += sprite.center_x - (sprite.left + sprite.right) / 2  # it steers its hit box
        y += sprite.center_y - (sprite.bottom + sprite.top) / 2
        for _ in range(PATIENCE):
            east, north = x - sprite.center_x, y - sprite.center_y
            if (distance := math.hypot(east, north)) < SPEED:
                return
            sprite.velocity = east / distance * SPEED, north / distance * SPEED
            self.engine.update()
            self.land.update()
        world = self.land.world
        there = world.biome_at(*tile).name, world.object_at(*tile)
        raise StuckError(f"stuck at {self.tile} on {world.level_name}, before {tile}: {there}")


def passed(world, tiles):
    """Count the tiles of a walk, those on a road, its bridges, and the ramps that it climbs."""
    counts, steps = Counter(tiles=len(tiles) - 1), []
    for x, y in tiles:
        floor, biome = world.floor_at(x, y), world.biome_at(x, y)
        counts["on roads"] += bool(floor and floor.name == "road")
        steps.append((bool(floor and floor.name == "bridge" and biome.water), tier_at(world, x, y)))
    for (was_on_bridge, tier), (is_on_bridge, next_tier) in itertools.pairwise(steps):
        counts["bridges"] += was_on_bridge and not is_on_bridge
        counts["ramps up"] += next_tier > tier
    return counts


def tier_at(world, x, y):
    return int(world.area(x, y, 1, 1).tiers[0, 0])


def roads_from(world, village):
    """Each road of a village, as a path that starts there, with the village at its other end."""
    for road in world.features(village.x, village.y, 1, 1, "road"):
        if road.name == "road":
            near = min(road.path[0], road.path[-1], key=lambda end: math.dist(end, place(village)))
            path = road.path if near == road.path[0] else road.path[::-1]
            yield path, world.features(*path[-1], 1, 1, "village")[0]


def place(feature):
    return feature.x, feature.y


def itinerary(world, village):
    """The fewest roads from a village that cross a bridge and climb a ramp, and end at another."""
    queue = deque([([], [place(village)], village, Counter())])
    while queue:
        paths, visited, here, counts = queue.popleft()
        for path, there in roads_from(world, here) if len(paths) < MOST_ROADS else ():
            if visited.count(place(there)) < 2:  # a ramp down is a ramp up on the way back
                total = counts + passed(world, path)
                if total["bridges"] and total["ramps up"] and place(there) != visited[0]:
                    return [*paths, path]
                queue.append(([*paths, path], [*visited, place(there)], there, total))
    raise StuckError(f"no {MOST_ROADS} roads from {village.title} have a bridge and a ramp")


def journey(land):
    """Walk it all, and return what was done on the way."""
    world, hero = land.world, Hero(land)
    roadless = []  # one village in five may be; then the hero goes across country to the next
    while True:
        tile = world.locate("village", hero.tile, exclude=roadless)
        [home] = world.features(*tile, 1, 1, "village")
        if any(roads_from(world, home)):
            break
        roadless.append(tile)
    hero.done["nearer villages with no road"] = len(roadless)
    for path in itinerary(world, home):
        hero.go_to(path[0])
        hero.follow(path)
        hero.done["roads"] += 1
    hero.go_to(mine := world.locate("mine", hero.tile))
    hero.take_entrance()
    below = land.world
    hero.go_to(below.locate("entrance", mine, exclude=[mine]))  # as far as the next way out
    hero.go_to(mine)
    hero.take_entrance()
    hero.go_to(path[-1])
    if not (hero.done["bridges"] and hero.done["ramps up"]):
        raise StuckError(f"the hero strayed from a bridge or a ramp: {dict(hero.done)}")
    return hero.done


if __name__ == "__main__":
    window, failures = arcade.Window(64, 64), 0
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        layer = WorldLayer(World("realm", seed=seed))
        try:
            print(f"seed {seed}: {dict(journey(layer))}", flush=True)
        except StuckError as error:
            failures += 1
            print(f"seed {seed}: FAILED: {error}", flush=True)
        layer.close()
    sys.exit(f"{failures} failed" if failures else 0)
