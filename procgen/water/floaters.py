"""Floating bodies as a game sees them: one small handle to each row of the `Drift` table."""

from collections.abc import Callable

from procgen.water.drift import Drift
from procgen.water.movers import Mover
from procgen.water.surface import Surface


class Floater:
    """Something that floats. Make one with `Water.add_floater`.

    Ripples and rivers carry it, unless it is steered. On land it lies still.
    """

    def __init__(
        self, drift: Drift, row: int, hull: Mover | None, follow_world: Callable[[], None]
    ) -> None:
        self._drift = drift
        self._row = row
        self._hull = hull
        self._follow_world = follow_world

    @property
    def x(self) -> float:
        """Where it is, in tiles."""
        return self._coordinate(0)

    @property
    def y(self) -> float:
        """Where it is, in tiles."""
        return self._coordinate(1)

    @property
    def bob(self) -> float:
        """The height of the water under it, in standard drops."""
        return float(self._drift.bodies["bob"][self._row])

    @property
    def tilt(self) -> float:
        """How far it leans, in degrees clockwise, as a sprite's ``angle`` counts them."""
        return float(self._drift.bodies["tilt"][self._row])

    @property
    def afloat(self) -> bool:
        """Whether it is on water."""
        self._follow_world()
        return self._drift.afloat(self._row)

    def move_to(self, x: float, y: float) -> None:
        """Put it somewhere. A steered one leaves a wake on the way, as a `Mover` does."""
        self._follow_world()
        self._drift.place(self._row, x, y)
        if self._hull:
            self._hull.move_to(x, y)

    def _coordinate(self, axis: int) -> float:
        bodies, where = self._drift.bodies, (self._row, axis)
        return float(bodies["tile"][where] + bodies["offset"][where])


class Fleet:
    """Keeps each `Floater` pointing at its row of the table."""

    def __init__(self, surface: Surface, follow_world: Callable[[], None]) -> None:
        self.drift = Drift(surface)
        self._follow_world = follow_world
        self._floaters: list[Floater] = []

    def launch(self, x: float, y: float, radius: float, steered: bool) -> Floater:
        """Add a floater."""
        hull = Mover(x, y, radius, strength=1, feet=False) if steered else None
        row = self.drift.add(x, y, radius, steered)
        self._floaters.append(Floater(self.drift, row, hull, self._follow_world))
        return self._floaters[row]

    def drop(self, x: float, y: float, radius: float) -> Floater:
        """Add a floater that has just fallen in."""
        floater = self.launch(x, y, radius, steered=False)
        self.drift.shelter(floater._row)
        return floater

    def remove(self, floater: Floater) -> None:
        """Take a floater out, if it is in. It keeps its place, in a table that is never stepped."""
        if floater._drift is not self.drift:
            return
        row, last = floater._row, self._floaters.pop()
        if last is not floater:
            self._floaters[row], last._row = last, row
        floater._drift, floater._row = self.drift.take(row), 0
