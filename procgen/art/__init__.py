"""The pictures of objects: built-in art, painted with Pillow, and the user's own image files."""

from procgen.art.picking import ObjectPictures
from procgen.art.picture import PIXELS_PER_TILE, Art
from procgen.art.sprites import draw_sprite, neutral_image, object_image, variant_count
from procgen.tilesets import open_image, resolve_path

__all__ = [
    "PIXELS_PER_TILE",
    "Art",
    "ObjectPictures",
    "draw_sprite",
    "neutral_image",
    "object_image",
    "open_image",
    "resolve_path",
    "variant_count",
]
