"""Set up a checkout with nothing but Python: a virtual environment, and Debian's packages."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments: str | Path, cwd: Path | None = None) -> int:
    """Run the environment's Python, and return its exit status."""
    try:
        return subprocess.call([PYTHON, *arguments], cwd=cwd)
    except KeyboardInterrupt:
        return 130


def install(extras: str = "", *, optional: bool = False) -> None:
    """Install the checkout and some extras into ``.venv``, unless that is already done.

    Args:
        extras: Names from pyproject.toml, with commas between.
        optional: Carry on without them if they do not install.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit(f"arcade-procgen needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    _make_venv()
    receipt = VENV / f"installed-{extras or 'core'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if receipt.exists() and receipt.read_text() == wanted:
        return
    target = f".[{extras}]" if extras else "."
    print(f"Installing {target} into {VENV} (only this once)...", file=sys.stderr)
    options = ["--only-binary", "numba,llvmlite", "--quiet", "--disable-pip-version-check"]
    status = run("-m", "pip", "install", *options, "--editable", target, cwd=ROOT)
    if status == 130 or (status and not optional):
        sys.exit(f"Could not install {target}; pip's reason is above.")
    if status:
        print(f"Going on without '{extras}'. Delete {receipt} to try again.", file=sys.stderr)
    receipt.write_text(wanted)


def install_debian_packages(packages: Sequence[str]) -> None:
    """Install those that are missing, or say which they are. Does nothing off Debian's family."""
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    missing = [name for name in packages if not _is_installed(name)]
    if not missing:
        return
    advice = f"Debian packages are missing. Run:\n  sudo apt-get install {' '.join(missing)}"
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not (shutil.which("sudo") and _succeeds(*as_root, "true")):
        sys.exit(advice)
    print(f"Installing {' '.join(missing)}...", file=sys.stderr)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])  # one stale source need not stop the install
    if subprocess.call([*apt, "install", "--yes", *missing], stdout=subprocess.DEVNULL):
        sys.exit(advice)


def _make_venv() -> None:
    if PYTHON.exists() and _succeeds(PYTHON, "-c", "import pip"):
        return
    if not _succeeds(sys.executable, "-c", "import ensurepip"):
        install_debian_packages([f"python3.{sys.version_info.minor}-venv"])
    if subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit(f"Could not make a virtual environment in {VENV}.")


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0
