"""What floats over the map: the explanation of a tile, warnings, and the scale."""

from pathlib import Path
from typing import NamedTuple

from procgen.editor.chart import rounded_down
from procgen.editor.session import Session
from procgen.editor.ui import theme
from procgen.editor.ui.pen import Pen, width_of, wrapped
from procgen.editor.ui.theme import Rgb
from procgen.errors import Problem
from procgen.world.explain import Explanation

INSET = 12  # from the map's edge
PADDING = 12
LINE = 17
OPACITY = 236
CARD_WIDTH = 300
MOST_READINGS = 8
MOST_WARNINGS = 2
SCALE_BAR = 130  # pixels at most


class _Line(NamedTuple):
    text: str
    color: Rgb


def paint_explanation(
    pen: Pen, session: Session, explanation: Explanation, left: float, bottom: float
) -> None:
    """A card that says what a tile is, why, and what the fields are there."""
    config, right = session.preview.config, left + CARD_WIDTH - PADDING
    reasons = _reasons(explanation, session.rule)
    decisive = {name for biome in config.biomes for name, _ in biome.conditions}
    by_weight = sorted(explanation.readings, key=lambda reading: reading.field != session.field)
    readings = [one for one in by_weight if one.field in {session.field, *decisive}][:MOST_READINGS]
    height = 2 * PADDING + 22 + LINE * (len(reasons) + len(readings)) + 12
    x, y = left + PADDING, bottom - height + PADDING + 8
    pen.box(left, bottom - height, CARD_WIDTH, height, theme.WELL, 8, OPACITY)

    color = next(biome.color for biome in config.biomes if biome.name == explanation.biome)
    place = f"{explanation.x}, {explanation.y}"
    room = CARD_WIDTH - 2 * PADDING - 28 - pen.text(right, y, place, theme.DIM, 12, align=1)
    pen.box(x, y - 7, 14, 14, color, 3)
    pen.text(x + 21, y, explanation.biome, size=14, bold=True, room=room)
    y += 23
    for line in reasons:
        pen.text(x, y, line.text, line.color, 12, room=CARD_WIDTH - 2 * PADDING + 4)
        y += LINE
    pen.fill(x, y - 3, CARD_WIDTH - 2 * PADDING, 1, theme.RULE)
    y += 12
    for field, value, share in ((one.field, one.value, one.share) for one in readings):
        ink = theme.ACCENT if field == session.field else theme.DIM
        pen.text(x, y, field, ink, 12, room=150)
        pen.text(right - 56 * (share is not None), y, f"{value:.4g}", size=12, align=1)
        if share is not None:
            pen.text(right, y, f"{share:.1%}", theme.DIM, 12, align=1)
        y += LINE


def _reasons(explanation: Explanation, chosen: str | None) -> list[_Line]:
    """Why the winner won, what happened next, and why the chosen biome lost."""
    *losers, winner = explanation.trials
    owner = "" if winner.biome == explanation.biome else f"{winner.biome}: "
    told = [_Line(part, theme.TEXT) for part in f"{owner}{winner}".split("; ")[:4]]
    told += [_Line(str(change), theme.TEXT) for change in explanation.changes]
    told += [
        _Line(f"not {one.biome}: {one}", theme.WARNING) for one in losers if one.biome == chosen
    ]
    room = CARD_WIDTH - 2 * PADDING
    return [_Line(part, color) for text, color in told for part in wrapped(text, room, 12)[:3]]


def paint_warnings(pen: Pen, session: Session, map_width: float) -> None:
    """Why the file does not load, or else the rules that do nothing."""
    if session.trouble:
        problems = [_in_short(problem) for problem in session.trouble.problems]
        title, color = "The file has a mistake. This is its last good version.", theme.BAD
    else:
        problems = [finding.problem.message for finding in session.findings]
        count = len(problems)
        title = "One rule does nothing" if count == 1 else f"{count} rules do nothing"
        color = theme.WARNING
    if not problems:
        return
    width = min(map_width - 2 * INSET, 520)
    room = width - 2 * PADDING
    lines = [line for text in problems[:MOST_WARNINGS] for line in wrapped(text, room, 12)[:3]]
    if len(problems) > MOST_WARNINGS:
        lines.append(f"and {len(problems) - MOST_WARNINGS} more: see procgen check")
    pen.box(INSET, INSET, width, 2 * PADDING + LINE * (len(lines) + 1), theme.WELL, 8, OPACITY)
    x, y = INSET + PADDING, INSET + PADDING + 7
    pen.text(x, y, title, color, 12, bold=True, room=room)
    for index, line in enumerate(lines, 1):
        pen.text(x, y + 2 + LINE * index, line, size=12, room=room + 4)


def _in_short(problem: Problem) -> str:
    path = problem.path and Path(problem.path.name)
    return str(problem._replace(path=path, excerpt=""))


def paint_scale(pen: Pen, tiles_per_pixel: float, right: float, bottom: float) -> None:
    """A bar of a round number of tiles."""
    tiles = rounded_down(SCALE_BAR * tiles_per_pixel)
    label, length = f"{tiles:,.0f} tiles", round(tiles / tiles_per_pixel)
    width = length + width_of(label, theme.SMALL) + 28
    left, middle = round(right - width), bottom - 11
    pen.box(left, bottom - 22, width, 22, theme.WELL, 6, 200)
    pen.fill(left + 10, middle + 2, length, 1, theme.TEXT)
    for end in (0, length - 1):
        pen.fill(left + 10 + end, middle - 3, 1, 5, theme.TEXT)
    pen.text(right - 10, middle, label, size=theme.SMALL, align=1)
