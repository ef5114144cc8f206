"""Paint examples/own_tileset.png, and write the Tiled tileset that marks its terrains.

Each row is one pair of terrains, in the 16 ways that the upper one can hold a tile's corners.
"""

from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from PIL import Image, ImageDraw

FILE = Path(__file__).resolve().parent.parent / "examples" / "own_tileset.tsx"
SIDE, COLUMNS = 16, 16
COLORS = {"deep": "#2f6fb0", "water": "#43a0d6", "sand": "#e8d49a", "grass": "#6db24f"}
FOAM, FRAME_TIME = "#e4f6fb", 400
# The lower terrain, the upper, and the color of each band from a level of `height` up.
ROWS = [
    ("deep", "water", {0.38: "#3888c4", 0.55: COLORS["water"]}),
    ("sand", "grass", {0.42: "#cdb97c", 0.5: "#4c8f42", 0.58: COLORS["grass"]}),
    *(
        ("water", "sand", {0.2: "#63bbe3", surf: FOAM, surf + 0.07: "#63bbe3", 0.5: "#c9ae72",
                           0.6: COLORS["sand"]})
        for surf in (0.3, 0.36, 0.43)
    ),
]  # fmt: skip
SHORE, EXTRAS = 2, len(ROWS) * COLUMNS  # the first row of the surf; the first tile after the rows


def border(corners: int, lower: str, bands: dict[float, str]) -> Image.Image:
    y, x = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE
    weights = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    height = sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights))
    height += 0.05 * np.sin(4 * np.pi * x) * np.sin(2 * np.pi * (x + 2 * y))
    tile = Image.new("RGBA", (SIDE, SIDE), COLORS[lower])
    for level, color in bands.items():
        tile.paste(color, mask=Image.fromarray(height >= level))
    return tile


def tufts(*places: tuple[int, int]) -> Image.Image:
    tile = Image.new("RGBA", (SIDE, SIDE), COLORS["grass"])
    for x, y in places:
        ImageDraw.Draw(tile).line([(x - 1, y - 1), (x, y), (x + 1, y - 2)], "#589e46")
    return tile


def tree(leaves: str, light: str) -> Image.Image:
    draw = ImageDraw.Draw(tile := Image.new("RGBA", (SIDE, SIDE)))
    draw.ellipse((3, 12, 13, 15), "#00000030")
    draw.rectangle((7, 10, 8, 14), "#6b4a2f")
    draw.ellipse((2, 0, 13, 11), leaves, "#25502f")
    draw.ellipse((4, 2, 9, 6), light)
    return tile


def flower(lean: int) -> Image.Image:
    draw = ImageDraw.Draw(tile := Image.new("RGBA", (SIDE, SIDE)))
    draw.line([(8, 12), (8, 10), (8 + lean, 8)], "#3d7c3a")
    draw.ellipse((7 + lean, 6, 9 + lean, 8), "#f7d154", "#fdf4f0")
    return tile


def main() -> None:
    tiles = [border(corners, lower, bands) for lower, _, bands in ROWS for corners in range(16)]
    tiles += [tufts((4, 5), (11, 12)), tufts((9, 7)), tufts((3, 12), (7, 10), (12, 4))]
    tiles += [tree("#3f8a43", "#5fae52"), tree("#c0792f", "#e0a548"), flower(0), flower(1)]
    sheet = Image.new("RGBA", (COLUMNS * SIDE, (len(ROWS) + 1) * SIDE))
    for id, tile in enumerate(tiles):
        sheet.paste(tile, (id % COLUMNS * SIDE, id // COLUMNS * SIDE))
    sheet.save(FILE.with_suffix(".png"), optimize=True)
    indent(root := tileset(*sheet.size), " ")
    ElementTree(root).write(FILE, "UTF-8", xml_declaration=True)


def tileset(width: int, height: int) -> Element:
    def add(parent: Element, tag: str, **values: object) -> Element:
        return SubElement(parent, tag, {name: str(value) for name, value in values.items()})

    root = add(Element(""), "tileset", version="1.10", name="isles", tilewidth=SIDE,
               tileheight=SIDE, tilecount=EXTRAS + COLUMNS, columns=COLUMNS)  # fmt: skip
    add(root, "image", source=FILE.with_suffix(".png").name, width=width, height=height)
    for id in range(SHORE * COLUMNS + 1, SHORE * COLUMNS + 15):
        animation = add(add(root, "tile", id=id), "animation")
        for frame in (0, 1, 2, 1):
            add(animation, "frame", tileid=id + frame * COLUMNS, duration=FRAME_TIME)
    for id in range(EXTRAS, EXTRAS + 3):
        add(root, "tile", id=id, probability=0.15)
    land = add(add(root, "wangsets"), "wangset", name="land", type="corner", tile=-1)
    for name, color in COLORS.items():
        add(land, "wangcolor", name=name, color=color, tile=-1, probability=1)
    marks = [(pair[:2], corners) for pair in ROWS[: SHORE + 1] for corners in range(16)]
    grass = dict.fromkeys(range(EXTRAS, EXTRAS + 3), (("sand", "grass"), 15))
    for id, (pair, corners) in (dict(enumerate(marks)) | grass).items():
        numbers = (list(COLORS).index(pair[corners >> bit & 1]) + 1 for bit in (1, 3, 2, 0))
        add(land, "wangtile", tileid=id, wangid=",".join(f"0,{number}" for number in numbers))
    return root


if __name__ == "__main__":
    main()
