"""Teaches each control when it is first needed, and has advice for shrines."""

import math

from demo_game.rules.errands.errand import Prompt
from demo_game.rules.game import Game
from demo_game.rules.item import Item
from demo_game.rules.news import Landed, News
from demo_game.rules.start import nearest_water
from demo_game.units import Point

USE_TIME = 7  # seconds for which an item's use is shown
LESSON_TIME = 12  # seconds after which a control that the player does not try is let go
WELCOME_TIME = 45  # seconds of play for which a sandbox says that it is one
WALKED, LEFT_THE_WATER = 4, 12  # tiles from the start
FAR = 60  # tiles to go, from which running and the map are worth knowing
SETTLED_IN = 4  # errands, after which there is time for play
AT_THE_SHRINE = 16  # tiles
STRUGGLE = 45  # seconds at one shrine, after which the player may need another lantern
USES = {
    Item.STONE: "Stone: click to throw, or hold for a bigger splash",
    Item.SKIPPING_STONE: "Skipping stone: aim at near water, hold, and let go at full power",
    Item.LANTERN: "Lantern: it floats, and drifts with ripples and rivers",
    Item.SHOVEL: "Shovel: drag from the water's edge to dig a canal",
    Item.EARTH: "Earth: drag over water to fill it in",
    Item.AXE: "Axe: click a tree to fell it, or a plank to take it up",
    Item.PLANKS: "Planks: drag from the bank over water to build a pier",
}
LESSONS = {
    "throw": Prompt("Click", "Throw a stone in the water"),
    "walk": Prompt("W A S D", "Walk"),
    "run": Prompt("Shift", "Hold to run"),
    "map": Prompt("M", "See the way on the map"),
    "skip": Prompt("2", "Try a skipping stone"),
    "morning": Prompt("N", "Wait for morning, if you would rather travel by day"),
    "boat": Prompt("E", "Get out of the boat, or row to the shore"),
}
NEEDED = "throw", "walk"  # these stay until they are done


class Hints:
    """Watches the game, and has one line or nothing to say."""

    def __init__(self, game: Game) -> None:
        self._game, self._learned = game, game.progress.learned
        self._item, self._use_left = game.hands.item, 0.0
        self._at_shrine_for = self._taught_for = 0.0
        self._start = game.hero.place
        if game.progress.time and not self._learned:  # a save from before there were lessons
            self._learned += LESSONS
        self._water = None if self._knows("throw") else nearest_water(game.world, self._start)

    @property
    def aim(self) -> Point | None:
        """Where the first stone should go."""
        return self._water if self._lesson() == "throw" else None

    def learn(self, lesson: str) -> None:
        """Note that the player has used a control."""
        if not self._knows(lesson):
            self._learned.append(lesson)
            self._taught_for = 0

    def notice(self, news: News) -> None:
        """Learn from what has happened."""
        if isinstance(news, Landed) and news.wet:
            self.learn("throw")

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        game, lesson = self._game, self._lesson()
        self._use_left -= delta_time
        self._at_shrine_for = self._at_shrine_for + delta_time if self._is_at_shrine() else 0
        if self._item is not game.hands.item:
            self._item, self._use_left = game.hands.item, USE_TIME
        if game.journal.errand and game.journal.errand.prompt:  # which says what the item is for
            self._use_left = 0
        walked = math.dist(self._start, game.hero.place)
        is_done = {
            "throw": walked > LEFT_THE_WATER or not self._water,
            "walk": walked > WALKED,
            "run": game.sprinting and any(game.direction),
            "skip": self._item is Item.SKIPPING_STONE,
            "morning": game.weather.is_hurrying and lesson == "morning",
        }
        for name in filter(is_done.__getitem__, is_done):
            self.learn(name)
        if lesson and lesson not in NEEDED and self.prompt == LESSONS[lesson]:
            self._taught_for += delta_time
            if self._taught_for > LESSON_TIME:
                self.learn(lesson)

    @property
    def prompt(self) -> Prompt | None:
        """The most pressing thing to say. Advice has no keys."""
        game, errand = self._game, self._game.journal.errand
        if (entrance := game.places.entrance) and not game.hero.aboard:
            levels, goal = game.world.levels, entrance.data["to"]
            is_down = levels.index(goal) > levels.index(game.world.level_name)
            return Prompt("E", f"Go {'down' if is_down else 'up'} to the {goal}")
        if errand and errand.prompt:
            return errand.prompt
        if self._use_left > 0:
            return Prompt("", USES[self._item])
        lesson, advice = self._lesson(), self._advice()
        if lesson and (lesson in NEEDED or not advice):
            return LESSONS[lesson]
        return Prompt("", advice) if advice else None

    def _knows(self, lesson: str) -> bool:
        return lesson in self._learned

    def _lesson(self) -> str | None:
        """The first control that is of use now, and has not been learned."""
        game, place = self._game, self._game.hero.place
        shrine, weather = None if game.journal.errand else game.quest.compass.target, game.weather
        is_far = (math.dist(place, shrine.place) if shrine else game.guide.distance(place)) > FAR
        is_on_water = game.world.biome_at(*place).water
        is_due = {
            "run": is_far,
            "map": is_far,
            "skip": game.progress.errands_done > SETTLED_IN and is_on_water,
            "morning": is_far and weather.is_night and weather.has_sky and not is_on_water,
            "boat": game.hero.aboard,
        }
        return next((n for n in LESSONS if not self._knows(n) and is_due.get(n, True)), None)

    def _advice(self) -> str | None:
        game, progress, compass = self._game, self._game.progress, self._game.quest.compass
        if game.journal.errand or game.journal.is_searching:
            return None
        if not compass.has_shrines:
            is_new = progress.time < WELCOME_TIME
            return "No shrines here. Explore, dig canals and skip stones." if is_new else None
        if compass.target is None:
            return None if compass.is_searching else "Travel on. The shovel and the axe open walls."
        if self._at_shrine_for > STRUGGLE:
            return "Is the lantern stuck? Press 3, and throw another outside the circle"
        if progress.shrines:
            return None
        if not self._is_at_shrine():
            return "Follow the gold arrow to a shrine"
        return "Throw stones behind the lantern: their ripples carry it to the shrine"

    def _is_at_shrine(self) -> bool:
        shrine = self._game.quest.compass.target
        return shrine is not None and math.dist(self._game.hero.place, shrine.place) < AT_THE_SHRINE
