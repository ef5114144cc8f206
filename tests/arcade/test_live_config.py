import functools
import itertools

import pytest
from PIL import Image

from procgen import ConfigError, World
from procgen.arcade import live_config
from tests.arcade.stage import FRAME, Log, ball, camera_on, pixels, play, shot
from tests.tilesets.painters import corner_set

GOOD = """
biomes:
  - {name: ground, color: "#00aa00"}
  - {name: path, natural: false, color: "#aaaa00"}
"""
BLUE = GOOD.replace("#00aa00", "#0000aa")


@pytest.fixture(autouse=True)
def frame_clock(monkeypatch):
    """Each update is a sixtieth of a second to the watcher, however slow the machine is."""
    clock = itertools.count(0, FRAME).__next__
    watcher = functools.partial(live_config.ConfigWatcher, clock=clock)
    monkeypatch.setattr(live_config, "ConfigWatcher", watcher)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "world.yaml"
    path.write_text(GOOD)
    return path


def hue(layer):
    return "rgb"[shot(layer, camera_on(0, 0))[180, 320].argmax()]


def test_a_save_shows_within_half_a_second_with_edits_and_player_in_place(make_layer, file):
    layer, hero = make_layer(World(file), live_reload=True), ball(3.3, 1)
    log = Log(layer)
    layer.add(hero)
    layer.world.set_biome(5, 0, "path")
    assert hue(layer) == "g"
    file.write_text(BLUE)
    play(layer, 0.5)
    assert hue(layer) == "b"
    assert log["on_reload"] == [()]
    assert hero.position == pixels(3.3, 1)
    assert layer.world.biome_at(5, 0).name == "path"


def test_it_is_off_until_it_is_turned_on_and_follows_the_world_to_a_new_file(make_layer, file):
    layer = make_layer(World(file))
    file.write_text(BLUE)
    play(layer, 0.5)
    assert hue(layer) == "g"
    copy = file.with_name("copy.yaml")
    copy.write_text("extends: world.yaml")
    layer.live_reload = True
    layer.world.reload(copy)
    layer.update(FRAME)
    file.write_text(GOOD.replace("#00aa00", "#aa0000"))
    play(layer, 0.5)
    assert hue(layer) == "r"


def test_the_games_own_reload_is_announced_too(make_layer, file):
    layer = make_layer(World(file))
    log = Log(layer)
    layer.world.set_biome(0, 0, "path")
    layer.update(FRAME)
    assert not log["on_reload"]
    layer.world.reload()
    play(layer, 0.1)
    assert log["on_reload"] == [()]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (BLUE.replace("color", "colr"), "colr"),
        (BLUE.replace("path", "road"), "path"),
        (BLUE + "objects: [{name: hut, sprite: hut.png}]", "hut.png"),
    ],
    ids=["misspelled", "an edit's name is gone", "damaged image"],
)
def test_a_bad_file_leaves_the_old_world_running_until_it_is_mended(make_layer, file, text, word):
    file.with_name("hut.png").write_bytes(b"\x89PNG\r\n\x1a\n half a picture")
    layer = make_layer(World(file), live_reload=True)
    log = Log(layer)
    layer.world.set_biome(5, 0, "path")
    file.write_text(text)
    play(layer, 0.5)
    assert log.events == [("on_config_error", (layer.config_error,))]
    assert word in str(layer.config_error)
    assert hue(layer) == "g"
    file.write_text(BLUE)
    play(layer, 0.5)
    assert layer.config_error is None
    assert hue(layer) == "b"


@pytest.mark.parametrize(
    "text",
    [
        GOOD + "objects: [{name: hut, sprite: ':resources:no/such.png', density: 0.01}]",
        GOOD.replace('color: "#00aa00"', 'color: "#00aa00", texture: ":resources:no/such.png"'),
    ],
    ids=["object", "ground"],
)
def test_an_image_that_the_loader_cannot_check_is_logged_and_done_without(
    make_layer, file, caplog, text
):
    layer = make_layer(World(file), live_reload=True)
    file.write_text(text)
    play(layer, 0.5)
    assert hue(layer) == "g"
    assert "no/such.png" in caplog.text


def test_a_repainted_image_is_picked_up(make_layer, file):
    image = file.with_name("ground.png")
    Image.new("RGB", (8, 8), "red").save(image)
    file.write_text(GOOD.replace('color: "#00aa00"', "texture: ground.png"))
    layer = make_layer(World(file), live_reload=True)
    assert hue(layer) == "r"
    Image.new("RGB", (8, 8), "blue").save(image)
    play(layer, 0.5)
    assert hue(layer) == "b"


def test_rules_that_break_the_games_hook_are_refused(make_layer, file):
    def finish(area):
        area.fields["heat"]

    file.write_text(GOOD + "fields: {heat: {noise: value}}")
    layer = make_layer(World(file, finish=finish), live_reload=True)
    log = Log(layer)
    file.write_text(BLUE)
    play(layer, 0.5)
    assert isinstance(layer.config_error, ConfigError)
    assert "heat" in str(layer.config_error)
    assert not log["on_reload"]
    assert hue(layer) == "g"


def test_a_reload_warns_of_a_biome_that_can_never_win(make_layer, file, caplog):
    layer = make_layer(World(file), live_reload=True)
    assert layer.config_warnings == ()
    file.write_text("biomes: [{name: sea, below: 40%}, {name: bay, below: 30%}, {name: land}]")
    play(layer, 0.5)
    assert caplog.text.count("can never win") == 1
    [warning] = layer.config_warnings
    assert "'bay' can never win" in warning
    assert make_layer(World(file)).config_warnings == (warning,)


def test_a_world_from_a_mapping_has_nothing_to_watch(make_layer):
    layer = make_layer(World({"biomes": [{"name": "grass"}]}), live_reload=True)
    log = Log(layer)
    play(layer, 0.5)
    assert not log.events


@pytest.mark.parametrize(
    "rules",
    [
        "biomes: [{name: a, texture: {terrain: grass}}]",
        "biomes: [{name: a, color: black}]\n"
        "objects: [{name: b, spacing: 1, size: 3, sprite: {tile: 0}}]",
        "biomes: [{name: a, color: black}]\nstructures: [{name: b, layout: b.tmx, at: [[-2, -2]]}]",
    ],
    ids=["terrain", "sprite", "layout"],
)
def test_saving_a_tileset_or_its_image_shows_in_the_game(make_layer, file, tmp_path, rules):
    tileset = corner_set(tmp_path, [("grass", "grass")])
    (tmp_path / "b.tmx").write_text(
        '<map width="4" height="4" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" source="land.tsx"/>'
        f'<layer><data encoding="csv">{",".join("1" * 16)}</data></layer></map>'
    )
    file.write_text(f"look: {{style: tiles}}\ntilesets: {{land: land.tsx}}\n{rules}")
    layer = make_layer(World(file), live_reload=True)
    assert hue(layer) == "g"
    Image.new("RGB", (128, 16), "blue").save(tileset.with_suffix(".png"))
    play(layer, 0.5)
    assert hue(layer) == "b"
    Image.new("RGB", (128, 16), "red").save(tmp_path / "red.png")
    tileset.write_text(tileset.read_text().replace("land.png", "red.png"))
    play(layer, 0.5)
    assert (hue(layer), layer.world.reloads) == ("r", 2)
