import arcade
import pytest
from pyglet.event import EventDispatcher

from demo_game.rules.game import Game
from demo_game.session import Session
from demo_game.ui.app import App
from procgen import World
from tests.demo_game.worlds import FRAME


@pytest.fixture
def play(window):
    """Start a game, with no interface, from a config or a World."""
    games = []

    def start(config, seed=None):
        games.append(Game(config if isinstance(config, World) else World(config, seed)))
        games[-1].land.live_reload = False  # a preset may be saved while the tests run
        return games[-1]

    yield start
    for game in games:
        game.land.close()


class Player:
    """Works the whole demo through the window's own events."""

    def __init__(self, window, session):
        self.window, self.app = window, App(window, session, "low")

    @property
    def game(self):
        return self.app.play.game

    def send(self, *event):
        EventDispatcher.dispatch_event(self.window, *event)  # the window's own would queue it

    def wait(self, seconds=FRAME):
        for _ in range(round(seconds / FRAME)):
            self.window.current_view.on_update(FRAME)

    def press(self, *symbols, hold=0):
        for symbol in symbols:
            self.send("on_key_press", symbol, 0)
            self.wait(hold)
            self.send("on_key_release", symbol, 0)

    def click(self, x, y):
        self.send("on_mouse_press", x, y, arcade.MOUSE_BUTTON_LEFT, 0)
        self.send("on_mouse_release", x, y, arcade.MOUSE_BUTTON_LEFT, 0)

    def choose(self, label):
        menu = self.window.current_view
        self.press(*[arcade.key.DOWN] * [c.label for c in menu.choices()].index(label))
        self.press(arcade.key.ENTER)

    def picture(self):
        self.window.current_view.on_draw()
        return arcade.get_image().convert("RGB")


@pytest.fixture
def launch(window, tmp_path, monkeypatch):
    """Start the whole demo in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    players = []

    def start(config=None, seed=None, save=None):
        if isinstance(config, dict):
            session = Session(World(config, seed), None, save)
        else:
            session = Session.start(config, seed, save)
        players.append(Player(window, session))
        return players[-1]

    yield start
    window.hide_view()
    for player in players:
        player.game.land.close()
