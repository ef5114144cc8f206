"""Bend the links that carry enough water into smooth, winding curves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from procgen.config.land import Rivers
from procgen.terrain.masks import grown
from procgen.terrain.plans import Steps
from procgen.terrain.stages.rivers.crowding import REACH, crowded, plain_curves
from procgen.terrain.stages.rivers.drainage import Drainage
from procgen.terrain.stages.rivers.nodes import Nodes
from procgen.terrain.stages.rivers.trunks import CELL
from procgen.units import Bools, Doubles, Floats, Ints, Point, Rect, Tile

PIECES = 8  # straight pieces to a curve
BANK_WIDTH = 1.5  # tiles
_ALONG = np.arange(PIECES + 1) / PIECES
_BROOK_WIDTH = 1.5  # tiles: over √2, so that its tiles still join side to side
_POOL_RADIUS = 1.9  # tiles, at a spring
_WIDEST_FROM = 150  # cells that drain through a great river where it stops widening
_FORD_LINKS = 5  # one in so many has a ford, until the river is twice as wide as `deep_from`
_TIGHTEST = 3.0  # tiles: the radius past which a great river's bends grow gentler
_FULL_SWING = 1.5  # tangent of the angle by which `meander: 1` turns a river aside at a node


@dataclass(frozen=True)
class RiverSegment:
    """One stretch of river. The next one downstream starts at this one's end.

    Attributes:
        start: The tile in midstream where it begins.
        end: The tile where it joins the next stretch, or meets standing water.
        width: Its width at the start, in tiles. The next is never narrower.
        start_level: The height of the water at the start, in the units of ``elevation``.
        end_level: The height at the end, which is never greater.
        course: Points along the middle of the channel as it winds from start to end.
    """

    start: Tile
    end: Tile
    width: float
    start_level: float
    end_level: float
    course: tuple[Point, ...] = field(repr=False)


class Courses(NamedTuple):
    """Many stretches of river, as arrays with a row for each."""

    start: Ints  # [n, 2] tile
    points: Floats  # [n, PIECES + 1, 2] from `start`, so as exact far away as at the origin
    radius: Floats  # [n, PIECES + 1] half the width at each point
    width: Floats  # [n] at the start, but for the pool of a spring
    source: Ints  # [n, 2] a tile that all the stretches of one river share, if rivers have names
    is_deep: Bools  # [n] it has a deep middle
    levels: Floats  # [n, 2] at the start and at the end
    is_mouth: Bools  # [n] it ends in standing water
    low: Ints  # [n, 2] the lower-left tile of a box around the channel and its banks
    high: Ints  # [n, 2] the upper-right one

    @staticmethod
    def joined(parts: Sequence[Courses]) -> Courses:
        """All the stretches of several sets."""
        return (
            parts[0] if len(parts) == 1 else Courses(*map(np.concatenate, zip(*parts, strict=True)))
        )

    def select(self, rows: Ints) -> Courses:
        """Some of the stretches."""
        return Courses._make(column[rows] for column in self)

    def touching(self, rect: Rect) -> Courses:
        """The stretches whose box overlaps a rectangle of tiles."""
        low, high = self.low.T, self.high.T
        across = (low[0] < rect.right) & (high[0] >= rect.x)
        rows = np.flatnonzero(across & (low[1] < rect.top) & (high[1] >= rect.y))
        return self.select(rows)

    def crossing(self, rect: Rect) -> Courses:
        """As `touching`, but slower and closer: by a box around each straight piece."""
        tail, head, radius = self.points[:, :-1], self.points[:, 1:], self.radius[:, :-1, None]
        origin = (self.start - (rect.x, rect.y))[:, None]
        low, high = np.minimum(tail, head) - radius, np.maximum(tail, head) + radius
        overlaps = (origin + high >= 0) & (origin + low <= (rect.width - 1, rect.height - 1))
        return self.select(np.flatnonzero((overlaps[..., 0] & overlaps[..., 1]).any(axis=1)))

    def segments(self) -> list[RiverSegment]:
        """The stretches as records, ordered by their start."""
        columns, found = (self.start, self.points, self.width, self.levels), []
        for (x, y), points, width, levels in zip(*(c.tolist() for c in columns), strict=True):
            end = x + round(points[-1][0]), y + round(points[-1][1])
            course = tuple((x + 0.5 + dx, y + 0.5 + dy) for dx, dy in points)
            found.append(RiverSegment((x, y), end, width, levels[0], levels[1], course))
        return sorted(found, key=lambda segment: segment.start)


def trace(
    settings: Rivers,
    nodes: Nodes,
    drainage: Drainage,
    owned: Bools,
    sources: Ints | None,
    may_cross: bool,
) -> Steps[Courses]:
    """Make a curve of each river link that starts at an ``owned`` node.

    Reach: two nodes, or three if the curves may not cross.
    """
    downstream, upstream, links, catchment, is_river, level = drainage
    tiles = np.stack([nodes.x.ravel(), nodes.y.ravel()], axis=1)

    def heading(node: Ints) -> Doubles:
        """The way a river runs through a node, swung left and right at alternate nodes."""
        along = _unit(tiles[downstream[node]] - tiles[upstream[node]])
        chance = (nodes.bits.ravel()[node] >> 24) / 255
        swing = settings.meander * _FULL_SWING * (0.25 + 0.75 * chance) * (links[node] % 2 * 2 - 1)
        if settings.great:
            swing *= np.minimum(_TIGHTEST / radius(node), 1)
        return _unit(along + swing[:, None] * along[:, ::-1] * (-1, 1))

    def radius(node: Ints) -> Doubles:
        return widths(settings, catchment[node]) / 2

    first = np.flatnonzero(is_river & (owned if may_cross else grown(owned, REACH)).ravel())
    last = downstream[first]
    chord = (tiles[last] - tiles[first]).astype(np.float64)
    is_mouth = links[last] == 0
    # A main stem runs on smoothly into the next stretch. A tributary just arrives.
    runs_on = ~is_mouth & (upstream[last] == first)
    points = _hermite(
        chord, heading(first), np.where(runs_on[:, None], heading(last), _unit(chord))
    )
    if not may_cross:
        start, ends, spacing = tiles[first], np.stack([first, last], axis=1), settings.spacing
        plain = plain_curves(start, tiles[last], spacing, _ALONG)
        yield
        no_room = yield from crowded(ends, owned.shape[1], start, points, plain, spacing)
        points[no_room] = plain[no_room]
        yield
    widening = np.where(runs_on, radius(last) - radius(first), 0)
    radii = radius(first)[:, None] + widening[:, None] * _ALONG

    width = 2 * radii[:, 0]
    if settings.taper:
        is_fed = np.zeros(len(downstream), np.bool_)
        is_fed[downstream[is_river]] = True
        radii[~is_fed[first], 0] = np.maximum(radii[~is_fed[first], 0], _POOL_RADIUS)
    is_ford = (nodes.bits.ravel()[first] >> 18) % _FORD_LINKS == 0
    is_deep = width >= settings.deep_from * (1 + is_ford)

    margin = radii[:, :, None] + BANK_WIDTH
    courses = Courses(
        start=tiles[first],
        points=points.astype(np.float32),
        radius=radii.astype(np.float32),
        width=width.astype(np.float32),
        source=(tiles if sources is None else sources)[first],
        is_deep=is_deep & (settings.deep is not None),
        levels=np.stack([level[first], level[last]], axis=1),
        is_mouth=is_mouth,
        low=tiles[first] + np.floor((points - margin).min(axis=1)).astype(np.int64),
        high=tiles[first] + np.ceil((points + margin).max(axis=1)).astype(np.int64),
    )
    return courses.select(np.flatnonzero(owned.take(first)))


def widths(settings: Rivers, catchment: Ints) -> Doubles:
    """How wide a river is, in tiles, where so many nodes drain through it."""
    width = settings.width * np.sqrt(catchment / settings.catchment)
    least = _BROOK_WIDTH if settings.taper else settings.width
    if settings.great:
        cells = catchment / (CELL * CELL)
        growth = np.sqrt(np.minimum(np.maximum(cells - 1, 0) / _WIDEST_FROM, 1))
        great = settings.max_width + (settings.great.max_width - settings.max_width) * growth
        return np.where(cells > 1, great, np.maximum(np.minimum(width, settings.max_width), least))
    return np.asarray(np.maximum(np.minimum(width, settings.max_width), least))


def _hermite(chord: Doubles, leaving: Doubles, arriving: Doubles) -> Doubles:
    """Points on the cubics from (0, 0) to ``chord`` that leave and arrive in given directions."""
    t = _ALONG[:, None]
    rest = 1 - t
    length = _length(chord)[:, None]
    bend = t * rest * (rest * leaving[:, None] - t * arriving[:, None]) * length
    points: Doubles = t * t * (3 - 2 * t) * chord[:, None] + bend
    return points


def _length(vectors: Doubles | Ints) -> Doubles:
    x, y = vectors[:, :1], vectors[:, 1:]
    return np.sqrt(x * x + y * y)


def _unit(vectors: Doubles | Ints) -> Doubles:
    return vectors / np.maximum(_length(vectors), 1e-9)
