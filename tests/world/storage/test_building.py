"""Floors, the state of objects, and edits among footprints."""

import random

import numpy as np
import pytest

from procgen import ConfigError, World
from procgen.terrain.passage import blocked, speeds
from procgen.units import Rect
from procgen.world.storage import edits
from tests.terrain.test_footprints import WILD, tiles
from tests.world.worlds import FARM, contents, spy_on_generation

YARD = Rect(-8, -8, 18, 18)
NAMES = "oak", "crag", "barn", "gate", "chest"


@pytest.fixture
def world():
    return World(FARM, 2)


def stops(world, x, y):
    area = world.area(x, y, 1, 1)
    return {mover for mover in ("walker", "boat", "sight") if blocked(area, mover).any()}


def snapshot(world, rect=YARD):
    area = world.area(*rect)
    states = {one: dict(world.state_of(one)) for one in area.all_objects()}
    return contents(area), area.floors.tolist(), states


def play(world, dice):
    """Do one thing at random in the yard, and say what it was."""
    x, y = dice.randrange(-6, 6), dice.randrange(-6, 6)
    standing, name = world.object_at(x, y), dice.choice(NAMES)
    call, arguments = dice.choice(
        [
            ("set_biome", (x, y, dice.choice(["sea", "grass", "road", "wall"]))),
            ("set_floor", (x, y, dice.choice(["bridge", "soil", None]))),
            ("place_object", (name, x, y)),
            ("remove_object", (standing,)) if standing else ("place_object", (name, x, y)),
            ("set_state", (standing,)) if standing else ("place_object", ("gate", x, y)),
        ]
    )
    getattr(world, call)(*arguments, **({"open": x > y} if call == "set_state" else {}))
    return call, arguments


def test_a_floor_bridges_water_for_walkers_and_boats_pass_under_it(world):
    x, y = world.locate("sea")
    before = contents(world.area(x, y, 1, 1))
    world.set_floor(x, y, "bridge")
    area = world.area(x, y, 1, 1)
    assert (stops(world, x, y), area.water.all(), area.floors.item()) == (set(), True, 1)
    assert world.speed_at(x + 0.5, y) == speeds(area).item() == 1.25
    fence = world.place_object("fence", x, y)
    assert stops(world, x, y) == {"walker"}
    world.set_floor(x, y, None)
    assert stops(world, x, y) == {"walker", "boat"}
    world.remove_object(fence)
    assert (world.floor_at(x, y), contents(world.area(x, y, 1, 1))) == (None, before)


def test_an_edit_among_footprints_generates_nothing_far_away(monkeypatch, world):
    calls = spy_on_generation(monkeypatch, world)
    world.set_biome(10**6, 0, "sea")
    world.set_floor(0, 10**6, "bridge")
    world.set_state(world.place_object("barn", -(10**6), 0), hay=1)
    assert calls == []


def test_a_floor_does_not_open_solid_land(world):
    world.set_biome(0, 0, "wall")
    world.set_floor(0, 0, "soil")
    assert stops(world, 0, 0) == {"walker", "boat", "sight"}


def test_locate_finds_floors_of_structures_and_of_edits(world):
    tile = world.locate("bridge")
    assert world.floor_at(*tile) is world.floors[0]
    world.set_floor(*tile, None)
    assert world.locate("bridge") not in (tile, None)
    world.set_floor(3000, -900, "soil")
    assert world.locate("soil") == (3000, -900)


def test_state_picks_the_rule_and_only_a_visible_change_is_logged(world):
    gate = world.place_object("gate", 63, 0)
    assert (world.state_of(gate), stops(world, 64, 0) >= {"walker"}) == ({"open": False}, True)
    seen = world.revision
    world.set_state(gate, creaks=[1, 2])
    assert (world.revision > seen, world.changes_since(seen)) == (True, [])
    world.state_of(gate)["creaks"].clear()
    world.set_state(gate, open=True)
    assert world.state_of(gate) == {"open": True, "creaks": [1, 2]}
    assert world.changes_since(seen) == [(63, 0, 2, 1)]
    assert not world.rule_of(gate).solid
    assert world.area(63, 0, 1, 1).objects.states.tolist() == [1]
    assert world.chunk(1, 0).covered_by(lambda rule: rule.name == "gate" and not rule.solid)[0, 0]
    assert world.state_of(world.place_object("gate", 63, 0)) == {"open": False}


