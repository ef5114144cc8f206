"""Makes arcade's textures from the pictures that the game paints."""

import itertools

import arcade
from PIL import Image

_serials = itertools.count()


def texture_of(image: Image.Image) -> arcade.Texture:
    """A texture, without the cost of hashing its pixels or tracing a hit box."""
    name, no_tracing = f"demo-{next(_serials)}", arcade.hitbox.algo_bounding_box
    return arcade.Texture(image.convert("RGBA"), hash=name, hit_box_algorithm=no_tracing)


def repaint(texture: arcade.Texture, image: Image.Image) -> None:
    """Change a texture in place. A new one for each change would soon fill arcade's atlas."""
    texture.image.paste(image)
    atlas = arcade.get_window().ctx.default_atlas
    if atlas.has_texture(texture):
        atlas.update_texture_image(texture)
