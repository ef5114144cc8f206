"""A config file that is being edited: its unsaved values, their undoing, and saving.

The text is always the file as it is on the disk, with the edits written into it. So what the
editor shows is exactly what a save would load as, and edits can move onto a newer file.
"""

import itertools
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from procgen.config.defaults import DEFAULT_ELEVATION
from procgen.config.dump import copy_config
from procgen.config.keys import FrozenMap
from procgen.config.loader import load, path_of
from procgen.config.model import SURFACE, Config
from procgen.config.presets import is_installed_preset
from procgen.config.report import Report
from procgen.config.rewrite import with_value
from procgen.config.source import Source
from procgen.errors import ConfigError, SaveError
from procgen.export.files import replacing
from procgen.terrain.hooks import Hooks

ELEVATION = ("fields", "elevation")

# With each new edit, those before it are written again, to the same text as last time.
_with_value = lru_cache(maxsize=256, typed=True)(with_value)
KeyPath = tuple[str, ...]
"""The keys and names that lead to a value, such as ``("biomes", "sea", "below")``."""
Changes = Mapping[KeyPath, Any]

GONE = object()  # the value at a key path through a field or a rule that does not exist


class _Version(NamedTuple):
    source: Source
    config: Config
    edits: Changes


class _Step(NamedTuple):
    before: Changes
    after: Changes


