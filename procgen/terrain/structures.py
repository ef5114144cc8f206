"""The fourth stage: structures. Reach: the squares of every rule that a structure touches."""

from procgen.config.model import Config
from procgen.terrain.ground import NaturalGround
from procgen.terrain.jobs import Steps
from procgen.terrain.sites import PlacedStructure, Surveyor
from procgen.units import Rect


class Builder:
    """Finds the structures of every rule, and keeps them off one another."""

    def __init__(self, config: Config, seed: int | str, ground: NaturalGround) -> None:
        surveyors = [Surveyor(config, seed, rule, ground) for rule in config.structures]
        # The first takes ground that two want: by hash, and never by list order.
        self._surveyors = sorted(surveyors, key=lambda each: (each.key, each.rule.name))

    def touching(self, rect: Rect, name: str | None = None) -> Steps[list[PlacedStructure]]:
        """The structures, or those of one name, that overlap a rectangle of tiles."""
        found = []
        for rank, surveyor in enumerate(self._surveyors):
            if name in (None, surveyor.rule.name):
                for site in (yield from surveyor.touching(rect)):
                    rivals = []
                    for senior in self._surveyors[:rank]:
                        rivals += yield from senior.touching(site.rect.grown(1))
                    if not rivals:
                        found.append(site)
        return found
