"""Roads between villages, trails to ruins and mines, and their bridges, ramps and signposts.

`network` says which ways there are, `course` finds each one's line across country, and `legs` fits
that to the real ground a few dozen tiles at a time. A chunk needs only the legs that are near it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from procgen.config.land import TIER
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import grown
from procgen.terrain.plans import Steps, finish
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages import BuiltInStage, felled
from procgen.terrain.stages.roads.legs import Fitted, Ground, fit, paving, snapped
from procgen.terrain.stages.roads.network import SPREAD, Link, Network, Way
from procgen.terrain.stages.villages import taken_on
from procgen.terrain.stages.villages.growth import signpost_tile
from procgen.units import Bools, Ints, Rect, Tile

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

WayKey = Link | Feature

_GRAIN = 16  # tiles to which a rectangle is rounded, so that its list of ways serves again
_MAP_STEP = 4  # the coarsest map that shows roads
_UNSEEN = (
    "join no villages on {tiles:,} tiles. Raise `max_distance`, or lower the villages' `spacing`."
)


class Leg(NamedTuple):
    """A stretch of way on real ground, in world tiles. Lists of tiles are ``[n, 2]``."""

    path: list[Tile]
    paved: Ints
    decks: Ints  # of bridges
    cuts: Ints  # through cliffs
    clearings: Ints  # through other solid land, such as a wood
    verges: Ints  # where no tree is left standing
    features: list[Feature]
    post: Tile | None  # a place for a signpost by its end


class RoadStage(BuiltInStage):
    name, region = "roads", 128

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        assert self.config.roads is not None
        self._settings = roads = self.config.roads
        self._network = Network(terrain, self, roads)
        self.drawn_as, self.reach = roads.floor, roads.max_distance + 2 * SPREAD
        open_land = [b for b in self.config.biomes if not (b.solid or b.water)]
        usual = [b for b in open_land if b.natural and not b.conditions] or open_land
        self._clearing = usual[0].name if usual else ""
        self._cut = self.config.cliffs.ramp if self.config.cliffs else self._clearing
        homes, key = np.ones(len(self.config.biomes), np.bool_), ("roads",)
        rules = [("road", "road", roads.floor), ("bridge", roads.bridge, roads.bridge)]
        rules += [("ramp", self._cut, self._cut), ("marker", "signpost", roads.signpost or "")]
        rules += [("road", "trail", roads.trails.floor)] if roads.trails else []
        self.feature_rules = [
            FeatureRule(
                kind, name, key, 2 * self.region, frozenset([lays]), homes,
                _UNSEEN if name == "road" else "", search_radius=3 * roads.max_distance,
            )
            for kind, name, lays in rules
        ]  # fmt: skip

    def prepare_tiles(
        self, terrain: Terrain, rect: Rect
    ) -> Steps[list[tuple[WayKey, Way, list[Leg]]]]:
        """The ways that may touch a rectangle, each with its legs that may."""
        found, near = [], rect.grown(self.config.overhang)
        for key, way in (yield from self._ways_near(near)):
            legs = []
            for number in way.legs_near(near):
                legs.append((yield from terrain.plans.steps(self._leg, key, number)))
            found.append((key, way, legs))
        return found

    def plan_ahead(self, terrain: Terrain, rect: Rect) -> Steps[object]:
        return self._ways_near(rect.grown(self.config.overhang))

    def find_features(
        self, terrain: Terrain, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        ways = yield from self.prepare_tiles(terrain, rect)
        found = [feature for *_, legs in ways for leg in legs for feature in leg.features]
        for key, way, legs in ways if not rule or rule.kind == "road" else ():
            paths = [*way.lanes, *(leg.path for leg in legs)]
            if any(rect.contains(*np.array(path).T).any() for path in paths if path):
                found.append((yield from terrain.plans.steps(self._whole, key)))
        found += yield from self._signposts(ways)
        wanted = (
            one for one in found if not rule or (one.kind, one.name) == (rule.kind, rule.name)
        )
        return [one for one in dict.fromkeys(wanted) if one.touches(rect)]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        ways, roads = (yield from self.prepare_tiles(terrain, area.rect)), self._settings
        legs = [(way, leg) for _, way, own in ways for leg in own]
        if roads.signpost and (posts := list(_posts(ways))):
            area.put(posts, object=roads.signpost)
        if legs:
            area.put(np.concatenate([leg.clearings for _, leg in legs]), biome=self._clearing)
            for is_trail in (False, True):  # trails give way to roads
                if paved := [leg.paved for way, leg in legs if bool(way.junction) == is_trail]:
                    floor = roads.trails.floor if is_trail and roads.trails else roads.floor
                    tiles = np.concatenate(paved)
                    area.put(tiles[_is_set(area.floors == 0, area.rect, tiles)], floor=floor)
            yield
            area.put(np.concatenate([leg.decks for _, leg in legs]), floor=roads.bridge)
            area.put(np.concatenate([leg.cuts for _, leg in legs]), biome=self._cut, floor=None)
            used = [
                tiles
                for _, leg in legs
                for tiles in (leg.paved, leg.decks, leg.cuts, leg.clearings)
            ]
            used.append(felled(area, np.concatenate([leg.verges for _, leg in legs])))
            area.put(np.concatenate(used), object=None)
        return area

    def map_lines(self, terrain: Terrain, rect: Rect, step: int) -> list[Feature]:
        ways = finish(self._ways_near(rect)) if step <= _MAP_STEP else []
        return [
            Feature("road", "road", *path[0], path=path, data={"width": 1 if way.junction else 3})
            for _, way in ways
            if (path := [*way.lanes[0], *way.course.tiles.tolist(), *way.lanes[1][::-1]])
        ]

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return f"a road puts {name!r} here"

    def _ways_near(self, rect: Rect) -> Steps[list[tuple[WayKey, Way]]]:
        """Roads first and then trails, in one order for every rectangle."""
        near, ways = rect.in_units_of(_GRAIN).scaled(_GRAIN), []
        for key in (yield from self.terrain.plans.steps(self._keys_on, near)):
            if (way := (yield from self._network.way(key))) and way.may_touch(rect):
                ways.append((key, way))
        return sorted(ways, key=lambda item: (bool(item[1].junction), *_ends(item[1])))

    def _keys_on(self, rect: Rect) -> Steps[list[WayKey]]:
        links = yield from self._network.links_near(rect, SPREAD)
        return [*links, *(yield from self._network.places_near(rect))]

    def _leg(self, key: WayKey, number: int) -> Steps[Leg]:
        way = yield from self._network.way(key)
        assert way is not None
        window, is_last = way.course.windows[number], number + 2 == len(way.course.stops)
        ground, course = (yield from self._ground(window)), way.part(number) - window[:2]
        start, end = ((x, y) for x, y in course[[0, -1]].tolist())
        start = snapped(ground, start) if number else start
        road: list[Tile] = []
        if is_last and way.junction:
            (x, y), road = yield from self._junction(*way.junction)
            end = x - window.x, y - window.y
        elif not is_last:
            end = snapped(ground, end)
        yield
        width = 1 if way.junction else self._settings.width  # a trail shares the roads' bridges
        fitted = yield from fit(ground, course, start, end, width, self._settings.width)
        yield
        return self._laid(ground, fitted, window, road, width)

    def _junction(self, link: Link, stop: int) -> Steps[tuple[Tile, list[Tile]]]:
        """The tile of a road's stop, and the road's tiles on both sides of it."""
        before = yield from self.terrain.plans.steps(self._leg, link, stop - 1)
        after = yield from self.terrain.plans.steps(self._leg, link, stop)
        return after.path[0], before.path + after.path

    def _ground(self, window: Rect) -> Steps[Ground]:
        area = yield from self._network.region(window.middle).generating(
            window, until="objects", fields=[TIER] if self.config.cliffs else []
        )
        taken, built = (
            (yield from taken_on(self.terrain, self, window, ("structure", "entrance"))),
            np.zeros_like(area.water),
        )
        taken += [
            each.square for each in (yield from self._network.villages.prepare_tiles(None, window))
        ]
        for rect in filter(None, map(window.overlap, taken)):
            built[rect.slices_in(window)] = True
        falls = self.config.cliffs and self.config.cliffs.waterfall
        is_rock = [b.name == falls or (b.solid and not b.water) for b in self.config.biomes]
        rock = np.array(is_rock)[area.biomes] & ~built
        return Ground(area.water & ~rock & ~built, rock, built, area.tiers, area.biomes, window[:2])

    def _laid(
        self, ground: Ground, fitted: Fitted, window: Rect, road: list[Tile], width: int
    ) -> Leg:
        def placed(tiles: Sequence[Tile]) -> list[Tile]:
            return [(x + window.x, y + window.y) for x, y in tiles]

        def listed(mask: Bools) -> Ints:
            return np.argwhere(mask)[:, ::-1] + window[:2]

        (x, y), plain = np.array(fitted.path).T, ground.plain
        path, decks, cuts = np.zeros((3, *plain.shape), np.bool_)
        path[y, x] = True
        paved = paving(fitted.path, plain.shape, width)
        features = []
        for kind, name, mask, crossings in (
            ("bridge", self._settings.bridge, decks, fitted.bridges),
            ("ramp", self._cut, cuts, fitted.ramps),
        ):
            for rect, way in crossings:
                for column, row in rect.points() if rect else way:
                    mask[row, column] = True
                tiers = [ground.tiers[way[end][::-1]] for end in (0, -1)]
                way = placed(way[:: 1 if tiers[0] <= tiers[1] else -1])
                rect = rect and rect._replace(x=rect.x + window.x, y=rect.y + window.y)
                data = {"tiers": sorted(tiers)} if kind == "ramp" else None
                features.append(
                    Feature(kind, name, *way[len(way) // 2], rect=rect, path=way, data=data)
                )
        decks &= ~(ground.rock | ground.built)
        cuts &= ground.rock | (ground.built & path)
        clearings = cuts & ground.rock
        if cliffs := self.config.cliffs:
            paved &= ground.biomes != self.biome_number(self._cut)  # stairs stay in sight
            for face in filter(None, (cliffs.biome, cliffs.waterfall)):
                clearings &= ground.biomes != self.biome_number(face)
        verges = grown(paved | decks | cuts | path) & ~ground.built
        post = _post(plain & ~grown(paved), window, road, placed(fitted.path)[-1])
        return Leg(
            placed(fitted.path), listed(paved & (plain | clearings)), listed(decks),
            listed(cuts & ~clearings), listed(clearings), listed(verges), features, post,
        )  # fmt: skip

    def _whole(self, key: WayKey) -> Steps[Feature]:
        way = yield from self._network.way(key)
        assert way is not None
        path = way.lanes[0][:-1]
        for number in range(len(way.course.stops) - 1):
            path += (yield from self.terrain.plans.steps(self._leg, key, number)).path[
                bool(number) :
            ]
        path += way.lanes[1][-2::-1]
        places = [one.title or one.name for one in way.ends[: 1 if way.junction else 2]]
        name = "trail" if way.junction else "road"
        return Feature("road", name, *path[len(path) // 2], path=path, data={"places": places})

    def _signposts(self, ways: Sequence[tuple[WayKey, Way, list[Leg]]]) -> Steps[list[Feature]]:
        """One on each village's square, and one where each trail meets its road."""
        branches: dict[Tile, list[tuple[Feature, Tile, int]]] = {}
        for _, way, legs in ways if self._settings.signpost else ():
            tiles = way.course.tiles
            if way.junction is None:
                for village, other, lane in zip(way.ends, way.ends[::-1], way.lanes, strict=True):
                    length = len(tiles) + sum(map(len, way.lanes))
                    branches.setdefault(signpost_tile(village.x, village.y), []).append(
                        (other, lane[-1], length)
                    )
            elif (
                legs and legs[-1].post and (road := (yield from self._network.way(way.junction[0])))
            ):
                line, at = road.course.tiles, road.course.stops[way.junction[1]]
                branches[legs[-1].post] = [
                    (way.ends[0], tuple(tiles[max(len(tiles) - 16, 0)]), len(tiles)),
                    (road.ends[0], tuple(line[max(at - 16, 0)]), at + len(road.lanes[0])),
                    (road.ends[1], tuple(line[: at + 16][-1]), len(line) - at + len(road.lanes[1])),
                ]
        return [
            Feature("marker", "signpost", *post, data={"branches": [
                {"to": place.title or place.name, "heading": _heading(post, way), "tiles": length}
                for place, way, length in found
            ]})
            for post, found in sorted(branches.items())
        ]  # fmt: skip


