import itertools
import json

import numpy as np
import pytest

from procgen import World, map_image
from procgen.export import picture
from procgen.export.labels import Labels
from procgen.export.tiled import write_tmj
from procgen.units import Rect

NAME = '<b>"Été" {0} %s\\'
HUT = {"name": "hut", "natural": False, "layout": "d", "legend": {"d": {"marker": "door"}}}
HAMLETS = {
    "biomes": [{"name": "grass"}],
    "floors": [{"name": "lane"}],
    "structures": [HUT],
    "villages": {"buildings": {"hut": 1}, "lane": "lane", "spacing": 128, "size": [1, 1]},
    "names": {"village": [[NAME]]},
}
VIEW = Rect(0, 0, 128, 96)


@pytest.fixture(scope="module")
def hamlets():
    return World(HAMLETS)


def test_labels_keep_apart_and_inside_and_change_only_their_own_pixels(hamlets):
    placed = Labels(hamlets, VIEW, 4, 2).placed
    assert 2 < len(placed) < len(hamlets.features(*VIEW.stretched(4), kind="village"))
    assert not any(a.box.overlap(b.box) for a, b in itertools.combinations(placed, 2))
    plain, named = (map_image(hamlets, *VIEW, 4, pixels_per_tile=2, labels=on) for on in (0, 1))
    changed = (np.asarray(plain) != np.asarray(named)).any(axis=2)
    for text, _, box, dot in placed:
        part = changed[box.y : box.top, box.x : box.right]
        assert text == NAME and part.shape == (box.height, box.width) and part.mean() > 0.3
        part[:] = False
        changed[max(dot[1] - 5, 0) : dot[1] + 6, max(dot[0] - 5, 0) : dot[0] + 6] = False
    assert not changed.any()


def test_labels_are_whole_across_strips(hamlets, monkeypatch):
    whole = map_image(hamlets, *VIEW, 4, pixels_per_tile=2, labels=True)
    monkeypatch.setattr(picture, "PIECE_SIDE", 46)
    assert map_image(hamlets, *VIEW, 4, pixels_per_tile=2, labels=True) == whole


def test_each_river_is_named_once_and_on_its_course():
    world, rect = World({"extends": "default", "names": {}}, 1), Rect(0, 0, 256, 256)
    placed = Labels(world, rect, 4, 4).placed
    assert len({one.text for one in placed}) == len(placed) > 1
    for text, _, box, _ in placed:
        under = Rect(box.x, 1024 - box.top, box.width, box.height).grown(10)
        assert text in [one.title for one in world.features(*under, kind="river")]


def test_a_dungeon_is_named_on_its_level():
    crypts = {"biomes": [{"name": "rock", "solid": True}, {"name": "floor", "natural": False}]}
    crypts |= {"tunnels": {"biome": "floor"}, "names": {"dungeon": [[NAME]]}}
    crypts["dungeons"] = [{"name": "crypt", "biome": "floor", "wall": "rock"}]
    world = World({"biomes": [{"name": "grass"}], "levels": {"below": crypts}}).level("below")
    placed = Labels(world, Rect.around(*world.locate("crypt"), 100), 1, 2).placed
    assert {one.text for one in placed} == {NAME}


def test_labels_on_too_coarse_a_map_are_refused(hamlets):
    with pytest.raises(ValueError, match="up to step 8, got step 16"):
        map_image(hamlets, *VIEW, 16, labels=True)


def test_a_name_stays_text_in_a_tiled_map(hamlets, tmp_path):
    write_tmj(hamlets, Rect.around(*hamlets.locate("village"), 4), path := tmp_path / "a.tmj")
    shapes = json.loads(path.read_text("utf-8"))["layers"][-1]["objects"]
    (village,) = (shape for shape in shapes if shape["type"] == "village")
    assert {"name": "title", "type": "string", "value": NAME} in village["properties"]
