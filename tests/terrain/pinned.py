"""Generated configs, and digests of their worlds. It uses only names of the first release.

``python -m tests.terrain.pinned`` writes the fixture. That was done once, on the first release, and
must never be done on a later one: the digests stand for players' saved games.
"""

import hashlib
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np

from procgen import World

FIXTURE = Path(__file__).parents[1] / "fixtures" / "world-digests.json"
NOISES = ["perlin", "value", "simplex", "cellular", "classic"]
LAID = ["river", "mud", "wall"]
FAR = 2**40


def bands(x, y):
    return ((x * 7 + y * 13) % 101) / 101


def erode(area):
    """A last pass that reads its neighbors, and changes ground, fields and objects."""
    dry = ~area.water
    area.biomes[dry & np.roll(area.water, 3, axis=0)] = 1
    area.fields["rain"][dry] *= 0.5
    kept = [record for record in area.objects if (record.x + record.y) % 5]
    return replace(area, objects=[*kept, ("chest", area.x + 20, area.y + 9)])


def noise(dice, kind, scale):
    if kind == "classic":
        return {"noise": kind, "scale": scale}
    field = {
        "noise": kind,
        "scale": dice.choice([scale, scale, [scale, scale * 0.6]]),
        "octaves": dice.randint(1, 5),
        "gain": dice.choice([0.5, 0.65]),
        "lacunarity": dice.choice([2, 2.3]),
        "fractal": dice.choice(["fbm", "fbm", "ridged", "billow"]),
    }
    if kind == "cellular":
        field["output"] = dice.choice(["distance", "edge", "cell"])
    if dice.random() < 0.3:
        field["warp"] = {"scale": scale / 2, "strength": scale / 5, "octaves": dice.randint(1, 2)}
    return field


def structure(dice, name, has_rivers):
    width, height = dice.randint(1, 11), dice.randint(1, 9)
    rows = ["#" + "".join(dice.choices("#.C= _", k=width - 1)) for _ in range(height)]
    rule = {
        "name": name,
        "spacing": dice.choice([22, 31, 47, 90]),
        "density": dice.choice([1, 1, 0.5]),
        "turn": dice.random() < 0.8,
        "layout": "\n".join(rows),
        "legend": {
            "#": {"biome": dice.choice(["wall", "mud"])},
            "=": {"biome": "river"},  # a laid tile of river keeps the current of a bank
            "_": {"biome": "grass", "object": "oak"},
            "C": {"object": "chest"},
        },
    }
    homes = [["grass", "wood"], ["shallows"], ["grass", "wood", "river", "mud"], ["mud", "grass"]]
    if dice.random() < 0.6:
        rule["biomes"] = dice.choice(homes if has_rivers else homes[:2])
    if dice.random() < 0.3:
        rule["when"] = {"rain": {"below": "70%"}}
    return rule


def config(number):
    dice = random.Random(number)
    fields = {
        "land": noise(dice, NOISES[number % 4], dice.choice([120, 300, 700])),
        "rain": noise(dice, NOISES[number // 2 % 5], dice.choice([9, 40, 150])),
        "grain": {"scale": 1.7, "salt": "speckles"},
        "elevation": dice.choice(
            ["land", "land + 0.06 * grain", "min(land * 1.2, 0.9) - rain / 9"]
        ),
    }
    rules = {
        "fields": fields,
        "despeckle": dice.random() < 0.6,
        "biomes": [
            {"name": "sea", "below": f"{dice.randint(8, 20)}%", "water": True, "solid": True},
            {"name": "shallows", "below": f"{dice.randint(24, 35)}%", "water": True},
            {"name": "crag", "above": "93%", "solid": True},
            {"name": "scrub", "when": {"grain": {"above": "92%"}}},
            {"name": "wood", "when": {"rain": {"above": "55%"}}},
            {"name": "grass"},
            *({"name": name, "natural": False, "water": name == "river"} for name in LAID),
        ],
        "objects": [
            {"name": "oak", "spacing": dice.choice([1, 2.5, 7]), "solid": True, "density": "rain"},
            {"name": "fern", "spacing": 2, "density": {"wood": 0.7, "grass": 0.1, "river": 0.3}},
            {"name": "rock", "spacing": dice.choice([2, 30]), "above": "60%", "salt": "stone"},
            {"name": "chest", "natural": False},
        ],
    }
    if number % 4 == 3:
        fields["own"] = {"external": True}
        rules["biomes"].insert(3, {"name": "heath", "when": {"own": {"above": 0.8}}})
    if number % 6:
        rules["rivers"] = {
            "biome": "river",
            "spacing": dice.choice([8, 14, 30]),
            "catchment": dice.choice([2, 5, 12]),
            "width": dice.choice([2, 2.4, 5]),
            "max_width": dice.choice([6, 16]),
            "meander": dice.choice([0, 0.7, 1]),
            **({"bank": "mud"} if number % 3 else {}),
        }
    count = dice.choice([0, 2, 3, 4])
    rules["structures"] = [structure(dice, f"hut{n}", "rivers" in rules) for n in range(count)]
    return rules


def cases():
    for number in range(50):
        far = [[FAR - 200, -FAR], [-FAR, FAR - 200], [10**7, 2**31]][number % 3]
        yield {
            "config": config(number),
            "seed": [number, f"isle {number}", -(7**number)][number % 3],
            "finish": number % 5 == 2,
            "chunk_size": [64, 17, 40][number // 3 % 3],
            "corner": far if number % 2 else [-60, -55],
        }


def world_of(case):
    fields = {"own": bands} if "own" in case["config"]["fields"] else None
    finish = erode if case["finish"] else None
    size = case["chunk_size"]
    return World(case["config"], case["seed"], chunk_size=size, fields=fields, finish=finish)


def digest(*parts):
    return hashlib.sha256(b"".join(np.asarray(part).tobytes() for part in parts)).hexdigest()[:16]


def digests(case):
    world, (x, y) = world_of(case), case["corner"]
    # The last bits of classic noise may differ between CPUs.
    exact = [
        name for name, field in case["config"]["fields"].items() if "classic" not in str(field)
    ]
    exact = sorted(set(exact) - {"elevation"} if "rain" not in exact else exact)

    def area(side, step):
        found = world.area(x, y, side, side, step)
        objects = found.objects.kinds, found.objects.x, found.objects.y
        return digest(found.biomes, found.flow, *objects, *(found.fields[name] for name in exact))

    rivers = world.rivers(x, y, 200, 200)
    names = [rule["name"] for rule in case["config"]["structures"]]
    return {
        "tiles": area(112, 1),
        "overviews": [area(200 // step, step) for step in (3, 8, 9)],
        "rivers": digest(
            *([*one.start, *one.end, one.width, *sum(one.course, ())] for one in rivers)
        ),
        "nearest": [list(world.locate(name, (x + 56, y + 56), 40) or ()) for name in names],
    }


if __name__ == "__main__":
    lines = (json.dumps(case | {"digests": digests(case)}) for case in cases())
    FIXTURE.write_text("[\n" + ",\n".join(lines) + "\n]\n")
