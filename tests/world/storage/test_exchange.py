import json
import random

import pytest

from procgen import World
from procgen.world.storage import edits, exchange
from tests.world.storage.test_building import play, snapshot
from tests.world.worlds import FARM


def sent(data):
    return json.loads(json.dumps(data, allow_nan=False))


def test_exported_edits_make_another_world_the_same_and_can_be_applied_twice(monkeypatch):
    monkeypatch.setattr(edits, "MAX_RECENT", 15)
    here, there, dice, seen = World(FARM, 3), World(FARM, 3, chunk_size=6), random.Random(1), 0
    for _ in range(12):
        for _ in range(6):
            play(here, dice)
        here.revert(dice.randrange(-6, 6), dice.randrange(-6, 6), 3, 2)
        data, seen = sent(here.export_edits(seen)), here.revision
        there.apply_edits(data)
        once = there.revision
        there.apply_edits(data)
        assert (snapshot(there), there.revision) == (snapshot(here), once)


def test_an_export_reaches_back_any_number_of_edits_and_across_a_save(tmp_path):
    world = World(FARM)
    world.set_floor(-(2**40), 2**40, "soil")
    seen = world.revision
    for x in range(10_000):
        world.set_floor(x * 99, -x, "bridge")
    world.revert(-(2**40), 2**40)
    world.save(tmp_path / "save")
    for each in world, World.open(tmp_path / "save"):
        assert each.changes_since(seen) is None
        assert len(each.export_edits(seen)["levels"]["surface"]) == 10_001
        reverted = {"surface": [{"x": -(2**40), "y": 2**40}]}
        assert each.export_edits(each.revision - 1) == {"format": 1, "levels": reverted}
        with pytest.raises(ValueError, match="from 0 to 10,002"):
            each.export_edits(10_003)


def test_steps_are_undone_and_redone_one_by_one():
    world, dice, history, future = World(FARM, 4), random.Random(4), [], []
    states = [snapshot(world)]
    for turn in range(15):
        with world.undoable() as step:
            play(world, dice)
            world.place_structure("inn", -3, -3, angle=90) if turn == 9 else play(world, dice)
        history.append(sent(step))
        states.append(snapshot(world))
    for state in states[-2::-1]:
        with world.undoable() as step:
            world.apply_edits(history.pop())
        future.append(step)
        assert snapshot(world) == state
    for state in states[1:]:
        world.apply_edits(future.pop())
        assert snapshot(world) == state


def test_a_block_that_fails_can_still_be_undone():
    world = World(FARM)
    with pytest.raises(ValueError, match="unknown floor"), world.undoable() as step:
        world.set_floor(0, 0, "soil")
        world.set_floor(1, 0, "soyl")
    world.apply_edits(step)
    assert world.floor_at(0, 0) is None


def after_a_good_one(row):
    return {"format": 1, "levels": {"surface": [{"x": 0, "y": 0, "biome": "road"}, row]}}


def with_keys(**keys):
    return after_a_good_one({"x": 1, "y": 1, **keys})


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "must be a dict"),
        ("{}", "json.loads"),
        ({"format": 2, "levels": {}}, "format 1, got 2"),
        ({"format": 1, "levels": {"surface": 3}}, "map names to lists"),
        ({"format": 1, "levels": {"caves": []}}, "unknown level 'caves'"),
        ({"format": 1, "levels": {"surface": [{}] * 11}}, "at most 10 edits"),
        (after_a_good_one([1, 2]), "edit 1 of level 'surface': it must be a mapping"),
        (after_a_good_one({"x": 1}), "y must be a whole number"),
        (with_keys(x=True), "x must be a whole number"),
        (with_keys(x=1.5), "x must be a whole number"),
        (with_keys(y=2**41), "y must be a whole number within"),
        (with_keys(biome="raod"), "unknown biome 'raod'. Did you mean 'road'"),
        (with_keys(floor="oak"), "unknown floor 'oak'"),
        (with_keys(removed="elm"), "unknown object 'elm'"),
        (with_keys(biome=["road"]), "biome must be a name"),
        (with_keys(object=""), "object must be a name"),
        (with_keys(flor="soil"), "unknown key 'flor'. Did you mean 'floor'"),
        (with_keys(state={"a": 1}), "no object"),
        (with_keys(object="gate", state={"a": float("inf")}), "JSON values"),
        (with_keys(object="gate", state={"a": json.loads("[" * 40 + "]" * 40)}), "32 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_edits_are_refused_whole(monkeypatch, data, words):
    monkeypatch.setattr(exchange, "MAX_EDITS", 10)
    world = World(FARM)
    with pytest.raises(ValueError, match=words):
        world.apply_edits(data)
    assert (world.revision, world.export_edits()["levels"]) == (0, {})
