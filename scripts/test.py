"""Run the tests, setting up all that they need first. Arguments go to pytest."""

import sys

from bootstrap import ROOT, install, install_debian_packages, run

SOFTWARE_OPENGL = "libegl1 libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri libglu1-mesa"
FONTS = "fontconfig fonts-dejavu-core"
REAL_WINDOWS = "xvfb xauth xdotool"

install_debian_packages(f"{SOFTWARE_OPENGL} {FONTS} {REAL_WINDOWS}".split())
install("fast,test,lint")
workers = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
sys.exit(run("-m", "pytest", *(sys.argv[1:] or workers), cwd=ROOT))
