"""Reads tiles from a world in short steps, and caches the `TileShaderData` made from them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, product

import numpy as np

from procgen.arcade.ground.grid import DATA_SAMPLES, Square
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.tile_data import TileShaderData, apron, make_tile_data
from procgen.kernels.hashing import hash2
from procgen.lru import LruCache
from procgen.terrain.plans import Steps, finish
from procgen.units import WORLD, WORLD_LIMIT, BiomeIds, Floats, Rect, spans, square
from procgen.world import World

MOST_DATA_SQUARES = 96  # 130 kB each

_PROBES = 192
_PROBE_REACH = 768  # samples from the origin: near enough to be on a finite island
_FLAT = 1e-7  # a difference in elevation that is only rounding
_HIGHEST = 1e6  # heights are held within this, so that the shader meets no infinity or NaN


class TileDataCache:
    """The `TileShaderData` of the squares that were used last."""

    def __init__(self, world: World, palette: Palette) -> None:
        self._world, self._palette, self._height_scale = world, palette, HeightScale(world)
        self._smooth = world.config.look.style == "smooth"
        self._cached = LruCache[Square, TileShaderData](MOST_DATA_SQUARES)
        self._jobs: dict[Square, Steps[TileShaderData]] = {}  # the one that is half made, if any

    def __contains__(self, place: object) -> bool:
        return isinstance(place, Square) and place in self._cached

    def __iter__(self) -> Iterator[Square]:
        """The squares that are cached, a half-made one included."""
        return chain(dict(self._cached.items()), self._jobs)

    def __getitem__(self, place: Square) -> TileShaderData:
        """A square's data, made now if need be."""
        if data := self._cached.get(place):
            return data
        return finish(self._jobs.pop(place) if place in self._jobs else self._make(place))

    def advance(self, place: Square) -> None:
        """Take one short step toward having a square's data. Work on any other is given up."""
        steps = self._jobs.get(place) or self._make_gradually(place)
        self._jobs = {}  # a step that raises leaves a spent generator behind
        next(steps, None)
        if place not in self._cached:
            self._jobs = {place: steps}

    def forget(self, places: list[Square]) -> None:
        """Drop the squares whose tiles have changed."""
        for place in places:
            self._jobs.pop(place, None)
            self._cached.pop(place)

    def _make_gradually(self, place: Square) -> Steps[TileShaderData]:
        """`_make`, once the world has done its part in short steps, so that reading is quick."""
        tiles = place.tiles.grown(apron(place) * place.step)
        if place.step == 1:
            for x, y in tiles.in_units_of(DATA_SAMPLES).points():
                yield from self._world.prepare(square(x, y, DATA_SAMPLES))
        elif inside := tiles.overlap(WORLD):
            yield from self._world.plan(inside, place.step)
        return (yield from self._make(place))

    def _make(self, place: Square) -> Steps[TileShaderData]:
        samples = square(place.column, place.row, place.samples).grown(apron(place))
        biomes, elevation, flow = _sampled(self._world, samples, place.step)
        # Another thread may just have reloaded with more biomes. The next frame starts over.
        biomes = np.minimum(biomes, len(self._palette.biomes) - 1)
        yield
        heights = self._height_scale.heights(elevation, place.step)
        steps = make_tile_data(place, self._palette, self._smooth, biomes, heights, flow)
        data = self._cached[place] = yield from steps
        return data


def _sampled(world: World, samples: Rect, step: int) -> tuple[BiomeIds, Floats, Floats]:
    """Biomes, elevation and flow. Past the end of the world, its last samples go on."""
    last = WORLD_LIMIT // step
    if step == 1 and WORLD.overlap(samples) == samples:
        return _from_chunks(world, samples)
    x = np.arange(samples.x, samples.right).clip(-last, last)
    y = np.arange(samples.y, samples.top).clip(-last, last)
    inside = Rect.covering(x[0], y[0], x[-1], y[-1])
    area = world.area(inside.x * step, inside.y * step, inside.width, inside.height, step)
    index = ... if inside == samples else np.ix_(y - inside.y, x - inside.x)
    return area.biomes[index], area.fields["elevation"][index], area.flow[index]


def _from_chunks(world: World, tiles: Rect) -> tuple[BiomeIds, Floats, Floats]:
    """As `World.area` would give them, without the cost of every other field and the objects."""
    shape = tiles.height, tiles.width
    biomes, elevation = np.empty(shape, np.uint8), np.empty(shape, np.float32)
    flow = np.empty((*shape, 2), np.float32)
    size = world.chunk_size
    columns, rows = spans(tiles.x, tiles.width, size), spans(tiles.y, tiles.height, size)
    chunks = world.chunks_under(tiles)
    for (cy, to_y, from_y), (cx, to_x, from_x) in product(rows, columns):
        chunk, target, source = chunks[cx, cy], (to_y, to_x), (from_y, from_x)
        biomes[target], flow[target] = chunk.biomes[source], chunk.flow[source]
        elevation[target] = chunk.fields["elevation"][source]
    return biomes, elevation, flow


class HeightScale:
    """Measures elevation against the slope that is typical of this world.

    Hill shading then looks alike whatever the scale of a config's ``elevation``.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._typical: dict[int, float] = {}

    def heights(self, elevation: Floats, step: int) -> Floats:
        """Elevation in a unit by which a typical slope rises 1 from one sample to the next."""
        if step not in self._typical:
            self._typical[step] = self._typical_rise(step) / 2
        heights: Floats = np.fmin(np.fmax(elevation / self._typical[step], -_HIGHEST), _HIGHEST)
        return heights

    def _typical_rise(self, step: int) -> float:
        """The mean difference across two steps, where there is any."""
        reach = min(_PROBE_REACH * step, WORLD_LIMIT // 2)
        draws = hash2(0, np.arange(_PROBES), np.arange(2)[:, None]) / 2**32
        x, y = ((draws * 2 - 1) * reach).astype(np.int64)
        x, y = np.stack([x, x + 2 * step, x]), np.stack([y, y, y + 2 * step])
        elevation = self._world.fields_at(x, y, "elevation")
        rises = abs(elevation[1:] - elevation[0])
        rises = rises[np.isfinite(rises) & (rises > _FLAT)]
        return float(rises.mean()) if len(rises) else 1.0
