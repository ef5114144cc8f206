"""Check that each supported platform and Python can install the package with no compiler.

    pip install ".[platforms]"
    python scripts/check_platforms.py           those that docs/platforms.md lists
    python scripts/check_platforms.py 3.14      other Pythons

It asks the package index, and installs nothing. That wheels exist is not enough: pip takes the
newest version of each library, and compiles it if that one has no wheel. So the requirements are
resolved twice, once from wheels alone, and both must pick the same versions.
"""

import re
import subprocess
import sys

from bootstrap import PYTHONS, ROOT

PLATFORMS = {  # by uv's names
    "Windows, x86-64": "x86_64-pc-windows-msvc",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Linux, x86-64": "x86_64-manylinux_2_28",
}


def resolve(platform: str, python: str, *options: str) -> dict[str, str]:
    """The version of each library that would be installed. Raises LookupError if none will do."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", ROOT / "pyproject.toml"]
    command += ["--python-platform", platform, "--python-version", python, *options]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    if done.returncode:
        raise LookupError(" ".join(done.stderr.split()))
    return dict(re.findall(r"^([\w.-]+)==(\S+)", done.stdout, re.MULTILINE))


def fault(platform: str, python: str, *options: str) -> str | None:
    """Why an install would need a compiler, or fail."""
    try:
        wheels = resolve(platform, python, *options, "--only-binary", ":all:")
        newest = resolve(platform, python, *options)
    except LookupError as error:
        return str(error)
    compiled = [f"{name} {at}" for name, at in newest.items() if wheels.get(name) != at]
    return f"pip would pick {', '.join(compiled)}, not all with wheels" if compiled else None


def main() -> int:
    faults = 0
    for name, platform in PLATFORMS.items():
        for python in sys.argv[1:] or PYTHONS:
            for extra, options in ("core", []), ("fast", ["--extra", "fast"]):
                why = fault(platform, python, *options)
                faults += why is not None
                print(f"{name:22}{python:6}{extra:6}{why or 'wheels'}", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
