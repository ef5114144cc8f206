"""The terrain package."""
