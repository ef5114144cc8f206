"""What is always on screen and where it goes, and the debug panel."""

import math

from demo_game.rules.game import Game
from demo_game.rules.item import Item
from demo_game.rules.news import Arrived, Done, News, Notice
from demo_game.rules.people import words_of
from demo_game.ui import cards
from demo_game.ui.canvas import DIM, GLASS, Canvas, repaint, shortened, texture_of
from demo_game.ui.hints import Hints
from demo_game.ui.messages import Messages
from demo_game.ui.minimap import RADIUS, Minimap
from demo_game.ui.overlay import (
    BOTTOM,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    MIDDLE,
    TOP_LEFT,
    TOP_RIGHT,
    Overlay,
)
from demo_game.units import Point, eased, tile_of

MARGIN = 14  # points
WORDS_TIME = 3.0  # seconds for which what was said stays, for a player who walks on
NAME_TIME, NAME_FADE = 4.0, 0.8  # seconds for which a place's name is shown, and fades

DEBUG_INTERVAL = 0.5  # seconds between readings
DEBUG_SIZE = 230, 142  # points


class Hud:
    """The tally, the errand, the minimap, the hotbar, messages and hints."""

    def __init__(self, game: Game, overlay: Overlay) -> None:
        self.minimap = Minimap(game)
        self.debug = DebugPanel(game)
        self.hints = Hints(game)
        self.messages = Messages(game.land, overlay)
        self.shows_controls = False
        self._game = game
        self._overlay = overlay
        self._controls_opacity = 0.0
        self._name, self._name_left = "", 0.0
        self._words: tuple[str, ...] = ()
        self._words_left = 0.0

    def show(self, news: News) -> None:
        """Put up whatever goes with a piece of news."""
        self.hints.notice(news)
        match news:
            case Notice():
                self.messages.tell(news)
            case Done(cheer):
                self.messages.tell(Notice(cheer, proud=True))
            case Arrived(name):
                self._name, self._name_left = name, NAME_TIME

    def item_at(self, point: Point) -> Item | None:
        """The hotbar's slot under a point."""
        pitch, items = cards.SLOT + cards.SLOT_GAP, self._game.hands.items
        slot = math.floor((point[0] - self._overlay.size[0] / 2) / pitch + len(items) / 2)
        is_on_bar = 0 <= slot < len(items) and MARGIN <= point[1] <= MARGIN + cards.SLOT
        return items[slot] if is_on_bar else None

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self.minimap.update()
        self.debug.update(delta_time)
        step = min(delta_time, 0.25)  # a stall must not use up a notice before it is seen
        self.messages.update(step)
        self.hints.update(step)
        self._name_left -= step
        self._words_left -= step
        if words := self._words_in_earshot():
            self._words, self._words_left = words, WORDS_TIME
        self._controls_opacity = eased(self._controls_opacity, self.shows_controls, 0.1, step)

    def draw(self) -> None:
        """Put it all on the overlay."""
        put, (width, height) = self._overlay.put, self._overlay.size
        game = self._game
        put(cards.tally(*self._scores()), (MARGIN, height - MARGIN), TOP_LEFT)
        self.minimap.draw(self._overlay, (width - RADIUS - 22, height - RADIUS - 22))
        hotbar = cards.hotbar(tuple(game.hands.items), game.hands.item)
        put(hotbar, (width / 2, MARGIN - cards.SLOT_GAP / 2), BOTTOM)
        if hint := self.hints.prompt:
            card = cards.prompt(*hint) if hint.keys else cards.pill(hint.text)
            put(card, (width / 2, MARGIN + cards.SLOT + 10), BOTTOM)
        if post := game.places.signpost:
            ways = (f"{w['to']}: {w['tiles']} m {w['heading']}" for w in post.data["branches"])
            under_the_minimap = width - MARGIN, height - 2 * RADIUS - 72
            put(cards.speech("Signpost", *ways), under_the_minimap, TOP_RIGHT)
        put(cards.key_hints(("H", "Controls"), ("Esc", "Menu")), (MARGIN, MARGIN), BOTTOM_LEFT)
        self._draw_left_column(height - MARGIN - 54)
        if self._name_left > 0:
            fade = min(self._name_left, NAME_TIME - self._name_left) / NAME_FADE
            put(cards.caption(self._name, 34), (width / 2, height - 38), MIDDLE, opacity=fade)
        if self.debug.is_shown:
            put(self.debug.texture, (width - MARGIN, MARGIN), BOTTOM_RIGHT)
        self.messages.draw()

    def _draw_left_column(self, top: float) -> None:
        """The errand and what is said, clear of the play; or in their place, the list of keys."""
        put, opacity = self._overlay.put, 1 - self._controls_opacity
        if self._controls_opacity > 0.01:
            put(cards.controls(), (MARGIN, top), TOP_LEFT, opacity=self._controls_opacity)
        if errand := self._game.journal.errand:
            card = cards.errand(errand.title, errand.text)
            top -= put(card, (MARGIN, top), TOP_LEFT, opacity=opacity)[1] + 8
        if self._words_left > 0:
            opacity = min(opacity, 3 * self._words_left)
            put(cards.speech(*self._words), (MARGIN, top), TOP_LEFT, opacity=opacity)

    def _words_in_earshot(self) -> tuple[str, ...]:
        """Who is talking, and what they say."""
        game, errand = self._game, self._game.journal.errand
        if person := game.people.speaker:
            rumor = errand.rumor.format(errand.site.name) if errand else None
            rumor = "Let me think..." if game.journal.is_searching else rumor
            return person.role.capitalize(), words_of(person, rumor)
        return ()

    def _scores(self) -> list[tuple[str, str, str]]:
        progress, scores = self._game.progress, []
        if progress.villages:
            scores.append(("cottage", *_counted(len(progress.villages), "village")))
        if self._game.quest.compass.has_shrines or progress.shrines:
            scores.append(("shrine_lit", *_counted(len(progress.shrines), "shrine")))
        scores.append(("oak", "{}/{}".format(*self._game.biome_tally()), "biomes"))
        scores.append(("skipping_stone", str(progress.longest_skip), "best skip"))
        return scores


