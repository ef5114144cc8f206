"""The autotiler: from an `Area` to layers of the user's own tiles."""
