import pytest

from procgen import World
from tests.arcade.journey import Hero, StuckError, journey
from tests.arcade.stage import drawn


def test_a_hero_crosses_the_realm_and_goes_down_a_mine_and_back(make_layer):
    done = journey(make_layer(World("realm", seed=101)))
    assert all(done[deed] for deed in ("on roads", "bridges", "ramps up", "to caves", "to surface"))


def test_a_path_through_a_wall_is_reported(make_layer):
    land = make_layer(drawn("..# ..# ..#"))
    hero = Hero(land)
    land.stand(hero.sprite, (0, 1))
    with pytest.raises(StuckError, match=r"stuck at \(1, 1\) on surface, before \(2, 1\)"):
        hero.follow([(1, 1), (2, 1), (3, 1)])
