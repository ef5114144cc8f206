"""The table of built-in art: for each name, its painter and how its picture stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, update_wrapper
from random import Random

from procgen.art import (
    adobe,
    buildings,
    crops,
    farm,
    fences,
    furniture,
    houses,
    palette,
    plants,
    props,
    stones,
    town,
    trees,
    underground,
)
from procgen.art.canvas import Canvas, Frame
from procgen.art.palette import Paint
from procgen.art.picture import EAST, WEST
from procgen.terrain.plans import Steps

# A painter of something large is a generator, so that streaming can spread it over frames.
Painter = Callable[[Canvas, Random, Paint], Steps[None] | None]


@dataclass(frozen=True)
class Design:
    """One kind of built-in art.

    Attributes:
        painter: Paints one variant.
        paint: The material that ``color`` replaces.
        frame: The room that the painter needs.
        shadow: Half the width of its shadow, in tiles; 0 for none, or one that the painter casts.
        variants: How many different pictures there are.
        outline: The opacity of its outline.
        joins: The sides that it is shown joining, if it has a picture for every way of joining.
        fits: The smallest footprint that it is painted to fit, if it fits any. Its frame is then
            the room around the footprint.
        footprint: The one that it is shown at.
        turns: Its variants are its headings.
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
    joins: int = 0
    fits: tuple[int, int] | None = None
    footprint: tuple[int, int] = (1, 1)
    turns: bool = False


def _small_plant(
    painter: Painter, paint: Paint, frame: Frame, shadow: float, sway: float = 0, bobs: bool = False
) -> Design:
    """A small plant that is walked over."""
    return Design(painter, paint, frame, shadow, 4, outline=0.6, sway=sway, flat=True, bobs=bobs)


def _made(painter: Painter, paint: Paint, frame: Frame, shadow: float, variants: int = 1) -> Design:
    """Something that was built, and so stands square on its tile."""
    return Design(painter, paint, frame, shadow, variants, wild=False)


def _joining(painter: Painter, paint: Paint, variants: int = 1, outline: float = 1) -> Design:
    return Design(painter, paint, _ARMS, 0, variants, outline, wild=False, joins=EAST | WEST)


def _fitted(
    painter: Painter,
    paint: Paint,
    footprint: tuple[int, int],
    variants: int,
    fits: tuple[int, int] = (1, 1),
    above: float = 1.125,
) -> Design:
    """Furniture, which fits its footprint."""
    design = _made(painter, paint, Frame(0.125, 0.125, above), 0, variants)
    return replace(design, fits=fits, footprint=footprint)


def _building(
    painter: Painter, paint: Paint, footprint: tuple[int, int], variants: int = houses.VARIANTS
) -> Design:
    design = _made(painter, paint, Frame(0.5, 0.25, 3), 0, variants)
    return replace(design, fits=(3, 2), footprint=footprint)


def _with(painter: Callable[..., None], **given: object) -> Painter:
    """A painter with more of its arguments given. It keeps its name, which seeds its dice."""
    return update_wrapper(partial(painter, **given), painter)


def _crop(
    painter: Callable[..., None], greens: Paint, ripe: Paint, sway: float
) -> dict[str, Design]:
    """Each stage of a crop: ``wheat_1`` to ``wheat_3``, and ``wheat`` when it is ripe."""
    name, frame, stages = painter.__name__, Frame(0.625, 0.5, 1.25), {}
    for stage in range(1, crops.RIPE + 1):
        is_ripe = stage == crops.RIPE
        design = _made(_with(painter, stage=stage), ripe if is_ripe else greens, frame, 0, 3)
        design = replace(design, outline=0.7, sway=sway, flat=stage == 1)
        stages[name if is_ripe else f"{name}_{stage}"] = design
    return stages


def _ore(paint: Paint, host: Paint) -> Design:
    return Design(_with(stones.ore, host=host), paint, _LOW._replace(below=0.42), 0.6)


