"""Write the save that every later release must open, and a record of the tiles that it holds.

Run it once for each new format: ``python -m tests.world.storage.saves.make_fixture``.
Once a format has been released, its files are never made again.
"""

import hashlib
import json
from pathlib import Path

from procgen import World
from procgen.config import to_mapping
from procgen.world.storage.saves.schema import FORMAT_VERSION
from tests.world.worlds import BUILDING, EVERYTHING, FARM, contents, tiles_of

FOLDER = Path(__file__).parents[3] / "fixtures" / "saves"
RECTS = [(-96, -96, 192, 192), (-(2**40), 2**40 - 31, 32, 32)]


def record(world):
    """What a test compares: the seed, the game's data, and digests of some ground."""
    areas = [contents(world.area(*rect)) for rect in RECTS]
    for area in areas:
        listed = " ".join(f"{name},{x},{y}" for name, x, y in area["objects"])
        area["objects"] = len(area["objects"]), hashlib.sha256(listed.encode()).hexdigest()[:16]
    found = {"seed": world.seed, "data": world.data, "areas": areas}
    if world.floors:
        near = world.area(*RECTS[0])
        found["floors"] = hashlib.sha256(near.floors.tobytes()).hexdigest()[:16]
        found["states"] = [dict(world.state_of(one)) for one in world.area(0, 0, 9, 9).objects]
    found |= {name: record(world.level(name)) for name in world.config.levels}
    return json.loads(json.dumps(found))


def played_world():
    """A world with shares in its config, and one edit of every kind."""
    snow = {"name": "snö", "when": {"warmth": {"below": "15%"}}, "properties": {"cold": [1, 2]}}
    world = World({**EVERYTHING, "biomes": [snow, *EVERYTHING["biomes"]]}, seed=3)
    ground = world.area(*RECTS[0])
    felled, drowned, replaced, *_ = (each for each in ground.objects if each.name == "oak")
    world.remove_object(felled)
    world.set_biome(drowned.x, drowned.y, "shallows")
    world.place_object("campfire", replaced.x, replaced.y)
    world.set_biome(*tiles_of(world, ground, "river")[0], "road")
    world.remove_object(world.place_object("chest", 1, 1))
    world.set_biome(-(2**40), 2**40, "snö")
    world.data = {"hero": [12.5, -3.25], "name": "Åsa", "found": {"ruins": 2}, "boat": None}
    return world


def built_world():
    """The same with floors, footprints, state and a second level."""
    world = played_world()
    config = to_mapping(world.config)
    for section in "floors", "objects", "structures":
        config[section] += [rule for rule in FARM[section] if rule["name"] not in ("oak", "chest")]
    world.reload({**config, "levels": {"cellar": {"biomes": FARM["biomes"], **BUILDING}}})
    for level in map(world.level, world.levels):
        level.set_floor(4, 4, "bridge")
        level.set_state(level.place_object("gate", 6, 4), open=True, owner="Åsa")
        level.place_structure("inn", -30, 20, angle=90)
        level.revert(-30, 20)
    return world


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    played, path = built_world(), FOLDER / f"format-{FORMAT_VERSION}.sqlite"
    played.save(path, overwrite=True)
    path.with_suffix(".json").write_text(json.dumps(record(played)) + "\n", newline="\n")
