"""Find what a config puts at a fixed height or tile, where it is of no use."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from procgen.terrain import Terrain
from procgen.terrain.stages.layouts import Layout
from procgen.units import Rect
from procgen.world.diagnosis import ranges
from procgen.world.diagnosis.idle_keys import Remark, listed
from procgen.world.diagnosis.survey import is_uniform

MOST_PINS = 256  # that are looked at


def misplaced(terrain: Terrain) -> Iterator[Remark]:
    """What there is to say of cliffs and of pinned structures."""
    for number, reason in _idle_cliffs(terrain):
        yield ("cliffs", "at"), f"cliff {number}", f"cliff {number} {reason}."
    for name, reason in dict(_bad_pins(terrain)).items():
        yield ("structures", name, "at"), name, f"structure {name!r} is pinned {reason}."


def _idle_cliffs(terrain: Terrain) -> Iterator[tuple[int, str]]:
    config, thresholds = terrain.config, terrain.thresholds
    first = takewhile(lambda b: b.water, (biome for biome in config.biomes if biome.natural))
    seas = {biome.name: ranges.box_of(terrain, biome) for biome in first}
    for number, threshold in enumerate(config.cliffs.at if config.cliffs else (), 1):
        height = np.float32(thresholds.value("elevation", threshold))
        top = thresholds.sample("elevation")[-1] if is_uniform(terrain, "elevation") else np.inf
        box = {"elevation": (float(height), float(np.nextafter(height, np.float32(np.inf))))}
        if height > top:
            yield number, f"is very rare, or never made: elevation was seen only up to {top:.3g}"
        elif drowned := ranges.covering(box, seas):
            yield number, f"is under {listed(drowned)}, so it is on no land. Raise it, or drop it"


def _bad_pins(terrain: Terrain) -> Iterator[tuple[str, str]]:
    config, taken = terrain.config, list[tuple[str, Rect]]()
    for rule in (rule for rule in config.structures if rule.at):
        layout = Layout.of(config, rule)
        lays_ground = any(stamp.biome or stamp.floor for stamp in rule.legend.values())
        is_drawn = not isinstance(rule.layout, str)  # and so brings its own ground
        for x, y in list(dict.fromkeys(rule.at))[: MOST_PINS - len(taken)]:
            rect = layout.rect_at(x, y)
            found = terrain.thresholds.biomes(terrain.fields.grid(rect, 1))[layout.covered]
            under = [config.biomes[index] for index in np.unique(found)]
            if other := next((name for name, each in taken if each.overlap(rect)), None):
                yield rule.name, f"at {x},{y}, where it overlaps a pinned {other!r}. Move either"
            elif under and all(
                b.solid or (b.water and not (lays_ground or is_drawn)) for b in under
            ):
                names = listed([biome.name for biome in under])
                yield rule.name, f"at {x},{y}, which is all {names} with this seed"
            taken.append((rule.name, rect))
