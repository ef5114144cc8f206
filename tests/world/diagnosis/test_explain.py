from collections import Counter

import numpy as np
import pytest

from procgen import World
from procgen.world.diagnosis.explain import Change, explain
from tests.export.farm import farm
from tests.export.worlds import COUNTRY, formula_world


@pytest.fixture(scope="module")
def world():
    return World(COUNTRY)


def test_the_steps_lead_to_what_the_tile_is(world):
    names, (x, y) = {biome.name for biome in world.biomes}, world.locate("hut")
    tiles = [(x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3)]
    tiles += [world.locate(name) for name in ("sea", "sand", "river", "oak")]
    for tile in tiles:
        told = explain(world, *tile)
        assert [trial.won for trial in told.trials] == [False] * (len(told.trials) - 1) + [True]
        steps = [told.trials[-1].biome, *(c.name for c in told.changes if c.name in names)]
        assert steps[-1] == told.biome == world.biome_at(*tile).name


def test_each_later_stage_is_credited_with_its_own_work():
    mud = {"name": "mud", "natural": False}
    rough = {"name": "heath", "when": {"grain": {"above": "80%"}}}
    config = {
        **COUNTRY,
        "fields": COUNTRY["fields"] | {"grain": {"scale": 1.3}},
        "biomes": [COUNTRY["biomes"][0], rough, *COUNTRY["biomes"][1:], mud],
        "rivers": COUNTRY["rivers"] | {"bank": "mud"},
    }
    world = World(config)
    x, y = world.locate("mud")
    rect, seen = (x - 6, y - 6, 12, 12), Counter()
    bare = {"objects": [], "structures": [], "despeckle": False}
    carved = World(config | bare).area(*rect).biomes
    natural = World(config | bare | {"rivers": None}).area(*rect).biomes
    world = World(config | bare | {"despeckle": True})
    for row, column in np.argwhere(world.area(*rect).biomes != natural):
        change = explain(world, rect[0] + column, rect[1] + row).changes[-1]
        by_river = world.biomes[carved[row, column]].name == change.name
        assert change.stage == ("rivers" if by_river else "despeckle")
        seen[str(change) if by_river else change.stage] += 1
    by_rivers = {"a river runs here, and makes it 'river'", "a river's bank makes it 'mud'"}
    assert set(seen) == {*by_rivers, "despeckle"}


def test_a_structure_is_credited_with_its_walls_and_objects(world):
    x, y = world.locate("hut")
    assert explain(world, x, y).changes == (Change("structures", "bush"),)
    (change,) = explain(world, x + 1, y + 1).changes
    assert str(change) == "the structure 'hut' puts 'wall' here"
    assert explain(world, x, y).headline.endswith("with bush, in hut")


def test_edits_come_last():
    world = World(COUNTRY)
    x, y = world.locate("oak")
    world.remove_object(("oak", x, y))
    assert explain(world, x, y).changes == (Change("objects", "oak"), Change("edit", None))
    world.set_biome(x, y, "sand")
    world.place_object("bush", x, y)
    told = explain(world, x + 0.5, y + 0.5)
    assert (told.biome, told.object) == ("sand", "bush")
    assert {Change("edit", "sand"), Change("edit", "bush")} <= set(told.changes)


def flood(area):
    area.biomes[:] = 0


def test_a_finish_hook_is_not_called_an_edit():
    world = World(formula_world("0.5"), finish=flood)
    assert explain(world, 0, 0).changes == (Change("finish", "sea"),)


def test_a_value_on_the_threshold_is_judged_as_the_terrain_judges_it():
    world = World(formula_world("x / 10", shore=0.7))
    assert [explain(world, x, 0).trials[-1].biome for x in (6, 7)] == ["sea", "grass"]
    assert world.biome_at(7, 0).name == "grass"


def test_close_numbers_are_shown_with_enough_digits():
    trial = explain(World(formula_world("0.499999", shore=0.5)), 0, 0).trials[0]
    assert str(trial) == "elevation 0.499999 is below 0.5"


def test_a_share_is_given_only_where_it_has_a_meaning(world):
    coast = explain(world, *world.locate("sand", world.locate("sea")))
    assert 0.3 <= coast.readings[0].share < 0.38
    assert explain(World(formula_world("x")), 0, 0).readings[0].share is None


def test_floors_footprints_and_state_are_explained():
    world = farm()
    world.set_state(world.object_at(1, 0), open=True)
    told = [explain(world, *tile) for tile in ((8, 1), (2, 3), (1, 0), (0, 0), (8, 0))]
    assert [(one.headline, one.passage) for one in told] == [
        ("8,1 is river, under bridge", "A walker crosses it at speed 1.5. It stops nothing."),
        ("2,3 is meadow, with barn from 0,2", "It stops walkers, boats and sight."),
        (
            "1,0 is meadow, with gate {open: true}",
            "A walker crosses it at speed 1. It stops boats.",
        ),
        ("0,0 is meadow, with fence", "It stops walkers and boats."),
        ("8,0 is river", "It stops walkers."),
    ]
    assert (told[0].changes, told[1].changes) == (
        (Change("edit", "bridge"),),
        (Change("edit", "barn"),),
    )
