"""A world as a picture, text, a Tiled map or arrays. Nothing here needs a display."""
