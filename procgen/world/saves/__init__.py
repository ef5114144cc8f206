"""One SQLite file holds a world: its seed, its config, its edits and the game's own data.

`schema` is the format, `database` opens files and turns their faults into SaveError, `reading` and
`writing` move a world in and out, `ledger` remembers what a file still lacks, and `images` finds
art that has moved with it.
"""

from procgen.world.saves.ledger import Ledger
from procgen.world.saves.reading import Saved, read_save
from procgen.world.saves.writing import write_save

__all__ = ["Ledger", "Saved", "read_save", "write_save"]
