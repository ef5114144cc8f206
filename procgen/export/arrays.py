"""A map as NumPy arrays in an ``.npz`` file, which loads without pickle."""

import json
import zipfile
from pathlib import Path
from typing import BinaryIO

import numpy as np

from procgen.config.model import Config
from procgen.export.files import exporting
from procgen.export.workers import Arrays, Progress, checked_samples, gather, unwatched
from procgen.terrain.area import FIELD_PREFIX, Area, Objects
from procgen.terrain.names import known_name
from procgen.units import Rect
from procgen.world import World

MAX_SIDE = 4096  # samples


def write_npz(
    world: World,
    rect: Rect,
    path: Path,
    *,
    step: int = 1,
    field: str | None = None,
    objects: bool = True,
    progress: Progress = unwatched,
) -> None:
    """Write what `World.area` gives, indexed ``[y, x]`` from the lowest y; or just one field."""
    rect, step = checked_samples(rect, step, MAX_SIDE, "an npz map")
    if field is not None:
        field = known_name(field, world.config.fields, "field")
    with exporting(world, path) as (file,):
        arrays, found = gather(world, rect, step, lambda area: _grids(area, field), progress)
        arrays["origin"] = np.array([rect.x, rect.y])
        arrays["step"] = np.array(step)
        arrays["seed"] = np.array(str(world.seed))
        if field is None:
            arrays |= _names(world.config)
        if field is None and step == 1:
            features = [one.as_json() for one in world.features(*rect)]
            arrays["features"] = np.array(json.dumps(features))
        if field is None and objects:
            arrays |= _objects(world, found.within(rect.stretched(step)))
        _write_archive(file, arrays)


def _names(config: Config) -> Arrays:
    """What the numbers in the grids of biomes and floors mean."""
    arrays = {
        "biome_names": np.array([biome.name for biome in config.biomes]),
        "biome_colors": np.array([biome.color for biome in config.biomes], np.uint8),
    }
    if config.floors:
        arrays["floor_names"] = np.array([floor.name for floor in config.floors])
        arrays["floor_colors"] = np.array([floor.shown_color for floor in config.floors], np.uint8)
    return arrays


def _objects(world: World, found: Objects) -> Arrays:
    rules = world.config.objects
    arrays = {
        "object_names": np.array(found.names, np.str_),
        "objects": np.stack([found.kinds, found.x, found.y], axis=1),
    }
    if world.config.overhang:
        arrays["object_footprints"] = np.array([rule.footprint for rule in rules])
    if any(rule.states for rule in rules):
        arrays["object_states"] = found.states
    return arrays


def _write_archive(file: BinaryIO, arrays: Arrays) -> None:
    """As ``numpy.savez_compressed``, but for the fields.

    Deflating noise saves a seventh of its size, and takes many times as long as making it.
    """
    with zipfile.ZipFile(file, "w") as archive:
        for name, values in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            is_field = name.startswith(FIELD_PREFIX)
            entry.compress_type = zipfile.ZIP_STORED if is_field else zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as member:
                np.save(member, values, allow_pickle=False)


def _grids(area: Area, field: str | None) -> Arrays:
    if field is not None:
        return {FIELD_PREFIX + field: area.fields[field]}
    tiers = {"tiers": area.tiers} if area.config.cliffs else {}
    return dict(area.arrays(), depth=area.depth, solid=area.solid, **tiers)
