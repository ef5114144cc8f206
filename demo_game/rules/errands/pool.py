"""Find the pool in the farthest room of a dungeon, light it, and swim out."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

import numpy as np

from demo_game.rules import ground
from demo_game.rules.errands.errand import Errand, Prompt
from demo_game.rules.errands.villages import nearest_village
from demo_game.rules.item import Item
from demo_game.rules.news import Landed, Lit, Notice, Sound
from demo_game.rules.progress import Site
from demo_game.steps import Steps, find
from demo_game.units import Point, ahead, middle_of, tile_of
from procgen import World

if TYPE_CHECKING:
    from demo_game.rules.game import Game

CRYSTAL = "crystal"  # the object's name in a config
REACHES = 150, 400  # tiles within which a dungeon is looked for, in turn
AT_THE_POOL = 5  # tiles from its middle within which the hero is in its room
WIDEST = 7  # tiles from its middle to its bank
CRYSTALS = 12
ELBOW_ROOM = 1.8  # tiles around the hero in which none grows


class Pool(Errand):
    """Its site is the middle of the pool. Its point, if any, is the nearest village's square.

    The hero who dives into the lit pool comes up there, and is spared the same tunnels again.
    """

    title = "The sunless pool"
    rumor = "Deep in {}, they say, lies a pool that has never seen the sun. Bring it a lantern."
    cheer = "You have lit the pool of {}!"

    @staticmethod
    def fits(world: World) -> bool:
        return any(world.level(name).config.dungeons for name in world.levels)

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        world = next(w for w in map(game.surface.level, game.surface.levels) if w.config.dungeons)
        for reach in REACHES:
            for dungeon in (yield from find(world, "dungeon", near, reach)):
                x, y, width, height = dungeon.data["rooms"][-1]
                yield from world.preload(x, y, width, height)
                pool = np.argwhere(world.area(x, y, width, height).water).tolist()
                name = re.sub("^The ", "the ", str(dungeon.title))
                if pool and name not in game.progress.pools:
                    row, column = min(pool, key=lambda at: math.dist(at, np.mean(pool, axis=0)))
                    place = middle_of((x + column, y + row))
                    village = yield from nearest_village(game.surface, place)
                    squares = (middle_of(village.tile),) if village else ()
                    return Site(world.level_name, place, name, squares)
        return None

    @staticmethod
    def end_of(site: Site) -> Point:
        return site.points[0] if site.points else site.place

    @property
    def text(self) -> str:
        if self._is_lit:
            return "The light shows a passage under the water. Dive in, and see where it leads."
        if self.game.world.level_name != self.site.level:
            return f"Go underground, and find the pool at the bottom of {self.site.name}."
        return f"Float a lantern on the pool in the farthest room of {self.site.name}."

    @property
    def prompt(self) -> Prompt | None:
        if self._can_dive:
            return Prompt("E", "Dive in")
        throw = Prompt("Click", "Throw it into the pool")
        return self._to_use(Item.LANTERN, throw) if self.aim else None

    @property
    def aim(self) -> Point | None:
        return self.site.place if self._is_within(AT_THE_POOL) and not self._is_lit else None

    def on_landed(self, landed: Landed) -> None:
        is_in = landed.wet and math.dist(landed.place, self.site.place) < WIDEST
        is_here = self.game.world.level_name == self.site.level
        if is_in and is_here and landed.item is Item.LANTERN and not self._is_lit:
            self.game.progress.pools.append(self.site.name)
            self.game.news += Lit(self.site.place), Sound("found", self.site.place)
            self.game.land.water.splash(*self.site.place, 3)
            self._grow_crystals()

    def act(self) -> bool:
        if can_dive := self._can_dive:
            square = self.site.points[0]
            self.game.go_to("surface", self.game.surface.nearest_open(*square) or tile_of(square))
            self.game.news += Notice("You climb out on a village square"), Sound("splash", square)
        return can_dive

    def update(self) -> bool:
        return self._is_lit and (not self.site.points or self.game.world is self.game.surface)

    @property
    def _is_lit(self) -> bool:
        return self.site.name in self.game.progress.pools

    @property
    def _can_dive(self) -> bool:
        return self._is_lit and bool(self.site.points) and self._is_within(AT_THE_POOL)

    def _grow_crystals(self) -> None:
        """On the first dry tile in each direction."""
        world = self.game.world
        for turn in range(CRYSTALS if ground.has_object(world, CRYSTAL) else 0):
            ray = (ahead(self.site.place, turn * math.tau / CRYSTALS, n) for n in range(WIDEST))
            bank = next((at for at in ray if not world.biome_at(*at).water), None)
            is_free = bank and not world.biome_at(*bank).solid and not world.object_at(*bank)
            if bank and is_free and math.dist(bank, self.game.hero.place) > ELBOW_ROOM:
                world.place_object(CRYSTAL, *tile_of(bank))
