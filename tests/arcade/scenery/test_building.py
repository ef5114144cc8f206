"""Footprints, flat things, joined pieces and states, as they are drawn."""

import numpy as np
import pytest
from PIL import Image

from procgen.art.picture import EAST, NORTH, SOUTH, STEPS, WEST
from tests.arcade.scenery.studio import BACKDROP, at, block, bounds, painted

FENCE = {"name": "fence", "connects": True, "solid": True}
BARN = {"name": "barn", "footprint": [5, 3], "solid": True}
RED = (255, 0, 0)


def image(tmp_path, size, color="blue"):
    Image.new("RGB", size, color).save(tmp_path / "thing.png")
    return str(tmp_path / "thing.png")


def test_a_users_image_is_as_wide_as_its_footprint_and_stands_on_its_south_edge(studio, tmp_path):
    rule = {"name": "shed", "sprite": image(tmp_path, (32, 40)), "footprint": [4, 3]}
    set_ = studio(rule, style="tiles")
    set_.world.place_object("shed", -1, -2)
    assert bounds(painted(set_.frame())) == (-32, -64, 96, 96)


def test_a_building_shows_while_only_its_far_corner_is_on_the_screen(studio):
    set_ = studio({**BARN, "footprint": [12, 9]})
    set_.world.place_object("barn", -20, -13)
    assert painted(set_.frame()).sum() > 1000


def test_a_building_shades_the_whole_of_its_east_side(studio):
    set_ = studio(BARN)
    set_.world.place_object("barn", 0, 0)
    frame = set_.frame()
    assert all(max(at(frame, 5.3, y)) < BACKDROP[0] - 10 for y in (0.3, 1.2, 2.5))
    assert at(frame, -0.5, 0.5) == BACKDROP


def test_a_building_thins_for_a_sprite_behind_it_but_not_beside_or_before_it(studio):
    set_ = studio(BARN)
    set_.world.place_object("barn", 0, -2)
    wall = at(set_.frame(), 1.2, -1.2)
    assert at(set_.frame(block(2.5, 1.6)), 1.2, -1.2) != wall
    assert at(set_.frame(block(-0.3, -0.4)), 1.2, -1.2) == wall
    before = set_.frame(block(4, -1.9))
    assert at(before, 1.2, -1.2) == wall and at(before, 4, -1.8) == RED


def test_a_flat_object_lies_under_everything_with_no_shadow_and_never_thins(studio, tmp_path):
    mat = {"name": "mat", "sprite": image(tmp_path, (64, 64)), "footprint": [4, 4], "flat": True}
    set_ = studio(mat)
    set_.world.place_object("mat", 0, 0)
    frame = set_.frame(block(2, 3))
    assert at(frame, 2, 3) == RED and at(frame, 1, 1) == (0, 0, 255)
    assert np.allclose(bounds(painted(frame)), (0, 0, 128, 128), atol=2)


@pytest.mark.parametrize("side", STEPS)
def test_a_fence_joins_across_a_chunk_border_and_parts_when_its_neighbor_goes(studio, side):
    set_, (east, north) = studio(FENCE), STEPS[side]
    x, y = min(0, -east), min(0, -north)
    set_.world.place_object("fence", x, y)
    alone = set_.frame()
    rail = x + 0.5 + 0.3 * east + 0.05 * north**2, y + (0.88 if east else 0.7 + 0.5 * north)
    neighbor = set_.world.place_object("fence", x + east, y + north)
    assert at(alone, *rail) == BACKDROP and at(set_.frame(), *rail)[0] > at(set_.frame(), *rail)[2]
    set_.world.remove_object(neighbor)
    assert np.array_equal(set_.frame(), alone)


@pytest.mark.parametrize("zoom", [20, 32, 47, 64])
def test_no_crack_shows_between_the_pieces_of_a_wall(studio, zoom):
    set_ = studio({**FENCE, "name": "wall"})
    for step in range(-2, 3):
        set_.world.place_object("wall", step, 0)
    frames = [set_.frame(zoom=zoom, x=0.013, backdrop=(level,) * 3) for level in (0, 255)]
    face = np.s_[180 + zoom // 2 : 180 + zoom, 320 - zoom : 320 + 2 * zoom]
    assert np.abs(frames[0][face] - frames[1][face]).max() < 12


def test_a_users_sheet_is_laid_out_as_the_pieces_would_meet(studio, tmp_path):
    cells = np.arange(16, dtype=np.uint8).reshape(4, 4, 1) * np.uint8([15, 0, 0])
    Image.fromarray(cells.repeat(8, 0).repeat(8, 1)).save(tmp_path / "sheet.png")
    set_ = studio({**FENCE, "sprite": str(tmp_path / "sheet.png"), "pieces": 16}, style="tiles")
    xs, ys = (-4, -2, -1, 0), (2, 1, 0, -2)  # a column, a block, a row and a lone one
    for x in xs:
        for y in ys:
            set_.world.place_object("fence", x, y)
    frame = set_.frame()
    assert [at(frame, x + 0.5, y + 0.5)[0] // 15 for y in ys for x in xs] == list(range(16))


def test_a_gate_lies_along_its_fence_and_its_state_picks_its_picture(studio):
    opened = {"when": {"open": True}, "sprite": "gate_open"}
    gate = {"name": "gate", "connects": "fence", "state": {"open": False}, "states": [opened]}
    frames = []
    for sides in (EAST, WEST), (NORTH, SOUTH):
        set_ = studio(FENCE, gate)
        for side in sides:
            set_.world.place_object("fence", *STEPS[side])
        record = set_.world.place_object("gate", 0, 0)
        frames.append(set_.frame())
        set_.world.set_state(record, open=True)
        frames.append(set_.frame())
    across = [at(frame, 0.65, 0.78) != BACKDROP for frame in frames[:2]]
    aside = [at(frame, 1.1, 1.26) != BACKDROP for frame in frames[2:]]
    assert across == [True, False] and aside == [False, True]


def test_an_object_on_a_bridge_is_not_moved_by_the_ripples_beneath(studio):
    set_ = studio({"name": "lantern"}, water=True)
    set_.world.set_floor(-6, -3, "bridge")
    set_.world.place_object("lantern", -6, -3)
    calm = set_.frame()
    set_.water.splash(-6.2, -3.5)
    for _ in range(3):
        for _ in range(8):
            set_.water.update(1 / 60)
        assert painted(calm).any() and np.array_equal(set_.frame(), calm)


def test_a_village_of_many_sizes_of_picture_keeps_its_detail(studio, tmp_path):
    rules = []
    for index in range(40):
        Image.new("RGB", (60, 60 + 9 * index)).save(tmp_path / f"{index}.png")
        rules.append({"name": f"thing{index}", "sprite": str(tmp_path / f"{index}.png")})
    set_ = studio(*rules)
    for index, rule in enumerate(rules):
        set_.world.place_object(rule["name"], index % 8 - 4, index // 8 - 2)
    set_.frame(zoom=60)
    assert set_.scenery._atlas.texture.width <= 2048
