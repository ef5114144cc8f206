"""The pictures of the interface. Each is painted when it is first asked for, and then kept."""

from functools import cache, lru_cache
from textwrap import wrap

from arcade import Texture

from demo_game.art.icons import icon
from demo_game.rules.item import Item
from demo_game.ui.canvas import (
    ALARM,
    BROWN,
    DARK,
    DIM,
    GLASS,
    GOLD,
    RAISED,
    SOLID,
    TEXT,
    Canvas,
    Color,
    shortened,
    text_width,
    texture_of,
    wrapped,
)

CONTROLS = (
    ("W A S D", "Walk, or use the arrows"),
    ("Shift", "Run"),
    ("Click", "Throw; hold for more power"),
    ("1-7", "Choose what to hold"),
    ("E", "Boat, stairs and ladders"),
    ("Wheel", "Zoom"),
    ("M", "Map"),
    ("R", "Rain"),
    ("N", "Wait for night or morning"),
    ("Esc", "Pause, or try another world"),
    ("F2", "Edit this world's rules, live"),
    ("F3", "Frame time and counts"),
    ("F4", "Quality"),
    ("H", "Hide or show this"),
)
SLOT, SLOT_GAP = 48, 6  # points
ERRAND_WIDTH, SPEECH_WIDTH = 290, 254  # points; the second is of the text alone
PROBLEM_COLUMNS, LETTER = 92, 7.6  # the last in points
ERROR_ROWS, WARNING_ROWS = 12, 5  # warnings must not hide the hero, or the world that just changed


@cache
def controls() -> Texture:
    """The list of keys."""
    canvas = Canvas(300, 20 + 24 * len(CONTROLS), GLASS)
    for row, (keys, meaning) in enumerate(CONTROLS):
        x, y = 14.0, 22 + 24 * row
        for key in keys.split():
            x += canvas.key(x, y, key) + 2
        canvas.text(112, y, meaning, 13)
    return texture_of(canvas.image)


@lru_cache(maxsize=16)
def key_hints(*hints: tuple[str, str]) -> Texture:
    """A row of keys, each with a word."""
    widths = [max(text_width(k, 11) + 11, 19) + text_width(word, 12) + 18 for k, word in hints]
    canvas, x = Canvas(sum(widths) + 8, 30, GLASS, 10), 8.0
    for (key, word), width in zip(hints, widths, strict=True):
        canvas.text(x + canvas.key(x, 15, key) + 6, 15, word, 12)
        x += width
    return texture_of(canvas.image)


@lru_cache(maxsize=16)
def prompt(keys: str, text: str) -> Texture:
    """Keys to press, and what for."""
    widths = [max(text_width(key, 11) + 11, 19) + 2 for key in keys.split()]
    canvas, x = Canvas(sum(widths) + text_width(text, 16) + 36, 38, SOLID, 14), 12.0
    for key in keys.split():
        x += canvas.key(x, 19, key) + 2
    canvas.text(x + 8, 19, text, 16, GOLD)
    return texture_of(canvas.image)


@lru_cache(maxsize=4)
def errand(title: str, text: str) -> Texture:
    """What the player is to do."""
    lines = wrapped(shortened(text, 200), 13, ERRAND_WIDTH - 28)
    canvas = Canvas(ERRAND_WIDTH, 42 + 18 * len(lines), GLASS)
    canvas.text(14, 20, title, 15, GOLD)
    for index, line in enumerate(lines):
        canvas.text(14, 42 + 18 * index, line, 13)
    return texture_of(canvas.image)


@lru_cache(maxsize=8)
def speech(speaker: str, *paragraphs: str) -> Texture:
    """What someone says, on paper."""
    lines = [row for text in paragraphs for row in wrapped(shortened(text, 200), 15, SPEECH_WIDTH)]
    width = max(text_width(line, 15) for line in (speaker, *lines)) + 36
    canvas = Canvas(width, 36 + 20 * len(lines), (*TEXT, 244))
    canvas.text(18, 17, speaker, 12, BROWN)
    for index, line in enumerate(lines):
        canvas.text(18, 37 + 20 * index, line, 15, DARK)
    return texture_of(canvas.image)


@cache
def bubble() -> Texture:
    """The mark over the head of whoever is talking."""
    canvas = Canvas(30, 24)
    canvas.box(0, 0, 30, 18, TEXT, 8)
    canvas.box(12, 16, 6, 7, TEXT, 3)
    for x in 7, 13, 19:
        canvas.box(x, 7, 4, 4, DARK, 2)
    return texture_of(canvas.image)


