"""A map as text: one character for each sample, inside a frame."""

import numpy as np
from numpy.typing import NDArray

from procgen.config.model import Biome, Floor, ObjectRule
from procgen.config.tiled.contents import FLOORED, SOLID
from procgen.export.floors import shown_floors
from procgen.export.shading import grade
from procgen.export.workers import Arrays, Progress, checked_samples, gather, unwatched
from procgen.terrain.area import Area
from procgen.terrain.names import known_name
from procgen.terrain.objects import covered_tiles
from procgen.units import Rect
from procgen.world import World
from procgen.world.diagnosis.survey import field_range

MAX_SIDE = 4096  # characters
LAYOUT_GROUND, LAYOUT_WALL = "_", "#"  # the tiles of a structure that was drawn in Tiled
FIELD_SYMBOLS = " .:-=+*#%@"  # from low to high


def text_map(
    world: World,
    rect: Rect,
    *,
    step: int = 1,
    field: str | None = None,
    objects: bool = True,
    legend: bool = False,
    progress: Progress = unwatched,
) -> str:
    """The lines of a framed map with north at the top, each ending in a newline."""
    rect, step = checked_samples(rect, step, MAX_SIDE, "a text map")
    field = None if field is None else known_name(field, world.config.fields, "field")
    objects = objects and step == 1
    low, high = (0.0, 1.0) if field is None else field_range(world.terrain, field)

    def spell(area: Area) -> Arrays:
        if field is None:
            return {"symbols": _symbols(area, objects)}
        grades = grade(area.fields[field], low, high, len(FIELD_SYMBOLS))
        return {"symbols": np.array(list(FIELD_SYMBOLS))[grades]}

    grid = gather(world, rect, step, spell, progress)[0]["symbols"]
    edge = f"+{'-' * rect.width}+"
    lines = [edge, *(f"|{''.join(row.tolist())}|" for row in grid[::-1]), edge]
    if legend:
        lines += _key(world, objects) if field is None else _field_key(low, high)
    return "".join(f"{line}\n" for line in lines)


def _symbols(area: Area, objects: bool) -> NDArray[np.str_]:
    symbols = np.array([biome.symbol for biome in area.config.biomes], "U1")[area.biomes]
    if area.config.floors:
        floors = shown_floors(area)
        laid = np.array([floor.symbol for floor in area.config.floors], "U1")
        symbols[floors > 0] = laid[floors[floors > 0] - 1]
    symbols[area.layout_has(FLOORED)] = LAYOUT_GROUND
    symbols[area.layout_has(SOLID)] = LAYOUT_WALL
    if objects:
        standing = area.all_objects()
        owners, x, y = covered_tiles(area.config, standing)
        marks = np.array([rule.symbol or "" for rule in area.config.objects], "U1")
        marks = marks[standing.kinds[owners]]
        shown = area.rect.contains(x, y) & (marks != "")
        symbols[y[shown] - area.y, x[shown] - area.x] = marks[shown]
    return symbols


def _key(world: World, objects: bool) -> list[str]:
    rules: list[Biome | Floor | ObjectRule] = [*world.biomes, *world.floors]
    rules += world.config.objects if objects else ()
    return [f"[{rule.symbol}] {rule.name}" for rule in rules if rule.symbol]


def _field_key(low: float, high: float) -> list[str]:
    starts = np.linspace(low, high, len(FIELD_SYMBOLS), endpoint=False)
    rest = zip(FIELD_SYMBOLS[1:], starts[1:], strict=True)
    return [f"[ ] below {starts[1]:.3g}", *(f"[{symbol}] from {at:.3g}" for symbol, at in rest)]
