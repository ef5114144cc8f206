"""The text of a config file: its encoding, and its lines."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from dataclasses import dataclass
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from procgen.config.limits import MAX_FILE_BYTES
from procgen.errors import ConfigError, Problem

EXCERPT_WIDTH = 110  # characters
PACKAGE = Path(__file__).absolute().parents[1]

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE_END = re.compile(r"\r\n?|\n|\Z")


@dataclass(frozen=True)
class Source:
    """A file's text with its own line ends, and what is needed to write the same bytes again."""

    path: Path
    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @classmethod
    def read(cls, path: Path) -> Source:
        """Read and decode a file, or raise ConfigError."""
        try:
            with readable(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
        except (OSError, ValueError) as error:
            is_folder = os.path.isdir(path)  # noqa: PTH112 - Path.is_dir can raise
            reason = "it is a folder" if is_folder else getattr(error, "strerror", error)
            raise _refusal(path, f"cannot read this file: {reason}. Check the path.") from None
        if data.startswith(b"SQLite format 3\0"):
            raise _refusal(path, "this looks like a save, not a config. Open it with World.open.")
        if len(data) > MAX_FILE_BYTES:
            raise _refusal(path, "the file is over the limit of 1 MiB. Split it with `extends`.")
        return cls.decode(path, data)

    @classmethod
    def decode(cls, path: Path, data: bytes) -> Source:
        """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, or raise ConfigError."""
        mark, encodings = _likely_encodings(data)
        for encoding in encodings:
            try:
                return cls(path, data[len(mark) :].decode(encoding), encoding, mark)
            except UnicodeDecodeError:
                continue
        raise _refusal(path, "this is not text in a known encoding. Save it as UTF-8.")

    def encode(self) -> bytes:
        """The bytes of the file."""
        return self.mark + self.text.encode(self.encoding)

    @property
    def newline(self) -> str:
        """The file's line end."""
        return _first_line_end(self.text, 0)[0] or "\n"

    def line_at(self, index: int) -> tuple[int, int]:
        """The start and end of the line that holds a character, without its line end."""
        start = max(self.text.rfind("\n", 0, index), self.text.rfind("\r", 0, index)) + 1
        return start, _first_line_end(self.text, index).start()

    def problem(self, start: int, end: int, message: str) -> Problem:
        """A mistake in the characters from start to end."""
        start = min(start, len(self.text.rstrip()))
        before = self.text[:start]
        line = before.count("\n") + before.count("\r") - before.count("\r\n") + 1
        return Problem(message, self.path, line, self._excerpt(line, start, end))

    def _excerpt(self, line: int, start: int, end: int) -> str:
        left, right = self.line_at(start)
        if right - left > EXCERPT_WIDTH:
            left = max(left, start - EXCERPT_WIDTH // 2)
            right = min(right, left + EXCERPT_WIDTH)
        shown = "".join(c if c.isprintable() else " " for c in self.text[left:right])
        indent, marked = _columns(shown[: start - left]), _columns(shown[start - left : end - left])
        return f"{line:5} | {shown}\n{'':5} | {' ' * indent}{'^' * max(marked, 1)}"


def readable(path: Path) -> Traversable:
    """A path in a form that can be opened, even if it leads into the zip that holds the package."""
    if not path.is_relative_to(PACKAGE):
        return path
    return resources.files("procgen").joinpath(path.relative_to(PACKAGE).as_posix())


def is_file(path: Path) -> bool:
    """Whether there is an ordinary file at a path, which may be one that the system refuses."""
    try:
        return readable(path).is_file()
    except OSError:
        return False


def names_beside(path: Path, pattern: str = "*") -> list[str]:
    """The files in a missing one's folder, to suggest from. None if it cannot be listed."""
    try:
        return [neighbor.name for neighbor in path.parent.glob(pattern)]
    except (OSError, ValueError):
        return []


def path_beside(source: Source | None, written: str) -> Path:
    """The absolute path that a file means by a path written in it, with either kind of slash.

    If the file is a link, what is not beside the link is looked for beside its target.
    """
    relative = written.replace("\\", "/")
    path = (source.path.parent if source else Path.cwd()) / relative
    try:
        if source and source.path.is_symlink() and not is_file(path):
            path = source.path.resolve().parent / relative
        return path.resolve() if ".." in path.parts else path
    except (OSError, RuntimeError):
        return path


def _likely_encodings(data: bytes) -> tuple[bytes, list[str]]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return mark, [encoding]
    if len(data) > 1 and (data[0] == 0) != (data[1] == 0):  # half of an ASCII letter in UTF-16
        return b"", ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return b"", ["utf-8", "cp1252"]


def _first_line_end(text: str, start: int) -> re.Match[str]:
    return next(_LINE_END.finditer(text, start))


def _columns(text: str) -> int:
    """How wide a text is on a terminal."""
    spacing = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


def _refusal(path: Path, message: str) -> ConfigError:
    problem = Problem(message, path)
    return ConfigError(str(problem), path, None, [problem])
