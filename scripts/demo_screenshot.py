"""Take the picture of the demo in docs/demo.md, by playing it. It needs no display."""

import math
import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade

from demo_game.rules.errands.falls import Falls
from demo_game.rules.errands.journal import FIRST, ROUND
from demo_game.rules.item import Item
from demo_game.session import Session
from demo_game.ui.app import App
from demo_game.ui.hints import LESSONS

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "demo.webp"
SEED, HOUR = "0", 19.7
FRAME = 1 / 10  # seconds
BETWEEN, AFTERGLOW = 3, 0.3  # seconds: from one lantern to the next, and after the shrine is lit


def main() -> None:
    session = Session.start("realm", SEED, None)
    session.world.data["demo"] = {
        "place": session.world.spawn_point(),
        "hour": HOUR,
        "errand": (FIRST + ROUND).index(Falls),
        "learned": list(LESSONS),
    }
    app = App(arcade.Window(1280, 720, antialiasing=False), session)
    play, game = app.play, app.play.game

    def wait(seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            play.on_update(FRAME)
            play.draw_world()

    while game.is_searching:
        game.update(0)
    errand = game.journal.errand
    x, y = errand.site.points[0]
    game.hero.sprite.position = game.land.to_pixels((x + 1.5, y - 1))  # on the bridge
    game.hands.take(Item.LANTERN)
    while game.journal.errand is errand:
        game.hands.aim = errand.site.place
        game.hands.press()
        game.hands.release()
        for _ in range(round(BETWEEN / FRAME)):
            wait(FRAME * (game.journal.errand is errand))
    wait(AFTERGLOW)

    play.hud.minimap.update(budget=math.inf)
    play.on_draw()
    arcade.get_image().convert("RGB").save(PICTURE, quality=85)


if __name__ == "__main__":
    main()
