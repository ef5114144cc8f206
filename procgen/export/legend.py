"""The panel under a map that says what its colors mean."""

from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from procgen.export.shading import RAMP, Pixels

PAPER = (27, 30, 36)
INK = (232, 230, 224)
FAINT_INK = (150, 156, 166)
MIN_WIDTH = 320  # pixels; a narrower map is set on a panel this wide
FONTS = ("DejaVuSans.ttf", "segoeui.ttf", "Arial Unicode.ttf")  # Pillow's own has Latin only

Swatches = Mapping[str, tuple[int, ...]]


class Legend:
    """Lays out a panel ``width`` pixels wide. Its height is known before the map is made."""

    def __init__(self, width: int, title: str, colors: Swatches | None = None) -> None:
        self.width = max(width, MIN_WIDTH)
        self._title = title
        self._colors = colors = colors or {}
        self._em = max(13, self.width // 80)  # pixels: the size of the type
        self._font = font_of(self._em)
        self._line = self._em * 7 // 4
        longest = max((self._font.getlength(f"{name} 100.0%") for name in colors), default=0)
        self._columns = max(int((self.width - self._em) // (longest + 3 * self._em)), 1)
        rows = -(-len(colors) // self._columns) if colors else 2
        self.height = (rows + 1) * self._line + self._em * 3 // 2

    def of_ground(self, shares: Sequence[float]) -> Pixels:
        """A swatch for each biome and floor, with its share of this map."""
        image, draw = self._panel()
        em, pitch = self._em, (self.width - self._em) // self._columns
        for index, (name, color) in enumerate(self._colors.items()):
            row, column = divmod(index, self._columns)
            x, y = em + column * pitch, em + (row + 1) * self._line
            share = shares[index]
            draw.rounded_rectangle((x, y, x + em, y + em), em // 5, color)
            place = x + em * 3 // 2, y + em // 2
            draw.text(place, name, INK if share else FAINT_INK, self._font, "lm")
            if share:
                after = place[0] + self._font.getlength(f"{name} "), place[1]
                text = f"{share:.1%}" if share >= 0.0005 else "<0.1%"
                draw.text(after, text, FAINT_INK, self._font, "lm")
        return np.asarray(image)

    def of_field(self, low: float, high: float) -> Pixels:
        """The color ramp, with the values along it."""
        image, draw = self._panel()
        em, top = self._em, self._em + self._line
        length = self.width - 2 * em
        image.paste(Image.fromarray(RAMP[None]).resize((length, em)), (em, top))
        for part, anchor in zip((0, 0.25, 0.5, 0.75, 1), "lmmmr", strict=True):
            place, value = (em + part * length, top + self._line), low + part * (high - low)
            draw.text(place, f"{value:.3g}", INK, self._font, f"{anchor}m")
        return np.asarray(image)

    def _panel(self) -> tuple[Image.Image, ImageDraw.ImageDraw]:
        image = Image.new("RGB", (self.width, self.height), PAPER)
        draw = ImageDraw.Draw(image)
        draw.text((self._em, self._em * 5 // 4), self._title, FAINT_INK, self._font, "lm")
        return image, draw


def font_of(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The first of `FONTS` that the system has, ``size`` pixels high."""
    for name in FONTS:
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)
