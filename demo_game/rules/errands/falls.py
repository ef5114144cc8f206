"""Sail a lantern under a bridge and over a waterfall, to a shrine."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import arcade

from demo_game.rules import ground
from demo_game.rules.errands.course import LONGEST_BRIDGE, NEAR_THE_BANK, REACH, Course, survey
from demo_game.rules.errands.errand import Errand, Prompt
from demo_game.rules.item import Item
from demo_game.rules.news import Landed, Notice, Sound
from demo_game.rules.progress import Site
from demo_game.rules.shrines import LIT, UNLIT
from demo_game.steps import Steps, find
from demo_game.units import Point, Tile, middle_of, tile_of
from procgen import World

if TYPE_CHECKING:
    from demo_game.rules.game import Game

BRIDGE = "bridge"  # the floor's name in a config
REACHES = 100, 200, 400  # tiles within which a waterfall is looked for, in turn
MOST_SURVEYS = 20
CLEARING, GLADE = 3.4, 5.5  # tiles from the course, and from its ends, that no tree may hide
IN_SIGHT, AT_THE_RIVER = 18, 7  # tiles from the launch at which its ring shows, and its prompt
PASSING = NEAR_THE_BANK + 1  # tiles within which a lantern has passed a point of the course
ASTRAY = 45  # tiles from the waterfall at which a lantern is given up
STUCK_TIME, STUCK_DRIFT = 4, 0.5  # seconds, and the tiles that a lantern must drift in them
STAGES = (
    "It is on its way to the bridge.",
    "Under the bridge! Now for the waterfall.",
    "Over it goes! The shrine is just ahead.",
)


class Falls(Errand):
    """Its site is the launch. Its points are the bridge, the waterfall and the shrine."""

    title = "The shrine by the falls"
    rumor = "The shrine on {} has gone dark. Only a lantern that has ridden the falls can light it."
    cheer = "The shrine on {} is lit!"

    def __init__(self, game: Game, site: Site) -> None:
        super().__init__(game, site)
        self._passed: dict[arcade.BasicSprite, int] = {}  # of the points, by each lantern
        self._last_progress = site.place, 0.0  # where the leading lantern was, and when

    @staticmethod
    def fits(world: World) -> bool:
        has_shrines = ground.has_object(world, UNLIT) and ground.has_object(world, LIT)
        return world.config.cliffs is not None and has_shrines and ground.has_floor(world, BRIDGE)

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        world, tried = game.surface, set[Tile]()
        for reach in REACHES:
            for falls in (yield from find(world, "waterfall", near, reach)):
                place = falls.x, falls.y
                is_lit = any(math.dist(place, tile) < REACH for tile in game.progress.shrines)
                if place in tried or is_lit or len(tried) == MOST_SURVEYS:
                    continue
                tried.add(place)
                if course := (yield from survey(world, falls)):
                    rivers = yield from find(world, "river", place, 4)
                    name = next((river.title for river in rivers if river.title), "the river")
                    _build(world, course)
                    points = course.bridge, course.falls, middle_of(course.shrine)
                    return Site(world.level_name, course.track[0], name, points)
        return None

    @property
    def text(self) -> str:
        if self._passed:
            return STAGES[max(self._passed.values())]
        return f"Sail a lantern down {self.site.name}: under the bridge, and over the waterfall."

    @property
    def prompt(self) -> Prompt | None:
        if self._is_stuck():
            return self._to_use(Item.STONE, Prompt("Click", "Free the lantern with a ripple"))
        throw = Prompt("Click", "Throw it into the ring")
        is_due = self.aim and self._is_within(AT_THE_RIVER)
        return self._to_use(Item.LANTERN, throw) if is_due else None

    @property
    def aim(self) -> Point | None:
        is_needed = not self._passed or self._is_stuck()
        return self.site.place if is_needed and self._is_within(IN_SIGHT) else None

    @property
    def watched(self) -> Point | None:
        if not self._passed:
            return super().watched
        return self._leader() if self._is_within(ASTRAY) and not self._is_stuck() else None

    def on_landed(self, landed: Landed) -> None:
        if landed.item is not Item.LANTERN or not landed.wet or not self._is_within(ASTRAY):
            return
        launch, bridge = self.site.place, self.site.points[0]
        upstream = max(math.dist(bridge, launch), math.dist(bridge, landed.place))
        if math.dist(landed.place, launch) > min(upstream, IN_SIGHT):
            self.game.news.append(Notice("Start it in the ring, upstream of the bridge"))
            return
        self._passed[landed.sprite] = 0
        self._last_progress = landed.place, self.game.progress.time

    def update(self) -> bool:
        game, points = self.game, self.site.points
        for lantern, passed in list(self._passed.items()):
            place = game.land.to_tiles(lantern.position)
            if not game.land.level_of(lantern) or math.dist(place, points[1]) > ASTRAY:
                del self._passed[lantern]
            elif self._has_passed(place, passed):
                self._passed[lantern] += 1
                if passed + 1 == len(points):
                    game.quest.light(tile_of(points[-1]))
                    return True
                game.news.append(Sound("found", place))
        if (leader := self._leader()) and math.dist(leader, self._last_progress[0]) > STUCK_DRIFT:
            self._last_progress = leader, game.progress.time
        return False

    def _leader(self) -> Point | None:
        """Where the lantern is that has come farthest; of several, the latest."""
        lantern = max(reversed(self._passed), key=self._passed.__getitem__, default=None)
        return self.game.land.to_tiles(lantern.position) if lantern else None

    def _has_passed(self, place: Point, number: int) -> bool:
        world, point = self.game.surface, self.site.points[number]
        if number == 0 and world.floor_at(*point):  # anywhere under the bridge will do
            return world.floor_at(*place) is not None and math.dist(place, point) < LONGEST_BRIDGE
        if number == 1:  # over the lip, and so nearer to the shrine than the waterfall is
            return math.dist(place, self.site.points[2]) < math.dist(point, self.site.points[2])
        return math.dist(place, point) < PASSING

    def _is_stuck(self) -> bool:
        return bool(self._passed) and self.game.progress.time > self._last_progress[1] + STUCK_TIME


def _build(world: World, course: Course) -> None:
    """Fell the trees along a course, and put up its bridge and its shrine."""
    ground.clear_the_view(world, course.track[::4], CLEARING)
    ground.clear_the_view(world, [course.track[0], middle_of(course.shrine)], GLADE)
    for tile in course.planks:
        ground.pave(world, tile, BRIDGE)
    world.place_object(UNLIT, *course.shrine)
