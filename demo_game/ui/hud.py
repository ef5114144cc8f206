"""What is always on screen, and where it goes."""

import math

from demo_game.rules.game import Game
from demo_game.rules.hands import Item
from demo_game.ui import cards
from demo_game.ui.advice import Adviser
from demo_game.ui.debug import Debug
from demo_game.ui.messages import Messages
from demo_game.ui.minimap import RADIUS, Minimap
from demo_game.ui.overlay import BOTTOM, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, Overlay
from demo_game.units import Point, eased

MARGIN = 14  # points
LEARNED = 18  # tiles from the start at which the controls hide themselves


class Hud:
    """The tally, the minimap, the hotbar, messages and advice."""

    def __init__(self, game: Game, overlay: Overlay) -> None:
        self.minimap = Minimap(game)
        self.debug = Debug(game)
        self.adviser = Adviser(game)
        self.messages = Messages(game.land, overlay)
        self.shows_controls = game.progress.place is None
        self._game = game
        self._overlay = overlay
        self._start: Point | None = game.hero.place  # until the controls have been hidden once
        self._controls_opacity = float(self.shows_controls)

    def toggle_controls(self) -> None:
        """Show or hide the list of keys. From now on it stays as the player leaves it."""
        self.shows_controls, self._start = not self.shows_controls, None

    def item_at(self, point: Point) -> Item | None:
        """The hotbar's slot under a point."""
        pitch = cards.SLOT + cards.SLOT_GAP
        slot = math.floor((point[0] - self._overlay.size[0] / 2) / pitch + len(Item) / 2)
        is_on_bar = 0 <= slot < len(Item) and MARGIN <= point[1] <= MARGIN + cards.SLOT
        return list(Item)[slot] if is_on_bar else None

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self.minimap.update()
        self.debug.update(delta_time)
        step = min(delta_time, 0.25)  # a stall must not use up a notice before it is seen
        self.messages.update(step)
        self.adviser.update(step)
        if self._start and math.dist(self._start, self._game.hero.place) > LEARNED:
            self.shows_controls, self._start = False, None
        self._controls_opacity = eased(self._controls_opacity, self.shows_controls, 0.1, step)

    def draw(self) -> None:
        """Put it all on the overlay."""
        put, (width, height) = self._overlay.put, self._overlay.size
        put(cards.tally(*self._scores()), (MARGIN, height - MARGIN), TOP_LEFT)
        self.minimap.draw(self._overlay, (width - RADIUS - 22, height - RADIUS - 22))
        put(cards.hotbar(self._game.hands.item), (width / 2, MARGIN - cards.SLOT_GAP / 2), BOTTOM)
        if advice := self.adviser.advice:
            put(cards.pill(advice), (width / 2, MARGIN + cards.SLOT + 10), BOTTOM)
        hints = cards.key_hints(("H", "Controls"), ("M", "Map"), ("Esc", "Menu"))
        put(hints, (MARGIN, MARGIN), BOTTOM_LEFT)
        if self._controls_opacity > 0.01:
            corner = MARGIN, height - MARGIN - 54
            put(cards.controls(), corner, TOP_LEFT, opacity=self._controls_opacity)
        if self.debug.is_shown:
            put(self.debug.texture, (width - MARGIN, MARGIN), BOTTOM_RIGHT)
        self.messages.draw()

    def _scores(self) -> list[tuple[str, str, str]]:
        progress, scores = self._game.progress, []
        if self._game.quest.compass.has_shrines:
            scores.append(("shrine_lit", str(len(progress.shrines)), "shrines"))
        scores.append(("oak", "{}/{}".format(*self._game.biome_tally()), "biomes"))
        scores.append(("skipping_stone", str(progress.longest_skip), "best skip"))
        return scores
