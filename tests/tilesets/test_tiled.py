"""Tiled's files, as its versions and its users save them."""

import base64
import codecs
import gzip
import json
import os
import sys
import tracemalloc
import zlib

import numpy as np
import pytest
from PIL import Image

from procgen.tilesets import documents, read_map, read_tileset, read_tilesets
from tests.tilesets.painters import COLORS, PLACES, corner_set, save_sheet, save_tileset

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SET = '<tileset {} name="set" tilewidth="4" tileheight="4"><image source="set.png"/>{}</tileset>'
MAP = '<map orientation="{}" width="2" height="2" tilewidth="4" tileheight="4">{}</map>'
GIDS = [1, 0, 0x80000002, 3]
RAW = np.array(GIDS, "<u4").tobytes()


@pytest.fixture
def write(tmp_path):
    """Write a file beside set.png, whose tile n of 3×2 has red 10 n."""
    save_sheet(
        tmp_path / "set.png", [np.full((4, 4, 4), (10 * n, 0, 0, 255), "u1") for n in range(6)], 3
    )

    def write(name, content):
        text = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return write


def a_set(inside="", attributes=""):
    return SET.format(attributes, inside)


def a_map(inside="", orientation="orthogonal"):
    return MAP.format(orientation, inside)


def json_map(**keys):
    return {"type": "map", "width": 2, "height": 2, "tilewidth": 4, "tileheight": 4, **keys}


def red(picture):
    return picture.pixels().getpixel((0, 0))[0]


def ids_of(terrain_set):
    return [(wang_id, tile.id) for wang_id, tile in terrain_set.tiles]


@pytest.mark.parametrize(("margin", "spacing"), [(0, 0), (1, 2), (3, 0)])
@pytest.mark.parametrize(
    ("allow", "count"),
    [((), 1), (["hflip"], 2), (["vflip"], 2), (["hflip", "vflip"], 4), (["rotate"], 4),
     (["rotate", "vflip"], 8)],
)  # fmt: skip
def test_each_tile_shows_the_terrains_of_its_id_however_it_is_flipped(
    tmp_path, margin, spacing, allow, count
):
    names, drawn = ["sand", "grass", "rock"], [(1, 2, 3, 1, 1, 1, 2, 1)]
    path = save_tileset(tmp_path / "a.tsx", "mixed", names, drawn, 8, margin, spacing, allow)
    tiles = read_tileset(path).sets[0].tiles
    assert len({wang_id for wang_id, _ in tiles}) == len(tiles) == count
    for wang_id, tile in tiles:
        pixels = np.asarray(tile.picture.pixels())[np.ix_([0, 4, 7], [0, 4, 7])]
        assert [tuple(pixels[at][:3]) for at in PLACES] == [COLORS[names[n - 1]] for n in wang_id]


def test_a_set_that_prefers_its_own_tiles_is_flipped_only_to_fill_gaps(tmp_path):
    drawn = [(0, 1, 0, 0, 0, 0, 0, 0), (0, 0, 0, 1, 0, 0, 0, 0)]
    allow = ["hflip", "vflip", "preferuntransformed"]
    path = save_tileset(tmp_path / "a.tsx", "corner", ["sand"], drawn, allow=allow)
    tiles = read_tileset(path).sets[0].tiles
    assert {wang_id.index(1) for wang_id, tile in tiles if tile.flips} == {5, 7}


WANG = """
<tile id="0" probability="0.25"><animation><frame tileid="4" duration="70"/>
 <frame tileid="5" duration="30"/></animation></tile>
<tile id="2" probability="0"/><tile id="3" probability="0"/><tileoffset x="1" y="-2"/>
<wangsets><wangset name="land" type="corner" tile="-1">
 <wangcolor name="Gräs" color="#00ff00" tile="-1" probability="0.5"/>
 <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
 <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="3" wangid="0,1,0,0,0,0,0,0"/>
</wangset></wangsets>"""
WANG_JSON = {
    "name": "set", "tilewidth": 4, "tileheight": 4, "image": "set.png",
    "tileoffset": {"x": 1, "y": -2},
    "tiles": [
        {"id": 0, "probability": 0.25,
         "animation": [{"tileid": 4, "duration": 70}, {"tileid": 5, "duration": 30}]},
        {"id": 2, "probability": 0}, {"id": 3, "probability": 0},
    ],
    "wangsets": [{
        "name": "land", "type": "corner",
        "colors": [{"name": "Gräs", "color": "#00ff00", "probability": 0.5}],
        "wangtiles": [*({"tileid": n, "wangid": [0, 1] * 4} for n in range(3)),
                      {"tileid": 3, "wangid": [0, 1, 0, 0, 0, 0, 0, 0]}],
    }],
}  # fmt: skip
DECLARED = '<?xml version="1.0" encoding="{}"?>\n' + a_set(WANG)


