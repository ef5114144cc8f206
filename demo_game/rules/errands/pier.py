"""Build a pier on wide water, and float lanterns from it when night has come."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from demo_game.rules import ground
from demo_game.rules.errands.errand import Errand, Prompt
from demo_game.rules.item import Item
from demo_game.rules.news import Landed
from demo_game.rules.progress import Site
from demo_game.rules.props import send_lantern
from demo_game.steps import Steps, find, read_around
from demo_game.units import Point, ahead, middle_of, tile_of
from procgen import World

if TYPE_CHECKING:
    from demo_game.rules.game import Game

LAMP = "lamp_post"  # the object's name in a config
STEP, SAMPLES = 4, 32  # tiles to a sample, and samples to a side, of what is searched at a time
RINGS = 4  # of such squares
TO_THE_SHORE = 24  # tiles from open water within which a bank is looked for
GLADE = 5  # tiles around the bank that no tree may hide
LENGTH = 4  # planks from any land to a finished pier's end
AT_THE_SHORE = 6  # tiles
LANTERNS = 3  # that the player floats
FLOTILLA, FLOTILLA_TIME = 12, 150  # lanterns that answer them, and their seconds afloat
GOLDEN_ANGLE = 2.4  # radians; spreads points evenly


class Pier(Errand):
    """Its site is a bank, but a pier counts anywhere."""

    title = "A pier"
    rumor = "We would float our lanterns on {}, if only somebody built a pier there."
    cheer = "A fine pier!"

    @staticmethod
    def fits(world: World) -> bool:
        return ground.has_floor(world, ground.PIER)

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        world = game.surface
        if not (water := (yield from _open_water(world, near))):
            return None
        area = yield from read_around(world, tile_of(water), TO_THE_SHORE)
        rows, columns = np.nonzero(~area.water & ~area.solid & (area.floors == 0))
        banks = [middle_of((area.x + x, area.y + y)) for x, y in np.c_[columns, rows].tolist()]
        if not banks:
            return None
        bank = min(banks, key=lambda bank: 2 * math.dist(bank, water) + math.dist(bank, near))
        lakes = yield from find(world, "lake", water, 1)
        name = next((lake.title for lake in lakes if lake.title), "the open water")
        ground.clear_the_view(world, [bank], GLADE)
        return Site(world.level_name, bank, name)

    @property
    def text(self) -> str:
        return f"Build a pier on {self.site.name}, until its end is {LENGTH} m from any land."

    @property
    def prompt(self) -> Prompt | None:
        if self.game.hands.last_plank:
            return Prompt("Drag", "Still too near land. Walk out, and lay more")
        lay = Prompt("Drag", "Lay them from the bank, out over the water")
        return self._to_use(Item.PLANKS, lay) if self._is_within(AT_THE_SHORE) else None

    def update(self) -> bool:
        game, end = self.game, self.game.hands.last_plank
        if end is None or game.world is not game.surface:
            return False
        reach = LENGTH - 1
        around = game.world.area(end[0] - reach, end[1] - reach, 2 * reach + 1, 2 * reach + 1)
        planks_to_land = np.abs(np.argwhere(~around.water) - reach).sum(axis=1)
        if (planks_to_land < LENGTH).any():
            return False
        game.hands.cancel()
        if ground.has_object(game.world, LAMP):
            game.world.place_object(LAMP, *end)
        game.progress.sites[Night.title] = Site(self.site.level, middle_of(end), self.site.name)
        return True


class Night(Errand):
    """Its site is the end of the pier."""

    title = "The lantern festival"
    rumor = "Wait for dark, and then look at {}. There is no finer sight."
    cheer = "The festival has begun!"

    def __init__(self, game: Game, site: Site) -> None:
        super().__init__(game, site)
        self._afloat = 0

    fits = staticmethod(Pier.fits)

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        yield
        return game.progress.sites.get(Pier.title)

    @property
    def text(self) -> str:
        if not self.game.weather.is_night:
            return "Walk out on your pier, and wait for night."
        return f"Set {LANTERNS} lanterns afloat from your pier: {self._afloat} so far."

    @property
    def prompt(self) -> Prompt | None:
        weather = self.game.weather
        if not self._is_within(AT_THE_SHORE) or weather.is_hurrying:
            return None
        if not weather.is_night:
            return Prompt("N", "Wait for night")
        return self._to_use(Item.LANTERN, Prompt("Click", "Throw it on the water"))

    def on_landed(self, landed: Landed) -> None:
        is_time = self.game.weather.is_night and self._is_within(3 * AT_THE_SHORE)
        self._afloat += is_time and landed.item is Item.LANTERN and landed.wet

    def update(self) -> bool:
        if self._afloat < LANTERNS:
            return False
        land, end = self.game.land, self.site.place
        places = (ahead(end, n * GOLDEN_ANGLE, 2.4 * math.sqrt(n)) for n in range(2, 4 * FLOTILLA))
        for place in [one for one in places if land.is_water(land.to_pixels(one))][:FLOTILLA]:
            send_lantern(land, end, place, FLOTILLA_TIME)
        return True


def _open_water(world: World, near: Point) -> Steps[Point | None]:
    """The nearest water that is three samples wide each way, from an overview of the world."""
    span, found = STEP * SAMPLES, []
    for ring in range(RINGS):
        offsets = range(-ring, ring + 1)
        for east, north in ((x, y) for x in offsets for y in offsets if ring in (abs(x), abs(y))):
            x, y = tile_of((near[0] + (east - 0.5) * span, near[1] + (north - 0.5) * span))
            yield from world.preload(x, y, SAMPLES + 2, SAMPLES + 2, STEP)
            water = world.area(x, y, SAMPLES + 2, SAMPLES + 2, STEP).water
            wide = np.argwhere(sliding_window_view(water, (3, 3)).all(axis=(2, 3))) + 1
            found += [middle_of((x + STEP * u, y + STEP * v)) for v, u in wide.tolist()]
            yield
        if found:
            return min(found, key=lambda point: math.dist(point, near))
    return None
