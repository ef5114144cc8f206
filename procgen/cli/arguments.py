"""The arguments that the subcommands share."""

import argparse
import re

from procgen.cli.parser import Parser
from procgen.config.loader import load_config
from procgen.config.model import Config
from procgen.config.presets import preset_names
from procgen.errors import ProcgenError
from procgen.units import Tile
from procgen.world import World
from procgen.world.hooks import external_names


def add_world_arguments(parser: Parser) -> None:
    """Add CONFIG and ``--seed``, which `open_world` reads."""
    presets = ", ".join(preset_names())
    parser.add_argument("config", metavar="CONFIG", help=f"a YAML file, or a preset: {presets}")
    parser.add_argument(
        "--seed", metavar="S", help="any whole number or text (default: the config's)"
    )


def open_world(options: argparse.Namespace) -> World:
    """The world that the arguments name."""
    config = load_config(options.config)
    if reason := needs_the_game(config):
        raise ProcgenError(reason)
    return World(config, options.seed)


def needs_the_game(config: Config) -> str | None:
    """Why no command can make this config's world, if none can."""
    if names := external_names(config):
        return (
            f"only the game can compute the external field {names[0]!r}. To try the other rules,"
            " extend this config with one that makes that field from noise."
        )
    return None


def tile(text: str) -> Tile:
    """Read ``X,Y``.

    >>> tile("-40,-15"), tile("(3, 4)")
    ((-40, -15), (3, 4))
    """
    try:
        x, y = map(int, text.strip().strip("()").split(","))
    except ValueError:
        message = f"expected two whole numbers, as in -40,15, got {text.strip()!r}"
        raise argparse.ArgumentTypeError(message) from None
    return x, y


def size(text: str) -> tuple[int, int]:
    """Read ``WxH``, or one number for a square.

    >>> size("40x15"), size("512")
    ((40, 15), (512, 512))
    """
    match = re.fullmatch(r"(0*[1-9]\d*)(?:\s*[xX×,]\s*(0*[1-9]\d*))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"expected a width and height, as in 80x40, got {text!r}")
    return int(match[1]), int(match[2] or match[1])


def count(text: str) -> int:
    """Read a whole number of at least 1."""
    if not re.fullmatch(r"\+?0*[1-9]\d*", text.strip()):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, got {text!r}")
    return int(text)
