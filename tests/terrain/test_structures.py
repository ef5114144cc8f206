import itertools

import numpy as np
import pytest

from procgen.terrain.stages.structures import SiteFinder
from procgen.units import Rect
from tests.terrain.worlds import FAR, LAND, WALL, all_land, hills, structures

HUT = {
    "name": "hut",
    "spacing": 40,
    "legend": {"#": {"biome": "wall"}, "C": {"object": "chest"}},
    "layout": "####\n#C.\n#  .",
}
OBJECTS = [{"name": "chest", "natural": False}, {"name": "grass", "spacing": 1}]
RECT = Rect(-200, -200, 400, 400)


def as_text(area):
    names = {(x, y): name for name, x, y in area.objects}
    marks = {"chest": "C", "grass": '"', None: "."}
    return tuple(
        "".join(
            "#" if area.solid[y - area.y, x - area.x] else marks[names.get((x, y))]
            for x in range(area.x, area.rect.right)
        )
        for y in reversed(range(area.y, area.rect.top))
    )


@pytest.mark.parametrize("center", [(0, 0), (-FAR, FAR)])
def test_an_unturned_layout_is_stamped_north_up(center):
    world = all_land(objects=OBJECTS, structures=[HUT | {"turn": False}])
    site = structures(world, Rect.around(*center, 50))[0]
    assert as_text(world.area(*site.rect)) == ("####", '#C."', '#"".')


def test_layouts_come_in_all_eight_positions():
    world = all_land(objects=OBJECTS, structures=[HUT])
    assert len({as_text(world.area(*site.rect)) for site in structures(world, RECT)}) == 8


def test_a_structure_is_whole_when_made_a_tile_at_a_time():
    world = all_land(objects=OBJECTS, structures=[HUT])
    rect = structures(world, RECT)[3].rect
    tiles = [as_text(world.area(x, y, 1, 1))[0] for x, y in rect.points()]
    assert "".join(tiles) == "".join(reversed(as_text(world.area(*rect))))


def test_structures_stand_on_suitable_ground_and_dam_no_river():
    rivers = {"biome": "river", "catchment": 3}
    rule = HUT | {"spacing": 12, "below": "70%"}
    bare = hills(rivers=rivers).area(*RECT)
    world = hills(rivers=rivers, objects=OBJECTS, structures=[rule])
    walls = world.area(*RECT).biomes == WALL
    assert walls.sum() > 500
    assert (bare.biomes[walls] == LAND).all()
    assert bare.fields["elevation"][walls].max() < np.quantile(
        world.terrain.thresholds.sample("elevation"), 0.701
    )


def test_a_structure_may_ask_for_a_river():
    ford = {"name": "ford", "biomes": ["river"], "spacing": 20, "layout": "."}
    world = hills(rivers={"biome": "river", "catchment": 3}, structures=[ford])
    sites = structures(world, RECT)
    assert sites
    assert all(world.area(*site.rect).flow.any() for site in sites)


def test_structures_never_touch_whatever_their_order():
    rules = [HUT | {"name": name, "spacing": spacing} for name, spacing in [("a", 9), ("b", 11)]]
    rect = Rect(-60, -60, 120, 120)
    sites = structures(all_land(objects=OBJECTS, structures=rules), rect)
    assert {site.name for site in sites} == {"a", "b"}
    assert not any(a.rect.grown(1).overlap(b.rect) for a, b in itertools.combinations(sites, 2))
    assert set(sites) == set(structures(all_land(objects=OBJECTS, structures=rules[::-1]), rect))


def test_density_is_the_share_of_squares_that_get_one():
    world = all_land(objects=OBJECTS, structures=[HUT | {"density": 0.25}])
    assert len(structures(world, Rect(0, 0, 1200, 1200))) / 900 == pytest.approx(0.25, abs=0.05)


def test_a_feature_says_how_its_layout_is_turned_and_gives_a_tile_to_stand_on():
    objects = [OBJECTS[0] | {"solid": True}, OBJECTS[1]]
    world = all_land(objects=objects, structures=[HUT])
    upright = all_land(objects=objects, structures=[HUT | {"turn": False}])
    written = as_text(upright.area(*structures(upright, RECT)[0].rect))
    for hut in structures(world, RECT):
        rows = [row[::-1] for row in written] if hut.data["mirrored"] else written
        for _ in range(hut.data["angle"] // 90):
            rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]  # clockwise
        assert as_text(world.area(*hut.rect)) == tuple(rows)
        assert hut.rect.contains(hut.x, hut.y)
        assert not world.area(hut.x, hut.y, 1, 1).solid.any()
        assert world.features_at(hut.rect.x + 0.5, hut.rect.y + 0.5) == [hut]
        assert world.features_at(hut.rect.x - 0.5, hut.rect.y) == []


def test_the_work_of_keeping_rivals_apart_grows_in_step_with_the_rules(monkeypatch):
    asked, touching = [], SiteFinder.touching
    monkeypatch.setattr(SiteFinder, "touching", lambda *call: asked.append(1) or touching(*call))
    rules = [HUT | {"name": f"hut{number}", "spacing": 160} for number in range(60)]
    assert len(structures(all_land(objects=OBJECTS, structures=rules), Rect(0, 0, 256, 256))) > 100
    assert len(asked) <= 2 * len(rules)
