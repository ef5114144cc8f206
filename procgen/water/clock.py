"""The fixed steps that water takes, whatever the frame rate.

>>> clock = Clock()
>>> [len(list(clock.advance(1 / 144))) for frame in range(12)]
[0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1]
"""

from collections.abc import Iterator

STEPS_PER_SECOND = 60
STEP_TIME = 1 / STEPS_PER_SECOND
LONGEST_FRAME = 8 * STEP_TIME  # seconds that count of one frame, unless the game says otherwise
ROUNDING = 1e-6  # steps; 144 frames of 1/144 s must make 60 steps, not 59.999…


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
