import math
import sys

import numpy as np
import pytest

from procgen import Water, World
from procgen.world.shoreline import is_wet
from tests.water.scenes import DEEP, SHALLOW, drawn, lake, run, sea


def place(body):
    return body.x, body.y


def test_a_floater_bobs_with_the_water_and_leans_down_its_slope():
    water = Water(sea())
    cork = water.add_floater(2.0625, 0.0625, steered=True)
    water.splash(0, 0.0625, strength=3, radius=1.5)
    bobs, tilts, slopes = [], [], []
    for _ in range(90):
        water.update(1 / 60)
        assert cork.bob == pytest.approx(water.height_at(*place(cork)))
        bobs.append(cork.bob)
        tilts.append(cork.tilt)
        slopes.append(water.height_at(cork.x + 0.125, cork.y) - cork.bob)
    assert min(bobs) < -0.1 < 0.1 < max(bobs)
    assert 5 < np.abs(tilts).max() <= 30
    assert np.corrcoef(tilts, slopes)[0, 1] < -0.7  # clockwise where the water falls to the right
    run(water, 9, fps=10)
    assert (cork.bob, cork.tilt, place(cork)) == (0, 0, (2.0625, 0.0625))


def test_ripples_push_floaters_straight_away_and_the_near_ones_most():
    water = Water(sea())
    starts = [(r * math.cos(turn), r * math.sin(turn)) for turn, r in enumerate([0.6, 1.3, 2, 4])]
    corks = [water.add_floater(*start) for start in starts]
    water.throw((-5, 0), (0, 0))
    run(water, 10, fps=10)
    moved = [math.dist(place(cork), start) for cork, start in zip(corks, starts, strict=True)]
    assert moved == sorted(moved, reverse=True)
    assert moved[-1] > 0.1
    for turn, cork in enumerate(corks):
        assert abs(math.remainder(math.atan2(cork.y, cork.x) - turn, math.tau)) < 0.1


@pytest.mark.parametrize(
    "world", [sea(), drawn(lambda x, y: SHALLOW), sea(rule="classic", damping=0.97)]
)
def test_a_few_stones_herd_a_lantern_eight_tiles(world):
    water, goal = Water(world), np.array([6.4, 4.8])
    lantern = water.add_floater(0, 0)
    for _ in range(9):
        way = goal - place(lantern)
        if np.hypot(*way) < 1.2:
            return
        water.throw((-3, 0), tuple(place(lantern) - way / np.hypot(*way)))
        run(water, 3, fps=10)
    pytest.fail(f"the lantern got no further than {place(lantern)}")


@pytest.mark.parametrize("style", ["tiles", "smooth"])
def test_floaters_stop_at_the_bank_however_hard_they_are_driven(style):
    water = Water(lake(3, style))
    corks = [
        water.add_floater(math.cos(turn), math.sin(turn), radius=0.05 + turn / 20)
        for turn in range(9)
    ]
    for _ in range(12):
        water.splash(0, 0, strength=60)
        run(water, 0.3)
        assert all(cork.afloat for cork in corks)
    run(water, 20, fps=10)
    resting = [place(cork) for cork in corks]
    run(water, 1)
    assert resting == [place(cork) for cork in corks]
    assert all(is_wet(water.world, *at) for at in resting)


def test_stones_beside_a_floater_free_it_from_the_bank():
    water = Water(drawn(lambda x, y: DEEP * (y >= 0), "smooth"))
    lantern = water.add_floater(0, 0.3)
    for _ in range(2):
        water.throw((0, -3), (lantern.x - 0.7, 0.1))
        run(water, 3, fps=10)
    assert lantern.y > 1.5


def zigzag(speed):
    """A river two tiles wide that turns at right angles, and meets the sea at x = 24."""

    def ground(x, y):
        reach = y // 2 == np.where(x % 12 < 6, 0, 3)
        link = (x % 6 < 2) & (y >= 0) & (y < 8)
        return DEEP * ((x >= 24) | (x >= 0) & (reach | link))

    def finish(area):
        y, x = np.mgrid[area.y : area.y + area.height, area.x : area.x + area.width]
        across = np.sign(np.where(x % 12 < 6, 0, 3) - y // 2)
        area.flow[:] = speed * np.stack([across == 0, across], axis=-1) * (x < 24)[..., None]

    return ground, finish


@pytest.mark.parametrize("style", ["tiles", "smooth"])
@pytest.mark.parametrize("speed", [3, 20])
def test_floaters_ride_around_sharp_bends_to_the_mouth(style, speed):
    ground, finish = zigzag(speed)
    water = Water(drawn(ground, style, finish))
    corks = [
        water.add_floater(2.5, y, radius=radius) for y in (0.3, 1, 1.7) for radius in (0.1, 0.5, 2)
    ]
    boat = water.add_floater(2.5, 1, steered=True)
    run(water, 3 + 54 / speed, fps=10)
    assert all(cork.x > 23.5 and cork.afloat for cork in corks)
    assert place(boat) == (2.5, 1)


def test_floaters_ride_generated_rivers_to_standing_water():
    config = {
        "fields": {"elevation": {"scale": 150, "octaves": 2}},
        "biomes": [
            {"name": "sea", "below": "30%", "water": True},
            {"name": "land"},
            {"name": "river", "natural": False, "water": True, "depth": 0.4},
        ],
        "rivers": {"biome": "river", "spacing": 8, "catchment": 12, "current": 6},
    }
    world = World(config, seed=3)
    water = Water(world)
    starts = [(s.start[0] + 0.5, s.start[1] + 0.5) for s in world.rivers(0, 0, 128, 128)]
    corks = [water.add_floater(*at) for at in starts if world.biome_at(*at).name == "river"]
    assert len(corks) > 10
    while corks and water.steps < 40 * 60:
        run(water, 1, fps=10)
        corks = [cork for cork in corks if world.biome_at(*place(cork)).name != "sea"]
    assert not corks


def test_a_floater_follows_filling_and_digging_at_once():
    water = Water(sea())
    cork = water.add_floater(0.5, 0.5)
    water.world.set_biome(0, 0, "land")
    assert not cork.afloat
    water.splash(-0.5, 0.5, strength=5)
    run(water, 1)
    assert (place(cork), cork.bob) == ((0.5, 0.5), 0)
    water.world.set_biome(0, 0, "deep")
    assert cork.afloat


def test_a_floater_can_be_put_elsewhere_and_outlives_the_removal_of_others():
    water = Water(lake(5))
    corks = [water.add_floater(x, 0) for x in range(4)]
    water.remove(corks[1])
    water.remove(corks[1])
    Water(sea()).remove(corks[2])
    corks[3].move_to(20.5, -7)
    assert [place(cork) for cork in corks] == [(0, 0), (1, 0), (2, 0), (20.5, -7)]
    assert [cork.afloat for cork in corks] == [True, True, True, False]
    water.splash(-1, 0, strength=3)
    run(water, 2)
    assert [place(cork) == (x, 0) for x, cork in enumerate(corks[:3])] == [False, True, False]


def test_a_thousand_floaters_take_no_more_calls_than_ten():
    def calls(count):
        water, made = Water(sea()), []
        for number in range(count):
            water.add_floater(1.4 + number / count / 5, 0.5)
        water.splash(0.8, 0.5)
        sys.setprofile(lambda frame, event, _: made.append(event))
        try:
            water.update(2 / 60)
        finally:
            sys.setprofile(None)
        return made.count("call")

    assert calls(1000) <= calls(10) + 5
