"""What the hero can hold."""

from enum import Enum


class Item(Enum):
    """In the order of the number keys."""

    STONE = "stone"
    SKIPPING_STONE = "skipping_stone"
    LANTERN = "lantern"
    SHOVEL = "shovel"
    EARTH = "earth"
    AXE = "axe"
    PLANKS = "planks"

    @property
    def is_thrown(self) -> bool:
        """The others are tools."""
        return self in (Item.STONE, Item.SKIPPING_STONE, Item.LANTERN)
