import numpy as np
import pytest

from procgen.kernels import ripple_numba, ripple_numpy
from procgen.kernels.ripple_numpy import AREA, BATCH, SIDE

BLOCKS = BATCH // AREA + 6  # more than one of NumPy's batches
SHAPE = BLOCKS, SIDE, SIDE


def noise(seed, dtype=np.float32):
    """Heights of every size, down to those that are flushed to 0."""
    random = np.random.default_rng(seed)
    if dtype == np.int32:
        return random.integers(-(2**31), 2**31, SHAPE).astype(dtype)
    return (random.normal(size=SHAPE) * np.logspace(1, -30, BLOCKS)[:, None, None]).astype(dtype)


def stepped(step, dtype, *arguments):
    current, previous = noise(1, dtype), noise(2, dtype)
    step(current.ravel(), previous.ravel(), *arguments)
    return previous[:, 1:-1, 1:-1].tobytes()


def test_both_back_ends_step_waves_to_the_same_bits():
    links = np.random.default_rng(3).random((3, BLOCKS, SIDE * SIDE), np.float32) / 4
    even = np.arange(BLOCKS) % 3 == 0
    links[:2, even], links[2, even] = 0.12, 0.02
    arguments = np.float32, *links.reshape(3, -1), even, *np.float32([0.98, 0.9995, 0.15])
    assert stepped(ripple_numpy.wave_step, *arguments) == stepped(
        ripple_numba.wave_step, *arguments
    )


@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.parametrize(
    ("name", "dtype", "fade"),
    [("damped_step", np.float32, np.float32(0.97)), ("shifted_step", np.int32, 5)],
)
def test_both_back_ends_step_the_classic_rule_to_the_same_bits(neighbors, name, dtype, fade):
    arguments = dtype, (noise(3).ravel() > 0).astype(np.float32), SIDE, neighbors, fade
    ours, theirs = getattr(ripple_numpy, name), getattr(ripple_numba, name)
    assert stepped(ours, *arguments) == stepped(theirs, *arguments)


@pytest.mark.parametrize("ripple", [ripple_numpy, ripple_numba])
def test_a_halo_is_the_rim_of_the_blocks_around(ripple):
    grid = np.arange(96 * 96, dtype=np.int32).reshape(96, 96)
    blocks = np.zeros((9, SIDE, SIDE), np.int32)
    blocks[:, 1:-1, 1:-1] = grid.reshape(3, 32, 3, 32).swapaxes(1, 2).reshape(9, 32, 32)
    ripple.fill_halos(blocks, np.tile([0, 1, 2, 3, 5, 6, 7, 8], (9, 1)))
    np.testing.assert_array_equal(blocks[4], grid[31:65, 31:65])


@pytest.mark.parametrize("ripple", [ripple_numpy, ripple_numba])
def test_sector_peaks_cover_both_buffers_and_no_halo(ripple):
    sizes = np.abs([noise(1), noise(2)])[:, :, 1:-1, 1:-1]
    expected = sizes.reshape(2, BLOCKS, 4, 8, 4, 8).max(axis=(0, 3, 5))
    np.testing.assert_array_equal(ripple.sector_peaks(noise(1), noise(2)), expected)
