"""The program around the game: its views, its saving, and the way to other worlds."""

import math
from pathlib import Path

import arcade
from arcade import key

from demo_game.rules.game import Game
from demo_game.rules.news import Notice
from demo_game.session import Session
from demo_game.ui import cards
from demo_game.ui.canvas import SOLID
from demo_game.ui.map_view import MapView
from demo_game.ui.menu_view import MenuView
from demo_game.ui.overlay import Overlay
from demo_game.ui.play_view import PlayView, Quality
from demo_game.ui.speaker import Speaker
from procgen import ProcgenError, SaveError


class App:
    """Owns the window, and plays one session at a time."""

    def __init__(self, window: arcade.Window, session: Session, quality: Quality = "high") -> None:
        self.window = window
        self.overlay = Overlay(window)
        self.speaker = Speaker()
        self._begin(session, self._new_game(session), quality)

    def run(self) -> None:
        """Play until the window is closed, and save however the program ends."""
        self._write_save()  # a file that cannot be written is told now, and not after an hour
        try:
            self.window.run()
        finally:
            self._write_save()

    def screenshot(self, path: Path) -> None:
        """Write the first frame as an image, with its compass and minimap complete."""
        self.play.on_update(0)
        while self.play.game.is_searching:
            self.play.on_update(0)
        self.play.hud.minimap.update(budget=math.inf)
        self.play.on_draw()
        try:
            arcade.get_image().convert("RGB").save(path)
        except (OSError, ValueError) as error:
            raise ProcgenError(f"cannot write the screenshot {path}: {error}") from error

    def show_map(self) -> None:
        """Open the full map."""
        self.window.show_view(self._map)

    def show_menu(self) -> None:
        """Pause."""
        self.save()
        self.window.show_view(MenuView(self.play, self.session, self.travel, self.edit_rules))

    def save(self) -> None:
        """Save, or else tell the player why not and play on."""
        try:
            self._write_save()
        except SaveError as error:
            self._tell(f"Not saved: {error}")

    def travel(self, preset: str | None = None) -> None:
        """Go to a preset's world, or to a new seed's. If that would lose anything, stay."""
        old = self.play.game
        try:
            self._write_save()
            session = self.session.another(preset)
            game = self._new_game(session)
            game.progress.learned += old.progress.learned
        except ProcgenError as error:
            self._tell(f"Staying here: {error}")
            return
        self._begin(session, game, old.land.quality)
        old.land.close()
        self._tell(f"Welcome to {session.title}")
        self.save()

    def edit_rules(self) -> None:
        """Give the player a config file to edit. The layer is already watching for it."""
        try:
            path = self.session.make_editable()
        except ProcgenError as error:
            self._tell(str(error))
        else:
            print(f"Watching {path}")
            self._tell(f"Edit {path.name} and save it. This world follows.")
            self._tell(f"It is in {path.parent}")
        self.play.resume()

    def _new_game(self, session: Session) -> Game:
        """Its first ground can take seconds, so say what the wait is for."""
        self.window.clear(color=SOLID[:3])
        with self.overlay.frame():
            width, height = self.overlay.size
            self.overlay.put(cards.pill(f"Making {session.title}..."), (width / 2, height / 2))
        self.window.flip()
        return Game(session.world)

    def _begin(self, session: Session, game: Game, quality: Quality) -> None:
        game.land.quality = quality
        self.session = session
        shortcuts = {key.M: self.show_map, key.F2: self.edit_rules}
        shortcuts |= dict.fromkeys((key.ESCAPE, key.P), self.show_menu)
        self.play = PlayView(game, self.overlay, self.speaker, shortcuts, self.save)
        self._map = MapView(self.play, session)
        for note in session.notes:
            self._tell(note)
        self.play.resume()

    def _write_save(self) -> None:
        self.play.game.store()
        self.session.save()

    def _tell(self, text: str) -> None:
        self.play.hud.messages.tell(Notice(text))
