"""Tells the player what to do next, for as long as they may not know."""

import math

from demo_game.rules.game import Game
from demo_game.rules.hands import Item

USE_TIME = 7  # seconds for which an item's use is shown
WELCOME_TIME = 30  # seconds of play for which a sandbox says that it is one
AT_THE_SHRINE = 16  # tiles
STRUGGLE = 45  # seconds at one shrine, after which the player may need another lantern
USES = {
    Item.STONE: "Stone: click to throw, or hold for a bigger splash",
    Item.SKIPPING_STONE: "Skipping stone: aim at near water, hold, and let go at full power",
    Item.LANTERN: "Lantern: it floats, and drifts with ripples and rivers",
    Item.SHOVEL: "Shovel: drag from the water's edge to dig a canal",
    Item.EARTH: "Earth: drag over water to fill it in",
    Item.AXE: "Axe: click a tree to fell it",
}


class Adviser:
    """Watches the game, and has a line of text or nothing to say."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._item, self._use_left = game.hands.item, 0.0
        self._at_shrine_for = 0.0

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self._use_left -= delta_time
        self._at_shrine_for = self._at_shrine_for + delta_time if self._is_at_shrine() else 0
        if self._item is not self._game.hands.item:
            self._item, self._use_left = self._game.hands.item, USE_TIME

    @property
    def advice(self) -> str | None:
        """The most pressing thing to say."""
        progress, compass = self._game.progress, self._game.quest.compass
        if self._use_left > 0:
            return USES[self._item]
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