def test_an_object_with_state_outlasts_a_reload_that_would_not_grow_it(world):
    barn = world.object_at(*world.locate("barn"))
    world.set_state(barn, hay=3)
    world.reload({**WILD, "salt": "elsewhere"})
    assert world.state_of(world.object_at(barn.x + 3, barn.y + 2)) == {"hay": 3}


@pytest.mark.parametrize(
    ("values", "words"),
    [({"bag": {1}}, "holds a set"), ({"a": np.nan}, "JSON"), ({"a": "x" * 70_000}, "65,536 bytes")],
)
def test_state_that_cannot_be_saved_is_refused(world, values, words):
    chest = world.place_object("chest", 0, 0)
    with pytest.raises((TypeError, ValueError), match=words):
        world.set_state(chest, **values)
    assert (world.state_of(chest), world.rule_of(chest).properties) == ({}, {"slots": 4})
    world.remove_object(chest)
    with pytest.raises(ValueError, match="no 'chest' stands"):
        world.set_state(chest, gold=1)


def test_a_reload_refuses_to_lose_a_floor_and_hides_what_a_grown_footprint_covers(world):
    world.set_floor(0, 0, "soil")
    with pytest.raises(ConfigError, match="floor 'soil'"):
        world.reload({**FARM, "floors": FARM["floors"][:1]})
    world.place_object("chest", 0, 0)
    last = world.place_object("chest", 1, 1)
    objects = [{**r, "footprint": [2, 2]} if r["name"] == "chest" else r for r in FARM["objects"]]
    world.reload({**WILD, "objects": objects})
    assert (world.object_at(2, 2), world.object_at(1, 1), world.object_at(0, 0)) == (
        last,
        last,
        None,
    )


@pytest.mark.parametrize(("seed", "chunk_size"), [(1, 4), (2, 7), (3, 64), (4, 5)])
def test_edits_among_footprints_do_what_a_plain_model_does(monkeypatch, seed, chunk_size):
    monkeypatch.setattr(edits, "MAX_RECENT", 20)
    world, dice = World(FARM, seed, chunk_size=chunk_size), random.Random(seed)
    wide = YARD.grown(6)
    objects = set(world.area(*wide).all_objects())
    biomes = {tile: world.biome_at(*tile).name for tile in YARD.points()}
    kind = {"sea": "water", "wall": "wall"}.get
    for _ in range(60):
        before, seen = world.area(*wide), world.revision
        world.chunks_under(YARD)
        call, arguments = play(world, dice)
        if call == "set_biome":
            tile, name = arguments[:2], arguments[2]
            if kind(name) != kind(biomes[tile]):
                objects = {one for one in objects if tile not in tiles(one)}
            biomes[tile] = name
        elif call == "place_object":
            objects = {one for one in objects if not tiles(one) & tiles(arguments)} | {arguments}
        elif call == "remove_object":
            objects -= {arguments[0]}
        after = world.area(*wide)
        assert set(after.all_objects()) == objects
        for chunk in world.chunks_under(YARD).values():
            part = chunk.rect.overlap(wide)
            assert set(chunk.cropped(part).all_objects()) == set(after.cropped(part).all_objects())
        told = {tile for rect in world.changes_since(seen) for tile in rect.points()}
        assert told.issuperset(t for one in objects ^ set(before.all_objects()) for t in tiles(one))
        assert told.issuperset(map(tuple, np.argwhere((before.solid != after.solid).T) + wide[:2]))
    assert all(
        world.object_at(*tile) == next((one for one in objects if tile in tiles(one)), None)
        for tile in YARD.points()
    )
    world.revert(*wide)
    assert snapshot(world) == snapshot(World(FARM, seed))


@pytest.mark.parametrize("harm", ["removed", "covered", "given state"])
def test_reverting_any_tile_of_a_generated_footprint_brings_it_back_whole(world, harm):
    barn = world.object_at(*world.locate("barn"))
    around = Rect(barn.x, barn.y, 4, 3).grown(4)
    before = snapshot(world, around)
    if harm == "removed":
        world.remove_object(barn)
    elif harm == "covered":
        world.place_object("barn", barn.x + 2, barn.y + 1)
    else:
        world.set_state(barn, hay=1)
    assert snapshot(world, around) != before
    world.revert(barn.x + 3, barn.y + 2)
    assert snapshot(world, around) == before
