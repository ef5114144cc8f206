from procgen import World
from procgen.world.diagnosis.survey import measure_relief


def hills(scale):
    return {"fields": {"elevation": {"scale": scale}}, "biomes": [{"name": "grass"}]}


def test_relief_is_measured_once_for_each_step_and_again_after_a_reload():
    world = World(hills(40))
    first = measure_relief(world)
    assert measure_relief(world) is first
    assert measure_relief(world, 4).slope > 2 * first.slope
    world.reload(hills(400))
    assert measure_relief(world).slope < first.slope / 2
