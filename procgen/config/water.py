"""The keys under ``water``."""

from dataclasses import dataclass
from typing import Literal

from procgen.config.keys import key


@dataclass(frozen=True, kw_only=True)
class WaterSettings:
    """How ripples travel and fade."""

    rule: Literal["wave", "classic"] = key("wave", "Round, lapping waves, or the classic pond.")
    speed: float = key(2.6, "Speed of ripples at depth 1, in tiles a second.", 0.1, 20)
    half_life: float = key(1.1, "Seconds in which long waves lose half their height.", 0.05, 60)
    neighbors: Literal[4, 8] = key(8, "Classic rule: how many neighbors a cell has.")
    damping: float | None = key(None, "Classic rule: what is left after each step.", 0.01, 1)
    shift: int | None = key(None, "Classic rule: damp integers by this bit shift instead.", 1, 15)
