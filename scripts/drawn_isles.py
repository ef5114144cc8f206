"""Paint examples/drawn_isles.png: a crescent with a range along it, and two isles in its bay."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

FILE = Path(__file__).resolve().parent.parent / "examples" / "drawn_isles.png"


def main() -> None:
    image = Image.new("L", (128, 96))
    draw = ImageDraw.Draw(image)
    draw.ellipse((14, 10, 104, 86), 120)
    draw.ellipse((56, 28, 124, 72), 0)
    draw.arc((23, 16, 98, 80), 105, 275, 175, 13)
    draw.arc((27, 20, 94, 76), 130, 250, 255, 5)
    draw.ellipse((72, 42, 88, 56), 170)
    draw.ellipse((101, 50, 114, 61), 150)
    image.filter(ImageFilter.GaussianBlur(3)).save(FILE, optimize=True)


if __name__ == "__main__":
    main()
