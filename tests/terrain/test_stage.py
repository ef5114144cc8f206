import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

from procgen import ConfigError, Feature, ProcgenError, SaveError, Stage, World, map_image
from procgen.units import Rect
from procgen.world.diagnosis.explain import explain
from tests.world.worlds import EVERYTHING, MEADOW, contents, number, tiles_of

FAR = 2**40 - 300


class Crosses(Stage):
    """A cross of road in each region, whose arms reach into the next."""

    name, region, reach, drawn_as, max_step = "crosses", 64, 20, "road", 4
    channels = {"wear": np.uint8, "wind": (np.float32, 2)}  # noqa: RUF012

    def plan(self, region):
        x, y = (
            corner + int(64 * region.random(n)) for n, corner in enumerate((region.x, region.y))
        )
        if not region.area(x, y, 1, 1).water.any():
            arms = [(x + n, y) for n in range(-20, 21)] + [(x, y + n) for n in range(-20, 21)]
            yield Feature("cross", "wayside", x, y, path=arms, title="Rood", data={"arms": [4]})

    def paint(self, area, features):
        for cross in features:
            area.put(cross.path, biome="road", object=None, wear=3, wind=(1, 2))
            area.put([(cross.x, cross.y)], object="chest")


def stage(**members):
    return type("Made", (Stage,), {"name": "made", **members})()


def everything(area):
    return contents(area), {name: values.tobytes() for name, values in area.channels.items()}


@pytest.mark.parametrize("corner", [(-70, -70), (FAR, -FAR)])
def test_a_stage_gives_one_world_in_any_order_chunk_size_and_thread(corner):
    rect = Rect(*corner, 140, 140)
    whole = World(EVERYTHING, 5, stages=[Crosses()], chunk_size=200).area(*rect)
    assert set(whole.channels) == {"wear", "wind"}
    assert (whole.channels["wear"] == 3).sum() > 80
    world = World(EVERYTHING, 5, stages=[Crosses()], chunk_size=13)
    parts = [Rect(rect.x + 35 * x, rect.y + 35 * y, 35, 35) for x, y in Rect(0, 0, 4, 4).points()]
    with ThreadPoolExecutor(3) as pool:
        for part in pool.map(lambda part: world.area(*part), parts[::-1]):
            assert everything(part) == everything(whole.cropped(part.rect))


def test_the_features_are_those_that_touch_and_the_tiles_are_theirs():
    world, rect = World(MEADOW, stages=[Crosses()]), Rect(-30, 10, 90, 70)
    every = world.features(-300, -300, 600, 600)
    touching = [one for one in every if any(rect.contains(*tile) for tile in one.path)]
    assert world.features(*rect) == world.features(*rect, kind="cross") == touching != []
    assert world.features(*rect, kind="river") == []
    area = world.area(*rect)
    arms = {tile for one in touching for tile in one.path if rect.contains(*tile)}
    assert set(tiles_of(world, area, "road")) == arms
    assert not arms & {(x, y) for name, x, y in area.objects if name == "oak"}
    cross = every[40]
    assert cross in world.features_at(cross.x + 20.5, cross.y)
    assert cross not in world.features_at(cross.x + 19, cross.y + 19)
    assert world.object_at(cross.x, cross.y).name == "chest"
    assert len({(one.x % 64, one.y % 64) for one in every}) > len(every) * 0.9


@pytest.mark.parametrize("after", ["fields", "biomes", "rivers", "despeckle", "objects", None])
def test_a_stage_that_does_nothing_changes_nothing(after):
    idle = stage(after=after, margin=3, max_step=9)
    for step in 1, 4:
        areas = (World(EVERYTHING, stages=s).area(-40, -40, 90, 90, step) for s in ([], [idle]))
        assert contents(next(areas)) == contents(next(areas))


def test_a_stage_sees_only_what_earlier_ones_left_and_later_ones_build_on_it():
    def plan(self, region):
        area = region.area(region.x, region.y, 128, 128)
        seen = len(area.objects), len(region.features(region.x, region.y, 128, 128))
        yield Feature("note", self.name, region.x, region.y, data=seen)

    def flood(self, area, features):
        area.biomes[:, (area.x + np.arange(area.width)) % 2 == 0] = 2

    stages = [
        stage(name="last", plan=plan),
        stage(name="early", plan=plan, paint=flood, after="biomes"),
        stage(name="next", plan=plan, after="early"),
    ]
    world = World(MEADOW, stages=stages)
    oaks = world.area(0, 0, 128, 128).objects
    notes = [(one.name, one.data) for one in world.features_at(0, 0)]
    assert notes == [("early", [0, 0]), ("next", [0, 1]), ("last", [len(oaks), 2])]
    assert len(oaks) > 100
    assert (oaks.x % 2 == 1).all()


