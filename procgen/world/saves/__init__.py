"""One SQLite file holds a world: its seed, its config, its edits and the game's own data.

`schema` is the format, `database` opens files and turns their faults into SaveError, `reading` and
`writing` move a world in and out, `ledger` remembers what a file still lacks, and `images` finds
art that has moved with it.

Nothing is imported here: every `World` has a ledger, but only one that saves needs SQLite.
"""
