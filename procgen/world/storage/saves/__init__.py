"""One SQLite file holds a world: its seed, its config, its edits and the game's own data.

`schema` is the format, `database` opens files and turns their faults into SaveError, `reading` and
`writing` move a world in and out, and `images` finds art that has moved with it.
"""
