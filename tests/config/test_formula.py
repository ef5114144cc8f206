import hashlib
import math
import random

import numpy as np
import pytest

from procgen.config.formula import Formula, FormulaError

A = np.float32([-2, -0.25, 0, 0.25, 0.5, 1, 4])


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("1 - a * 2 / 4 + -a", lambda a: 1 - a / 2 - a),
        ("2 × (a − 1)", lambda a: 2 * (a - 1)),
        ("1 / a", lambda a: 1 / a if a else 0),
        ("a / 0 + 3 / 0", lambda a: 0),
        ("sqrt(a)", lambda a: math.sqrt(a) if a > 0 else 0),
        ("abs(a) + floor(a)", lambda a: abs(a) + math.floor(a)),
        ("min(a, 1, 0.3) + Max(a, 0)", lambda a: min(a, 0.3) + max(a, 0)),
        ("clamp(a, 0, .5)", lambda a: min(max(a, 0), 0.5)),
        ("lerp(10, 020, a)", lambda a: 10 + 10 * a),
        ("smoothstep(0, 1, a)", lambda a: 0 if a < 0 else 1 if a > 1 else 3 * a**2 - 2 * a**3),
        ("(a >= 0.25) + (a == 0) - (a != 1)", lambda a: (a >= 0.25) + (a == 0) - (a != 1)),
        ("0 < a <= 0.5", lambda a: 0 < a <= 0.5),
        ("curve(a, -1,5, 0,1, 1/2,3, 2,0)", lambda a: np.interp(a, [-1, 0, 0.5, 2], [5, 1, 3, 0])),
    ],
)
def test_a_formula_agrees_with_plain_python(text, plain):
    result = Formula(text).evaluate({"a": A})
    assert result.dtype == np.float32
    assert result == pytest.approx([float(plain(a)) for a in A.tolist()], rel=1e-6)


def test_a_curve_passes_exactly_through_its_points():
    result = Formula("curve(a, 0.1, 0.7, 0.3, 0.2, 0.9, 0.35)").evaluate({"a": [0.1, 0.3, 0.9]})
    assert result.tolist() == np.float32([0.7, 0.2, 0.35]).tolist()


def test_coordinates_are_exact_at_the_end_of_the_world():
    x, y = 2**40 - np.arange(3), np.array([[-(2**40)], [1 - 2**40]])
    result = Formula("1099511627776 - x + 10 * (y - 2 * floor(y / 2))").evaluate({"x": x, "y": y})
    assert result.tolist() == [[0, 1, 2], [10, 11, 12]]


def test_the_result_is_finite_and_has_no_negative_zero():
    big = "a * 1e38 * 1e38"
    assert Formula(big).evaluate({"a": [-1, 1]}) == pytest.approx([-3.4028e38, 3.4028e38], 1e-4)
    for text in (f"{big} - {big}", "-a * 0"):
        assert Formula(text).evaluate({"a": [1]}).tobytes() == bytes(4)


def test_the_result_is_never_one_of_the_inputs():
    assert not np.shares_memory(Formula("a").evaluate({"a": A}), A)


def test_a_field_may_have_the_name_of_a_keyword_or_a_function():
    assert Formula("in + None * min(max, ﬁ)").names == {"in", "None", "max", "ﬁ"}


def test_a_value_has_the_same_bits_alone_as_in_an_array_and_on_every_machine():
    formula = Formula("curve(a, 0, 1, .3, .1, 1, .7) / sqrt(a + .1) + smoothstep(.2, .9, a) * a")
    values = np.arange(257, dtype=np.float32) / np.float32(255)
    together = formula.evaluate({"a": values})
    assert together.tolist() == [formula.evaluate({"a": a}).item() for a in values]
    assert hashlib.sha256(together.astype("<f4").tobytes()).hexdigest()[:16] == "130b33327fb65e1f"


@pytest.mark.parametrize(
    ("text", "blamed", "words"),
    [
        ("a ** 2", "**", "v * v"),
        ("a.real", ".", "not allowed"),
        ("len('a')", "'", "not allowed"),
        ("a[0]", "[", "not allowed"),
        ("open(a)", "open", "unknown function"),
        ("sqr(a)", "sqr", "Did you mean 'sqrt'?"),
        ("2(a + 1)", "2", "write *"),
        ("a if b else c", "a if", "a sign is missing"),
        ("a * 0,5", "a * 0,5", "0.5, not 0,5"),
        ("max(a, 0,5)", "0,5", "one number or two"),
        ("clamp(a, 0)", "clamp(a, 0)", "clamp(v, low, high)"),
        ("curve(a, 0, 0, b, 1)", "curve(a, 0, 0, b, 1)", "must be numbers"),
        ("curve(a, 1, 0, 0, 1)", "curve(a, 1, 0, 0, 1)", "must rise"),
        ("(a + 1", "(a + 1", "brackets"),
        ("a + * b", "*", "breaks off"),
        ("a +", "+", "breaks off"),
        ("a + 1e39", "1e39", "too large"),
        ("-" * 400 + "a", "-", "nested"),
        ("(" * 240 + "a" + ")" * 240, "(", "nested"),
        ("a" + "+a" * 400, "a", "more than 500"),
        (" ", "", "empty"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_pointed_at(text, blamed, words):
    with pytest.raises(FormulaError) as caught:
        Formula(text)
    assert words in str(caught.value)
    assert text[slice(*caught.value.span)] == blamed


ATOMS = ["a", "a", "x", "0", "1", ".5", "3e38", "1e-44"]
PIECES = [*ATOMS, *"+-*/<(()),,.é'²\n", "==", "**", "curve("]
FORMS = ["(? + ?)", "(? * ?)", "(? / ?)", "(? < ?)", "-?", "sqrt(?)", "floor(?)", "min(?, ?)"]
FORMS += ["smoothstep(?, ?, ?)", "lerp(?, ?, ?)", "curve(?, -3e38, 3e38, 0, 1, 1e-50, -3e38)"]


def well_formed(rng, depth):
    if depth == 0:
        return rng.choice(ATOMS)
    first, *rest = rng.choice(FORMS).split("?")
    return first + "".join(well_formed(rng, rng.randrange(depth)) + part for part in rest)


@pytest.mark.filterwarnings("error")
def test_any_text_is_refused_or_gives_finite_numbers():
    rng = random.Random(1)
    values = {"a": np.float32([0, -1, 3e38, 1e-45]), "x": np.array([0, 1, 2**40, -5]), "é": A[:4]}
    refused = 0
    for turn in range(3000):
        soup = " ".join(rng.choices(PIECES, k=rng.randrange(8)))
        try:
            formula = Formula(soup if turn % 3 else well_formed(rng, 4))
        except FormulaError:
            assert turn % 3
            refused += 1
        else:
            result = formula.evaluate(values)
            assert result.dtype == np.float32
            assert np.isfinite(result).all()
    assert 1000 < refused < 2000
