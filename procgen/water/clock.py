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
COUNTED_STEPS = 32  # the latest, whose mean is a step's cost
# Seconds that a step's parts take on NumPy, on a modest machine.
BLOCK_COST, CELL_COST, BODY_COST = 5e-6, 7e-8, 1e-6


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
    """Keeps heavy steps from making a long frame, whose many steps would make a longer one.

    A frame of length T gets steps that cost at most T/2, and always one. So frames settle within
    twice the rest of the game's time, or that time plus one step. A step's cost is worked out from
    what it did, and never timed, so that the same calls take the same steps on every machine.
    """

    def __init__(self) -> None:
        self._costs = deque([0.0] * COUNTED_STEPS, maxlen=COUNTED_STEPS)

    def note_step(self, blocks: int, cells: int, bodies: int) -> None:
        """Note the blocks that a step advanced, the cells that it stirred, and its bodies."""
        self._costs.append(blocks * BLOCK_COST + cells * CELL_COST + bodies * BODY_COST)

    def affordable(self, delta_time: float) -> float:
        """How much of a frame's time is to pass in the water."""
        cost, allowed = sum(self._costs) / COUNTED_STEPS, CATCH_UP_SHARE * STEP_TIME
        if cost <= allowed or delta_time <= STEP_TIME:
            return delta_time
        return max(delta_time * allowed / cost, STEP_TIME)
