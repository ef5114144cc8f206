"""What the distances mean is tested with the shoreline. Here, that the back ends agree."""

import numpy as np
import pytest

from procgen import Noise, kernels
from procgen.world.shoreline import BORDER_APRON, border_distances


def regions(seed, scale, count):
    return (Noise(seed, scale=scale, octaves=2).grid(0, 0, 61, 47) * count).astype(np.uint8)


@pytest.mark.parametrize("scale", [1, 3, 30])
@pytest.mark.parametrize("count", [2, 7])
@pytest.mark.parametrize("some_fixed", [False, True])
def test_both_back_ends_give_the_same_distances(scale, count, some_fixed):
    labels = regions(1, scale, count)
    fixed = (regions(2, 1, 3) == 2) * np.float32(1.2) if some_fixed else None
    with kernels.use_backend("numpy"):
        plain = border_distances(labels, fixed)
    with kernels.use_backend("numba"):
        fast = border_distances(labels, fixed)
    assert plain.min() < 0.5
    assert plain.tobytes() == fast.tobytes()


def test_one_region_has_no_border(backend):
    side = 2 * BORDER_APRON + 1
    assert border_distances(np.ones((side, side + 1), np.bool_)).tolist() == [[1, 1]]
