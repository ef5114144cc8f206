"""Water in the air: droplets over a splash, and streaks of rain. It is for looks alone."""

from procgen.arcade.spray.spray import Spray

__all__ = ["Spray"]
