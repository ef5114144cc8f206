"""Sample a world, in order to say something about all of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from procgen.config.fields import ExternalField, PatchField, drawn_ground, positional_fields
from procgen.config.formula import COORDINATES
from procgen.kernels.hashing import hash2
from procgen.noise.seeds import derive
from procgen.terrain import Terrain
from procgen.terrain.plans import Steps, finish
from procgen.units import WORLD_LIMIT, Bools, Floats, Ints, Rect
from procgen.world.world import World

T = TypeVar("T")

EVERYWHERE = Rect.around(0, 0, 2**29)
NEAR_HOME = Rect.around(0, 0, 2048)
SEARCH_RADII = [2**power for power in range(4, 22)]  # tiles
POINTS_PER_RADIUS = 1024
POINTS_PER_LOOK = 8192
RELIEF_POINTS = 4096
RANGE_POINTS = 16384


def points_on(ground: Rect, count: int) -> tuple[Ints, Ints]:
    """The x and y of ``count`` tiles scattered evenly over ``ground``, the same every time."""
    key, index = derive(0, "survey"), np.arange(count, dtype=np.int64)
    across, up = hash2(key, index[None], np.array([[0], [1]])).astype(np.int64)
    return ground.x + (across * ground.width >> 32), ground.y + (up * ground.height >> 32)


def is_uniform(terrain: Terrain, name: str) -> bool:
    """Whether a field is alike everywhere: not from x, y or the game, nor from rare patches."""
    sources, fields = terrain.config.fields_behind([name]), terrain.config.fields
    others = ExternalField | PatchField
    return not any(s in COORDINATES or isinstance(fields[s], others) for s in sources)


def is_open_water(world: World, ground: Rect) -> bool:
    """Whether a look at some ground finds no land."""
    terrain = world.terrain
    found = terrain.thresholds.biomes(terrain.fields.at(*points_on(ground, POINTS_PER_LOOK)))
    return all(terrain.config.biomes[index].water for index in np.unique(found))


def home_ground(terrain: Terrain) -> Rect:
    """The ground that stands for the world.

    Noise is alike everywhere, so that is `EVERYWHERE`. But a formula over x and y can make one
    island in an endless sea: then it is the box around the biomes that are not found far away.
    A drawn map stands for itself.
    """
    fields = terrain.config.fields
    if drawn := drawn_ground(fields, fields):
        return drawn
    if any(isinstance(field, ExternalField) for field in fields.values()):
        return NEAR_HOME
    if not positional_fields(fields):
        return EVERYWHERE
    return _remembered(_search, terrain)


def field_range(terrain: Terrain, name: str) -> tuple[float, float]:
    """The values between which nearly all of the world lies, so that all its maps agree."""
    if isinstance(terrain.config.fields[name], PatchField):
        return 0.0, 1.0
    return _remembered(_measure_range, terrain, name)


def _measure_range(terrain: Terrain, name: str) -> tuple[float, float]:
    values = terrain.fields.at(*points_on(home_ground(terrain), RANGE_POINTS), [name])[name]
    low, high = np.quantile(values, [0.001, 0.999]).tolist()
    return low, high


def _remembered(measure: Callable[..., T], terrain: Terrain, *arguments: Hashable) -> T:
    """Measuring costs several times what a small map does, and a minimap asks for many."""
    result: T = finish(terrain.plans.steps(_at_once, measure, terrain, *arguments))
    return result


def _at_once(measure: Callable[..., T], *arguments: Hashable) -> Steps[T]:
    yield from ()
    return measure(*arguments)


def _search(terrain: Terrain) -> Rect:
    far_away = terrain.thresholds.biomes(terrain.fields.at(*points_on(EVERYWHERE, POINTS_PER_LOOK)))

    def unusual(x: Ints, y: Ints) -> Bools:
        return ~np.isin(terrain.thresholds.biomes(terrain.fields.at(x, y)), far_away)

    rings = [points_on(Rect.around(0, 0, r), POINTS_PER_RADIUS) for r in SEARCH_RADII]
    x, y = np.concatenate(rings, axis=1)
    hits = unusual(x, y)
    if not hits.any():
        return NEAR_HOME
    box = _box_around(x[hits], y[hits])
    # The rings' points lie about 1/16 of their distance apart, so the box may be that much short.
    margin = max(-box.x, -box.y, box.right, box.top) // 8 + 1
    more_x, more_y = points_on(box.grown(margin), POINTS_PER_LOOK)
    more = unusual(more_x, more_y)
    return _box_around(np.append(x[hits], more_x[more]), np.append(y[hits], more_y[more]))


def _box_around(x: Ints, y: Ints) -> Rect:
    return Rect.covering(int(x.min()), int(y.min()), int(x.max()), int(y.max()))


@dataclass(frozen=True)
class Relief:
    """The lie of a whole world's land. It is the same for every map of one world and step.

    Attributes:
        floor: The elevation of the deep sea bed.
        shore: The elevation of the coast.
        summit: The elevation of the high peaks.
        slope: The rise from one sample to the next that is shaded as a fair hillside.
    """

    floor: float
    shore: float
    summit: float
    slope: float


def measure_relief(world: World, step: int = 1) -> Relief:
    """The relief with samples ``step`` tiles apart, whatever the units of elevation."""
    return _remembered(_measure_relief, world.terrain, step)


def _measure_relief(terrain: Terrain, step: int) -> Relief:
    x, y = points_on(home_ground(terrain), RELIEF_POINTS)
    fields = terrain.fields.at(x, y)
    heights = fields["elevation"]
    is_water = np.array([biome.water for biome in terrain.config.biomes])
    wet = is_water[terrain.thresholds.biomes(fields)]
    beside = terrain.fields.at(np.minimum(x + step, WORLD_LIMIT), y, ["elevation"])["elevation"]
    floor, shore, summit = np.quantile(heights, [0.01, wet.mean(), 0.995]).tolist()
    land = ~wet if wet.mean() < 1 else wet
    return Relief(floor, shore, summit, _fair_slope((beside - heights)[land], summit - floor))


def _fair_slope(rises: Floats, span: float) -> float:
    rises = np.abs(rises[rises != 0])
    if not rises.size or span <= 0:
        return np.inf
    slope = float(np.quantile(rises, 0.8))
    # Samples so far apart that they skip whole hills show noise, not slopes: fade the shading.
    return slope * (1 + (6 * slope / span) ** 2)