@pytest.mark.parametrize(
    "content",
    [
        a_set(WANG),
        WANG_JSON,
        a_map(a_set(WANG, 'firstgid="1"')),
        json_map(tilesets=[{"firstgid": 1, **WANG_JSON}], layers=[]),
        codecs.BOM_UTF8 + DECLARED.format("UTF-8").replace("\n", "\r\n").encode(),
        codecs.BOM_UTF8 + json.dumps(WANG_JSON, ensure_ascii=False).encode(),
        DECLARED.format("UTF-16").encode("utf-16"),
        DECLARED.format("ISO-8859-1").encode("latin-1"),
        '<!DOCTYPE tileset SYSTEM "map.dtd">' + a_set(WANG),
        a_set(WANG).replace("set.png", "art\\..\\set.png"),
        a_set(WANG).replace('png"', 'png" width="999" height="1"'),
    ],
    ids=range(11),
)
def test_every_form_of_a_tileset_is_read_alike(write, content):
    tileset = read_tileset(write("Überwelt 世界.tsx", content))
    (land,) = tileset.sets
    assert (land.kind, land.terrains, tileset.offset) == ("corner", ("Gräs",), (1, -2))
    moving, still, corner = (tile for _, tile in land.tiles)  # probability 0 only where it must
    assert [(red(picture), time) for picture, time in moving.frames] == [(40, 70), (50, 30)]
    assert (moving.weight / still.weight, corner.id, corner.weight > 0) == (0.25, 3, True)


def test_terrains_and_wang_sets_of_before_tiled_1_5_are_read(write):
    old = """<terraintypes><terrain name="a" tile="0"/><terrain name="b" tile="1"/></terraintypes>
    <tile id="4" terrain="0,1,,0"/>
    <wangsets><wangset name="w" tile="-1"><wangedgecolor name="road"/><wangcornercolor name="x"/>
    <wangtile tileid="5" wangid="0x10000001"/></wangset></wangsets>"""
    mixed, corner = read_tileset(write("a.tsx", a_set(old))).sets
    assert (mixed.terrains, ids_of(mixed)) == (("road", "x"), [((1, 0, 0, 0, 0, 0, 0, 2), 5)])
    assert (corner.terrains, ids_of(corner)) == (("a", "b"), [((0, 2, 0, 1, 0, 0, 0, 1), 4)])
    terrains = {
        "terrains": [{"name": "a"}, {"name": "b"}],
        "tiles": {"4": {"terrain": [0, 1, -1, 0]}},
    }
    as_json = read_tileset(write("a.json", WANG_JSON | {"wangsets": []} | terrains))
    assert ids_of(as_json.sets[0]) == ids_of(corner)


def test_a_collection_has_whole_images_and_rectangles_and_a_color_key(write):
    tiles = """<tile id="7"><image source="set.png" trans="000000"/></tile>
    <tile id="9" x="4" y="4" width="4" height="2"><image source="set.png"/></tile>"""
    tileset = read_tileset(
        write("a.tsx", f'<tileset tilewidth="1" tileheight="1">{tiles}</tileset>')
    )
    whole, part = tileset.picture(7).pixels(), tileset.picture(9)
    assert (whole.size, whole.getpixel((0, 0))[3], whole.getpixel((4, 0))[3]) == ((12, 8), 0, 255)
    assert (part.size, red(part)) == ((4, 2), 40)
    with pytest.raises(ValueError, match="has no tile 8"):
        tileset.tile(8)


