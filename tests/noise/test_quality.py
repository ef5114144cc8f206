"""What the noise looks like, in numbers."""

import numpy as np
import pytest

from procgen import Noise
from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import hash_axis
from tests.noise.samples import FRACTALS, SORTS, SORTS_IN_SPACE, WARP, scattered


def correlation(a, b):
    return np.corrcoef(a.ravel(), b.ravel())[0, 1]


def roughness(heights, order=1):
    return np.sqrt(sum(np.mean(np.diff(heights, order, axis) ** 2) for axis in (0, 1)))


@pytest.mark.parametrize(("sort", "dimensions"), SORTS_IN_SPACE)
def test_values_fill_0_to_1_without_piling_up_at_the_ends(sort, dimensions):
    for fractal in FRACTALS:
        for octaves, gain in [(1, 0.5), (3, 0.5), (7, 1)]:
            noise = Noise(3, octaves=octaves, gain=gain, fractal=fractal, **SORTS[sort])
            values = noise.at(*scattered(dimensions, 4000))
            assert values.dtype == np.float32
            assert 0 <= values.min() < 0.1
            assert 0.9 < values.max() <= 1
            assert 0.16 < values.std() < 0.33
            assert np.isin(values, (0, 1)).mean() < 0.002


@pytest.mark.parametrize(("sort", "dimensions"), SORTS_IN_SPACE)
def test_many_octaves_center_on_a_half_with_one_spread_for_every_kind(sort, dimensions):
    values = Noise(4, octaves=6, **SORTS[sort]).at(*scattered(dimensions, 8000))
    assert values.mean() == pytest.approx(0.5, abs=0.05 if sort == "edge" else 0.01)
    assert values.std() == pytest.approx(0.18, abs=0.015)


@pytest.mark.parametrize(("sort", "dimensions"), [s for s in SORTS_IN_SPACE if s[0] != "cell"])
def test_noise_is_continuous_and_varies_along_every_axis(sort, dimensions):
    noise, starts = Noise(5, scale=1, **SORTS[sort]), scattered(dimensions, 20_000, reach=50)
    here = noise.at(*starts)
    for nudge in np.eye(dimensions) / 200:
        change = np.abs(noise.at(*(starts + nudge[:, None])) - here)
        assert change.max() < 5 / 200
        assert change.mean() > 0.1 / 200


@pytest.mark.parametrize(("kind", "most"), [("perlin", 0.02), ("simplex", 0.05)])
def test_contours_favor_no_direction(kind, most):
    heights = Noise(6, kind, scale=12).grid(0, 0, 900, 900)
    dy, dx = np.gradient(heights)
    slopes = (dx + 1j * dy)[np.abs(heights - 0.5) < 0.05]
    for symmetry in (2, 4):  # textbook Perlin noise scores 0.1 on the second
        bias = np.average(np.exp(1j * symmetry * np.angle(slopes)), weights=np.abs(slopes))
        assert abs(bias) < most


def test_perlin_noise_varies_as_much_on_its_lattice_as_off_it():
    heights = Noise(7, scale=8).grid(0, 0, 640, 640)
    by_place_in_cell = heights.reshape(80, 8, 80, 8).std(axis=(0, 2))
    assert by_place_in_cell.min() > 0.75 * by_place_in_cell.max()


@pytest.mark.parametrize("sort", SORTS)
def test_neither_the_origin_nor_a_scale_of_1_is_flat(sort):
    assert np.std([Noise(seed, octaves=3, **SORTS[sort]).at(0, 0) for seed in range(40)]) > 0.1
    assert Noise(0, scale=1, **SORTS[sort]).grid(0, 0, 30, 30).std() > 0.1


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("corner", [(2**40, 2**40), (-(2**41), 2**41 - 400)])
def test_the_edge_of_the_world_is_like_the_middle(sort, corner):
    noise = Noise(8, scale=13.7, octaves=3, lacunarity=1.87, warp=WARP, **SORTS[sort])
    near, far = noise.grid(-150, -150, 300, 300), noise.grid(*corner, 300, 300)
    assert far.mean() == pytest.approx(near.mean(), abs=0.04)
    assert far.std() == pytest.approx(near.std(), rel=0.1)
    assert roughness(far) == pytest.approx(roughness(near), rel=0.06)
    assert abs(correlation(near, far)) < 0.15


