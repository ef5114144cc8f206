"""What the window shows until there is a world."""

import arcade

from demo_game.ui import cards
from demo_game.ui.overlay import MIDDLE, Overlay
from demo_game.ui.sheet import GOLD, TEXT


def show_waiting(window: arcade.Window) -> None:
    """Say why nothing moves: the first world on a machine compiles procgen's kernels."""
    window.dispatch_events()  # some systems show no window before this
    window.clear()
    overlay = Overlay(window)
    x, y = (side / 2 for side in overlay.size)
    with overlay.frame():
        overlay.dim(1)
        overlay.put(cards.pill("Making the world", GOLD, 18), (x, y + 22), MIDDLE)
        overlay.put(cards.pill("The first time, this takes a while", TEXT), (x, y - 22), MIDDLE)
    window.flip()
