"""The ``procgen`` command. Each subcommand is a module with ``add_parser`` and ``run``."""

from procgen.cli.program import main

__all__ = ["main"]
