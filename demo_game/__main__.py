"""``procgen-demo``: read the command line, open the world and the window, and play."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from procgen import ProcgenError, World, open_window


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the game, and return its exit status."""
    parser = argparse.ArgumentParser(prog="procgen-demo", description="Walk an endless world.")
    parser.add_argument("config", nargs="?", metavar="CONFIG", help="a preset or a YAML file")
    parser.add_argument("--seed", metavar="S", help="any whole number or text")
    parser.add_argument("--save", type=Path, metavar="FILE", help="resume from and save to FILE")
    parser.add_argument("--screenshot", type=Path, metavar="FILE", help="write a frame and exit")
    options = parser.parse_args(arguments)
    try:
        if options.save and options.save.exists():
            world = World.open(options.save, options.config)
        else:
            world = World(options.config or "default", options.seed)
        window = open_window(title="procgen", resizable=True)

        import arcade

        from demo_game.view import GameView

        view = GameView(world)
        if options.screenshot:
            view.on_draw()
            arcade.get_image().convert("RGB").save(options.screenshot)
            return 0
        window.run(view)
        if options.save:
            world.data["hero"] = view.land.to_tiles(view.hero.position)
            world.save(options.save)
    except (ProcgenError, OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
