import pickle
from dataclasses import replace

import numpy as np
import pytest

from procgen import ProcgenError, World, WorldObject
from procgen.units import WORLD_LIMIT
from tests.world.worlds import EVERYTHING, MEADOW, contents, number, tiles_of

STRIPED = {
    "fields": {"stripe": {"external": True}, "double": "2 * stripe"},
    "biomes": [{"name": "road", "when": {"double": {"above": "75%"}}}, {"name": "grass"}],
}
ROAD, CANAL = 1, 2


def stripes(x, y):
    return (x * 3 + y) % 1000 / 1000


def dig_rows(area):
    y = area.y + area.step * np.arange(area.height)
    assert not area.depth.any()  # and so it has been worked out before the change
    area.biomes[y % 10 == 0] = CANAL


def outline_forests(area):
    forest = area.biomes == 3
    area.biomes[np.roll(forest, (8, -8), (0, 1)) & ~forest] = 8


def scribble(area):
    area.biomes[20:30, 11] = area.biomes.max()


def test_an_external_field_feeds_formulas_and_shares():
    area = World(STRIPED, fields={"stripe": stripes}).area(-500, 7, 1000, 1)
    assert area.fields["double"][0] == pytest.approx(2 * stripes(np.arange(-500, 500), 7))
    assert (area.biomes == 0).mean() == pytest.approx(0.25, abs=0.015)


@pytest.mark.parametrize("function", [lambda x, y: 1, lambda x, y: (x == x).tolist()])
def test_a_field_may_return_one_number_or_lists(function):
    area = World(STRIPED, fields={"stripe": function}).area(0, 0, 2, 2)
    assert area.fields["stripe"].tolist() == [[1, 1], [1, 1]]


@pytest.mark.parametrize(
    ("fields", "error", "words"),
    [
        (None, ValueError, "no function: stripe"),
        ({"strpe": stripes}, ValueError, "unknown external field 'strpe'. Did you mean 'stripe'"),
        ({"stripe": stripes, "double": stripes}, ValueError, "field 'double' is not external"),
        ({"stripe": 0.5}, TypeError, "field 'stripe' must be a function"),
        (stripes, TypeError, "fields must map names to functions"),
        ({"stripe": lambda x, y: None}, TypeError, "'stripe' must return numbers"),
        ({"stripe": lambda x, y: np.zeros(3)}, ValueError, r"shaped like x and y.*\(3,\)"),
        ({"stripe": lambda x, y: 1e300}, ValueError, "'stripe' must be finite, got inf"),
        (
            {"stripe": lambda x, y: np.where((x == 3) & (y == 4), np.nan, 0)},
            ValueError,
            r"'stripe' must be finite, got nan at \(3, 4\)",
        ),
    ],
)
def test_a_field_that_is_missing_or_misbehaves_is_named(fields, error, words):
    with pytest.raises(error, match=words):
        World(STRIPED, fields=fields).chunk(0, 0)


def test_derived_arrays_follow_a_change_made_in_place():
    area = World(MEADOW, finish=dig_rows).area(-70, -1, 140, 3)
    assert area.depth.tolist() == [[0] * 140, [0.5] * 140, [0] * 140]


def test_a_new_area_may_be_returned_with_any_records_as_its_objects():
    def bury_chests(area):
        oaks = list(area.objects)
        chests = [WorldObject("chest", o.x, o.y) for o in oaks if o.x % 2] + [("chest", 10**6, 0)]
        return replace(area, biomes=np.ones(area.biomes.shape, int), objects=oaks + chests)

    area = World(MEADOW, finish=bury_chests).area(50, 50, 30, 30)
    plain = World(MEADOW).area(50, 50, 30, 30)
    assert area.biomes.dtype == np.uint8
    assert (area.biomes == ROAD).all()
    assert list(area.objects) == [("chest" if x % 2 else "oak", x, y) for _, x, y in plain.objects]


def test_a_river_that_the_last_pass_dries_has_no_current():
    def drain(area):
        area.biomes[area.water] = 4

    assert World(EVERYTHING, 3).area(-100, -100, 200, 200).flow.any()
    assert not World(EVERYTHING, 3, finish=drain).area(-100, -100, 200, 200).flow.any()


