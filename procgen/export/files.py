"""Write files so that a failure, or Ctrl+C, leaves what was there before."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(*paths: Path) -> Iterator[list[BinaryIO]]:
    """Open a draft for each path, and put the drafts in place only once all are on the disk.

    A link is followed, and a file that is replaced keeps its permissions.
    """
    targets = [Path(os.path.realpath(path)) for path in paths]
    drafts = [target.with_name(f".procgen-{secrets.token_hex(6)}.part") for target in targets]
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
            if draft.exists():
                draft.unlink()


def _open(draft: Path, path: Path) -> BinaryIO:
    """Open the draft, failing now, and under the name that the user gave, if ``path`` would."""
    try:
        if path.exists():
            if not path.is_file():
                raise OSError(errno.EEXIST, "This is a folder or a device, not a file")
            path.open("r+b").close()
        return draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
