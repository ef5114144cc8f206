"""The errors that procgen raises. Bad arguments raise ValueError or TypeError instead."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class ProcgenError(Exception):
    """The base class of procgen's own exceptions."""


class Problem(NamedTuple):
    """One mistake in a config.

    Attributes:
        message: The cause and the fix.
        path: The file, or None if the config came from no file.
        line: The line, counted from 1, or None if no one line is to blame.
        excerpt: That line, with carets under the mistake.
    """

    message: str
    path: Path | None = None
    line: int | None = None
    excerpt: str = ""

    def __str__(self) -> str:
        text = f"{self.message}\n{self.excerpt}" if self.excerpt else self.message
        if self.path is None:
            return text
        line = "" if self.line is None else f":{self.line}"
        return f"{_shortened(self.path)}{line}: {text}"


class ConfigError(ProcgenError):
    """A config cannot be used. The text lists every mistake found, each with its fix.

    Attributes:
        path: The file that holds the first mistake, or None if the config came from no file.
        line: That mistake's line, counted from 1, or None if no one line is to blame.
        problems: Every mistake, each with its ``message``, ``path``, ``line`` and ``excerpt``.
    """

    def __init__(
        self,
        message: str,
        path: Path | None = None,
        line: int | None = None,
        problems: Iterable[Problem] = (),
    ) -> None:
        super().__init__(message)
        self.path = path
        self.line = line
        self.problems = tuple(problems) or (Problem(message, path, line),)


class SaveError(ProcgenError):
    """A save cannot be written or opened. The file is left as it was."""


def _shortened(path: Path) -> Path:
    try:
        return path.relative_to(Path.cwd())
    except (ValueError, OSError):
        return path
