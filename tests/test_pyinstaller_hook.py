import pkgutil
import runpy
import tomllib
from pathlib import Path

from procgen.config.presets import preset_names

ROOT = Path(__file__).parents[1]


def hook():
    """What PyInstaller reads, found the way that it finds it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    [folder] = pkgutil.resolve_name(project["entry-points"]["pyinstaller40"]["hook-dirs"])()
    return runpy.run_path(str(Path(folder, "hook-procgen.py")))


def test_the_hook_brings_every_file_that_is_not_code():
    frozen = {f"{folder}/{Path(file).name}" for file, folder in hook()["datas"]}
    data = {
        file.relative_to(ROOT).as_posix()
        for file in (ROOT / "procgen").rglob("*")
        if file.is_file()
        and file.suffix not in (".py", ".typed")
        and "__pycache__" not in file.parts
        and "_pyinstaller" not in file.parts
    }
    assert frozen == data | {f"procgen/presets/{name}.yaml" for name in preset_names()}


def test_the_hook_names_every_kernel():
    kernels = (ROOT / "procgen" / "kernels").glob("*_num*.py")
    assert set(hook()["hiddenimports"]) == {f"procgen.kernels.{file.stem}" for file in kernels}
