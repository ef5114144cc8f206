import math

import numpy as np
import pytest

from procgen import World
from procgen.terrain import pipeline
from procgen.units import WORLD_LIMIT, Rect
from procgen.world.storage import chunks
from tests.world.worlds import EVERYTHING, MEADOW, contents, drawn, spy_on_generation


def test_row_zero_is_the_lowest_y():
    world = drawn("~#  =.")
    assert world.area(0, 0, 2, 2).biomes.tolist() == [[3, 5], [0, 2]]


def test_a_point_belongs_to_the_tile_below_and_left_of_it():
    world = drawn("=.", outside="~")
    points = [(0, 0), (0.99, 0.99), (1.0, 0.5), (-0.01, 0), (np.float32(1.5), np.int64(0))]
    assert [world.biome_at(*p).name for p in points] == ["road", "road", "grass", "sea", "grass"]


def test_writing_to_an_area_changes_nothing_in_the_world():
    world = World(EVERYTHING)
    before = contents(world.area(0, 0, 64, 64))
    area = world.area(0, 0, 64, 64)
    for array in (area.biomes, area.flow, area.objects.x, area.solid, *area.fields.values()):
        array[...] = 1
    assert contents(world.area(0, 0, 64, 64)) == before


@pytest.mark.parametrize("step", [1, 3])
def test_a_large_area_is_made_in_pieces_that_join(monkeypatch, step):
    world, rect = World(EVERYTHING, cache_bytes=2**20), Rect(-70, -50, 150, 130)
    whole = world.terrain.generate(rect, step)
    monkeypatch.setattr(pipeline, "PIECE_SIDE", 60)
    calls = spy_on_generation(monkeypatch, world)
    assert contents(world.area(*rect, step)) == contents(whole)
    assert len(calls[1:]) == 9  # after the call for the whole


def test_large_areas_and_overviews_leave_the_cache_alone(monkeypatch):
    monkeypatch.setattr(chunks, "CACHE_BYTES", 2**20)
    world = World(MEADOW)
    kept = world.chunk(0, 0)
    world.area(1000, 1000, 400, 400)
    world.area(-5000, -5000, 100, 100, step=100)
    assert world.chunk(0, 0) is kept


def test_the_last_tiles_of_the_world_are_there():
    world = World(EVERYTHING)
    for x, y in [(WORLD_LIMIT, WORLD_LIMIT), (-WORLD_LIMIT, -WORLD_LIMIT)]:
        assert world.biome_at(x, y) is world.biomes[world.area(x, y, 1, 1).biomes[0, 0]]
    assert world.area(-WORLD_LIMIT, -WORLD_LIMIT, 3, 3, step=WORLD_LIMIT).biomes.shape == (3, 3)


def test_rivers_lie_under_the_river_tiles():
    world = World(EVERYTHING, seed=3)
    segments = world.rivers(-100, -100, 200, 200)
    assert len(segments) > 10
    assert all(world.biome_at(*segment.start).water for segment in segments)
    assert World(MEADOW).rivers(0, 0, 500, 500) == []


@pytest.mark.parametrize(
    ("ask", "error", "words"),
    [
        (lambda w: w.area(0, 0, 0, 5), ValueError, "at least 1, got 0×5"),
        (lambda w: w.area(0, 0, 5, -1), ValueError, "at least 1"),
        (lambda w: w.area(0.5, 0, 5, 5), TypeError, "x must be a whole number, got 0.5"),
        (lambda w: w.area(0, 0, "5", 5), TypeError, "width must be a whole number"),
        (lambda w: w.area(0, 0, 5, 5, step=0), ValueError, "step must be from 1"),
        (lambda w: w.area(0, 0, 4097, 4096), ValueError, "at most 16,777,216 samples"),
        (lambda w: w.area(WORLD_LIMIT, 0, 2, 1), ValueError, r"ends ±2\^40"),
        (lambda w: w.area(0, -WORLD_LIMIT - 1, 1, 9), ValueError, r"ends ±2\^40"),
        (lambda w: w.area(0, 0, 3, 3, step=WORLD_LIMIT), ValueError, r"ends ±2\^40"),
        (lambda w: w.area(10**30, 0, 1, 1), ValueError, r"ends ±2\^40"),
        (lambda w: w.rivers(0, 0, 10**6, 10**6), ValueError, "at most"),
        (lambda w: w.chunk(2**34 + 1, 0), ValueError, r"ends ±2\^40"),
        (lambda w: w.chunk(0, 1.0), TypeError, "cy must be a whole number"),
        (lambda w: w.biome_at(WORLD_LIMIT + 1, 0), ValueError, r"ends ±2\^40"),
        (lambda w: w.biome_at(math.nan, 0), ValueError, "finite"),
        (lambda w: w.biome_at(0, -math.inf), ValueError, "finite"),
        (lambda w: w.biome_at("3", 0), TypeError, "must be a number"),
        (lambda w: World(MEADOW, chunk_size=0), ValueError, "chunk_size must be from 1 to 1,024"),
        (lambda w: World(MEADOW, seed=1.5), TypeError, "seed"),
    ],
)
def test_a_bad_argument_gets_an_error_that_names_it(ask, error, words):
    with pytest.raises(error, match=words):
        ask(World(MEADOW))
