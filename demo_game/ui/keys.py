"""The keys that mean the same in every view."""

import arcade
from arcade import key

from demo_game.units import Point

UP, DOWN = (key.W, key.UP), (key.S, key.DOWN)
LEFT, RIGHT = (key.A, key.LEFT), (key.D, key.RIGHT)
SPRINT = key.LSHIFT, key.RSHIFT
ZOOM_KEYS = {key.PLUS: 1, key.EQUAL: 1, key.NUM_ADD: 1, key.MINUS: -1, key.NUM_SUBTRACT: -1}


def is_held(window: arcade.Window, symbols: tuple[int, ...]) -> bool:
    """Whether any of these keys is down."""
    return window.keyboard is not None and any(window.keyboard[symbol] for symbol in symbols)


def held_direction(window: arcade.Window) -> Point:
    """Where the held keys point: -1, 0 or 1, east and north."""
    right, left, up, down = (is_held(window, symbols) for symbols in (RIGHT, LEFT, UP, DOWN))
    return right - left, up - down
