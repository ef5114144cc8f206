import gc
import pickle
import weakref
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from procgen import World
from procgen.world.storage.workers import TERRAINS_KEPT
from tests.world.worlds import MEADOW, contents


def pave_a_row(area):
    area.put([(x, 3) for x in range(20)], biome="road")


def sent(world):
    return pickle.loads(pickle.dumps(world))


def test_a_process_warms_up_one_generator_for_a_world_and_keeps_only_a_few():
    world = World(MEADOW)
    terrain = weakref.ref(sent(world).terrain)
    assert sent(world).terrain is terrain()
    for seed in range(TERRAINS_KEPT):
        assert sent(World(MEADOW, seed)).seed == seed
    gc.collect()
    assert terrain() is None


def test_a_worker_sees_each_edit_reload_and_hook():
    plain, paved = World(MEADOW), World(MEADOW, finish=pave_a_row)
    changes = [
        lambda world: None,
        lambda world: world.set_biome(2, 2, "canal"),
        lambda world: world.reload({**MEADOW, "seed": 9}),
    ]
    seen = []
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for change in changes:
            for world in plain, paved:
                change(world)
                seen.append(contents(pool.submit(world.area, 0, 0, 20, 20).result()))
                assert seen[-1] == contents(world.area(0, 0, 20, 20))
    assert len({repr(each) for each in seen}) == 6