def test_a_collection_that_has_lost_an_image_fails_only_where_that_is_used(write):
    tiles = (
        '<tile id="0"><image source="set.png"/></tile><tile id="1"><image source="x.png"/></tile>'
    )
    text = f'<tileset tilewidth="1" tileheight="1">{tiles}</tileset>'
    tileset = read_tileset(write("a.tsx", text))
    assert red(tileset.picture(0)) == 0 and "x.png" in tileset.warnings[0]
    with pytest.raises(ValueError, match=r"a\.tsx.*x\.png': there is no such file"):
        tileset.tile(1)
    with pytest.raises(ValueError, match=r"a\.tsx.*x\.png': there is no such file"):
        read_tileset(write("a.tsx", text.replace("set.png", "x.png")))


@pytest.mark.parametrize(("size", "warns"), [((15, 10), False), ((20, 8), True), ((12, 16), False)])
def test_tiles_keep_their_numbers_when_the_canvas_has_grown(write, tmp_path, size, warns):
    path = write("a.tsx", a_set("", 'columns="3"').replace('png"', 'png" width="12" height="8"'))
    Image.open(tmp_path / "set.png").crop((0, 0, *size)).save(tmp_path / "set.png")
    tileset = read_tileset(path)
    assert (red(tileset.picture(4)), bool(tileset.warnings)) == (40, warns)


def test_a_tileset_is_one_object_until_it_or_its_image_is_saved(tmp_path):
    path, files = corner_set(tmp_path), []
    first = read_tileset(path)
    assert read_tileset(path, on_file=files.append) is first
    assert files == [path, path.with_suffix(".png")]
    Image.open(files[1]).convert("RGB").save(files[1])
    assert read_tileset(path) is not first


def test_a_map_with_several_tilesets_needs_a_name(write):
    write("sets/b.tsx", a_set().replace('"set"', '"b"').replace("set.png", "../set.png"))
    path = write(
        "a.tmx", a_map(a_set("", 'firstgid="1"') + '<tileset firstgid="7" source="sets\\b.tsx"/>')
    )
    assert read_tileset(path, "b") is read_tilesets(path)[7]
    with pytest.raises(ValueError, match="holds the tilesets 'set', 'b'"):
        read_tileset(path)


def packed(method, data=RAW):
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}[method]
    return base64.b64encode(pack(data)).decode()


def a_layer(method, data=RAW):
    data = f'<data encoding="base64" compression="{method}">{packed(method, data)}</data>'
    return f'<layer name="L">{data}</layer>'


@pytest.mark.parametrize(
    "content",
    [
        *(a_map(a_layer(method)) for method in ("", "zlib", "gzip", "zstd")),
        a_map('<layer offsetx="3"><data encoding="csv">\n1,0,\n2147483650,3\n</data></layer>'),
        a_map(
            '<layer><data><tile gid="1"/><tile/><tile gid="2147483650"/>'
            '<tile gid="3"/></data></layer>'
        ),
        json_map(layers=[{"type": "tilelayer", "data": GIDS}, {"type": "imagelayer", "image": ""}]),
        json_map(layers=[{"type": "tilelayer", "encoding": "base64", "data": packed("")}]),
    ],
    ids=range(8),
)
def test_every_encoding_of_a_layer_is_read(write, content):
    (layer,) = read_map(write("a.tmx", content))[0].layers
    assert layer.data == [GIDS[:2], GIDS[2:]]


def test_an_infinite_map_has_its_chunks(write):
    chunk = {"x": -2, "y": 0, "width": 2, "height": 2, "data": packed("zlib")}
    layer = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "chunks": [chunk]}
    layers = [layer, {"type": "tilelayer", "chunks": []}]
    painted, empty = read_map(write("a.tmj", json_map(infinite=True, layers=layers)))[0].layers
    assert (painted.chunks[0].data, painted.chunks[0].coordinates) == (
        [GIDS[:2], GIDS[2:]],
        (-2, 0),
    )
    assert not empty.chunks


def test_an_object_has_what_its_template_gives_in_either_format(write):
    write("set.tsx", a_set())
    given = [{"name": "gold", "type": "int", "value": 5}, {"name": "locked", "value": True}]
    template = {"gid": 0x80000003, "name": "chest", "properties": given}
    write("t/a.tj", {"type": "template", "object": template, "tileset": {"source": "../set.tsx"}})
    own = """<properties><property name="gold" type="int" value="9"/>
    <property name="tint" type="color" value=""/><property name="key" type="class"><properties>
    <property name="id" type="object" value="4"/></properties></property></properties>"""
    objects = f'<group><objectgroup><object template="t/a.tj">{own}</object></objectgroup></group>'
    files = []
    parsed, tilesets = read_map(
        write("a.tmx", a_map(a_set("", 'firstgid="1"') + objects)), files.append
    )
    (chest,) = parsed.layers[0].layers[0].tiled_objects
    assert (chest.name, chest.gid) == ("chest", 0x80000002 + max(tilesets))
    assert chest.properties == {"gold": 9, "locked": True, "tint": "", "key.id": 4}
    assert {file.name for file in files} == {"a.tmx", "set.png", "a.tj", "set.tsx"}


