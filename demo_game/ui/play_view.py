"""The game on screen: input goes to the rules, and their news to the eye and the ear."""

from collections.abc import Callable, Mapping
from typing import Literal

import arcade
from arcade import key

from demo_game.rules.game import Game
from demo_game.rules.item import Item
from demo_game.rules.news import Done, Lit, Notice, Sound
from demo_game.ui.animator import HeroAnimator, dress
from demo_game.ui.camera import FollowCamera
from demo_game.ui.effects import Effects
from demo_game.ui.hud import Hud
from demo_game.ui.keys import SPRINT, ZOOM_KEYS, held_direction, is_held
from demo_game.ui.markers import Markers
from demo_game.ui.overlay import Overlay
from demo_game.ui.speaker import Speaker
from demo_game.units import Point

Quality = Literal["high", "medium", "low"]

QUALITIES: tuple[Quality, ...] = "high", "medium", "low"
ITEM_KEYS = {
    first + index: item for first in (key.KEY_1, key.NUM_1) for index, item in enumerate(Item)
}
GLOOM = 0.26  # how much the heaviest rain darkens the world
GAZE_TIME = 3  # seconds for which the camera rests on what has been lit
SAVE_INTERVAL = 20  # seconds of play


class PlayView(arcade.View):
    """Shows one `Game`.

    Args:
        shortcuts: What the keys do that lead out of the game, to the menu for one.
        save: Called on lighting a shrine or ending an errand, and every so often.
    """

    def __init__(
        self,
        game: Game,
        overlay: Overlay,
        speaker: Speaker,
        shortcuts: Mapping[int, Callable[[], None]],
        save: Callable[[], None],
    ) -> None:
        super().__init__()
        self.game, self.overlay, self.speaker = game, overlay, speaker
        self._shortcuts = shortcuts
        self._save, self._saved_at = save, game.progress.time
        self.camera = FollowCamera(self.window, game.hero.place)
        self.hud = Hud(game, overlay)
        self._animator = HeroAnimator(game.hero, game.hands)
        self._markers = Markers(game, self.camera, overlay)
        self._effects = Effects(game)
        self._mouse: Point | None = None
        self._gaze, self._gaze_left = game.hero.place, 0.0

    def on_update(self, delta_time: float) -> None:
        game = self.game
        game.direction = held_direction(self.window)
        game.sprinting = is_held(self.window, SPRINT)
        if self._mouse:
            self._aim(*self._mouse)  # the world moves under a mouse that is still
        game.update(delta_time)
        self.tell_news()
        self._animator.update(delta_time)
        for person in game.people.everyone.values():
            dress(person, person is game.people.speaker)
        self._effects.update(delta_time)
        self._gaze_left -= delta_time
        errand, gaze = game.journal.errand, self._gaze if self._gaze_left > 0 else None
        watched = game.hands.skimming or gaze or (errand.watched if errand else None)
        self.camera.follow(game.hero.place, game.hero.velocity, watched, delta_time)
        self.hud.update(delta_time)
        self.speaker.set_rain(game.weather.wetness * game.weather.has_sky)
        if game.progress.time - self._saved_at >= SAVE_INTERVAL:
            self._saved_at = game.progress.time
            self._save()  # it costs only what has changed

    def on_draw(self) -> None:
        self.draw_world()
        with self.overlay.frame():
            self.overlay.dim(GLOOM * self.game.weather.wetness * (1 - self.game.land.darkness))
            self._markers.draw_quest()
            self._markers.draw_errand(self.hud.hints.aim)
            self._markers.draw_speaker()
            self._markers.draw_hero()
            self._effects.draw(self.overlay, self._markers)
            if self._mouse:
                self._markers.draw_aim()
            self.hud.draw()

    def draw_world(self) -> None:
        """The ground, the water and all that is on them."""
        self.clear()
        with self.camera.placed().activate():
            self.game.land.draw()

    def tell_news(self) -> None:
        """Hand each piece of news to whatever shows or sounds it."""
        for news in self.game.news:
            self._effects.show(news)
            self.hud.show(news)
            match news:
                case Sound():
                    self.speaker.play(news, self.game.hero.place)
                case Lit(place):
                    self._gaze, self._gaze_left = place, GAZE_TIME
                    self._save()
                case Done():
                    self._save()
        self.game.news.clear()

    def wait(self, delta_time: float) -> None:
        """A frame of a pause: no time passes, but a config that is saved still loads."""
        self.game.update(0)
        self.tell_news()
        self.hud.update(delta_time)

    def resume(self) -> None:
        """Come back from a pause."""
        self.window.show_view(self)

    def change_quality(self) -> None:
        """Go on to the next quality."""
        land = self.game.land
        land.quality = QUALITIES[(QUALITIES.index(land.quality) + 1) % len(QUALITIES)]

    def on_hide_view(self) -> None:
        self.game.direction = 0, 0
        self.game.hands.cancel()  # the release would go to another view
        self.speaker.set_rain(0)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        match symbol:
            case _ if symbol in ITEM_KEYS:
                self.game.hands.take(ITEM_KEYS[symbol])
            case _ if symbol in ZOOM_KEYS:
                self.camera.zoom_by(ZOOM_KEYS[symbol])
            case _ if symbol in self._shortcuts:
                self._shortcuts[symbol]()
            case key.E:
                self.game.act()
            case key.N:
                self.game.wait_for_dark()
            case key.R:
                self.game.turn_weather()
            case key.H | key.F1:
                self.hud.shows_controls = not self.hud.shows_controls
            case key.F3:
                self.hud.debug.is_shown = not self.hud.debug.is_shown
            case key.F4:
                self.change_quality()
                self.hud.messages.tell(Notice(f"Quality: {self.game.land.quality}"))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._aim(x, y)  # arcade sends drags here too

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_LEFT:
            return
        self._aim(x, y)
        if item := self.hud.item_at(self.overlay.from_window((x, y))):
            self.game.hands.take(item)
        else:
            self.game.hands.press()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self._aim(x, y)
            self.game.hands.release()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.camera.zoom_by(scroll_y)

    def _aim(self, x: float, y: float) -> None:
        self._mouse = x, y
        self.game.hands.aim = self.camera.to_world(self._mouse)
