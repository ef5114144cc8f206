"""Worlds with cliffs, villages, roads and levels, and digests that every release must give.

``python -m tests.terrain.pinned_countries`` wrote the fixture for 0.2. It is never written again.
"""

import json
from pathlib import Path

from procgen import World, load_config
from procgen.config import to_mapping
from tests.terrain import promises, underground_promises, works_promises
from tests.terrain.pinned import digest

FIXTURE = Path(__file__).parents[1] / "fixtures" / "country-digests.json"
SIDE = 160


def cases():
    """Each has its whole config, with every default filled in, as a save does."""
    compact = works_promises.peopled(5)
    compact["villages"]["compact"], compact["roads"]["width"] = True, 1
    for config, seed, near, name in [
        ("realm", 3, (0, 0), "village"),
        (works_promises.peopled(3), 3, (promises.FAR, -promises.FAR), "village"),
        (compact, 5, (0, 0), "village"),
        (promises.generated(7), 7, (0, 0), "waterfall"),
        (underground_promises.generated(2), 2, (0, 0), "entrance"),
    ]:
        middle = World(config, seed).locate(name, near)
        yield {"config": to_mapping(load_config(config)), "seed": seed, "middle": middle}


def digests(config, seed, middle):
    top, rect, found = World(config, seed), promises.around(middle, SIDE), {}
    for world in map(top.level, top.levels):
        area, features = world.area(*rect), [one.as_json() for one in world.features(*rect)]
        objects = area.objects.kinds, area.objects.x, area.objects.y
        found[world.level_name] = {
            "tiles": digest(area.biomes, area.floors, area.tiers, area.flow, *objects),
            "fields": digest(*(area.fields[name] for name in sorted(area.fields))),
            "features": [len(features), digest(json.dumps(features, default=list).encode())],
        }
    return found


if __name__ == "__main__":
    lines = (json.dumps(case | {"digests": digests(**case)}) for case in cases())
    FIXTURE.write_text("[\n" + ",\n".join(lines) + "\n]\n")
