"""Gathers the lights of one view, and hands them to the light map at each step of a frame."""

from __future__ import annotations

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from arcade import ArcadeContext, BasicSprite

from procgen.arcade.ground import Ground
from procgen.arcade.ground.painter import Quality
from procgen.arcade.light.light_map import POOL, SHADOWED_POOL, SHEEN, SPOT, LightMap, ellipses
from procgen.arcade.light.sky import darkness_of
from procgen.arcade.light.surroundings import (
    COLOR,
    FLICKER,
    HALO,
    HEIGHT,
    LIGHT_FLOATS,
    PHASE,
    PLACE,
    RADIUS,
    WALL,
    WATER,
    Surroundings,
    SurroundingsCache,
    light_row,
)
from procgen.arcade.light.windows import Windows
from procgen.arcade.scenery import SpritePose
from procgen.arcade.scenery.batch import Batch, Detail, Looks
from procgen.arcade.scenery.quads import TINT
from procgen.arcade.view import View
from procgen.art.lights import Emission
from procgen.art.palette import RGB
from procgen.units import Doubles, Floats, Ints, Point, Rect
from procgen.world import World

_PIXELS_PER_TEXEL = {"high": 11, "medium": 11, "low": 16}  # of the light map
_PIXELS_PER_STEP = {"high": 2, "medium": 3, "low": 4}  # of the light on the screen
_FINEST = 8  # texels a tile
_FULL_GAIN = 0.6  # the darkness from which lights are at their brightest
_FLICKER_RATES = np.array([7.3, 12.1, 19.7])  # radians a second
_FLICKER_DEPTH = 0.13  # of the brightness, for each of those at a flicker of 1
_WHITENESS = 0.6  # of a spot: a flame is painted in its own color already
_WINDOW_SPOT = 0.8  # tiles
_WINDOW_COLOR = np.array([1.25, 1.0, 0.7])
_HIDDEN = 0.4  # the opacity below which an object's light dims: a roof is over it
_LEAST_STREAK_ZOOM = 8  # pixels a tile
_CALM_STREAK, _RIPPLED_STREAK = 0.62, 1.3  # tiles to each side that a reflection may reach
_SHEEN_WIDTH = 0.9  # likewise for its glow in the light map, which is all of it at low quality
_STREAK_LENGTH = 1.8  # tiles, times the root of the light's radius
_LARGEST_HALO = 1.5  # tiles, around a sprite
_GOLDEN = 0.618  # spreads the phases of sprites