_SIGNED = Frame(1, 0.25, 3)
_ENTRANCE = Frame(1, 0.75, 1.375)
_ARMS = Frame(1, 0.875, 1.875)
_AFLOAT = Frame(1.125, 1, 1)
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
    "fern": _small_plant(plants.fern, palette.FERN, Frame(0.72, 0.34, 0.78), 0.4, sway=0.04),
    "cactus": Design(plants.cactus, palette.CACTUS, _TALL, 0.42),
    "grass": _small_plant(plants.grass, palette.GRASS, _TINY, 0.2, sway=0.12),
    "flower": _small_plant(plants.flower, palette.PINK, _TINY, 0.2, sway=0.08),
    "reeds": Design(
        plants.reeds, palette.REED, Frame(0.5, 0.2, 1.1), 0.3, outline=0.6, sway=0.06, bobs=True
    ),
    "mushroom": Design(plants.mushroom, palette.RED, _TINY, 0.24, flat=True),
    "lily_pad": _small_plant(plants.lily_pad, palette.LEAF, Frame(0.52, 0.38, 0.32), 0, bobs=True),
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
    "chest_open": _made(props.chest_open, palette.CHESTNUT, _LOW, 0.56),
    "stone": Design(stones.stone, palette.GRANITE, _TINY, 0.2),
    "skipping_stone": Design(stones.skipping_stone, palette.SLATE, _TINY, 0.2, flat=True),
    "lantern": Design(props.lantern, palette.FLAME, _TINY, 0.32, 1, bobs=True, wild=False),
    "driftwood": Design(props.driftwood, palette.DRIFTWOOD, _LOW, 0.42, flat=True, bobs=True),
    **_crop(crops.wheat, palette.SPRING_LEAF, palette.STRAW, sway=0.05),
    **_crop(crops.carrot, palette.FERN, palette.ORANGE, sway=0.02),
    **_crop(crops.cabbage, palette.CABBAGE, palette.CABBAGE, sway=0),
    **_crop(crops.pumpkin, palette.LEAF, palette.ORANGE, sway=0),
    "fence": _joining(fences.fence, palette.PINEWOOD, 3),
    "stone_wall": _joining(fences.stone_wall, palette.FIELDSTONE, 4),
    "hedge": _joining(fences.hedge, palette.LEAF.mixed(palette.NEEDLE, 0.4), 3, outline=0.7),
    "wall": _joining(fences.wall, palette.FIELDSTONE, 3),
    "gate": _joining(fences.gate, palette.TIMBER),
    "gate_open": _joining(_with(fences.gate, is_open=True), palette.TIMBER),
    "door": _joining(fences.door, palette.CHESTNUT),
    "door_open": _joining(_with(fences.door, is_open=True), palette.CHESTNUT),
    "iron_ore": _ore(palette.STEEL, palette.DRIPSTONE.mixed(palette.CHESTNUT, 0.4)),
    "copper_ore": _ore(palette.COPPER, palette.GRANITE.mixed(palette.TEAL, 0.3)),
    "gold_ore": _ore(palette.GOLD, palette.GRANITE.mixed(palette.IRON, 0.5)),
    "coal_ore": _ore(palette.COAL, palette.GRANITE),
    "barrel": _made(farm.barrel, palette.PINEWOOD.mixed(palette.CHESTNUT, 0.4), _LOW, 0.44, 2),
    "crate": _made(farm.crate, palette.TIMBER, _LOW._replace(below=0.42), 0, 2),
    "sign": _made(farm.sign, palette.TIMBER, _TALL, 0.32, 2),
    "haystack": _made(farm.haystack, palette.STRAW, Frame(0.625, 0.5, 1.375), 0.68, 3),
    "scarecrow": replace(
        _made(farm.scarecrow, palette.BLUE, Frame(0.75, 0.25, 1.625), 0.4), sway=0.012
    ),
    "well": _made(farm.well, palette.FIELDSTONE, Frame(0.75, 0.5, 1.875), 0.74),
    "boat": replace(_made(farm.boat, palette.CHESTNUT, _AFLOAT, 0, 3), flat=True, bobs=True),
    "rowboat": replace(
        _made(farm.rowboat, palette.CHESTNUT, _AFLOAT, 0, farm.HEADINGS),
        flat=True,
        bobs=True,
        turns=True,
    ),
    "rug": replace(_fitted(furniture.rug, palette.BARN_RED, (3, 2), 2), flat=True, outline=0.5),
    "bed": _fitted(furniture.bed, palette.BARN_RED, (1, 2), 1),
    "table": _fitted(furniture.table, palette.PINEWOOD, (2, 1), 2),
    "bookshelf": _fitted(furniture.bookshelf, palette.CHESTNUT, (1, 1), 3),
    "barn": _building(houses.barn, palette.BARN_RED, (5, 3), 4),
    "cottage": _building(houses.cottage, palette.STRAW, (4, 3)),
    "house": _building(houses.house, palette.TERRACOTTA, (4, 3)),
    "stone_house": _building(houses.stone_house, palette.ROOF_SLATE, (4, 3)),
    "log_cabin": _building(houses.log_cabin, palette.PINEWOOD.mixed(palette.CHESTNUT, 0.5), (4, 3)),
    "adobe_house": _building(adobe.adobe_house, palette.ADOBE, (4, 3)),
    "inn": replace(_building(town.inn, palette.TERRACOTTA, (6, 4)), frame=_SIGNED),
    "smithy": replace(_building(town.smithy, palette.ROOF_SLATE, (5, 3)), frame=_SIGNED),
    "tower": _building(town.tower, palette.FIELDSTONE, (3, 3), 2),
    "windmill": replace(
        _building(town.windmill, palette.PLASTER, (3, 3), 3), frame=Frame(1.25, 0.25, 4)
    ),
    "market_stall": _fitted(town.market_stall, palette.RED, (3, 2), 5, fits=(2, 1), above=1.375),
    "lamp_post": _made(town.lamp_post, palette.IRON, Frame(0.375, 0.25, 2), 0.3),
    "signpost": _made(town.signpost, palette.TIMBER, Frame(0.625, 0.25, 1.5), 0.32, 4),
    "cave_mouth": _made(underground.cave_mouth, palette.GRANITE, _ENTRANCE, 0, 2),
    "mine_entrance": _made(underground.mine_entrance, palette.PINEWOOD, _ENTRANCE, 0),
    "stairs_down": replace(
        _made(underground.stairs_down, palette.FIELDSTONE, _AFLOAT, 0), flat=True
    ),
    "ladder": _made(underground.ladder, palette.PINEWOOD, _TALL, 0),
    "torch": _made(underground.torch, palette.FLAME, _TALL, 0.18, 2),
    "bones": Design(underground.bones, palette.PALE_BARK, _LOW, 0, flat=True),
}
NEUTRAL = _made(props.marker, palette.TIMBER, _LOW, 0.3)
