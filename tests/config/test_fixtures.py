import json
from pathlib import Path

import numpy as np
import pytest

from procgen import ConfigError, World, load_config

FOLDER = Path(__file__).parents[1] / "fixtures" / "configs"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def picture(path):
    config = load_config(path)
    tiles = World(config).area(-32, -32, 64, 64).biomes
    return np.array([biome.color for biome in config.biomes])[tiles]


@pytest.fixture(scope="module")
def clean():
    return picture(FOLDER / "clean.yaml")


def test_the_clean_file_shows_all_three_of_its_colors(clean):
    colors = set(map(tuple, clean.reshape(-1, 3).tolist()))
    assert colors == {(0x00, 0x11, 0x22), (0x10, 0x30, 0xE0), (0x00, 0x80, 0x00)}


@pytest.mark.parametrize("path", sorted((FOLDER / "ordinary").iterdir()), ids=lambda p: p.stem)
def test_an_ordinary_file_gives_the_tiles_and_colors_of_the_clean_one(path, clean):
    assert np.array_equal(picture(path), clean)


@pytest.mark.parametrize("path", sorted((FOLDER / "broken").iterdir()), ids=lambda p: p.stem)
def test_a_broken_file_gets_one_error_with_its_line_and_cause(path):
    with pytest.raises(ConfigError) as caught:
        load_config(path)
    error, expected = caught.value, EXPECTED[path.name]
    (problem,) = error.problems
    assert error.path == path
    assert expected["word"] in problem.message
    assert expected["line"] in (None, error.line)
