"""Take the picture in docs/building.md, by playing examples/farm.py. It needs no display."""

import contextlib
import os
import runpy
import tempfile
from pathlib import Path

os.environ["ARCADE_HEADLESS"] = "True"

import arcade

ROOT = Path(__file__).resolve().parents[1]
FRAME = 1 / 30  # seconds


def main() -> None:
    window = arcade.Window()
    game = runpy.run_path(str(ROOT / "examples" / "farm.py"))["Farm"]()
    x, y = game.world.locate("home")

    def play(frames: int, key: int = 0) -> None:
        window.keyboard.on_key_press(key, 0)
        for _ in range(frames):
            game.on_update(FRAME)
        window.keyboard.on_key_release(key, 0)
        game.on_draw()

    def use(tool: int, *tiles: tuple[int, int]) -> None:
        game.on_key_press(tool, 0)
        for east, north in tiles:
            position = game.camera.project(game.land.center_of((x + east, y + north)))
            game.on_mouse_press(*position, arcade.MOUSE_BUTTON_LEFT, 0)

    play(1)
    use(arcade.key.KEY_3, *((east, north) for east in range(4, 9) for north in (0, 1)))
    use(arcade.key.KEY_1, (-6, -2), (-2, -5), (-2, -6), (-1, -5), (-1, -6))
    view = game.camera.position
    game.land.stand(game.hero, (x + 8, y - 4))
    game.on_key_press(arcade.key.E, 0)
    play(14, arcade.key.A)
    play(17, arcade.key.W)
    game.camera.position = view
    game.on_draw()
    arcade.get_image().convert("RGB").save(ROOT / "docs" / "images" / "farm.webp", quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):  # for the game's save
        main()
