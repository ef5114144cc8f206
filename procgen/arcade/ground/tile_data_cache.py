"""Reads tiles from a world in short steps, and caches the shaders' data that is made from them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, count, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from procgen.arcade.ground.floor_data import make_floor_data
from procgen.arcade.ground.grid import DATA_SAMPLES, MARGIN, Square
from procgen.arcade.ground.palette import Palette
from procgen.arcade.ground.stacks import TiledSquare, tile_square, tiles_that_differ
from procgen.arcade.ground.tile_data import Bytes, TileShaderData, apron, make_tile_data
from procgen.kernels.hashing import hash2
from procgen.lru import LruCache
from procgen.terrain.plans import Steps, finish
from procgen.units import WORLD, WORLD_LIMIT, BiomeIds, Bools, Floats, Rect, spans, square
from procgen.world import World

MOST_DATA_SQUARES = 96  # 140 kB each; up to 120 kB more once edited, and 200 kB with tiled art

_PROBES = 192
_PROBE_REACH = 768  # samples from the origin: near enough to be on a finite island
_FLAT = 1e-7  # a difference in elevation that is only rounding
_HIGHEST = 1e6  # heights are held within this, so that the shader meets no infinity or NaN


_versions = count(1)


class Tiles(NamedTuple):
    """What is drawn of a rectangle of samples. Layers that the config lacks are None."""

    biomes: BiomeIds
    elevation: Floats
    flow: Floats
    floors: Bytes | None
    tiers: BiomeIds | None

    def has_ground_of(self, other: Tiles) -> bool:
        """Whether they differ in floors alone. No edit changes the elevation."""
        return np.array_equal(self.biomes, other.biomes) and np.array_equal(self.flow, other.flow)


class SquareData(NamedTuple):
    """All that the pages of a square are baked from.

    Attributes:
        ground: For the land and the water.
        floors: See `make_floor_data`.
        tiled: The user's tiled art, for the same samples. An overview has none.
        version: Higher than that of any data made earlier.
        changed: For the ground and for the floors, the version in which each sample last changed.
            None until the square is edited.
        tiles: What it was made from, kept only once it is edited.
    """

    ground: TileShaderData
    floors: Bytes | None
    tiled: TiledSquare
    version: int
    changed: NDArray[np.uint32] | None = None
    tiles: Tiles | None = None


class TileDataCache:
    """The data of the squares that were used last."""

    def __init__(self, world: World, palette: Palette) -> None:
        self._world, self._palette, self._height_scale = world, palette, HeightScale(world)
        self._smooth = world.config.look.style == "smooth"
        self._cached = LruCache[Square, SquareData](MOST_DATA_SQUARES)
        self._stale: set[Square] = set()  # cached, and edited since
        self._jobs: dict[Square, Steps[SquareData]] = {}  # the one that is half made, if any

    def __contains__(self, place: object) -> bool:
        return isinstance(place, Square) and place in self._cached and place not in self._stale

    def __iter__(self) -> Iterator[Square]:
        """The squares that are cached, a half-made one included."""
        return chain(dict(self._cached.items()), self._jobs)

    def __getitem__(self, place: Square) -> SquareData:
        """A square's data, made now if need be."""
        if place not in self._stale and (data := self._cached.get(place)):
            return data
        return finish(self._jobs.pop(place) if place in self._jobs else self._make(place))

    def advance(self, place: Square) -> None:
        """Take one short step toward having a square's data. Work on any other is given up."""
        steps = self._jobs.get(place) or self._make_gradually(place)
        self._jobs = {}  # a step that raises leaves a spent generator behind
        next(steps, None)
        if place not in self:
            self._jobs = {place: steps}

    def invalidate(self, places: list[Square]) -> None:
        """Note the squares whose tiles may have changed."""
        for place in places:
            self._jobs.pop(place, None)
        self._stale = {place for place in (*self._stale, *places) if place in self._cached}

    def _make_gradually(self, place: Square) -> Steps[SquareData]:
        """`_make`, once the world has done its part in short steps, so that reading is quick."""
        tiles = place.tiles.grown(apron(place) * place.step)
        if place.step == 1:
            for x, y in tiles.in_units_of(DATA_SAMPLES).points():
                yield from self._world.prepare(square(x, y, DATA_SAMPLES))
        elif inside := tiles.overlap(WORLD):
            yield from self._world.plan(inside, place.step)
        return (yield from self._make(place))

    def _make(self, place: Square) -> Steps[SquareData]:
        """Of an edited square, only the layers whose tiles differ are made again."""
        samples = square(place.column, place.row, place.samples).grown(apron(place))
        tiles = _sampled(self._world, samples, place.step)
        # Another thread may just have reloaded with more rules. The next frame starts over.
        palette, old = self._palette, self._cached.get(place)
        biomes = np.minimum(tiles.biomes, len(palette.biomes) - 1)
        yield
        if old and old.tiles and tiles.has_ground_of(old.tiles):
            ground = old.ground
        else:
            heights = self._height_scale.heights(tiles.elevation, place.step)
            steps = make_tile_data(
                place, palette, self._smooth, biomes, heights, tiles.flow, tiles.tiers
            )
            ground = yield from steps
        floors = None
        if old and old.tiles and ground is old.ground and np.all(old.tiles.floors == tiles.floors):
            floors = old.floors
        elif tiles.floors is not None and tiles.floors.any():
            yield
            ids = np.minimum(tiles.floors, len(palette.floors))
            floors = make_floor_data(place, ids, biomes, palette, self._smooth)
        tiled = TiledSquare()
        if palette.art.tiler and not place.is_overview:
            yield
            tiled = yield from tile_square(self._world, palette.art, place.tiles.grown(MARGIN))
        data = SquareData(ground, floors, tiled, next(_versions))
        data = self._cached[place] = _as_edit_of(old, data, tiles) if old else data
        self._stale.discard(place)
        return data


