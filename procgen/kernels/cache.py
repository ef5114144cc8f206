"""Where compiled kernels are kept. This is asked at start-up, so it does not import numba."""

import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path

FROZEN = bool(getattr(sys, "frozen", False))


@cache
def folder() -> Path | None:
    """The folder for this version of the kernels, or None if nowhere can be written."""
    name = f"procgen-{_version():08x}"
    with suppress(OSError):  # there may be no temporary folder either
        for parent in _parents():
            with suppress(OSError):
                path = parent.absolute() / name
                path.mkdir(0o700, parents=True, exist_ok=True)
                # The cache is code, and in a shared place anyone could have made the folder.
                if not hasattr(os, "geteuid") or path.lstat().st_uid == os.geteuid():
                    (path / "lock").touch()
                    return path
    return None


def is_complete() -> bool:
    """Whether every kernel was cached. Only loading them tells whether they are still good."""
    path = folder()
    return path is not None and (path / "complete").exists()


def mark_complete(complete: bool) -> None:
    """Set what `is_complete` says, to every process."""
    if path := folder():
        with suppress(OSError):
            (Path.touch if complete else Path.unlink)(path / "complete")


def _parents() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    if not FROZEN:  # a frozen game may be signed, or unpacked anew for each run
        yield Path(__file__).with_name("__pycache__")
    variable, usual = {
        "win32": ("LOCALAPPDATA", "AppData/Local"),
        "darwin": ("XDG_CACHE_HOME", "Library/Caches"),
    }.get(sys.platform, ("XDG_CACHE_HOME", ".cache"))
    with suppress(RuntimeError):  # a user with no home
        yield Path(os.environ.get(variable) or Path.home() / usual, "numba")
    yield Path(tempfile.gettempdir())


def _version() -> int:
    """A checksum of what the kernels are made from.

    numba watches only a kernel's own file, and would miss an edit to what the kernel calls.
    """
    if FROZEN:
        return zlib.crc32(os.fsencode(f"{sys.executable} {Path(sys.executable).stat().st_mtime}"))
    files = sorted(resources.files("procgen.kernels").iterdir(), key=str)
    sources = [file.read_bytes() for file in files if file.name.endswith((".py", ".pyc"))]
    return zlib.crc32(b"".join([os.fsencode(sys.prefix + sys.version), *sources]))
