import json
from pathlib import Path

import numpy as np
import pytest

from procgen import ClassicNoise, Noise

FIXTURE = json.loads((Path(__file__).parents[1] / "fixtures/classic-noise.json").read_text("utf-8"))
TABLES = {"mults": FIXTURE["mults"], "adds": FIXTURE["adds"]}
ORIGINAL = ClassicNoise.from_tables(**TABLES)
THRESHOLDS = 1 / np.array([2, 1.7, 1.5, 1.3])


def test_every_lattice_value_is_the_originals():
    ours = [ORIGINAL.lattice(*case["at"]) for case in FIXTURE["lattice"]]
    assert ours == pytest.approx([case["value"] for case in FIXTURE["lattice"]], rel=0, abs=1e-12)


def test_every_sum_of_octaves_is_the_originals():
    cases = FIXTURE["octave_sums"]
    ours = [ORIGINAL.at(*case["at"], octaves=case["octaves"]) for case in cases]
    assert ours == pytest.approx([case["value"] for case in cases], rel=0, abs=1e-12)


@pytest.mark.parametrize("octaves", [3, 6])
def test_the_field_draws_the_originals_map(octaves):
    heights = Noise(kind="classic", scale=(12, 6), octaves=octaves, **TABLES).grid(1, -15, 40, 15)
    symbols = np.array(list(" .,$#"))[np.digitize(heights[::-1], THRESHOLDS)]
    assert ["".join(row) for row in symbols] == FIXTURE["maps"][str(octaves)]


@pytest.mark.parametrize("octaves", range(1, 9))
def test_the_field_meets_a_threshold_where_the_sum_meets_the_originals(octaves):
    x, y = np.arange(-30, 30), np.arange(-20, 20)[:, None]
    field = Noise(kind="classic", scale=(12, 6), octaves=octaves, **TABLES).at(x, y)
    sums = ORIGINAL.at(-y / 6, x / 12, octaves=octaves)
    assert np.array_equal(
        np.digitize(field, THRESHOLDS), np.digitize(sums, FIXTURE["thresholds"][str(octaves)])
    )


@pytest.mark.parametrize("dimensions", [1, 2, 3, 6])
def test_it_is_continuous_across_zero_in_any_number_of_dimensions(dimensions):
    line = np.linspace(-3, 3, 1201)
    heights = ClassicNoise(4).at(*[line + axis for axis in range(dimensions)])
    assert np.abs(np.diff(heights)).max() < 0.01 * dimensions
    assert heights[200] == pytest.approx(ClassicNoise(4).lattice(*range(-2, dimensions - 2)))


def test_tables_are_drawn_from_the_seed():
    noise = ClassicNoise(12)
    assert noise.mults == ClassicNoise("12").mults != ClassicNoise(13).mults
    assert len(set(noise.mults + noise.adds)) == 40
    assert all(0 <= entry < 1000 for entry in noise.mults + noise.adds)
    assert Noise(12, "classic", 1).at(3, -5) == pytest.approx(noise.lattice(5, 3))
    assert [noise.mults[0], noise.adds[19]] == [48.87946399307452, 558.331992851155]


def test_one_table_may_be_given_and_the_other_drawn():
    mixed = ClassicNoise.from_tables(TABLES["mults"], ClassicNoise(3).adds)
    field = Noise(3, "classic", 1, mults=TABLES["mults"])
    assert field.at(2, -7) == pytest.approx(mixed.lattice(7, 2))


@pytest.mark.parametrize("fractal", ["fbm", "ridged", "billow"])
def test_the_field_stays_in_0_to_1_to_the_edge_of_the_world(fractal):
    heights = Noise(1, "classic", 5.3, 2, fractal=fractal).grid(2**40, -(2**40), 100, 100)
    assert 0 <= heights.min() < 0.2
    assert 0.8 < heights.max() <= 1


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda: ClassicNoise.from_tables([1] * 21, [1] * 20), "mults must hold 20"),
        (lambda: ClassicNoise.from_tables([1] * 20, [1000] * 20), "less than 1000"),
        (lambda: ClassicNoise.from_tables([float("nan")] * 20, [1] * 20), "got nan"),
        (lambda: ORIGINAL.lattice(1, 2.5), "whole numbers, got 2.5"),
        (lambda: ORIGINAL.at(), "at least one coordinate"),
        (lambda: ORIGINAL.at(1, octaves=0), "octaves"),
    ],
)
def test_a_mistake_is_named(call, text):
    with pytest.raises(ValueError, match=text):
        call()
