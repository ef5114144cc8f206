"""How an object's state picks its picture, and what it stops."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from procgen.config.art import Sprite
from procgen.config.keys import REQUIRED, Color, key
from procgen.config.light import Luminous


@dataclass(frozen=True, kw_only=True)
class StateRule(Luminous):
    """Replaces some of an object's keys while its state meets a condition.

    >>> ripe = StateRule(when={"age": {"above": 3}, "watered": True})
    >>> ripe.holds({"age": 3, "watered": True}), ripe.holds({"age": 3})
    (True, False)
    """

    when: Mapping[str, Any] = key(
        REQUIRED,
        "For each name in the state: a value to equal, or a range with `above` and `below`.",
    )
    sprite: Sprite | None = key(None, "Built-in art or your own.")
    color: Color | None = key(None, "Recolors built-in art.")
    size: float | None = key(None, "Scales built-in art; for an image, its width.", 0.1, 8)
    solid: bool | None = key(None, "It stops walkers.")
    blocks_sight: bool | None = key(None, "It blocks line of sight.")

    def holds(self, state: Mapping[str, Any]) -> bool:
        """Whether a state meets every condition."""
        return all(_meets(state.get(name), wanted) for name, wanted in self.when.items())

    def replacements(self) -> dict[str, Any]:
        """The keys that it gives."""
        return {k: value for k, value in vars(self).items() if k != "when" and value is not None}


def is_number(value: object) -> bool:
    """Whether a JSON value is a number."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def _meets(value: Any, wanted: Any) -> bool:
    if not isinstance(wanted, Mapping):
        return bool(value == wanted)
    if not is_number(value):
        return False
    return bool(wanted.get("above", value) <= value < wanted.get("below", value + 1))
