"""Write the saves that every later release must open, and a record of the tiles that each holds.

Run it once for each new format: ``python -m tests.world.storage.saves.make_fixture``.
Once a format has been released, its files are never made again, so it keeps any that exist.
"""

import hashlib
import json
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from procgen import World
from procgen.config import to_mapping
from procgen.world.storage.saves.schema import FORMAT_VERSION
from tests.terrain.pinned import digest
from tests.tilesets.drawn_maps import pinned, save_inn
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


def realm_world():
    """`realm` with an edit of every kind, on the surface and in the caves."""
    world = World({"extends": "realm", "levels": {"caves": {"floors": [{"name": "mat"}]}}}, 3)
    for level, biome in (world, "lake"), (world.level("caves"), "pool"):
        near = level.area(*RECTS[0]).objects
        level.remove_object(near[0])
        level.set_state(near[1], marked=True)
        level.set_biome(4, 4, biome)
        level.set_state(level.place_object("chest", 6, 4), open=True, holds=["key", 3])
        level.set_floor(4, 4, level.floors[-1].name)
    world.set_floor(*world.locate("road"), None)
    world.place_structure("cottage", -30, 20)
    world.level("caves").set_state(world.level("caves").place_object("door", 2, 7), open=True)
    world.data = {"level": "caves"}
    return world


def drawn_world(folder):
    """An island from an image, with an inn from a Tiled map. Both files are in the folder."""
    y, x = np.mgrid[-8:9, -8:9]
    Image.fromarray((255 - 3 * (x * x + y * y)).clip(0).astype(np.uint8)).save(folder / "isle.png")
    config = pinned(save_inn(folder))
    config["fields"] = {"elevation": {"image": str(folder / "isle.png"), "scale": 10}}
    config["biomes"].insert(0, {"name": "lagoon", "below": 0.5, "water": True})
    world = World(config, 5)
    world.place_structure(config["structures"][0]["name"], -30, 20)
    return world


def whole_record(world):
    """`record`, and for each level the solid tiles, tiers, objects' states and features."""
    found = {"record": record(world)}
    for name in world.levels:
        level = world.level(name)
        area, features = level.area(*RECTS[0]), level.features(*RECTS[0])
        states = [dict(level.state_of(one)) for one in area.objects]
        listed = json.dumps([states, [one.as_json() for one in features]], default=list)
        found[name] = [digest(area.solid, area.tiers), len(features), digest(listed.encode())]
    return found


def write(world, name, recorded):
    path = FOLDER / f"format-{FORMAT_VERSION}{name}.sqlite"
    if not path.exists():
        world.save(path)
        path.with_suffix(".json").write_text(json.dumps(recorded(world)) + "\n", newline="\n")


if __name__ == "__main__":
    write(built_world(), "", record)
    write(realm_world(), "-realm", whole_record)
    with tempfile.TemporaryDirectory() as sources:
        write(drawn_world(Path(sources)), "-drawn", whole_record)