def test_a_stage_may_reshape_a_field_before_the_biomes_are_chosen():
    def sink(self, area, features):
        area.fields["elevation"][:] = 0

    config = {**EVERYTHING, "fields": EVERYTHING["fields"] | {"copy": "elevation"}}
    world = World(config, stages=[stage(paint=sink, after="fields")])
    area = world.area(0, 0, 40, 40)
    assert area.water.all()
    assert area.fields["copy"].all()
    assert len(map_image(world, 0, 0, 9, 9, field="elevation").getcolors()) == 1


def test_paint_may_read_as_far_as_its_margin_without_a_seam():
    def widen(self, area, features):
        area.biomes[np.roll(area.water, 5, axis=1) & ~area.water] = 8

    plain = World(EVERYTHING).area(-105, 0, 205, 60)
    wanted = np.where(plain.water[:, :-5] & ~plain.water[:, 5:], 8, plain.biomes[:, 5:])
    world = World(EVERYTHING, stages=[stage(paint=widen, margin=5)], chunk_size=7)
    assert (wanted == 8).any()
    parts = [world.area(x, 0, 20, 60).biomes for x in range(-100, 100, 20)]
    np.testing.assert_array_equal(np.hstack(parts), wanted)


@pytest.mark.parametrize(
    "plan",
    [
        lambda self, r: [r.area(r.x - 45, r.y, 1, 1)],
        lambda self, r: [r.area(r.x, r.y, 1, 5, step=43)],
        lambda self, r: r.features(r.x, r.y - 45, 9, 9),
        lambda self, r: r.find_path((r.x, r.y), (r.x + 172, r.y)),
        lambda self, r: [Feature("a", "b", r.x - 45, r.y)],
        lambda self, r: [Feature("a", "b", r.x, r.y, rect=(r.x, r.y, 173, 1))],
        lambda self, r: [Feature("a", "b", r.x, r.y, path=[(r.x, r.y - 45)])],
    ],
)
def test_going_past_the_reach_names_the_stage_and_the_reach_that_it_needs(plan):
    with pytest.raises(ProcgenError, match=r"stage 'made' .* reach is 44, and it needs 45"):
        World(MEADOW, stages=[stage(plan=plan, reach=44)]).biome_at(60, 60)


def test_a_path_is_found_through_earlier_stages_and_stays_within_reach():
    def wall(self, area, features):
        area.put([(60, y) for y in range(-30, 400)], biome="wall")

    def plan(self, region):
        if (region.x, region.y) == (0, 0):
            path = region.find_path((50, 0), (70, 0), mover=lambda area: area.biomes == 3)
            yield Feature("trail", "trail", 50, 0, path=path or ())

    def trail(reach):
        stages = [stage(name="wall", paint=wall), stage(plan=plan, reach=reach)]
        return World(MEADOW, stages=stages).features_at(50, 0)[0].path

    assert trail(30) == ()
    assert (60, -31) in trail(31)


def test_a_plan_is_made_once_and_can_be_spread_over_frames():
    planned = []

    def plan(self, region):
        planned.append((region.x, region.y))
        yield from [None] * 30

    world = World(MEADOW, stages=[stage(plan=plan, region=4096)])
    steps = world.preload(0, 0, 64, 64)
    next(steps), next(steps)
    assert len(list(world.preload(64, 0, 64, 64))) >= 28
    world.area(0, 0, 300, 300)
    assert planned == [(0, 0)]


def test_stages_outlive_a_pickle_a_reload_and_a_save(tmp_path):
    world = World(MEADOW, 3, stages=[Crosses()])
    world.set_biome(1, 1, "wall")
    wanted = everything(world.area(0, 0, 99, 99))
    world.save(tmp_path / "a.sav")
    world.reload(MEADOW | {"despeckle": False})
    opened = World.open(tmp_path / "a.sav", stages=[Crosses()])
    for twin in world, opened, pickle.loads(pickle.dumps(world)):
        assert everything(twin.area(0, 0, 99, 99)) == wanted
    with pytest.raises(SaveError, match=r"stages=.*'crosses'"):
        World.open(tmp_path / "a.sav")
    with pytest.raises(ConfigError, match="'crosses' is drawn as 'road'"):
        world.reload({"biomes": [{"name": "wall"}]})
    with pytest.raises(ValueError, match="read-only"):
        world.chunk(0, 0).channels["wear"][0, 0] = 1


