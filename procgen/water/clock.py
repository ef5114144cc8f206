"""The fixed steps that water takes, whatever the frame rate.

>>> clock = Clock()
>>> [len(list(clock.advance(1 / 144))) for frame in range(12)]
[0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1]
"""

from collections import deque
from collections.abc import Iterator

STEPS_PER_SECOND = 60
STEP_TIME = 1 / STEPS_PER_SECOND
LONGEST_FRAME = 8 * STEP_TIME  # seconds that count of one frame, unless the game says otherwise
ROUNDING = 1e-6  # steps; 144 frames of 1/144 s must make 60 steps, not 59.999…
CATCH_UP_SHARE = 0.5  # of a long frame that the next one may spend on steps
TIMED_STEPS = 32  # the latest, whose mean is a step's cost


class Clock:
    """Turns frames of any length into whole steps.

    Attributes:
        steps: Steps taken so far.
        ahead: How far the last frame ended past the last step, in steps.
    """

    def __init__(self) -> None:
        self.steps = 0
        self.ahead = 0.0

    @property
    def time(self) -> float:
        """Seconds from the start to the last step."""
        return self.steps / STEPS_PER_SECOND

    @property
    def now(self) -> float:
        """Seconds from the start to the end of the last frame."""
        return (self.steps + self.ahead) / STEPS_PER_SECOND

    def advance(self, delta_time: float) -> Iterator[float]:
        """Take a frame's steps, yielding how far through the frame each falls, 0..1."""
        length = delta_time * STEPS_PER_SECOND
        self.ahead += length
        while length > 0 and self.ahead >= 1 - ROUNDING:
            self.ahead -= 1
            self.steps += 1
            yield min(max(1 - self.ahead / length, 0.0), 1.0)


class CatchUpLimit:
    """Keeps slow steps from making a long frame, whose many steps would make a longer one.

    A frame of length T gets steps that cost at most T/2, and always one. So frames settle within
    twice the rest of the game's time, or that time plus one step, whatever it is that is slow.
    """

    def __init__(self) -> None:
        self._costs = deque([0.0] * TIMED_STEPS, maxlen=TIMED_STEPS)

    def note_step(self, seconds: float) -> None:
        """Note how long a step took. A stall counts for so little that a few change nothing."""
        self._costs.append(min(seconds, CATCH_UP_SHARE * LONGEST_FRAME))

    def affordable(self, delta_time: float) -> float:
        """How much of a frame's time is to pass in the water."""
        cost, allowed = sum(self._costs) / TIMED_STEPS, CATCH_UP_SHARE * STEP_TIME
        if cost <= allowed or delta_time <= STEP_TIME:
            return delta_time
        return max(delta_time * allowed / cost, STEP_TIME)
