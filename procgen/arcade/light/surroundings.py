"""What light needs to know of the world near a view: what shines, what stops it, and the water."""

from __future__ import annotations

import math
import time
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Texture2D
from numpy.typing import NDArray

from procgen.arcade.gpu import make_texture
from procgen.art.lights import Emission, biome_light, object_light
from procgen.config.model import Config, ObjectRule
from procgen.config.tiled.contents import BLOCKS_SIGHT, FLOORED
from procgen.kernels.hashing import hash2
from procgen.lru import LruCache
from procgen.terrain.area import Area
from procgen.units import WORLD, Bools, Doubles, Ints, Rect, Tile, square
from procgen.world import World

# The columns of a row of lights. Lengths are in tiles.
PLACE = slice(0, 2)  # on the ground, from an origin near the view
RADIUS = 2
COLOR = slice(3, 6)  # times the intensity
FLICKER = 6
PHASE = 7  # of the flicker, 0..1
HEIGHT = 8  # of the flame above its place
HALO = 9  # the radius of the bright spot that lets the flame itself be seen
LIGHT_FLOATS = 10

# The channels of a tile.
WALL, WATER, OPEN_WATER, BIOME = range(4)

_SQUARE_TILES = 32
_SPARE_SQUARES = 256
_KEPT_VIEWS = 4
_SNAP = 16  # tiles; so that one `Surroundings` serves for many frames
_CLOSE_VIEW = 20_000  # tiles; a view of no more is never drawn with a light missing
_CATCH_UP = 0.002  # seconds that a wider view may spend on what it lacks, in each frame
_HALO = 0.9  # tiles, for an object of size 1
_BEFORE_A_WALL = 0.4  # tiles south of a building at which its light lies
_WINDOW_HEIGHT = 1.0  # tiles
_SELF_LIT = 0.7  # of the brightest light: as much as daylight, so that lava keeps its own color
_CRACK = 64  # of 255: enough wall that a filtered sample stops a ray at the corner
_HASH_KEY = 0x11647


def light_row(light: Emission, x: float, y: float, height: float, halo: float) -> list[float]:
    """One light's columns, with a phase of 0."""
    color = (part / 255 * light.intensity for part in light.color)
    return [x, y, light.radius, *color, light.flicker, 0, height, halo]


class LightRules:
    """A config's lights, as tables.

    Attributes:
        biomes: The light of each biome that has one, by its index.
        reach: How many tiles from its own tile any of them is seen.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self.biomes = {n: light for n, b in enumerate(config.biomes) if (light := biome_light(b))}
        by_name = {rule.name: rule for rule in config.objects}
        counts = np.array([1 + len(rule.states) for rule in config.objects], np.int64)
        self._firsts = np.cumsum(counts) - counts
        rules = [rule.in_state(n) for rule in config.objects for n in range(1 + len(rule.states))]
        self._own = _table(rules)
        self._roofs = _table([by_name.get(rule.roof or "") for rule in rules])
        rows = np.concatenate([self._own, self._roofs])
        reaches = rows[:, RADIUS] + abs(rows[:, PLACE]).max(axis=1) + abs(rows[:, HEIGHT])
        self.reach = math.ceil(max([0, *reaches, *(one.radius for one in self.biomes.values())]))
        channels = [
            (biome.solid and not biome.water, biome.water and n not in self.biomes, 0, 0)
            for n, biome in enumerate(config.biomes)
        ]
        self._channels = np.array(channels, np.uint8) * np.uint8(255)

    def lights_in(self, area: Area) -> tuple[Doubles, Ints]:
        """Rows placed from the area's corner; and each one's tile, and whether it is a roof's."""
        objects, lights, owners = area.objects, [], []
        numbers = self._firsts[objects.kinds] + objects.states
        for is_roof, table in enumerate((self._own, self._roofs)):
            lit = np.flatnonzero(table[numbers, RADIUS])
            rows, x, y = table[numbers[lit]], objects.x[lit], objects.y[lit]
            rows[:, PLACE] += np.column_stack([x - area.x, y - area.y])
            rows[:, PHASE] = hash2(_HASH_KEY, x, y) / 2**32
            lights.append(rows)
            owners.append(np.column_stack([x, y, np.full(len(x), is_roof)]))
        return np.concatenate(lights), np.concatenate(owners)

    def tiles_of(self, area: Area) -> NDArray[np.uint8]:
        """The four channels of each tile."""
        tiles = self._channels[area.biomes]
        tiles[area.layout_has(FLOORED)] = 0
        tiles[area.covered_by(_is_wall) | area.layout_has(BLOCKS_SIGHT), WALL] = 255
        tiles[..., OPEN_WATER] = tiles[..., WATER] * (area.floors == 0)
        tiles[..., BIOME] = area.biomes
        return tiles


