"""What edits do to generated tiles."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from procgen.config.keys import FrozenMap
from procgen.config.layout_cells import CHANNEL
from procgen.config.model import Biome, Config, ObjectRule
from procgen.terrain.area import Area, objects_for
from procgen.terrain.objects import Objects, apart, clear_of, covered_tiles, new_objects
from procgen.units import Tile
from procgen.world.storage.edits import Edit

TileEdits = Sequence[tuple[Tile, Edit]]


def footing(biome: Biome) -> Literal["water", "wall", "land"]:
    """The kind of ground. An object outlasts a change of biome only within one kind."""
    if biome.water:
        return "water"
    return "wall" if biome.solid else "land"


def uproots(edit: Edit, name: str, grew_on: Biome, stands_on: Biome) -> bool:
    """Whether an edit takes away the generated object called ``name``."""
    return edit.cleared or edit.removed == name or footing(grew_on) != footing(stands_on)


def state_under(rule: ObjectRule, edit: Edit) -> dict[str, Any]:
    """The state of an object whose own tile has this edit. It shares values with the rule."""
    return {**rule.state, **json.loads(edit.state)} if edit.state else dict(rule.state)


def overlaid(area: Area, edits: TileEdits, generated_biome: Callable[[int, int], Biome]) -> Area:
    """A generated area with edits. Arrays that do not change are shared.

    Args:
        area: As it was generated.
        edits: Those on its samples. With footprints, those within twice their reach too.
        generated_biome: Asked about edited tiles of footprints that reach out of the area.
    """
    if not edits:
        return area
    config, is_wide = area.config, area.config.overhang and area.step == 1
    rect = area.rect
    inside = [item for item in edits if rect.contains(*item[0])] if is_wide else edits
    objects, placed = _survivors(area, dict(edits), generated_biome), _placed(config, edits)
    if is_wide and len(placed):  # they overlap only after a reload, or another world's edits
        objects = clear_of(config, objects, *covered_tiles(config, placed)[1:])
        placed = apart(config, placed)
    members = objects_for(config, rect, area.step, objects.joined(placed))
    members |= _biomes(area, inside) | _floors(area, inside) | _cells(area, inside)
    return replace(area, **members)


def cell_under(config: Config, edit: Edit) -> int | None:
    """The number of the layout's cell that an edit leaves on its tile; None for the generated."""
    if edit.cell:
        return config.layout_cells.number(edit.cell)
    return 0 if edit.cell is False or edit.biome else None


def _samples(area: Area, rows: list[tuple[int, int, int]]) -> tuple[Any, Any, Any]:
    x, y, numbers = np.array(rows, np.int64).T
    return (y - area.y) // area.step, (x - area.x) // area.step, numbers


def _biomes(area: Area, edits: TileEdits) -> dict[str, Any]:
    numbers = {biome.name: number for number, biome in enumerate(area.config.biomes)}
    if not (laid := [(x, y, numbers[edit.biome]) for (x, y), edit in edits if edit.biome]):
        return {}
    rows, columns, new = _samples(area, laid)
    biomes, flow = area.biomes.copy(), area.flow.copy()
    biomes[rows, columns] = new
    dry = np.array([not biome.water for biome in area.config.biomes])[new]
    flow[rows[dry], columns[dry]] = 0
    return {"biomes": biomes, "flow": flow}


def _floors(area: Area, edits: TileEdits) -> dict[str, Any]:
    numbers = {"": 0} | {floor.name: n for n, floor in enumerate(area.config.floors, 1)}
    laid = [(x, y, numbers[edit.floor]) for (x, y), edit in edits if edit.floor is not None]
    if not laid:
        return {}
    rows, columns, new = _samples(area, laid)
    floors = area.floors.copy()
    floors[rows, columns] = new
    return {"floors": floors}


def _cells(area: Area, edits: TileEdits) -> dict[str, Any]:
    if CHANNEL not in area.channels:
        return {}
    built = [(x, y, n) for (x, y), e in edits if (n := cell_under(area.config, e)) is not None]
    if not built:
        return {}
    rows, columns, new = _samples(area, built)
    cells = area.channels[CHANNEL].copy()
    cells[rows, columns] = new
    return {"channels": FrozenMap({**area.channels, CHANNEL: cells})}


def _placed(config: Config, edits: TileEdits) -> Objects:
    numbers = {rule.name: number for number, rule in enumerate(config.objects)}
    rows = [(numbers[edit.placed], x, y) for (x, y), edit in edits if edit.placed]
    placed = new_objects(config, *np.array(rows, np.int64).reshape(-1, 3).T)
    for index, edit in enumerate(edit for _, edit in edits if edit.placed):
        if edit.state and (rule := config.objects[rows[index][0]]).states:
            placed.states[index] = rule.state_index(state_under(rule, edit))
    return placed.joined()


def _survivors(
    area: Area, edits: dict[Tile, Edit], generated_biome: Callable[[int, int], Biome]
) -> Objects:
    config, objects, step = area.config, area.all_objects(), area.step
    owners, xs, ys = np.arange(len(objects)), objects.x, objects.y
    if config.overhang and step == 1:
        owners, xs, ys = covered_tiles(config, objects)
    keep, ground = np.ones(len(objects), np.bool_), area.rect.stretched(step)
    named = {biome.name: biome for biome in config.biomes}
    for index, x, y in zip(owners.tolist(), xs.tolist(), ys.tolist(), strict=True):
        if not (edit := edits.get((x, y))):
            continue
        if edit.cleared or edit.removed == objects.names[objects.kinds[index]]:
            keep[index] = False
        elif edit.biome:
            if ground.contains(x, y):
                grew_on = config.biomes[area.biomes[(y - area.y) // step, (x - area.x) // step]]
            else:
                grew_on = generated_biome(x, y)
            keep[index] &= footing(grew_on) == footing(named[edit.biome])
    return objects.select(keep)
