import errno
import io
import json
import os
import re
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from procgen import World, map_image
from procgen.cli import console
from tests.export.worlds import COUNTRY
from tests.tilesets.drawn_maps import save_inn
from tests.tilesets.painters import corner_set

CLASSIC = json.loads((Path(__file__).parents[1] / "fixtures" / "classic-noise.json").read_text())


def inside(frame):
    return [line[1:-1] for line in frame.splitlines() if line.startswith("|")]


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("octaves", [3, 6])
def test_the_classic_preset_prints_the_original_generators_maps(procgen, octaves):
    elevation = {"mults": CLASSIC["mults"], "adds": CLASSIC["adds"]}
    elevation |= {"octaves": 6} if octaves == 6 else {}
    config = {"extends": "classic", "fields": {"elevation": elevation}}
    Path("tables.yaml").write_text(json.dumps(config))
    status, out, err = procgen("map tables.yaml --at 1,-15 --size 40x15")
    edge, rows = "+" + "-" * 40 + "+", [f"|{row}|" for row in CLASSIC["maps"][str(octaves)]]
    assert (status, out) == (0, "\n".join([edge, *rows, edge, ""]))
    assert re.search(rf"\b{octaves} octaves, \d+\.\d+ s$", err)


def test_labels_need_a_picture(procgen):
    status, _, err = procgen("map country.yaml --labels")
    assert status == 2 and "--labels needs -o with a .png file" in err


def test_text_shows_biomes_and_objects_at_negative_coordinates(procgen):
    world = World(COUNTRY, seed=-5)
    expected = [
        "".join(
            "T" if world.object_at(x, y) == ("oak", x, y) else world.biome_at(x, y).symbol
            for x in range(-40, 20)
        )
        for y in range(14, -16, -1)
    ]
    assert "T" in "".join(expected)
    assert inside(procgen("map country.yaml --at -40,-15 --size 60x30 --seed -5").out) == expected


def test_a_map_is_centered_on_the_origin_unless_placed(procgen):
    placed = procgen("map country.yaml --size 20x10 --step 9 --at -90,-45")
    assert procgen("map country.yaml --size 20x10 --step 9").out == placed.out


def test_a_map_that_would_be_all_water_moves_to_the_spawn_point(procgen):
    biomes = [{"name": "sea", "below": 100, "water": True}, {"name": "land"}]
    config = {"fields": {"elevation": "x"}, "biomes": biomes}
    Path("coast.yaml").write_text(json.dumps(config))
    x, y = World(config).spawn_point()
    _, out, err = procgen("map coast.yaml --size 40x4")
    assert f"at {x - 20},{y - 2}," in err
    assert "l" in out
    assert "l" not in procgen("map coast.yaml --size 40x4 --at -20,-2").out


def test_a_world_with_no_land_is_mapped_at_the_origin(procgen):
    Path("sea.yaml").write_text("biomes: [{name: sea, water: true}]")
    status, _, err = procgen("map sea.yaml --size 40x4")
    assert (status, err.partition(", ")[0]) == (0, "40x4 at -20,-2")


def test_the_octaves_of_a_formula_are_summed(procgen):
    fields = "{a: {octaves: 2}, b: {octaves: 3}, unread: {}, elevation: a + b}"
    Path("sum.yaml").write_text(f"fields: {fields}\nbiomes: [{{name: land}}]")
    assert ", 5 octaves in 2 noises, " in procgen("map sum.yaml --size 4").err


def test_a_text_file_holds_what_is_printed(procgen):
    printed = procgen("map country.yaml --legend").out
    assert "[~] sea\n" in printed
    assert "[T] oak\n" in printed
    assert procgen("map country.yaml --legend -o map.TXT").out == ""
    assert Path("map.TXT").read_text("utf-8") == printed


def test_an_overviews_legend_has_no_objects_as_its_map_has_none(procgen):
    assert "oak" not in procgen("map country.yaml --legend --step 2").out


def test_a_field_as_text_is_denser_where_it_is_higher(procgen):
    rows = inside(procgen("map country.yaml --field moisture --at 0,0 --size 60x40").out)
    grades = np.array([[" .:-=+*#%@".index(symbol) for symbol in row] for row in rows[::-1]])
    order = World(COUNTRY).area(0, 0, 60, 40).fields["moisture"].argsort(axis=None)
    assert np.ptp(grades) > 3
    assert (np.diff(grades.ravel()[order]) >= 0).all()


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("-p 3 --flat --no-objects", {"pixels_per_tile": 3, "shaded": False, "objects": False}),
        ("--field moisture --legend", {"field": "moisture", "legend": True}),
    ],
)
def test_a_png_is_what_map_image_gives(procgen, flags, options):
    assert procgen(f"map country.yaml --at -9,4 --size 50x30 -o map.png {flags}").status == 0
    with Image.open("map.png") as saved:
        assert saved.tobytes() == map_image(World(COUNTRY), -9, 4, 50, 30, **options).tobytes()


