"""Furnish the floor plans of dungeons, wall them in, and find them a place.

A square has at most one, well inside it, so that the tunnels can always go round. Nothing solid
stands on the second ring of tiles from a room's walls, or before a door, so no room is ever shut.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from procgen.config.layout import layout_markers
from procgen.config.model import Config
from procgen.config.underground import Dungeon
from procgen.noise.seeds import derive
from procgen.terrain.area import Area
from procgen.terrain.feature import Feature
from procgen.terrain.masks import count_near, grown
from procgen.terrain.objects import NOTHING
from procgen.terrain.plans import Steps
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages import BuiltInStage
from procgen.terrain.stages.layouts import Layout
from procgen.terrain.stages.underground import (
    NO_DENSITY,
    SEARCH_RADIUS,
    SIDE,
    features_before,
    shared_out,
)
from procgen.terrain.stages.underground.rooms import Dice, FloorPlan
from procgen.terrain.titles import place_name
from procgen.units import Bools, Rect, Tile, square

if TYPE_CHECKING:
    from procgen.terrain.pipeline import Terrain

_INSET = 12  # tiles of a square's border that are left to the tunnels
_CLEARANCE = 6  # tiles from an entrance's or a structure's own
_SHELL = 5  # tiles of wall and rock around the rooms, at most
_ROUNDING = 12  # tiles of the rooms that must be near a tile of that rock
_AISLE = 2  # tiles between a layout and its room's walls
_PILLARED = 0.45  # of the plain rooms that are large enough
_HALL = 5  # tiles of the shortest corridor that is widened
_PLANS, _PLACES = 6, 16  # tried for each square, and for each plan
_MARKERS = ("entry", "treasure", "farthest")
_UNSEEN = "found no place anywhere that was searched. Raise its density, or ask for fewer rooms."

Room = tuple[str, Layout] | None  # a structure's name and its layout, or None for a plain room


@dataclass(frozen=True)
class _Built:
    layout: Layout
    features: list[Feature]  # the dungeon, and then its markers

    @property
    def nbytes(self) -> int:
        each = 6 if self.layout.cells is None else 10
        return each * self.layout.covered.size + sum(one.nbytes for one in self.features)


class DungeonStage(BuiltInStage):
    name, region = "dungeons", SIDE

    def __init__(self, terrain: Terrain) -> None:
        super().__init__(terrain)
        used = {name for rule in self.config.dungeons for name in (*rule.structures, rule.farthest)}
        self._structures = {rule.name: rule for rule in self.config.structures if rule.name in used}
        self.feature_rules = [each for rule in self.config.dungeons for each in self._rules(rule)]

    def prepare_tiles(self, terrain: Terrain, rect: Rect) -> Steps[list[_Built]]:
        found, near = [], rect.grown(self.config.overhang)
        for x, y in near.in_units_of(SIDE).points():
            built = yield from terrain.plans.steps(self._plan, x, y)
            if built and built.features[0].touches(near):
                found.append(built)
        return found

    def find_features(
        self, terrain: Terrain, rect: Rect, rule: FeatureRule | None = None
    ) -> Steps[list[Feature]]:
        return [
            one
            for built in (yield from self.prepare_tiles(terrain, rect))
            for one in built.features
            if not rule or (built.features[0].name, one.kind, one.name) == _wanted(rule)
            if one.touches(rect)
        ]

    def paint_tiles(self, terrain: Terrain, area: Area) -> Steps[Area]:
        for built in (yield from self.prepare_tiles(terrain, area.rect)):
            built.layout.stamp(built.features[0].bounds, area, None)
        return area

    def describe_change(self, name: str, features: Sequence[Feature]) -> str:
        return f"a dungeon puts {name!r} here"

    def _rules(self, rule: Dungeon) -> list[FeatureRule]:
        used = [self._structures[name] for name in (*rule.structures, rule.farthest) if name]
        stamps = [stamp for structure in used for stamp in structure.legend.values()]
        lays = {rule.biome, rule.wall, rule.rock, rule.door, rule.jamb, rule.treasure, rule.lamp}
        lays |= {rule.pillar, *rule.objects}
        lays |= {name for stamp in stamps for name in (stamp.biome, stamp.floor, stamp.object)}
        markers = dict.fromkeys([*_MARKERS, *(m.name for one in used for m in layout_markers(one))])
        homes = np.full(len(self.config.biomes), rule.density > 0)
        own = FeatureRule(
            "dungeon", rule.name, ("dungeons", rule.name), SIDE, frozenset(lays), homes,
            _UNSEEN, NO_DENSITY, search_radius=SEARCH_RADIUS,
        )  # fmt: skip
        marker = replace(own, kind="marker", lays=frozenset(), unseen="")
        return [own, *(replace(marker, name=name) for name in markers)]

    def _plan(self, x: int, y: int) -> Steps[_Built | None]:
        seed, own = self.terrain.seed, square(x, y, SIDE)
        keys = {
            r.name: derive(seed, "dungeon", r.salt or r.name, x, y) for r in self.config.dungeons
        }
        trying = [r for r in self.config.dungeons if keys[r.name] % 2**32 < r.density * 2**32]
        if not trying:
            return None
        rule = min(trying, key=lambda rule: (keys[rule.name], rule.name))
        others = yield from features_before(self, own, "entrance", "structure")
        taken, room = [one.bounds.grown(_CLEARANCE) for one in others], own.grown(-_INSET)
        dice = Dice(keys[rule.name])
        for _ in range(_PLANS):
            rooms = self._rooms(rule, dice)
            plan = yield from FloorPlan.of([_size(each, dice) for each in rooms], rule.loops, dice)
            if plan is None:
                continue
            _, _, width, height = frame = plan.rooms[0].union(*plan.rooms).grown(_SHELL)
            for _ in range(_PLACES):
                left = dice.between(room.x, room.right - width)
                rect = Rect(left, dice.between(room.y, room.top - height), width, height)
                if not any(map(rect.overlap, taken)):
                    builder = _Builder(self.config, rule, rect, dice)
                    title = place_name(self.config, seed, "dungeon", *rect.middle, SIDE)
                    return builder.build(plan, rooms, (rect.x - frame.x, rect.y - frame.y), title)
        return None

    def _rooms(self, rule: Dungeon, dice: Dice) -> list[Room]:
        """What is in each, from the entry to the farthest. Up to half have layouts."""
        between = dice.between(*rule.rooms) - 2
        names = sorted(sorted({*rule.structures}), key=lambda _: dice.word())[: (between + 1) // 2]
        shuffled = sorted([*names, *[None] * (between - len(names))], key=lambda _: dice.word())
        return [self._room(name, dice) for name in (None, *shuffled, rule.farthest)]

    def _room(self, name: str | None, dice: Dice) -> Room:
        if name is None:
            return None
        layout = Layout.of(self.config, self._structures[name])
        return name, layout.turned(dice.choice(layout.turns(self._structures[name])))


def _wanted(rule: FeatureRule) -> tuple[str, str, str]:
    return rule.key[1], rule.kind, rule.name


def _between(mask: Bools) -> Bools:
    """The tiles from the first that is set in each column to the last."""
    return np.logical_or.accumulate(mask) & np.logical_or.accumulate(mask[::-1])[::-1]


def _size(room: Room, dice: Dice) -> Tile:
    if room is None:
        return dice.choice((5, 7, 7, 9, 9, 11, 13)), dice.choice((5, 5, 7, 7, 8, 9))
    return room[1].rect_at(0, 0).grown(_AISLE)[2:]


class _Builder:
    """Draws one dungeon into a layout. Its methods take the world's tiles."""

    def __init__(self, config: Config, rule: Dungeon, rect: Rect, dice: Dice) -> None:
        self._rule, self._rect, self._dice = rule, rect, dice
        self._biomes = {biome.name: index for index, biome in enumerate(config.biomes)}
        self._kinds = {each.name: index for index, each in enumerate(config.objects)}
        shape = rect.height, rect.width
        self._layout = Layout(
            config,
            np.zeros(shape, np.bool_),
            np.full(shape, self._biomes[rule.biome], np.int16),
            np.zeros(shape, np.uint8),
            np.full(shape, NOTHING, np.int16),
            cells=np.zeros(shape, np.uint32) if config.layout_cells else None,
        )
        self._open = self._layout.covered.copy()
        self._doors, self._markers = list[Tile](), list[Feature]()

    def build(self, plan: FloorPlan, contents: list[Room], origin: Tile, title: str) -> _Built:
        def placed(rect: Rect) -> Rect:
            return rect._replace(x=rect.x + origin[0], y=rect.y + origin[1])

        rooms = list(map(placed, plan.rooms))
        for room in rooms:
            self._open[room.slices_in(self._rect)] = True
        for corridor in plan.corridors:
            self._dig(placed(corridor.rect))
        x, y = entry = rooms[0].middle[0], rooms[0].y
        self._wall_in(x, y - 1)
        self._mark("entry", entry)
        for index, (room, content) in enumerate(zip(rooms, contents, strict=True)):
            self._furnish(room, content, is_dead_end=index > 0 and len(plan.neighbors(index)) == 1)
        self._mark("farthest", self._thresholds(rooms[-1])[0])
        data = {"gate": (x, self._rect.y - 1), "rooms": rooms, "doors": self._doors}
        dungeon = Feature("dungeon", self._rule.name, x, y, rect=self._rect, title=title, data=data)
        return _Built(self._layout, [dungeon, *self._markers])

    def _dig(self, corridor: Rect) -> None:
        """A long one is three tiles wide between two doors; a short one has one door."""
        self._open[corridor.slices_in(self._rect)] = True
        tiles, (x, y, width, height) = list(corridor.points()), corridor
        self._add_door(tiles[0], faces_south=width == 1)
        if len(tiles) >= _HALL:
            hall = (
                Rect(x - 1, y + 1, 3, height - 2)
                if width == 1
                else Rect(x + 1, y - 1, width - 2, 3)
            )
            self._open[hall.slices_in(self._rect)] = True
            self._add_door(tiles[-1], faces_south=width == 1)

    def _wall_in(self, x: int, y: int) -> None:
        """Stand walls and rock around all that is open, but for a gate and a court before it."""
        layout, rect, rule = self._layout, self._rect, self._rule
        walls = grown(self._open)
        # Rock fills the gaps between the rooms too, or scraps of cavern would be shut in there.
        hull = _between(self._open) | _between(self._open.T).T
        layout.covered[:] = (count_near(hull, _SHELL - 1) >= _ROUNDING) | grown(walls)
        layout.biomes[~walls] = self._biomes[rule.rock or rule.wall]
        layout.biomes[walls & ~self._open] = self._biomes[rule.wall]
        layout.biomes[~layout.covered] = -1
        for part in Rect(x, y, 1, 1), Rect(x - 2, rect.y, 5, y - rect.y):
            layout.covered[part.slices_in(rect)] = True
            layout.biomes[part.slices_in(rect)] = self._biomes[rule.biome]
        self._add_door((x, y), faces_south=True)
        for side in -2, 2:
            self._put(rule.lamp, (x + side, y - 1))

    def _furnish(self, room: Rect, content: Room, *, is_dead_end: bool) -> None:
        rule, dice, inner = self._rule, self._dice, room.grown(-_AISLE)
        if content:
            self._lay(*content, inner)
        elif inner.width >= 5 and inner.height >= 3 and dice.chance(_PILLARED):
            for x in range(inner.x, inner.right, 2 if inner.width % 4 == 1 else 3):
                for y in inner.y, inner.top - 1:
                    self._put(rule.pillar, (x, y))
        for x in room.x, room.right - 1:
            self._put(rule.lamp, (x, room.top - 1))
        # Never beside a corner, which two could shut.
        across, up = range(inner.x, inner.right), range(inner.y, inner.top)
        spots = [(x, y) for y in (room.top - 1, room.y) for x in across]
        spots += [(x, y) for x in (room.x, room.right - 1) for y in up]
        thresholds = self._thresholds(room)
        spots = [spot for spot in spots if spot not in thresholds]
        if is_dead_end:
            # In the middle of the north wall, or else of the south one.
            spots.remove(best := min(spots, key=lambda at: (abs(at[0] - room.middle[0]), -at[1])))
            self._put(rule.treasure, best)
            self._mark("treasure", best)
        for name, chosen in shared_out(rule.objects, np.array([dice.word() for _ in spots])):
            for spot in compress(spots, chosen):
                self._put(name, spot)

    def _lay(self, name: str, layout: Layout, at: Rect) -> None:
        part, whole = at.slices_in(self._rect), self._layout
        np.copyto(whole.biomes[part], layout.biomes, where=layout.biomes >= 0)
        whole.floors[part], whole.kinds[part] = layout.floors, layout.kinds
        if whole.cells is not None and layout.cells is not None:
            whole.cells[part] = layout.cells
        for marker in layout.markers_at(name, at.x, at.y):
            self._markers.append(replace(marker, data={**marker.data, "dungeon": self._rule.name}))

    def _thresholds(self, room: Rect) -> list[Tile]:
        """The tiles of a room that are before its doorways."""
        ring = (tile for tile in room.grown(1).points() if not room.contains(*tile))
        gaps = (at for at in ring if self._layout.biomes[self._index(at)] == self._floor)
        return [
            (min(max(x, room.x), room.right - 1), min(max(y, room.y), room.top - 1))
            for x, y in gaps
        ]

    @property
    def _floor(self) -> int:
        return self._biomes[self._rule.biome]

    def _index(self, tile: Tile) -> Tile:
        return tile[1] - self._rect.y, tile[0] - self._rect.x

    def _add_door(self, tile: Tile, *, faces_south: bool) -> None:
        self._doors.append(tile)
        self._put(self._rule.door, tile)
        for side in -1, 1:
            x, y = tile
            self._put(self._rule.jamb, (x + side, y) if faces_south else (x, y + side))

    def _put(self, name: str | None, tile: Tile) -> None:
        if name is not None:
            self._layout.kinds[self._index(tile)] = self._kinds[name]

    def _mark(self, name: str, tile: Tile) -> None:
        self._markers.append(Feature("marker", name, *tile, data={"dungeon": self._rule.name}))
