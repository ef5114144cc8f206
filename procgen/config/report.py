"""Collects the mistakes of one load, so that all are listed at once."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, NoReturn

from procgen.config.limits import MAX_PROBLEMS
from procgen.config.nodes import Node, Trail
from procgen.config.suggest import quote
from procgen.errors import ConfigError, Problem

_SINGULAR = {"fields": "field", "biomes": "biome", "objects": "object", "structures": "structure"}


class Mistake(Exception):
    """A value cannot be used. The text goes on from the key's name: "must be ..."."""


class Report:
    """What one load has found so far.

    Attributes:
        check_images: Whether image files have to be there.
        files: Every config and image file that was looked for, found or not.
    """

    def __init__(self, check_images: bool = True) -> None:
        self.check_images = check_images
        self.files: list[Path] = []
        self._problems: list[Problem] = []
        self._spoiled: set[Trail] = set()

    def add(self, problem: Problem) -> None:
        """Note a mistake, and go on unless there are too many."""
        if len(self._problems) == MAX_PROBLEMS:
            raise self._error("\nThere are more mistakes than these.")
        self._problems.append(problem)

    def stop(self, *problems: Problem) -> NoReturn:
        """Give up, with these mistakes and all that came before."""
        for problem in problems:
            self.add(problem)
        raise self._error() from None

    def finish(self) -> None:
        """Raise ConfigError if there was any mistake."""
        if self._problems:
            self.stop()

    def spoil(self, trail: Trail) -> None:
        """Note that a value could not be read, and that a stand-in has taken its place."""
        self._spoiled.add(trail)

    def is_lost(self, trail: Trail) -> bool:
        """Whether the whole value at a trail is a stand-in."""
        return trail in self._spoiled

    def is_spoiled(self, trail: Trail) -> bool:
        """Whether a stand-in lies on or under a trail. To find fault with it would mislead."""
        return any(trail[: len(other)] == other[: len(trail)] for other in self._spoiled)

    def _error(self, footnote: str = "") -> ConfigError:
        rank = {path: index for index, path in enumerate([*self.files, None])}
        distinct = dict.fromkeys(self._problems)
        problems = sorted(distinct, key=lambda p: (rank.get(p.path, 0), p.line or 0))
        text = "\n".join(map(str, problems)) + footnote
        return ConfigError(text, problems[0].path, problems[0].line, problems)


class At(NamedTuple):
    """A place in a config, where mistakes can be reported."""

    report: Report
    trail: Trail = ()

    def into(self, step: str | int) -> At:
        """The place one key or entry further in."""
        return At(self.report, (*self.trail, step))

    def complain(self, node: Node, message: str) -> None:
        """Report a mistake, in a whole sentence: "biome 'beach': unknown key ..."."""
        place = [part for part in self._names() if part]
        self.report.add(node.problem(": ".join([*place, message])))

    def refuse(self, node: Node, predicate: str) -> None:
        """Report a value that cannot be read: "biome 'beach': below must be ..."."""
        owner, key = self._names()
        subject = f"{owner}: {key}" if owner and key else owner or key or "the config"
        self.report.add(node.problem(f"{subject} {predicate}"))
        self.report.spoil(self.trail)

    def _names(self) -> tuple[str, str]:
        """The biome, field or rule that this place is in, and the keys inside that."""
        trail, owner = self.trail, ""
        if len(trail) > 1 and trail[0] in _SINGULAR:
            which = quote(trail[1]) if isinstance(trail[1], str) else trail[1] + 1
            trail, owner = trail[2:], f"{_SINGULAR[str(trail[0])]} {which}"
        keys = [step for step in trail if isinstance(step, str)]
        return owner, ".".join(key if key.isidentifier() else quote(key) for key in keys)