def _counted(count: int, noun: str) -> tuple[str, str]:
    return str(count), noun if count == 1 else f"{noun}s"


class DebugPanel:
    """Measures frames while it is shown."""

    def __init__(self, game: Game) -> None:
        self.is_shown = False
        self.texture = texture_of(Canvas(*DEBUG_SIZE, GLASS).image)
        self._game = game
        self._frames: list[float] = []

    def update(self, delta_time: float) -> None:
        """Note a frame, and now and then paint a new reading."""
        if not self.is_shown:
            return
        self._frames.append(delta_time)
        if sum(self._frames) >= DEBUG_INTERVAL:
            canvas = Canvas(*DEBUG_SIZE, GLASS)
            for row, (name, value) in enumerate(self.reading().items()):
                canvas.text(12, 17 + 18 * row, name, 12, DIM)
                canvas.text(DEBUG_SIZE[0] - 12, 17 + 18 * row, shortened(value, 28), 12, align="r")
            repaint(self.texture, canvas.image)
            self._frames.clear()

    def reading(self) -> dict[str, str]:
        """The figures, by name."""
        land, place, frames = self._game.land, self._game.hero.place, self._frames or [0]
        return {
            "Frame": f"{1000 * sum(frames) / len(frames):.1f} ms",
            "Worst frame": f"{1000 * max(frames):.1f} ms",
            "Chunks": str(len(land.chunks)),
            "Awake blocks": str(land.water.awake),
            "Quality": land.quality,
            "Tile": "{}, {}".format(*tile_of(place)),
            "Biome": land.world.biome_at(*place).name,
        }
