from itertools import groupby

from demo_game.rules.weather import Weather
from procgen import World
from tests.demo_game.worlds import coast


def spells(weather, seconds):
    wet = []
    for _ in range(seconds):
        weather.update(1)
        wet.append(weather.rain > 0)
    return [is_wet for is_wet, _ in groupby(wet)]


def test_rain_comes_and_goes_in_ten_minutes():
    assert spells(Weather(World(coast()), 0), 600) == [False, True] * 3 + [False]


def test_the_player_can_call_the_rain_and_send_it_away():
    weather = Weather(World(coast()), 0)
    weather.turn()
    assert spells(weather, 10) == [True]
    weather.turn()
    assert spells(weather, 30) == [True, False]


def test_it_never_rains_in_the_caves():
    assert spells(Weather(World("caves"), 0), 600) == [False]
