import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from procgen import ConfigError, World, copy_config, kernels, load_config
from procgen.config.watch import ConfigWatcher
from procgen.units import Rect
from procgen.world.diagnosis.census import take_census
from procgen.world.diagnosis.findings import warnings
from tests.terrain.worlds import FAR, all_land

EXAMPLE = Path(__file__).parents[2] / "examples" / "drawn_isles.yaml"
DEEP = np.random.default_rng(1).integers(0, 2**16, (5, 8, 4)).astype(np.uint16)
BYTES = (DEEP >> 8).astype(np.uint8)
TEXT = "fields: {elevation: {image: map.png}}\nbiomes: [{name: sea, below: 0.5}, {name: land}]"


@pytest.fixture
def file(tmp_path):
    Image.fromarray(BYTES[..., 0]).save(tmp_path / "map.png")
    (tmp_path / "world.yaml").write_text(TEXT)
    return tmp_path / "map.png"


def drawn(path, **keys):
    return all_land(fields={"elevation": {"image": str(path), **keys}}).terrain.fields


def values(path, **keys):
    """One tile to a pixel, with north first."""
    fields = drawn(path, scale=1, at=[0, 0], distortion=0, **keys)
    return fields.grid(Rect(0, 0, 8, 5))["elevation"][::-1]


def write_png(path, depth, color_type, rows, extra=()):
    """Pillow writes few of the depths that the format has."""
    header = struct.pack(">IIBBBBB", 8, 5, depth, color_type, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))
    chunks = b"IHDR" + header, *extra, b"IDAT" + data, b"IEND"
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


@pytest.mark.parametrize(
    ("color_type", "planes"), [(0, [0]), (2, [0, 1, 2]), (4, [0, 3]), (6, [0, 1, 2, 3])]
)
def test_sixteen_bits_of_every_kind_are_kept(file, color_type, planes):
    write_png(file, 16, color_type, DEEP[..., planes].astype(">u2"))
    alpha = DEEP[..., 3] / 65535 if 3 in planes else np.ones((5, 8))
    blue = DEEP[..., 2 if 2 in planes else 0] / 65535
    np.testing.assert_allclose(values(file, channel="alpha"), alpha, atol=1e-7)
    expected = blue * alpha + 0.25 * (1 - alpha)
    np.testing.assert_allclose(values(file, channel="blue", outside=0.25), expected, atol=1e-7)


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_gray_of_few_bits_reaches_white(file, depth):
    bits = np.unpackbits(BYTES[..., :1], axis=2)[..., :depth]
    write_png(file, depth, 0, np.packbits(bits.reshape(5, -1), axis=1))
    np.testing.assert_allclose(
        values(file), (BYTES[..., 0] >> 8 - depth) / (2**depth - 1), atol=1e-7
    )


def test_a_color_that_stands_for_clear_is_outside(file):
    write_png(file, 16, 0, DEEP[..., 0].astype(">u2"), [b"tRNS" + int(DEEP[1, 2, 0]).to_bytes(2)])
    assert np.argwhere(values(file, outside=1) == 1).tolist() == [[1, 2]]


@pytest.mark.parametrize(
    "saved", ["L.png", "LA.png", "P.png", "P.gif", "RGB.bmp", "RGBA.tga", "CMYK.tif", "RGB.webp"]
)
def test_eight_bit_modes_give_their_gray(tmp_path, saved):
    image = Image.fromarray(BYTES[..., 0]).convert("RGB")
    image = image.quantize() if saved[0] == "P" else image.convert(saved.partition(".")[0])
    image.save(tmp_path / saved, lossless=True)
    np.testing.assert_allclose(values(tmp_path / saved), BYTES[..., 0] / 255, atol=1e-7)


@pytest.mark.parametrize("saved", ["u2.tif", "u2.pgm", "i4.tif", "f4.tif"])
def test_deep_gray_of_other_formats(tmp_path, saved):
    gray = DEEP[..., 0] / (65535 if saved[0] == "f" else 1)
    Image.fromarray(gray.astype(saved[:2])).save(tmp_path / saved)
    np.testing.assert_allclose(values(tmp_path / saved), DEEP[..., 0] / 65535, atol=1e-7)


def test_color_is_read_by_its_brightness_and_the_right_way_up(file):
    exif = Image.Exif()
    exif[0x0112] = 3  # upside down
    Image.fromarray(BYTES[::-1, ::-1, :3]).save(file, exif=exif)
    np.testing.assert_allclose(
        values(file), BYTES[..., :3] @ [0.299, 0.587, 0.114] / 255, atol=1e-6
    )


