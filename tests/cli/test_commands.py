import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import jsonschema
import pytest
import yaml

from procgen import World, editor, load_config
from procgen.config.presets import preset_names
from tests.export.worlds import COUNTRY

SHADOWED = """\
biomes:
  - {name: sea, below: 40%}
  - {name: beach, below: 35%}
  - {name: grass}
"""
TWO_MISTAKES = "biomes:\n  - {name: sea, belwo: 40%}\n  - {name: grass, speed: fast}\n"


def test_check_prints_each_share(procgen):
    status, out, _ = procgen("check country.yaml")
    shares = {words[0]: words[1] for words in map(str.split, out.splitlines()) if words}
    for name, asked in [("sea", 30), ("sand", 8), ("grass", 62)]:
        assert abs(float(shares[name].rstrip("%")) - asked) < 1.5
    assert float(shares["river"].rstrip("%")) > 0
    assert (status, out.splitlines()[-1]) == (0, "No errors, no warnings.")


def test_check_warns_with_file_and_line(procgen):
    Path("w.yaml").write_text(SHADOWED)
    status, out, _ = procgen("check w.yaml")
    assert status == 0
    assert "w.yaml:3: warning: biome 'beach' can never win: 'sea' comes first" in out
    report = json.loads(procgen("check w.yaml --json").out)
    (warning,) = report["warnings"]
    assert (warning["name"], warning["line"], warning["certain"]) == ("beach", 3, True)
    assert (report["ok"], report["shares"]["beach"], sum(report["shares"].values())) == (True, 0, 1)


def test_check_lists_every_error(procgen):
    Path("w.yaml").write_text(TWO_MISTAKES)
    status, out, err = procgen("check w.yaml")
    assert (status, out) == (1, "")
    assert err.startswith("w.yaml:2: ")
    assert "\nw.yaml:3: " in err
    status, out, _ = procgen("check w.yaml --json")
    report = json.loads(out)
    assert (status, report["ok"], [error["line"] for error in report["errors"]]) == (
        1,
        False,
        [2, 3],
    )


def test_check_says_where_it_measured_a_finite_world(procgen):
    Path("w.yaml").write_text(
        "fields: {elevation: '50 - max(abs(x), abs(y))'}\n"
        "biomes: [{name: sea, below: 0}, {name: land}]"
    )
    assert "from -50,-50 to 50,50" in procgen("check w.yaml").out


def test_a_field_of_the_games_own_can_be_checked_but_not_mapped(procgen):
    Path("w.yaml").write_text("fields: {heat: {external: true}}\nbiomes: [{name: land}]")
    assert procgen("check w.yaml")[:2] == (0, "No errors.\n")
    status, _, err = procgen("map w.yaml")
    assert (status, "external field 'heat'" in err) == (1, True)


def test_explain_takes_negative_coordinates_and_seeds(procgen):
    world = World(COUNTRY, seed=-5)
    status, out, _ = procgen("explain country.yaml -3,-4 --seed -5")
    assert status == 0
    assert out.startswith(f"-3,-4 is {world.biome_at(-3, -4).name}")
    assert f"{world.area(-3, -4, 1, 1).fields['moisture'].item():.4f}" in out
    assert out.count("WINS") == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("map country.yaml --size 4 --at -40,-15", "at -40,-15,"),
        ("map --at -40,15 --seed -4,5 --size 4 country.yaml", "at -40,15, seed -4,5,"),
        ("map country.yaml --size 4 --seed -5x -o -1.txt", "Wrote -1.txt"),
        ("explain --seed=-5 country.yaml -3,4", "-3,4 is "),
        ("explain country.yaml -- -3,-4", "-3,-4 is "),
    ],
)
def test_a_value_may_start_with_a_minus_sign(procgen, line, words):
    status, out, err = procgen(line)
    assert (status, words in out + err) == (0, True)


@pytest.mark.parametrize("name", ["sea", "oak", "hut"])
def test_what_locate_prints_can_be_explained(procgen, name):
    found = procgen(f"locate country.yaml {name} --near -200,-300").out
    assert found == "{},{}\n".format(*World(COUNTRY).locate(name, (-200, -300)))
    assert name in procgen(f"explain country.yaml {found}").out.splitlines()[0]


def test_locate_says_why_it_found_nothing(procgen):
    Path("w.yaml").write_text(SHADOWED)
    status, out, err = procgen("locate w.yaml beach --radius 64")
    assert (status, out) == (1, "")
    assert "w.yaml:3: biome 'beach' can never win" in err


def test_the_starter_is_commented_and_passes_its_own_check(procgen):
    assert "yaml-language-server" in procgen("new w.yaml").out
    assert Path("w.yaml").read_text().startswith("#")
    assert procgen("check w.yaml").out.endswith("No errors, no warnings.\n")


@pytest.mark.parametrize("preset", preset_names())
def test_a_copy_of_a_preset_is_the_same_config(procgen, preset):
    assert procgen(f"new w.yaml --from {preset}").status == 0
    assert load_config("w.yaml") == load_config(preset)


def test_new_never_overwrites(procgen):
    Path("w.yaml").write_text("precious")
    status, _, err = procgen("new w.yaml")
    assert (status, "already exists" in err, Path("w.yaml").read_text()) == (1, True, "precious")


