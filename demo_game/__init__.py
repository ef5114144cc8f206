"""A small game built on the public names of procgen."""
