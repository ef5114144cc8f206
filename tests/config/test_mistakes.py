"""Every mistake is named once, with its line and a fix."""

import pickle

import pytest

from procgen import ConfigError, load_config
from procgen.config.loader import locate_key
from tests.config.samples import FULL

# What to change in the sample, what to put there, and words that the one error must hold.
MISTAKES = [
    ("seed: 42", "sede: 42", "Did you mean 'seed'?"),
    ("seed: 42", "extend: default", "Did you mean 'extends'?"),
    ("seed: 42", "seed: [1]", "whole number or text"),
    ("seed: 42", "seed = 42", "key: value"),
    ("seed: 42", "seed: !!python/name:os.getcwd ''", "tag"),
    ("seed: 42", "seed: *nothing", "anchor"),
    ("seed: 42", "seed: 4\x002", "U+0000"),
    ("seed: 42", "seed: @me", "quotes"),
    ("version: 1", "version: 2", "version must be"),
    ("noise: perlin", "noise: perlim", "Did you mean 'perlin'?"),
    ("noise: perlin", "noise:perlin", "space after the colon"),
    ("noise: perlin", "output: edge", "cellular"),
    ("noise: perlin", "lacunarity: 16, gain: 5", "gain must be"),
    ("scale: 400, octaves: 6", "scale: 0.01, octaves: 16", "finest octave"),
    ("scale: 400", "scale: 1,000", "1000 or 1.000"),
    ("scale: 400", "scale: 12,6", "12.6 or [12, 6]"),
    ("scale: 400", "scale: [1, 2, 3]", "list of 2"),
    ("scale: 400", "scale: 1e999", "finite"),
    ("scale: 400", "scale: 400 tiles", "must be a number"),
    ("noise: perlin", "type: perlin", "Use 'noise'."),
    ("scale: 400", "frequency: 0.01", "Use 'scale', which is 1 / frequency"),
    ("octaves: 6", "Persistence: 0.5", "Use 'gain'."),
    ("below: 18%", "max: 18%", "Use 'below'."),
    ("below: 18%", "moisture: {below: 18%}", "when: {moisture: {above: 50%}}"),
    ("below: 18%", "when: moisture > 0.5", "when: {moisture: {above: 50%}}"),
    ("below: 18%", "when: {moisture: > 50%}", "{above: 50%}"),
    ("climate - 0.6", "climate > 0 and 0.6", "Multiply the comparisons"),
    ("climate - 0.6", "(climate > 0) or 0.6", "max(a > 0.5"),
    ("octaves: 6", "octaves: 2.5", "whole number"),
    ("scale: 90, ", "", "warp.scale is missing"),
    ("strength: 20", "strenght: 20", "Did you mean 'strength'?"),
    ("climate - 0.6", "climat - 0.6", "Did you mean 'climate'?"),
    ("climate - 0.6", "temperature - 0.6", "temperature -> temperature"),
    ("climate - 0.6", "climate ** 0.6", "v * v"),
    ("game: {external: true}", "x: {}", "coordinate"),
    ("game: {external: true}", "game: perlin", "{noise: perlin"),
    ("game: {external: true}", "game:", "no value"),
    ("external: true", "external: false", "only true"),
    ("below: 18%", "belwo: 18%", "Did you mean 'below'?"),
    ("below: 18%", "below: -1%", "0% to 100%"),
    ("below: 18%", "below: low", "a number, or a share"),
    ("below: 18%", "below: 18%, above: 20%", "smaller"),
    ("below: 18%", "below: 18%, Below: 20%", "given twice"),
    ("below: 0.48", "below: 0.48, above: 0.48", "smaller"),
    ('"#17457a"', "#17457a", '"#17457a"'),
    ('"#d9b56a"', "#d9b", '"#d9b"'),
    (' "#d9b56a"', "\t#d9b56a", '"#d9b56a"'),
    ('"#17457a"', '"#17457"', "#rrggbb"),
    ('"#17457a"', "gren", "Did you mean 'green'?"),
    ('color: "#d9b56a"', "symbol: #", '"#"'),
    ('color: "#d9b56a"', "below:", "no value"),
    ("[227, 211, 154]", "[227, 211, 256]", "0 to 255"),
    ("[227, 211, 154]", "[1.0, 0.5, 0]", "whole numbers"),
    ('symbol: "."', "symbol: ab", "one character"),
    ("depth: 0.3", "depth: 3", "from 0 to 1"),
    ("water: true, solid", "water: maybe, solid", "true or false"),
    ("name: ocean, ", "", "name is missing"),
    ("name: ocean", "nmae: ocean", "Did you mean 'name'?"),
    ("temperature: {above: 70%}", "temperature: {}", "above, below or both"),
    ("temperature: {above: 70%}", "temperature: 70%", "above: ..."),
    ("temperature: {above: 70%}", "y: {above: 70}", "not a field"),
    ("      moisture: {below", "     moisture: {below", "indentation"),
    ("thirst: 2", "thirst: .nan", "finite"),
    ("thirst: 2", "thirst: 2, thirst: 3", "given twice"),
    ("{biome: river}", "{biome: rivr}", "Did you mean 'river'?"),
    ("{biome: river}", "{biome: wall}", "not water"),
    ("{biome: river}", "{biome: river, bank: bech}", "Did you mean 'beach'?"),
    ("{biome: river}", "{biome: river, width: 9, max_width: 4}", "max_width"),
    ("{biome: river}", "{biome: river", "closing }"),
    ("{biome: river}", "true", "biome: ..."),
    ("name: weed", "name: beach", "already used in biomes"),
    ("biomes: [plains],", "biomes: [Plains],", "Did you mean 'plains'?"),
    ("sprite: oak", "sprite: oka", "Did you mean 'oak'?"),
    ("sprite: oak", "sprite: :resources:images/a.png", "needs quotes"),
    ("density: 0.6", "density: 1.6", "from 0 to 1"),
    ("density: moisture", "density: moist", "Did you mean 'moisture'?"),
    ("desert: 0.1", "dessert: 0.1", "Did you mean 'desert'?"),
    ("T: {object: oak}", "T: {object: oaks}", "Did you mean 'oak'?"),
    ("T: {object: oak}", "T: {object: oak}, TT: {}", "one character"),
    ('{"#": {biome', "{ #: {biome", "starts a comment"),
    ("layout: |\n      ##.##", "layout: |\n      ##?##", "'?' is not in the legend"),
    ("layout: |\n      ##.##", "layout: |\n      ##\t##", "tab"),
    ("layout: |", "layout: >", "layout: |"),
    ("spacing: 160\n", "spacing: 0\n", "from 8"),
    ("half_life: 1.1", "damping: 0.9, shift: 5", "Keep one"),
]  # fmt: skip


