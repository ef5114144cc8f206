"""What PyInstaller cannot find by following imports: data files, and the kernels."""

from pathlib import Path

import procgen
from procgen.config.presets import preset_folder
from procgen.kernels.backend import BACKENDS, FAMILIES

_PACKAGE = Path(procgen.__file__).parent

# In a checkout the presets lie outside the package; in a frozen game they are always inside.
datas = [(str(file), "procgen/presets") for file in preset_folder().glob("*.yaml")] + [
    (str(file), file.parent.relative_to(_PACKAGE.parent).as_posix())
    for pattern in ("*.glsl", "*.yaml")
    for file in _PACKAGE.rglob(pattern)
    if file.parent != preset_folder()
]

# These are imported by name. With --exclude-module numba, the game uses those for NumPy.
hiddenimports = [f"procgen.kernels.{family}_{name}" for family in FAMILIES for name in BACKENDS]
