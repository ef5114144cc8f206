import pytest

from procgen import Feature, Stage, World


class Wells(Stage):
    name, region, reach, max_step = "wells", 64, 0, 4

    def __init__(self):
        self.planned = 0

    def plan(self, region):
        self.planned += 1
        yield Feature("well", "well", region.x, region.y)

    def paint(self, area, features):
        pass


@pytest.mark.parametrize(
    ("options", "read"),
    [
        ({"kind": "well"}, lambda world: world.features(0, 0, 128, 128, "well")),
        ({"step": 4}, lambda world: world.area(0, 0, 128, 128, 4)),
    ],
)
def test_preloading_makes_in_steps_every_plan_that_the_read_needs(options, read):
    stage = Wells()
    world = World({"biomes": [{"name": "grass"}]}, stages=[stage])
    counts = [stage.planned for _ in world.preload(0, 0, 128, 128, **options)]
    read(world)
    assert counts[0] <= 1 and counts[-1] == stage.planned >= 4


def test_preload_does_one_job_at_a_time():
    with pytest.raises(ValueError, match="at most one"):
        World({"biomes": [{"name": "grass"}]}).preload(0, 0, 8, 8, 2, kind="well")
