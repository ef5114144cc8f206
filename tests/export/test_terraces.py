"""Terraces read as relief, with the sun in the northwest."""

import numpy as np
import pytest

from procgen import World, map_image
from procgen.export import picture
from procgen.export.arrays import write_npz
from procgen.units import Rect

GRAY = (128, 128, 128)
MESA = {
    "fields": {"elevation": "clamp(2 - max(abs(x), abs(y)) / 64, 0, 1)"},
    "biomes": [
        {"name": "grass", "color": GRAY},
        {"name": "rock", "natural": False, "solid": True, "color": GRAY},
        {"name": "ramp", "natural": False, "color": GRAY},
    ],
    "cliffs": {"at": [0.5], "biome": "rock", "ramp": "ramp"},
}


def lightness(world, step, scale=1):
    side = 320 // step
    image = map_image(world, -160, -160, side, side, step, pixels_per_tile=scale)
    return np.asarray(image)[::-1].mean(axis=2)


@pytest.mark.parametrize("step", [1, 2, 4, 8])
def test_a_mesa_is_lighter_than_the_plain_and_darkest_at_its_south_face(step):
    light, middle = lightness(World(MESA), step), 160 // step
    across = np.median(light[:, middle - 64 // step : middle + 64 // step], axis=1)
    assert across[middle] > across[0] + 2
    assert abs(across.argmin() * step - (160 - 96)) <= max(step, 2)
    assert across[:middle].min() < across[middle:].min() - 15


@pytest.mark.parametrize(("step", "scale"), [(1, 1), (1, 4), (2, 1), (4, 2), (16, 1)])
def test_pieces_join_without_a_seam(monkeypatch, step, scale):
    world = World(MESA)
    whole = lightness(world, step, scale)
    monkeypatch.setattr(picture, "PIECE_SIDE", scale * max(65 // step, 7))
    assert abs(lightness(world, step, scale) - whole).max() <= 1


def test_an_npz_has_the_tiers(tmp_path):
    write_npz(World(MESA), Rect(0, 0, 128, 1), tmp_path / "mesa.npz")
    with np.load(tmp_path / "mesa.npz") as saved:
        assert saved["tiers"][0, [0, 90, 100]].tolist() == [1, 1, 0]
