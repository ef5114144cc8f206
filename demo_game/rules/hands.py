"""What the hero holds, and what pressing, holding and releasing does with it."""

import math
from typing import NamedTuple

import arcade

from demo_game.rules import ground
from demo_game.rules.hero import Hero
from demo_game.rules.item import Item
from demo_game.rules.news import Felled, News, Notice, Sound
from demo_game.rules.props import prop, send_lantern
from demo_game.units import TILE_SIZE, Point, Tile, ahead, bearing, middle_of, tile_of, within
from procgen.arcade import Throw, WorldLayer

THROWING_RANGE, TOOL_RANGE = 18.0, 4.5  # tiles
WIND_UP = 0.9  # seconds to full power
SLOWEST_SKIM, FASTEST_SKIM = 10.0, 30.0  # tiles a second
SMALLEST_STONE, BIGGEST_STONE = 1.4, 2.8  # its size with no power, and with full
LINGER = 4.0  # seconds that a stone lies on land
STROKE = 0.08  # seconds for each tile that is dug or filled


class Flight(NamedTuple):
    """An item in the air, and the layer's word on how it is getting on."""

    item: Item
    throw: Throw


class Hands:
    """Throws things, and works the ground.

    Attributes:
        aim: The point that the player means, however far off.
        held_for: Seconds since the press; None while nothing is pressed.
        flights: What is in the air, or came down in this very frame.
        last_plank: The tile of the one that was laid last.
    """

    def __init__(self, land: WorldLayer, hero: Hero, news: list[News]) -> None:
        self.item = Item.STONE
        self.aim = hero.place
        self.held_for: float | None = None
        self.flights: dict[arcade.BasicSprite, Flight] = {}
        self.last_plank: Tile | None = None
        self._land = land
        self._hero = hero
        self._news = news
        self._worked: Tile = 0, 0
        self._next_stroke = 0.0

    @property
    def items(self) -> list[Item]:
        """What there is to choose from. Planks need a floor to lay."""
        has_planks = ground.has_floor(self._land.world.level("surface"), ground.PIER)
        return [item for item in Item if item is not Item.PLANKS or has_planks]

    @property
    def power(self) -> float:
        """From 0 to 1. A skipping stone's falls again, so that letting go takes timing."""
        wound = (self.held_for or 0) / WIND_UP
        return 1 - abs(wound % 2 - 1) if self.item is Item.SKIPPING_STONE else min(wound, 1)

    @property
    def target(self) -> Point:
        """Where the item will first come down, or the tool will strike."""
        reach = THROWING_RANGE if self.item.is_thrown else TOOL_RANGE
        if self.item is Item.AXE:
            thing = ground.pointed_at(self._land.world, within(self._hero.place, self.aim, reach))
            if thing:
                return middle_of(thing.tile)
        return within(self._hero.place, self.aim, reach)

    @property
    def skimming(self) -> Point | None:
        """Where the latest skipping stone is, while it flies."""
        stones = [s for s, flight in self.flights.items() if flight.item is Item.SKIPPING_STONE]
        return self._land.to_tiles(stones[-1].position) if stones else None

    def take(self, item: Item) -> None:
        """Change items."""
        if item in self.items:
            self.item = item
            self.cancel()

    def cancel(self) -> None:
        """End a wind-up without a throw, or end a drag."""
        self.held_for = self.last_plank = None

    def press(self) -> None:
        """Start winding up, or start work."""
        self.held_for, self._next_stroke = 0.0, STROKE
        if not self.item.is_thrown:
            self._work(tile_of(self.target))

    def update(self, delta_time: float) -> None:
        """Wind up further, or dig on toward the aim."""
        self.flights = {s: f for s, f in self.flights.items() if f.throw.state == "flying"}
        if self.held_for is None:
            return
        self.held_for += delta_time
        if self.held_for >= self._next_stroke and (tile := self._next_tile()):
            self._next_stroke = self.held_for + STROKE
            self._work(tile)

    def release(self) -> None:
        """Throw what was wound up, or finish a drag that was quicker than the work."""
        if self.held_for is None:
            return
        if self.item.is_thrown:
            self._throw()
        while tile := self._next_tile():
            self._work(tile)
        self.held_for = None

    def _next_tile(self) -> Tile | None:
        """The next one to work on, the way to the target; None if there is no more."""
        (x, y), (goal_x, goal_y) = self._worked, tile_of(self.target)
        if self.item.is_thrown or self.item is Item.AXE or (x, y) == (goal_x, goal_y):
            return None
        # One side at a time: ripples do not pass between tiles that only touch at a corner.
        if abs(goal_x - x) > abs(goal_y - y):
            return x + (1 if goal_x > x else -1), y
        return x, y + (1 if goal_y > y else -1)

    def _throw(self) -> None:
        land, place = self._land, self._hero.place
        start, target = land.to_pixels(place), land.to_pixels(self.target)
        if self.item is Item.STONE:
            size = SMALLEST_STONE + (BIGGEST_STONE - SMALLEST_STONE) * self.power
            stone = prop("stone", math.sqrt(size))
            throw = land.throw(stone, start, target, size=size, linger=LINGER)
        elif self.item is Item.SKIPPING_STONE:
            speed = (SLOWEST_SKIM + (FASTEST_SKIM - SLOWEST_SKIM) * self.power**2) * TILE_SIZE
            stone = prop("skipping_stone", 1.15)
            throw = land.throw(stone, start, target, "skipping", speed=speed, linger=LINGER)
        else:
            throw = send_lantern(land, place, self.target)
        self.flights[throw.sprite] = Flight(self.item, throw)
        self._news.append(Sound("whoosh", place, 0.5 + self.power))

    def _work(self, tile: Tile) -> None:
        world, self._worked = self._land.world, tile
        try:
            if self.item is Item.AXE:
                self._chop(tile)
            elif self.item is Item.PLANKS:
                self._lay(tile)
            elif (ground.dig if self.item is Item.SHOVEL else ground.fill)(world, tile):
                self._land.water.splash(*middle_of(tile), 0.8)
                self._news.append(Sound("dig", middle_of(tile)))
        except ground.Refusal as refusal:
            self._news.append(Notice(str(refusal)))

    def _lay(self, tile: Tile) -> None:
        if ground.lay_plank(self._land.world, tile):
            self.last_plank = tile
            self._land.water.splash(*ahead(middle_of(tile), -math.pi / 2, 0.9), 0.5)
            self._news.append(Sound("thud", middle_of(tile)))

    def _chop(self, tile: Tile) -> None:
        land, place = self._land, middle_of(tile)
        thing = land.world.object_at(*tile)
        if thing is None:
            if ground.lift_plank(land.world, tile):
                land.water.splash(*place, 0.8)
                self._news.append(Sound("chop", place))
            return
        ground.fell(land.world, thing)
        self._news.append(Sound("chop", place))
        if ground.is_tree(land.world, thing):
            self._news.append(Felled(thing))
            away = ahead(place, bearing(self._hero.place, place) + math.pi / 8, 2)
            log = prop("driftwood", 1.2)
            land.throw(log, land.to_pixels(place), land.to_pixels(away), "floating", linger=30)
