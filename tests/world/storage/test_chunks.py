import gc
import pickle
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from procgen import World
from procgen.units import WORLD_LIMIT, Rect
from procgen.world.storage import chunks
from tests.world.worlds import EVERYTHING, MEADOW, contents, number, spy_on_generation


def test_a_chunk_is_its_square_of_the_world_and_is_made_once():
    world = World(EVERYTHING, chunk_size=20)
    chunk = world.chunk(-2, 3)
    assert contents(chunk) == contents(world.terrain.generate(Rect(-40, 60, 20, 20)))
    assert world.chunk(-2, 3) is chunk


@pytest.mark.parametrize("edited", [False, True])
def test_a_chunk_cannot_be_written_to(edited):
    world = World(MEADOW)
    if edited:
        world.set_biome(1, 1, "canal")
    chunk = world.chunk(0, 0)
    derived = chunk.solid, chunk.depth, chunk.water
    for array in (chunk.biomes, chunk.flow, chunk.fields["elevation"], chunk.objects.x, *derived):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(TypeError):
        chunk.fields["elevation"] = None


@pytest.mark.parametrize("chunk_size", [2, 64])
def test_memory_stays_within_the_budget_however_far_one_goes(monkeypatch, chunk_size):
    monkeypatch.setattr(chunks, "CACHE_BYTES", 2**20 if chunk_size == 64 else 2**18)
    world = World({"biomes": [{"name": "grass"}]}, chunk_size=chunk_size)
    world.chunk(-1, 0)
    tracemalloc.start()
    try:
        for cx in range(150):
            world.biome_at(cx * chunk_size, 0)
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert chunks.CACHE_BYTES / 4 < held < chunks.CACHE_BYTES


def test_the_chunk_used_longest_ago_goes_first(monkeypatch):
    monkeypatch.setattr(chunks, "CACHE_BYTES", 2**20)
    world = World(MEADOW)
    home, passed = world.chunk(0, 0), world.chunk(1, 0)
    for cx in range(2, 20):
        world.area(3, 3, 1, 1)
        world.chunk(cx, 0)
    assert world.chunk(0, 0) is home
    assert world.chunk(1, 0) is not passed


def test_questions_about_tiles_in_4000_chunks_generate_each_only_once(monkeypatch):
    world, whole = World(MEADOW), World(MEADOW).chunk(0, 0)
    made = []

    def the_same_ground_everywhere(rect):  # since 4,000 real chunks would take seconds
        made.append(rect)
        yield
        x, y = whole.objects.x + rect.x, whole.objects.y + rect.y
        return replace(whole, x=rect.x, y=rect.y, objects=replace(whole.objects, x=x, y=y))

    monkeypatch.setattr(world.terrain, "generating", the_same_ground_everywhere)
    _, x, y = whole.objects[5]
    for _ in range(2):
        for tile in [(x + 64 * cx, y - 64 * cy) for cx, cy in Rect(0, 0, 80, 50).points()]:
            assert world.biome_at(*tile).name == "grass"
            assert world.object_at(*tile) == ("oak", *tile)
    assert len(made) == 4000


def test_slim_chunks_know_of_floors_and_of_footprints_that_cross_their_borders(monkeypatch):
    barn = {"name": "barn", "spacing": 7, "footprint": [4, 3]}
    config = {**MEADOW, "objects": [barn], "floors": [{"name": "rug"}]}
    world = World(config, chunk_size=8, cache_bytes=2**17, finish=lay_rugs)
    world.remove_object(world.area(4, 4, 30, 30).objects[0])
    world.place_object("barn", 14, 15)
    area, tiles = world.area(-4, -4, 44, 44), list(Rect(0, 0, 40, 40).points())
    covering = {tile: one for one in area.objects for tile in Rect(*one[1:], 4, 3).points()}
    for tile in Rect(-8, -8, 56, 56).points():
        world.biome_at(*tile)
    calls = spy_on_generation(monkeypatch, world)
    for x, y in tiles:
        assert world.object_at(x, y) == covering.get((x, y))
        assert bool(world.floor_at(x, y)) == (y == 9)
    assert calls == []


