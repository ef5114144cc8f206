"""Find the pool in the farthest room of a dungeon, and light it."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

import numpy as np

from demo_game.rules import ground
from demo_game.rules.errands.errand import Errand, Prompt
from demo_game.rules.item import Item
from demo_game.rules.news import Landed, Lit
from demo_game.rules.progress import Site
from demo_game.steps import Steps, find
from demo_game.units import Point, ahead, middle_of, tile_of
from procgen import World

if TYPE_CHECKING:
    from demo_game.rules.game import Game

CRYSTAL = "crystal"  # the object's name in a config
REACHES = 150, 400  # tiles within which a dungeon is looked for, in turn
AT_THE_POOL = 7  # tiles
CRYSTALS = 12


class Pool(Errand):
    """Its site is the middle of the pool."""

    title = "The sunless pool"
    rumor = "Deep in {}, they say, lies a pool that has never seen a light."
    cheer = "The pool of {} has seen a light!"

    def __init__(self, game: Game, site: Site) -> None:
        super().__init__(game, site)
        self._is_lit = False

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
                    return Site(world.level_name, place, name)
        return None

    @property
    def text(self) -> str:
        if self.game.world.level_name != self.site.level:
            return f"Go underground, and find the pool at the bottom of {self.site.name}."
        return f"Float a lantern on the pool in the farthest room of {self.site.name}."

    @property
    def prompt(self) -> Prompt | None:
        throw = Prompt("Click", "Throw it into the pool")
        return self._to_use(Item.LANTERN, throw) if self.aim else None

    @property
    def aim(self) -> Point | None:
        return self.site.place if self._is_within(AT_THE_POOL) else None

    def on_landed(self, landed: Landed) -> None:
        is_in = landed.wet and math.dist(landed.place, self.site.place) < AT_THE_POOL
        self._is_lit |= is_in and landed.item is Item.LANTERN and self.aim is not None

    def update(self) -> bool:
        if self._is_lit:
            self.game.progress.pools.append(self.site.name)
            self.game.news.append(Lit(self.site.place))
            self.game.land.water.splash(*self.site.place, 3)
            self._grow_crystals()
        return self._is_lit

    def _grow_crystals(self) -> None:
        """On the first dry tile in each direction."""
        world = self.game.world
        for turn in range(CRYSTALS if ground.has_object(world, CRYSTAL) else 0):
            ray = (
                ahead(self.site.place, turn * math.tau / CRYSTALS, n) for n in range(AT_THE_POOL)
            )
            bank = next((at for at in ray if not world.biome_at(*at).water), None)
            if bank and not world.biome_at(*bank).solid and not world.object_at(*bank):
                world.place_object(CRYSTAL, *tile_of(bank))
