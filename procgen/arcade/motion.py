"""How the cameras move, so that what they are about to see can be made in good time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from procgen.arcade.view import View
from procgen.units import Rect

_EASING = 0.06  # seconds over which a camera's speed is averaged
_HELP_A_TILE = 0.006  # seconds that a draw may add to streaming for each tile traveled,
_MOST_HELP = 0.008  # and at most in one frame
_FAST_ZOOM = 2.0  # doublings a second


@dataclass
class Motion:
    """How one camera moves: in tiles a second, and in doublings of its zoom a second."""

    view: View
    x: float = 0
    y: float = 0
    zoom: float = 0

    def leads_to(self, view: View) -> bool:
        """Whether ``view`` can be this camera's next, and not another's or the end of a jump."""
        return self.view.size == view.size and self.view.tiles.contains(*view.anchor)

    def follow(self, view: View, delta_time: float) -> None:
        (x, y), before, self.view = view.anchor, self.view, view
        if delta_time > 0:
            ease = min(delta_time / _EASING, 1)
            zoomed = math.log2(view.pixels_per_tile / before.pixels_per_tile)
            self.x += ((x - before.anchor[0]) / delta_time - self.x) * ease
            self.y += ((y - before.anchor[1]) / delta_time - self.y) * ease
            self.zoom += (zoomed / delta_time - self.zoom) * ease

    @property
    def speed(self) -> float:
        """In tiles a second."""
        return math.hypot(self.x, self.y)

    @property
    def zooms_fast(self) -> bool:
        """Whether what is made for its view would be out of date by the time that it was ready."""
        return abs(self.zoom) >= _FAST_ZOOM

    def pages_a_second(self, lod: int) -> float:
        """How fast pages come into the ring around the view."""
        span, (_, _, width, height) = 1 << lod, self.view.tiles
        return (abs(self.x) * (height + 2 * span) + abs(self.y) * (width + 2 * span)) / span**2

    def swept(self, seconds: float, most: int) -> Rect:
        """The tiles that the view will pass over, if it goes at most ``most`` tiles each way."""
        x, y, width, height = self.view.tiles
        dx, dy = (round(min(max(speed * seconds, -most), most)) for speed in (self.x, self.y))
        return Rect(x + min(dx, 0), y + min(dy, 0), width + abs(dx), height + abs(dy))


def followed(motions: Sequence[Motion], views: Sequence[View], delta_time: float) -> list[Motion]:
    """Pair each view with its camera's motion, however many other views come and go."""
    unpaired, paired = list(motions), []
    for view in views:
        motion = next((one for one in unpaired if one.leads_to(view)), Motion(view))
        unpaired = [one for one in unpaired if one is not motion]
        motion.follow(view, delta_time)
        paired.append(motion)
    return paired


def help_due(motions: Sequence[Motion], delta_time: float) -> float:
    """Seconds that this frame's draw may spend on what lies ahead, if the budget is outrun."""
    speed = max((motion.speed for motion in motions), default=0)
    return min(speed * delta_time * _HELP_A_TILE, _MOST_HELP)
