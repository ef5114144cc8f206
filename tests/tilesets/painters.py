"""Small tilesets for any test, painted in flat colors so that a pixel says what terrain it is."""

from itertools import product
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np
from PIL import Image

COLORS = {
    "water": (40, 90, 200),
    "sand": (230, 210, 140),
    "grass": (60, 160, 70),
    "rock": (120, 110, 110),
    "path": (170, 120, 70),
    "moss": (20, 100, 60),
}
WATER_LATER = (50, 110, 220)  # the second frame of water
FRAME_TIME = 200  # milliseconds
COLUMNS = 8
PLACES = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))  # of a Wang id


def paint_tile(wang_id, kind, palette, side=16, middle=1):
    """RGBA. A corner fills a quarter. An edge or a blob is a middle half with arms and corners."""
    grid = np.zeros((3, 3), int)
    grid[tuple(zip(*PLACES, strict=True))] = wang_id
    grid[1, 1] = middle
    widths = [side // 2, 0, side // 2] if kind == "corner" else [side // 4, side // 2, side // 4]
    rgba = np.array([(0, 0, 0, 0), *((*color, 255) for color in palette)], np.uint8)
    return rgba[grid.repeat(widths, 0).repeat(widths, 1)]


def save_sheet(path, pictures, columns=COLUMNS, margin=0, spacing=0):
    """Lay RGBA arrays in rows. Returns the sheet's size."""
    height, width = pictures[0].shape[:2]
    rows = -(-len(pictures) // columns)
    size = [2 * margin + n * (s + spacing) - spacing for n, s in ((columns, width), (rows, height))]
    sheet = Image.new("RGBA", size)
    for id, picture in enumerate(pictures):
        at = id % columns * (width + spacing), id // columns * (height + spacing)
        sheet.paste(Image.fromarray(picture), (margin + at[0], margin + at[1]))
    sheet.save(path)
    return sheet.size


def save_tileset(path, kind, terrains, wang_ids, side=16, margin=0, spacing=0, allow=()):
    """A .tsx and its .png. Tile n has wang_ids[n], and any tile with water has two frames.

    `allow` may hold "hflip", "vflip", "rotate" and "preferuntransformed".
    """
    palette = [COLORS[name] for name in terrains]
    later = [WATER_LATER if name == "water" else COLORS[name] for name in terrains]
    pictures = [paint_tile(wang_id, kind, palette, side, max(wang_id)) for wang_id in wang_ids]
    root = Element("tileset", name=path.stem, tilewidth=str(side), tileheight=str(side))
    image = SubElement(root, "image", source=f"{path.stem}.png")
    if allow:
        flags = ("hflip", "vflip", "rotate", "preferuntransformed")
        SubElement(root, "transformations", {flag: str(int(flag in allow)) for flag in flags})
    for id, wang_id in enumerate(wang_ids):
        if any(color and terrains[color - 1] == "water" for color in wang_id):
            animation = SubElement(SubElement(root, "tile", id=str(id)), "animation")
            for shown in (id, len(pictures)):
                SubElement(animation, "frame", tileid=str(shown), duration=str(FRAME_TIME))
            pictures.append(paint_tile(wang_id, kind, later, side, max(wang_id)))
    wang_set = SubElement(SubElement(root, "wangsets"), "wangset", name=kind, type=kind, tile="-1")
    for name in terrains:
        color = "#" + bytes(COLORS[name]).hex()
        SubElement(wang_set, "wangcolor", name=name, color=color, tile="-1", probability="1")
    for id, wang_id in enumerate(wang_ids):
        SubElement(wang_set, "wangtile", tileid=str(id), wangid=",".join(map(str, wang_id)))
    width, height = save_sheet(path.with_suffix(".png"), pictures, COLUMNS, margin, spacing)
    image.attrib.update(width=str(width), height=str(height))
    count = -(-len(pictures) // COLUMNS) * COLUMNS
    root.attrib.update(tilecount=str(count), columns=str(COLUMNS))
    root.attrib.update(margin=str(margin), spacing=str(spacing))
    ElementTree(root).write(path, encoding="UTF-8", xml_declaration=True)
    return path


def corner_set(
    folder, pairs=(("water", "sand"), ("sand", "grass"), ("grass", "rock")), name="land", **options
):
    """A corner set in which only these pairs meet. None in a pair is clear."""
    terrains = list(dict.fromkeys(name for pair in pairs for name in pair if name))
    numbers = [[terrains.index(name) + 1 if name else 0 for name in pair] for pair in pairs]
    corners = dict.fromkeys(four for pair in numbers for four in product(pair, repeat=4))
    wang_ids = [(0, a, 0, b, 0, c, 0, d) for a, b, c, d in corners if a or b or c or d]
    return save_tileset(folder / f"{name}.tsx", "corner", terrains, wang_ids, **options)


def edge_set(folder, terrains=("path",), name="paths", **options):
    """An edge set: each terrain as a line over nothing, in the 15 ways that it can leave a tile."""
    wang_ids = [
        (a, 0, b, 0, c, 0, d, 0)
        for color in range(1, len(terrains) + 1)
        for a, b, c, d in product((0, color), repeat=4)
        if a or b or c or d
    ]
    return save_tileset(folder / f"{name}.tsx", "edge", terrains, wang_ids, **options)


def blob_ids():
    """The 47 Wang ids of 0 and 1 in which a corner is set only between two set edges."""
    return [
        wang_id
        for wang_id in product((0, 1), repeat=8)
        if all(wang_id[n - 1] and wang_id[(n + 1) % 8] for n in (1, 3, 5, 7) if wang_id[n])
    ]


def blob_set(folder, terrain="moss", over="sand", name="blob", **options):
    """A mixed set: a 47-tile blob over another terrain, or over nothing if that is None."""
    terrains = [over, terrain] if over else [terrain]
    wang_ids = [tuple(n + bool(over) for n in wang_id) for wang_id in blob_ids() if any(wang_id)]
    wang_ids += [(1,) * 8] if over else []
    return save_tileset(folder / f"{name}.tsx", "mixed", terrains, wang_ids, **options)
