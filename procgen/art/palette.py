"""The colors that every built-in picture shares, and the one way that they are lit.

Shade drifts toward blue and light toward yellow, as under a low sun and a clear sky:

>>> GRANITE(-2), GRANITE(0), GRANITE(2)
((84, 89, 113), (150, 146, 146), (192, 185, 161))
"""

from collections.abc import Sequence
from dataclasses import dataclass

from procgen.checks import whole

RGB = tuple[int, int, int]

SHADOW: RGB = (18, 28, 56)
SHADOW_OPACITY = 0.34
_SHADE = (0.75, 0.78, 0.88)  # what one step of shade leaves of red, green and blue
_SUN = (1.13, 1.125, 1.05)  # what one step of light multiplies them by
_DARKEST = 44  # of 255
_YELLOWING = 0.24  # how much of the way a step of light takes a green toward yellow


def checked_rgb(color: Sequence[int], name: str = "color") -> RGB:
    """Check the argument called ``name``, and drop the alpha that arcade's colors carry."""
    if isinstance(color, str) or not hasattr(color, "__len__") or len(color) not in (3, 4):
        raise TypeError(f"{name} must be (red, green, blue), got {color!r}")
    red, green, blue = (whole("each part of a color", part) for part in tuple(color)[:3])
    if not all(0 <= part <= 255 for part in (red, green, blue)):
        raise ValueError(f"each part of a color must be 0..255, got {color!r}")
    return red, green, blue


@dataclass(frozen=True)
class Paint:
    """A material's color. Call it with a tone, from -3 (deep shade) to 3 (a glint)."""

    color: RGB

    @classmethod
    def like(cls, color: RGB) -> "Paint":
        """The paint nearest to any color that still shows light and shade, as black would not."""
        red, green, blue = (max(part, _DARKEST) for part in color)
        return cls((red, green, blue))

    def __call__(self, tone: float = 0) -> RGB:
        red, green, blue = self.color
        if tone > 0:
            factors = _SUN
            red += round(max(0, green - red) * _YELLOWING * tone)
        else:
            factors, tone = _SHADE, -tone
        return (
            min(255, round(red * factors[0] ** tone)),
            min(255, round(green * factors[1] ** tone)),
            min(255, round(blue * factors[2] ** tone)),
        )

    def mixed(self, other: "Paint", share: float) -> "Paint":
        """This paint with ``share`` of the other in it."""
        pairs = zip(self.color, other.color, strict=True)
        red, green, blue = (round(own + (new - own) * share) for own, new in pairs)
        return Paint((red, green, blue))


LEAF = Paint((90, 154, 66))
SPRING_LEAF = Paint((140, 176, 72))
NEEDLE = Paint((52, 122, 84))
JUNGLE_LEAF = Paint((58, 162, 84))
DRY_LEAF = Paint((136, 156, 62))
FERN = Paint((100, 178, 88))
GRASS = Paint((112, 166, 66))
REED = Paint((128, 162, 72))
CACTUS = Paint((88, 154, 96))
MOSS = Paint((112, 152, 66))
BARK = Paint((128, 88, 58))
PALE_BARK = Paint((226, 218, 200))
TIMBER = Paint((212, 168, 108))
DEADWOOD = Paint((146, 124, 104))
DRIFTWOOD = Paint((184, 156, 122))
CHESTNUT = Paint((156, 92, 52))
SLATE = Paint((122, 136, 154))
DRIPSTONE = Paint((150, 130, 122))
GRANITE = Paint((150, 146, 146))
LIMESTONE = Paint((200, 190, 168))
SNOW = Paint((226, 236, 246))
CREAM = Paint((246, 234, 208))
GOLD = Paint((236, 184, 64))
RED = Paint((208, 74, 58))
STRAW = Paint((218, 176, 88))
PLASTER = Paint((236, 222, 190))
OLD_OAK = Paint((112, 78, 56))
PINEWOOD = Paint((184, 134, 84))
BARN_RED = Paint((182, 72, 58))
TERRACOTTA = Paint((194, 104, 70))
ROOF_SLATE = Paint((100, 118, 146))
FIELDSTONE = Paint((172, 164, 152))
ADOBE = Paint((222, 172, 120))
EARTH = Paint((126, 90, 62))
IRON = Paint((92, 96, 112))
STEEL = Paint((206, 216, 228))
COPPER = Paint((226, 124, 66))
COAL = Paint((54, 54, 66))
GLASS = Paint((108, 160, 190))
BLUE = Paint((72, 118, 176))
TEAL = Paint((62, 142, 138))
ORANGE = Paint((238, 134, 44))
CABBAGE = Paint((116, 182, 112))
PINK = Paint((238, 142, 164))
CORAL = Paint((240, 140, 104))
FLAME = Paint((255, 146, 44))
GEM = Paint((104, 196, 226))
INK = Paint((52, 42, 56))
