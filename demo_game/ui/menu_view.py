"""The pause menu, which is also the way to another seed or preset."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import arcade
from arcade import key

from demo_game.session import Session
from demo_game.ui import keys
from demo_game.ui.canvas import DIM, GOLD, RAISED, SOLID, TEXT, Canvas, shortened, texture_of
from demo_game.ui.overlay import MIDDLE
from demo_game.ui.play_view import PlayView
from procgen import preset_names

WIDTH, HEADING, ROW, FOOT = 340, 84, 36, 14  # points


class Choice(NamedTuple):
    """One row of the menu."""

    label: str
    detail: str
    act: Callable[[], None]


class MenuView(arcade.View):
    """Works with the arrows and Enter, or with the mouse.

    Args:
        travel: Goes to a preset's world, or with None to a new seed's.
        edit_rules: Gives the player a config file to edit.
    """

    def __init__(
        self,
        play: PlayView,
        session: Session,
        travel: Callable[[str | None], None],
        edit_rules: Callable[[], None],
    ) -> None:
        super().__init__()
        self._play, self._session = play, session
        self._travel, self._edit_rules = travel, edit_rules
        self._lists_worlds = False
        self._row = 0

    def choices(self) -> list[Choice]:
        """The rows of the present page."""
        play, session = self._play, self._session
        if self._lists_worlds:
            presets = [Choice(name, "", partial(self._travel, name)) for name in preset_names()]
            seed = Choice("New seed", shortened(session.name, 22), partial(self._travel, None))
            return [Choice("Back", "", self._turn_page), seed, *presets]
        sound = "no device" if not play.speaker.works else "on" if play.speaker.is_on else "off"
        errand = play.game.journal.errand
        return [
            Choice("Resume", "", play.resume),
            *([Choice("Skip this errand", "", self._skip)] if errand else []),
            Choice("Another world", "seed or preset", self._turn_page),
            Choice("Edit this world", "YAML, live", self._edit_rules),
            Choice("Quality", play.game.land.quality, play.change_quality),
            Choice("Sound", sound, self._toggle_sound),
            Choice("Save and quit" if session.save_path else "Quit", "", arcade.exit),
        ]

    def on_update(self, delta_time: float) -> None:
        self._play.wait(delta_time)

    def on_draw(self) -> None:
        play, session, (width, height) = self._play, self._session, self._play.overlay.size
        title, note = "Paused", session.title
        if self._lists_worlds:
            title = "Another world"
            note = "This one stays in its save" if session.save_path else "This one is not saved"
        rows = tuple((label, detail) for label, detail, _ in self.choices())
        self._row = min(self._row, len(rows) - 1)
        play.draw_world()
        with play.overlay.frame():
            play.overlay.dim(0.45)
            play.overlay.put(_card(title, note, rows, self._row), (width / 2, height / 2), MIDDLE)
            play.hud.messages.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        choices = self.choices()
        if symbol in (key.ESCAPE, key.P):
            choices[0].act()
        elif symbol in (key.ENTER, key.NUM_ENTER, key.SPACE):
            choices[min(self._row, len(choices) - 1)].act()
        else:
            self._row = (self._row + (symbol in keys.DOWN) - (symbol in keys.UP)) % len(choices)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if (row := self._row_at(x, y)) is not None:
            self._row = row

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if (row := self._row_at(x, y)) is not None:
            self.choices()[row].act()

    def _row_at(self, x: float, y: float) -> int | None:
        overlay, count = self._play.overlay, len(self.choices())
        (x, y), (width, height) = overlay.from_window((x, y)), overlay.size
        row = int(((height + _height(count)) / 2 - HEADING - y) // ROW)
        return row if 0 <= row < count and abs(x - width / 2) < WIDTH / 2 else None

    def _turn_page(self) -> None:
        self._lists_worlds, self._row = not self._lists_worlds, 0

    def _skip(self) -> None:
        self._play.game.journal.skip()
        self._play.resume()

    def _toggle_sound(self) -> None:
        self._play.speaker.is_on = not self._play.speaker.is_on


def _height(rows: int) -> int:
    return HEADING + ROW * rows + FOOT


@lru_cache(maxsize=1)
def _card(title: str, note: str, rows: tuple[tuple[str, str], ...], chosen: int) -> arcade.Texture:
    canvas = Canvas(WIDTH, _height(len(rows)), SOLID, 16)
    canvas.text(WIDTH / 2, 32, title, 24, TEXT, "m")
    canvas.text(WIDTH / 2, 60, shortened(note, 44), 13, DIM, "m")
    canvas.box(12, HEADING + ROW * chosen, WIDTH - 24, ROW, RAISED, 9)
    for index, (label, detail) in enumerate(rows):
        y = HEADING + ROW * (index + 0.5)
        canvas.text(28, y, label[0].upper() + label[1:], 16, GOLD if index == chosen else TEXT)
        canvas.text(WIDTH - 28, y, detail, 13, DIM, "r")
    return texture_of(canvas.image)
