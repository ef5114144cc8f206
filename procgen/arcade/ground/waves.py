"""The small repeating texture that gives calm water its motion."""

from __future__ import annotations

from functools import cache

import numpy as np

from procgen.kernels.hashing import hash2
from procgen.units import Doubles

SIDE = 256  # texels

_WEB_CELLS = 8  # along the side
_WEB_BEND = 0.2  # cells by which the web's lines wander


@cache
def wave_texels() -> bytes:
    """RGBA: a swell's slope along x and y, the nearness to a web of lines, and a blotchy noise."""
    swell_x, swell_y = _smooth_noise(1, 6), _smooth_noise(2, 6)
    channels = [
        swell_x * 0.17 + 0.5,
        swell_y * 0.17 + 0.5,
        _web(),
        _smooth_noise(3, 11) * 0.17 + 0.5,
    ]
    return (np.stack(channels, axis=2).clip(0, 1) * 255 + 0.5).astype(np.uint8).tobytes()


def _draws(key: int, side: int) -> Doubles:
    return hash2(key, np.arange(side), np.arange(side)[:, None]) / 2**32


def _smooth_noise(key: int, waves: int) -> Doubles:
    """Repeating noise with about this many waves along its side, and a deviation of 1."""
    numbers = np.arange(-2 * waves, 2 * waves + 1)
    strength = np.exp(-((np.hypot(numbers, numbers[:, None]) / waves - 0.8) ** 2) * 5)
    spectrum = np.zeros((SIDE, SIDE // 2 + 1), complex)
    waves_of = strength * np.exp(2j * np.pi * _draws(key, len(numbers)))
    spectrum[numbers, : 2 * waves + 1] = waves_of[:, 2 * waves :]
    noise = np.fft.irfft2(spectrum)
    return noise / noise.std()


def _web() -> Doubles:
    """1 on the borders of rounded cells, falling to 0 inside them."""
    along = (np.arange(SIDE) + 0.5) * _WEB_CELLS / SIDE
    x = (along + _smooth_noise(4, 8) * _WEB_BEND / 2).astype(np.float32)
    y = (along[:, None] + _smooth_noise(5, 8) * _WEB_BEND / 2).astype(np.float32)
    column, row = np.floor(x), np.floor(y)
    cell = ((row % _WEB_CELLS) * _WEB_CELLS + column % _WEB_CELLS).astype(np.intp)
    seeds = (np.stack([_draws(6, _WEB_CELLS), _draws(7, _WEB_CELLS)]) * 0.8 + 0.1).astype(
        np.float32
    )
    total, nearest = np.zeros_like(x), np.zeros_like(x)
    for dy, dx in np.ndindex(3, 3):
        seed_x, seed_y = np.roll(seeds, (1 - dy, 1 - dx), (1, 2)).reshape(2, -1).take(cell, axis=1)
        distance = np.hypot(seed_x + (dx - 1) - (x - column), seed_y + (dy - 1) - (y - row))
        pull = np.exp(-7 * distance)
        total, nearest = total + pull, np.maximum(nearest, pull)
    web: Doubles = (1 - nearest / total) * 1.6  # a soft minimum rounds the cells' corners
    return web
