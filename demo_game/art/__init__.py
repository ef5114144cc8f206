"""The game's own pictures, painted with Pillow to match procgen's. No image files."""
