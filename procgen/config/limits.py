"""How large a config may be. Anything larger is refused before it costs time or memory."""

MAX_FILE_BYTES = 2**20
MAX_NODES = 100_000  # keys, values, lists and mappings, with every alias counted in full
MAX_NESTING = 32
MAX_FILES = 16  # in one chain of `extends`
MAX_BIOMES = 255
MAX_FIELDS = 64
MAX_PROBLEMS = 50  # listed in one error
