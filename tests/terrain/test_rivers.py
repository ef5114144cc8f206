import itertools
from collections import Counter

import numpy as np
import pytest

from procgen import World
from procgen.terrain.stages import rivers
from procgen.terrain.stages.rivers.drainage import Routing
from procgen.units import Rect
from tests.terrain.worlds import BIOMES, FAR, RIVER, SEA, all_land, flood, hills, values_at

LONGEST_ROUTE = Routing().longest
RIVERS = {"biome": "river"}
FLAT = {
    "fields": {"elevation": "0.5", "lakes": {"scale": 300}},
    "biomes": [{"name": "sea", "when": {"lakes": {"below": "20%"}}, "water": True}, *BIOMES[1:]],
}
WORLDS = {
    "default 0": lambda: (World("default", 0), (0, 0)),
    "default 1": lambda: (World("default", 1), (-900, 500)),
    "default far": lambda: (World("default", "far"), (FAR, -FAR)),
    "flat": lambda: (hills(rivers=RIVERS, **FLAT), (500, 500)),
    "huge continents": lambda: (
        hills(3, rivers=RIVERS, fields={"elevation": "0.001 * x + 0.2 * n", "n": {"scale": 90}},
                biomes=[{**BIOMES[0], "below": 0}, *BIOMES[1:]]),
        (0, 0),
    ),
}  # fmt: skip


class Survey:
    """Every river of a 1,400-tile square, and the ground that they run on to."""

    def __init__(self, world, center):
        self.world = world
        self.rect = Rect.around(*center, 700)
        self.segments = world.rivers(*self.rect)
        beyond = self.rect.grown(LONGEST_ROUTE * world.config.rivers.spacing + 20)
        self.starting_at = {segment.start: segment for segment in world.rivers(*beyond)}
        assert len(self.segments) > 100

    def downstream(self, segment):
        return self.starting_at.get(segment.end)


@pytest.fixture(scope="module", params=WORLDS)
def survey(request):
    return Survey(*WORLDS[request.param]())


def test_every_river_runs_down_and_widens_to_standing_water(survey):
    mouths = set()
    for segment in survey.segments:
        for _ in range(LONGEST_ROUTE):
            assert segment.end_level <= segment.start_level
            if (following := survey.downstream(segment)) is None:
                break
            assert following.start_level == segment.end_level
            assert following.width >= segment.width
            segment = following
        assert survey.downstream(segment) is None, "it loops"
        mouths.add(segment.end)
    for x, y in mouths:
        biome = survey.world.biome_at(x, y)
        assert biome.water
        assert biome.natural


def test_rivers_branch_widen_and_meander(survey):
    feeders = Counter(segment.end for segment in survey.segments if survey.downstream(segment))
    assert sum(count > 1 for count in feeders.values()) >= 5
    widths = [segment.width for segment in survey.segments]
    assert max(widths) > 1.8 * min(widths)
    courses = np.array([segment.course for segment in survey.segments])
    wound = np.linalg.norm(np.diff(courses, axis=1), axis=2).sum()
    assert wound > 1.03 * np.linalg.norm(courses[:, -1] - courses[:, 0], axis=1).sum()


def test_the_uncut_ground_rises_on_under_a_tenth_of_the_steps(survey):
    starts = values_at(survey.world, [segment.start for segment in survey.segments])
    ends = values_at(survey.world, [segment.end for segment in survey.segments])
    assert (ends > starts).mean() < 0.1
    assert all(np.array([segment.start_level for segment in survey.segments]) <= starts)


def test_no_two_links_cross(survey):
    def side(a, b, c):
        return np.sign((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))

    links = [(segment.start, segment.end) for segment in survey.segments]
    for index, (a, b) in enumerate(links):
        for c, d in itertools.takewhile(lambda link, x=a[0]: link[0][0] < x + 45, links[index:]):
            assert side(a, b, c) * side(a, b, d) >= 0 or side(c, d, a) * side(c, d, b) >= 0


def test_each_channel_is_unbroken_water_that_flows_downstream(survey):
    for segment in survey.segments[::12]:
        rect = Rect.around(*segment.start, 32)
        area = survey.world.area(*rect)
        course = np.array(segment.course)
        columns, rows = (np.floor(course).astype(int) - rect[:2]).T
        joined = flood(area.water, (32, 32))
        assert joined.issuperset(zip(rows.tolist(), columns.tolist(), strict=True))
        assert area.flow[rows[1], columns[1]] @ (
            course[2] - course[0]
        ) > 0 or not survey.downstream(segment)


