"""The promises about villages and roads, checked by brute force through `World`'s public calls.

The tests run a few seeds; for many more, run ``python -m tests.terrain.works_promises FIRST LAST``.
"""

import itertools
import sys
from collections import Counter

import numpy as np

from procgen import World
from tests.terrain.promises import FAR, generated, is_biome, labelled, pairs


def bounds(tiles, margin):
    (x, y), (right, top) = np.min(tiles, axis=0).tolist(), np.max(tiles, axis=0).tolist()
    return x - margin, y - margin, right - x + 1 + 2 * margin, top - y + 1 + 2 * margin


def at(area, values, tiles):
    x, y = np.transpose(tiles)
    return values[y - area.y, x - area.x]


def dry_and_open(area):
    return ~area.solid & (~area.water | (area.floors > 0))


def tiles_of(rect):
    return list(
        itertools.product(range(rect[0], rect[0] + rect[2]), range(rect[1], rect[1] + rect[3]))
    )


def village_faults(world, village):
    area = world.area(*bounds(tiles_of(village.rect), 3))
    numbers = labelled(dry_and_open(area))
    home = at(area, numbers, [(village.x, village.y)])[0]
    if not home or (at(area, numbers, village.data["doors"]) != home).any():
        yield f"a door of {village.title} is not reached from its square"
    buildings = world.features(*village.rect, kind="structure")
    taken = Counter(tile for building in buildings for tile in tiles_of(building.rect))
    if max(taken.values()) > 1:
        yield f"buildings overlap in {village.title}"
    for building in buildings:
        ground = world.area(*building.rect)
        if ground.water.any() or is_biome(ground, "cliff", "ramp").any() or np.ptp(ground.tiers):
            yield f"{building} stands in water or hangs over a cliff"
    standing = Counter(name for name, x, y in area.objects if (x, y) in taken)
    if not standing:
        yield f"nothing stands in {village.title}"


def stretch_faults(world, road, path):
    area = world.area(*bounds(path, 6))
    is_open = dry_and_open(area)
    for (x, y), (next_x, next_y) in itertools.pairwise(path):
        if max(abs(next_x - x), abs(next_y - y)) != 1:
            yield f"{road} jumps at {x},{y}"
        elif not at(area, is_open, [(x, y), (next_x, y), (x, next_y), (next_x, next_y)]).all():
            yield f"{road} cannot be walked dry-shod at {x},{y}"
    ramps = world.features(*area.rect, kind="ramp")
    on_ramps = {tile for ramp in ramps for tile in (*ramp.path, *tiles_of(ramp.rect or (0,) * 4))}
    for ends in pairs(area, ~area.solid):
        if not on_ramps & {*ends}:
            yield f"a walker changes tier off the ramps at {ends}"


def road_faults(world, road):
    for first in range(0, len(road.path) - 1, 100):
        yield from stretch_faults(world, road, road.path[first : first + 101])
    if road.name == "road":
        for end, title in zip((road.path[0], road.path[-1]), road.data["places"], strict=True):
            if title not in [each.title for each in world.features_at(*end)]:
                yield f"{road} does not end in {title}"


def peopled(seed):
    """The hard ground of `generated`, with the least that villages and roads need."""
    hut = {"#": {"biome": "wall"}, "d": {"marker": "door"}, "c": {"object": "chest"}}
    config = generated(seed)
    config["cliffs"]["at"] = config["cliffs"]["at"][::2]
    config["biomes"][2]["when"]["blobs"]["above"] = "93%"
    config["biomes"].append({"name": "wall", "natural": False, "solid": True})
    return config | {
        "floors": [{"name": "road"}, {"name": "bridge"}],
        "objects": [*config["objects"], {"name": "chest", "natural": False}],
        "structures": [
            {"name": "hut", "natural": False, "legend": hut, "layout": "####\n#c.#\n##.#\n..d."},
            {"name": "ruin", "spacing": 90, "legend": hut, "layout": "#.#\n...\n#.#"},
        ],
        "villages": {"buildings": {"hut": 1}, "lane": "road", "pier": "bridge", "spacing": 160,
                     "size": [2, 9], "compact": seed % 4 == 0},
        "roads": {"floor": "road", "bridge": "bridge", "trails": {"floor": "road", "to": ["ruin"]},
                  "width": 1 if seed % 4 == 0 else 2},
    }  # fmt: skip


def survey(config, seed, side=500):
    """The faults on a square of land, and a count of what is there."""
    world, origin = World(config, seed), 0 if seed % 3 else FAR
    land = world.area(origin - 9000, -origin - 9000, 60, 60, step=300)
    rows, columns = np.nonzero(~land.water)
    pick = seed * 7919 % len(rows)
    rect = land.x + 300 * int(columns[pick]), land.y + 300 * int(rows[pick]), side, side
    villages, roads, bridges = (
        world.features(*rect, kind) for kind in ("village", "road", "bridge")
    )
    faults = [fault for village in villages for fault in village_faults(world, village)]
    faults += [fault for road in roads for fault in road_faults(world, road)]
    joined = [any(f.name == "road" for f in world.features_at(v.x, v.y)) for v in villages]
    counts = Counter(road.name for road in roads)
    counts.update(villages=len(villages), joined=sum(joined), bridges=len(bridges))
    counts.update(crooked=sum(bridge.rect is None for bridge in bridges))
    return faults, counts


if __name__ == "__main__":
    found, totals = 0, {"realm": Counter(), "generated": Counter()}
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        for name, rules in ("realm", "realm"), ("generated", peopled(number)):
            faults, counts = survey(rules, number)
            totals[name] += counts
            found += len(faults)
            for fault in faults:
                print(f"{name}, seed {number}: {fault}", flush=True)
    print(*(f"{name}: {dict(counts)}" for name, counts in totals.items()), sep="\n")
    sys.exit(f"{found} faults" if found else 0)
