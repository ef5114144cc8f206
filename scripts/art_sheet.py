"""Draws the contact sheet of the built-in art, docs/images/art.png."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from procgen.art import Art, draw_sprite, variant_count
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import ObjectRule

OUTPUT = Path(__file__).resolve().parent.parent / "docs" / "images" / "art.png"
WIDTH = 2000  # pixels, before the sheet is shrunk
SHRINK = 0.7
GAP = 28  # pixels between one name's pictures and the next's
LABEL_HEIGHT = 46
BACKDROP = (176, 196, 132)
INK = (44, 56, 48)


def strip(name: str) -> Image.Image:
    """Every variant of one picture side by side, with their feet level, over its name."""
    count = variant_count(ObjectRule(name=name, sprite=name))
    arts: list[Art] = [draw_sprite(name, variant=index).shadowed() for index in range(count)]
    font = ImageFont.load_default(24)
    above = max(round(art.foot[1]) for art in arts)
    below = max(art.image.height - round(art.foot[1]) for art in arts)
    span = sum(art.image.width for art in arts)
    width = max(span, round(font.getlength(name)))
    image = Image.new("RGBA", (width, above + below + LABEL_HEIGHT), BACKDROP)
    left = (width - span) // 2
    for art in arts:
        image.alpha_composite(art.image, (left, above - round(art.foot[1])))
        left += art.image.width
    ImageDraw.Draw(image).text((width / 2, above + below + 6), name, INK, font, anchor="ma")
    return image


def rows_of(strips: list[Image.Image]) -> list[list[Image.Image]]:
    """Break the strips into rows that fit the sheet, tallest first."""
    rows: list[list[Image.Image]] = []
    for image in sorted(strips, key=lambda each: -each.height):
        for row in rows[-2:]:
            if sum(each.width + GAP for each in (*row, image)) + GAP <= WIDTH:
                row.append(image)
                break
        else:
            rows.append([image])
    return rows


def main() -> None:
    rows = rows_of([strip(name) for name in BUILT_IN_SPRITES])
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
