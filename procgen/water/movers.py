"""Walkers, swimmers and boats: things that the game moves, and that stir the water."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from procgen.checks import above_zero, at_least_zero
from procgen.units import CELLS_PER_TILE, Bools, Doubles, Ints, Tile
from procgen.water.bed import PATCH_TILES, BedPatch
from procgen.water.bodies import Body, BodyRegistry, point
from procgen.water.clock import STEP_TIME
from procgen.water.slow_wakes import Places, SlowWakes
from procgen.water.sources import MAX_RADIUS, RippleSources, Splash

LONGEST_STRIDE = 1.0  # tiles; a move longer than this, plus a frame at top speed, is a teleport
TOP_SPEED = 30.0  # tiles a second
WAKE_DEPTH = 0.4  # standard drops: the hollow under a swimmer
WAKE_WIDTH = 1.5  # the hollow's radius, in body radii
WADING_WAKE = 0.12  # the part of the hollow that legs make
WADING_DEPTH = 0.5  # in water shallower than this, feet touch the bed
V_SPEED = 1.3  # in wave speeds; a slower body raises no V, and needs footsteps to be seen
WAKE_LAG = 0.25  # seconds over which a slow body's V follows its turns, starts and stops
LEAST_WAKE_SPEED = 0.05  # tiles a second
STROKE_SHARE = 0.35  # the part of a footstep's ring that a swimmer's stroke makes
FOOTSTEP_STRENGTH = 0.45  # standard drops
FOOTSTEP_RADIUS = 0.7  # tiles, at the least
FOOTSTEP_LENGTH = 1.0  # tiles
FOOTSTEP_TIME = 0.25  # seconds; the quickest that feet follow one another
FOOT_OFFSET = 0.4  # body radii to either side of the path
# The ripples of movers in one square keep some seven blocks awake, so the squares are limited.
SQUARE_TILES = 8
MOST_SQUARES = 128  # about what the pool holds
FEW_SQUARES = 48  # with movers in more, those out of sight make no ripples
VIEW_MARGIN = 12  # tiles around a view from which ripples reach it

# A place is the complex number x + iy, so that one column holds it.
MOVER = np.dtype(
    [
        ("goal", np.complex128),  # where the game last put it
        ("start", np.complex128),  # this frame's path
        ("end", np.complex128),
        ("stepped", np.complex128),  # where it was at the last step
        ("slow", np.complex128),  # its velocity of late, while it is slower than the waves
        ("tile", np.complex128),  # the one whose depths it carries, or NaN
        ("radius", np.float64),
        ("strength", np.float64),
        ("walked", np.float64),  # tiles since the last footstep
        ("rested", np.float64),  # seconds since the last footstep
        ("side", np.int8),  # of the last footstep: 1 or −1
        ("feet", np.bool_),
    ],
    align=True,
)
NEARBY = np.dtype([("depths", np.float32, (CELLS_PER_TILE, CELLS_PER_TILE))])


class Mover(Body):
    """Something that stirs the water as the game moves it. Make one with `Water.add_mover`."""

    @property
    def x(self) -> float:
        """Where it was last moved to, in tiles."""
        return float(self._registry.bodies["goal"].item(self._row).real)

    @property
    def y(self) -> float:
        """Where it was last moved to, in tiles."""
        return float(self._registry.bodies["goal"].item(self._row).imag)

    @property
    def strength(self) -> float:
        """How much it stirs the water. Settable: make it 0 in the middle of a jump."""
        return float(self._registry.bodies["strength"][self._row])

    @strength.setter
    def strength(self, strength: float) -> None:
        self._registry.bodies["strength"][self._row] = at_least_zero("strength", strength)

    def move_to(self, x: float, y: float) -> None:
        """Set its position at the end of this frame. A very long move counts as a teleport."""
        self._registry.bodies["goal"][self._row] = complex(*point(x, y))

    def jump_to(self, x: float, y: float) -> None:
        """Teleport it, leaving no trail."""
        place = complex(*point(x, y))
        for column in "goal", "start", "end", "stepped":
            self._registry.bodies[column][self._row] = place
        self._registry.bodies["slow"][self._row] = 0


class MoverRegistry(BodyRegistry[Mover]):
    """The state of every mover."""

    def __init__(self, sources: RippleSources) -> None:
        super().__init__(sources.surface.bed, MOVER, NEARBY)
        self._sources = sources

    def add(self, x: float, y: float, radius: float, strength: float, feet: bool) -> Mover:
        """Add a mover. One without feet is a boat's."""
        radius, strength = above_zero("radius", radius), at_least_zero("strength", strength)
        place = point(x, y)
        mover = self._append(
            Mover(), radius=min(radius, MAX_RADIUS), strength=strength, feet=feet,
            rested=FOOTSTEP_TIME, side=1, tile=np.nan,
        )  # fmt: skip
        mover.jump_to(*place)
        return mover

    def move(self, movers: Sequence[Mover], places: Places) -> Doubles:
        """Set many movers' goals, and return the depths there."""
        rows = np.array([mover._row for mover in movers if mover._registry is self], np.int64)
        if len(rows) != len(places):
            raise ValueError("each of movers must be in this water")
        self.bodies["goal"][rows] = places
        return self._depths(rows, places)

    def refresh_bed(self, patches: list[Tile]) -> None:
        """Have the movers on these patches read the bed again."""
        if patches and self:
            tiles = self.bodies["tile"][: len(self)]
            tiles[np.isin(_floor(tiles / PATCH_TILES), [complex(*p) for p in patches])] = np.nan

    def begin_frame(self, delta_time: float) -> None:
        """Lay each mover's path for a frame, to where the game has put it."""
        if not self:
            return
        bodies = self.bodies[: len(self)]
        start, end = bodies["start"], bodies["end"]
        start[:], end[:] = end, bodies["goal"]
        [jumped] = (np.abs(end - start) > LONGEST_STRIDE + TOP_SPEED * delta_time).nonzero()
        if len(jumped):
            start[jumped] = bodies["stepped"][jumped] = end[jumped]
            bodies["slow"][jumped] = 0

    def step(self, progress: float) -> None:
        """Go to the point of this frame's path on which a step falls."""
        if not self:
            return
        bodies = self.bodies[: len(self)]
        old = bodies["stepped"].copy()
        new = bodies["stepped"] = bodies["start"] + (bodies["end"] - bodies["start"]) * progress
        bodies["rested"] += STEP_TIME
        bodies["slow"] *= 1 - STEP_TIME / WAKE_LAG
        [rows] = ((new != old) & (bodies["strength"] > 0)).nonzero()
        if not len(rows):
            return
        depths = self._depths(rows, new[rows])
        wet = depths > 0
        bodies["walked"][rows[~wet]] = FOOTSTEP_LENGTH  # the first step into the water splashes
        if len(rows := rows[wet]):
            self._stir(rows, old[rows], new[rows], depths[wet])

    def slow_wakes(self) -> SlowWakes:
        """The movers that have lately been under way more slowly than the waves."""
        bodies = self.bodies[: len(self)]
        bodies = bodies[np.abs(bodies["slow"]) > LEAST_WAKE_SPEED]
        return SlowWakes(bodies["stepped"], bodies["slow"], bodies["radius"], bodies["strength"])

    def _depths(self, rows: Ints, places: Places) -> Doubles:
        """The depths at the movers' places: 0 for feet on a floor, which a boat passes under.

        The bed is read only for those that are in another tile than before.
        """
        tiles, carried = _floor(places), self._nearby["depths"]
        moved = tiles != self.bodies["tile"][rows]
        if moved.any():
            entering, entered = rows[moved], tiles[moved]
            columns = entering, *_xy(entered).astype(np.int64), self.bodies["feet"][entering]
            carried[entering] = [
                (BedPatch.open_depths if feet else BedPatch.tile_depths)(
                    self._patch_under(row, x, y), x, y
                )
                for row, x, y, feet in zip(*(c.tolist() for c in columns), strict=True)
            ]
            self.bodies["tile"][entering] = entered
        cells = ((places - tiles).view(np.float64) * CELLS_PER_TILE).astype(np.intp)
        cells = np.minimum(cells, CELLS_PER_TILE - 1)  # just under 0, the part may round up to 1
        depths: Doubles = carried[rows, cells[1::2], cells[::2]].astype(np.float64)
        return depths

    def _stir(self, rows: Ints, old: Places, new: Places, depths: Doubles) -> None:
        bodies, distance = self.bodies, np.abs(new - old)
        slow = distance < V_SPEED * STEP_TIME * self._sources.surface.rule.wave_speed(depths)
        feet, stirring = bodies["feet"][rows], self._choose_stirring(new)
        wading = feet & (depths < WADING_DEPTH)
        bodies["slow"][rows] += (new - old) * (slow & ~wading) / WAKE_LAG
        if (walking := wading | feet & slow).any():
            shares = np.where(wading, 1, STROKE_SHARE) * stirring
            self._walk(rows[walking], old[walking], new[walking], shares[walking])
        # However far a mover got between two steps, its wake's window stays small.
        longest = LONGEST_STRIDE + TOP_SPEED * STEP_TIME
        if (far := distance > longest).any():
            old[far] = new[far] + np.sign(old - new)[far] * longest
        rows, hollows = (
            rows[stirring],
            np.where(wading[stirring], WADING_WAKE * WAKE_DEPTH, WAKE_DEPTH),
        )
        self._sources.move_wakes(
            _xy(old[stirring]),
            _xy(new[stirring]),
            hollows * bodies["strength"][rows],
            bodies["radius"][rows] * WAKE_WIDTH,
        )

    def _choose_stirring(self, places: Places) -> Bools:
        """Which movers make ripples: as many as the pool has room for, nearest a view first."""
        if len(places) <= FEW_SQUARES:
            return np.ones(len(places), np.bool_)
        squares = _floor(places / SQUARE_TILES)
        if np.count_nonzero(np.diff(np.sort(squares))) < FEW_SQUARES:
            return np.ones(len(places), np.bool_)
        gaps = self._sources.surface.distance_to_views(places.real, places.imag)
        chosen = gaps <= VIEW_MARGIN
        order = np.flatnonzero(chosen)[np.argsort(gaps[chosen], kind="stable")]
        firsts = np.sort(np.unique(squares[order], return_index=True)[1])
        if len(firsts) > MOST_SQUARES:
            chosen &= np.isin(squares, squares[order[firsts[:MOST_SQUARES]]])
        return chosen

    def _walk(self, rows: Ints, old: Places, new: Places, shares: Doubles) -> None:
        """Take the footsteps that are due. ``shares`` of their strengths go into rings."""
        bodies, sources = self.bodies, self._sources
        walked = bodies["walked"][rows] = bodies["walked"][rows] + np.abs(new - old)
        # The margins keep rounding from deciding on which step a foot falls.
        due = (walked >= FOOTSTEP_LENGTH - 1e-6) & (bodies["rested"][rows] >= FOOTSTEP_TIME - 1e-6)
        if not len(rows := rows[due]):
            return
        bodies["walked"][rows] = bodies["rested"][rows] = 0
        bodies["side"][rows] *= -1
        radii, left = bodies["radius"][rows], 1j * np.sign((new - old)[due])
        feet = new[due] + left * bodies["side"][rows] * FOOT_OFFSET * np.minimum(radii, 1)
        columns = rows, feet, FOOTSTEP_STRENGTH * bodies["strength"][rows], radii, shares[due]
        for row, foot, strength, radius, share in zip(*(c.tolist() for c in columns), strict=True):
            if self._bed.depth_at(*(place := (foot.real, foot.imag)), under_floors=False):
                sources.splashes.append(Splash(*place, strength, True, self._handles[row]))
                if share:
                    width = max(radius * WAKE_WIDTH, FOOTSTEP_RADIUS)
                    sources.queue_drop(place, -strength * share, width)


def _xy(places: Places) -> Doubles:
    """The same places as ``[(x, y), n]``."""
    return np.array([places.real, places.imag])


def _floor(places: Places) -> Places:
    return np.floor(places.view(np.float64)).view(np.complex128)