def test_it_is_placed_scaled_and_blended(file):
    rect, gray = Rect(100 - 3, -50 - 3, 30, 21), BYTES[::-1, :, 0] / 255
    keys = {"scale": 3, "at": [100, -50], "distortion": 0, "outside": 0.5}
    hard, soft = (drawn(file, smooth=s, **keys).grid(rect)["elevation"] for s in (False, True))
    np.testing.assert_allclose(hard, np.pad(gray, 1, constant_values=0.5).repeat(3, 0).repeat(3, 1))
    np.testing.assert_allclose(soft[4, 4:8], np.linspace(*gray[0, :2], 4), atol=1e-6)


def test_noise_roughens_an_edge_by_no_more_than_rough(file):
    Image.fromarray(np.uint8([[0] * 20 + [255] * 20] * 200)).save(file)
    coast = (drawn(file, distortion=2).grid(Rect(-40, -700, 80, 1400))["elevation"] < 0.5).sum(
        1
    ) - 40
    assert coast.std() > 3 and abs(coast).max() <= 2 * 8 + 1


@pytest.mark.parametrize("corner", [(-9, 4), (FAR, -FAR)])
@pytest.mark.parametrize("smooth", [True, False])
def test_a_tile_has_the_same_bits_however_it_is_asked_for(file, corner, smooth):
    y, x = np.mgrid[-9:21, -9:31] * 3 + np.array(corner[::-1])[:, None, None]
    found = []
    for backend in kernels.backend.BACKENDS:
        with kernels.use_backend(backend):
            fields = drawn(file, at=corner, scale=7.3, smooth=smooth)
            found += [fields.grid(Rect(x.item(0), y.item(0), 40, 30), 3), fields.at(x, y)]
            assert fields.at(x[20, 20], y[20, 20])["elevation"] == found[0]["elevation"][20, 20]
    assert (
        len({one["elevation"].tobytes() for one in found}) == 1
        and np.ptp(found[0]["elevation"]) > 0.5
    )


def test_a_save_and_a_copy_need_no_file(file, tmp_path):
    world = World(tmp_path / "world.yaml", 3)
    world.save(tmp_path / "game.save")
    file.unlink()
    opened = World.open(tmp_path / "game.save")
    copy_config(opened.config, tmp_path / "copy.yaml")
    assert opened.config == world.config == load_config(tmp_path / "copy.yaml")
    np.testing.assert_equal(
        opened.area(-40, -40, 80, 80).fields, world.area(-40, -40, 80, 80).fields
    )


def test_saving_the_image_reloads_the_world(file, tmp_path):
    world, ticks = World(tmp_path / "world.yaml"), iter(range(99))
    watcher = ConfigWatcher(world.config, lambda: next(ticks))
    for gray, biome in (255, "land"), (0, "sea"):
        Image.new("L", (8, 5), gray).save(file)
        world.reload(watcher.poll() or watcher.poll())
        assert world.biome_at(0, 0).name == biome


def test_shares_rivers_and_check_obey_the_example():
    world = World(EXAMPLE, 1)
    census = take_census(world)
    assert census.ground == (-512, -384, 1024, 768) and not warnings(world, census)
    assert census.shares["sea"] + census.shares["shallows"] == pytest.approx(0.55, abs=0.015)
    rivers = world.rivers(-900, -900, 1800, 1800)
    assert len(rivers) > 30 and all(census.ground.contains(*river.start) for river in rivers)


def test_a_detail_leaves_shares_to_the_endless_world(file):
    fields = {"hills": {}, "pit": {"image": str(file), "whole_world": False, "outside": 0}}
    worlds = (all_land(fields={**fields, "elevation": e}) for e in ("hills - pit", "hills"))
    np.testing.assert_equal(*(world.terrain.thresholds.sample("elevation") for world in worlds))


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (Path.unlink, "no such file"),
        (lambda file: file.write_bytes(b""), "cannot be read"),
        (lambda file: file.write_bytes(file.read_bytes()[:60]), "cannot be read"),
        (
            lambda file: Image.new("L", (1025, 2)).save(file),
            "1025×2 pixels, over the limit of 1024",
        ),
        (lambda file: Image.new("F", (2, 2), 7).save(file, "TIFF"), "past black or white"),
        (lambda file: Image.effect_noise((1024, 1024), 90).save(file), "limit of 900 kB"),
    ],
)
def test_a_bad_file_is_named(file, tmp_path, spoil, told):
    spoil(file)
    with pytest.raises(ConfigError, match=f"world.yaml:1: .*'map.png'.*{told}"):
        load_config(tmp_path / "world.yaml", check_images=False)


@pytest.mark.parametrize(
    ("text", "told"),
    [("pixels:2x2:AAAA", "damaged"), ("pixels:2000x2:", "limit"), (":resources:a.png", "handles")],
)
def test_other_bad_images_are_refused(text, told):
    with pytest.raises(ConfigError, match=told):
        drawn(text)