def _is_wall(rule: ObjectRule) -> bool:
    """A tree stops sight too, but the shadow of its square tile would not look like its own."""
    return rule.stops_sight and bool(rule.connects)


def _table(rules: list[ObjectRule | None] | list[ObjectRule]) -> Doubles:
    """A row for each rule, placed from its tile's corner. One with no light has a radius of 0."""
    table = np.zeros((len(rules), LIGHT_FLOATS))
    for row, rule in zip(table, rules, strict=True):
        if rule and (light := object_light(rule)):
            (width, depth), (east, north) = rule.footprint, light.offset
            x, y, halo = width / 2 + east, depth / 2, _HALO * math.sqrt(rule.size)
            if rule.solid and depth > 1 and not any(light.offset):  # a house, lit from within
                row[:] = light_row(light, x, -_BEFORE_A_WALL, _WINDOW_HEIGHT, 0)
            else:
                row[:] = light_row(light, x, y, north, halo)
    return table


@dataclass(eq=False)
class _Square:
    corner: Tile
    lights: Doubles
    owners: Ints
    tiles: NDArray[np.uint8]


class Surroundings:
    """A rectangle of the world, ready to be lit frame after frame.

    Attributes:
        rect: Its tiles. Places are counted from its corner.
        lights: A row for each object that shines.
        owners: For each of those, its object's x and y, and 1 if it is its roof that shines.
        tiles: A texture of the channels of each tile.
        glow: A texture of the light that biomes cast on each tile; None if there is none.
    """

    def __init__(
        self, ctx: ArcadeContext, rect: Rect, squares: tuple[_Square, ...], rules: LightRules
    ) -> None:
        self.rect = rect
        tiles = np.zeros((rect.height, rect.width, 4), np.uint8)
        is_known = np.zeros(tiles.shape[:2], np.bool_)
        lights, owners = [np.zeros((0, LIGHT_FLOATS))], [np.zeros((0, 3), np.int64)]
        for one in squares:
            own = Rect(*one.corner, *one.tiles.shape[1::-1])
            if shared := own.overlap(rect):
                tiles[shared.slices_in(rect)] = one.tiles[shared.slices_in(own)]
                is_known[shared.slices_in(rect)] = True
            lights.append(one.lights.copy())
            lights[-1][:, PLACE] += own.x - rect.x, own.y - rect.y
            owners.append(one.owners)
        self.lights, self.owners = np.concatenate(lights), np.concatenate(owners)
        walls = tiles[..., WALL] > 0
        self._sums = {channel: _summed(tiles[..., channel] > 0) for channel in (WALL, WATER)}
        tops = np.where(walls, np.arange(1, rect.height + 1)[:, None], -rect.height)
        self._wall_tops = np.maximum.accumulate(tops)
        tiles[_at_a_crack(walls), WALL] = _CRACK
        self.tiles = make_texture(ctx, rect.width, rect.height, tiles.tobytes())
        self.glow: Texture2D | None = None
        sources = [(is_known & (tiles[..., BIOME] == n), one) for n, one in rules.biomes.items()]
        if glows := [_glow(at, walls, one) for at, one in sources if at.any()]:
            glow = (np.max(glows, axis=0).clip(0, 1) * 255).astype(np.uint8)
            self.glow = make_texture(ctx, rect.width, rect.height, glow.tobytes())

    def room_south_of(self, places: Doubles) -> Doubles:
        """How many tiles lie between each of some places and the next wall to its south."""
        x, y = places.clip(0, (self.rect.width - 1, self.rect.height - 1)).astype(np.intp).T
        room: Doubles = places[:, 1] - self._wall_tops[y, x]
        return room

    def has(self, channel: int, middles: Doubles, radii: Doubles) -> Bools:
        """Whether each of some boxes touches a tile that is a `WALL`, or is `WATER`."""
        size, sums = (self.rect.width, self.rect.height), self._sums[channel]
        left, bottom = np.floor(middles - radii).clip(0, size).astype(np.intp).T
        right, top = np.ceil(middles + radii).clip(0, size).astype(np.intp).T
        found: Bools = sums[top, right] + sums[bottom, left] > sums[top, left] + sums[bottom, right]
        return found


