"""The color of daylight at each hour."""

import numpy as np

from procgen.art.palette import RGB

DAY: RGB = (255, 255, 255)
UNDERGROUND: RGB = (66, 62, 96)

_NIGHT = 66, 82, 166
_HOURS = {
    4.5: _NIGHT,
    5.5: (128, 114, 182),
    6.5: (248, 196, 176),
    8.0: DAY,
    16.5: DAY,
    18.0: (255, 214, 188),
    19.0: (226, 156, 172),
    20.0: (112, 102, 176),
    21.0: _NIGHT,
}
_LUMA = 0.3, 0.59, 0.11


def daylight(hour: float) -> RGB:
    """What multiplies the frame at an hour from 0 to 24.

    >>> daylight(12), daylight(0) == daylight(23)
    ((255, 255, 255), True)
    """
    parts = zip(*_HOURS.values(), strict=True)
    red, green, blue = (round(np.interp(hour, list(_HOURS), part)) for part in parts)
    return red, green, blue


def darkness_of(ambient: RGB) -> float:
    """0 for white, and 1 for black."""
    return sum(share * (255 - part) for share, part in zip(_LUMA, ambient, strict=True)) / 255
