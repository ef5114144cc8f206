import numpy as np
import pytest

from procgen.noise.seeds import derive, parse_seed


@pytest.mark.parametrize(
    ("given", "seed"),
    [("42", 42), ("+007", 7), ("-0", 0), ("-12", -12), (np.uint64(2**63), 2**63), (0, 0)],
)
def test_integers_and_their_spellings_are_one_seed(given, seed):
    assert parse_seed(given) == seed
    assert type(parse_seed(given)) is int
    assert derive(given) == derive(seed)


@pytest.mark.parametrize(
    "text", ["", " 1", "1\n", "1_000", "1.0", "1e3", "0x10", "٣", "-", "\ud800"]
)
def test_other_text_stays_text(text):
    assert parse_seed(text) == text
    assert 0 <= derive(text) < 2**64


def test_text_of_any_class_becomes_plain_text():
    assert type(parse_seed(np.str_("misty"))) is str


def test_text_is_the_same_seed_however_its_accents_are_encoded():
    assert derive("caf\u00e9", "\u00e9") == derive("cafe\u0301", "e\u0301")


def test_a_seed_may_have_thousands_of_digits():
    assert derive("1" + "0" * 5000) == derive(10**5000) != derive(10**5000 + 1)


def test_every_bit_of_a_seed_counts_and_so_does_its_sign():
    seeds = [0] + [sign * 2**bit for bit in range(200) for sign in (1, -1)]
    assert len({derive(seed) for seed in seeds}) == len(seeds)


def test_salts_do_not_run_together():
    salts = [(), ("",), ("ab",), ("a", "b"), ("b", "a"), ("ab", ""), (1,), ("1",), (1, 0), (256,)]
    assert len({derive(0, *each) for each in salts}) == len(salts)


@pytest.mark.parametrize("bad", [1.0, None, b"1", (1,)])
def test_a_seed_of_another_type_is_refused(bad):
    with pytest.raises(TypeError, match="a seed must be"):
        parse_seed(bad)


def test_keys_never_change():
    assert [derive(0), derive(-5, "oak", 3), derive("misty isles")] == [
        10008648514914037998,
        3454235410190249744,
        18061861043152378299,
    ]
