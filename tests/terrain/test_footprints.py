from dataclasses import replace

import numpy as np
import pytest

from procgen import ConfigError, Feature, Stage, World, load_config
from procgen.kernels.hashing import hash2
from procgen.terrain.stages.objects import Planting
from procgen.units import Rect
from tests.world.worlds import FARM

SIZES = {rule["name"]: rule.get("footprint", (1, 1)) for rule in FARM["objects"]}
WILD = {**FARM, "structures": []}
INN = FARM["structures"][0]
BARE = {**FARM, "biomes": FARM["biomes"][1:]}


def tiles(record):
    return set(Rect(record[1], record[2], *SIZES[record[0]]).points())


class Trails(Stage):
    """Clears a diagonal of each region, and stands a barn across its corner."""

    name, region, reach = "trails", 16, 4

    def plan(self, region):
        x, y = region.x, region.y
        yield Feature("trail", "trail", x, y, path=[(x + i, y + i) for i in range(12)])
        yield Feature("barn", "home", x + 14, y + 15, rect=(x + 14, y + 15, 4, 3))

    def paint(self, area, features):
        area.put([tile for one in features for tile in one.path], object=None, floor="soil")
        area.put([(one.x, one.y) for one in features if one.kind == "barn"], object="barn")


def fell_and_build(area):
    kept = [one for one in area.objects if one.name == "oak" or one.x % 3]
    return replace(area, objects=[*kept, ("gate", 63, 5), ("gate", -1, -1)])


HOOKS = {"none": {}, "stage": {"stages": [Trails()]}, "finish": {"finish": fell_and_build}}


def test_scattering_gives_what_a_plain_loop_gives():
    world, rect = World(WILD, 5), Rect(-60, -60, 120, 120)
    outer = rect.grown(12)
    land = {
        t for t, dry in zip(outer.points(), ~world.area(*outer).water.ravel(), strict=True) if dry
    }
    wanted = {}
    for kind in 1, 2:
        planting = Planting(world.config, 5, kind)
        for x, y in planting.candidates(outer):
            if tiles(record := (planting.rule.name, x, y)) <= land:
                luck = hash2(planting.key, np.array([x]), np.array([y]))[0]
                wanted[record] = tiles(record), (len(tiles(record)), luck)
    won = {
        record
        for record, (own, rank) in wanted.items()
        if not any(better > rank and own & other for other, better in wanted.values())
    }
    free = land.difference(*map(tiles, won))
    won |= {("oak", *t) for t in Planting(world.config, 5, 0).candidates(outer) if t in free}
    assert set(world.area(*rect).objects) == {one for one in won if rect.contains(*one[1:])}
    assert {one[0] for one in won} == {"oak", "crag", "barn"}


@pytest.mark.parametrize("hooks", HOOKS)
@pytest.mark.parametrize("chunk_size", [3, 16, 64])
def test_footprints_are_whole_and_apart_in_any_piece_of_the_world(hooks, chunk_size):
    whole = World(FARM, 2, chunk_size=256, **HOOKS[hooks]).terrain.generate(
        Rect(-80, -80, 200, 200)
    )
    owner = {tile: one for one in whole.objects for tile in tiles(one)}
    assert len(owner) == sum(len(tiles(one)) for one in whole.objects)
    world = World(FARM, 2, chunk_size=chunk_size, **HOOKS[hooks])
    corners = np.random.default_rng(chunk_size).integers(-70, 100, (6, 2)).tolist()
    for x, y in [(60, 2), (-3, -3), *corners]:
        rect = Rect(x, y, 7, 5)
        for area in world.area(*rect), world.terrain.generate(rect):
            assert set(area.all_objects()) == {owner[t] for t in rect.points() if t in owner}
            assert (area.solid == whole.solid[rect.slices_in(whole.rect)]).all()
            assert (area.floors == whole.floors[rect.slices_in(whole.rect)]).all()
        assert all(world.object_at(*tile) == owner.get(tile) for tile in rect.points())


