import math

import numpy as np
import pytest

from procgen import RippleBuffer
from tests.water import plain


@pytest.mark.parametrize("neighbors", [4, 8])
@pytest.mark.parametrize("fade", [{}, {"damping": 0.9}, {"damping": 1}, {"shift": 1}, {"shift": 5}])
def test_every_step_equals_the_rule_worked_cell_by_cell(backend, neighbors, fade):
    pond = RippleBuffer(11, 8, neighbors=neighbors, **fade)
    pond.touch(3, 2, 700, radius=1)
    pond.touch(8, 5, -333)
    current, previous = pond.heights.copy(), np.zeros_like(pond.heights)
    for _ in range(25):
        pond.step()
        new = plain.classic_step(current, previous, neighbors, **(fade or {"damping": 31 / 32}))
        current, previous = new, current
        np.testing.assert_array_equal(pond.heights, current)
    assert pond.heights.dtype == (np.int32 if "shift" in fade else np.float32)


@pytest.mark.parametrize("neighbors", [4, 8])
def test_shift_damping_settles_to_exact_zero(neighbors):
    pond = RippleBuffer(40, 30, neighbors=neighbors, shift=5)
    pond.touch(12, 9, 2000, radius=2)
    for _ in range(2000):
        pond.step()
    assert not pond.heights.any()


def test_fading_heights_never_become_denormal(backend):
    pond = RippleBuffer(20, 20, damping=0.5)
    pond.touch(9, 9, 1)
    for _ in range(400):
        pond.step()
        sizes = np.abs(pond.heights)
        assert (sizes[sizes > 0] >= np.finfo(np.float32).tiny).all()


@pytest.mark.parametrize(
    ("x", "y", "radius"), [(4, 3, 0), (4, 3, 2.5), (0, 0, 2), (0, 3, 0), (-3, 9, 6), (50, 50, 1)]
)
def test_touch_adds_within_the_radius_but_not_on_the_edge(x, y, radius):
    pond = RippleBuffer(9, 7)
    pond.touch(x, y, 2, radius)
    pond.touch(x, y, 1, radius)
    expected = [
        [3 * (0 < i < 8 and 0 < j < 6 and math.dist((i, j), (x, y)) <= radius) for i in range(9)]
        for j in range(7)
    ]
    assert pond.heights.tolist() == expected


def test_a_pond_that_is_all_edge_stays_level(backend):
    pond = RippleBuffer(2, 1)
    pond.touch(0, 0, 1, radius=5)
    pond.step()
    assert pond.heights.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"neighbors": 6}, "4 or 8, got 6"),
        ({"damping": 0}, "damping"),
        ({"damping": 1.01}, "damping"),
        ({"damping": math.nan}, "damping"),
        ({"shift": -1}, "shift"),
        ({"shift": 4, "damping": 0.9}, "not both"),
        ({"width": 0}, "at least 1"),
    ],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        RippleBuffer(**{"width": 8, "height": 8, **options})


@pytest.mark.parametrize("fade", [{"shift": 5}, {"damping": 0.9}])
@pytest.mark.parametrize(
    "touch", [(math.nan, 3, 1), (3, 3, math.inf), (3, 3, 1e300), (3, 3, 1, -1), (3, 3, 1, math.inf)]
)
def test_a_bad_touch_raises_and_changes_nothing(fade, touch):
    pond = RippleBuffer(8, 8, **fade)
    with pytest.raises(ValueError, match="must"):
        pond.touch(*touch)
    assert not pond.heights.any()


@pytest.mark.parametrize("size", [(8193, 8192), (10**400, 1), (10**6, 10**6)], ids="abc")
def test_a_pond_past_the_limit_is_refused(size):
    with pytest.raises(ValueError, match="at most 67,108,864 cells"):
        RippleBuffer(*size)