def _ends(way: Way) -> list[Tile]:
    return [(end.x, end.y) for end in way.ends]


def _posts(ways: Sequence[tuple[WayKey, Way, list[Leg]]]) -> Iterator[Tile]:
    for _, way, legs in ways:
        yield from (leg.post for leg in legs if leg.post)
        yield from (signpost_tile(end.x, end.y) for end in way.ends if not way.junction)


def _post(free: Bools, window: Rect, road: list[Tile], junction: Tile) -> Tile | None:
    """The free tile nearest to where a trail meets a road, but clear of that road."""
    if not road:
        return None
    tiles = np.argwhere(free)[:, ::-1] + window[:2]
    tiles = tiles[abs(tiles - junction).max(axis=1) <= 5]
    offsets = tiles[:, None] - np.array(road)
    tiles = tiles[~((offsets >= -1) & (offsets <= 2)).all(axis=2).any(axis=1)]
    return (
        tuple(tiles[((tiles - junction) ** 2).sum(axis=1).argmin()].tolist())
        if len(tiles)
        else None
    )


def _heading(start: Tile, toward: Tile) -> str:
    east, north = toward[0] - start[0], toward[1] - start[1]
    # An axis counts if the way runs at least two fifths as far along it as along the other.
    across = ("west", "east")[bool(east > 0)] * bool(5 * abs(east) > 2 * abs(north))
    return ("south", "north")[bool(north > 0)] * bool(5 * abs(north) > 2 * abs(east)) + across


def _is_set(mask: Bools, rect: Rect, tiles: Ints) -> Bools:
    """Which tiles are inside a mask over a rectangle, and set in it."""
    x, y = tiles.T
    inside = rect.contains(x, y)
    inside[inside] = mask[y[inside] - rect.y, x[inside] - rect.x]
    return np.asarray(inside)