def test_a_stage_takes_away_whole_what_it_clears_or_covers():
    plain, world = World(WILD, 2), World(WILD, 2, stages=[Trails()])
    features = world.features(-20, -20, 140, 140)
    barns = {("barn", one.x, one.y) for one in features if one.kind == "barn"}
    taken = {tile for one in features for tile in one.path}.union(*map(tiles, barns))
    kept = {one for one in plain.area(0, 0, 90, 90).objects if not tiles(one) & taken}
    assert set(world.area(0, 0, 90, 90).objects) - barns == kept - barns
    assert world.object_at(17, 17) == ("barn", 14, 15)
    assert world.floor_at(*world.locate("soil", near=(500, 500))).name == "soil"


def picture(world, rect):
    """A rectangle in the characters of the inn's layout, with all of a barn's tiles marked."""

    def character(tile):
        if standing := world.object_at(*tile):
            return standing.name[0].upper()
        return "#" if world.biome_at(*tile).solid else "_" if world.floor_at(*tile) else "."

    return np.reshape([*map(character, Rect(*rect).points())], rect[:1:-1])[::-1]


WRITTEN = np.array([*map(list, ["#####_#", ".BBBBC#", ".BBBB.#", ".BBBB.#", "_......"])])


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_placed_structure_is_turned_with_its_footprints_inside_it(angle, mirrored):
    world = World(BARE)
    inn = world.place_structure("inn", 61, -2, angle=angle, mirrored=mirrored)
    expected = np.rot90(WRITTEN[:, ::-1] if mirrored else WRITTEN, -angle // 90)
    found = picture(world, inn.rect)
    assert (inn.data, inn.rect[:2]) == ({"angle": angle, "mirrored": mirrored}, (61, -2))
    assert (found == "B").sum() == 12
    for character in "#C" if angle % 180 else "#CB_":  # a barn's picture does not turn
        assert ((found == character) == (expected == character)).all()
    assert not world.area(inn.x, inn.y, 1, 1).solid.any()


def test_scattered_structures_take_only_the_turns_that_their_footprints_allow():
    world = World(FARM, 1)
    inns = world.features(-200, -200, 400, 400)
    assert {inn.data["angle"] for inn in inns} == {0, 180}
    for inn in inns[:12]:
        written = WRITTEN[:, ::-1] if inn.data["mirrored"] else WRITTEN
        assert (picture(world, inn.rect) == np.rot90(written, inn.data["angle"] // 90)).all()


def test_a_layout_that_is_all_one_object_grows_to_hold_it_when_turned():
    world = World({**BARE, "structures": [{**INN, "layout": "BBBB\nBBBB\nBBBB"}]})
    assert (picture(world, world.place_structure("inn", 0, 0, angle=90).rect) == "B").sum() == 12


def test_a_pinned_structure_is_a_feature_on_any_ground_and_beats_a_scattered_one():
    rival = World(FARM, 1).features(0, 0, 200, 200)[0]
    at = [[rival.rect[0] + 2, rival.rect[1] + 1], World(FARM, 1).locate("sea"), [-(2**40), 9]]
    home = {**INN, "name": "home", "natural": False, "at": at}
    world = World({**FARM, "structures": [INN, home]}, 1, chunk_size=5)
    assert [one.name for one in world.features(*rival.rect)] == ["home"]
    assert (picture(world, (*at[0], 7, 5)) == WRITTEN).all()
    for x, y in at:
        assert [one.rect for one in world.features_at(x, y)] == [(x, y, 7, 5)]
        assert world.locate("home", near=(x + 3, y + 1)) == (x + 3, y + 2)
    assert len([one for one in world.features(-300, -300, 600, 600) if one.name == "home"]) == 2


def test_a_structure_that_is_not_natural_is_only_ever_placed():
    world = World({**FARM, "structures": [{**INN, "natural": False}]})
    assert (world.features(0, 0, 300, 300), world.locate("inn")) == ([], None)
    with pytest.raises(ValueError, match="multiple of 90"):
        world.place_structure("inn", 0, 0, angle=45)
    with pytest.raises(ValueError, match="the world ends"):
        world.place_structure("inn", 2**40 - 1, 0)
    assert world.revision == 0


@pytest.mark.parametrize(
    ("layout", "words"),
    [("....\n..C.\nB...", "'chest' in row 2, column 3 overlaps"), ("B...", "past the edge")],
)
def test_a_layout_must_have_room_for_its_footprints(layout, words):
    with pytest.raises(ConfigError, match=words):
        load_config({**FARM, "structures": [{**INN, "layout": layout}]})
