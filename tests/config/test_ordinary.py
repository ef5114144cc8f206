"""Files as people really write them."""

import codecs
import json
import pickle

import pytest
import yaml

from procgen import load_config
from procgen.config import to_mapping
from procgen.config.fields import NoiseField
from procgen.config.keys import Share
from procgen.config.presets import preset_names
from tests.config.samples import FULL


def biome(load, keys):
    """The first biome with these keys, which must read the same in braces and in a block."""
    block = load(f"biomes:\n  - name: a\n    {keys}\n  - name: b").biomes[0]
    assert load(f"biomes: [{{name: a, {keys}}}, {{name: b}}]").biomes[0] == block
    return block


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("1e-3", 0.001), ("-.5", -0.5), ("+.5", 0.5), ("5.", 5.0), ("0123", 123.0), ("0,5", 0.5),
        ("0,125", 0.125), ("-0,25", -0.25), ("'0.5'", 0.5), ("1_000", 1000.0), ("−0.5", -0.5),
        ("\uff10.\uff15", 0.5), ("35%", Share(35)), ("35 %", Share(35)), ("35\xa0%", Share(35)),
        ("12,5%", Share(12.5)), ("12,5 %", Share(12.5)), ("0%", Share(0)), ("!!float 1", 1.0),
    ],
)  # fmt: skip
def test_a_threshold_is_read_from_its_own_text(load, written, value):
    assert biome(load, f"below: {written}").below == value


@pytest.mark.parametrize(
    "written",
    ['"#ff8800"', "'#F80'", "ff8800", "FF8800", "0xff8800", "[255, 136, 0]", "[255, 136, 0, 255]",
     '"rgb(255, 136, 0)"', "“#ff8800”"],
)  # fmt: skip
def test_every_form_of_a_color_reads_alike(load, written):
    assert biome(load, f"colour: {written}").color == (255, 136, 0)


@pytest.mark.parametrize(
    ("written", "color"),
    [("001122", (0, 17, 34)), ("123e45", (0x12, 0x3E, 0x45)), ("Light Blue", (173, 216, 230))],
)
def test_a_color_is_never_taken_for_a_number(load, written, color):
    assert biome(load, f"color: {written}").color == color


@pytest.mark.parametrize("written", ["true", "True", "YES", "on", "'true'", "1"])
def test_every_way_to_say_true(load, written):
    assert biome(load, f"water: {written}").water is True


@pytest.mark.parametrize("symbol", ["~", "0", "y", "é", "森"])
def test_a_symbol_is_its_character(load, symbol):
    assert biome(load, f"symbol: {symbol}").symbol == symbol


def test_a_fraction_may_be_a_percentage(load):
    assert biome(load, "depth: 35%").depth == 0.35


@pytest.mark.parametrize(
    ("written", "seed"),
    [("0123", 123), ("'-7'", -7), ("1:10", "1:10"), ("1.5", "1.5"), ("no", "no"),
     ("2024-01-02", "2024-01-02"), (str(2**80), 2**80)],
)  # fmt: skip
def test_a_seed_is_an_integer_or_its_text(load, written, seed):
    assert load(f"seed: {written}\nbiomes: [{{name: a}}]").seed == seed


def test_keys_and_keywords_take_any_case_and_names_keep_theirs(load):
    config = load("""
        FIELDS: {Wet: {Noise: SIMPLEX}, wet: ABS(Wet)}
        Biomes: [{Name: Sea, WHEN: {Wet: {Below: 0.5}}}, {name: sea}]
        Water: {Half-Life: 2, neighbours: 4}
    """)
    assert config.fields["Wet"] == NoiseField(noise="simplex")
    assert [biome.name for biome in config.biomes] == ["Sea", "sea"]
    assert (config.water.half_life, config.water.neighbors) == (2, 4)


