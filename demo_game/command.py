"""``procgen-demo``: read the command line, open the window and then the world, and play."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from demo_game.session import Session
from procgen import ProcgenError, load_config, open_window, preset_names

WINDOW_SIZE, SMALLEST_WINDOW = (1280, 720), (720, 480)  # logical pixels


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the game, and return its exit status."""
    options = _parser().parse_args(arguments)
    try:
        if options.config is not None:
            load_config(options.config)  # a mistake needs no window to be told
        window = open_window(
            *WINDOW_SIZE,
            "procgen demo",
            minimum_size=SMALLEST_WINDOW,
            graceful_exit=True,
            resizable=True,
            vsync=True,
        )

        # Importing arcade fails where there is no display. By now, open_window has said so.
        from demo_game.ui.app import App
        from demo_game.ui.canvas import use_font

        try:
            if options.font:
                use_font(options.font)
        except OSError as error:
            raise ProcgenError(f"cannot use the font {options.font}: {error}") from error
        session = Session.start(options.config, options.seed, options.save)
        app = App(window, session, options.quality)
        if options.screenshot:
            app.screenshot(options.screenshot)
        else:
            app.run()
    except ProcgenError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="procgen-demo", description="Travel an endless world, and float lanterns on its water."
    )
    add, presets = parser.add_argument, ", ".join(preset_names())
    add(
        "config",
        nargs="?",
        metavar="CONFIG",
        help=f"a YAML file, or one of {presets}; default: realm",
    )
    add("--seed", metavar="S", help="any whole number or text; default: the config's")
    add("--save", type=Path, metavar="FILE", help="resume from this file, and save to it")
    add("--screenshot", type=Path, metavar="FILE", help="write one frame as an image, and exit")
    add("--quality", choices=("high", "medium", "low"), default="high", help="lower is faster")
    add("--font", type=Path, metavar="FILE", help="a font for names in other scripts")
    return parser
