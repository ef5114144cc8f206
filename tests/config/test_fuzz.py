"""Any input gives a Config or a ConfigError."""

import random
import re
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from procgen import ConfigError, load_config
from procgen.config import compose, to_mapping
from procgen.config.loader import load
from procgen.config.report import Report
from procgen.config.source import Source
from tests.config.samples import FULL

PIECES = [
    *"{}[],:#&*!|>'\"%@`-?~\\ \t\n\r\x00\x85\xa0\u2028é😀", ": ", "- ", "\n  ", "\n---\n", "<<: ",
    "null", "0", "-1", "1e400", ".nan", "0,5", "true", "{}", "[]", "[[]]", "{a: b}", '""', "*wet",
    "&wet ", "!!str ", "!!binary ", '"\\ud800"', '"\\UFFFFFFFF"', "x", "name", "remove", "before",
    "extends: default\n", "a.png", "9" * 400, "²", "٣",
]  # fmt: skip
WORDS = re.findall(r"[\w.%]+|\W", FULL)


def mutant(rng):
    words = list(WORDS)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(words))
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), rng.choice(WORDS), ""])
        words[at : at + rng.choice([0, 1, 1, 1, 5])] = [piece]
    return "".join(words[: rng.choice([None] * 9 + [rng.randrange(len(words))])])


def outcome(data):
    try:
        config = load(Source.decode(Path("fuzz.yaml").absolute(), data), Report())
    except ConfigError as error:
        assert str(error).encode()
        return error.problems
    assert load_config(to_mapping(config)) == config
    return config


def test_a_damaged_file_loads_or_is_refused():
    rng = random.Random(1)
    outcomes = [outcome(mutant(rng).encode()) for _ in range(400)]
    refused = sum(isinstance(one, tuple) for one in outcomes)
    assert 200 < refused < 380


def test_results_and_errors_are_the_same_without_libyaml(monkeypatch):
    rng = random.Random(2)
    files = [mutant(rng).encode() for _ in range(120)]
    files += [FULL.replace("bones", "bones?").encode(), b'seed: "\\UFFFFFFFF"']
    fast = [outcome(data) for data in files]
    monkeypatch.setattr(compose, "FAST_PARSER", compose.PythonParser)
    assert [outcome(data) for data in files] == fast


@settings(max_examples=150)
@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_any_bytes_load_or_are_refused(data):
    assert outcome(data)


def spoil(data, rng):
    """Put an odd value at one random place in nested data."""
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    if isinstance(data[key], dict | list) and data[key] and rng.random() < 0.8:
        spoil(data[key], rng)
    else:
        odd = [None, True, -1, 10**500, 1e308, float("nan"), b"x", {}, [], [[]], {1: 2}, {(): 2}]
        data[key] = rng.choice([*odd, {3}, "\ud800", rng.choice(PIECES), rng.choice(WORDS)])


def test_a_damaged_mapping_loads_or_is_refused():
    rng = random.Random(3)
    whole = load_config(yaml.safe_load(FULL))
    refused = 0
    for _ in range(150):
        data = to_mapping(whole)
        spoil(data, rng)
        try:
            config = load_config(data)
        except ConfigError:
            refused += 1
        else:
            assert load_config(to_mapping(config)) == config
    assert 75 < refused < 150
