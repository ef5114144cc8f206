"""Chooses the pictures of the hero, the boat and the villagers, from what they are doing."""

import math
from functools import cache

from arcade import Texture

from demo_game.art.boat import HEADINGS, STROKES, paint_boat
from demo_game.art.hero import ELDER, FRAMES, VILLAGERS, Facing, Pose, paint_hero
from demo_game.rules.hands import Hands
from demo_game.rules.hero import Hero
from demo_game.rules.people import Person
from demo_game.ui.canvas import texture_of
from demo_game.units import bearing, eased

FACINGS: tuple[Facing, ...] = "east", "north", "west", "south"
STRIDE, PULL = 2.4, 5.0  # tiles to one walk cycle, and to one stroke of the oars
SHORT_STRIDE = 1.3  # a villager's
STANDING = 0.5  # tiles a second
TURNING_LAG = 0.13  # seconds


class HeroAnimator:
    """Picks the textures of the hero's two sprites."""

    def __init__(self, hero: Hero, hands: Hands) -> None:
        self._hero = hero
        self._hands = hands
        self._cycles = 0.0
        self._facing = self._bow = hero.heading
        self.update(0)

    def update(self, delta_time: float) -> None:
        """Follow the hero."""
        hero, speed = self._hero, math.hypot(*self._hero.velocity)
        self._cycles += speed * delta_time / (PULL if hero.aboard else STRIDE)
        turn = math.remainder(hero.heading - self._bow, math.tau)
        self._bow = eased(self._bow, self._bow + turn, TURNING_LAG, delta_time)
        is_busy, is_moving = self._hands.held_for is not None, speed > STANDING
        if is_busy:
            self._facing = bearing(hero.place, self._hands.aim)
        elif is_moving:
            self._facing = self._bow if hero.aboard else hero.heading
        frame = int(self._cycles * FRAMES) % FRAMES if is_moving and not hero.aboard else None
        hero.sprite.texture = _hero(
            Pose(_nearest_facing(self._facing), frame, hero.aboard, is_busy)
        )
        if hero.aboard:
            heading = round(self._bow / math.tau * HEADINGS) % HEADINGS
            hero.boat.texture = _boat(heading, int(self._cycles * STROKES) % STROKES * is_moving)


def dress(person: Person, is_talking: bool) -> None:
    """Pick a villager's texture."""
    outfit = ELDER if person.role == "elder" else VILLAGERS[person.looks % len(VILLAGERS)]
    is_walking = person.way and not is_talking
    frame = int(person.walked / SHORT_STRIDE * FRAMES) % FRAMES if is_walking else None
    person.sprite.texture = _hero(Pose(_nearest_facing(person.heading), frame, outfit=outfit))


def _nearest_facing(angle: float) -> Facing:
    """A diagonal counts as sideways, which shows the walk best."""
    east, north = math.cos(angle), math.sin(angle)
    return FACINGS[2 * (east < 0) if abs(east) > 0.65 else 1 + 2 * (north < 0)]


@cache
def _hero(pose: Pose) -> Texture:
    return texture_of(paint_hero(pose))


@cache
def _boat(heading: int, stroke: int) -> Texture:
    return texture_of(paint_boat(heading, stroke))
