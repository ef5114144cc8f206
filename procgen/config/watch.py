"""Notices when a config's files change, and loads it again. It polls, and starts no thread."""

import stat
import time
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from procgen.config.limits import MAX_FILE_BYTES
from procgen.config.loader import ConfigSource, load, path_of
from procgen.config.model import Config
from procgen.config.report import Report
from procgen.errors import ConfigError

LOOK_INTERVAL = 0.02  # seconds between looks at the files
SETTLE_TIME = 0.07  # seconds that they must stay the same before they are loaded
ERROR_DELAY = 0.15  # seconds more before an error is told: the rest of the file may be on its way
GONE_DELAY = 1.0  # the same for a missing or empty file, as editors leave them while they save
CLOCK_GRAIN = 3.0  # seconds within which two writes may get one timestamp, on FAT and the like


class _FileVersion(NamedTuple):
    """What tells one version of a file from the next."""

    size: int
    identity: tuple[int, ...]
    checksum: int


class ConfigWatcher:
    """Follows a config file, the files that it extends, and the images that they name.

    Args:
        source: A preset's name, a path, or a Config that was loaded from one.
        clock: The time in seconds.

    Raises:
        ValueError: If the config came from no file.
    """

    def __init__(self, source: ConfigSource, clock: Callable[[], float] = time.monotonic) -> None:
        if isinstance(source, Config) and source.files:
            self.path = source.files[0]
        elif isinstance(source, Config | Mapping):
            raise ValueError("this config came from no file, so there is nothing to watch")
        else:
            self.path = path_of(source)
        self._clock = clock
        self._versions: dict[Path, _FileVersion | None] = {}
        self._next_look = 0.0
        self._changed_at: float | None = None
        self._error: ConfigError | None = None
        self._load()

    def poll(self) -> Config | ConfigError | None:
        """The result of a save, once; None at all other times. Cheap enough for every frame.

        The Config may equal the last one: after a change to a comment or to an image, say.
        """
        now = self._clock()
        if now < self._next_look:
            return None
        self._next_look = now + LOOK_INTERVAL
        if self._look():
            self._changed_at, self._error = now, None
        if self._changed_at is None or now - self._changed_at < SETTLE_TIME:
            return None
        result = self._error or self._load()
        if self._look():  # written to again while it was being read
            self._changed_at, self._error = now, None
            return None
        if isinstance(result, ConfigError) and now - self._changed_at < self._patience():
            self._error = result
            return None
        self._changed_at = self._error = None
        return result

    def _look(self) -> bool:
        """Whether any file has changed since the last look."""
        before = self._versions
        self._versions = {path: _version(path, version) for path, version in before.items()}
        return self._versions != before

    def _patience(self) -> float:
        is_whole = all(version and version.size for version in self._versions.values())
        return SETTLE_TIME + (ERROR_DELAY if is_whole else GONE_DELAY)

    def _load(self) -> Config | ConfigError:
        report, known = Report(), self._versions
        try:
            return load(self.path, report)
        except ConfigError as error:
            return error
        finally:
            fresh = {path: _version(path, None) for path in report.files if path not in known}
            self._versions = {path: known[path] for path in report.files if path in known} | fresh


def _version(path: Path, last: _FileVersion | None) -> _FileVersion | None:
    """A file's version, or None if it cannot be read. Only a new or just written one is opened."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return None
        identity = status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_size
        if last and last.identity == identity and abs(time.time() - status.st_mtime) > CLOCK_GRAIN:
            return last
        with path.open("rb") as file:
            return _FileVersion(status.st_size, identity, zlib.crc32(file.read(MAX_FILE_BYTES)))
    except (OSError, ValueError):
        return None
