"""Build the wheel, install it outside the checkout, and run the commands and the demo from it.

    python scripts/check_wheel.py          borrows this environment's libraries; CI runs this
    python scripts/check_wheel.py --full   downloads them: wheel and git, with and without `fast`

A git URL installs what is committed, so commit first.
"""

import argparse
import os
import site
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
COMMANDS = (
    "procgen new mine.yaml",
    "procgen check mine.yaml",
    "procgen map classic --size 40x15",
    "procgen map default --size 64x64 -o map.png",
    "procgen explain default 3,4",
    "procgen locate default oak",
    "procgen schema",
    "procgen-demo --screenshot demo.png",
)
FEWEST_COLORS = 100  # in a frame that shows a world


def run(*command: str | Path, cwd: Path, **variables: str) -> str:
    """Run a command with no screen and no way back to the checkout, and return its output."""
    hidden = ("PYTHONPATH", "DISPLAY", "PROCGEN_BACKEND")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env |= {"ARCADE_HEADLESS": "True", **variables}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def build(folder: Path) -> Path:
    """Build the source archive, and the wheel from that, as a package index would get them."""
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def check_contents(wheel: Path) -> None:
    """The wheel must hold every preset and every file of the packages, shaders and py.typed too."""
    wanted = {"procgen/py.typed"}
    wanted |= {f"procgen/presets/{file.name}" for file in (ROOT / "configs").glob("*.yaml")}
    for package in "procgen", "demo_game":
        for file in (ROOT / package).rglob("*"):
            if file.is_file() and "__pycache__" not in file.parts and file.name[0] != ".":
                wanted.add(file.relative_to(ROOT).as_posix())
    with zipfile.ZipFile(wheel) as archive:
        if missing := wanted - set(archive.namelist()):
            sys.exit(f"Missing from the wheel: {', '.join(sorted(missing))}")


def install(folder: Path, requirement: str, *, borrow: bool) -> Path:
    """Install into a new environment, and return the folder that has its programs."""
    venv.create(folder)
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    options = ["--no-deps"] if borrow else []
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        folder,
        "install",
        *options,
        requirement,
        cwd=folder,
    )
    if borrow:
        # Python reads no .pth file in a folder that one names, so an editable install stays hidden.
        libraries = next(folder.rglob("site-packages"))
        (libraries / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return programs


def check_install(folder: Path, programs: Path, backend: str, **variables: str) -> None:
    """Run everything that the package installs."""
    probe = "import procgen.kernels as k; print(k.backend_name()); print(k.__file__)"
    answer = run(programs / "python", "-c", probe, cwd=folder, **variables)
    used, source = answer.splitlines()
    if used != backend or not Path(source).resolve().is_relative_to(folder.resolve()):
        sys.exit(f"Expected {backend} from {folder}, got {used} from {source}")
    for command in COMMANDS:
        program, *arguments = command.split()
        run(programs / program, *arguments, cwd=folder, **variables)
    with Image.open(folder / "demo.png") as frame:
        if frame.getcolors(FEWEST_COLORS):
            sys.exit("The demo's screenshot is blank.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--full", action="store_true", help="try real installs of every kind")
    full = parser.parse_args().full
    with tempfile.TemporaryDirectory() as scratch:
        wheel = build(Path(scratch))
        check_contents(wheel)
        if not full:
            folder = Path(scratch, "borrowing")
            programs = install(folder, str(wheel), borrow=True)
            check_install(folder, programs, "numpy", PROCGEN_BACKEND="numpy")
            print(f"{wheel.name} is whole, and runs outside the checkout.")
            return
        git = ROOT.as_uri().replace("file://", "git+file://localhost", 1)  # older pips want a host
        for name, url in ("wheel", wheel.as_uri()), ("git", git):
            for extra, backend in ("", "numpy"), ("[fast]", "numba"):
                folder = Path(scratch, f"{name}-{backend}")
                programs = install(folder, f"arcade-procgen{extra} @ {url}", borrow=False)
                check_install(folder, programs, backend, PROCGEN_BACKEND=backend)
                print(f"From {name}, on {backend}: the commands and the demo run.", flush=True)


if __name__ == "__main__":
    main()
