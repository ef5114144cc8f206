"""The reasons to travel. `journal` runs them in turn, and each other file holds one or two."""
