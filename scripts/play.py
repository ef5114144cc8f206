"""Play the demo, setting up all that it needs first. Arguments go to ``procgen-demo``."""

import sys

try:
    from bootstrap import install, run

    install()
    install("fast", optional=True)
    sys.exit(run("-m", "demo_game", *sys.argv[1:]))
except KeyboardInterrupt:
    sys.exit(130)
