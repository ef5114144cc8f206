"""The real program in a real window, worked with real keys and clicks."""

import signal

import numpy as np
import pytest

from procgen import World
from tests.demo_game.worlds import coast
from tests.screen import Screen

WIDTH, HEIGHT = 720, 480


def test_a_player_throws_digs_wades_and_quits_and_it_is_all_saved(tmp_path):
    config = coast(water={"half_life": 4})
    config["fields"]["elevation"] = "x / 3"  # broad shallows, which no slow frame walks across
    world = World(config)
    world.data["demo"] = {"place": [0.5, 0.5], "biomes": ["grass"]}
    world.save(tmp_path / "game.sav")

    def pixels(box):
        return np.asarray(screen.picture().crop(box), int)

    def mostly(box, channel):
        return pixels(box).mean(axis=(0, 1)).argmax() == channel

    def whites(box):
        return (pixels(box).min(axis=2) > 130).sum()

    west, east, green, blue = (120, 160, 260, 300), (432, 232, 448, 248), 1, 2
    with Screen() as screen:
        arguments = "-m", "demo_game", "--save", "game.sav"
        screen.start(*arguments, title="procgen", cwd=tmp_path, env={"PROCGEN_BACKEND": "numpy"})
        screen.xdotool("windowsize", "--sync", screen.window, WIDTH, HEIGHT)
        screen.wait_for(lambda: mostly(west, blue) and mostly(east, green), "the coast")

        screen.click(190, 230)
        screen.wait_for(lambda: whites(west) > 400, "a splash")

        screen.press("4")
        screen.click(440, 240)
        screen.wait_for(lambda: mostly(east, blue), "a hole full of water")

        screen.xdotool("keydown", "Left")
        screen.wait_for(lambda: mostly((500, 300, 560, 380), blue), "the coast to pass")
        screen.xdotool("keyup", "Left")

        screen.press("Escape", "Up", "Return")
        assert screen.wait_for_exit() == 0
        assert "Traceback" not in screen.output()

    saved = World.open(tmp_path / "game.sav")
    assert saved.biome_at(3, 0).name == "ford"
    assert saved.data["demo"]["place"][0] < -4 and "ford" in saved.data["demo"]["biomes"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_on_a_laptop_at_150_percent_it_fits_and_a_signal_saves(tmp_path, number):
    save = tmp_path / "game.sav"
    World(coast()).save(save)
    with Screen(1920, 1080, scale=1.5) as screen:
        arguments = "-m", "demo_game", "--save", save, "--quality", "low"
        screen.start(*arguments, title="procgen", env={"PROCGEN_BACKEND": "numpy"})
        screen.wait_for(lambda: screen.picture().getcolors(1000) is None, "the game itself")
        assert screen.corners() == (0, 48, 1920, 1008)
        assert World.open(save).data["demo"]["time"] == 0
        screen.program.send_signal(number)
        assert screen.wait_for_exit() == 0
        assert "Traceback" not in screen.output()
    assert World.open(save).data["demo"]["time"] > 0
