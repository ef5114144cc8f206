"""The table of built-in art: who paints each picture, and how it behaves in the world."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from procgen.art import palette, trees
from procgen.art.canvas import Canvas, Frame
from procgen.art.palette import Paint


@dataclass(frozen=True)
class Design:
    """One kind of built-in art.

    Attributes:
        painter: Paints one variant.
        paint: The material that ``color`` replaces.
        frame: The room that the painter needs.
        shadow: Half the width of its shadow, in tiles; 0 for none.
        variants: How many different pictures there are.
        outline: The opacity of its outline.
        sway: See `Art`, as for ``flat``, ``bobs`` and ``wild``.
    """

    painter: Callable[[Canvas, Random, Paint], None]
    paint: Paint
    frame: Frame
    shadow: float
    variants: int = 3
    outline: float = 0.85
    sway: float = 0.0
    flat: bool = False
    bobs: bool = False
    wild: bool = True


_TREE = Frame(1.25, 0.28, 2.45)
_SLIM_TREE = Frame(0.95, 0.24, 2.45)

DESIGNS = {
    "oak": Design(trees.oak, palette.LEAF, _TREE, 1.0, sway=0.018),
    "birch": Design(trees.birch, palette.SPRING_LEAF, _SLIM_TREE, 0.7, sway=0.028),
    "pine": Design(trees.pine, palette.NEEDLE, _SLIM_TREE, 0.8, sway=0.014),
    "snowy_pine": Design(trees.snowy_pine, palette.NEEDLE, _SLIM_TREE, 0.8, sway=0.008),
    "palm": Design(trees.palm, palette.LEAF, Frame(1.4, 0.2, 2.5), 0.75, sway=0.035),
    "willow": Design(trees.willow, palette.MOSS, _TREE, 1.0, sway=0.025),
    "acacia": Design(trees.acacia, palette.DRY_LEAF, Frame(1.35, 0.2, 2.3), 1.0, sway=0.018),
    "jungle_tree": Design(trees.jungle_tree, palette.JUNGLE_LEAF, _TREE, 1.05, sway=0.018),
    "dead_tree": Design(trees.dead_tree, palette.DEADWOOD, _TREE, 0.5, sway=0.006),
}
NEUTRAL = DESIGNS["dead_tree"]
