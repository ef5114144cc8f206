"""A floor over water keeps off what comes from above, and is nothing to what goes beneath."""

import numpy as np
import pytest

from procgen import Water, World
from tests.water.scenes import FRAME, run


def bridged(columns=range(3)):
    biomes = [{"name": "pond", "water": True, "depth": 0.4}]
    world = World({"biomes": biomes, "floors": [{"name": "bridge"}]})
    for y in range(-6, 6):
        for x in columns:
            world.set_floor(x, y, "bridge")
    return Water(world)


def go(water, body, start, end, frames=90):
    for x, y in np.linspace(start, end, frames).tolist():
        body.move_to(x, y)
        water.update(FRAME)


def test_a_walker_along_the_very_edge_of_a_bridge_is_dry_until_it_is_lifted():
    water = bridged()
    walker = water.add_mover(0.01, -4)
    go(water, walker, (0.01, -4), (0.01, 4.1))
    assert (water.awake, water.take_splashes()) == (0, [])
    water.world.set_floor(0, 4, None)
    walker.jump_to(0.5, 4.1)
    go(water, walker, (0.5, 4.1), (0.5, 4.9), 20)
    assert water.awake and water.take_splashes()


def test_ripples_a_boats_wake_and_a_float_go_beneath_as_if_there_were_no_bridge():
    def afterwards(water):
        boat, cork = water.add_floater(-2, 3, steered=True), water.add_floater(-0.3, -2)
        water.splash(-1.5, -2, 3)
        go(water, boat, (-2, 3), (5, 3))
        return water.heights(-8, -8, 16, 16), cork.x

    (heights, drifted), (expected, unhindered) = afterwards(bridged()), afterwards(bridged(()))
    assert (heights == expected).all() and heights[:, 64:88].any()
    assert drifted == unhindered > 0


def test_neither_a_drop_nor_rain_gets_through():
    water = bridged()
    water.splash(1.5, 0)
    water.views, water.rain = [(0, -5, 3, 10)], 100
    run(water, 0.5)
    assert (water.awake, water.take_splashes()) == (0, [])


@pytest.mark.parametrize(
    ("kind", "ending"), [("stone", "sunk"), ("skipping", "sunk"), ("floating", "floating")]
)
def test_what_comes_down_on_the_deck_thuds_and_lies_there_until_it_is_lifted(kind, ending):
    water = bridged()
    thing = water.throw((-9, 0.5), (1.5, 0.5), kind)
    run(water, 2)
    assert [splash.wet for splash in water.take_splashes()] == [False]
    assert water.awake == 0
    water.splash(-1, 0.5, 5)
    run(water, 1)
    assert (thing.state, thing.x, thing.y) == ("landed", 1.5, 0.5)
    water.world.set_floor(1, 0, None)
    run(water, 1.5)
    assert thing.state == ending
    assert water.take_splashes()[-1].body is thing


def test_a_skipping_stone_passes_beneath():
    def skips(water):
        water.throw((-12, 0), (-1, 0), "skipping")
        run(water, 3)
        return [(splash.x, splash.wet) for splash in water.take_splashes()]

    assert (seen := skips(bridged(range(6)))) == skips(bridged(()))
    assert seen[-1][0] > 6 and any(0 < x < 6 for x, _ in seen)