def test_the_schema_accepts_the_starter_and_refuses_a_misspelling(procgen):
    schema = json.loads(procgen("schema").out)
    procgen("schema -o schema.json")
    assert json.loads(Path("schema.json").read_text()) == schema
    procgen("new w.yaml")
    jsonschema.validate(yaml.safe_load(Path("w.yaml").read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(TWO_MISTAKES), schema)


def test_edit_hands_over_to_the_editor_and_reports_a_missing_display(procgen, monkeypatch):
    def run(source, seed, hooks, level):
        raise SystemExit(f"No display for {source}, {seed}.")

    monkeypatch.setattr(editor, "run", run, raising=False)
    status, _, err = procgen("edit country.yaml --seed -5")
    assert (status, err) == (1, "procgen: No display for country.yaml, -5.\n")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("", 2, "COMMAND"),
        ("mpa", 2, "'mpa'"),
        ("map", 2, "CONFIG"),
        ("map country.yaml --at 1.5,2", 2, "'1.5,2'"),
        ("map country.yaml --at -1", 2, "'-1'"),
        ("map country.yaml --size 0x5", 2, "'0x5'"),
        ("map country.yaml --size -4x5", 2, "'-4x5'"),
        ("map country.yaml --step 0", 2, "'0'"),
        ("map country.yaml -o map.jpg", 2, "map.jpg"),
        ("map country.yaml -p 4", 2, "--pixels-per-tile"),
        ("map country.yaml --field moisture -o map.tmj", 2, "--field"),
        ("explain country.yaml", 2, "X,Y"),
        ("explain country.yaml -1.5,2", 2, "'-1.5,2'"),
        ("map country.yaml -1,2", 2, "arguments: -1,2"),
        ("map contry.yaml", 1, "country.yaml"),
        ("map .", 1, "folder"),
        ("map country.yaml --field wet", 1, "'wet'"),
        ("map country.yaml --size 5000", 1, "at most 4096x4096"),
        ("map country.yaml --size 99999 -o map.png", 1, "at most 16384x16384"),
        ("map country.yaml --size 2000 -o map.tmj", 1, "at most 1024x1024"),
        (f"map country.yaml --step {10**30}", 1, "world ends"),
        (f"map country.yaml --size 1 --step {10**30} -o map.png", 1, "step"),
        ("map country.yaml -o nowhere/map.png", 1, "nowhere"),
        (f"explain country.yaml {10**400},0", 1, "x"),
        ("locate country.yaml oka", 1, "Did you mean 'oak'"),
        (f"locate country.yaml oak --near {10**20},0", 1, "world ends"),
        ("new w.yaml --from defualt", 1, "Did you mean 'default'"),
        ("new nowhere/w.yaml", 1, "nowhere"),
        ("edit contry.yaml", 1, "country.yaml"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_mistake_gets_a_message_and_a_status_and_writes_nothing(procgen, line, status, words):
    result = procgen(line)
    assert (result.status, result.out) == (status, "")
    assert words in result.err
    assert list(Path().iterdir()) == [Path("country.yaml")]


@pytest.mark.parametrize(
    "command", ["", "new", "map", "check", "explain", "locate", "edit", "schema"]
)
def test_help_ends_with_examples(procgen, command):
    status, out, _ = procgen(f"{command} --help")
    assert status == 0
    assert f"procgen {command}" in out.split("examples:")[1]


def test_no_command_lists_the_commands(procgen):
    status, out, err = procgen("")
    assert (status, out) == (2, "")
    assert all(f"    {name} " in err for name in ("new", "map", "check", "edit"))


def test_a_stray_argument_points_to_its_commands_help(procgen):
    status, _, err = procgen("map country.yaml out.png")
    assert status == 2
    assert "say -o out.png\nTry 'procgen map --help'" in err
    assert "-o" not in procgen("check country.yaml out.png").err


def test_version_is_the_packages(procgen):
    assert procgen("--version")[:2] == (0, f"arcade-procgen {version('arcade-procgen')}\n")


def test_a_closed_pipe_is_no_error(procgen):
    line = [sys.executable, "-m", "procgen", "map", "country.yaml"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line, env=os.environ | {"PROCGEN_BACKEND": "numpy"}, **pipes) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_commands_import_only_what_they_need(procgen):
    script = """if True:
        import sys
        from procgen.cli import main
        assert main(["--help"]) == 0
        assert not {"arcade", "numba", "tqdm", "procgen.art"} & set(sys.modules)
        for suffix in ("png", "tmj"):
            assert main(["map", "country.yaml", "--size", "9", "-o", "map." + suffix]) == 0
        assert not {"arcade", "pyglet"} & set(sys.modules)
    """
    numpy_only = os.environ | {"PROCGEN_BACKEND": "numpy"}
    subprocess.run([sys.executable, "-c", script], env=numpy_only, check=True)


def test_check_prints_what_needs_no_sampling_before_it_samples_and_only_once(procgen, monkeypatch):
    Path("game.yaml").write_text("extends: country.yaml\nfields: {elevaton: x}")
    out = procgen("check game.yaml").out
    assert out.count("Did you mean 'elevation'?") == 1 and out.endswith("1 is at the top.\n")
    monkeypatch.setattr("procgen.cli.check.take_census", lambda *_: sys.exit("interrupted"))
    status, out, _ = procgen("check game.yaml")
    assert status == 1 and "Did you mean 'elevation'?" in out