@lru_cache(maxsize=16)
def hotbar(items: tuple[Item, ...], chosen: Item) -> Texture:
    """A slot for each item."""
    canvas = Canvas(len(items) * (SLOT + SLOT_GAP), SLOT + SLOT_GAP)
    for index, item in enumerate(items):
        x, y = (index + 0.5) * SLOT_GAP + index * SLOT, SLOT_GAP / 2
        if item is chosen:
            canvas.box(x - 3, y - 3, SLOT + 6, SLOT + 6, SOLID, 14)
            canvas.box(x, y, SLOT, SLOT, RAISED, 11)
            canvas.frame(x - 1, y - 1, SLOT + 2, GOLD, 12)
        else:
            canvas.box(x, y, SLOT, SLOT, GLASS, 11)
        side = 28 if item.is_thrown else 32
        canvas.picture(x + SLOT / 2 + 1, y + SLOT / 2 + 2, icon(item.value), side)
        canvas.text(x + 6, y + 10, str(index + 1), 10, GOLD if item is chosen else DIM)
    return texture_of(canvas.image)


@lru_cache(maxsize=4)
def tally(*entries: tuple[str, str, str]) -> Texture:
    """A row of scores, each an icon's name, a number and a word."""
    widths = [48 + max(text_width(score, 17), text_width(word, 10)) for _, score, word in entries]
    canvas, x = Canvas(sum(widths) + 8, 46, GLASS), 6.0
    for (name, score, word), width in zip(entries, widths, strict=True):
        canvas.picture(x + 18, 23, icon(name), 22 if name == "skipping_stone" else 30)
        canvas.text(x + 37, 16, score, 17)
        canvas.text(x + 37, 33, word, 10, DIM)
        x += width
    return texture_of(canvas.image)


@lru_cache(maxsize=32)
def pill(text: str, color: Color = TEXT, size: int = 14) -> Texture:
    """One line on a dark ground."""
    text, height = shortened(text, 110), 2 * size + 2
    canvas = Canvas(text_width(text, size) + 2 * size, height, GLASS, height // 2)
    canvas.text(canvas.width / 2, height / 2, text, size, color, "m")
    return texture_of(canvas.image)


@lru_cache(maxsize=256)
def caption(text: str, size: int = 13, color: Color = TEXT) -> Texture:
    """Outlined text, to lie on the world itself or on a map."""
    text = shortened(text, 40)
    canvas = Canvas(text_width(text, size) + 10, 1.3 * size + 8)
    canvas.text(canvas.width / 2, canvas.height / 2, text, size, color, "m", edge=DARK)
    return texture_of(canvas.image)


@lru_cache(maxsize=2)
def problem(text: str, is_error: bool) -> Texture:
    """A config's error or warnings, in even columns so that carets stand under the mistake."""
    rows = [
        row
        for line in text.expandtabs(1).splitlines()
        for row in ([line[:PROBLEM_COLUMNS]] if line[:1] == " " else wrap(line, PROBLEM_COLUMNS))
    ]
    most = ERROR_ROWS if is_error else WARNING_ROWS
    if len(rows) > most:
        rows[most - 1 :] = ["... The rest is in the terminal."]
    title = "The old world goes on until this is mended" if is_error else "Loaded, with warnings"
    color = ALARM if is_error else GOLD
    widths = (LETTER * len(row) if row[:1] == " " else text_width(row, 14) for row in rows)
    canvas = Canvas(max(text_width(title, 15), *widths) + 44, 50 + 18 * len(rows), SOLID)
    canvas.box(10, 12, 3, canvas.height - 24, color, 1)
    canvas.text(22, 22, title, 15, color)
    for index, row in enumerate(rows):
        y = 48 + 18 * index
        if row[:1] != " ":
            canvas.text(22, y, row, 14)
            continue
        for column, letter in enumerate(row):
            canvas.text(26 + column * LETTER, y, letter, 13, color if letter == "^" else DIM, "m")
    return texture_of(canvas.image)


@cache
def mark(name: str, side: int) -> Texture:
    """An icon by itself."""
    canvas = Canvas(side, side)
    canvas.picture(side / 2, side / 2, icon(name), side)
    return texture_of(canvas.image)


@cache
def outline(side: int, radius: float, color: Color, thickness: float = 2) -> Texture:
    """A ring, a dot or a square, with a dark edge to show on any ground."""
    canvas = Canvas(side + 2, side + 2)
    canvas.frame(0, 0, side + 2, (*DARK, 110), radius + 1, thickness + 2)
    canvas.frame(1, 1, side, color, radius, thickness)
    return texture_of(canvas.image)
