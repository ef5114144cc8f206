import numpy as np
import pytest

from procgen import ConfigError, kernels
from procgen.units import Rect
from tests.terrain.worlds import FAR, all_land

OAK = {"name": "oak", "solid": True, "spacing": 2, "clumps": 12}
BIRCH = {**OAK, "name": "birch", "clumps": 6, "density": 0.15}
SIDE = 400


def grown(*rules, seed=1):
    """For each rule, a mask of where it stands."""
    kinds = all_land(seed, objects=list(rules)).area(0, 0, SIDE, SIDE).object_kinds()
    return [kinds == kind for kind in range(len(rules))]


def pairs(mask, dx, dy):
    return (mask & np.roll(mask, (dy, dx), (0, 1)))[8:-8, 8:-8].sum()


def counts(mask):
    return mask.reshape(SIDE // 8, 8, -1, 8).sum(axis=(1, 3)).ravel()


@pytest.mark.parametrize("corner", [(-31, -17), (FAR, -FAR)])
@pytest.mark.parametrize("spacing", [1, 2, 3.5, 4, 6])
def test_pieces_agree_with_the_whole_on_both_back_ends(corner, spacing):
    rules = [{**OAK, "spacing": spacing, "density": 0.7}, {"name": "fern", "clumps": "oak"}]
    rect = Rect(*corner, 90, 90)
    with kernels.use_backend("numpy"):
        whole = {*all_land(objects=rules).terrain.generate(rect).objects}
    terrain = all_land(objects=rules).terrain
    assert whole and whole == {one for r in rect.pieces(23) for one in terrain.generate(r).objects}


@pytest.mark.parametrize("spacing", [1.5, 2, 2.5, 4])
def test_a_mixed_wood_keeps_its_spacing_and_has_no_rows(spacing):
    oaks, birches = grown({**OAK, "spacing": spacing}, {**BIRCH, "spacing": spacing})
    trees, next_in_line = oaks | birches, int(np.ceil(spacing))
    near = [(dx, dy) for dx in range(-4, 5) for dy in range(5) if 0 < np.hypot(dx, dy) < spacing]
    for offset in [*near, (next_in_line, 0), (0, next_in_line)]:
        assert not pairs(trees, *offset)
    assert birches.sum() / trees.sum() == pytest.approx(0.15, abs=0.04)


def test_a_full_wood_closes_its_canopy():
    (trees,) = grown(OAK)
    crown = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if np.hypot(dx, dy) <= 2]
    assert np.any([np.roll(trees, step, (0, 1)) for step in crown], axis=0).mean() > 0.99


@pytest.mark.parametrize("density", [0.1, 0.5, 0.85])
def test_density_comes_true_in_clumps_and_moves_no_tree(density):
    (every,), (some,) = grown(OAK), grown({**OAK, "density": density})
    (even,) = grown({"name": "oak", "spacing": 2.2, "density": density})
    assert some.sum() / every.sum() == pytest.approx(density, abs=0.04)
    assert not (some & ~every).any()
    assert counts(some).var() / some.mean() > 2 * counts(even).var() / even.mean()


def test_undergrowth_follows_its_trees():
    ferns = [{"name": f"fern{c}", "spacing": 2, "density": 0.4, "clumps": c} for c in ("oak", 12)]
    oaks, *others = map(counts, grown({**OAK, "density": 0.3}, *ferns))
    under, apart = (np.corrcoef(oaks, other)[0, 1] for other in others)
    assert under > 0.7 and abs(apart) < 0.2


@pytest.mark.parametrize(
    ("clumps", "told"),
    [("oka", "Did you mean 'oak'"), ("rock", "no clumps of its own"), ("fern", "of its own")],
)
def test_mistakes_are_named(clumps, told):
    with pytest.raises(ConfigError, match=told):
        all_land(objects=[OAK, {"name": "rock"}, {"name": "fern", "clumps": clumps}])
