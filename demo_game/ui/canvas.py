"""Paints the interface with Pillow, once, so that a frame only has textures to place.

The font is the one built into Pillow, which is the same on every system and in a frozen game.
"""

import itertools
import unicodedata
from functools import cache

import arcade
from PIL import Image, ImageDraw, ImageFont

Color = tuple[int, ...]

DENSITY = 2  # pixels to a point. The GPU shrinks them, which smooths every edge.

GLASS, SOLID = (22, 30, 46, 216), (22, 30, 46, 242)
RAISED = (62, 76, 102, 235)
TEXT, DIM, DARK = (250, 246, 234), (176, 188, 206), (40, 36, 44)
GOLD, ALARM = (255, 208, 96), (255, 140, 124)

_serials = itertools.count()


class Canvas:
    """A picture to paint on. It counts in points, from the top left."""

    def __init__(self, width: float, height: float, color: Color | None = None, radius: int = 12):
        self.width, self.height = round(width), round(height)
        size = self.width * DENSITY, self.height * DENSITY
        self.image = Image.new("RGBA", size, (*GLASS[:3], 0))
        self._pen = ImageDraw.Draw(self.image)
        if color:
            self.box(0, 0, self.width, self.height, color, radius)

    def box(
        self, x: float, y: float, width: float, height: float, color: Color, radius: float = 6
    ) -> None:
        """A rectangle with round corners."""
        self._pen.rounded_rectangle(_corners(x, y, width, height), radius * DENSITY, color)

    def frame(
        self, x: float, y: float, side: float, color: Color, radius: float, thickness: float = 2
    ) -> None:
        """The outline of a square with round corners, or of a circle."""
        corners, width = _corners(x, y, side, side), round(thickness * DENSITY)
        self._pen.rounded_rectangle(corners, radius * DENSITY, outline=color, width=width)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 14,
        color: Color = TEXT,
        align: str = "l",
        edge: Color | None = None,
    ) -> None:
        """A line whose middle is at ``y``, and whose left, middle or right (l, m, r) at ``x``."""
        at, text, font = (x * DENSITY, y * DENSITY), _plain(text), _font(size)
        if edge:
            self._pen.text(at, text, edge, font, f"{align}m", stroke_width=2 * DENSITY)
        self._pen.text(at, text, color, font, f"{align}m", stroke_width=size / 45)

    def key(self, x: float, y: float, name: str) -> float:
        """A key cap from ``x``, with its middle at ``y``. Returns its width."""
        width = max(text_width(name, 11) + 11, 19)
        self.box(x, y - 9, width, 19, (160, 162, 172), 4)
        self.box(x, y - 9, width, 17, TEXT, 4)
        self.text(x + width / 2, y - 0.5, name, 11, DARK, "m")
        return width

    def picture(self, x: float, y: float, image: Image.Image, side: float) -> None:
        """A picture around a point, fitted into a square."""
        scale = side * DENSITY / max(image.size)
        size = round(image.width * scale), round(image.height * scale)
        corner = round(x * DENSITY - size[0] / 2), round(y * DENSITY - size[1] / 2)
        self.image.alpha_composite(image.resize(size, Image.Resampling.LANCZOS), corner)


def text_width(text: str, size: float) -> float:
    """In points."""
    return _font(size).getlength(_plain(text)) / DENSITY


def shortened(text: str, most: int) -> str:
    """One line of no more than so many characters."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 3] + "..."


def _plain(text: str) -> str:
    """The font has only ASCII, so letters lose their accents, and the rest become "?"."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(c if c.isascii() and c.isprintable() else "?" for c in letters)


@cache
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * DENSITY)


def _corners(x: float, y: float, width: float, height: float) -> list[int]:
    left, top, right, bottom = (round(v * DENSITY) for v in (x, y, x + width, y + height))
    return [left, top, right - 1, bottom - 1]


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
