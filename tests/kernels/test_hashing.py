"""The hash, judged against chance. Scores are in standard errors: about 1 for true randomness."""

import numpy as np
import pytest

from procgen.kernels import noise_math as nm
from procgen.kernels.hashing import axis_keys, hash2, hash_axis, mix

SIDE = 256
LINE = np.arange(SIDE) - SIDE // 2


def first_word(key, x, y):
    x_key, y_key = axis_keys(key, 2)
    return mix(hash_axis(x, x_key) + hash_axis(y, y_key))


@pytest.fixture(
    params=[
        lambda *point: hash2(*point) / 2**32 - 0.5,
        lambda *point: (hash2(*point) & 1) - 0.5,
        lambda *point: nm.centered(first_word(*point)).astype(float),
        lambda *point: nm.low_half(first_word(*point)).astype(float),
    ],
    ids=["hash2", "its lowest bit", "a lattice point's first number", "its second"],
)
def square(request):
    def sample(key, x=0, y=0, stride=1):
        values = request.param(key, LINE * stride + x, (LINE * stride + y)[:, None])
        return values / np.sqrt(np.mean(values**2))

    return sample


def score(values):
    return abs(values.mean()) * np.sqrt(values.size)


def test_values_are_centered(square):
    scores = np.array([score(square(key)) for key in range(100)])
    assert np.sqrt(np.mean(scores**2)) == pytest.approx(1, abs=0.25)


@pytest.mark.parametrize("stride", [1, 2, 256, 2**16, 2**32])
def test_no_shift_matches_the_pattern_and_no_wave_stands_out(square, stride):
    power = np.abs(np.fft.fft2(square(1, stride=stride))) ** 2 / SIDE**2
    autocorrelation = np.fft.ifft2(power).real.ravel()[1:]
    assert np.abs(autocorrelation).max() * SIDE < 5.5
    assert power.max() < 18


def test_the_spectrum_is_level_in_every_direction(square):
    power = np.abs(np.fft.fft2(square(2))) ** 2 / SIDE**2
    k = np.fft.fftfreq(SIDE)
    sector = np.round(np.arctan2(k[:, None], k) / np.pi * 12) % 12
    assert [power[sector == each].mean() for each in range(12)] == pytest.approx([1] * 12, abs=0.08)


def test_rows_and_columns_leave_no_plaid(square):
    values = square(3)
    assert score(values[1:, 1:] * values[1:, :-1] * values[:-1, 1:] * values[:-1, :-1]) < 4
    assert score(values * values.T - np.eye(SIDE)) < 5


def test_one_key_says_nothing_of_the_next(square):
    assert max(score(square(key) * square(key + 1)) for key in range(20)) < 4


def test_every_bit_of_each_coordinate_counts(square):
    here = square(4)
    for bit in range(63):
        assert score(here * square(4, x=2**bit)) < 4.5
        assert score(here * square(4, y=-(2**bit))) < 4.5


def test_coordinates_broadcast():
    table = hash2(9, LINE, LINE[:5, None])
    assert (table.shape, table.dtype) == ((5, SIDE), np.uint32)
    assert hash2(9, LINE[7], int(LINE[3])) == table[3, 7]
    assert hash2(9, 1, 2).shape == ()


def test_the_hash_never_changes():
    x, y = [0, -1, 2**31, 2**63 - 1], [0, 2**40, -(2**31), -(2**63)]
    assert hash2(2**64 - 1, x, y).tolist() == [2990021260, 3585391441, 3712460996, 3267871547]
