"""Paint one field's values, from dark blue for low to pale yellow for high.

>>> paint_field(np.array([[0.0, 1.0]], np.float32), 0, 1).tolist()
[[[24, 20, 62], [253, 245, 178]]]
"""

import numpy as np
from numpy.typing import NDArray

from procgen.export.shading import Pixels
from procgen.units import Floats

# Lightness rises all the way, so that the order reads in gray and with any color vision.
STOPS = [(24, 20, 62), (42, 76, 140), (36, 138, 150), (104, 190, 118), (212, 222, 96),
         (253, 245, 178)]  # fmt: skip
_ALONG = np.linspace(0, len(STOPS) - 1, 256)
_CHANNELS = [np.interp(_ALONG, range(len(STOPS)), channel) for channel in np.array(STOPS).T]
RAMP = np.stack(_CHANNELS, axis=1).round().astype(np.uint8)


def paint_field(values: Floats, low: float = 0.0, high: float = 1.0) -> Pixels:
    """A picture of ``values``, whose row 0 is the lowest y, with north at the top."""
    return RAMP.take(grade(values[::-1], low, high, len(RAMP)), axis=0)


def grade(values: Floats, low: float, high: float, grades: int) -> NDArray[np.uint8]:
    """Which of ``grades`` equal parts of ``low..high`` each value is in, or is nearest to."""
    fraction = (values.astype(np.float64) - low) / ((high - low) or 1)
    return (fraction * grades).clip(0, grades - 1).astype(np.uint8)
