"""Meet the people of the nearest village, and follow a road to the next."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import TYPE_CHECKING

from demo_game.rules.errands.errand import Errand
from demo_game.rules.progress import Site
from demo_game.steps import Steps, find
from demo_game.units import Point, middle_of
from procgen import Feature, World

if TYPE_CHECKING:
    from demo_game.rules.game import Game

REACHES = 100, 400, 900  # tiles within which a village is looked for, in turn
ON_THE_SQUARE = 3.4  # tiles from a village's anchor: within the elder's earshot
ROADS_END = 8  # tiles from that anchor within which its roads begin
AT_HOME = 60  # tiles within which the hero sets out by that village's roads


class Greet(Errand):
    """The first errand, which teaches walking and talking."""

    title = "A traveler"
    rumor = "Welcome to {}, traveler! You have come in time for the lantern festival."
    cheer = "You are welcome in {}"

    @staticmethod
    def fits(world: World) -> bool:
        return world.config.villages is not None

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        village = yield from nearest_village(game.surface, near)
        return _site_of(village) if village else None

    @property
    def text(self) -> str:
        return f"Walk to the square of {self.site.name}, and hear the news."

    def update(self) -> bool:
        return self._is_within(ON_THE_SQUARE)


class Road(Greet):
    """Its site's points are the road, if there is one from where it was given."""

    title = "The lantern road"
    rumor = "The lantern festival comes to {} next, and they are short. Take them your lanterns."
    cheer = "You have come to {}"

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        world, known = game.surface, list(game.progress.villages)
        for home in (yield from find(world, "village", near, AT_HOME))[:1]:
            known.append(str(home.title))
            roads = yield from find(world, "road", home.tile, ROADS_END)
            for road in sorted(roads, key=lambda road: len(road.path)):
                way = [middle_of(tile) for tile in road.path]
                if math.dist(way[-1], home.tile) < ROADS_END:
                    way.reverse()
                for name in road.data["places"] if road.name == "road" else ():
                    if name not in known:
                        return Site(world.level_name, way[-1], name, tuple(way))
        village = yield from nearest_village(world, near, known)
        return _site_of(village) if village else None

    @property
    def text(self) -> str:
        return f"{'Follow the road' if self.site.road else 'Travel on'} to {self.site.name}."


def nearest_village(world: World, near: Point, but: Collection[str] = ()) -> Steps[Feature | None]:
    """The nearest whose name is not among some."""
    for reach in REACHES:
        for village in (yield from find(world, "village", near, reach)):
            if village.title not in but:
                return village
    return None


def _site_of(village: Feature) -> Site:
    return Site("surface", middle_of(village.tile), str(village.title))
