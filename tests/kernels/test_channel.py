import numpy as np
import pytest

from procgen import kernels
from procgen.kernels.channel_math import DETAIL_BITS, EDGE, Pieces

WIDTH, HEIGHT = 37, 29


def some_pieces(count, step):
    """They run every way, cross each other, and stick out on all sides. One has no length."""
    rng = np.random.default_rng(step)
    tail, head = rng.uniform(-6, 6, (2, count, 2)).astype(np.float32)
    head[0] = tail[0]
    radius = rng.uniform(1, 4, count).astype(np.float32)
    origin = rng.integers(-8, WIDTH * step + 8, (count, 2))
    return Pieces(origin, tail, head, radius, radius + np.float32(1.5), np.arange(count))


@pytest.mark.parametrize("step", [1, 3])
def test_a_sample_goes_to_the_piece_that_is_nearest_for_its_width(backend, step):
    pieces = some_pieces(20, step)
    tiles, claims = kernels.load("channel").claims(pieces, WIDTH, HEIGHT, step)

    along = np.linspace(0, 1, 400)[:, None, None]
    points = (pieces.origin + pieces.tail + along * (pieces.head - pieces.tail)) @ (1, 1j)
    samples = (np.arange(WIDTH) + 1j * np.arange(HEIGHT)[:, None]).ravel() * step
    distances = np.array([abs(points - sample).min(axis=0) for sample in samples])
    past = (distances - pieces.reach).min(axis=1)
    assert set(np.flatnonzero(past < -0.01)) <= set(tiles) <= set(np.flatnonzero(past < 0.01))
    shares = np.where(distances < pieces.reach + 0.01, distances / pieces.radius, np.inf)[tiles]
    winners = shares[np.arange(len(tiles)), claims & (1 << DETAIL_BITS) - 1]
    np.testing.assert_allclose((claims >> DETAIL_BITS) / EDGE, winners, atol=0.03)
    assert (winners > shares.min(axis=1) + 0.03).mean() < 0.01


@pytest.mark.parametrize("step", [1, 8])
def test_both_back_ends_make_the_same_claims(step):
    found = []
    for backend in ("numpy", "numba"):
        with kernels.use_backend(backend):
            found.append(kernels.load("channel").claims(some_pieces(1500, step), 50, 40, step))
    np.testing.assert_array_equal(*found)
