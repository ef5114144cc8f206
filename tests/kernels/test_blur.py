"""Both back ends against slow, plain versions, and against each other."""

import numpy as np
import pytest

from procgen import kernels

SHAPES = [(11, 11), (23, 40), (84, 84)]


def on_both(name, *arguments):
    results = []
    for backend in ("numpy", "numba"):
        with kernels.use_backend(backend):
            results.append(getattr(kernels.load("blur"), name)(*arguments))
    np.testing.assert_array_equal(*results)
    return results[0]


def plain_blur(layers, passes):
    for _ in range(passes):
        windows = np.lib.stride_tricks.sliding_window_view(layers, (3, 3), axis=(-2, -1))
        layers = windows.mean(axis=(-2, -1), dtype=np.float64)
    return layers


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("passes", [0, 1, 5])
def test_a_blur_is_a_repeated_mean_of_nine_tiles(shape, passes):
    layers = np.random.default_rng(passes).uniform(-1, 1, (3, *shape)).astype(np.float32)
    before = layers.copy()
    blurred = on_both("blurred", layers, passes)
    np.testing.assert_allclose(blurred, plain_blur(layers, passes), atol=1e-6)
    assert (layers == before).all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("passes", [0, 2])
def test_a_mean_counts_only_the_marked_tiles(shape, passes):
    rng = np.random.default_rng(passes)
    layers, inside = rng.uniform(-127, 127, (2, *shape)).astype(np.float32), rng.random(shape) < 0.1
    means = on_both("mean_bytes", layers, inside, passes, 128).transpose(2, 0, 1)
    share = plain_blur(inside, passes)
    exact = plain_blur(layers * inside, passes) / np.where(share > 0, share, 1) + 128
    assert abs(means - exact).max() < 0.52


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("passes", [1, 2])
def test_labels_spread_one_tile_a_pass_and_only_from_members(shape, passes):
    rng = np.random.default_rng(passes)
    members = rng.random(shape) < 0.05
    labels = (rng.integers(0, 100, shape) + 100 * members).astype(np.uint8)
    grown, reached = on_both("spread", labels, members, passes)
    inner = (slice(passes, -passes),) * 2
    windows = np.lib.stride_tricks.sliding_window_view(labels, (2 * passes + 1,) * 2)
    assert (reached == (windows >= 100).any(axis=(2, 3))).all()
    assert (reached == (grown >= 100)).all()
    assert (windows == grown[..., None, None]).any(axis=(2, 3)).all()
    assert (grown == labels[inner])[members[inner] | ~reached].all()
