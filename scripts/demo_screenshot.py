"""Take the picture of the demo in docs/demo.md, by playing it. It needs no display."""

import math
import os
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade

from demo_game.session import Session
from demo_game.ui.app import App
from demo_game.ui.markers import BEHIND
from demo_game.units import ahead, bearing

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "demo.webp"
FRAME = 1 / 30  # seconds
ASIDE = 3.5  # tiles from the middle of the lantern's lane to the hero
SETTLING, WIND_UP, SPREADING = 2.0, 0.5, 1.5  # seconds before the throw, of it, and after it


def main() -> None:
    app = App(arcade.Window(1280, 720, antialiasing=False), Session.start("default", None, None))
    play, game = app.play, app.play.game

    def wait(seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            play.on_update(FRAME)
            play.on_draw()

    wait(FRAME)
    while game.quest.compass.is_searching:
        game.update(0)
    shrine = game.quest.compass.target
    outward = bearing(shrine.place, shrine.mooring)
    middle = arcade.math.lerp_2d(shrine.place, shrine.mooring, 0.5)
    game.hero.sprite.position = game.land.to_pixels(ahead(middle, outward + math.pi / 2, ASIDE))
    play.hud.shows_controls = False
    wait(SETTLING)

    game.hands.aim = ahead(shrine.mooring, outward, BEHIND)
    game.hands.press()
    wait(WIND_UP)
    game.hands.release()
    wait(SPREADING)

    play.hud.minimap.update(budget=math.inf)
    play.on_draw()
    arcade.get_image().convert("RGB").save(PICTURE, quality=85)


if __name__ == "__main__":
    main()
