"""Set up a checkout with nothing but Python: a virtual environment, and Debian's packages.

This runs on whichever Python the user has, from 3.7 on, and finds a better one if it must.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"

# Those with a wheel for every library, best first. arcade 3.3 pins pymunk 6.9, which ends at 3.13.
PYTHONS = "3.13", "3.12", "3.11"
GET_PYTHON = f"install Python {PYTHONS[0]}, and run this again."

# Prints "3.12" for an ordinary CPython. PyPy and the free-threaded builds lack wheels too.
_VERSION = """import sys, sysconfig
odd = sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED")
print("%d.%d" % sys.version_info[:2] + ("*" if odd else ""))"""
_PIP = "-m", "pip", "install", "--quiet", "--disable-pip-version-check"


def run(*arguments: str | Path, cwd: Path | None = None, venv: Path = VENV) -> int:
    """Run the environment's Python to its end, and return its exit status.

    Ctrl+C reaches it from the terminal, and SIGTERM is passed on. It is given the time to save.
    """
    with subprocess.Popen([_python_in(venv), *arguments], cwd=cwd) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        status = child.wait()
    return status if status >= 0 else 128 - status  # as a shell reports a signal


def install(extras: str = "", *, optional: bool = False, venv: Path = VENV) -> None:
    """Install the checkout and some extras into an environment, unless that is already done.

    Args:
        extras: Names from pyproject.toml, with commas between.
        optional: Carry on without them if they do not install.
        venv: The environment's folder. It is made if need be.
    """
    _make_venv(venv)
    receipt = venv / f"installed-{extras or 'core'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if receipt.exists() and receipt.read_text() == wanted:
        return
    target, python = f".[{extras}]" if extras else ".", _python_in(venv)
    print(f"Installing {target} into {venv} (only this once)...", file=sys.stderr)
    command = [python, *_PIP, "--only-binary", "numba,llvmlite", "--editable", target]
    # Held back, since an interrupted pip prints a traceback, and a failed compile pages of errors.
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        log = venv / "pip.log"
        log.write_bytes(done.stdout)
        if optional:
            again = f"{log} says why. Delete {receipt} to try again."
            print(f"Going on without '{extras}'; {again}", file=sys.stderr)
        elif _version_of(python) not in PYTHONS:
            sys.exit(f"On this Python, arcade needs a C compiler (see {log}): {GET_PYTHON}")
        else:
            sys.exit(f"{done.stdout.decode(errors='replace')}Could not install {target}.")
    receipt.write_text(wanted)


def upgrade(*requirements: str, venv: Path) -> None:
    """Install the newest versions of some libraries, whatever the package's own pins say."""
    if subprocess.call(
        [_python_in(venv), *_PIP, "--upgrade", "--no-warn-conflicts", *requirements]
    ):
        sys.exit(f"Could not install {' '.join(requirements)}; pip's reason is above.")


def install_debian_packages(packages: Sequence[str]) -> None:
    """Install those that are missing, or say which they are. Does nothing off Debian's family."""
    if not (shutil.which("dpkg-query") and shutil.which("apt-get")):
        return
    missing = [name for name in packages if not _is_installed(name)]
    if not missing:
        return
    advice = f"Debian packages are missing. Run:\n  sudo apt-get install {' '.join(missing)}"
    as_root = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if as_root and not _succeeds(*as_root, "true"):
        sys.exit(advice)
    print(f"Installing {' '.join(missing)}...", file=sys.stderr)
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])  # one stale source need not stop the install
    if subprocess.call([*apt, "install", "--yes", *missing], stdout=subprocess.DEVNULL):
        sys.exit(advice)


def find_python() -> list[str]:
    """The command for a Python that has wheels: this one, or else one that is on the PATH.

    Failing that, a newer one is tried, since it works where there is a C compiler.
    """
    launched = [["py", f"-{version}"] for version in PYTHONS]  # Windows
    named = [[f"python{version}"] for version in (*PYTHONS, "3", "")]
    for command in [[sys.executable], *launched, *named]:
        if _version_of(*command) in PYTHONS:
            return command
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit(f"Python {sys.version.split()[0]} is too old for arcade-procgen: {GET_PYTHON}")
    return [sys.executable]


def _make_venv(venv: Path) -> None:
    python = _python_in(venv)
    is_proven = any(venv.glob("installed-*")) or _version_of(python) in PYTHONS
    if is_proven and _succeeds(python, "-c", "import pip"):
        return
    base = find_python()
    if not _succeeds(*base, "-c", "import ensurepip"):
        install_debian_packages([f"python{_version_of(*base).rstrip('*')}-venv"])
    done = subprocess.run([*base, "-m", "venv", "--clear", venv], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}Could not make a virtual environment in {venv}.")


def _python_in(venv: Path) -> str:
    return str(venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def _version_of(*python: str) -> str:
    """Such as "3.12", or nothing if the command does not run."""
    if not shutil.which(python[0]):
        return ""
    return subprocess.run([*python, "-c", _VERSION], capture_output=True, text=True).stdout.strip()


def _is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def _succeeds(*command: str) -> bool:
    is_there = shutil.which(command[0]) is not None
    return is_there and subprocess.run(command, capture_output=True).returncode == 0
