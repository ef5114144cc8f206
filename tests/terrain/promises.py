"""The promises about the land, checked by brute force through `World`'s public calls alone.

Each check yields what it finds wrong. The tests run a few seeds; for many more, run
``python -m tests.terrain.promises FIRST LAST``.
"""

import itertools
import math
import random
import sys
from collections import Counter

import numpy as np

from procgen import World

INNER, OUTER = 160, 360  # tiles: a way around a cliff may leave the square that is checked
FAR = 2**40 - 20_000


def labelled(mask):
    """A number for each set of true tiles joined side to side, by a plain flood; 0 elsewhere."""
    width = mask.shape[1] + 2
    labels = (-np.pad(mask, 1).astype(int)).ravel().tolist()
    count = 0
    for first, label in enumerate(labels):
        if label == -1:
            count += 1
            labels[first], frontier = count, [first]
            while frontier:
                tile = frontier.pop()
                for beside in tile - 1, tile + 1, tile - width, tile + width:
                    if labels[beside] == -1:
                        labels[beside] = count
                        frontier.append(beside)
    return np.reshape(labels, (-1, width))[1:-1, 1:-1]


def around(center, side):
    return center[0] - side // 2, center[1] - side // 2, side, side


def is_biome(area, *names):
    return np.isin(area.biomes, [n for n, b in enumerate(area.config.biomes) if b.name in names])


def pairs(area, mask):
    """Neighboring tiles, diagonals too, that are both in the mask but on different tiers."""
    for dx, dy in (1, 0), (0, 1), (1, 1), (-1, 1):
        other = [np.roll(values, (-dy, -dx), (0, 1)) for values in (mask, area.tiers)]
        for row, column in np.argwhere((mask & other[0] & (area.tiers != other[1]))[1:-1, 1:-1]):
            x, y = area.x + column + 1, area.y + row + 1
            if not (dx and dy) or (mask[row + 1, column + 1 + dx] and mask[row + 2, column + 1]):
                yield (x, y), (x + dx, y + dy)


