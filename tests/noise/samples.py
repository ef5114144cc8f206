"""One noise of every sort, and digests of what each gives. Run as a script, it prints them."""

import hashlib
import json

import numpy as np

from procgen import Noise
from procgen.kernels import backend_name

WARP = {"scale": 31.0, "strength": 6.5, "octaves": 2}
SORTS = {
    "perlin": {"kind": "perlin"},
    "value": {"kind": "value"},
    "simplex": {"kind": "simplex"},
    "distance": {"kind": "cellular", "output": "distance"},
    "edge": {"kind": "cellular", "output": "edge"},
    "cell": {"kind": "cellular", "output": "cell"},
}
DIMENSIONS = {"perlin": (1, 2, 3, 4), "value": (1, 2, 3, 4), "simplex": (2, 3)}
FRACTALS = ("fbm", "ridged", "billow")
SORTS_IN_SPACE = [(sort, count) for sort in SORTS for count in DIMENSIONS.get(sort, (2,))]


def scattered(dimensions, count, reach=1e6):
    return np.random.default_rng(dimensions).uniform(-reach, reach, (dimensions, count))


def digest(sort):
    """Covers every fractal and dimension, with and without warp, near the origin and far off."""
    line = np.arange(-20, 20)
    spots = [line * 0.375, line**3 * 123_456_789 + 0.5, line * -7.25, line * line / 8]
    sha = hashlib.sha256()
    for fractal in FRACTALS:
        for warp in (None, WARP):
            settings = {"fractal": fractal, "warp": warp, **SORTS[sort]}
            noise = Noise(
                "pinned", scale=(37.3, 21), octaves=3, lacunarity=2.1, gain=0.6, **settings
            )
            parts = [noise.grid(-20, -9, 45, 18), noise.grid(2**40, -(2**40), 19, 7, step=5)]
            parts += [noise.at(*spots[:count]) for count in DIMENSIONS.get(sort, (2,))]
            for part in parts:
                sha.update(part.astype("<f4").tobytes())
    return sha.hexdigest()[:16]


if __name__ == "__main__":
    print(
        json.dumps({"digests": {sort: digest(sort) for sort in SORTS}, "backend": backend_name()})
    )
