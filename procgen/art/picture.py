"""A finished picture, and how it stands on its tile."""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from procgen.art.palette import SHADOW, SHADOW_OPACITY
from procgen.units import Point

PIXELS_PER_TILE = 96  # of built-in art
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8  # the sides on which an object joins a neighbor, as bits
STEPS = {NORTH: (0, 1), EAST: (1, 0), SOUTH: (0, -1), WEST: (-1, 0)}
_BLOT_PIXELS = 64
_SOLID = [0] * 200 + [255] * 56  # by alpha


class Shadow(NamedTuple):
    """A patch of ground: its center from the foot (y up) and half its sides, all in tiles."""

    x: float
    y: float
    half_width: float
    half_height: float


@dataclass(frozen=True)
class Art:
    """The picture of an object. It may be shared, so copy ``image`` before changing it.

    Attributes:
        image: RGBA, without its shadow.
        foot: The point of the image, in pixels from its upper left, on the center of its own
            tile, which is the lower left of a footprint.
        pixels_per_tile: How many of the image's pixels make one tile.
        shadow: The shadow that it casts, if any.
        sway: How far the wind bends its top, as a fraction of its height.
        flat: It is so low that whoever walks there is drawn over it.
        bobs: Ripples move it.
        wild: It grew, so each one may differ a little in size, tint and place.
        shadow_shape: What is stretched over ``shadow``. Default: a soft disk.
        depth: How many tiles north of its foot it counts as standing, in the order of drawing.
        windows: The glass of each window, as its left, top, right and bottom in pixels.
    """

    image: Image.Image
    foot: Point
    pixels_per_tile: float = PIXELS_PER_TILE
    shadow: Shadow | None = None
    sway: float = 0.0
    flat: bool = False
    bobs: bool = False
    wild: bool = False
    shadow_shape: Image.Image | None = None
    depth: float = 0.0
    windows: tuple[tuple[int, int, int, int], ...] = ()

    def enlarged(self, size: float) -> Art:
        """The same image, covering ``size`` times as many tiles each way."""
        shadow = self.shadow and Shadow(*(length * size for length in self.shadow))
        return replace(self, pixels_per_tile=self.pixels_per_tile / size, shadow=shadow)

    def moved(self, x: float, y: float) -> Art:
        """The same picture, drawn that many tiles east and north of its foot."""
        foot = self.foot[0] - x * self.pixels_per_tile, self.foot[1] + y * self.pixels_per_tile
        shadow = self.shadow and self.shadow._replace(x=self.shadow.x + x, y=self.shadow.y + y)
        return replace(self, foot=foot, shadow=shadow)

    def shadowed(self) -> Art:
        """The picture with its shadow painted in, on an image grown to hold it."""
        if self.shadow is None:
            return self
        x, y, half_width, half_height = (length * self.pixels_per_tile for length in self.shadow)
        width, height = max(1, round(2 * half_width)), max(1, round(2 * half_height))
        left, top = round(self.foot[0] + x - half_width), round(self.foot[1] - y - half_height)
        right, bottom = max(self.image.width, left + width), max(self.image.height, top + height)
        shift_x, shift_y = max(0, -left), max(0, -top)
        image = Image.new("RGBA", (right + shift_x, bottom + shift_y))
        shape = self.shadow_shape or shadow_blot()
        image.paste(shape.resize((width, height)), (left + shift_x, top + shift_y))
        image.alpha_composite(self.image, (shift_x, shift_y))
        foot = self.foot[0] + shift_x, self.foot[1] + shift_y
        return replace(self, image=image, foot=foot, shadow=None, shadow_shape=None)


def body_box(image: Image.Image) -> tuple[int, int, int, int]:
    """The bounds of the thing in a picture, without its margins or any glow around it."""
    alpha = (image if image.mode == "RGBA" else image.convert("RGBA")).getchannel("A")
    return alpha.point(_SOLID).getbbox() or alpha.getbbox() or (0, 0, *image.size)


@functools.cache
def shadow_blot() -> Image.Image:
    """The soft disk that most shadows are stretched from."""
    edge = np.clip((1 - _radii()) / 0.4, 0, 1)
    return _blot(SHADOW, SHADOW_OPACITY * edge * edge * (3 - 2 * edge))


@functools.cache
def foam_ring() -> Image.Image:
    """The pale ring where the surface meets something that stands in the water."""
    return _blot((240, 252, 255), 0.6 * np.clip(1 - abs(_radii() - 0.8) / 0.17, 0, 1))


@functools.cache
def shadow_slab() -> Image.Image:
    """The soft square for the shadow of an image that fills a footprint."""
    edge = np.clip((1 - abs(np.linspace(-1, 1, _BLOT_PIXELS))) / 0.16, 0, 1)
    edge = edge * edge * (3 - 2 * edge)
    return _blot(SHADOW, SHADOW_OPACITY * edge * edge[:, None])


def _radii() -> np.ndarray:
    axis = np.linspace(-1, 1, _BLOT_PIXELS)
    return np.asarray(np.hypot(axis, axis[:, None]))


def _blot(color: tuple[int, int, int], opacity: np.ndarray) -> Image.Image:
    image = Image.new("RGB", (_BLOT_PIXELS, _BLOT_PIXELS), color)
    image.putalpha(Image.fromarray((opacity * 255).astype(np.uint8)))
    return image