def _at_a_crack(walls: Bools) -> Bools:
    """The open tiles on both sides of each corner at which two walls only just meet."""
    corners = walls[:-1, :-1], walls[1:, 1:], walls[:-1, 1:], walls[1:, :-1]
    is_crack = (corners[0] == corners[1]) & (corners[2] == corners[3]) & (corners[0] != corners[2])
    cracks = np.pad(is_crack, 1)
    beside: Bools = cracks[:-1, :-1] | cracks[1:, 1:] | cracks[:-1, 1:] | cracks[1:, :-1]
    return beside & ~walls


def _summed(mask: Bools) -> NDArray[np.int32]:
    """A summed-area table."""
    sums = np.zeros((mask.shape[0] + 1, mask.shape[1] + 1), np.int32)
    sums[1:, 1:] = mask.cumsum(0, np.int32).cumsum(1, np.int32)
    return sums


def _glow(sources: Bools, walls: Bools, light: Emission) -> Doubles:
    """A biome's light on each tile, as RGBA. It spreads around walls, and lights their faces."""
    height, width = sources.shape
    distance = np.where(sources, np.float32(0), np.float32(light.radius))
    passed_on = np.full((height + 2, width + 2), light.radius, np.float32)
    stops = np.where(walls & ~sources, np.float32(light.radius), np.float32(0))
    for _ in range(math.ceil(light.radius)):
        passed_on[1:-1, 1:-1] = distance + stops
        beside = np.minimum(passed_on[:, :-2], passed_on[:, 2:])
        straight = np.minimum(beside[1:-1], np.minimum(passed_on[:-2], passed_on[2:])[:, 1:-1])
        slanting = np.minimum(beside[:-2], beside[2:]) + np.float32(math.sqrt(2))
        distance = np.minimum(distance, np.minimum(straight + 1, slanting))
    color = np.array([*light.color, 255], np.float32) / 255 * light.intensity * _SELF_LIT
    glow: Doubles = (1 - distance / light.radius)[..., None] ** 1.5 * color
    glow[sources] = np.maximum(color, _SELF_LIT * min(light.intensity, 1))
    return glow


class SurroundingsCache:
    """Reads a world in squares, and follows its edits and reloads."""

    def __init__(self, ctx: ArcadeContext, world: World) -> None:
        self._ctx, self._world, self._revision = ctx, world, world.revision
        self._rules = LightRules(world.config)
        self._squares = LruCache[Tile, _Square](_SPARE_SQUARES)
        self._views = LruCache[Hashable, Surroundings](_KEPT_VIEWS)

    def around(self, tiles: Rect, reach: float) -> Surroundings:
        """All that can light some tiles, when a sprite's light may come from ``reach`` outside."""
        self._follow_world()
        margin = max(self._rules.reach, math.ceil(reach)) + 1
        rect = tiles.grown(margin).in_units_of(_SNAP).scaled(_SNAP)
        keys = list(rect.in_units_of(_SQUARE_TILES).points())
        self._squares.capacity = max(self._squares.capacity, len(keys) + _SPARE_SQUARES)
        if missing := [key for key in keys if not self._squares.get(key)]:
            self._read(missing, at_once=tiles.width * tiles.height <= _CLOSE_VIEW)
        squares = tuple(filter(None, map(self._squares.get, keys)))
        return self._views.fetch(
            (rect, squares), lambda: Surroundings(self._ctx, rect, squares, self._rules)
        )

    def _follow_world(self) -> None:
        revision = self._world.revision  # first, so that another thread's edit is not passed over
        if revision == self._revision:
            return
        changes, self._revision = self._world.changes_since(self._revision), revision
        if changes is None:
            self._rules = LightRules(self._world.config)
            self._squares.clear()
            self._views.clear()
        overhang = self._rules.config.overhang
        edited = {rect.grown(overhang).in_units_of(_SQUARE_TILES) for rect in changes or ()}
        for key, _ in self._squares.items():
            if any(rect.contains(*key) for rect in edited):
                self._read_square(key)

    def _read(self, keys: list[Tile], at_once: bool) -> None:
        deadline = math.inf if at_once else time.perf_counter() + _CATCH_UP
        for key in keys:
            for _ in self._world.prepare(square(*key, _SQUARE_TILES)):
                if time.perf_counter() > deadline:
                    return
            self._read_square(key)
            if time.perf_counter() > deadline:
                return

    def _read_square(self, key: Tile) -> None:
        if rect := square(*key, _SQUARE_TILES).overlap(WORLD):
            area, rules = self._world.area(*rect), self._rules
            if area.config is rules.config:  # or else another thread has just reloaded
                self._squares[key] = _Square(rect[:2], *rules.lights_in(area), rules.tiles_of(area))
