"""Run the tests, setting up all that they need first. Arguments go to pytest.

With ``--arcade-4`` they run on the newest arcade 4, pre-releases included, in ``.venv-arcade-4``.
"""

import sys

SOFTWARE_OPENGL = "libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri libglu1-mesa"
FONTS = "fontconfig fonts-dejavu-core"
REAL_WINDOWS = "xvfb xauth xdotool"
MAP_EDITOR = "tiled"  # its tmxrasterizer draws the exported maps
WORKERS = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]

try:
    from bootstrap import ROOT, VENV, install, install_debian_packages, run, upgrade

    install_debian_packages(f"{SOFTWARE_OPENGL} {FONTS} {REAL_WINDOWS} {MAP_EDITOR}".split())
    if "--arcade-4" in sys.argv:
        sys.argv.remove("--arcade-4")
        venv, plugins = ROOT / ".venv-arcade-4", ["-p", "scripts.arcade_4_plugin"]
        install("fast,test", venv=venv)
        upgrade("arcade>=4.0.0.dev0,<5", "pillow", "pymunk", venv=venv)  # arcade 3 pins those two
    else:
        venv, plugins = VENV, []
        install("fast,test,lint")
    sys.exit(run("-m", "pytest", *plugins, *(sys.argv[1:] or WORKERS), cwd=ROOT, venv=venv))
except KeyboardInterrupt:
    sys.exit(130)