def test_names_in_any_script_match_however_they_are_composed(load):
    config = load("""
        fields: {"humidite\u0301": {}, नमी: humidité * 2, 高さ: नमी + 1}
        biomes: [{name: "fore\u0302t", when: {高さ: {below: 1}}}, {name: лес}]
        objects: [{name: no, biomes: [forêt]}]
    """)
    assert config.biomes[0].name == "for\xeat"
    assert config.objects[0].name == "no"
    assert config.fields["नमी"].names == {"humidit\xe9"}


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"", "cp1252"), (b"", "utf-16-le"),
     (b"", "utf-16-be"), (codecs.BOM_UTF16_BE, "utf-16-be"), (codecs.BOM_UTF32_LE, "utf-32-le")],
)  # fmt: skip
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_change_nothing(load, mark, encoding, newline):
    text = FULL.replace("plains", "forêt")
    assert load(mark + text.replace("\n", newline).encode(encoding)) == load(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [(": ", ":\t"), (", ", ",\t"), (": ", ":\xa0"), ("\n  ", "\n\xa0\xa0"), ("\n\n", "\n\t\n"),
     ("}\n", "}\t# note\n"), ("\n", "  \n")],
)  # fmt: skip
def test_tabs_between_words_and_pasted_spaces_are_spaces(load, old, new):
    assert load(FULL.replace(old, new)) == load(FULL)


def test_anchors_and_merge_keys_work_and_own_keys_win(load):
    config = load("""
        biomes:
          - &sea {name: sea, below: &shore 30%, water: true, Colour: blue}
          - {<<: [{depth: 0.5, solid: yes}, *sea, {depth: 0.1}], name: lake, color: red}
          - {name: hill, above: *shore}
          - {name: land}
    """)
    lake = config.biomes[1]
    assert (lake.water, lake.depth, lake.solid, lake.color) == (True, 0.5, True, (255, 0, 0))
    assert config.biomes[2].above == Share(30)


def test_properties_have_the_core_types_of_yaml_1_2(load):
    written = "{a: no, b: 0123, c: 1e3, d: '1', e: null, f: TRUE, g: 0x1f, h: [1:10, {i: ~}], 1: x}"
    assert biome(load, f"properties: {written}").properties == {
        "a": "no", "b": 123, "c": 1000.0, "d": "1", "e": None, "f": True, "g": 31,
        "h": ["1:10", {"i": None}], "1": "x",
    }  # fmt: skip


def test_a_section_with_every_line_commented_out_is_empty(load):
    config = load("biomes: [{name: a}]\nobjects:\n#  - {name: oak}\nfields:\nwater:\n")
    assert config == load("biomes: [{name: a}]")


def test_defaults_are_filled_in(load):
    config = load("""
        biomes: [{name: sea, below: 1%, water: true}, {name: land}]
        objects: [{name: oak, biomes: land}, {name: totem}, {name: fir, sprite: Snowy Pine}]
    """)
    sea, land = config.biomes
    assert config.fields == {"elevation": NoiseField(noise="perlin", scale=96, octaves=5)}
    assert (sea.symbol, land.symbol) == ("s", "l")
    assert sea.color.blue == max(sea.color)
    assert land.color.blue == min(land.color)
    assert [rule.sprite for rule in config.objects] == ["oak", None, "snowy_pine"]
    assert config.objects[0].biomes == ("land",)


def test_a_field_comes_after_those_that_it_reads(load):
    config = load("fields: {a: b + c, b: c * elevation, c: {}}\nbiomes: [{name: land}]")
    assert list(config.fields) == ["elevation", "c", "b", "a"]


def test_a_file_rewritten_by_a_yaml_or_json_tool_is_the_same_config(load):
    data = yaml.safe_load(FULL)
    assert load(yaml.safe_dump(data)) == load(json.dumps(data)) == load_config(data) == load(FULL)


@pytest.mark.parametrize("name", [None, *preset_names()])
def test_a_config_survives_json_and_pickle(load, name):
    config = load_config(name) if name else load(FULL)
    for copy in (
        load_config(json.loads(json.dumps(to_mapping(config), allow_nan=False))),
        pickle.loads(pickle.dumps(config)),
    ):
        assert copy == config
        assert hash(copy) == hash(config)
        assert list(copy.fields) == list(config.fields)
