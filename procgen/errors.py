"""The errors that procgen raises. Bad arguments raise ValueError or TypeError instead."""

from pathlib import Path


class ProcgenError(Exception):
    """The base of every error that is procgen's own."""


class ConfigError(ProcgenError):
    """A config cannot be used. The text lists every mistake found, each with its fix.

    Attributes:
        path: The file that holds the first mistake, or None if the config came from no file.
        line: That mistake's line, counted from 1, or None if no one line is to blame.
    """

    def __init__(self, message: str, path: Path | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.path = path
        self.line = line


class SaveError(ProcgenError):
    """A save cannot be written or opened. The file is left as it was."""