def cliff_faults(world, plain, center):
    """`plain` is the same world without its cliffs and its people's works."""
    area, before = world.area(*around(center, OUTER)), plain.area(*around(center, INNER))
    inner = (slice((OUTER - INNER) // 2, (OUTER + INNER) // 2),) * 2
    old, new = labelled(~before.solid), labelled(~area.solid)[inner]
    both = (old > 0) & (new > 0)
    parts = Counter(first for first, _ in set(zip(old[both], new[both], strict=True)))
    yield from (f"cliffs part the land near {center}" for count in parts.values() if count > 1)

    shifts = itertools.product((-1, 0, 1), repeat=2)
    edge = np.any([np.roll(area.tiers, shift, (0, 1)) != area.tiers for shift in shifts], axis=0)
    lost = labelled((old > 0) & (is_biome(area, "cliff", "waterfall") & ~edge)[inner])
    if np.bincount(lost.ravel())[1:].max(initial=0) >= 40:
        yield f"40 tiles or more were made rock near {center}"

    on_ramps = set()
    for ramp in world.features(*around(center, OUTER), kind="ramp"):
        x, y, width, height = ramp.rect or (ramp.x, ramp.y, 1, 1)
        tiles = {*ramp.path, *itertools.product(range(x, x + width), range(y, y + height))}
        on_ramps |= tiles
        if any(world.area(*tile, 1, 1).solid.item() for tile in tiles):
            yield f"{ramp} is blocked"
    for ends in pairs(area, ~area.solid):
        if not on_ramps & {*ends}:
            yield f"a walker changes tier off the ramps at {ends}"
    for ends in pairs(area, area.water & ~is_biome(area, "waterfall")):
        yield f"water lies on two tiers at {ends}"


def river_faults(world, center, side=OUTER):
    area = world.area(*around(center, side))
    segments = world.rivers(*around(center, side + 100))
    starting_at = {segment.start: segment for segment in segments}
    for segment in world.rivers(*around(center, side - 100)):
        after = starting_at.get(segment.end)
        if segment.end_level > segment.start_level:
            yield f"{segment} runs uphill"
        if after and (after.start_level != segment.end_level or after.width < segment.width):
            yield f"{segment} does not run on into {after}"
        if not after and not (world.biome_at(*segment.end).water and is_sea(world, segment.end)):
            yield f"{segment} ends on land"
        ends = itertools.pairwise(segment.course)
        points = np.concatenate([np.linspace(*pair, 9) for pair in ends]) - (area.x, area.y)
        columns, rows = np.floor(points).astype(int).T
        if (np.diff(area.tiers[rows, columns].astype(int)) > 0).any():
            yield f"{segment} climbs a tier"
        if not area.water[rows, columns].all():
            yield f"{segment} is dammed"


def is_sea(world, tile):
    return world.area(*tile, 1, 1, step=99).water.item()


def downstream(world, tile):
    """The stretches from the one that starts on a tile to the river's mouth."""
    for _ in range(5000):
        found = [each for each in world.rivers(*tile, 1, 1) if each.start == tuple(tile)]
        if not found:
            return
        yield found[0]
        tile = found[0].end


def length_of(segments):
    return sum(math.dist(*pair) for each in segments for pair in itertools.pairwise(each.course))


def lake_faults(world, center):
    for lake in world.features(*around(center, OUTER), kind="lake"):
        x, y, width, height = lake.rect
        area, level = world.area(x - 2, y - 2, width + 4, height + 4), lake.data["level"]
        water = is_biome(area, "lake", "deep_lake")
        if len(set(area.tiers[water])) != 1 or (area.fields["elevation"][water] >= level).any():
            yield f"{lake} is not level"

        def is_in(tile, area=area, water=water):
            return area.rect.contains(*tile) and water[tile[1] - area.y, tile[0] - area.x]

        near = world.rivers(x - 20, y - 20, width + 40, height + 40)
        if any(is_in(s.end) and s.start_level < level for s in near):
            yield f"a river runs up into {lake}"
        if any(is_in(s.start) and s.end_level > level for s in near):
            yield f"a river runs up out of {lake}"
        for segment in (s for s in near if is_in(s.start)):
            way = itertools.islice(downstream(world, segment.start), 40)
            if lake.data["outlet"] not in (list(each.end) for each in way):
                yield f"{segment} leaves {lake} by another way than its outlet"


def generated(seed):
    """A config of steep, broken ground with solid blobs and dense trees, which is hard on ramps."""
    dice = random.Random(seed)
    laid = {"natural": False}
    return {
        "fields": {
            "elevation": {"scale": dice.choice([150, 400, 1500]), "octaves": 5, "gain": 0.55},
            "blobs": {"scale": dice.choice([7, 20, 60]), "octaves": 2},
        },
        "biomes": [
            {"name": "sea", "below": "14%", "water": True, "solid": True},
            {"name": "shallows", "below": "20%", "water": True},
            {"name": "thicket", "when": {"blobs": {"above": f"{dice.choice([70, 90, 100])}%"}},
             "solid": True},
            {"name": "grass"},
            {"name": "cliff", "solid": True} | laid,
            {"name": "ramp"} | laid,
            *({"name": name, "water": True} | laid for name in ("river", "lake")),
            *({"name": name, "water": True, "solid": True} | laid
              for name in ("waterfall", "deep_river", "deep_lake")),
        ],
        "despeckle": dice.random() < 0.5,
        "rivers": {"biome": "river", "deep": "deep_river", "taper": dice.random() < 0.5,
                   "great": dice.choice([None, {}])},
        "lakes": dice.choice([None, {"biome": "lake", "deep": "deep_lake", "min_area": 200}]),
        "cliffs": {"at": [f"{share}%" for share in range(30, 99, dice.choice([8, 15, 30]))],
                   "biome": "cliff", "ramp": "ramp", "waterfall": "waterfall"},
        "objects": [{"name": name, "spacing": 2, "solid": True} for name in ("oak", "pine")],
    }  # fmt: skip


def place(world, seed):
    """Land with cliffs on it: near the origin, or for every third seed at the end of the world."""
    origin = 0 if seed % 3 else FAR
    view = world.area(origin - 16000, -origin - 16000, 250, 250, step=128)
    rows, columns = np.nonzero((view.tiers[:, 1:] != view.tiers[:, :-1]) & ~view.water[:, 1:])
    pick = seed * 7919 % len(rows)
    return view.x + 128 * int(columns[pick]), view.y + 128 * int(rows[pick])


def faults(config, seed):
    bare = dict.fromkeys(["cliffs", "entrances", "villages", "roads", "start"])
    world = World(config, seed)
    if not world.config.lakes:  # with neither these nor cliffs, a few rivers would cross
        bare["lakes"] = {"biome": "lake", "density": 0}
    plain = World(config | bare, seed)
    center = place(world, seed)
    return [
        *cliff_faults(world, plain, center),
        *river_faults(world, center),
        *lake_faults(world, center),
    ]


if __name__ == "__main__":
    found = 0
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        for name, rules in ("realm", {"extends": "realm"}), ("generated", generated(number)):
            for fault in faults(rules, number):
                found += 1
                print(f"{name}, seed {number}: {fault}", flush=True)
    sys.exit(f"{found} faults" if found else 0)
