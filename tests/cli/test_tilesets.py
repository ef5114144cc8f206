"""`new --tileset` makes a working world, and `check` tells what the artist did not draw."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from procgen import load_config
from procgen.tilesets import read_tilesets
from procgen.tilesets.roles import plan_of
from tests.art.tiled_worlds import hugging_set, shows
from tests.tilesets import painters
from tests.tilesets.painters import blob_set, corner_set, edge_set, save_sheet

COUNTRY = {
    "Tall Pines": (10, 70, 30), "T3": (30, 60, 160), "snow": (240, 240, 250), "cliff": (90, 90, 70),
    "T2": (60, 170, 220), "dirt": (140, 100, 60), "mud": (80, 60, 40), "river": (40, 120, 220),
}  # fmt: skip
PAIRS = [
    ("grass", "Tall Pines"), ("T3", "T2"), ("rock", "snow"), ("dirt", "mud"), ("grass", "dirt"),
    ("grass", "rock"), ("sand", "T2"), ("grass", "sand"), ("grass", "river"), ("grass", "cliff"),
]  # fmt: skip


@pytest.fixture
def new(procgen, tmp_path, monkeypatch):
    """The config made for a tileset, and what `check` says of it."""
    monkeypatch.setattr(painters, "COLORS", painters.COLORS | COUNTRY)
    monkeypatch.setattr("procgen.world.diagnosis.census.PLOTS", 4)

    def new(tileset):
        (tmp_path / "game").mkdir()
        assert procgen(f"new game/world.yaml --tileset {tileset.name}").status == 0
        report = json.loads(procgen("check game/world.yaml --json").out)
        assert (report["errors"], report["warnings"]) == ([], [])
        assert f'"../{tileset.name}"' in (tmp_path / "game/world.yaml").read_text("utf-8")
        return load_config(tmp_path / "game/world.yaml"), report

    return new


def test_terrains_are_put_in_the_order_of_the_pairs_that_were_drawn(new, tmp_path):
    config, report = new(corner_set(tmp_path, PAIRS, side=8))
    natural = [biome for biome in config.biomes if biome.natural]
    assert [biome.texture.terrain for biome in natural] == [
        "T3", "T2", "sand", "snow", "rock", "Tall Pines", "mud", "dirt", "grass",
    ]  # fmt: skip
    assert [biome.name for biome in natural if biome.water] == ["t3", "t2"]
    assert [biome.name for biome in natural if biome.solid] == ["t3", "tall_pines"]
    assert (config.rivers.biome, config.cliffs.texture.terrain) == ("river", "cliff")
    met = [set(pair["biomes"]) for pair in report["missing_pairs"] if pair["seen"]]
    assert {"river", "sand"} in met
    assert not [pair for pair in met if not pair & {"river", "cliff"}]  # those cross any land


def test_with_no_telling_names_a_river_woods_and_cliffs_are_known_by_their_looks(
    tmp_path, monkeypatch
):
    for name in "T2", "T3":
        monkeypatch.setitem(painters.COLORS, name, COUNTRY[name])
    pairs = [("grass", "water"), ("grass", "rock"), ("grass", "sand"), (None, "moss")]
    path = Path(hugging_set(tmp_path, [*pairs, ("sand", "T2"), ("T2", "T3")]))
    pixels = np.array(Image.open(path.with_suffix(".png")))
    pixels[::2][shows(pixels[::2], painters.COLORS["moss"])] = 120, 220, 90, 255
    pixels[shows(pixels, painters.COLORS["rock"])] = 30, 30, 30, 255
    Image.fromarray(pixels).save(path.with_suffix(".png"))
    text = path.read_text()
    for name in "grass", "water", "rock", "sand", "moss":
        text = text.replace(f'name="{name}"', f'name="{name[::-1]}"')
    path.write_text(text)
    plan = plan_of(*read_tilesets(str(path)).values())
    found = *plan.sea, plan.river, plan.cliff, *plan.woods
    assert [one.terrain.name for one in found] == ["T3", "T2", "retaw", "kcor", "ssom"]


@pytest.mark.parametrize(("over", "water"), [("water", True), ("sand", False), (None, False)])
def test_a_blob_makes_a_world_with_or_without_a_ground(new, tmp_path, over, water):
    config, report = new(blob_set(tmp_path, over=over))
    assert any(biome.water for biome in config.biomes) == water
    assert min(report["shares"].values()) > 0.05


def test_an_edge_set_becomes_the_roads(new, tmp_path):
    config, report = new(edge_set(tmp_path))
    assert config.floors[0].texture.terrain == config.roads.floor == "path"
    assert report["laid"]["path"] > 0


def test_check_names_the_missing_pairs(procgen, tmp_path):
    corner_set(tmp_path)
    biomes = [
        {"name": "water", "below": "30%"},
        {"name": "grass", "below": "70%"},
        {"name": "rock"},
    ]
    biomes = [{**biome, "texture": {"terrain": biome["name"]}} for biome in biomes]
    (tmp_path / "w.yaml").write_text(json.dumps({"tilesets": {"a": "land.tsx"}, "biomes": biomes}))
    seen, _, unseen = procgen("check w.yaml").out.partition("not seen to meet")
    assert "water  and grass\n" in seen and "water  and rock\n" in unseen


@pytest.mark.parametrize(
    ("texture", "cause"),
    [
        ("{corners: gapped.png}", "margin: 1, spacing: 2"),
        ("{corners: gapped.png, margin: 1, spacing: 2}", None),
        ("{corners: odd.png}", "must divide into 4×4"),
        ("{corners: five.png}", "does not look like"),
        ("{corners: five.png, margin: 0, spacing: 0}", None),
        ("{corners: four.png}", None),
        (f"{{corners: four.png, order: {[*range(15, -1, -1)]}}}", "does not look like"),
        ("cut.tga", "cut.tga"),
        ("[odd.png, cut.tga]", "cut.tga"),
        ("{image: gapped.png, tile_size: 8, spacing: 1, tile: 0}", "margin: 1, spacing: 2"),
        ("{image: odd.png, tile_size: 8, tile: 0}", "in no tile"),
        ("{image: odd.png, tile_size: 8, margin: 0, spacing: 0, tile: 0}", None),
    ],
)
def test_art_that_loads_but_would_draw_wrong_fails_the_check(procgen, tmp_path, texture, cause):
    tiles = np.random.default_rng(0).integers(1, 256, (16, 8, 8, 4), np.uint8)
    save_sheet(tmp_path / "gapped.png", tiles, 4, 1, 2)
    held = (np.arange(16)[:, None] >> np.arange(4) & 1).reshape(16, 2, 2, 1).astype(np.uint8)
    for name, columns in ("four", 4), ("five", 5):
        save_sheet(
            tmp_path / f"{name}.png", np.kron(held, np.full((1, 4, 4, 4), 255, np.uint8)), columns
        )
    Image.fromarray(tiles.reshape(32, 32, 4)[:27, :29]).save(tmp_path / "odd.png")
    Image.fromarray(tiles.reshape(32, 32, 4)).save(tmp_path / "cut.tga")
    (tmp_path / "cut.tga").write_bytes((tmp_path / "cut.tga").read_bytes()[:200])
    (tmp_path / "w.yaml").write_text(f"biomes:\n  - {{name: moss, texture: {texture}}}")
    load_config("w.yaml")
    status, _, error = procgen("check w.yaml")
    assert status == bool(cause)
    if cause:
        assert "w.yaml:2: biome 'moss'" in error and cause in error
        assert cause in json.loads(procgen("check w.yaml --json").out)["errors"][0]["message"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda image: image.resize((image.width * 2, image.height * 2)), "but was"),
        (lambda image: image.crop((0, 0, image.width, image.height - 16)), "stands still"),
        (lambda image: image.crop((0, 0, image.width + 32, image.height)), None),
        (None, "a margin of 1 and a spacing of 1"),
    ],
)
def test_a_tiled_set_whose_image_no_longer_fits_fails_the_check(procgen, tmp_path, change, cause):
    text = corner_set(tmp_path).read_text()
    if change:
        change(Image.open(tmp_path / "land.png")).save(tmp_path / "land.png")
    else:
        text = re.sub(
            r' (margin|spacing)="."', "", corner_set(tmp_path, margin=1, spacing=1).read_text()
        )
    (tmp_path / "land.tsx").write_text(text)
    (tmp_path / "w.yaml").write_text(
        "tilesets: {a: land.tsx}\nbiomes: [{name: a, texture: {tile: 0}}]"
    )
    status, _, error = procgen("check w.yaml")
    assert status == bool(cause) and (cause or "") in error


def test_nothing_is_written_for_a_bad_tileset_or_over_a_file(procgen, tmp_path):
    text = corner_set(tmp_path).read_text()
    (tmp_path / "plain.tsx").write_text(text[: text.index("<wangsets")] + "</tileset>")
    (tmp_path / "cut.tsx").write_text(text[:200])
    for name, cause in (("plain", "no terrains"), ("cut", "damaged"), ("gone", "no such file")):
        status, _, error = procgen(f"new w.yaml --tileset {name}.tsx")
        assert (status, f"{name}.tsx" in error, cause in error) == (1, True, True)
    assert not (tmp_path / "w.yaml").exists()
    assert "already exists" in procgen("new country.yaml --tileset land.tsx").err
    assert procgen("new w.yaml --tileset land.tsx --from island").status == 2


def test_a_bare_sheet_is_told_how_to_be_used(procgen):
    status, _, error = procgen("new world.yaml --tileset tiles.PNG")
    assert status == 1 and "is an image" in error and "tile_size: 16" in error
