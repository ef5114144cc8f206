"""Write the save that every later release must open, and a record of the tiles that it holds.

Run it once for each new format: ``python -m tests.world.storage.saves.make_fixture``.
Once a format has been released, its files are never made again.
"""

import hashlib
import json
from pathlib import Path

from procgen import World
from procgen.world.storage.saves.schema import FORMAT_VERSION
from tests.world.worlds import EVERYTHING, contents, tiles_of

FOLDER = Path(__file__).parents[3] / "fixtures" / "saves"
RECTS = [(-96, -96, 192, 192), (-(2**40), 2**40 - 31, 32, 32)]


def record(world):
    """What a test compares: the seed, the game's data, and digests of some ground."""
    areas = [contents(world.area(*rect)) for rect in RECTS]
    for area in areas:
        listed = " ".join(f"{name},{x},{y}" for name, x, y in area["objects"])
        area["objects"] = len(area["objects"]), hashlib.sha256(listed.encode()).hexdigest()[:16]
    return json.loads(json.dumps({"seed": world.seed, "data": world.data, "areas": areas}))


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


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    played, path = played_world(), FOLDER / f"format-{FORMAT_VERSION}.sqlite"
    played.save(path, overwrite=True)
    path.with_suffix(".json").write_text(json.dumps(record(played)) + "\n", newline="\n")
