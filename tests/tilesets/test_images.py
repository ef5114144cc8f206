"""Whatever a paint program saves shows its true colors."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms

from procgen.tilesets import Picture, open_image

COLORS = np.array([[(200, 30, 60), (0, 0, 0)], [(255, 255, 255), (20, 130, 250)]], np.uint8)


def write_png(path, kind, depth, rows, width=2, **chunks):
    """By the PNG standard, since Pillow cannot save most depths."""

    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    def packed(row):
        bits = "".join(f"{sample:0{depth}b}" for sample in row)
        bits += "0" * (-len(bits) % 8)
        return b"\0" + int(bits, 2).to_bytes(len(bits) // 8)

    header = struct.pack(">IIBBBBB", width, len(rows), depth, kind, 0, 0, 0)
    parts = {"IHDR": header, **chunks, "IDAT": zlib.compress(b"".join(map(packed, rows)))}
    body = b"".join(chunk(name.encode(), data) for name, data in {**parts, "IEND": b""}.items())
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    return path


def seen(path):
    return np.asarray(open_image(path)).astype(int)


@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
@pytest.mark.parametrize("has_key", [False, True])
def test_gray_of_any_depth_has_its_shades_and_its_clear_color(tmp_path, depth, has_key):
    white = 2**depth - 1
    middle = max(white // 3, 1)
    key = {"tRNS": struct.pack(">H", middle)} if has_key else {}
    pixels = seen(write_png(tmp_path / "a.png", 0, depth, [[0, middle]], **key))
    shade = 255 * middle // white
    assert pixels[0, 0].tolist() == [0, 0, 0, 255]
    assert pixels[0, 1, 3] == 0 if has_key else pixels[0, 1].tolist() == [shade] * 3 + [255]


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize(("kind", "samples"), [(2, [0, 1, 2]), (4, [0, 3]), (6, [0, 1, 2, 3])])
def test_color_and_alpha_keep_their_values(tmp_path, depth, kind, samples):
    rgba = [200, 100, 50, 128]
    row = [rgba[n] * (257 if depth == 16 else 1) for n in samples]
    wanted = {2: [200, 100, 50, 255], 4: [200, 200, 200, 128], 6: rgba}[kind]
    assert seen(write_png(tmp_path / "a.png", kind, depth, [row], 1))[0, 0].tolist() == wanted


@pytest.mark.parametrize("depth", [8, 16])
def test_a_clear_color_is_clear(tmp_path, depth):
    red, blue = np.array([(200, 0, 0), (0, 0, 200)]) * (257 if depth == 16 else 1)
    path = write_png(tmp_path / "a.png", 2, depth, [[*red, *blue]], tRNS=struct.pack(">3H", *red))
    assert seen(path)[0, :, 3].tolist() == [0, 255]


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_a_palette_has_its_colors_and_its_alphas(tmp_path, depth):
    chunks = {"PLTE": bytes([9, 8, 7, 200, 100, 50]), "tRNS": bytes([128])}
    pixels = seen(write_png(tmp_path / "a.png", 3, depth, [[0, 1]], **chunks))
    assert pixels.tolist() == [[[9, 8, 7, 128], [200, 100, 50, 255]]]


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [
        ("bmp", "RGB"), ("bmp", "P"), ("bmp", "RGBA"), ("gif", "P"), ("tga", "RGBA"), ("tga", "P"),
        ("tiff", "CMYK"), ("tiff", "P"), ("tiff", "PA"), ("tiff", "LAB"), ("webp", "RGB"),
        ("pcx", "RGB"), ("jpg", "CMYK"), ("jpg", "RGB"),
    ],
)  # fmt: skip
def test_other_formats_have_their_colors(tmp_path, suffix, mode):
    image = Image.fromarray(COLORS.repeat(16, 0).repeat(16, 1))
    image = image.quantize(4).convert(mode) if mode[0] == "P" else image.convert(mode)
    image.save(
        path := tmp_path / f"a.{suffix}", lossless=True, **{"jpg": {"quality": 100}}.get(suffix, {})
    )
    pixels = seen(path)[8::16, 8::16]
    assert np.abs(pixels[..., :3] - COLORS).max() <= (8 if mode == "LAB" else 2)
    assert (pixels[..., 3] == 255).all()


@pytest.mark.parametrize("gray", [np.float32(0.5), np.uint16(32800), np.array(32800, ">u2")])
def test_deep_gray_in_a_tiff_is_not_white(tmp_path, gray):
    Image.fromarray(np.full((2, 2), gray)).save(tmp_path / "a.tiff")
    assert seen(tmp_path / "a.tiff")[0, 0].tolist() == [128, 128, 128, 255]


def test_a_bmp_with_alpha_keeps_it(tmp_path):
    masks = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    header = (struct.pack("<IiiHHIIiiII", 108, 1, 1, 1, 32, 3, 4, 0, 0, 0, 0) + masks).ljust(
        108, b"\0"
    )
    data = b"BM" + struct.pack("<IHHI", 126, 0, 0, 122) + header + bytes([50, 100, 200, 128])
    (tmp_path / "a.bmp").write_bytes(data)
    assert seen(tmp_path / "a.bmp")[0, 0].tolist() == [200, 100, 50, 128]


def test_a_photo_is_turned_as_its_camera_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be shown turned a quarter clockwise
    Image.fromarray(COLORS).save(tmp_path / "a.png", exif=exif)
    assert (seen(tmp_path / "a.png")[..., :3] == np.rot90(COLORS, -1)).all()


def test_an_srgb_profile_changes_nothing(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(COLORS).save(tmp_path / "a.png", icc_profile=profile)
    assert (seen(tmp_path / "a.png")[..., :3] == COLORS).all()


def test_a_picture_follows_its_file_and_is_the_callers_own(tmp_path):
    picture = Picture(str(tmp_path / "a.png"), (1, 0, 1, 1))
    for color in ((1, 2, 3, 255), (4, 5, 6, 255)):
        Image.new("RGBA", (2, 2), color).save(picture.image)
        picture.pixels().putpixel((0, 0), (9, 9, 9, 9))
        open_image(picture.image).putpixel((1, 0), (9, 9, 9, 9))
        assert picture.pixels().getpixel((0, 0)) == color
