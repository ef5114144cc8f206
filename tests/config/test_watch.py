import os

import pytest
from PIL import Image

from procgen import ConfigError, load_config
from procgen.config.watch import ConfigWatcher

FRAME = 1 / 60


def text(seed):
    return f"seed: {seed}\nbiomes: [{{name: land}}]\n"


class Game:
    """Polls a watcher every frame of a clock that only it moves."""

    def __init__(self, source):
        self.now = 0.0
        self.watcher = ConfigWatcher(source, clock=lambda: self.now)

    def run(self, seconds):
        results = []
        for _ in range(round(seconds / FRAME)):
            self.now += FRAME
            results.append(self.watcher.poll())
        return [result for result in results if result is not None]

    def seeds(self, seconds=0.2):
        return [config.seed for config in self.run(seconds)]


def test_a_save_is_told_once_within_a_fifth_of_a_second(write):
    game = Game(load_config(write(text(1))))
    assert game.run(1) == []
    write(text(2))
    assert game.seeds() == [2]
    assert game.run(1) == []


def test_a_change_that_keeps_the_size_and_the_timestamp_is_seen(write):
    path = write(text(1))
    game, before = Game(path), path.stat()
    write(text(2))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert game.seeds() == [2]


def test_a_save_by_rename_with_a_missing_moment_gives_no_error(write):
    path = write(text(1))
    game = Game(path)
    path.rename(path.with_suffix(".bak"))
    assert game.run(0.5) == []
    write(text(2), "new.tmp").rename(path)
    assert game.seeds() == [2]


def test_a_half_written_file_gives_no_error(write):
    game = Game(write(text(1)))
    for part, pause in [("", 0.5), (text(2)[:20], 0.15)]:
        write(part)
        assert game.run(pause) == []
    write(text(2))
    assert game.seeds() == [2]


def test_a_bad_or_deleted_file_is_told_once_and_can_be_mended(write):
    path = write(text(1))
    game = Game(path)
    for spoil, seconds in [(lambda: write("seed: 2\nbiomse: []"), 0.35), (path.unlink, 1.3)]:
        spoil()
        (error,) = game.run(seconds)
        assert isinstance(error, ConfigError)
        assert game.run(2) == []
        write(text(3))
        assert game.seeds() == [3]


def test_extended_files_are_followed_as_the_chain_changes(write):
    write(text(1), "a.yaml")
    game = Game(write("extends: a.yaml"))
    write(text(2), "a.yaml")
    assert game.seeds() == [2]
    write("extends: b.yaml")
    assert "b.yaml" in str(game.run(1.3)[0])
    write(text(3), "b.yaml")
    assert game.seeds() == [3]
    write(text(4), "a.yaml")
    assert game.run(1) == []


def test_images_are_followed(write, tmp_path):
    Image.new("RGB", (2, 2), "red").save(tmp_path / "totem.png")
    game = Game(write(text(1) + "objects: [{name: totem, sprite: totem.png}]"))
    Image.new("RGB", (2, 2), "blue").save(tmp_path / "totem.png")
    assert game.seeds() == [1]


def test_a_config_from_no_file_cannot_be_watched():
    with pytest.raises(ValueError, match="no file"):
        ConfigWatcher(load_config({"biomes": [{"name": "land"}]}))
