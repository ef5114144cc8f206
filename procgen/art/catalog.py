"""The table of built-in art: who paints each picture, and how it behaves in the world."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from procgen.art import buildings, palette, plants, props, stones, trees
from procgen.art.canvas import Canvas, Frame
from procgen.art.palette import Paint

Painter = Callable[[Canvas, Random, Paint], None]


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

    painter: Painter
    paint: Paint
    frame: Frame
    shadow: float
    variants: int = 3
    outline: float = 1.0
    sway: float = 0.0
    flat: bool = False
    bobs: bool = False
    wild: bool = True


def _sprig(
    painter: Painter, paint: Paint, frame: Frame, shadow: float, sway: float = 0, bobs: bool = False
) -> Design:
    """A small plant that is walked over."""
    return Design(painter, paint, frame, shadow, 4, outline=0.6, sway=sway, flat=True, bobs=bobs)


def _made(painter: Painter, paint: Paint, frame: Frame, shadow: float, variants: int = 1) -> Design:
    """Something that was built, and so stands square on its tile."""
    return Design(painter, paint, frame, shadow, variants, wild=False)


_TINY = Frame(0.36, 0.34, 0.46)
_LOW = Frame(0.66, 0.34, 0.78)
_TALL = Frame(0.52, 0.32, 1.7)
_TREE = Frame(1.32, 0.28, 2.45)
_SLIM_TREE = Frame(0.95, 0.24, 2.5)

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
    "bush": Design(plants.bush, palette.LEAF, _LOW, 0.58, sway=0.015),
    "fern": _sprig(plants.fern, palette.FERN, Frame(0.72, 0.34, 0.78), 0.4, sway=0.04),
    "cactus": Design(plants.cactus, palette.CACTUS, _TALL, 0.42),
    "grass": _sprig(plants.grass, palette.GRASS, _TINY, 0.2, sway=0.12),
    "flower": _sprig(plants.flower, palette.PINK, _TINY, 0.2, sway=0.08),
    "reeds": Design(
        plants.reeds, palette.REED, Frame(0.5, 0.2, 1.1), 0.3, outline=0.6, sway=0.06, bobs=True
    ),
    "mushroom": Design(plants.mushroom, palette.RED, _TINY, 0.24, flat=True),
    "lily_pad": _sprig(plants.lily_pad, palette.LEAF, Frame(0.52, 0.38, 0.32), 0, bobs=True),
    "stump": Design(props.stump, palette.BARK, _LOW, 0.46),
    "rock": Design(stones.rock, palette.GRANITE, _LOW, 0.4),
    "boulder": Design(stones.boulder, palette.GRANITE, Frame(0.72, 0.42, 1.05), 0.72),
    "shell": Design(stones.shell, palette.CORAL, _TINY, 0, outline=0.6, flat=True),
    "crystal": Design(stones.crystal, palette.GEM, Frame(0.56, 0.3, 1.0), 0.42),
    "stalagmite": Design(stones.stalagmite, palette.DRIPSTONE, _TALL, 0.52),
    "pillar": _made(buildings.pillar, palette.LIMESTONE, Frame(0.5, 0.4, 2.1), 0.68, 3),
    "broken_pillar": _made(
        buildings.broken_pillar, palette.LIMESTONE, Frame(0.6, 0.48, 1.3), 0.62, 3
    ),
    "standing_stone": Design(stones.standing_stone, palette.GRANITE, _TALL, 0.55),
    "shrine": _made(buildings.shrine, palette.LIMESTONE, Frame(0.85, 0.5, 2.5), 0.95),
    "shrine_lit": _made(buildings.shrine_lit, palette.LIMESTONE, Frame(0.92, 0.5, 2.5), 0.95),
    "campfire": _made(props.campfire, palette.FLAME, _LOW, 0, 2),
    "chest": _made(props.chest, palette.CHESTNUT, _LOW, 0.56),
    "stone": Design(stones.stone, palette.GRANITE, _TINY, 0.2),
    "skipping_stone": Design(stones.skipping_stone, palette.SLATE, _TINY, 0.2, flat=True),
    "lantern": Design(props.lantern, palette.FLAME, _TINY, 0.32, 1, bobs=True, wild=False),
    "driftwood": Design(props.driftwood, palette.DRIFTWOOD, _LOW, 0.42, flat=True, bobs=True),
}
NEUTRAL = _made(props.marker, palette.TIMBER, _LOW, 0.3)
