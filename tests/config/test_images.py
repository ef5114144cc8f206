import pytest
from PIL import Image

from procgen import ConfigError, load_config
from procgen.config import to_mapping

TEXT = "biomes: [{name: land}]\nobjects:\n  - name: totem\n    sprite: %s\n"


@pytest.fixture
def totem(tmp_path):
    path = tmp_path / "mod" / "art" / "totem.png"
    path.parent.mkdir(parents=True)
    Image.new("RGBA", (4, 4)).save(path)
    return path


@pytest.mark.parametrize("written", ["art/totem.png", "art\\totem.png", "../mod/art/totem.png"])
def test_an_image_is_found_from_the_file_that_names_it(write, load, totem, written):
    write(TEXT % written, "mod/base.yaml")
    assert load("extends: mod/base.yaml").objects[0].sprite == str(totem)


def test_a_resource_handle_is_kept(load):
    path = ":resources:images/tiles/cactus.png"
    assert load(TEXT % path).objects[0].sprite == path


def test_a_missing_or_damaged_image_is_reported_with_its_line(refusal, totem):
    error = refusal(TEXT % "mod/art/totme.png")
    assert error.line == 4
    assert "Did you mean 'totem.png'?" in str(error)
    totem.write_bytes(totem.read_bytes()[:45])
    assert "cannot be read as an image" in str(refusal(TEXT % "mod/art/totem.png"))


def test_a_stored_config_can_be_loaded_after_its_images_have_gone(load, totem):
    config = load(TEXT % "mod/art/totem.png")
    totem.unlink()
    assert load_config(to_mapping(config), check_images=False) == config
    with pytest.raises(ConfigError, match="no such file"):
        load_config(to_mapping(config))
