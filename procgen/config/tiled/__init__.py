"""Layouts drawn in Tiled: `reading` resolves a map into the `contents` that a config holds."""
