"""Which world is played, and where it is saved. Nothing here ever replaces another world's file."""

import itertools
import os
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from procgen import (
    ConfigError,
    ProcgenError,
    SaveError,
    World,
    copy_config,
    load_config,
    preset_names,
)

SOURCE_KEY = "demo_config"  # in world.data
RANDOM_SEEDS = range(1, 100_000)  # short enough to tell a friend


@dataclass
class Session:
    """A world, and its files.

    Attributes:
        source: The preset's name or the file's absolute path; None if only a save has the rules.
        notes: What the player should be told on arriving.
    """

    world: World
    source: str | None
    save_path: Path | None = None
    notes: list[str] = field(default_factory=list)

    @classmethod
    def start(cls, config: str | None, seed: str | None, save_path: Path | None) -> Self:
        """Resume the save if there is one, or else begin a new world."""
        if save_path and _holds_something(save_path):
            return cls._resume(config, seed, save_path)
        config = "realm" if config is None else config
        try:
            return cls(World(config, seed), _source_of(config), save_path)
        except ValueError as error:  # such as a field that only another game's code can supply
            raise ProcgenError(f"cannot play {config}: {error}") from error

    @classmethod
    def _resume(cls, config: str | None, seed: str | None, path: Path) -> Self:
        world = World.open(path)
        source = world.data.get(SOURCE_KEY)
        session = cls(world, source if isinstance(source, str) else None, path)
        if not session._is_asked_for(config, seed):
            raise SaveError(
                f"{path} holds another world ({session.title}), and is unchanged."
                " Leave out CONFIG and --seed to resume it, or save to another file."
            )
        # A save has its rules, but no file to watch. Reloading gives it one again.
        if config is not None:
            world.reload(config)
            session.source = _source_of(config)
        elif session.source:
            try:
                world.reload(session.source)
            except ConfigError:
                session.notes.append(f"Cannot use {session.name}, so the saved rules apply")
        return session

    @property
    def name(self) -> str:
        """The config's short name."""
        return Path(self.source).name if self.source else "saved rules"

    @property
    def title(self) -> str:
        """The config and the seed."""
        seed = self.world.seed
        is_vast = isinstance(seed, int) and abs(seed) > 10**40
        return f"{self.name}, " + ("a very long seed" if is_vast else f"seed {seed}")

    def save(self) -> None:
        """Write the world and its ``data``, if there is a file for them."""
        if self.save_path:
            self.world.data[SOURCE_KEY] = self.source
            self.world.save(self.save_path)

    def another(self, preset: str | None = None) -> Self:
        """A preset on this seed, or these rules on a new one. It gets a save file of its own."""
        if preset:
            world = World(preset, self.world.seed)
        else:
            seeds = random.sample(RANDOM_SEEDS, 2)
            world = World(self.world.config, next(s for s in seeds if s != self.world.seed))
        if not self.save_path:
            return type(self)(world, preset or self.source)
        path = _unused(self.save_path)
        note = f"This world is saved in {path.name}; the last one stays in {self.save_path.name}"
        return type(self)(world, preset or self.source, path, [note])

    def make_editable(self) -> Path:
        """The file to edit: the player's own, or else a new copy in the working folder."""
        files = self.world.config.files
        if files and self.source not in preset_names():
            return files[0]
        path = _unused(Path(f"my-{Path(self.source or 'world').stem}.yaml").absolute())
        try:
            copy_config(self.world.config, path)
        except OSError as error:
            raise ProcgenError(f"Cannot write {path}: {error.strerror}") from error
        self.world.reload(path)  # a layer watches whichever file its world now comes from
        self.source = str(path)
        return path

    def _is_asked_for(self, config: str | None, seed: str | None) -> bool:
        """Whether the command line asks for this very world. Its file may have been edited."""
        world = self.world
        if seed is not None and World(world.config, seed).seed != world.seed:
            return False
        return (
            config is None
            or _source_of(config) == self.source
            or load_config(config) == world.config
        )


def _source_of(name: str) -> str:
    return name.lower() if name.lower() in preset_names() else str(Path(name).resolve())


def _holds_something(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError:  # saving there will say what is wrong
        return False


def _unused(path: Path) -> Path:
    """The path itself if it is free, or else the first of name-2, name-3 and so on."""
    stem, _, number = path.stem.rpartition("-")
    stem = stem if stem and number.isdigit() else path.stem
    numbered = (path.with_stem(f"{stem}-{count}") for count in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not os.path.lexists(each))