@pytest.mark.parametrize(("old", "new", "words"), MISTAKES)
def test_a_mistake_gets_one_error_on_its_line(refusal, old, new, words):
    error = refusal(FULL.replace(old, new, 1))
    (problem,) = error.problems
    assert words in problem.message
    assert error.line == FULL[: FULL.index(old)].count("\n") + 1


def test_the_error_shows_the_line_with_carets(refusal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    error = refusal("biomes:\n  - {name: 砂浜, belwo: 42%}\n  - {name: land}")
    assert str(error) == (
        "world.yaml:2: biome '砂浜': unknown key 'belwo'. Did you mean 'below'?\n"
        "    2 |   - {name: 砂浜, belwo: 42%}\n"
        "      |                  ^^^^^"
    )


def test_the_carets_point_into_a_formula(refusal):
    text, carets = (
        refusal(FULL.replace("max(elevation", "max(height")).problems[0].excerpt.split("\n")
    )
    assert text[carets.index("^") : len(carets)] == "height"


def test_every_mistake_is_listed_at_once_in_order(refusal):
    text = FULL
    for old, new in [
        ("octaves: 6", "octaves: 60"), ("climate - ", "climb - "), ('"#17457a"', "#17457a"),
        ("depth: 0.3", "deep: 0.3"), ("{biome: river}", "{biome: creek}"),
    ]:  # fmt: skip
        text = text.replace(old, new)
    error = pickle.loads(pickle.dumps(refusal(text)))
    assert [problem.line for problem in error.problems] == [6, 11, 15, 16, 28]
    assert all(problem.message in str(error) for problem in error.problems)


def test_a_circle_is_spelled_out(refusal):
    error = refusal("fields: {a: b, b: c + 1, c: a * 2}\nbiomes: [{name: land}]")
    assert "a -> b -> c -> a" in str(error)


def test_a_share_is_refused_on_a_field_that_reads_a_coordinate_however_indirectly(refusal, load):
    text = "fields: {far: abs(x), dip: far / 9, elevation: 1 - dip}\nbiomes:\n"
    text += "  - {name: sea, below: THRESHOLD}\n  - {name: land}"
    error = refusal(text.replace("THRESHOLD", "30%"))
    assert (error.line, "depends on x or y" in str(error)) == (3, True)
    assert load(text.replace("THRESHOLD", "0.3")).biomes[0].below == 0.3


def test_a_layout_must_fit_in_its_spacing(refusal, load):
    text = "biomes: [{name: a}]\nstructures: [{name: b, spacing: 10, layout: '%s'}]"
    assert load(text % ("." * 8)).structures[0].layout == "." * 8
    assert "11 or more" in str(refusal(text % ("." * 9)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- a\n- b", "a config is a mapping"),
        ("```yaml\nbiomes: [{name: a}]\n```", "Markdown"),
        ("biomes: []", "no biome is natural"),
        ("biomes: [{name: a, natural: false}]", "no biome is natural"),
        ("biomes: {sea: {below: 1}}", "Start each with a dash"),
        ("biomes: [{name: a}]\n---\nseed: 1", "second document"),
        ('biomes: [{name: "C:\\maps"}]', "backslash"),
        (b"\x81\x8d\xff\xfe", "encoding"),
    ],
)
def test_a_file_of_the_wrong_form_is_told_the_right_one(refusal, text, words):
    (problem,) = refusal(text).problems
    assert words in problem.message


def test_a_missing_file_is_offered_the_nearest_file_or_preset(write, tmp_path):
    write(FULL, "island-world.yaml")
    for source, words in [
        (tmp_path / "iland-world.yaml", "Did you mean 'island-world.yaml'?"),
        ("defalt", "Did you mean 'default'?"),
        (tmp_path, "folder"),
        (FULL, "not a path"),
    ]:
        with pytest.raises(ConfigError, match=words):
            load_config(source)
    with pytest.raises(TypeError, match="got 42"):
        load_config(42)


def test_a_mapping_is_checked_as_a_file_is():
    with pytest.raises(ConfigError) as caught:
        load_config({"biomes": [{"name": "a", "depth": float("inf")}, {"name": "a"}]})
    assert (caught.value.path, caught.value.line) == (None, None)
    assert len(caught.value.problems) == 2
    assert "biome 'a': depth must be a finite number" in str(caught.value)


def test_a_rule_is_located_in_the_file_that_wrote_it(write):
    base = write(FULL, "base.yaml")
    child = write("extends: base.yaml\nbiomes:\n  - {name: beach, speed: 2}")
    config = load_config(child)
    assert locate_key(config, "biomes", "beach", message="hm")[:3] == ("hm", child, 3)
    assert locate_key(config, "biomes", "beach", "below")[1:3] == (base, 17)
    assert locate_key(config, "objects", "oak", "size")[1:3] == (base, 31)
    assert locate_key(load_config({"biomes": [{"name": "a"}]}), "biomes", "a").path is None