@pytest.mark.parametrize("finish", [outline_forests, scribble])
def test_the_last_pass_gives_one_world_for_any_chunk_size_and_rectangle(finish):
    whole = World(EVERYTHING, finish=finish).area(-70, -70, 150, 150)
    assert contents(whole) != contents(World(EVERYTHING).area(*whole.rect))
    for chunk_size, cell in [(17, (0, -1)), (50, (-1, 0)), (3, (1, 1))]:
        world = World(EVERYTHING, chunk_size=chunk_size, finish=finish)
        chunk = world.chunk(*cell)
        assert contents(chunk) == contents(whole.cropped(chunk.rect))
        assert contents(world.area(*whole.rect)) == contents(whole)


def test_a_pass_that_reads_eight_tiles_away_leaves_no_seam():
    plain = World(EVERYTHING).area(-100, -100, 200, 200)
    outline_forests(plain)
    world = World(EVERYTHING, finish=outline_forests)
    area = world.area(-92, -92, 184, 184)
    assert tiles_of(world, area, "road")
    assert (area.biomes == plain.biomes[8:-8, 8:-8]).all()


def test_overviews_get_the_last_pass_and_edits_come_after_it():
    world = World(MEADOW, finish=dig_rows)
    world.set_biome(0, 10, "road")
    assert world.area(0, 0, 1, 5, step=5).biomes.ravel().tolist() == [CANAL, 0, ROAD, 0, CANAL]
    assert world.area(WORLD_LIMIT, 0, 1, 1).biomes[0, 0] == number(world, "canal")


@pytest.mark.parametrize(
    ("finish", "error", "words"),
    [
        ("dig", TypeError, "finish must be a function"),
        (lambda area: area.biomes, TypeError, "return an Area or None, got ndarray"),
        (lambda area: area.biomes.fill(9), ValueError, "biome numbers from 0 to 3, got 9"),
        (lambda area: replace(area, biomes=area.biomes[1:]), ValueError, "biomes with shape"),
        (lambda area: replace(area, biomes=area.depth), TypeError, "whole numbers in biomes"),
        (lambda area: replace(area, fields={}), ValueError, r"fields\['elevation'\] with shape"),
        (lambda area: area.flow.fill(np.nan), ValueError, "flow finite"),
        (lambda area: replace(area, objects=[("oka", 0, 0)]), ValueError, "Did you mean 'oak'"),
    ],
)
def test_a_last_pass_that_misbehaves_is_named(finish, error, words):
    with pytest.raises(error, match=words):
        World(MEADOW, finish=finish).chunk(0, 0)


def test_hooks_outlive_pickling_and_reloading():
    world = World(
        {**MEADOW, "fields": STRIPED["fields"]}, fields={"stripe": stripes}, finish=dig_rows
    )
    before = contents(world.chunk(0, 0))
    twin = pickle.loads(pickle.dumps(world))
    twin.reload(MEADOW)
    twin.reload(world.config)
    assert contents(twin.chunk(0, 0)) == before


def test_an_object_from_the_last_pass_stands_on_the_tile_under_its_point():
    world = World(MEADOW, finish=lambda area: replace(area, objects=[("chest", -0.5, 1.5)]))
    assert list(world.area(-4, -4, 8, 8).objects) == [("chest", -1, 1)]


@pytest.mark.parametrize(
    "ask", [World.spawn_point, lambda w: w.locate("grass"), lambda w: w.find_path((0, 0), (3, 3))]
)
def test_a_last_pass_that_searches_its_own_world_is_told_so_and_may_search_another(ask):
    asked = []
    world = World(MEADOW, finish=lambda area: ask(asked[-1]) and None)
    asked.append(world)
    with pytest.raises(ProcgenError, match="the finish hook reads or searches the world that it"):
        world.biome_at(0, 0)
    asked.append(World(MEADOW, finish=lambda area: None))
    assert world.biome_at(0, 0).name == "grass"


def test_a_field_that_reads_its_own_world_is_told_so():
    config = {"fields": {"elevation": {"external": True}}, "biomes": [{"name": "grass"}]}
    world = World(config, fields={"elevation": lambda x, y: world.biome_at(0, 0).speed})
    with pytest.raises(ProcgenError, match="field 'elevation' reads or searches the world"):
        world.biome_at(0, 0)
