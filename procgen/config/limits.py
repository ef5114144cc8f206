"""How large a config may be. Anything larger is refused before it costs time or memory."""

MAX_FILE_BYTES = 2**20
MAX_NODES = 100_000  # keys, values, lists and mappings, with every alias counted in full
MAX_CHARACTERS = 2**22  # in all of those
MAX_NESTING = 32
MAX_FILES = 16  # in one chain of `extends`
MAX_BIOMES = 255
MAX_FLOORS = 255
MAX_STATES = 255  # entries in one object's `states`
MAX_FOOTPRINT = 16  # tiles to a side
MAX_LEVELS = 64  # under the surface
MAX_FIELDS = 64
MAX_SEED_LENGTH = 1000  # characters
MAX_PROBLEMS = 50  # listed in one error

TOO_MANY = f"the config is over the limit of {MAX_NODES:,} nodes, aliases included. Shorten it."
TOO_LONG = "the config is over the limit of 4 MiB of text, aliases included. Shorten it."
TOO_DEEP = f"the config is nested past the limit of {MAX_NESTING} levels. Flatten it."