def lay_rugs(area):
    area.put([(x, 9) for x in range(40)], floor="rug")


def test_a_game_sets_the_budget_and_it_outlasts_a_reload_a_pickle_and_a_save(tmp_path):
    world = World(MEADOW, cache_bytes=0)
    world.reload()
    world.save(tmp_path / "save")
    opened = World.open(tmp_path / "save", cache_bytes=0)
    for each in world, pickle.loads(pickle.dumps(world)), opened:
        first, *_ = [each.chunk(cx, 0) for cx in range(6)]
        assert each.chunk(0, 0) is not first
    with pytest.raises(ValueError, match="cache_bytes must be from 0"):
        World(MEADOW, cache_bytes=-1)


def test_an_area_makes_adjacent_chunks_in_one_call_and_only_those_missing(monkeypatch):
    world = World(MEADOW)
    calls = spy_on_generation(monkeypatch, world)
    world.area(-10, -10, 100, 20)
    world.area(-10, -10, 100, 100)
    assert calls == [Rect(-64, -64, 192, 128), Rect(-64, 64, 192, 64)]


def test_after_prepare_an_area_is_only_a_copy(monkeypatch):
    world, rect = World(EVERYTHING), Rect(-100, -30, 300, 100)
    calls, done = spy_on_generation(monkeypatch, world), 0
    for _ in world.prepare(rect):
        assert sum(call.width * call.height for call in calls[done:]) <= chunks.STEP_TILES
        done = len(calls)
    area = world.area(*rect)
    assert len(calls) == done < 6 * 3
    assert contents(area) == contents(World(EVERYTHING).area(*rect))
    assert list(world.prepare(rect)) == []


def test_after_preload_an_area_generates_nothing(monkeypatch):
    world = World(MEADOW)
    assert len(list(world.preload(-100, -30, 300, 100))) > 1
    calls = spy_on_generation(monkeypatch, world)
    world.area(-100, -30, 300, 100)
    assert calls == []


@pytest.mark.parametrize(("width", "height"), [(4096, 4096), (40_000, 64), (64, 40_000)])
def test_a_preload_too_large_to_keep_says_so_and_keeps_its_middle(monkeypatch, width, height):
    monkeypatch.setattr(chunks, "CACHE_BYTES", 4 * 2**20)
    world = World(MEADOW)
    with pytest.warns(RuntimeWarning, match="only the middle") as caught:
        steps = world.preload(-width // 2, -height // 2, width, height)
    assert caught[0].filename == __file__
    assert len(list(steps)) < 200
    calls = spy_on_generation(monkeypatch, world)
    world.area(-32, -32, 64, 64)
    assert calls == []


def test_prepare_passes_over_what_lies_beyond_the_world(monkeypatch):
    world = World(MEADOW)
    calls = spy_on_generation(monkeypatch, world)
    assert list(world.prepare(Rect(WORLD_LIMIT + 1, 0, 500, 10))) == []
    assert list(world.prepare(Rect(WORLD_LIMIT, 0, 500, 10)))
    assert calls == [Rect(WORLD_LIMIT, 0, 64, 64)]


def test_prepare_stops_making_a_chunk_that_a_query_has_made_meanwhile():
    world = World(EVERYTHING)
    whole = len(list(World(EVERYTHING).prepare(Rect(0, 0, 64, 64))))
    steps = world.prepare(Rect(0, 0, 64, 64))
    list(islice(steps, whole - 2))
    chunk = world.chunk(0, 0)
    assert list(steps) == []
    assert world.chunk(0, 0) is chunk


def test_readers_see_every_finished_edit_while_others_edit_and_reload(monkeypatch):
    monkeypatch.setattr(chunks, "CACHE_BYTES", 0)
    world = World(MEADOW, chunk_size=16)
    road = number(world, "road")

    def pave(row):
        for x in range(100):
            world.set_biome(x, row, "road")
            assert world.chunk(x // 16, 0).biomes[row, x % 16] == road
            if x % 20 == 0:
                assert (world.area(0, row, x + 1, 1).biomes == road).all()
            if x % 40 == row:
                world.reload()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(pave, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert (world.area(0, 0, 100, 4).biomes == road).all()