def test_a_world_with_no_sea_has_no_rivers():
    world = all_land(rivers=RIVERS)
    assert world.rivers(*Rect.around(0, 0, 500)) == []
    area = world.area(*Rect.around(0, 0, 100))
    assert not area.water.any()
    assert not area.flow.any()


@pytest.mark.parametrize("keys", [{"fields": {"elevation": {"scale": 1500, "octaves": 6}}}, FLAT])
def test_the_size_of_a_region_changes_nothing(keys, monkeypatch):
    def segments(region):
        monkeypatch.setattr(rivers, "REGION_NODES", region)
        return hills(4, rivers=RIVERS | {"catchment": 3}, **keys).rivers(*Rect.around(0, 0, 900))

    whole = segments(region=400)
    assert len(whole) > 500
    assert segments(region=45) == whole


@pytest.mark.parametrize("spacing", [8, 64])
def test_the_widest_wildest_rivers_are_the_same_in_pieces(spacing):
    settings = {"spacing": spacing, "catchment": 2, "width": 9, "max_width": 16, "meander": 1}
    world = hills(rivers=RIVERS | settings | {"bank": "wall"}, despeckle=True)
    border = 38 * spacing  # between the first two regions
    whole = world.area(border - 256, border - 256, 512, 512)
    assert (whole.biomes == RIVER).any()
    for x, y in Rect(-4, -4, 8, 8).points():
        piece = world.area(border + 64 * x, border + 64 * y, 64, 64)
        np.testing.assert_array_equal(piece.biomes, whole.cropped(piece.rect).biomes)
        np.testing.assert_array_equal(piece.flow, whole.cropped(piece.rect).flow)


def test_channels_match_a_plain_measure_of_distance():
    world = hills(rivers=RIVERS | {"width": 4, "max_width": 4, "current": 2})
    rect = Rect.around(*world.rivers(*Rect.around(0, 0, 400))[40].start, 40)
    area = world.area(*rect)
    y, x = np.mgrid[rect.y : rect.top, rect.x : rect.right] + 0.5
    distance = np.full(x.shape, np.inf)
    for segment in world.rivers(*rect):
        for tail, head in itertools.pairwise(segment.course):
            for px, py in np.linspace(tail, head, 30):
                distance = np.minimum(distance, np.hypot(x - px, y - py))
    assert np.isin(area.biomes[distance < 1.95], [RIVER, SEA]).all()
    assert (area.biomes[distance > 2.05] != RIVER).all()
    speed = np.linalg.norm(area.flow, axis=2)
    np.testing.assert_array_equal(speed > 0, area.biomes == RIVER)
    assert speed.max() == pytest.approx(2, rel=0.02)


def test_banks_line_the_channel_on_land_only():
    rect = Rect.around(0, 0, 250)
    plain = hills(rivers=RIVERS).area(*rect)
    lined = hills(rivers=RIVERS | {"bank": "wall"}).area(*rect)
    np.testing.assert_array_equal(plain.water, lined.water)
    beside = np.roll(plain.biomes == RIVER, 1, axis=0) & ~plain.water
    assert beside.any()
    assert lined.solid[1:][beside[1:]].all()


def test_preparing_takes_many_steps_once():
    world, rect = hills(rivers=RIVERS), Rect(0, 0, 64, 64)
    assert len(list(world.plan(rect))) > 20
    assert list(world.plan(rect)) == []


def test_each_stretch_is_a_feature_that_a_tile_is_in_only_if_the_river_covers_it():
    world, rect = hills(rivers=RIVERS), Rect.around(0, 0, 300)
    segments, features = world.rivers(*rect), world.features(*rect, kind="river")
    assert [(s.start, s.course, s.width) for s in segments] == [
        ((f.x, f.y), f.path, f.data["width"]) for f in features
    ]
    area = world.area(*Rect.around(*segments[9].start, 6))
    for x, y in area.rect.points():
        if (biome := area.biomes[y - area.y, x - area.x]) != SEA:
            assert bool(world.features_at(x, y)) == (biome == RIVER)
