"""Built-in art for a game's own sprites."""

from collections.abc import Sequence

import arcade

from procgen.art import draw_sprite


def art_texture(name: str, color: Sequence[int] | None = None) -> arcade.Texture:
    """Built-in art as a texture, without its shadow.

    The art has 96 pixels to a tile, so a sprite matches the world at ``scale=tile_size / 96``.

    Args:
        name: Any name that an object's ``sprite`` key takes, such as ``"lantern"``.
        color: Red, green and blue for its main material: the leaves, paper or stone.

    Raises:
        ValueError: There is no art of that name.
    """
    return arcade.Texture(draw_sprite(name, color).image.copy())
