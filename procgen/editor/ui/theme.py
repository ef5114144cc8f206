"""The editor's colors and sizes. Sizes are in pixels."""

from procgen.art.palette import RGB

PANEL: RGB = (27, 30, 37)
WELL: RGB = (19, 21, 27)
RAISED: RGB = (42, 47, 58)
HOVERED: RGB = (55, 61, 75)
CHOSEN: RGB = (44, 66, 102)
RULE: RGB = (48, 53, 65)
TEXT: RGB = (228, 232, 240)
DIM: RGB = (150, 158, 174)
FAINT: RGB = (116, 124, 141)
ACCENT: RGB = (104, 168, 255)
GOOD: RGB = (126, 211, 148)
WARNING: RGB = (242, 192, 98)
BAD: RGB = (255, 128, 120)

FONT = "Liberation Sans"  # it comes with arcade, so it looks the same everywhere
SMALL, NORMAL, LARGE = 11, 13, 15

PADDING = 14
RADIUS = 5
ROW = 21
HEADING = 34
TOOLBAR = 46
STATUS_BAR = 28
LEFT_PANEL = 276
RIGHT_PANEL = 224
HISTOGRAM = 200
