"""Starts ``procgen-demo``. The slow imports come after Ctrl+C has been made quiet."""

import signal
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the game, and return its exit status."""
    # Until play begins there is nothing to save, so Ctrl+C may end the process on the spot. A
    # KeyboardInterrupt would not do: libraries that are being imported turn it into other errors.
    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        from demo_game import command

        return command.main(arguments)
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGINT, before)


if __name__ == "__main__":
    sys.exit(main())
