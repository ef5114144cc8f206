"""Run the benchmarks on each back end, and print one Markdown table.

Every suite gets a fresh process for each back end, so that none warms another's caches.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
from importlib.util import find_spec

from benchmarks.measure import Result

SUITES = (
    "noise",
    "water",
    "chunks",
    "realm",
    "paths",
    "workers",
    "frames",
    "own_art",
    "light",
    "crowds",
    "repainting",
    "start",
    "reload",
    "walls",
    "scale",
    "edits",
    "soak",
)
HEADINGS = {"numba": "With `fast`", "numpy": "NumPy alone"}


def run_apart(suite: str, backend: str) -> list[Result]:
    """One suite's results, from a process of its own."""
    print(f"{suite} on {backend}...", file=sys.stderr)
    environment = os.environ | {"PROCGEN_BACKEND": backend, "ARCADE_HEADLESS": "True"}
    command = [sys.executable, "-m", "benchmarks", "--here", suite]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return [Result(*row) for row in json.loads(done.stdout)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"default: all of {', '.join(SUITES)}")
    parser.add_argument("--backend", choices=HEADINGS, help="default: each that is installed")
    parser.add_argument("--here", choices=SUITES, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(unknown)}")
    if arguments.here:
        print(json.dumps(list(importlib.import_module(f"benchmarks.{arguments.here}").run())))
        return

    backends = [arguments.backend] if arguments.backend else list(filter(find_spec, HEADINGS))
    print("| Work |", " | ".join(HEADINGS[backend] for backend in backends), "|")
    print("|---" * (len(backends) + 1) + "|")
    for suite in arguments.suites or SUITES:
        for row in zip(*(run_apart(suite, backend) for backend in backends), strict=True):
            cells = (result.cell(backend) for result, backend in zip(row, backends, strict=True))
            print(f"| {row[0].work} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
