"""The villagers, who stroll near their homes and talk to whoever comes close."""

import math
import random
from dataclasses import dataclass, field

import arcade

from demo_game.rules.props import figure
from demo_game.units import TILE_SIZE, Point, Tile, bearing, middle_of, within
from procgen import Feature
from procgen.arcade import WorldLayer

STROLLING, RANGE = 1.6, 4  # tiles a second, and tiles from home
PAUSES = 2, 7  # seconds
EARSHOT = 2.8  # tiles; twice that for the elder, who hails the hero
LAMPLIGHT = 2.6  # tiles
SMALL_TALK = (
    "A flat stone skips best if you let go just as your arm is strongest.",
    "Walk into deep water, and your boat will be there. Don't ask me how.",
    "My grandfather dug a canal right up to his door. The ducks never left.",
    "Every cliff has a ramp somewhere. The trick is finding it.",
    "A ripple will push a lantern along, if the stone falls just behind it.",
    "The ruins have stairs in them. I have never been down.",
    "I like the rain. It makes the whole river ring.",
    "They say that the roads go on for ever. I have only been to the next village.",
)
KEEPERS_WORD = "Come in, and dry your boots!"


@dataclass
class Person:
    """One villager.

    Attributes:
        role: The name of the marker that is home; or "elder", who stands on the square.
        looks: A number that picks the clothes and the small talk.
        heading: In radians.
        walked: Tiles in all, for the walk cycle.
    """

    role: str
    home: Tile
    looks: int
    sprite: arcade.Sprite = field(default_factory=figure)
    heading: float = -math.pi / 2
    walked: float = 0
    way: list[Tile] = field(default_factory=list)
    pause: float = 0


class People:
    """Those near the hero. They come and go with the features that they are given.

    Attributes:
        speaker: The one who is talking to the hero.
    """

    def __init__(self, land: WorldLayer) -> None:
        self.everyone: dict[Tile, Person] = {}
        self.speaker: Person | None = None
        self._land = land
        self._dice = random.Random(0)

    def settle(self, villages: list[Feature], markers: list[Feature]) -> None:
        """Have an elder for each village, and someone for about half of the homes."""
        homes = {one.tile: "elder" for one in villages}
        for one in markers:
            if one.name == "keeper" or (one.name == "villager" and (one.x + one.y // 2) % 2):
                homes[one.x, one.y] = one.name
        for home in self.everyone.keys() - homes.keys():
            self.everyone.pop(home).sprite.kill()
        for home in homes.keys() - self.everyone.keys():
            self.everyone[home] = self._arrive(homes[home], home)

    def update(self, hero: Point, delta_time: float) -> None:
        """Let them stroll, but for the one who talks: the elder if in earshot, else the nearest."""

        def remoteness(person: Person) -> float:
            return math.dist(self.place_of(person), hero) / EARSHOT / (1 + (person.role == "elder"))

        near = [person for person in self.everyone.values() if remoteness(person) < 1]
        self.speaker = min(near, key=lambda p: (p.role != "elder", remoteness(p)), default=None)
        for person in self.everyone.values():
            if person is self.speaker:
                person.heading = bearing(self.place_of(person), hero)
            elif person.role == "villager":
                self._stroll(person, delta_time)

    def place_of(self, person: Person) -> Point:
        """Where the feet are, in tiles."""
        return self._land.to_tiles(person.sprite.position)

    def _arrive(self, role: str, home: Tile) -> Person:
        land, person = self._land, Person(role, home, home[0] * 3 + home[1] * 7)
        beside = home[0] + 2, home[1]  # a village's own tile is where the hero may start
        tile = land.world.nearest_open(*beside, radius=4) if role == "elder" else home
        person.sprite.position = land.center_of(tile or home)
        land.add(person.sprite, None if role == "keeper" else "walker")  # a walker opens the roof
        if role != "keeper":
            land.set_light(person.sprite, LAMPLIGHT * TILE_SIZE, intensity=0.6)
        return person

    def _stroll(self, person: Person, delta_time: float) -> None:
        place, world = self.place_of(person), self._land.world
        person.pause -= delta_time
        if person.way:
            goal = middle_of(person.way[0])
            step = within(place, goal, STROLLING * delta_time)
            if step == goal:
                person.way.pop(0)
            else:
                person.heading = bearing(place, goal)
            person.walked += math.dist(place, step)
            person.sprite.position = self._land.to_pixels(step)
            person.pause = self._dice.uniform(*PAUSES)
        elif person.pause < 0:
            x, y = (at + self._dice.randint(-RANGE, RANGE) for at in person.home)
            if world.floor_at(x, y):  # they keep to the lanes
                way = world.find_path(place, (x, y), limit=200) or []
                is_short = len(way) <= 3 * RANGE
                person.way = (
                    way[1:] if is_short and all(world.floor_at(*t) for t in way[1:]) else []
                )
            person.pause = 0.3


def words_of(person: Person, rumor: str | None) -> str:
    """What someone says. The elder has the news."""
    if person.role == "elder" and rumor:
        return rumor
    return KEEPERS_WORD if person.role == "keeper" else SMALL_TALK[person.looks % len(SMALL_TALK)]
