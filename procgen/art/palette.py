"""The colors that every built-in picture shares, and the one way that they are lit.

Shade drifts toward blue and light toward yellow, as under a low sun and a clear sky:

>>> GRANITE(-2), GRANITE(0), GRANITE(2)
((84, 89, 113), (150, 146, 146), (198, 188, 162))
"""

from dataclasses import dataclass

RGB = tuple[int, int, int]

SHADOW: RGB = (18, 28, 56)
SHADOW_OPACITY = 0.34
_SHADE = (0.75, 0.78, 0.88)  # what one step of shade leaves of red, green and blue
_SUN = (1.15, 1.135, 1.055)  # what one step of light multiplies them by


@dataclass(frozen=True)
class Paint:
    """A material's color. Call it with a tone, from -3 (deep shade) to 3 (a glint)."""

    color: RGB

    def __call__(self, tone: float = 0) -> RGB:
        factors, steps = (_SUN if tone > 0 else _SHADE), abs(tone)
        red, green, blue = (
            min(255, round(channel * factor**steps))
            for channel, factor in zip(self.color, factors, strict=True)
        )
        return red, green, blue

    def mixed(self, other: "Paint", share: float) -> "Paint":
        """This paint with ``share`` of the other in it."""
        pairs = zip(self.color, other.color, strict=True)
        red, green, blue = (round(own + (new - own) * share) for own, new in pairs)
        return Paint((red, green, blue))


LEAF = Paint((92, 156, 62))
SPRING_LEAF = Paint((146, 182, 68))
NEEDLE = Paint((52, 122, 84))
JUNGLE_LEAF = Paint((48, 142, 78))
DRY_LEAF = Paint((136, 156, 62))
MOSS = Paint((112, 152, 66))
BARK = Paint((128, 88, 58))
PALE_BARK = Paint((226, 218, 200))
TIMBER = Paint((212, 168, 108))
DEADWOOD = Paint((146, 124, 104))
GRANITE = Paint((150, 146, 146))
LIMESTONE = Paint((200, 190, 168))
SNOW = Paint((226, 236, 246))
CREAM = Paint((246, 234, 208))
GOLD = Paint((236, 184, 64))
RED = Paint((208, 74, 58))
PINK = Paint((238, 142, 164))
FLAME = Paint((255, 146, 44))
GEM = Paint((104, 196, 226))
INK = Paint((52, 42, 56))
