"""Draws the contact sheet of the built-in art, docs/images/art.png."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from procgen.art import Art, draw_sprite, object_image
from procgen.art.designs import DESIGNS
from procgen.art.picture import EAST, NORTH, SOUTH, WEST
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import ObjectRule

OUTPUT = Path(__file__).resolve().parent.parent / "docs" / "images" / "art.png"
WIDTH = 3000  # pixels, before the sheet is shrunk
SHRINK = 0.5
GAP = 28  # pixels between one name's pictures and the next's
SPACE = 8  # pixels between the pictures of one name
LABEL_HEIGHT = 46
BACKDROP = (176, 196, 132)
HOUSES = "cottage", "house", "stone_house", "log_cabin", "adobe_house"
INK = (44, 56, 48)


def pictures(name: str) -> list[Art]:
    """A few of a name's variants; or the stages of a crop, or a run of what joins."""
    rule, design = ObjectRule(name=name, sprite=name), DESIGNS[name]
    if f"{name}_1" in DESIGNS:
        return [draw_sprite(stage) for stage in (f"{name}_1", f"{name}_2", f"{name}_3", name)]
    if design.joins:
        ways = (
            (EAST | WEST, NORTH | SOUTH) if design.variants == 1 else (EAST | SOUTH, EAST | WEST, 0)
        )
        return [object_image(rule, 0, joins) for joins in ways]
    if design.fits:
        shown = (3, 1, 6) if name in HOUSES else (0,)
        return [draw_sprite(name, variant=index).moved(0, -0.5) for index in shown]
    variants = (0, 2, 4) if design.turns else range(design.variants)
    return [draw_sprite(name, variant=index) for index in variants]


def strip(name: str) -> Image.Image:
    """Pictures of one name side by side, with their feet level, over that name."""
    arts = [art.shadowed() for art in pictures(name)]
    name = f"{name}_1, _2, _3, {name}" if f"{name}_1" in DESIGNS else name
    font = ImageFont.load_default(28)
    above = max(round(art.foot[1]) for art in arts)
    below = max(art.image.height - round(art.foot[1]) for art in arts)
    span = sum(art.image.width + SPACE for art in arts) - SPACE
    width = max(span, round(font.getlength(name)))
    image = Image.new("RGBA", (width, above + below + LABEL_HEIGHT), BACKDROP)
    left = (width - span) // 2
    for art in arts:
        image.alpha_composite(art.image, (left, above - round(art.foot[1])))
        left += art.image.width + SPACE
    ImageDraw.Draw(image).text((width / 2, above + below + 6), name, INK, font, anchor="ma")
    return image


def rows_of(strips: list[Image.Image]) -> list[list[Image.Image]]:
    """Break the strips into rows that fit the sheet, tallest first."""
    rows: list[list[Image.Image]] = []
    for image in sorted(strips, key=lambda each: -each.height):
        for row in rows[-3:]:
            if sum(each.width + GAP for each in (*row, image)) + GAP <= WIDTH:
                row.append(image)
                break
        else:
            rows.append([image])
    return rows


def main() -> None:
    rows = rows_of([strip(name) for name in BUILT_IN_SPRITES if not name[-1].isdigit()])
    sheet = Image.new("RGB", (WIDTH, sum(row[0].height + GAP for row in rows) + GAP), BACKDROP)
    bottom = 0
    for row in rows:
        bottom += row[0].height + GAP
        left = gap = (WIDTH - sum(image.width for image in row)) // (len(row) + 1)
        for image in row:
            sheet.paste(image, (left, bottom - image.height))
            left += image.width + gap
    size = round(sheet.width * SHRINK), round(sheet.height * SHRINK)
    OUTPUT.parent.mkdir(exist_ok=True)
    sheet.resize(size, Image.Resampling.LANCZOS).save(OUTPUT, optimize=True)
    print(f"wrote {OUTPUT}")


if __name__ == "__main__":
    main()