class Document:
    """A config file and the changes to it.

    An installed preset is not the user's to change. Its document is a new file in the working
    folder that extends it. Key paths are within one ``level``, but for the seed, which all share.

    Raises:
        ConfigError: The file cannot be loaded.
    """

    def __init__(
        self, source: str | os.PathLike[str], hooks: Hooks | None = None, level: str = SURFACE
    ) -> None:
        self.hooks, self.level, path = hooks or Hooks(), level, path_of(source)
        if is_installed_preset(path):
            text = Source(unused_path(Path.cwd(), f"my-{path.stem}"), f"extends: {path.stem}\n")
            self._saved = _Version(text, self._load(text), {})
        else:
            load(path, Report())  # a missing file gets its "did you mean"
            self._saved = self._read(path)
        self._now = self._saved
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    @property
    def path(self) -> Path:
        """The one file that a save writes."""
        return self._saved.source.path

    @property
    def title(self) -> str:
        """The file's name, after that of the level if it is not the top one."""
        return self.path.name if self.level == SURFACE else f"{self.level} in {self.path.name}"

    @property
    def config(self) -> Config:
        """The level's config, with the edits."""
        return self._now.config

    @property
    def modified(self) -> bool:
        """Whether there is anything to save."""
        return self._now.source != self._saved.source

    @property
    def can_undo(self) -> bool:
        """Whether there is a step to undo."""
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone step to do again."""
        return bool(self._undone)

    def change(self, changes: Changes) -> None:
        """Set values, in one step.

        Raises:
            ConfigError: The config would not be valid. Nothing has changed.
        """
        before = {key_path: value_at(self.config, key_path) for key_path in changes}
        if before != changes:
            self._now = self._changed(self._now, changes)
            self._done.append(_Step(before, changes))
            self._undone.clear()

    def undo(self) -> Changes:
        """Take back the last step, saved or not. Returns the values that were set."""
        return self._move_step(self._done, self._undone)

    def redo(self) -> Changes:
        """Do the last undone step again. Returns the values that were set."""
        return self._move_step(self._undone, self._done)

    def refresh(self) -> list[KeyPath]:
        """Take up changes made elsewhere to the file, or to those that it extends.

        Unsaved edits stay, except where the same value was changed elsewhere too, or where they no
        longer fit. There the file wins.

        Returns:
            The edits that were given up.

        Raises:
            ConfigError: The files cannot be loaded as they are now. Nothing has changed.
        """
        old, edits = self._saved, self._now.edits
        new = (
            self._read(self.path)
            if self.path.exists()
            else old._replace(config=self._load(old.source))
        )
        if new == old:
            return []

        def untouched(key_path: KeyPath) -> bool:
            return bool(value_at(old.config, key_path) == value_at(new.config, key_path))

        self._saved = self._now = new
        for steps in (self._done, self._undone):
            steps[:] = [step for step in steps if all(map(untouched, step.after))]
        kept = {key_path: value for key_path, value in edits.items() if untouched(key_path)}
        try:
            self._now = self._changed(new, kept)
        except ConfigError:
            for key_path, value in kept.items():
                with suppress(ConfigError):
                    self._now = self._changed(self._now, {key_path: value})
        return [
            key_path
            for key_path, value in edits.items()
            if value_at(self.config, key_path) != value
        ]

    def save(self) -> list[KeyPath]:
        """Replace the file in one stroke, keeping all that was changed elsewhere.

        Returns:
            The edits that were given up: see `refresh`.

        Raises:
            ConfigError: The file was changed elsewhere, and cannot be loaded.
            SaveError: It cannot be written. In both cases it is left as it was.
        """
        given_up = self.refresh()
        if self.modified or not self.path.exists():
            try:
                self._write()
            except OSError as error:
                raise SaveError(f"cannot write {self.path.name}: {error.strerror}.") from None
        self._saved = self._now = self._now._replace(edits={})
        return given_up

    def rescue(self) -> Path:
        """Write the text, with its edits, to a new file beside the config. Returns that file."""
        path, source = unused_path(self.path.parent, f"{self.path.stem}-unsaved"), self._now.source
        config = _loaded(source)
        if config and _loaded(replace(source, path=path)) != config:
            copy_config(config, path)  # a link's paths, say, would lead elsewhere from the copy
        else:
            with path.open("xb") as file:
                file.write(source.encode())
        return path

    def _write(self) -> None:
        with replacing(self.path) as (file,):
            file.write(self._now.source.encode())
            file.flush()
            os.fsync(file.fileno())  # the slow part comes before the last look at the file
            if self.path.exists() and self.path.read_bytes() != self._saved.source.encode():
                raise SaveError(f"{self.path.name} was changed elsewhere just now. Save again.")

    def _move_step(self, origin: list[_Step], destination: list[_Step]) -> Changes:
        if not origin:
            return {}
        step = origin[-1]
        values = step.before if origin is self._done else step.after
        self._now = self._changed(self._now, values)
        destination.append(origin.pop())
        return values

    def _changed(self, version: _Version, changes: Changes) -> _Version:
        """A version with more edits. A value that is back where it was leaves no trace."""
        others = {
            key_path: value
            for key_path, value in version.edits.items()
            if not any(key_path[: len(changed)] == changed for changed in changes)
        }
        saved = self._saved.config
        fresh = {
            key_path: new for key_path, new in changes.items() if new != value_at(saved, key_path)
        }
        for edits in (others | fresh, {**others, **changes}):  # an anchor may have moved the rest
            source = self._written(edits)
            config = self._load(source)
            if all(value_at(config, key_path) == value for key_path, value in changes.items()):
                return _Version(source, config, edits)
        raise ConfigError("the editor cannot write this value here. Change it in the file.")

    def _written(self, edits: Changes) -> Source:
        source = self._saved.source
        is_implied = self._saved.config.fields["elevation"] is DEFAULT_ELEVATION
        if is_implied and any(key_path[:2] == ELEVATION for key_path in edits):
            # Once the field is written, keys that are left out have their usual defaults.
            scale, octaves = DEFAULT_ELEVATION.scale, DEFAULT_ELEVATION.octaves
            edits = {(*ELEVATION, "scale"): scale, (*ELEVATION, "octaves"): octaves, **edits}
        for key_path, value in edits.items():
            is_top = self.level == SURFACE or key_path == ("seed",)
            place = key_path if is_top else ("levels", self.level, *key_path)
            source = _with_value(source, place, value)
        return source

    def _read(self, path: Path) -> _Version:
        source = Source.read(path)
        return _Version(source, self._load(source), {})

    def _load(self, source: Source) -> Config:
        config = load(source, Report())
        if reason := self.hooks.incompatibility(config, for_commands=True):
            raise ConfigError(reason)
        if self.level not in config.by_level():
            raise ConfigError(f"there is no level {self.level!r} to edit. Keep it under `levels`.")
        return replace(config.by_level()[self.level], seed=config.seed)


def _loaded(source: Source) -> Config | None:
    with suppress(ConfigError):
        return load(source, Report())
    return None


def unused_path(folder: Path, stem: str) -> Path:
    """A name for a new config file, numbered if the plain one is taken."""
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    paths = (folder / f"{name}.yaml" for name in names)
    return next(path for path in paths if not os.path.lexists(path))


def value_at(config: Config, key_path: KeyPath) -> Any:
    """The value at a key path, or `GONE`."""
    value: Any = config
    for step in key_path:
        if isinstance(value, Mapping):
            value = value.get(step, GONE)
        elif isinstance(value, tuple):
            value = next((entry for entry in value if entry.name == step), GONE)
        else:
            value = getattr(value, step, GONE)
    return value


def with_changes(config: Config, changes: Changes) -> Config:
    """A copy with other values at key paths that exist. It is quick, since nothing is checked."""
    for key_path, value in changes.items():
        config = _with(config, key_path, value)
    return config


def _with(holder: Any, key_path: KeyPath, value: Any) -> Any:
    if not key_path:
        return value
    step, rest = key_path[0], key_path[1:]
    if isinstance(holder, Mapping):
        return FrozenMap({**holder, step: _with(holder[step], rest, value)})
    if isinstance(holder, tuple):
        return tuple(_with(one, rest, value) if one.name == step else one for one in holder)
    return replace(holder, **{step: _with(getattr(holder, step), rest, value)})
