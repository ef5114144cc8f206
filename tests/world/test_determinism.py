"""One seed, one world: whatever the chunk size, order, thread, process or back end."""

import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from procgen import World, kernels
from procgen.units import WORLD_LIMIT, Rect
from tests.world.worlds import EVERYTHING, contents, tiles_of

SIDE = 192
CORNERS = [(-100, -90), (10**9, -(10**9) - 7), (-WORLD_LIMIT, WORLD_LIMIT - SIDE + 1)]
seeds = st.integers(-(2**70), 2**70) | st.text("0-aé海", max_size=5)
coordinates = st.integers(-700, 700) | st.integers(-WORLD_LIMIT, WORLD_LIMIT - 100)
rects = st.builds(Rect, coordinates, coordinates, st.integers(1, 70), st.integers(1, 70))


@pytest.fixture(scope="module")
def references():
    """Each corner's ground from one call to the generator, with no cache in between."""
    terrain = World(EVERYTHING, seed=3).terrain
    return {corner: terrain.generate(Rect(*corner, SIDE, SIDE)) for corner in CORNERS}


def windows(corner, count=12):
    rng = random.Random(corner[0])
    for _ in range(count):
        width, height = rng.randint(1, 90), rng.randint(1, 90)
        x, y = rng.randint(0, SIDE - width), rng.randint(0, SIDE - height)
        yield Rect(corner[0] + x, corner[1] + y, width, height)


@pytest.mark.parametrize("corner", CORNERS)
def test_the_compared_ground_holds_every_kind_of_feature(references, corner):
    world, area = World(EVERYTHING), references[corner]
    assert all(tiles_of(world, area, name) for name in ("shallows", "river", "mud", "wall"))
    assert {"oak", "flower", "chest"} <= {record.name for record in area.objects}
    assert area.flow.any()


@pytest.mark.parametrize("chunk_size", [7, 64, 100])
def test_any_chunk_size_and_order_give_the_same_tiles(references, chunk_size):
    world = World(EVERYTHING, seed=3, chunk_size=chunk_size)
    asked = [(corner, rect) for corner in CORNERS for rect in windows(corner)]
    random.Random(chunk_size).shuffle(asked)
    for corner, rect in asked:
        assert contents(world.area(*rect)) == contents(references[corner].cropped(rect))
    for corner, whole in references.items():
        assert contents(world.area(*corner, SIDE, SIDE)) == contents(whole)


@settings(max_examples=8)
@given(seeds, rects, st.integers(3, 130))
def test_any_seed_and_place_give_the_same_tiles_on_both_back_ends(seed, rect, chunk_size):
    with kernels.use_backend("numpy"):
        plain = World(EVERYTHING, seed).terrain.generate(rect)
    with kernels.use_backend("numba"):
        assert contents(World(EVERYTHING, seed, chunk_size=chunk_size).area(*rect)) == contents(
            plain
        )


@pytest.mark.parametrize("corner", CORNERS)
def test_both_back_ends_give_the_same_rivers_and_structures(references, corner, backend):
    area = World(EVERYTHING, seed=3).area(*corner, SIDE, SIDE)
    assert contents(area) == contents(references[corner])


def test_threads_that_share_a_world_get_the_same_tiles(references):
    world = World(EVERYTHING, seed=3, chunk_size=32)
    asked = [(corner, rect) for corner in CORNERS for rect in windows(corner)]
    with ThreadPoolExecutor(6) as pool:
        areas = list(pool.map(lambda job: world.area(*job[1]), asked))
    for (corner, rect), area in zip(asked, areas, strict=True):
        assert contents(area) == contents(references[corner].cropped(rect))


def test_another_process_gets_the_same_tiles(references, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "4711")
    monkeypatch.setenv("PROCGEN_BACKEND", "numpy")
    world = World(EVERYTHING, seed=3)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        jobs = {corner: pool.submit(world.area, *corner, SIDE, SIDE) for corner in CORNERS}
        for corner, job in jobs.items():
            assert contents(job.result()) == contents(references[corner])


def test_single_tiles_agree_with_areas(references):
    world = World(EVERYTHING, seed=3, chunk_size=50)
    for (left, bottom), area in references.items():
        standing = {(record.x, record.y): record for record in area.objects}
        for x, y in Rect(left + 40, bottom + 40, 30, 30).points():
            assert world.biome_at(x, y) is world.biomes[area.biomes[y - bottom, x - left]]
            assert world.object_at(x, y) == standing.get((x, y))


def test_a_pickle_carries_the_edits_and_data_but_no_cache():
    world = World(EVERYTHING, seed="misty", chunk_size=16)
    world.set_biome(-3, 4, "road")
    world.place_object("chest", 5, 5)
    world.data["hero"] = [1, 2]
    small = len(pickle.dumps(world))
    area = world.area(-100, -100, 200, 200)
    assert len(pickle.dumps(world)) == small
    twin = pickle.loads(pickle.dumps(world))
    assert contents(twin.area(*area.rect)) == contents(area)
    assert (twin.seed, twin.chunk_size, twin.revision, twin.data) == ("misty", 16, 2, world.data)
    twin.set_biome(-3, 4, "wall")
    assert world.biome_at(-3, 4).name == "road"


def test_a_seed_argument_wins_over_the_config_even_when_it_is_zero():
    config = {**EVERYTHING, "seed": 9}
    assert [World(config, seed).seed for seed in (None, 0, "-07", "sea")] == [9, 0, -7, "sea"]
    assert contents(World(config).chunk(0, 0)) != contents(World(config, 0).chunk(0, 0))
