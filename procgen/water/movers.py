"""Walkers, swimmers and boats: things that the game moves, and that stir the water."""

import math

from procgen.checks import above_zero, at_least_zero
from procgen.units import Point, tile_at
from procgen.water.clock import STEP_TIME
from procgen.water.sources import RippleSources, Splash

LONGEST_STRIDE = 1.0  # tiles; a move longer than this, plus a frame at top speed, is a teleport
TOP_SPEED = 30.0  # tiles a second
WAKE_DEPTH = 0.4  # standard drops: the hollow under a swimmer
WAKE_WIDTH = 1.5  # the hollow's radius, in body radii
WADING_WAKE = 0.12  # the part of the hollow that legs make
WADING_DEPTH = 0.5  # in water shallower than this, feet touch the bed
V_SPEED = 1.3  # in wave speeds; a slower body leaves no V, and needs footsteps to be seen
FOOTSTEP_STRENGTH = 0.45  # standard drops
FOOTSTEP_RADIUS = 0.7  # tiles, at the least
FOOTSTEP_LENGTH = 1.0  # tiles
FOOTSTEP_TIME = 0.25  # seconds; the quickest that feet follow one another
FOOT_OFFSET = 0.4  # body radii to either side of the path


class Mover:
    """Something that stirs the water as the game moves it. Make one with `Water.add_mover`."""

    def __init__(self, x: float, y: float, radius: float, strength: float, feet: bool) -> None:
        self._radius = above_zero("radius", radius)
        self.strength = strength
        self._feet = feet
        self._walked = 0.0  # tiles since the last footstep
        self._rested = FOOTSTEP_TIME  # seconds since the last footstep
        self._side = 1
        self.jump_to(x, y)

    @property
    def x(self) -> float:
        """Where it was last moved to, in tiles."""
        return self._goal[0]

    @property
    def y(self) -> float:
        """Where it was last moved to, in tiles."""
        return self._goal[1]

    @property
    def strength(self) -> float:
        """How much it stirs the water. Settable: make it 0 in the middle of a jump."""
        return self._strength

    @strength.setter
    def strength(self, strength: float) -> None:
        self._strength = at_least_zero("strength", strength)

    def move_to(self, x: float, y: float) -> None:
        """Say where it is at the end of this frame. A move too long to have swum is a teleport."""
        self._goal = point(x, y)

    def jump_to(self, x: float, y: float) -> None:
        """Teleport it, however short the way, and leave no trail."""
        self.move_to(x, y)
        self._start = self._end = self._stepped = self._goal

    def _begin_frame(self, delta_time: float) -> None:
        self._start, self._end = self._end, self._goal
        longest = LONGEST_STRIDE + TOP_SPEED * delta_time
        if math.dist(self._start, self._end) > longest:
            self.jump_to(*self._goal)

    def _step(self, progress: float, sources: RippleSources) -> None:
        """Go to the point of this frame's path on which a step falls."""
        (x, y), (end_x, end_y) = self._start, self._end
        old = self._stepped
        new = self._stepped = x + (end_x - x) * progress, y + (end_y - y) * progress
        self._rested += STEP_TIME
        if new == old or not self.strength:
            return
        depth = sources.surface.bed.depth_at(*new)
        if not depth:
            self._walked = FOOTSTEP_LENGTH  # the first step into the water splashes
            return
        hollow = WAKE_DEPTH * self.strength
        distance = math.dist(old, new)
        slow = distance < V_SPEED * sources.surface.rule.wave_speed(depth) * STEP_TIME
        if self._feet and (slow or depth < WADING_DEPTH):
            self._walk(old, new, distance, sources)
        if self._feet and depth < WADING_DEPTH:
            hollow *= WADING_WAKE
        sources.move_wake(old, new, hollow, self._radius * WAKE_WIDTH)

    def _walk(self, old: Point, new: Point, distance: float, sources: RippleSources) -> None:
        self._walked += distance
        # The margins keep rounding from deciding on which step a foot falls.
        if self._walked < FOOTSTEP_LENGTH - 1e-6 or self._rested < FOOTSTEP_TIME - 1e-6:
            return
        self._walked = self._rested = 0.0
        self._side = -self._side
        aside = self._side * FOOT_OFFSET * min(self._radius, 1) / distance
        foot = new[0] - (new[1] - old[1]) * aside, new[1] + (new[0] - old[0]) * aside
        strength = FOOTSTEP_STRENGTH * self.strength
        if sources.drop(foot, -strength, max(self._radius * WAKE_WIDTH, FOOTSTEP_RADIUS)):
            sources.splashes.append(Splash(*foot, strength, True, self))


def point(x: float, y: float) -> Point:
    """A place inside the world, as floats. One NaN would spread over the whole surface."""
    tile_at(x, y)
    return float(x), float(y)
