"""Collects the mistakes of one load, so that all are listed at once."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from itertools import islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from procgen.config.limits import MAX_PROBLEMS
from procgen.config.nodes import KeyPath, Node
from procgen.config.suggest import MAX_COMPARED, is_typo, quote
from procgen.errors import ConfigError, Problem

_SINGULAR = {
    f"{word}s": word
    for word in ("field", "biome", "floor", "object", "structure", "entrance", "dungeon", "tileset")
}


class BadValue(Exception):
    """A value cannot be used. The text goes on from the key's name: "must be ..."."""


class Report:
    """What one load has found so far.

    Attributes:
        check_images: Whether image files have to be there.
        files: Every config and image file that was looked for, found or not.
        typos: A warning for each new name that is nearly an inherited one, by its level (None for
            the surface) and key path.
    """

    def __init__(self, check_images: bool = True) -> None:
        self.check_images = check_images
        self.files: list[Path] = []
        self.drawings: list[int] = []  # the characters of each map that was packed
        self.typos: dict[tuple[str | None, KeyPath], Problem] = {}
        self._problems: list[Problem] = []
        self._invalid: set[KeyPath] = set()
        self.level: str | None = None

    def for_level(self, name: str) -> Report:
        """A report on one level's keys, whose mistakes are listed with these."""
        report = copy(self)
        report.level, report._invalid = name, set()
        return report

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

    def invalidate(self, key_path: KeyPath) -> None:
        """Note that a value could not be read, and that a stand-in has taken its place."""
        self._invalid.add(key_path)

    def is_replaced(self, key_path: KeyPath) -> bool:
        """Whether the whole value at a key path is a stand-in."""
        return key_path in self._invalid

    def is_invalid(self, key_path: KeyPath) -> bool:
        """Whether a stand-in lies on or under a key path. To find fault with it would mislead."""
        return any(key_path[: len(other)] == other[: len(key_path)] for other in self._invalid)

    def _error(self, footnote: str = "") -> ConfigError:
        rank = {path: index for index, path in enumerate([*self.files, None])}
        distinct = dict.fromkeys(self._problems)
        problems = sorted(distinct, key=lambda p: (rank.get(p.path, 0), p.line or 0))
        text = "\n".join(map(str, problems)) + footnote
        return ConfigError(text, problems[0].path, problems[0].line, problems)


class Location(NamedTuple):
    """A place in a config, where mistakes can be reported."""

    report: Report
    key_path: KeyPath = ()

    def into(self, step: str | int) -> Location:
        """The place one key or entry further in."""
        return Location(self.report, (*self.key_path, step))

    def error(self, node: Node, message: str) -> None:
        """Report a mistake, in a whole sentence: "biome 'beach': unknown key ..."."""
        self._add(node, ": ".join([*filter(None, self._names()), message]))

    def bad_value(self, node: Node, predicate: str) -> None:
        """Report a value that cannot be read: "biome 'beach': below must be ..."."""
        owner, key = self._names()
        subject = f"{owner}: {key}" if owner and key else owner or key or "the config"
        self._add(node, f"{subject} {predicate}")
        self.report.invalidate(self.key_path)

    def warn_of_typo(self, node: Node, name: str, inherited: Iterable[str]) -> None:
        """Warn if the name of something new here seems meant for one of these, to change it."""
        if meant := next((n for n in islice(inherited, MAX_COMPARED) if is_typo(name, n)), None):
            message = f"this name is not inherited, so it is added. Did you mean {quote(meant)}?"
            problem = self._problem(node, ": ".join([*filter(None, self._names()), message]))
            self.report.typos[self.report.level, self.key_path] = problem

    def _add(self, node: Node, message: str) -> None:
        report = self.report
        for owner in (), self.key_path[:2]:  # a mistyped name is the likely cause, so it goes first
            if typo := report.typos.pop((report.level, owner), None):
                report.add(typo)
        report.add(self._problem(node, message))

    def _problem(self, node: Node, message: str) -> Problem:
        level = self.report.level
        return node.problem(f"level {quote(level)}: {message}" if level else message)

    def _names(self) -> tuple[str, str]:
        """The biome, field or rule that this place is in, and the keys inside that."""
        key_path, owner = self.key_path, ""
        if len(key_path) > 1 and key_path[0] in _SINGULAR:
            which = quote(key_path[1]) if isinstance(key_path[1], str) else key_path[1] + 1
            key_path, owner = key_path[2:], f"{_SINGULAR[str(key_path[0])]} {which}"
        keys = [step for step in key_path if isinstance(step, str)]
        return owner, ".".join(key if key.isidentifier() else quote(key) for key in keys)