def _as_edit_of(old: SquareData, new: SquareData, tiles: Tiles) -> SquareData:
    """Note in new data which of its samples differ from the old."""
    shape = 2, *new.ground.tint.shape[:2]
    changed = np.full(shape, old.version, np.uint32) if old.changed is None else old.changed
    if old.ground is not new.ground:  # floors follow the shore, and lie in the shadows of walls
        for before, after in zip(*map(list, (old.ground, new.ground)), strict=True):
            changed[:, _differs(before, after)] = new.version
    if old.floors is not new.floors:
        changed[1, _differs(old.floors, new.floors)] = new.version
    for versions, before, after in zip(changed, old.tiled, new.tiled, strict=True):
        versions[tiles_that_differ(before, after)] = new.version
    return new._replace(changed=changed, tiles=tiles)


def _differs(before: np.ndarray | None, after: np.ndarray | None) -> Bools | bool:
    """Which samples differ in any of their four components. All do, if a layer came or went."""
    if before is None or after is None:
        return before is not after
    differs: Bools = np.not_equal(before, after, order="C").view(np.uint32)[..., 0] != 0
    return differs


def _sampled(world: World, samples: Rect, step: int) -> Tiles:
    """Past the end of the world, its last samples go on."""
    last = WORLD_LIMIT // step
    if step == 1 and WORLD.overlap(samples) == samples:
        return _from_chunks(world, samples)
    x = np.arange(samples.x, samples.right).clip(-last, last)
    y = np.arange(samples.y, samples.top).clip(-last, last)
    inside = Rect.covering(x[0], y[0], x[-1], y[-1])
    area = world.area(inside.x * step, inside.y * step, inside.width, inside.height, step)
    index = ... if inside == samples else np.ix_(y - inside.y, x - inside.x)
    floors = area.floors[index] if area.config.floors else None
    tiers = area.tiers[index] if area.config.cliffs else None
    elevation = area.fields["elevation"][index]
    return Tiles(area.biomes[index], elevation, area.flow[index], floors, tiers)


def _from_chunks(world: World, tiles: Rect) -> Tiles:
    """As `World.area` would give them, without the cost of every other field and the objects."""
    shape = tiles.height, tiles.width
    biomes, elevation = np.empty(shape, np.uint8), np.empty(shape, np.float32)
    flow = np.empty((*shape, 2), np.float32)
    floors = np.empty(shape, np.uint8) if world.config.floors else None
    tiers = np.empty(shape, np.uint8) if world.config.cliffs else None
    size = world.chunk_size
    columns, rows = spans(tiles.x, tiles.width, size), spans(tiles.y, tiles.height, size)
    chunks = world.chunks_under(tiles)
    for (cy, to_y, from_y), (cx, to_x, from_x) in product(rows, columns):
        chunk, target, source = chunks[cx, cy], (to_y, to_x), (from_y, from_x)
        biomes[target], flow[target] = chunk.biomes[source], chunk.flow[source]
        elevation[target] = chunk.fields["elevation"][source]
        if floors is not None:
            floors[target] = chunk.floors[source]
        if tiers is not None:
            tiers[target] = chunk.tiers[source]
    return Tiles(biomes, elevation, flow, floors, tiers)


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
