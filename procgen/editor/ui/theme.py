"""The editor's colors and sizes. Sizes are in pixels."""

Rgb = tuple[int, int, int]

PANEL: Rgb = (27, 30, 37)
WELL: Rgb = (19, 21, 27)
RAISED: Rgb = (42, 47, 58)
HOVERED: Rgb = (55, 61, 75)
CHOSEN: Rgb = (44, 66, 102)
RULE: Rgb = (48, 53, 65)
TEXT: Rgb = (228, 232, 240)
DIM: Rgb = (150, 158, 174)
FAINT: Rgb = (116, 124, 141)
ACCENT: Rgb = (104, 168, 255)
GOOD: Rgb = (126, 211, 148)
WARNING: Rgb = (242, 192, 98)
BAD: Rgb = (255, 128, 120)

FONT = "Liberation Sans"
FONT_FILES = [
    f":system:fonts/ttf/Liberation/Liberation_Sans_{weight}.ttf" for weight in ("Regular", "Bold")
]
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
