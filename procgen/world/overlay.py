"""What an edit means: how it changes the generated tile beneath it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from procgen.config.model import Biome
from procgen.terrain.area import Area, Objects, WorldObject
from procgen.units import Tile
from procgen.world.edits import Edit


def footing(biome: Biome) -> Literal["water", "wall", "land"]:
    """The kind of ground. An object outlasts a change of biome only within one kind."""
    if biome.water:
        return "water"
    return "wall" if biome.solid else "land"


def uproots(edit: Edit, name: str, grew_on: Biome, stands_on: Biome) -> bool:
    """Whether an edit takes away the generated object called ``name``."""
    return edit.cleared or edit.removed == name or footing(grew_on) != footing(stands_on)


def overlaid(area: Area, edits: Sequence[tuple[Tile, Edit]]) -> Area:
    """A generated area with the edits on its samples. Arrays that do not change are shared."""
    if not edits:
        return area
    edited = _with_biomes(area, edits)
    placed = [WorldObject(edit.placed, *tile) for tile, edit in edits if edit.placed]
    survivors = _survivors(area, edited, dict(edits))
    if placed:
        survivors = survivors.joined(Objects.of(area.objects.names, placed))
    return replace(edited, objects=survivors)


def _with_biomes(area: Area, edits: Sequence[tuple[Tile, Edit]]) -> Area:
    numbers = {biome.name: number for number, biome in enumerate(area.config.biomes)}
    laid = [(x, y, numbers[edit.biome]) for (x, y), edit in edits if edit.biome]
    if not laid:
        return area
    x, y, new = np.array(laid, np.int64).T
    rows, columns = (y - area.y) // area.step, (x - area.x) // area.step
    biomes, flow = area.biomes.copy(), area.flow.copy()
    biomes[rows, columns] = new
    dry = np.array([not biome.water for biome in area.config.biomes])[new]
    flow[rows[dry], columns[dry]] = 0
    return replace(area, biomes=biomes, flow=flow)


def _survivors(generated: Area, edited: Area, edits: dict[Tile, Edit]) -> Objects:
    objects, biomes, step = generated.objects, generated.config.biomes, generated.step
    keep = np.ones(len(objects), np.bool_)
    for index, tile in enumerate(zip(objects.x.tolist(), objects.y.tolist(), strict=True)):
        if edit := edits.get(tile):
            sample = (tile[1] - generated.y) // step, (tile[0] - generated.x) // step
            grew_on, stands_on = biomes[generated.biomes[sample]], biomes[edited.biomes[sample]]
            keep[index] = not uproots(edit, objects.names[objects.kinds[index]], grew_on, stands_on)
    return objects.select(keep)
