import arcade
import pytest
from PIL import Image

from procgen.art import open_image, resolve_path


@pytest.mark.parametrize(
    "path", [":resources:images/tiles/cactus.png", ":assets:/images/tiles/rock.png"]
)
def test_a_handle_leads_where_it_does_in_arcade(path):
    assert resolve_path(path) == arcade.resources.resolve(path)


def test_a_games_own_handle_is_followed_and_its_later_folder_wins(tmp_path, monkeypatch):
    for color in ("red", "blue"):
        (tmp_path / color).mkdir()
        Image.new("RGB", (1, 1), color).save(tmp_path / color / "dot.png")
    monkeypatch.setitem(arcade.resources.handles, "mine", [tmp_path / "red", tmp_path / "blue"])
    assert open_image(":mine:dot.png").getpixel((0, 0)) == (0, 0, 255, 255)


def test_a_palette_image_keeps_its_transparency(tmp_path):
    Image.new("P", (2, 2), 0).save(tmp_path / "clear.png", transparency=0)
    assert open_image(tmp_path / "clear.png").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing.png", "no such file"),
        ("text.png", "not an image"),
        ("cut.png", "truncated"),
        ("huge.png", "9000×1"),
        ("folder", "folder"),
    ],
)
def test_an_unreadable_image_is_a_value_error_that_names_it(tmp_path, name, words):
    (tmp_path / "text.png").write_text("not a picture")
    (tmp_path / "folder").mkdir()
    Image.new("L", (9000, 1)).save(tmp_path / "huge.png")
    Image.radial_gradient("L").save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:200])
    with pytest.raises(ValueError, match=words) as caught:
        open_image(tmp_path / name)
    assert name in str(caught.value)


def test_an_unknown_handle_lists_the_known_ones():
    with pytest.raises(ValueError, match="':nope:' is not one of :resources:"):
        open_image(":nope:a.png")