def test_locate_explain_and_maps_know_a_games_stage():
    world = World(MEADOW, stages=[Crosses()])
    crosses = world.features(-200, -200, 400, 400)
    x, y = min(((one.x, one.y) for one in crosses), key=lambda tile: np.hypot(*tile))
    assert world.locate("cross") == world.locate("wayside") == world.locate("chest") == (x, y)
    assert world.biome_at(*world.locate("road")).name == "road"
    assert world.locate("nothing", radius=200) is None
    told = [str(change) for change in explain(world, x, y).changes]
    assert "the stage 'crosses' puts 'road' here, for the cross 'wayside'" in told
    assert "the stage 'crosses' sets wear to 3" in told
    assert number(world, "road") in world.area(x, y, 1, 1, step=4).biomes
    plain, drawn = (map_image(w, x - 40, y - 42, 20, 20, 4) for w in (World(MEADOW), world))
    changed = (np.asarray(plain) != np.asarray(drawn)).any(axis=2)
    assert changed[8:10, 6:15].any(axis=0).all(), "an arm between two rows of samples is drawn"


@pytest.mark.parametrize(
    ("stages", "error", "words"),
    [
        ([Crosses], TypeError, "instance"),
        (Crosses(), TypeError, "must be a list"),
        ([Stage()], ValueError, "needs a name"),
        ([Crosses(), Crosses()], ValueError, "two stages are named 'crosses'"),
        ([stage(after="rivrs")], ValueError, "Did you mean 'rivers'"),
        ([stage(region=0)], ValueError, "the region of the stage 'made'"),
        ([stage(reach=10**9)], ValueError, "at most 16 regions"),
        ([stage(channels=["wear"])], TypeError, "must map names to types"),
        ([stage(channels={"biomes": "uint8"})], ValueError, "needs another name"),
        ([stage(channels={"notes": object})], TypeError, "must hold numbers"),
        ([stage(plan=lambda *_: [(1, 2)])], TypeError, "must yield features"),
        ([stage(paint=lambda s, area, f: area)], TypeError, "in place"),
        ([stage(paint=lambda s, area, f: area.biomes.fill(99))], ValueError, "'made' must leave"),
        ([stage(paint=lambda s, area, f: area.put([], biome="raod"))], ValueError, "'road'"),
    ],
)
def test_a_mistake_in_a_stage_is_named(stages, error, words):
    with pytest.raises(error, match=re.escape(words)):
        World(MEADOW, stages=stages).biome_at(0, 0)


def test_a_plan_that_asks_its_own_world_is_told_so():
    world = World(MEADOW, stages=[stage(plan=lambda *_: world.features_at(0, 0))])
    with pytest.raises(ProcgenError, match="the stage 'made' reads or searches the world"):
        world.biome_at(0, 0)


def test_a_field_that_finish_adds_is_not_dropped_in_silence():
    world = World(MEADOW, finish=lambda area: area.fields.update(heat=area.fields["elevation"]))
    with pytest.warns(UserWarning, match="finish adds the field 'heat', which is dropped"):
        world.biome_at(0, 0)


def test_a_feature_is_a_frozen_value_of_plain_types():
    data = {"doors": [[1, 2]]}
    feature = Feature(
        "a", "b", np.int64(1), 2, rect=[0, 0, 2, 3], path=np.eye(2, dtype=int), data=data
    )
    same = Feature(
        "a", "b", 1, 2, rect=(0, 0, 2, 3), path=[(1, 0), (0, 1)], data={"doors": [(1, 2)]}
    )
    data["doors"].clear(), feature.data["doors"].clear()
    assert {feature, same, pickle.loads(pickle.dumps(feature))} == {same}
    assert json.loads(json.dumps(feature.as_json()))["data"] == {"doors": [[1, 2]]}
    assert replace(feature, x=9).data == same.data != Feature("a", "b", 1, 2).data
    assert feature != replace(feature, data=None)
    with pytest.raises(FrozenInstanceError):
        feature.data = None
    for bad in {"data": {1: 2}}, {"data": {"a": {1}}}, {"path": [1, 2]}, {"rect": (1, 2)}:
        with pytest.raises(TypeError):
            Feature("a", "b", 0, 0, **bad)
