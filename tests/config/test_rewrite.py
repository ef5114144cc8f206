import random
from pathlib import Path

import pytest
import yaml

from procgen.config import to_mapping
from procgen.config.fields import Warp
from procgen.config.keys import Share
from procgen.config.loader import load
from procgen.config.report import Report
from procgen.config.rewrite import with_value
from procgen.config.source import Source
from tests.config.samples import FULL

SEA, GAIN = ("biomes", "sea", "below"), ("fields", "a", "gain")
WARP = ("fields", "a", "warp")

# The text before, where to put which value, and the text after.
CASES = [
    ("biomes: [{name: sea, below: 30%}]  # c", SEA, Share(5),
     "biomes: [{name: sea, below: 5%}]  # c"),
    ("BIOMES:\n- Below: '30 %'\n  Name: sea", SEA, Share(5),
     "BIOMES:\n- Below: '5 %'\n  Name: sea"),
    ("fields: {a: {gain: 0,5}}", GAIN, 0.25, "fields: {a: {gain: 0,25}}"),
    ("fields: {a: {gain: 0,5}}", GAIN, 1.125, "fields: {a: {gain: 1.125}}"),
    ("fields: {a: {gain: &g !!float 1}}", GAIN, 1e-5, "fields: {a: {gain: &g !!float 0.00001}}"),
    ("fields: {a: {}}", GAIN, 2.0, "fields: {a: {gain: 2}}"),
    ("fields: {a: { scale: 3, }}", GAIN, 2.0, "fields: {a: { scale: 3, gain: 2, }}"),
    ("fields:\n  a:\n    scale: 3  # c\n\n  # d\n  b: a", GAIN, 2.0,
     "fields:\n  a:\n    scale: 3  # c\n    gain: 2\n\n  # d\n  b: a"),
    ("fields:\r\n a: &a # c\r\n   scale: 3\r\n", GAIN, 2.0,
     "fields:\r\n a: &a # c\r\n   scale: 3\r\n   gain: 2\r\n"),
    ("fields:  # none\n", GAIN, 2.0, "fields: {a: {gain: 2}}  # none\n"),
    ("seed: |\n  text\n\n...\n", GAIN, 2.0, "seed: |\n  text\nfields:\n  a: {gain: 2}\n\n...\n"),
    ("extends: b", SEA, 0.5, "extends: b\nbiomes:\n  - {name: sea, below: 0.5}"),
    ("biomes:\n- name: b\nseed: 1", SEA, 0.5,
     "biomes:\n- name: b\n- {name: sea, below: 0.5}\nseed: 1"),
    ("{fields, seed: 1}", GAIN, 2.0, "{fields: {a: {gain: 2}}, seed: 1}"),
    ("{biomes: []}", SEA, 0.5, "{biomes: [{name: sea, below: 0.5}]}"),
    ("fields: {a: {scale: [1.50, 6]}}", ("fields", "a", "scale"), (1.5, 7.0),
     "fields: {a: {scale: [1.50, 7]}}"),
    ("fields: {a: {warp: null}}", WARP, Warp(scale=9, strength=1),
     "fields: {a: {warp: {scale: 9, strength: 1, octaves: 1}}}"),
    ("fields: {a: {warp: {scale: 9}}}", WARP, None, "fields: {a: {warp: null}}"),
    ("seed: 1\n", ("seed",), "a: b", 'seed: "a: b"\n'),
    # What is only borrowed is overridden, and the anchor keeps its value.
    ("fields: {b: {gain: &g 1}, a: {gain: *g}}", GAIN, 2,
     "fields: {b: {gain: &g 1}, a: {gain: 2}}"),
    ("fields: {b: &b {gain: 1}, a: *b}", GAIN, 2,
     "fields: {b: &b {gain: 1}, a: {gain: 2, <<: *b}}"),
    ("fields:\n b: &b {warp: {scale: 1, strength: 2}}\n a:\n  <<: *b", (*WARP, "scale"), 5,
     "fields:\n b: &b {warp: {scale: 1, strength: 2}}\n a:\n  <<: *b\n"
     "  warp: {scale: 5, strength: 2}"),
]  # fmt: skip


@pytest.mark.parametrize(("before", "key_path", "value", "after"), CASES, ids=range(len(CASES)))
def test_only_the_value_changes(before, key_path, value, after):
    assert with_value(Source(Path("a.yaml"), before), key_path, value).text == after


def test_in_a_list_of_shares_only_those_that_differ_change():
    text = "cliffs:\n  at:\n  - 30,0 %  # low\n  - '60 %'  # high\n  - 0.9\n"
    shares = Share(30), Share(65), Share(90)
    changed = with_value(Source(Path("a.yaml"), text), ("cliffs", "at"), shares)
    assert changed.text == text.replace("60", "65").replace("0.9", "90%")


def test_a_name_that_the_encoding_lacks_is_escaped():
    source = Source.decode(Path("a.yaml"), b"# for\xeat\nbiomes: []")
    changed = with_value(source, ("biomes", "лес", "below"), 1)
    assert changed.encode().startswith(b"# for\xeat\n")
    assert yaml.safe_load(changed.text) == {"biomes": [{"name": "лес", "below": 1}]}


KEY_PATHS = [
    ("fields", "climate", "gain"), ("fields", "elevation", "warp", "strength"),
    ("biomes", "beach", "below"), ("biomes", "desert", "when", "moisture", "below"),
    ("biomes", "desert", "above"), ("objects", "oak", "density"), ("structures", "ruin", "below"),
    ("water", "speed"), ("rivers", "meander"), ("look", "relief"),
]  # fmt: skip


@pytest.mark.parametrize("style", ["as written", "block", "flow", "extending"])
def test_a_run_of_changes_loads_as_the_same_changes_to_the_data(write, style):
    data, base = yaml.safe_load(FULL), write(FULL, "base.yaml")
    text = {
        "as written": FULL,
        "block": yaml.safe_dump(yaml.safe_load(FULL.replace("<<: *wet", "octaves: 3")), indent=4),
        "flow": yaml.safe_dump(data, default_flow_style=True),
        "extending": "extends: base.yaml\n",
    }[style]
    source, rng = Source(base.with_name("world.yaml"), text), random.Random(style)
    expected = to_mapping(load(source, Report()))
    for *way, last in rng.sample(KEY_PATHS * 2, len(KEY_PATHS) * 2):
        inner = expected
        for step in way:
            is_list = isinstance(inner, list)
            inner = next(e for e in inner if e["name"] == step) if is_list else inner[step]
        inner[last] = rng.randrange(10, 99) / 100
        source = with_value(source, (*way, last), inner[last])
        assert to_mapping(load(source, Report())) == expected