class LightRenderer:
    """Holds what lighting needs from one frame to the next."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._map = LightMap(ctx)
        self._windows = Windows()
        self._cache: tuple[World, SurroundingsCache] | None = None
        self._phases = WeakKeyDictionary[BasicSprite, float]()
        self._sprites_seen = 0

    def begin(
        self,
        world: World,
        view: View,
        ambient: RGB,
        sprites: Sequence[tuple[SpritePose, Emission]],
        time: float,
    ) -> LitView:
        """Find the lights that reach a view."""
        darkness = darkness_of(ambient)
        gain = min(darkness / _FULL_GAIN, 1) * Detail.of(view).opacity  # gone with the objects
        if not gain:
            return LitView(self._map, self._windows, view, ambient, 0, None, np.zeros(0), time)
        if not self._cache or self._cache[0] is not world:
            self._cache = world, SurroundingsCache(self._ctx, world)
        reach = max((light.radius for _, light in sprites), default=0)
        near = self._cache[1].around(view.tiles, reach)
        lights = np.concatenate([near.lights, self._rows_of(sprites, near.rect)])
        waves = np.sin(time * _FLICKER_RATES + lights[:, PHASE, None] * _FLICKER_RATES * 100)
        lights[:, COLOR] *= (1 + _FLICKER_DEPTH * lights[:, FLICKER] * waves.sum(axis=1))[:, None]
        return LitView(self._map, self._windows, view, ambient, gain, near, lights, time)

    def _rows_of(self, sprites: Sequence[tuple[SpritePose, Emission]], origin: Rect) -> Doubles:
        rows = []
        for pose, light in sprites:
            sprite = pose.sprite
            x, y = pose.stance[:2] if pose.stance else (pose.x, pose.y)
            intensity = light.intensity * min(pose.opacity, 1) * sprite.alpha / 255
            height = pose.y + pose.lift - y
            halo = min(abs(sprite.height) / pose.tile_size, light.radius / 2, _LARGEST_HALO)
            light = light._replace(intensity=intensity)
            row = light_row(light, x - origin.x, y - origin.y, height, halo)
            if sprite not in self._phases:
                self._sprites_seen += 1
                self._phases[sprite] = self._sprites_seen * _GOLDEN % 1
            row[PHASE] = self._phases[sprite]
            rows.append(row)
        table = np.array(rows, np.float64).reshape(-1, LIGHT_FLOATS)
        return table[np.isfinite(table).all(axis=1)]


class LitView:
    """One view in one frame. Call `reflect`, `overlay` and `finish` in turn.

    With no gain it has no surroundings, and only ambient light.
    """

    def __init__(
        self,
        light_map: LightMap,
        windows: Windows,
        view: View,
        ambient: RGB,
        gain: float,
        near: Surroundings | None,
        lights: Doubles,
        time: float,
    ) -> None:
        self._map, self._windows, self._view, self._time = light_map, windows, view, time
        self._ambient, self._gain, self._near, self._lights = ambient, gain, near, lights
        self._shown = np.ones(len(lights))
        self._panes = np.zeros((0, 3))
        self._streaks = np.zeros((0, 8), np.float32)

    def reflect(self, snap: Point, ground: Ground, quality: Quality) -> None:
        """Lay the lights on the water. Call it before anything is drawn over the ground."""
        view, near, lights = self._view, self._near, self._lights
        if not near or view.pixels_per_tile < _LEAST_STREAK_ZOOM:
            return
        gap = 0.4 * lights[:, HEIGHT].clip(0, None) - 0.2
        length = np.minimum(_STREAK_LENGTH * np.sqrt(lights[:, RADIUS]), 1.2 * lights[:, RADIUS])
        half_length = np.minimum(length, near.room_south_of(lights[:, PLACE]) - gap) / 2
        middles = lights[:, PLACE] - (gap + half_length)[:, None] * (0, 1)
        ripples = ground.ripples.seen_in(view)
        width = _RIPPLED_STREAK if ripples else _CALM_STREAK
        radii = np.column_stack([np.full(len(lights), width), half_length])
        wet = self._is_seen(near, middles, radii) & near.has(WATER, middles, radii)
        wet &= half_length > 0
        middles, radii, colors = middles[wet], radii[wet], lights[wet, COLOR]
        if len(colors) and quality != "low":
            brightness = colors.max(axis=1).clip(1e-3, None)
            hues, opacity = colors / brightness[:, None], self._gain * np.minimum(brightness, 1)
            streaks = ellipses(middles, radii, hues, opacity)
            self._map.reflect(
                view, snap, near, streaks, ripples, ground.art.water_grain, self._time
            )
        radii[:, 0] = _SHEEN_WIDTH
        self._streaks = ellipses(middles, radii, colors, 0)

    def overlay(
        self, quads: Floats, batch: Batch, detail: Detail, looks: Looks
    ) -> list[tuple[Ints, Floats]]:
        """Light the windows among a frame's objects, and note which lights a roof hides."""
        if not (near := self._near):
            return []
        if batch.roofs:
            x, y, is_roof = near.owners.T
            which, rows, _ = batch.find(x, y)
            opacity = np.maximum(quads[rows, TINT.stop - 1], is_roof[which])
            self._shown[which] = np.minimum(opacity / _HIDDEN, 1)
        added, self._panes = self._windows.light(
            quads, batch, detail, looks, darkness_of(self._ambient)
        )
        self._panes[:, :2] += batch.tiles.x - near.rect.x, batch.tiles.y - near.rect.y
        return added

    def finish(self, snap: Point, quality: Quality) -> None:
        """Darken all that has been drawn, but for where the lights fall."""
        view, gain = self._view, 0.0
        if (near := self._near) and ((rows := self._ellipses(near)) or near.glow):
            fineness = min(math.ceil(view.pixels_per_tile / _PIXELS_PER_TEXEL[quality]), _FINEST)
            self._map.paint(view.tiles.grown(1), fineness, near, rows)
            gain = self._gain
        self._map.multiply(view, snap, self._ambient, gain, _PIXELS_PER_STEP[quality])

    def _ellipses(self, near: Surroundings) -> dict[int, Floats]:
        """The rows of each kind that there are any of."""
        lights = self._lights
        reach = lights[:, RADIUS, None] + abs(lights[:, HEIGHT, None])
        seen = self._is_seen(near, lights[:, PLACE], reach) & (self._shown > 0)
        lights = lights[seen]
        places, radii = lights[:, PLACE], lights[:, RADIUS, None]
        colors = lights[:, COLOR] * self._shown[seen, None]
        pools, by_a_wall = ellipses(places, radii, colors, 0), near.has(WALL, places, radii)
        is_roof = np.pad(near.owners[:, 2] > 0, (0, len(seen) - len(near.owners)))
        by_a_wall &= ~is_roof[seen]  # or the walls beneath would cast shadows on the house's front
        flames = places + lights[:, HEIGHT, None] * (0, 1)
        whitened = colors + (colors.max(axis=1, keepdims=True) - colors) * _WHITENESS
        panes = self._panes
        spots = (
            ellipses(flames, lights[:, HALO, None], whitened, 0)[lights[:, HALO] > 0],
            ellipses(panes[:, :2], np.array(_WINDOW_SPOT), panes[:, 2:] * _WINDOW_COLOR, 0),
        )
        rows = {
            POOL: pools[~by_a_wall],
            SHADOWED_POOL: pools[by_a_wall],
            SPOT: np.concatenate(spots),
            SHEEN: self._streaks,
        }
        return {kind: some for kind, some in rows.items() if len(some)}

    def _is_seen(self, near: Surroundings, middles: Doubles, radii: Doubles) -> np.ndarray:
        x, y, width, height = self._view.tiles
        half = np.array([width / 2, height / 2])
        middle = half + (x - near.rect.x, y - near.rect.y)  # noqa: RUF005
        return np.asarray((abs(middles - middle) < half + radii).all(axis=1))
