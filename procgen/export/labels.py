"""The names of places on a map. All are laid out first, and then drawn strip by strip."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from procgen.export.legend import font_of
from procgen.export.shading import Pixels
from procgen.terrain import Feature
from procgen.units import Rect
from procgen.world import World

MAX_STEP = 8  # the coarsest map with labels: past it, no lakes or lesser rivers are planned
PIECE_SIDE = 2048  # tiles whose features are listed at a time
SHORTEST_RIVER = 200  # pixels of its course in view, for a river to be named
RIVER_PLACES = 7  # along its course, tried for its name
HALO = (24, 28, 34)
GAP = 3  # pixels around a label that no other may enter
DOT = 3  # pixels: the radius of the mark on a place


class Style(NamedTuple):
    """How a kind of feature is labeled."""

    ink: tuple[int, int, int]
    size: int  # pixels
    max_step: int  # listing them plans each one, which costs too much on a coarser map


STYLES = {  # the first have the first claim to room
    "village": Style((255, 248, 226), 15, 4),
    "dungeon": Style((255, 205, 150), 15, 2),
    "lake": Style((205, 238, 255), 13, MAX_STEP),
    "river": Style((170, 222, 250), 12, MAX_STEP),
}

Pixel = tuple[int, int]  # from the top left


class Label(NamedTuple):
    """A name, the pixels that it takes from the top left, and the place that it marks, if any."""

    text: str
    kind: str
    box: Rect
    dot: Pixel | None


class Labels:
    """The labels of one map. None overlaps another or the edge; a name with no room is left out."""

    def __init__(self, world: World, rect: Rect, step: int, scale: int) -> None:
        if step > MAX_STEP:
            raise ValueError(f"a map has labels up to step {MAX_STEP}, got step {step}")
        self._world, self._ground, self._step = world, rect.stretched(step), step
        self._zoom = scale / step  # pixels to a tile
        self._frame = Rect(0, 0, rect.width * scale, rect.height * scale)
        self._fonts = {kind: font_of(style.size) for kind, style in STYLES.items()}
        self._taken: list[Rect] = []
        self.placed: list[Label] = []
        for kind in (kind for kind, style in STYLES.items() if step <= style.max_step):
            for title, places in self._rivers() if kind == "river" else self._places(kind):
                self._place(" ".join(title.split()), kind, places)

    def drawn_on(self, strip: Pixels, top: int) -> Pixels:
        """A strip of the map that starts at row ``top``, with its part of every label."""
        image = Image.fromarray(strip)
        draw, view = ImageDraw.Draw(image), Rect(0, top, *image.size).grown(3 * (DOT + GAP))
        for text, kind, box, dot in (one for one in self.placed if one.box.overlap(view)):
            ink, font = STYLES[kind].ink, self._fonts[kind]
            if dot:
                draw.circle((dot[0], dot[1] - top), DOT + 1, ink, HALO, 2)
            left, upper, _, _ = font.getbbox(text, stroke_width=2)
            place = box.x - left, box.y - upper - top
            draw.text(place, text, ink, font, stroke_width=2, stroke_fill=HALO)
        return np.asarray(image)

    def _titled(self, kind: str) -> Iterator[Feature]:
        """Each feature of a kind that has a title, and its anchor on the map."""
        for piece in self._ground.pieces(PIECE_SIDE):
            found = self._world.terrain.features(piece, kind)
            yield from (one for one in found if one.title and piece.contains(*_middle(one)))

    def _places(self, kind: str) -> Iterator[tuple[str, list[Rect]]]:
        """The largest first. A lake takes its own pixels, and any other place those of its dot."""
        features = sorted(self._titled(kind), key=lambda one: -one.bounds.width * one.bounds.height)
        places = []
        for one in features:
            mark = Rect.around(*self._pixel(one), DOT)
            if kind == "lake":
                width, height = (int(side * self._zoom) + 1 for side in one.bounds[2:])
                mark = Rect(mark.x + DOT - width // 2, mark.y + DOT - height // 2, width, height)
            else:
                self._taken.append(mark)
            places.append((str(one.title), [mark]))
        return iter(places)

    def _rivers(self) -> Iterator[tuple[str, list[Rect]]]:
        """Each name once, the widest river's first, with places from its middle outward."""
        stretches, lengths = defaultdict(list), defaultdict[str, float](float)
        for one in self._titled("river"):
            stretches[one.title].append((one.data["width"], self._pixel(one)))
            lengths[str(one.title)] += self._zoom * np.hypot(*np.diff(one.path, axis=0).T).sum()
        for title in sorted(lengths, key=lambda title: (-max(stretches[title])[0], title)):
            if lengths[title] >= SHORTEST_RIVER:
                course = [pixel for _, pixel in sorted(stretches[title])]  # it widens as it goes
                parts = sorted(range(RIVER_PLACES), key=lambda n: abs(n - RIVER_PLACES // 2))
                spots = (course[len(course) * (n + 1) // (RIVER_PLACES + 1)] for n in parts)
                yield title, [Rect(*spot, 1, 1) for spot in spots]

    def _pixel(self, feature: Feature) -> Pixel:
        (x, y), ground = _middle(feature), self._ground
        across, down = x + 0.5 - ground.x, ground.top - y - 0.5
        return int(across * self._zoom), int(down * self._zoom)

    def _place(self, text: str, kind: str, marks: list[Rect]) -> None:
        """Put a name beside the first mark that has room, or on a lake that is wide enough."""
        left, upper, right, lower = map(int, self._fonts[kind].getbbox(text, stroke_width=2))
        width, height = right - left, lower - upper
        for mark in marks:
            x, y = mark.middle[0] - width // 2, mark.middle[1] - height // 2
            corners = [(x, y)] if kind == "lake" and mark.width > width else []
            corners += [(x, mark.y - GAP - height), (x, mark.top + GAP)]
            corners += [(mark.right + GAP, y), (mark.x - GAP - width, y)]
            for box in (Rect(*corner, width, height) for corner in corners):
                room = box.grown(GAP)
                if self._frame.overlap(box) == box and not any(map(room.overlap, self._taken)):
                    dot = None if kind in ("lake", "river") else mark.middle
                    self._taken.append(box)
                    self.placed.append(Label(text, kind, box, dot))
                    return


def _middle(feature: Feature) -> tuple[int, int]:
    """The tile that a label points to. A village's anchor is its square, and a river's is on it."""
    return feature.bounds.middle if feature.kind in ("lake", "dungeon") else (feature.x, feature.y)