@pytest.mark.parametrize("kind", ["perlin", "value", "simplex"])
def test_gentle_slopes_do_not_turn_to_stairs_far_away(kind):
    noise = Noise(9, kind, scale=1234.5, warp={"scale": 777.7, "strength": 90})
    far = noise.grid(2**40, -(2**40), 100, 100).astype(np.float64)
    assert (np.diff(far) == 0).mean() < 0.01
    assert roughness(far, order=2) < 0.01 / noise.scale


@pytest.mark.parametrize("sort", SORTS)
def test_neighboring_seeds_are_unrelated(sort):
    points = scattered(2, 10_000)
    seeds = [0, 1, 2, -1, 2**32, 2**64, "a"]
    matrix = np.corrcoef([Noise(seed, **SORTS[sort]).at(*points) for seed in seeds])
    assert np.abs(matrix - np.eye(len(seeds))).max() < 0.04


@pytest.mark.parametrize("sort", SORTS)
def test_scale_stretches_each_axis_by_itself(sort):
    x, y = scattered(2, 500)
    round_, stretched = (Noise(1, scale=s, octaves=2, **SORTS[sort]) for s in (10, [40, 5]))
    assert np.array_equal(stretched.at(4 * x, y / 2), round_.at(x, y))


def test_perlin_and_simplex_features_are_of_a_size():
    lands = [Noise(1, kind, 16).grid(0, 0, 600, 600) > 0.5 for kind in ("perlin", "simplex")]
    for land in lands:
        assert (land[1:] != land[:-1]).mean() * 16 == pytest.approx(0.77, abs=0.04)


def test_more_octaves_add_detail_and_keep_the_large_shapes():
    def field(**settings):
        return Noise(2, scale=60, **settings).grid(0, 0, 300, 300)

    assert correlation(field(), field(octaves=5)) > 0.8
    assert roughness(field()) < roughness(field(octaves=3)) < roughness(field(octaves=3, gain=0.8))
    assert roughness(field(octaves=3)) < roughness(field(octaves=3, lacunarity=3))
    assert np.array_equal(field(octaves=4, gain=0), field())


def test_ridges_crest_and_billows_dip_on_the_middle_contour():
    plain, ridged, billow = (Noise(2, fractal=f).grid(0, 0, 200, 200) for f in FRACTALS)
    contour = np.abs(plain - 0.5) < 0.002
    assert ridged[contour].min() > 0.98
    assert billow[contour].max() < 0.02


def test_warp_moves_a_lookup_by_at_most_its_strength():
    # On so large a scale, the noise is a plane, and a difference in height measures a distance.
    plain, bent = Noise(3, scale=(2**40, 2e4)), Noise(3, scale=(2**40, 2e4), warp=WARP)
    heights = plain.grid(0, 0, 300, 300)
    slope = np.gradient(heights[:, 0].astype(np.float64), 1).mean()
    moved = (bent.grid(0, 0, 300, 300) - heights) / slope / WARP["strength"]
    assert 0.7 < np.abs(moved).max() < 1.05
    assert abs(moved.mean()) < 0.1


def test_a_warp_of_no_strength_changes_nothing():
    still = Noise(3, warp={"scale": 10, "strength": 0})
    assert np.array_equal(still.grid(0, 0, 20, 20), Noise(3).grid(0, 0, 20, 20))


def test_cellular_outputs_match_a_search_of_every_site():
    x, y = scattered(2, 3000, reach=50)
    distance, edge, cell = (
        Noise(1, "cellular", 10, output=o) for o in ("distance", "edge", "cell")
    )
    octaves, lines = distance._octaves_for(2), np.arange(-12, 12)
    columns, rows = (hash_axis(lines, key) for key in octaves.keys[0])
    dx, dy = nm.cell_site(columns + rows[:, None])
    sites = (lines + 0.5 + dx + 1j * (lines[:, None] + 0.5 + dy)).ravel()
    u, v = octaves.transforms[0] @ [x, y, np.ones_like(x)]
    gaps = np.abs((u + 1j * v)[:, None] - sites)
    first, second = np.sort(gaps)[:, :2].T
    for noise, truth in ((distance, first), (edge, second - first)):
        values = noise.at(x, y)
        straight = values < 0.9
        assert np.allclose(
            values[straight] / values[truth.argsort()[1500]],
            truth[straight] / np.sort(truth)[1500],
            atol=1e-4,
        )
    pairs = set(zip(gaps.argmin(axis=1), cell.at(x, y), strict=True))
    assert len(pairs) == len({site for site, _ in pairs}) == len({value for _, value in pairs})
