"""Ripples: a bounded classic pond, and an endless surface with the things that move on it."""

from procgen.water.floaters import Floater
from procgen.water.movers import Mover
from procgen.water.pond import RippleBuffer
from procgen.water.sources import Splash
from procgen.water.thrown import Thrown
from procgen.water.water import Water

__all__ = ["Floater", "Mover", "RippleBuffer", "Splash", "Thrown", "Water"]
