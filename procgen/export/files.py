"""Write files so that a failure, or Ctrl+C, leaves what was there before."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import BinaryIO

from procgen.checks import path_fault
from procgen.config.dump import to_mapping
from procgen.config.model import Config
from procgen.tilesets import read_tilesets
from procgen.tilesets.images import stamp_of
from procgen.world import World
from procgen.world.storage.saves.images import image_slots


def exporting(world: World, *paths: Path) -> AbstractContextManager[list[BinaryIO]]:
    """`replacing`, unless the world's config reads one of the paths.

    ``isles.yaml`` may well read ``isles.png``, which is also the obvious name for its map.
    """
    if taken := [path for path in paths if stamp_of(path)]:
        sources = filter(stamp_of, _sources(world.level(world.levels[0]).config))
        for source, path in product(sources, taken):
            if path.samefile(source):
                reason = "The config reads this file. Pick another name for the map"
                raise FileExistsError(errno.EEXIST, reason, str(path))
    return replacing(*paths)


def _sources(config: Config) -> list[Path]:
    """What loading read, and the art that it did not: a save's, and that behind a handle."""
    files = list(config.sources)
    for name in {holder[key] for holder, key in image_slots(to_mapping(config))}:
        with suppress(ValueError):  # a plain image is noted too, before it is found to be one
            if name.startswith(":") or Path(name).is_absolute():
                read_tilesets(name, files.append)
    return files


@contextmanager
def replacing(*paths: Path) -> Iterator[list[BinaryIO]]:
    """Open a draft for each path, and put the drafts in place only once all are on the disk.

    A link is followed, and a file that is replaced keeps its permissions.
    """
    for path in paths:
        if fault := path_fault(path):
            raise OSError(errno.EINVAL, fault, str(path))
    targets = [Path(os.path.realpath(path)) for path in paths]
    drafts = [target.parent / f".procgen-{secrets.token_hex(6)}.part" for target in targets]
    try:
        with ExitStack() as stack:
            files = [stack.enter_context(_open(*pair)) for pair in zip(drafts, paths, strict=True)]
            yield files
            for file in files:
                file.flush()
                os.fsync(file.fileno())
        for draft, target in zip(drafts, targets, strict=True):
            if target.exists():
                shutil.copymode(target, draft)
        for draft, target in zip(drafts, targets, strict=True):
            draft.replace(target)
    finally:
        for draft in drafts:
            with suppress(OSError):  # it is in place, or could never be made
                draft.unlink()


def _open(draft: Path, path: Path) -> BinaryIO:
    """Open the draft, failing now, and under the name that the user gave, if ``path`` would."""
    try:
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise OSError(errno.EEXIST, "This is a folder or a device, not a file")
            path.open("r+b").close()
        return draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
