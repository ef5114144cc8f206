"""Reloads a world when its config is saved, and keeps the old one running if that fails."""

from __future__ import annotations

import logging
from pathlib import Path

from procgen.arcade.events import Event
from procgen.config.model import Config
from procgen.config.watch import ConfigWatcher
from procgen.errors import ConfigError
from procgen.units import Tile
from procgen.world import World

_LOG = logging.getLogger("procgen")


class LiveConfig:
    """Notices every reload of a world, and makes them too while ``watch`` is set.

    Attributes:
        watch: Whether to follow the files of the world's config. One from a mapping has none.
        error: Why the watched file, as last saved, is not in use.
    """

    def __init__(self, world: World, *, watch: bool) -> None:
        self.watch = watch
        self.error: ConfigError | None = None
        self._warnings: tuple[str, ...] | None = None
        self._just_reloaded = False
        self._world = world
        self._reloads = world.reloads
        self._watcher: ConfigWatcher | None = None
        self._watched: Path | None = None
        self._update_watcher()

    def update(self, near: Tile) -> list[Event]:
        """Reload if a file was saved, and return the events to send. The camera is at ``near``."""
        events: list[Event] = []
        if self._just_reloaded:  # in the last update: the picture did not wait for its warnings
            self._just_reloaded = False
            for warning in self.warnings():
                _LOG.warning("%s", warning)
        self._update_watcher()
        saved = self._watcher.poll() if self._watcher else None
        error = self._try_reload(saved, near) if isinstance(saved, Config) else saved
        if self._reloads != self._world.reloads:
            self._reloads, self.error = self._world.reloads, None
            self._warnings, self._just_reloaded = None, True
            events.append(("on_reload",))
        if error:
            self.error = error
            _LOG.error("%s", error)
            events.append(("on_config_error", error))
        return events

    def warnings(self) -> tuple[str, ...]:
        """What is amiss with the rules in use. It is looked for only when asked, and once."""
        if self._warnings is None:
            from procgen.world.diagnosis import findings  # here, since most games never need it

            self._warnings = tuple(map(str, findings.warnings(self._world)))
        return self._warnings

    def _update_watcher(self) -> None:
        """Watch the file that the world now comes from."""
        files = self._world.config.files
        path = files[0] if files and self.watch else None
        if path != self._watched:
            self._watched, self.error = path, None
            self._watcher = ConfigWatcher(self._world.config) if path else None

    def _try_reload(self, config: Config, near: Tile) -> ConfigError | None:
        """Reload, or else keep the old rules and return why."""
        world, old = self._world, self._world.config
        reloads = world.reloads
        try:
            world.reload(config)
            world.biome_at(*near)  # the game's hooks first meet the new rules here
        except Exception as error:  # and they can raise anything
            if world.reloads != reloads:
                world.reload(old)
                self._reloads = world.reloads
            return _as_config_error(config.files[0], error)
        return None


def _as_config_error(path: Path, cause: Exception) -> ConfigError:
    if isinstance(cause, ConfigError):
        return cause
    kind = type(cause).__name__
    error = ConfigError(f"{path.name}: these rules make no world. {kind}: {cause}", path)
    error.__cause__ = cause
    return error
