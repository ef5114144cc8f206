"""A small game on the public names of procgen, meant to be read: start at `rules.game`.

============  ==========================================================
``command``   The command line, which ``__main__`` starts.
``session``   Which world is played, and where it is saved.
``steps``     Spreads long work over frames.
``units``     Tiles, pixels and a little geometry.
``rules``     What happens. It neither draws nor reads input.
``ui``        Keys and mouse in; pictures and sounds out.
``art``       The people, the boat and the icons, painted with Pillow.
============  ==========================================================
"""
