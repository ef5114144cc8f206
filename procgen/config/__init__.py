"""YAML text to frozen, checked dataclasses.

A load runs through these modules in turn:

==========  ==================================================================================
source      Bytes to text, in whichever encoding they are.
compose     Text to a tree of nodes that know their place. No value has a type yet.
merge       The tree is laid over that of the file it extends.
read        Each node is converted by the shape of its key (see `keys` and `shapes`).
checks      Names, circles and whatever else spans several keys.
defaults    What was left out is filled in.
==========  ==================================================================================
"""

from procgen.config.dump import to_mapping
from procgen.config.loader import ConfigSource, load_config
from procgen.config.model import Config

__all__ = ["Config", "ConfigSource", "load_config", "to_mapping"]
