"""What all errands have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from demo_game.rules.item import Item
from demo_game.rules.news import Landed
from demo_game.rules.progress import Site
from demo_game.steps import Steps
from demo_game.units import Point
from procgen import World

if TYPE_CHECKING:
    from demo_game.rules.game import Game


class Prompt(NamedTuple):
    """Keys to press, separated by spaces, and what they will do."""

    keys: str
    text: str


class Errand:
    """One thing to do. Its site is found first, over many frames, and is kept in the save.

    Attributes:
        title: A word or two for it.
        rumor: What the villagers say about it. ``{}`` is the name of its site.
        cheer: What is said when it is done.
    """

    title = rumor = cheer = ""

    def __init__(self, game: Game, site: Site) -> None:
        self.game, self.site = game, site

    @staticmethod
    def fits(world: World) -> bool:
        """Whether a world's config has all that it needs."""
        return True

    @staticmethod
    def seek(game: Game, near: Point) -> Steps[Site | None]:
        """Choose its site, and make it ready. With None, the errand is passed over."""
        raise NotImplementedError

    @staticmethod
    def end_of(site: Site) -> Point:
        """Where it leaves the hero. The next errand is looked for near there."""
        return site.place

    @property
    def text(self) -> str:
        """What to do now."""
        raise NotImplementedError

    @property
    def prompt(self) -> Prompt | None:
        """The key that is needed now, if any."""
        return None

    @property
    def aim(self) -> Point | None:
        """Where something should be thrown now, if anywhere."""
        return None

    @property
    def watched(self) -> Point | None:
        """What the camera should follow while the hero stands still."""
        return self.aim if self.prompt else None  # or the prompt itself may cover the ring

    def on_landed(self, landed: Landed) -> None:
        """Something that the player threw has come down."""

    def act(self) -> bool:
        """The player has pressed the action key. Return whether the errand had a use for it."""
        return False

    def update(self) -> bool:
        """Return whether it is done."""
        raise NotImplementedError

    def _is_within(self, tiles: float) -> bool:
        return self.site.is_within(tiles, self.game.world.level_name, self.game.hero.place)

    def _to_use(self, item: Item, use: Prompt) -> Prompt:
        """First the key that takes an item, and then what to do with it."""
        hands = self.game.hands
        take = Prompt(str(hands.items.index(item) + 1), f"Take the {item.value}")
        return use if hands.item is item else take
