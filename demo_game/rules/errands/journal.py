"""Runs the errands in turn. While one is played, the site of the next is looked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from demo_game.rules.errands.errand import Errand
from demo_game.rules.errands.falls import Falls
from demo_game.rules.errands.pier import Night, Pier
from demo_game.rules.errands.pool import Pool
from demo_game.rules.errands.villages import Greet, Road
from demo_game.rules.news import Done, Sound
from demo_game.steps import Steps, work_on

if TYPE_CHECKING:
    from demo_game.rules.game import Game

FIRST: tuple[type[Errand], ...] = (Greet,)
ROUND: tuple[type[Errand], ...] = Road, Falls, Pier, Night, Pool  # for ever, in new places


def kind_of(number: int) -> type[Errand]:
    """The errand that comes after so many others."""
    return FIRST[number] if number < len(FIRST) else ROUND[(number - len(FIRST)) % len(ROUND)]


class Journal:
    """Make a new one after a reload.

    Attributes:
        errand: None while its site is looked for, and in a world that has no errands.
    """

    def __init__(self, game: Game) -> None:
        self.errand: Errand | None = None
        self._game, self._progress = game, game.progress
        self._job: Steps[None] | None = self._look_ahead()

    @property
    def is_searching(self) -> bool:
        """Whether an errand is about to be given."""
        return self.errand is None and self._job is not None

    def update(self, budget: float) -> None:
        """Look ahead for ``budget`` seconds, and see whether the errand is done."""
        if self._job and work_on(self._job, budget):
            self._job = None
        if self.errand and self.errand.update():
            self._progress.errands_done += 1
            cheer = self.errand.cheer.format(self.errand.site.name)
            self._game.news += Done(cheer), Sound("chime", self._game.hero.place)
            self.skip()

    def skip(self) -> None:
        """Go on to the next errand."""
        self._progress.sites.pop(kind_of(self._progress.errand).title, None)
        self._progress.errand += 1
        self.errand, self._job = None, self._look_ahead()

    def _look_ahead(self) -> Steps[None]:
        game, sites, near = self._game, self._progress.sites, self._game.hero.place
        first = self._progress.errand
        for number in range(first, first + len(FIRST) + len(ROUND)):
            kind = kind_of(number)
            site = sites.get(kind.title)
            if not kind.fits(game.surface):
                continue
            if not site or site.level not in game.surface.levels:
                site = yield from kind.seek(game, near)
            if site:
                sites[kind.title], near = site, kind.end_of(site)
                if self.errand:
                    return
                self.errand, self._progress.errand = kind(game, site), number
