"""The small repeating texture that gives calm water its motion."""

from __future__ import annotations

from functools import cache

import numpy as np

from procgen.kernels.hashing import hash2
from procgen.units import Floats

SIDE = 512  # texels
CELLS = 8  # of the web, along the side

_SAMPLES = SIDE // 2  # along the side; the texels between them are interpolated
_BEND = 0.075  # cells by which the web's lines wander
_SOFTNESS = 7  # lower rounds the cells' corners more


@cache
def wave_texels() -> bytes:
    """RGBA: x and y from the middle of a cell, the nearness to its border, and a smooth noise."""
    offset_x, offset_y, web = _cells()
    components = [offset_x + 0.5, offset_y + 0.5, web, _smooth_noise(3, 7) * 0.17 + 0.5]
    texels = np.stack(components).clip(0, 1) * 255
    for _ in range(2):  # twice the rows, and then transposed
        between = (texels + np.roll(texels, -1, axis=1)) / 2
        texels = np.stack([texels, between], axis=2).reshape(4, SIDE, -1).transpose(0, 2, 1)
    return np.stack(list((texels + 0.5).astype(np.uint8)), axis=2).tobytes()


def _draws(key: int, side: int) -> Floats:
    return (hash2(key, np.arange(side), np.arange(side)[:, None]) / 2**32).astype(np.float32)


def _smooth_noise(key: int, waves: int) -> Floats:
    """Repeating noise with about this many waves along its side, and a deviation of 1."""
    numbers = np.arange(-2 * waves, 2 * waves + 1)
    strength = np.exp(-((np.hypot(numbers, numbers[:, None]) / waves - 0.8) ** 2) * 5)
    spectrum = np.zeros((_SAMPLES, _SAMPLES // 2 + 1), np.complex64)
    phases = np.exp(2j * np.pi * _draws(key, len(numbers)))
    spectrum[numbers, : 2 * waves + 1] = (strength * phases)[:, 2 * waves :]
    noise = np.fft.irfft2(spectrum)
    return np.asarray(noise / noise.std(), np.float32)


def _cells() -> Floats:
    """Each texel's offset from the nearest seed, in cells, and 0..1 from there to the border."""
    along = (np.arange(_SAMPLES, dtype=np.float32) + 0.5) * CELLS / _SAMPLES
    bend_x, bend_y = _smooth_noise(4, 8) * _BEND, _smooth_noise(5, 8) * _BEND
    row, y = np.divmod(along[:, None] + bend_y, 1)
    column, x = np.divmod(along + bend_x, 1)
    cell = (row % CELLS * CELLS + column % CELLS).astype(np.intp)
    seeds = np.stack([_draws(6, CELLS), _draws(7, CELLS)]) * 0.7 + 0.15
    total, strongest, offset_x, offset_y = np.zeros((4, _SAMPLES, _SAMPLES), np.float32)
    for dy, dx in np.ndindex(3, 3):
        seed_x, seed_y = np.roll(seeds, (1 - dy, 1 - dx), (1, 2)).reshape(2, -1).take(cell, axis=1)
        from_x, from_y = x - seed_x - (dx - 1), y - seed_y - (dy - 1)
        pull = np.exp(np.sqrt(from_x * from_x + from_y * from_y) * -_SOFTNESS)
        np.copyto(offset_x, from_x, where=pull > strongest)
        np.copyto(offset_y, from_y, where=pull > strongest)
        total, strongest = total + pull, np.maximum(strongest, pull)
    # The offsets are straightened again, or the strokes drawn from them would wriggle.
    return np.stack(
        [offset_x - 0.8 * bend_x, offset_y - 0.8 * bend_y, 1.6 * (1 - strongest / total)]
    )
