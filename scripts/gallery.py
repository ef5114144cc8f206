"""Draw the maps of docs/gallery.md."""

from pathlib import Path

from PIL import Image

from procgen import World, map_image

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIDE = 512  # pixels, of each panel
GAP = 8

# For each preset: its seed, and the tiles across each panel, from far to near.
PANELS = {
    "default": (42, (4096, 512, 32)),
    "realm": (42, (32768, 256, 32)),
    "archipelago": (3, (2048, 512, 32)),
    "island": (5, (1024, 256, 32)),
    "swamp": (1, (512, 128, 32)),
    "caves": (2, (512, 128, 32)),
    "classic": (0, (256, 128, 32)),
}


def panel(world: World, tiles: int, center: tuple[int, int]) -> Image.Image:
    step, zoom = max(tiles // SIDE, 1), max(SIDE // tiles, 1)
    x, y = (middle - tiles // 2 for middle in center)
    return map_image(world, x, y, tiles // step, tiles // step, step, pixels_per_tile=zoom)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    for name, (seed, (widest, *closer)) in PANELS.items():
        world = World(name, seed)
        panels = [panel(world, widest, (0, 0))]
        panels += [panel(world, tiles, world.spawn_point()) for tiles in closer]
        sheet = Image.new("RGB", (len(panels) * (SIDE + GAP) - GAP, SIDE), "white")
        for index, picture in enumerate(panels):
            sheet.paste(picture, (index * (SIDE + GAP), 0))
        sheet.save(IMAGES / f"gallery-{name}.webp", quality=88)


if __name__ == "__main__":
    main()
