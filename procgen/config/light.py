"""The keys of what gives light."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Luminous:
    """A biome or an object, which may give light."""
