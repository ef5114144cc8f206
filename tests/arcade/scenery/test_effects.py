"""Shaking, flashing, tinting and pointing at single objects."""

import numpy as np
import pytest

from procgen import World
from procgen.arcade.scenery import scenery
from tests.arcade.scenery.studio import FOREST, HEIGHT, TILE, WIDTH, at, block, bounds, config

WHITE = (255, 255, 255)


@pytest.fixture
def grove(studio):
    """Two oaks, and the record of the one on the right."""
    set_ = studio({"name": "oak", "solid": True})
    set_.world.place_object("oak", -5, 0)
    return set_, set_.world.place_object("oak", 3, 0)


def test_a_shake_moves_one_crown_but_not_its_roots_and_ends(grove):
    set_, oak = grove
    calm = set_.frame()
    set_.scenery.effects.shake(oak, 1, 0.4)
    left, bottom, _, top = bounds(np.abs(set_.frame() - calm).max(axis=2) > 60)
    assert left > 40 and bottom > 12 and top > 60
    set_.scenery.effects.update(0.4)
    assert np.array_equal(set_.frame(), calm)


def test_a_flash_floods_one_object_but_not_a_sprite_before_it_and_fades(grove):
    set_, oak = grove
    hero = block(3.5, 0, size=24)
    calm = set_.frame(hero)
    set_.scenery.effects.flash(oak, WHITE, 1)
    blues = []
    for _ in range(2):
        frame = set_.frame(hero)
        assert np.array_equal(frame[:, :320], calm[:, :320]) and at(frame, 3.5, 0.33) == (255, 0, 0)
        blues.append(at(frame, 3.5, 1.8)[2])
        set_.scenery.effects.update(0.5)
    assert blues[0] > 220 > blues[1] > 110 and np.array_equal(set_.frame(hero), calm)


def test_a_tint_lasts_until_it_is_lifted_or_its_object_goes(grove):
    set_, oak = grove
    calm = set_.frame()
    set_.scenery.effects.tint(oak, (255, 0, 255))
    set_.scenery.effects.update(100)
    set_.frame(x=5000)
    set_.world.place_object("oak", 3, 20)
    assert at(set_.frame(), 3.5, 1.8)[1] == 0 and at(set_.frame(), -4.5, 1.8)[1] > 60
    set_.scenery.effects.tint(oak, None)
    assert np.array_equal(set_.frame(), calm)
    set_.scenery.effects.tint(oak, (255, 0, 255))
    set_.world.remove_object(oak)
    set_.frame()
    set_.scenery.effects.tint(oak, (255, 0, 255))
    set_.world.place_object(*oak)
    assert np.array_equal(set_.frame(), calm)


def test_neither_an_effect_nor_an_edit_that_changes_no_object_rebuilds_a_forest(
    studio, monkeypatch
):
    set_ = studio(FOREST)
    set_.frame()
    monkeypatch.setattr(scenery, "make_batch", lambda *_: pytest.fail("rebuilt"))
    tree = set_.world.area(0, 0, 6, 5).objects[0]
    set_.scenery.effects.shake(tree, 1, 1)
    set_.scenery.effects.flash(tree, WHITE, 1)
    set_.scenery.effects.tint(tree, (0, 0, 255))
    set_.world.set_floor(tree.x + 1, tree.y, "bridge")
    set_.frame()


def test_the_object_under_a_point_is_the_one_whose_pixels_are_drawn_there(studio):
    colors = {"oak": (255, 0, 0), "flower": (0, 255, 0), "boulder": (0, 0, 255)}
    set_ = studio(*({"name": name, "spacing": 2.5} for name in colors))
    records = list(set_.world.area(-14, -10, 28, 20).objects)
    for number, record in enumerate(records):  # each is drawn in a color of its own
        set_.scenery.effects.tint(record, (0, 0, 0))
        set_.scenery.effects.flash(record, (number % 16 * 16, number // 16 * 16, 255), 1)
    frame, agreed = set_.frame(backdrop=(0, 0, 0)), []
    for column, row in np.random.default_rng(0).integers(0, (WIDTH, HEIGHT), (300, 2)):
        point = (column + 0.5 - WIDTH / 2) / TILE, (row + 0.5 - HEIGHT / 2) / TILE
        patch = frame[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3]
        if np.ptp(patch, axis=(0, 1)).max() <= 1:  # well inside one thing, whatever the wind does
            red, green, blue = frame[row, column] / 0.9
            drawn = records[round(red / 16) + 16 * round(green / 16)] if blue > 200 else None
            agreed.append((drawn is not None, set_.scenery.object_under(point) == drawn))
    hits, right = np.array(agreed).T
    assert hits.sum() > 40 and (~hits).sum() > 20 and right.all()


def test_a_layer_takes_positions_in_pixels_and_names_a_bad_argument(make_layer):
    world = World(config({"name": "barn", "footprint": [4, 3]}))
    barn, land = world.place_object("barn", 10, 10), make_layer(world, tile_size=16)
    assert land.object_under((12 * 16, 13.5 * 16)) == barn  # its roof, north of its ground
    assert land.object_under((9 * 16, 11 * 16)) is land.object_under((1e30, 0)) is None
    for call, error, words in [
        (lambda: land.shake(None), TypeError, "WorldObject"),
        (lambda: land.shake(barn, -1), ValueError, "strength"),
        (lambda: land.flash(barn, duration=0), ValueError, "duration"),
        (lambda: land.flash(barn, "red"), TypeError, "'red'"),
        (lambda: land.tint(barn, (0, 0, 300)), ValueError, "300"),
    ]:
        with pytest.raises(error, match=words):
            call()
