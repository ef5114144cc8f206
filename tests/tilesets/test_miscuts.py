"""A Tiled tileset whose numbers are wrong is noticed, even if they divide its image evenly."""

import re

import numpy as np
import pytest
from PIL import Image

from procgen.tilesets import read_tileset
from tests.tilesets.painters import blob_set, corner_set, edge_set, save_sheet


def with_keys(path, **keys):
    text = path.read_text()
    for key, value in keys.items():
        text = re.sub(f' {key}="[0-9]+"', f' {key}="{value}"', text)
    (changed := path.with_stem("changed")).write_text(text)
    return read_tileset(changed)


@pytest.mark.parametrize("save", [corner_set, blob_set, edge_set])
@pytest.mark.parametrize("gaps", [{}, {"margin": 8}, {"margin": 1, "spacing": 2}])
def test_a_sound_tileset_raises_no_doubt(tmp_path, save, gaps):
    tileset = read_tileset(save(tmp_path, **gaps))
    assert tileset.faults == tileset.warnings == ()


@pytest.mark.parametrize("save", [corner_set, blob_set])
def test_a_wrong_tile_size_shows_in_the_columns_or_else_in_the_terrains(tmp_path, save):
    (fault,) = with_keys(save(tmp_path), tilewidth=8, tileheight=8).faults
    assert "has 8 columns, but tiles of 8×8 pixels make 16" in fault
    saved_again = with_keys(save(tmp_path), tilewidth=8, tileheight=8, columns=16)
    assert not saved_again.faults
    assert "do not look like the terrains marked on them" in saved_again.warnings[0]


def test_a_missing_margin_of_half_a_tile_is_a_fault(tmp_path):
    (fault,) = with_keys(blob_set(tmp_path, margin=8), margin=0, columns=9).faults
    assert "a margin of 8 and a spacing of 0" in fault


@pytest.mark.parametrize(("margin", "spacing", "faults"), [(0, 2, 1), (4, 0, 0)])
def test_with_no_terrains_gaps_are_a_fault_but_a_blank_rim_is_not(
    tmp_path, margin, spacing, faults
):
    tiles = np.random.default_rng(0).integers(1, 256, (25, 8, 8, 4), np.uint8)
    save_sheet(tmp_path / "a.png", tiles, 5, margin, spacing)
    with Image.open(tmp_path / "a.png") as sheet:
        assert sheet.size == (48, 48)
    text = '<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>'
    (tmp_path / "a.tsx").write_text(text)
    assert len(read_tileset(tmp_path / "a.tsx").faults) == faults
