"""The promises about entrances, tunnels and dungeons, by brute force through `World` alone.

Each check yields what it finds wrong. The tests run a few seeds; for many more, run
``python -m tests.terrain.underground_promises FIRST LAST``.
"""

import itertools
import random
import sys
from collections import Counter

import numpy as np

from procgen import World
from tests.terrain.promises import around, labelled, place

SIDE = 256  # tiles: the square that is checked
DETOUR = 128  # tiles around it that a way may take
WALK = 40  # tiles that one must be able to get from an entrance on the surface
SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)


def tiles_of(rect):
    x, y, width, height = rect
    return set(itertools.product(range(x, x + width), range(y, y + height)))


def grown(rect, margin):
    return rect[0] - margin, rect[1] - margin, rect[2] + 2 * margin, rect[3] + 2 * margin


def pieces(area, mask):
    """A function from a tile to the number of its piece of the mask, or to 0."""
    labels = labelled(mask)
    return lambda x, y: labels[y - area.y, x - area.x]


def anchored(world, rect, kind):
    x, y, width, height = rect
    found = world.features(*rect, kind=kind)
    return [one for one in found if 0 <= one.x - x < width and 0 <= one.y - y < height]


def entrance_faults(world, upper, lower, rect):
    above, below = world.level(upper), world.level(lower)
    down, up = (
        {(one.x, one.y): one for one in anchored(level, rect, "entrance") if one.data["to"] == to}
        for level, to in ((above, lower), (below, upper))
    )
    yield from (f"the entrance at {tile} has one end" for tile in down.keys() ^ up.keys())
    shown = {rule.name: rule.object for rule in above.config.entrances}
    for tile, one in down.items():
        for level, name in (above, shown[one.name]), (below, below.config.tunnels.exit):
            area = level.area(*tile, 1, 1)
            if area.solid.item() or area.water.item():
                yield f"{one} is shut or wet on {level.config.level}"
            if [each.name for each in area.objects] != [name] * bool(name):
                yield f"{one} does not show on {level.config.level}"
        if not above.config.tunnels:
            if len(above.area(*one.rect).all_objects()) > bool(shown[one.name]):
                yield f"something stands before {one}"
            area = above.area(*around(tile, 2 * WALK + 1))
            labels = labelled(~area.solid)
            reached = labels == labels[WALK, WALK]
            if reached.sum() == reached[1:-1, 1:-1].sum():
                yield f"{one} cannot be walked up to"


def network_faults(level, rect):
    """Everything that is placed on a level with tunnels is in one piece, and nothing overlaps."""
    area = level.area(*grown(rect, DETOUR))
    piece = pieces(area, ~area.solid)
    placed = anchored(level, rect, "entrance") + anchored(level, rect, "dungeon")
    ways = level.features(*rect, kind="tunnel")
    inside = tiles_of(rect)
    ends = {piece(one.x, one.y) for one in placed}
    ends |= {piece(*tile) for one in ways for tile in one.path if tile in inside}
    if len(ends) != 1 or 0 in ends:
        yield f"{level.config.level} is in the pieces {ends} near {rect}"
    for first, second in itertools.combinations(placed + anchored(level, rect, "structure"), 2):
        is_cellar = {first.kind, second.kind} == {"entrance", "structure"} and first.rect[2] == 1
        is_pair = first.kind == second.kind == "entrance" and first.data == second.data
        if not (is_cellar or is_pair) and tiles_of(first.rect) & tiles_of(second.rect):
            yield f"{first} overlaps {second}"


def dungeon_faults(level, dungeon):
    data, area = dungeon.data, level.area(*grown(dungeon.rect, 1))
    rooms, piece = [tiles_of(room) for room in data["rooms"]], pieces(area, ~area.solid)
    rule = next(rule for rule in level.config.dungeons if rule.name == dungeon.name)
    markers = [m for m in level.features(*dungeon.rect, kind="marker") if "dungeon" in m.data]
    marked = {m.name: (m.x, m.y) for m in markers}
    if not rule.rooms[0] <= len(rooms) <= rule.rooms[1]:
        yield f"{dungeon} has {len(rooms)} rooms"
    if not {"entry", "treasure", "farthest"} <= marked.keys():
        yield f"{dungeon} has only the markers {list(marked)}"
        return
    home = piece(*marked["entry"])
    free = {tile for room in rooms for tile in room if piece(*tile)}
    if not home or any(piece(*tile) != home for tile in [*free, *data["doors"], data["gate"]]):
        yield f"some of {dungeon} is not reached from its entry"
    for one in markers:
        if home not in (piece(one.x + dx, one.y + dy) for dx, dy in SIDES):
            yield f"{one} is not reached"

    # With the gate shut, there is no way out, even for one who squeezes past every object.
    ground = ~np.array([biome.solid for biome in level.config.biomes])[area.biomes]
    x, y = marked["entry"]
    ground[y - 1 - area.y, x - area.x] = False
    labels = labelled(ground)
    within = labels == labels[y - area.y, x - area.x]
    if within.sum() > within[1:-1, 1:-1].sum():
        yield f"{dungeon} is broken open"

    distances = room_distances(area, within, rooms, marked["entry"])
    farthest = next(n for n, room in enumerate(rooms) if marked["farthest"] in room)
    if any(count >= distances[farthest] for n, count in distances.items() if n != farthest):
        yield f"the farthest room of {dungeon} is not"
    if rule.farthest and not any(level.biome_at(*tile).water for tile in rooms[farthest]):
        yield f"the farthest room of {dungeon} has no pool"


