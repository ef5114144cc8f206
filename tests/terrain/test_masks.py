import numpy as np
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from procgen.terrain.masks import count_near, regions, spread

masks = arrays(np.bool_, array_shapes(min_dims=2, max_dims=2, max_side=9), fill=None)


@given(masks)
def test_a_region_is_what_spreads_from_any_tile_of_it(mask):
    numbers = regions(mask)
    assert ((numbers > 0) == mask).all()
    for tile in zip(*mask.nonzero(), strict=True):
        start = np.zeros_like(mask)
        start[tile] = True
        assert (spread(start, mask, mask.size) == (numbers == numbers[tile])).all()


@given(masks)
def test_counts_equal_sums_over_slices(mask):
    for (y, x), count in np.ndenumerate(count_near(mask, 2)):
        assert count == mask[max(y - 2, 0) : y + 3, max(x - 2, 0) : x + 3].sum()
