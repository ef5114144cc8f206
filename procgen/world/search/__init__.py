"""Searches outward from a point: for a name, for open ground, and for a place to start."""