ENTITY = '<!DOCTYPE a [<!ENTITY word "text">]>'
REFERS = a_map('<tileset firstgid="1" source="other"/>')
HAS_TEMPLATE = a_map('<objectgroup><object template="other"/></objectgroup>')


@pytest.mark.parametrize(
    ("content", "other", "cause"),
    [
        (a_map("", "isometric"), None, "a.tmx': it is isometric"),
        (a_map("", "staggered"), None, "a.tmx': it is staggered isometric"),
        (json_map(orientation="hexagonal"), None, "a.tmx': it is hexagonal"),
        (REFERS, a_set('<grid orientation="isometric"/>'), "other': it is isometric"),
        (REFERS, None, "other': there is no such file"),
        (REFERS, a_set().replace("set.png", "gone.png"), "other.*gone.png': there is no such file"),
        (REFERS, a_set().replace("set.png", "a.tmx"), "other.*a.tmx': it is not an image"),
        (REFERS, a_set().replace('"4"', '"40"'), "other.*less than one tile of 40×40"),
        (REFERS, a_set().replace('"4"', '"0"'), "other.*tiles are 0×0"),
        (REFERS, a_set().replace('"4"', '"four"'), "other': it is damaged.*'four'"),
        (REFERS, a_set().replace('tilewidth="4"', ""), "other.*'tilewidth' is missing"),
        (REFERS, a_set(WANG.replace("0,1,0,0", "0,2,0,0")), "other.*tile 3 has terrains"),
        (REFERS, a_set(WANG.replace("0.25", "nan")), "other.*probability"),
        (REFERS, REFERS, "other': it is not a Tiled tileset"),
        (REFERS, ENTITY + a_set(), "other.*entities"),
        (HAS_TEMPLATE, ENTITY + "<template><object/></template>", "other.*entities"),
        (ENTITY + a_map(), None, "a.tmx.*entities"),
        (a_map()[:30], None, "a.tmx': it is damaged.*line 1"),
        ('{"layers": [', None, "a.tmx': it is damaged.*line 1"),
        ('{"layers": 3}', None, "a.tmx': it is damaged"),
        (b"\x89PNG", None, "a.tmx.*not one of Tiled's files"),
        ("", None, "a.tmx': it is empty"),
        (a_set(), None, "a.tmx': it is not a Tiled map"),
        (a_map("<group>" * 5000 + "</group>" * 5000), None, "a.tmx': it is nested too deeply"),
        (a_map(a_layer("zlib", RAW[:8])), None, "layer 'L' is damaged: it holds too few"),
        (a_map(a_layer("").replace('""', '"zstd"')), None, "layer 'L' is damaged"),
        (a_map(a_layer("zlib")).replace('"2"', '"9999"'), None, "over the limit of 4,194,304"),
    ],
    ids=lambda value: "",
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(write, content, other, cause):
    if other:
        write("other", other)
    with pytest.raises(ValueError, match=cause):
        read_map(write("a.tmx", content))


def test_a_map_that_names_itself_as_its_tileset_is_refused(write):
    with pytest.raises(ValueError, match="it is not a Tiled tileset"):
        read_map(write("other", REFERS))


@pytest.mark.parametrize("content", [REFERS, HAS_TEMPLATE], ids=["tileset", "template"])
def test_the_size_limit_holds_for_what_a_map_refers_to(write, content):
    os.truncate(write("other", "<"), documents.MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="other': it is over the limit of 16 MiB"):
        read_map(write("a.tmx", content))


@pytest.mark.parametrize("method", ["zlib", "gzip", "zstd"])
def test_a_layer_is_unpacked_no_further_than_its_size(write, method):
    read_map(write("a.tmx", a_map(a_layer(method))))  # so that imports are not counted
    path = write("a.tmx", a_map(a_layer(method, bytes(2**25))))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="too many tiles"):
            read_map(path)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()
