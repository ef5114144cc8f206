"""Draws the few things that the editor is made of, with smooth edges.

The window has no multisampling, so round and slanted edges come from small textures.
"""

import math
from functools import lru_cache

import arcade
from arcade.types import LBWH, XYWH, Color
from PIL import Image, ImageDraw

from procgen.editor.ui import theme
from procgen.editor.ui.theme import Rgb

POINTS_PER_PIXEL = 0.75
SUPERSAMPLING = 4


class Pen:
    """Draws inside a widget of some height, in pixels from its top left corner."""

    def __init__(self, height: float) -> None:
        self._height = height

    def fill(self, x: float, y: float, width: float, height: float, color: Rgb) -> None:
        """A plain rectangle."""
        arcade.draw_rect_filled(LBWH(x, self._height - y - height, width, height), color)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Rgb,
        radius: int = theme.RADIUS,
        alpha: int = 255,
    ) -> None:
        """A rectangle with round corners."""
        width, height = round(width), round(height)
        if width > 0 and height > 0:
            place = LBWH(round(x), round(self._height - y) - height, width, height)
            texture = _rounded(width, height, radius)
            arcade.draw_texture_rect(
                texture, place, color=Color(*color), alpha=alpha, pixelated=True
            )

    def dot(self, x: float, y: float, radius: int, color: Rgb) -> None:
        """A disc around a point."""
        self.box(x - radius, y - radius, 2 * radius, 2 * radius, color, radius)

    def line(self, x1: float, y1: float, x2: float, y2: float, color: Rgb) -> None:
        """A thin line at any slant."""
        place = XYWH((x1 + x2) / 2, self._height - (y1 + y2) / 2, math.hypot(x2 - x1, y2 - y1), 5)
        angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
        arcade.draw_texture_rect(_stroke(), place, color=Color(*color), angle=angle)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        color: Rgb = theme.TEXT,
        size: int = theme.NORMAL,
        *,
        bold: bool = False,
        align: float = 0,
        room: float = math.inf,
    ) -> float:
        """One line, centered on y, and cut short to fit in ``room``. Returns its width.

        ``align`` is how far along the text x is: 0 at its left end, and 1 at its right.
        """
        label = _label(shortened(text, room, size, bold), size, bold)
        if label.color[:3] != color:
            label.color = Color(*color)
        baseline = round(self._height - y - 0.36 * size)
        label.position = round(x - align * label.content_width), baseline
        label.draw()
        return float(label.content_width)


def load_fonts() -> None:
    """Make the editor's font known. It comes with arcade, so it looks the same everywhere."""
    for file in theme.FONT_FILES:
        arcade.load_font(file)


@lru_cache(maxsize=4096)
def width_of(text: str, size: int = theme.NORMAL, bold: bool = False) -> int:
    """How wide a line of text is."""
    return int(_label(text, size, bold).content_width)


def shortened(text: str, room: float, size: int = theme.NORMAL, bold: bool = False) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    shown, length = text, len(text)
    while length and (width := width_of(shown, size, bold)) > room:
        length = max(min(length - 1, int(length * room / width)), 0)
        shown = text[:length].rstrip() + "…"
    return shown if length else ""


def wrapped(text: str, room: float, size: int = theme.NORMAL) -> list[str]:
    """The text, broken at spaces into lines that fit."""
    lines: list[str] = []
    used = math.inf
    for word in text.split():
        width = width_of(f"{word} ", size)
        if used + width > room + width_of(" ", size):
            lines.append(word)
            used = width
        else:
            lines[-1] += f" {word}"
            used += width
    return lines


@lru_cache(maxsize=1024)
def _label(text: str, size: int, bold: bool) -> arcade.Text:
    return arcade.Text(
        text, 0, 0, theme.TEXT, size * POINTS_PER_PIXEL, font_name=theme.FONT, bold=bold
    )


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, radius: int) -> arcade.Texture:
    radius = min(radius, width // 2, height // 2)
    mask = Image.new("L", (width, height), 255)
    if radius:
        disc = Image.new("L", (2 * radius * SUPERSAMPLING,) * 2)
        ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
        disc = disc.reduce(SUPERSAMPLING)
        for right, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
            part = right * radius, down * radius, (right + 1) * radius, (down + 1) * radius
            mask.paste(disc.crop(part), (right * (width - radius), down * (height - radius)))
    return _white(mask, f"box {width} {height} {radius}")


@lru_cache(maxsize=1)
def _stroke() -> arcade.Texture:
    return _white(Image.frombytes("L", (1, 5), bytes([0, 30, 255, 30, 0])), "stroke")


def _white(mask: Image.Image, name: str) -> arcade.Texture:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    box = arcade.hitbox.algo_bounding_box
    return arcade.Texture(image, hash=f"procgen editor {name}", hit_box_algorithm=box)
