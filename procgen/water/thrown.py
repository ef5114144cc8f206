"""Thrown things: their arcs, and what happens where they come down."""

import math
from typing import Literal, NamedTuple

from procgen.units import WORLD_LIMIT, Point
from procgen.water.clock import Clock
from procgen.water.floaters import Floater, FloaterRegistry
from procgen.water.sources import DROP_RADIUS, RippleSources, Splash

Kind = Literal["stone", "skipping", "floating"]
State = Literal["flying", "sinking", "sunk", "floating", "landed"]

GRAVITY = 20.0  # tiles a second squared
LAUNCH_SLOPES = {
    "stone": 0.7,
    "skipping": 0.25,
    "floating": 0.9,
}  # upward over forward speed, at release
SHORTEST_FLIGHT = 0.2  # seconds
SLOWEST_THROW, FASTEST_THROW = 1e-6, 100.0  # tiles a second
MAX_SIZE = 100.0  # the size past which a splash grows no more
STANDARD_SPEED = 2.5  # tiles a second at which a stone of size 1 would make a standard drop
SKIP_SPEED = 7.5  # tiles a second; a flat stone that is slower goes under
SKIP_LOSS = 0.14  # the part of its speed that a skip takes
SKIP_SLOPE = 0.14
SKIP_SPLASH = 0.35  # of a plunge's strength
SKIP_WIDTH = 0.7  # of a plunge's radius
FLOAT_SPLASH = 0.6  # of a plunge's strength
FLOAT_RADIUS = 0.3  # tiles, at size 1
SINK_TIME = 0.9  # seconds
FALL_TIME = 0.1  # seconds, from a bridge that is taken away


class Arc(NamedTuple):
    """One flight, from the ground to the ground."""

    start: Point
    end: Point
    began: float  # seconds on the water's clock
    duration: float

    @property
    def speed(self) -> float:
        """Over the ground, in tiles a second."""
        return math.dist(self.start, self.end) / self.duration

    def at(self, time: float) -> tuple[float, float, float]:
        """The point (x, y, z) reached at a time."""
        share = min(max((time - self.began) / self.duration, 0), 1)
        x, y = (b - (b - a) * (1 - share) for a, b in zip(self.start, self.end, strict=True))
        return x, y, GRAVITY / 2 * self.duration**2 * share * (1 - share)


class Thrown:
    """Something in the air, or what became of it. Make one with `Water.throw`.

    Attributes:
        kind: "stone", "skipping" or "floating".
        size: 1 for a stone that fills the hand.
        skips: How many times it has skipped.
        floater: For the floating kind, the body that it becomes when it comes down, unless that
            is on a bridge.
    """

    def __init__(
        self,
        start: Point,
        target: Point,
        kind: Kind,
        size: float,
        speed: float | None,
        clock: Clock,
    ) -> None:
        self.kind = kind
        self.size = min(size, MAX_SIZE)
        self.skips = 0
        self.floater: Floater | None = None
        self._clock = clock
        self._state: State = "flying"
        self._on_deck = False
        distance = math.dist(start, target)
        if speed and distance:
            duration = max(distance / min(max(speed, SLOWEST_THROW), FASTEST_THROW), 1e-6)
        else:
            duration = max(math.sqrt(2 * distance * LAUNCH_SLOPES[kind] / GRAVITY), SHORTEST_FLIGHT)
        self._arc = Arc(start, target, clock.now, duration)

    @property
    def state(self) -> State:
        """One of "flying", "sinking", "sunk", "floating" and "landed"."""
        if self.floater:
            return "floating" if self.floater.afloat else "landed"
        return self._state

    @property
    def x(self) -> float:
        """Where it is, or its shadow is, in tiles."""
        return self.floater.x if self.floater else self._arc.at(self._clock.now)[0]

    @property
    def y(self) -> float:
        """Where it is, or its shadow is, in tiles."""
        return self.floater.y if self.floater else self._arc.at(self._clock.now)[1]

    @property
    def z(self) -> float:
        """Its height over the ground, in tiles."""
        return self._arc.at(self._clock.now)[2] if self._state == "flying" else 0.0

    @property
    def sink_progress(self) -> float:
        """How far it has sunk out of sight, 0..1."""
        if self._state != "sinking":
            return float(self._state == "sunk")
        return min(max((self._clock.now - self._landing) / SINK_TIME, 0.0), 1.0)

    @property
    def _landing(self) -> float:
        return self._arc.began + self._arc.duration

    def _step(self, sources: RippleSources, floaters: FloaterRegistry) -> bool:
        """Catch up with the clock. Returns whether there is more to come."""
        time = self._clock.time + 1e-9  # rounding must not decide on which step it lands
        if self._state == "flying" and time >= self._landing:
            self._hit_surface(sources)
            if self.kind == "floating" and not self._on_deck:
                self.floater = floaters.add(*self._arc.end, FLOAT_RADIUS * self.size, fallen=True)
        if self._state == "sinking" and time >= self._landing + SINK_TIME:
            self._state = "sunk"
        return self._state in ("flying", "sinking")

    def _hit_surface(self, sources: RippleSources) -> None:
        arc = self._arc
        impact = math.hypot(arc.speed, GRAVITY * arc.duration / 2)
        strength = self.size * math.sqrt(impact / STANDARD_SPEED)
        radius = DROP_RADIUS * math.sqrt(self.size)
        # Once it has skipped, it flies too low to land on a bridge.
        bed = sources.surface.bed
        wet = bed.depth_at(*arc.end, under_floors=self.skips > 0) > 0
        self._on_deck = not wet and bed.depth_at(*arc.end) > 0
        if not wet:
            self._state = "landed"
        elif self.kind == "floating":
            self._state = "floating"
            strength *= FLOAT_SPLASH
            sources.queue_drop(arc.end, -strength, radius)
        elif self.kind == "skipping" and arc.speed >= SKIP_SPEED:
            strength *= SKIP_SPLASH
            sources.queue_drop(arc.end, -strength, radius * SKIP_WIDTH, under_floors=True)
            self._skip()
        else:
            self._state = "sinking"
            sources.plunge(arc.end, strength, radius)
        sources.splashes.append(Splash(*arc.end, strength, wet, self))

    def _fall(self) -> None:
        """Drop from where it lies, since the floor under it has gone."""
        self._arc = Arc(self._arc.end, self._arc.end, self._clock.now, FALL_TIME)
        self._state = "flying"

    def _skip(self) -> None:
        start, end, _, flown = self._arc
        duration = 2 * self._arc.speed * (1 - SKIP_LOSS) * SKIP_SLOPE / GRAVITY
        onward = (1 - SKIP_LOSS) * duration / flown
        x, y = (
            min(max(b + (b - a) * onward, -WORLD_LIMIT), WORLD_LIMIT)
            for a, b in zip(start, end, strict=True)
        )
        self._arc = Arc(end, (x, y), self._landing, duration)
        self.skips += 1
