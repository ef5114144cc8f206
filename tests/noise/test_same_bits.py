"""One seed, one field: however, wherever and on whatever it is read."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy._core._multiarray_umath import __cpu_dispatch__

from procgen import Noise, kernels
from tests.noise import samples
from tests.noise.samples import FRACTALS, SORTS, WARP

# Saved worlds depend on these. A change that moves one is a bug, not a reason to update it.
PINNED = {
    "perlin": "1f56935a55feff4b",
    "value": "cd78268afb56c61c",
    "simplex": "f337183b48f30603",
    "distance": "b5a8fa88fe6823dc",
    "edge": "e3f2fd8f375a9f28",
    "cell": "8c9fc94eb22f388d",
}

sizes = st.floats(0.3, 3000)
noises = st.builds(
    lambda sort, **rest: Noise(**sort, **rest),
    sort=st.sampled_from([*SORTS.values(), {"kind": "classic"}]),
    seed=st.integers(),
    scale=sizes | st.tuples(sizes, sizes),
    octaves=st.integers(1, 6),
    lacunarity=st.floats(1, 3),
    gain=st.floats(0, 1.5),
    fractal=st.sampled_from(FRACTALS),
    warp=st.sampled_from([None, None, WARP, {"scale": (900, 5), "strength": 1e5}]),
)
places = st.integers(-100, 100) | st.integers(-(2**40), 2**40) | st.sampled_from([2**40, -(2**40)])


def read_every_way(noise, x, y, width, height, step=1):
    xs, ys = x + step * np.arange(width), y + step * np.arange(height)
    for name in ("numpy", "numba"):
        with kernels.use_backend(name):
            yield noise.grid(x, y, width, height, step).tobytes()
            yield noise.at(xs, ys[:, None]).tobytes()


@pytest.mark.parametrize("sort", SORTS)
def test_output_never_changes(backend, sort):
    assert samples.digest(sort) == PINNED[sort]


def test_a_generic_cpu_gives_the_same_bits():
    plain = {"NUMBA_CPU_NAME": "generic", "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__)}
    for name in ("numpy", "numba"):
        env = os.environ | plain | {"PROCGEN_BACKEND": name}
        printed = subprocess.check_output([sys.executable, samples.__file__], env=env)
        assert json.loads(printed) == {"digests": PINNED, "backend": name}


@settings(max_examples=120)
@given(
    noises,
    places,
    places,
    st.integers(1, 40),
    st.integers(1, 20),
    st.sampled_from([1, 1, 3, 70, 10**9]),
)
def test_grid_and_at_agree_on_both_back_ends(noise, x, y, width, height, step):
    assert len(set(read_every_way(noise, x, y, width, height, step))) == 1


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize(("width", "height"), [(4100, 33), (3, 700)])
def test_pieces_and_blocks_leave_no_seams(sort, width, height):
    noise = Noise(1, scale=9.7, octaves=2, **SORTS[sort])
    assert len(set(read_every_way(noise, -1000, -9, width, height))) == 1


@pytest.mark.parametrize("sort", ["perlin", "value"])
@pytest.mark.parametrize("cell", [2**31, -(2**31), 2**32, 3 * 2**31])
def test_no_seam_where_the_lattice_index_outgrows_a_word(sort, cell):
    noise, start = Noise(1, sort, scale=32), cell * 32 - 70
    assert len(set(read_every_way(noise, start, start, 140, 140))) == 1
    heights = noise.grid(start, start, 140, 140)
    assert max(np.abs(np.diff(heights, 2, axis)).max() for axis in (0, 1)) < 0.015


@pytest.mark.parametrize("sort", SORTS)
def test_the_finest_octave_allowed_does_not_overflow_at_the_far_corners(sort):
    noise = Noise(1, scale=2**-20, warp={"scale": 7, "strength": 2**30}, **SORTS[sort])
    assert len(set(read_every_way(noise, -(2**41), -(2**41), 17, 17, step=2**38))) == 1


@given(noises, places, places)
def test_a_lone_point_is_a_float_equal_to_its_tile(noise, x, y):
    assert type(noise.at(x, y)) is float
    assert noise.at(x, y) == noise.grid(x - 3, y - 2, 5, 5)[2, 3]


@given(noises)
def test_a_pickled_noise_is_the_same_noise(noise):
    before = noise.grid(0, 0, 8, 8)
    copy = pickle.loads(pickle.dumps(noise))
    assert (copy, hash(copy)) == (noise, hash(noise))
    assert np.array_equal(copy.grid(0, 0, 8, 8), before)


def test_threads_may_share_a_fresh_noise(backend):
    shared, alone = (Noise(5, scale=40, octaves=4, warp=WARP) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        strips = list(pool.map(lambda row: shared.grid(0, 16 * row, 200, 16), range(12)))
    assert np.array_equal(np.vstack(strips), alone.grid(0, 0, 200, 192))
