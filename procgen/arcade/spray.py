"""Water in the air: droplets over a splash, a waterfall's mist, and rain. It is for looks alone.

Droplets are rows of one table. Each follows a parabola, so none has to be stepped.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext

from procgen.arcade.gpu import QuadShader, premultiplied_blending
from procgen.arcade.view import View
from procgen.config.model import Biome
from procgen.units import Doubles, Point, Rect
from procgen.water.clock import LONGEST_FRAME
from procgen.water.rain import RATE_TILES
from procgen.water.terraces import Plunge
from procgen.water.thrown import GRAVITY

# Places are in tiles, with a droplet's height added to its y, as it is drawn.
_DROPLET = np.dtype(
    [
        ("start", "f8", 2),
        ("velocity", "f8", 2),
        ("gravity", "f8"),
        ("born", "f8"),
        ("life", "f8"),
        ("radius", "f8"),
        ("softness", "f8"),
        ("color", "f8", 4),
    ]
)
_MAX_DROPLETS = 2000
_EXPOSURE = 0.03  # seconds of travel over which a droplet is smeared
_FARTHEST_ZOOM = 6  # pixels a tile, below which none is drawn
_COLUMNS = {"in_head": 2, "in_trail": 2, "in_radius": 1, "in_softness": 1, "in_color": 4}

_DROPLETS_A_SPLASH = 16  # at strength 1
_MAX_STRENGTH = 4.0
_OUTWARD, _UPWARD = (0.6, 2.2), (1.8, 4.6)  # tiles a second, at strength 1
_SPLASH_RADII = 0.025, 0.06  # tiles
_CROWN_RADIUS = 0.2  # tiles, at strength 1
_WHITENING = 0.75  # of the water's color, where it has no foam color


class _Kind(NamedTuple):
    """Something that rises from the foot of a waterfall. Each pair is a range."""

    rate: float  # a second, for each tile of the foot
    outward: Point  # tiles a second
    upward: Point
    radius: Point
    life: Point | None  # seconds; None for droplets, which last until they have fallen
    alpha: float


_PLUNGE_KINDS = (
    _Kind(6, (0.2, 1.0), (0.1, 0.6), (0.35, 0.8), (0.9, 1.7), 0.28),  # mist
    _Kind(36, (0.2, 2.0), (1.5, 4.8), (0.018, 0.045), None, 0.9),  # droplets
)
_PLUNGE_COLOR = 0.95, 0.99, 1.0
_SIDEWAYS = 0.35  # of the outward speed
_MAX_PLUNGES = 40  # tiles; more share the spray of so many

_RAIN_VELOCITY = -5.0, -24.0  # tiles a second
_RAIN_LIFE = 0.16, 0.3  # seconds
_RAIN_RADIUS = 0.022  # tiles
_RAIN_COLOR = 0.86, 0.92, 1.0, 0.6
_STREAKS_A_DROP = 4  # most rain is too fine to leave a ring
_MAX_STREAKS = 4000  # a second, in each view


class Spray:
    """Makes droplets, forgets them when they have fallen, and draws the rest."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._shader = QuadShader(ctx, "spray.vert", "spray.frag", _COLUMNS, {})
        self._droplets = np.zeros(0, _DROPLET)
        self._random = np.random.default_rng(0)
        self._time = 0.0

    def update(
        self, delta_time: float, rain: float, views: Sequence[Rect], plunges: Sequence[Plunge] = ()
    ) -> None:
        """Let time pass, rain at the `Water`'s rate on each view, and have waterfalls spray."""
        delta_time = min(delta_time, LONGEST_FRAME)
        self._time += delta_time
        if len(droplets := self._droplets):
            self._droplets = droplets[droplets["born"] + droplets["life"] > self._time]
        for view in views if rain else ():
            rate = min(rain * _STREAKS_A_DROP * view.width * view.height / RATE_TILES, _MAX_STREAKS)
            self._rain_on(view, self._random.poisson(rate * delta_time), delta_time)
        for kind in _PLUNGE_KINDS if plunges else ():
            count = self._random.poisson(kind.rate * min(len(plunges), _MAX_PLUNGES) * delta_time)
            self._rise(kind, self._random.choice(np.array(plunges), count), delta_time)

    def clear(self) -> None:
        """Forget every droplet."""
        self._droplets = self._droplets[:0]

    def burst(self, center: Point, strength: float, water: Biome) -> None:
        """Throw up a crown of droplets."""
        strength = min(strength, _MAX_STRENGTH)
        count, vigor = math.ceil(_DROPLETS_A_SPLASH * strength), math.sqrt(strength)
        uniform = self._random.uniform
        heading = (np.arange(count) + uniform(0, 1, count)) * math.tau / count
        outward, upward = (uniform(*speeds, count) * vigor for speeds in (_OUTWARD, _UPWARD))
        crown = np.zeros(count, _DROPLET)
        around = np.column_stack([np.cos(heading), np.sin(heading)])
        crown["start"] = center + around * _CROWN_RADIUS * vigor
        crown["velocity"] = around * outward[:, None] + np.outer(upward, (0, 1))
        crown["gravity"], crown["born"] = GRAVITY, self._time
        crown["life"] = 2 * upward / GRAVITY
        crown["radius"] = uniform(*_SPLASH_RADII, count) * math.sqrt(vigor)
        crown["color"] = *_droplet_color(water), 1
        self._add(crown)

    def draw(self, view: View, grain: float = 0) -> None:
        """Draw the droplets through one view, in squares of ``grain`` tiles if that is not 0."""
        if not len(self._droplets) or view.pixels_per_tile < _FARTHEST_ZOOM:
            return
        rows, pixel = self._rows_for(view).astype(np.float32).tobytes(), 1 / view.pixels_per_tile
        with premultiplied_blending(self._ctx):
            self._shader.draw(rows, axes=view.axes, offset=view.offset, pixel=pixel, grain=grain)

    def _rain_on(self, view: Rect, count: int, delta_time: float) -> None:
        uniform = self._random.uniform
        streaks = np.zeros(count, _DROPLET)
        streaks["life"] = uniform(*_RAIN_LIFE, count)
        middles = view[:2] + uniform(0, 1, (count, 2)) * view[2:]
        streaks["start"] = middles - np.outer(streaks["life"] / 2, _RAIN_VELOCITY)
        streaks["born"] = self._time - uniform(0, delta_time, count)
        streaks["velocity"], streaks["radius"] = _RAIN_VELOCITY, _RAIN_RADIUS
        streaks["color"] = _RAIN_COLOR
        self._add(streaks)

    def _rise(self, kind: _Kind, plunges: Doubles, delta_time: float) -> None:
        uniform, count = self._random.uniform, len(plunges)
        middles, out = plunges[:, :2], plunges[:, 2:]
        along, upward = out[:, ::-1], uniform(*kind.upward, count)
        heading = out + along * uniform(-_SIDEWAYS, _SIDEWAYS, (count, 1))
        rising = np.zeros(count, _DROPLET)
        rising["start"] = middles + along * uniform(-0.5, 0.5, (count, 1))
        rising["velocity"] = heading * uniform(*kind.outward, (count, 1)) + np.outer(upward, (0, 1))
        rising["born"] = self._time - uniform(0, delta_time, count)
        rising["radius"], rising["color"] = (
            uniform(*kind.radius, count),
            (*_PLUNGE_COLOR, kind.alpha),
        )
        if kind.life:
            rising["life"], rising["softness"] = uniform(*kind.life, count), 1
        else:
            rising["life"], rising["gravity"] = 2 * upward / GRAVITY, GRAVITY
        self._add(rising)

    def _add(self, droplets: np.ndarray) -> None:
        self._droplets = np.concatenate([self._droplets, droplets])[-_MAX_DROPLETS:]

    def _rows_for(self, view: View) -> Doubles:
        """Each droplet as the vertex shader takes it."""
        droplets = self._droplets
        age = (self._time - droplets["born"])[:, None]
        fall = droplets["gravity"][:, None] * age * (0, -1)
        head = droplets["start"] - view.anchor + (droplets["velocity"] + fall / 2) * age
        trail = -(droplets["velocity"] + fall) * np.minimum(age, _EXPOSURE)
        color = droplets["color"].copy()
        lived, softness = np.minimum(age[:, 0] / droplets["life"], 1), droplets["softness"]
        # A droplet is there at once. A puff swells up, and thins away.
        color[:, 3] *= np.where(softness, np.sin(np.pi * np.sqrt(lived)), 1 - lived**4)
        radius = droplets["radius"] * (1 + softness * (lived - 0.4))
        return np.column_stack([head, trail * (1 - softness[:, None]), radius, softness, color])


def _droplet_color(water: Biome) -> list[float]:
    if water.foam:
        return [byte / 255 for byte in water.foam[:3]]
    return [byte / 255 * (1 - _WHITENING) + _WHITENING for byte in water.color[:3]]
