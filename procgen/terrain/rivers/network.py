"""The endless river network, solved a region at a time."""

import numpy as np

from procgen.config.model import Rivers
from procgen.noise.seeds import derive
from procgen.terrain.jobs import Jobs, Steps
from procgen.terrain.rivers.courses import Courses, trace
from procgen.terrain.rivers.drainage import REACH, drain
from procgen.terrain.rivers.nodes import NodeGrid, Probe
from procgen.units import Rect

_APRON = REACH + 2  # nodes: a curve looks at its neighbors' drainage
_REGIONS_KEPT = 64
_STRAY = 3  # nodes: how far the middle of a channel can be from the square where it starts


class RiverNetwork:
    """Finds the stretches of river near any tiles.

    A region owns the stretches that start in it. Its size, in nodes, changes no result; the
    default makes the first region and its apron cover whole blocks of nodes.
    """

    def __init__(self, settings: Rivers, seed: int | str, probe: Probe, region: int = 76) -> None:
        self.settings = settings
        self._region = region
        key = derive(seed, "rivers", settings.salt)
        self._nodes = NodeGrid(key, settings.spacing, probe)
        self._regions = Jobs(self._solve, _REGIONS_KEPT)

    def near(self, rect: Rect) -> Steps[Courses]:
        """Every stretch whose channel or banks may touch a rectangle of tiles."""
        widest = int(self.settings.max_width)
        nodes = rect.grown(widest).in_units_of(self.settings.spacing).grown(_STRAY)
        # The origin is in the middle of a region, so that a game starts by solving one, not four.
        shifted = nodes._replace(x=nodes.x + self._region // 2, y=nodes.y + self._region // 2)
        parts = []
        for x, y in shifted.in_units_of(self._region).points():
            courses = yield from self._regions.steps(x, y)
            parts.append(courses.touching(rect))
        return Courses.joined(parts)

    def _solve(self, x: int, y: int) -> Steps[Courses]:
        side = self._region
        owned = Rect(x * side - side // 2, y * side - side // 2, side, side)
        window = owned.grown(_APRON)
        nodes = yield from self._nodes.window(window)
        yield
        drainage = yield from drain(nodes, self.settings.catchment)
        yield
        is_owned = np.zeros(nodes.wet.shape, np.bool_)
        is_owned[owned.slices_in(window)] = True
        return trace(self.settings, nodes, drainage, is_owned)