def corridors(area, within, rooms):
    """The rooms that each corridor touches, found from the tiles."""
    between = within.copy()
    for x, y in itertools.chain(*rooms):
        between[y - area.y, x - area.x] = False
    piece, touched = pieces(area, between), {}
    for number, room in enumerate(rooms):
        for (x, y), (dx, dy) in itertools.product(room, SIDES):
            if label := piece(x + dx, y + dy):
                touched.setdefault(label, set()).add(number)
    return list(touched.values())


def room_distances(area, within, rooms, entry):
    links = corridors(area, within, rooms)
    frontier = [n for n, room in enumerate(rooms) if entry in room]
    distances = {frontier[0]: 0}
    for room in frontier:
        for other in set().union(*(link for link in links if room in link)) - distances.keys():
            distances[other] = distances[room] + 1
            frontier.append(other)
    return distances


def generated(seed):
    """Levels that are hard on tunnels: nearly all rock, or lava and big boulders, or wide open."""
    dice, laid = random.Random(seed), {"natural": False}
    things = [{"name": name} | laid for name in ("hole", "rope", "door")]
    things += [{"name": name, "solid": True} | laid for name in ("ore", "urn")]
    well = {"name": "well", "legend": {"~": {"biome": "pool"}}, "layout": "~~\n~."} | laid
    hut = {
        "name": "hut", "spacing": 150, "layout": ".....\n.###.\n.#s#.\n.#.#.\n.....",
        "legend": {"#": {"biome": "wall"}, "s": {"marker": "cellar"}},
    }  # fmt: skip

    def level(rock, to):
        return {
            "fields": {"elevation": {"scale": dice.choice([9, 30, 120]), "octaves": 3}},
            "biomes": [
                {"name": "rock", "above": f"{100 - rock}%", "solid": True},
                {"name": "lava", "below": dice.choice(["1%", "10%"]), "water": True, "solid": True},
                {"name": "floor"},
                {"name": "tiles"} | laid,
                {"name": "wall", "solid": True} | laid,
                {"name": "pool", "water": True} | laid,
            ],
            "objects": [
                *things,
                {"name": "boulder", "solid": True, "footprint": dice.choice([[1, 1], [3, 2]]),
                 "spacing": dice.choice([1, 3]) if rock else 5},
            ],
            "structures": [hut, well],
            "entrances": [
                {"name": "pit", "to": to, "object": "hole", "spacing": dice.choice([64, 200])},
                {"name": "hatch", "to": to, "marker": "cellar"},
            ] if to else [],
        }  # fmt: skip

    def dug(to):
        dungeon = {
            "name": "keep", "biome": "tiles", "wall": "wall", "density": 0.7, "farthest": "well",
            "rooms": dice.choice([[2, 5], [8, 14], [20, 30]]), "structures": ["hut"],
            "door": "door", "treasure": "urn", "lamp": "urn", "pillar": "urn",
            "loops": dice.random(),
            "objects": {"urn": dice.choice([0.2, 1])},
        }  # fmt: skip
        tunnels = {"biome": "floor", "exit": "rope", "objects": {"ore": dice.choice([0.1, 1])}}
        return level(dice.choice([10, 50, 85]), to) | {"tunnels": tunnels, "dungeons": [dungeon]}

    return level(0, "mines") | {"levels": {"mines": dug("pits"), "pits": dug(None)}}


def faults(world, center, seen=None):
    """`seen` counts the features that were checked."""
    rect, found, seen = around(center, SIDE), [], Counter() if seen is None else seen
    for upper, lower in itertools.pairwise(world.levels):
        level = world.level(lower)
        found += entrance_faults(world, upper, lower, rect)
        found += network_faults(level, rect)
        for dungeon in (dungeons := anchored(level, rect, "dungeon")):
            found += dungeon_faults(level, dungeon)
        ways_up = [one for one in anchored(level, rect, "entrance") if one.data["to"] == upper]
        seen.update(one.name for one in dungeons + ways_up)
    return found


def far_or_near(seed):
    return (0, 0) if seed % 3 else (-(2**40) + 1000, 2**40 - 1000)


if __name__ == "__main__":
    count, checked = 0, Counter()
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        realm, other = World("realm", number), World(generated(number), number)
        for name, each, middle in (
            ("realm", realm, place(realm, number)),
            ("generated", other, far_or_near(number)),
        ):
            for fault in faults(each, middle, checked):
                count += 1
                print(f"{name}, seed {number}: {fault}", flush=True)
    print("checked:", ", ".join(f"{n} × {name}" for name, n in sorted(checked.items())))
    sys.exit(f"{count} faults" if count else 0)
