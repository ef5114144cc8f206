import numpy as np
import pytest

from procgen import ProcgenError, World, load_config
from procgen.config.presets import preset_names
from procgen.units import Rect
from tests.world.worlds import DRAWN, EVERYTHING, MEADOW, drawn, spy_on_generation

SEA, SHALLOWS, WALL, GRASS = 0, 1, 2, 5


def shaped(elevation):
    return World(DRAWN, fields={"elevation": elevation})


def room_around(world, start, enough=400):
    """How many tiles of dry, open land can be walked to, counted by a plain flood."""
    area = world.area(*Rect.around(*start, 60))
    land = ~area.solid & ~area.water
    seen = [(60, 60)] if land[60, 60] else []
    known = set(seen)
    for row, column in seen:
        for tile in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if tile not in known and min(tile) >= 0 and max(tile) <= 120 and land[tile]:
                known.add(tile)
                seen.append(tile)
        if len(seen) >= enough:
            return enough
    return len(seen)


def water_in_sight(world, start):
    return world.area(*Rect.around(*start, 4)).water.any()


@pytest.mark.parametrize(
    ("config", "seed"),
    [(EVERYTHING, seed) for seed in range(6)]
    + [(name, 1) for name in preset_names() if not load_config(name).start],  # see test_start.py
)
def test_the_start_is_roomy_dry_land_in_sight_of_water(config, seed):
    world = World(config, seed)
    x, y = start = world.spawn_point()
    assert (type(x), type(y)) == (int, int)
    assert room_around(world, start) == 400
    assert water_in_sight(world, start)


def test_the_start_depends_on_no_chunk_size_and_needs_few_chunks(monkeypatch):
    world = World(EVERYTHING, 2)
    calls = spy_on_generation(monkeypatch, world)
    assert world.spawn_point() == World(EVERYTHING, 2, chunk_size=13).spawn_point()
    assert sum(call.width * call.height for call in calls) <= 65 * 65 + 4 * 64 * 64


def test_an_islet_at_the_origin_loses_to_a_far_mainland():
    world = shaped(lambda x, y: np.where((x * x + y * y < 64) | (x > 5000), GRASS, SHALLOWS))
    assert 5000 < world.spawn_point()[0] <= 5004


def test_a_walled_garden_loses_to_open_shore():
    def elevation(x, y):
        ring = np.maximum(abs(x), abs(y))
        return np.select([ring < 5, ring < 16, ring < 18, y < -200], [1, GRASS, WALL, 1], GRASS)

    assert -200 <= shaped(elevation).spawn_point()[1] < -196


def test_water_to_wade_in_is_preferred_to_deep_water_and_to_a_puddle():
    def elevation(x, y):
        return np.select([x > 10, x < -90, abs(x) + abs(y) < 3], [SEA, SHALLOWS, SHALLOWS], GRASS)

    assert -90 <= shaped(elevation).spawn_point()[0] < -86


def test_a_broad_lake_within_a_walk_is_preferred_to_a_brook_and_one_far_off_is_not():
    def with_lake_at(shore):
        return shaped(lambda x, y: np.where((abs(y) < 3) | (x < shore), SHALLOWS, GRASS))

    world = with_lake_at(-400)
    assert world.area(*Rect.around(*world.spawn_point(), 10)).water.mean() >= 1 / 3
    assert max(map(abs, with_lake_at(-3000).spawn_point())) < 10


def test_trees_that_wall_the_start_in_move_it():
    world = shaped(lambda x, y: np.where(y < 0, SEA, GRASS))
    x, y = world.spawn_point()
    for tile in set(Rect.around(x, y, 6).points()) - set(Rect.around(x, y, 5).points()):
        world.place_object("oak", *tile)
    assert room_around(world, (x, y)) < 400 == room_around(world, world.spawn_point())


def test_a_world_with_no_water_starts_on_open_land():
    world = World(MEADOW)
    assert room_around(world, world.spawn_point()) == 400


def test_a_world_of_specks_starts_on_one():
    world = shaped(lambda x, y: np.where((x % 9 == 5) & (y % 9 == 5), GRASS, SEA))
    assert world.biome_at(*world.spawn_point()).name == "grass"


def test_an_island_that_the_last_pass_raises_is_found():
    def finish(area):
        x, y = (
            start + area.step * np.arange(n)
            for start, n in ((area.x, area.width), (area.y, area.height))
        )
        area.biomes[np.hypot(x - 900, y[:, None]) < 60] = GRASS

    world = drawn("~", outside="~", finish=finish)
    assert room_around(world, world.spawn_point()) == 400
    assert water_in_sight(world, world.spawn_point())


def test_a_raft_that_the_player_built_is_land_enough():
    world = drawn("~", outside="~")
    world.set_biome(9000, -70, "road")
    assert world.spawn_point() == (9000, -70)


@pytest.mark.parametrize("everywhere", "~-#")
def test_a_world_with_no_land_gets_a_clear_error_after_little_work(monkeypatch, everywhere):
    world = drawn(everywhere, outside=everywhere)
    calls = spy_on_generation(monkeypatch, world)
    with pytest.raises(ProcgenError, match="no open land"):
        world.spawn_point()
    assert sum(call.width * call.height for call in calls) < 100_000
