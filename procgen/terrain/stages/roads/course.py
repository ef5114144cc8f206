"""The rough course of a way across country, found on a grid of every eighth tile.

A sample's cost depends on its own ground alone, so two roads that are going the same way find the
same samples, and merge.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.kernels.hashing import hash2
from procgen.noise import Noise
from procgen.terrain.area import Area
from procgen.terrain.masks import grown
from procgen.terrain.paths.grid import finding_cheapest_path
from procgen.terrain.plans import Steps
from procgen.terrain.stage import Region
from procgen.terrain.stages.objects import densities
from procgen.terrain.stages.rivers import RiverStage
from procgen.terrain.thresholds import spread_points
from procgen.units import Bools, Doubles, Ints, Rect, Tile

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

STEP = 8  # tiles between samples
CORRIDOR = 80  # tiles that a road may stray from the line between two sites. Their gates are within
MARGIN = 16  # tiles of a leg's window around its course
_LEG_SAMPLES = 6, 14  # between two stops: at least, and at most

_HEIGHT_SAMPLES = 1024
_SWERVES = Noise(1, scale=56, octaves=1), Noise(2, scale=56, octaves=1)

# What a sample costs.
_OPEN = 20
_WANDER = 14  # at most, at random
_WOODS = 160  # for one solid object to a tile
_HEIGHT, _SLOPE = 20, 900  # for the whole range of the world's elevation
_CLIFF, _SHORE, _BUILT = 50, 25, 400
_RIVER, _RIVER_A_TILE = 70, 12


class Course(NamedTuple):
    """A smooth line, and where it is cut into legs that are each fitted to the real ground."""

    tiles: Ints  # [n, 2], each next to the last
    stops: list[int]  # indices into `tiles`, the first and the last included
    windows: list[Rect]  # the ground that each leg may use


def _distance_to_line(x: Ints, y: Ints, start: Tile, end: Tile) -> Doubles:
    """From tiles to the straight line between two others."""
    run_x, run_y = end[0] - start[0], end[1] - start[1]
    x, y = x - start[0], y - start[1]
    along = np.clip((x * run_x + y * run_y) / max(run_x * run_x + run_y * run_y, 1), 0, 1)
    off_x, off_y = x - along * run_x, y - along * run_y
    return np.asarray(np.sqrt(off_x * off_x + off_y * off_y))


def find_course(
    terrain: "Terrain",
    region: Region,
    ends: tuple[Tile, Tile],
    line: tuple[Tile, Tile],
    built: Sequence[Rect],
    stray: int,
) -> Steps[Course | None]:
    """The cheapest course that keeps out of standing water, and if it can off ``built`` ground.

    It stays within ``stray`` tiles of a line.
    """
    start, end = ends
    grid = Rect(*line[0], 1, 1).union(Rect(*line[1], 1, 1)).grown(stray).in_units_of(STEP)
    corner = np.array(grid[:2]) * STEP + STEP // 2
    samples = grid._replace(x=int(corner[0]), y=int(corner[1]))
    area = yield from region.generating(samples, STEP, until="cliffs", fields=())
    costs, is_rough = yield from _costs(terrain, area, grid)
    yield
    for rect in built:
        if part := rect.in_units_of(STEP).overlap(grid):
            costs[part.slices_in(grid)] += _BUILT * (costs[part.slices_in(grid)] > 0)
            is_rough[part.slices_in(grid)] = True
    rows, columns = np.ogrid[: grid.height, : grid.width]
    costs *= _distance_to_line(corner[0] + STEP * columns, corner[1] + STEP * rows, *line) <= stray
    first, last = ((x // STEP - grid.x, y // STEP - grid.y) for x, y in (start, end))
    costs[first[::-1]] = costs[last[::-1]] = _OPEN
    if (path := (yield from finding_cheapest_path(costs, first, last))) is None:
        return None
    stops = [0]
    for index, (x, y) in enumerate(path[: -_LEG_SAMPLES[0] // 2]):
        if index - stops[-1] >= _LEG_SAMPLES[int(is_rough[y, x])]:
            stops.append(index)
    points = np.array([start - corner, *(STEP * np.array(path[1:-1]).reshape(-1, 2)), end - corner])
    bent = points.astype(np.float64)
    bent[1:-1] += _swerves(*(points[1:-1] + corner).T)
    return _smoothed(bent, [*stops, len(points) - 1], corner)


def _costs(terrain: "Terrain", area: Area, grid: Rect) -> Steps[tuple[Ints, Bools]]:
    """Each sample's cost, 0 where there is no way; and which are no place for a stop."""
    config, heights = area.config, area.fields["elevation"].astype(np.float64)
    low, high = yield from terrain.plans.steps(_usual_heights, terrain)
    heights = (heights - low) / (high - low or 1)
    slopes = sum(abs(np.gradient(heights, axis=axis)) for axis in (0, 1))
    trees = np.zeros(len(config.biomes))
    for rule in (rule for rule in config.objects if rule.natural and rule.solid):
        trees += densities(config, rule) / (rule.spacing * rule.spacing)
    rows, columns = np.ogrid[grid.y : grid.top, grid.x : grid.right]
    costs = _HEIGHT * heights.clip(0, 1) + np.minimum(_SLOPE * slopes, _CLIFF)
    costs = (costs + _WOODS * np.minimum(trees, 1)[area.biomes]).astype(np.int64) + _OPEN
    costs += hash2(0, columns // 3, rows // 3).astype(np.int64) % _WANDER
    cliffs, river = np.zeros(heights.shape, np.bool_), np.zeros(heights.shape, np.int64)
    cliffs[1:] |= area.tiers[1:] != area.tiers[:-1]
    cliffs[:, 1:] |= area.tiers[:, 1:] != area.tiers[:, :-1]
    if rivers := terrain.stage(RiverStage):
        courses = yield from rivers.prepare_tiles(terrain, grid.scaled(STEP))
        x, y = ((courses.start[:, None] + np.floor(courses.points).astype(np.int64)) // STEP).T
        widths, inside = (2 * courses.radius.T).astype(np.int64), grid.contains(x, y)
        at = y[inside] - grid.y, x[inside] - grid.x
        np.maximum.at(river, at, _RIVER + _RIVER_A_TILE * widths[inside])
    is_flowing = area.flow.any(axis=2) & (grown(river > 0))
    shut = (area.water | area.solid) & ~is_flowing
    costs += (
        _CLIFF * cliffs
        + _SHORE * grown(shut | (river > 0))
        + np.maximum(river, _RIVER * is_flowing)
    )
    return costs * ~shut, grown(shut | cliffs | is_flowing | (river > 0))


def _usual_heights(terrain: "Terrain") -> Steps[list[float]]:
    """The elevations that all but a little of the world lies between."""
    x, y = spread_points(_HEIGHT_SAMPLES, key=0, home=terrain.fields.home_of("elevation"))
    heights = np.sort((yield from terrain.fields.steps_at(x, y, ["elevation"]))["elevation"])
    return [float(heights[end * _HEIGHT_SAMPLES // 32]) for end in (1, 31)]


def _swerves(x: Ints, y: Ints) -> Doubles:
    """How far a course is pushed aside at some tiles: alike for all, so that roads still merge."""
    return np.transpose([(noise.at(x, y).astype(np.float64) * 2 - 1) * STEP for noise in _SWERVES])


def _smoothed(points: Doubles, stops: list[int], corner: Ints) -> Course:
    for _ in range(3):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    each = 4 * STEP  # places on the line between two points: enough that no tile is skipped
    along = np.arange(each)[:, None] / each
    line = points[:-1, None] + (points[1:] - points[:-1])[:, None] * along
    tiles = np.floor(np.concatenate([line.reshape(-1, 2), points[-1:]]) + 0.5).astype(np.int64)
    is_new = np.concatenate([[True], (tiles[1:] != tiles[:-1]).any(axis=1)])
    tiles, stops = tiles[is_new] + corner, (is_new.cumsum() - 1)[np.array(stops) * each].tolist()
    parts = (tiles[first : last + 1] for first, last in pairwise(stops))
    boxes = (
        Rect.covering(*part.min(axis=0).tolist(), *part.max(axis=0).tolist()) for part in parts
    )
    return Course(tiles, stops, [box.grown(MARGIN) for box in boxes])
