"""Paints the interface with Pillow, once, so that a frame only has textures to place.

The font is one that comes with arcade, so it is the same on every system and in a frozen game.
"""

import itertools
from functools import cache
from pathlib import Path

import arcade
from PIL import Image, ImageDraw, ImageFont

Color = tuple[int, ...]

DENSITY = 2  # pixels to a point. The GPU shrinks them, which smooths every edge.

GLASS, SOLID = (22, 30, 46, 216), (22, 30, 46, 242)
RAISED = (62, 76, 102, 235)
TEXT, DIM, DARK = (250, 246, 234), (176, 188, 206), (40, 36, 44)
GOLD, ALARM, BROWN = (255, 208, 96), (255, 140, 124), (150, 96, 52)

_font_file = arcade.resources.resolve(":system:fonts/ttf/Liberation/Liberation_Sans_Regular.ttf")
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


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Lines of no more than so many points. A word that is longer, as in Chinese, is broken."""
    lines = [""]
    for word in text.split():
        pieces = [f" {word}"] if text_width(word, size) <= width else [f" {word[0]}", *word[1:]]
        for piece in pieces:
            if text_width(lines[-1] + piece, size) > width and lines[-1]:
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip()
    return lines


def use_font(path: Path) -> None:
    """Paint all text in another font. Call it before anything is painted.

    Raises:
        OSError: The file is no font.
    """
    global _font_file
    ImageFont.truetype(path)
    _font_file = path
    _font.cache_clear()


def _plain(text: str) -> str:
    """One line, with "?" for each control character."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file, size * DENSITY)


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