def test_an_npz_holds_the_area(procgen):
    procgen("map country.yaml --at -300,-20 --size 600x40 -o map.npz")
    area = World(COUNTRY).area(-300, -20, 600, 40)
    with np.load("map.npz", allow_pickle=False) as saved:
        for name in ("biomes", "depth", "solid", "flow"):
            np.testing.assert_array_equal(saved[name], getattr(area, name), strict=True)
        assert (saved["field_moisture"] == area.fields["moisture"]).all()
        names = saved["object_names"]
        assert [(names[kind], x, y) for kind, x, y in saved["objects"]] == list(area.objects)
        assert (saved["origin"].tolist(), saved["biome_names"][2]) == ([-300, -20], "grass")


def test_an_npz_deflates_all_but_the_fields(procgen):
    procgen("map country.yaml --size 8 -o map.npz")
    with zipfile.ZipFile("map.npz") as archive:
        stored = {one.filename for one in archive.infolist() if not one.compress_type}
    assert stored == {"field_elevation.npy", "field_moisture.npy"}


def test_an_npz_of_one_field_holds_no_other(procgen):
    procgen("map country.yaml --size 8 --step 5 --field moisture -o map.npz")
    with np.load("map.npz") as saved:
        assert set(saved) == {"field_moisture", "origin", "step", "seed"}


@pytest.mark.parametrize("suffix", ["png", "txt", "tmj", "npz"])
@pytest.mark.parametrize(
    ("owner", "name", "failure", "status"),
    [
        (World, "area", KeyboardInterrupt(), 130),
        (World, "area", MemoryError(), 1),
        (os, "fsync", OSError(errno.ENOSPC, "No space left on device"), 1),
    ],
)
def test_a_failed_export_leaves_the_files_as_they_were(
    procgen, monkeypatch, suffix, owner, name, failure, status
):
    for old in (f"map.{suffix}", "map.ground.png", "map.objects.png"):
        Path(old).write_text("precious")
    before = folder()

    def fail(*args):
        raise failure

    monkeypatch.setattr(owner, name, fail)
    assert procgen(f"map country.yaml --size 500x2 -o map.{suffix}").status == status
    assert folder() == before


def test_one_unwritable_file_of_a_tiled_map_spares_the_others(procgen):
    Path("map.ground.png").write_text("precious")
    Path("map.tmj").mkdir()
    status, _, err = procgen("map country.yaml --size 4 -o map.tmj")
    assert (status, err.split(":")[1]) == (1, " map.tmj")
    assert Path("map.ground.png").read_text() == "precious"


def test_a_symbol_that_the_console_lacks_keeps_the_frame_whole(procgen, monkeypatch):
    Path("sea.yaml").write_text("biomes: [{name: 海, symbol: ≈}]", "utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n"))
    assert procgen("map sea.yaml --size 3x1 --legend").status == 0
    assert sys.stdout.buffer.getvalue() == b"+---+\n|???|\n+---+\n[?] ?\n"


@pytest.mark.parametrize(
    ("terminal", "patience", "shown"), [(True, 0, True), (False, 0, False), (True, 3600, False)]
)
def test_progress_shows_only_on_a_terminal_and_for_long_work(
    procgen, monkeypatch, terminal, patience, shown
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(console, "PATIENCE", patience)
    assert ("Mapping" in procgen("map country.yaml --size 8 -o map.png").err) == shown


@pytest.mark.parametrize("output", ["isles.png", "./sub/../isles.png", "land.png", "inn.tmx"])
def test_a_map_is_not_written_over_a_file_that_the_config_reads(procgen, tmp_path, output):
    Image.linear_gradient("L").resize((8, 8)).save("isles.png")
    Path("sub").mkdir()
    biomes = [{"name": "grass"}]
    below = {"biomes": biomes, "tilesets": {"land": corner_set(tmp_path).name}}
    inn = {"name": "inn", "layout": save_inn(tmp_path).name}
    config = {"fields": {"drawn": {"image": "isles.png"}}, "structures": [inn], "biomes": biomes}
    Path("isles.yaml").write_text(json.dumps(config | {"levels": {"below": below}}))
    before = Path(output).read_bytes()
    status, _, error = procgen(f"map isles.yaml --size 4 -o {output}")
    assert status == 1 and "The config reads this file" in error
    assert Path(output).read_bytes() == before
    Path("old.png").touch()
    assert procgen("map isles.yaml --size 4 -o old.png").status == 0
