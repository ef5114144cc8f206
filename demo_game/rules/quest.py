"""The shrines that a config scatters: bring a floating lantern to one, with nothing but ripples."""

import math

import arcade

from demo_game.rules import ground
from demo_game.rules.compass import Compass
from demo_game.rules.news import Lit, News, Notice, Sound
from demo_game.rules.progress import Progress
from demo_game.rules.props import LANTERN_SIZE, kindle, prop
from demo_game.rules.shrines import LIT, REACH, Shrine
from demo_game.units import Point, Tile, ahead, middle_of
from procgen.arcade import WorldLayer

NEAR = 32  # tiles from the shrine at which its lantern is set afloat
ASTRAY = 6  # tiles beyond its mooring at which that lantern is given up, and another set afloat
FAIR_TRY = 15  # stones thrown at one shrine, after which its circle shrinks
SHRINK, SMALLEST_CIRCLE = 0.5, REACH - 1  # tiles; the first for each further stone
FANFARE = 12  # drops that fall around a shrine as it lights
MOST_LANTERNS = 12  # that the player has thrown; the oldest goes out


class Quest:
    """Keeps the lanterns, and lights the shrine that one of them drifts to.

    Attributes:
        lantern: The one that waits by the compass's shrine, once the player is near.
    """

    def __init__(self, land: WorldLayer, progress: Progress, news: list[News]) -> None:
        self.compass = Compass(land.world, progress.shrines)
        self.lantern: arcade.BasicSprite | None = None
        self._thrown: list[arcade.BasicSprite] = []
        self._stones = 0
        self._land = land
        self._progress = progress
        self._news = news

    @property
    def circle(self) -> float:
        """Tiles around the shrine within which a lantern may not be dropped.

        A config's water may be too dead to carry a lantern. So the circle shrinks for a player who
        keeps trying, until a lantern can be thrown right to the shrine.
        """
        shrunk = SHRINK * max(self._stones - FAIR_TRY, 0)
        return max(self._lane - 0.5 - shrunk, SMALLEST_CIRCLE)

    def look_again(self) -> None:
        """Forget the present shrine: it is lit, or the rules have changed."""
        self.compass = Compass(self._land.world, self._progress.shrines)
        self._take_in_lantern()

    def adopt(self, lantern: arcade.BasicSprite) -> None:
        """Take charge of a lantern that the player threw, now that it has come down."""
        shrine, place = self.compass.target, self._land.to_tiles(lantern.position)
        if shrine and math.dist(place, shrine.place) < self.circle:
            lantern.kill()
            self._news.append(Notice("It went out. Start it outside the circle."))
            return
        self._thrown.append(lantern)
        if len(self._thrown) > MOST_LANTERNS:
            self._thrown.pop(0).kill()

    def count_stone(self, place: Point) -> None:
        """Note a stone that has come down in the water."""
        shrine = self.compass.target
        if shrine and math.dist(place, shrine.place) < self._lane + ASTRAY:
            self._stones += 1
            if self._stones == FAIR_TRY + 1:
                self._news.append(Notice("The circle shrinks with each stone now"))

    def update(self, player: Point) -> None:
        """Follow the compass, and see whether a lantern has arrived."""
        before = self.compass.target
        self.compass.update(player)
        shrine = self.compass.target
        if shrine != before:
            self._stones = 0
            self._take_in_lantern()
            # One that was already lying at this shrine's foot was not herded there.
            for lantern in self._arrivals(shrine, self.circle) if shrine else ():
                self._put_out(lantern)
        if shrine is None or math.dist(player, shrine.place) > NEAR:
            return
        if self.lantern is None or self._distance(self.lantern, shrine) > self._lane + ASTRAY:
            self._set_afloat(shrine)
        for lantern in self._arrivals(shrine, REACH)[:1]:
            self._put_out(lantern)
            self._light(shrine)

    def light(self, tile: Tile) -> None:
        """Set the shrine on a tile ablaze."""
        world, place = self._land.world, middle_of(tile)
        self._progress.shrines.append(tile)
        if ground.has_object(world, LIT):
            world.place_object(LIT, *tile)
        for drop in range(FANFARE):
            self._land.water.splash(*ahead(place, drop * math.tau / FANFARE, REACH), 1.2)
        self._news.append(Lit(place))

    @property
    def _lane(self) -> float:
        shrine = self.compass.target
        return math.dist(shrine.place, shrine.mooring) if shrine else 0

    def _arrivals(self, shrine: Shrine, reach: float) -> list[arcade.BasicSprite]:
        lanterns = [*self._thrown, *([self.lantern] if self.lantern else [])]
        here = (one for one in lanterns if self._land.level_of(one) == self._land.world.level_name)
        return [lantern for lantern in here if self._distance(lantern, shrine) < reach]

    def _distance(self, lantern: arcade.BasicSprite, shrine: Shrine) -> float:
        return math.dist(self._land.to_tiles(lantern.position), shrine.place)

    def _set_afloat(self, shrine: Shrine) -> None:
        self._take_in_lantern()
        self.lantern = prop("lantern", LANTERN_SIZE)
        self.lantern.position = self._land.to_pixels(shrine.mooring)
        self._land.add(self.lantern, floats=True)
        kindle(self._land, self.lantern)

    def _take_in_lantern(self) -> None:
        if self.lantern:
            self.lantern.kill()
        self.lantern = None

    def _put_out(self, lantern: arcade.BasicSprite) -> None:
        lantern.kill()
        self._thrown = [each for each in self._thrown if each is not lantern]

    def _light(self, shrine: Shrine) -> None:
        self.light(shrine.tile)
        few = {0: "without a stone", 1: "with one stone"}
        means = few.get(self._stones, f"with {self._stones} stones")
        cheer = f"Shrine {len(self._progress.shrines)} is lit, {means}!"
        self._news += Sound("chime", shrine.place), Notice(cheer, proud=True)
        self.look_again()
