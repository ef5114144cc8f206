import codecs
import errno
import os
import shutil

import pytest

from procgen import ConfigError, SaveError, load_config
from procgen.config import presets
from procgen.config.fields import NoiseField, Warp
from procgen.config.keys import Share
from procgen.editor.document import Document
from tests.editor.samples import BOG, SCALE, SEA, TEXT


def elsewhere(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


def text_of(path):
    return path.read_bytes().decode()


@pytest.mark.parametrize(
    ("mark", "encoding", "newline"),
    [(b"", "utf-8", "\n"), (codecs.BOM_UTF8, "utf-8", "\r\n"), (b"", "cp1252", "\r\n"),
     (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"), (codecs.BOM_UTF16_BE, "utf-16-be", "\n")],
)  # fmt: skip
def test_a_save_changes_only_the_edited_values(path, mark, encoding, newline):
    def encoded(text):
        return mark + text.replace("\n", newline).encode(encoding)

    path.write_bytes(encoded(TEXT))
    document = Document(path)
    document.change({SEA: Share(41.5)})
    document.change({("fields", "wet", "octaves"): 2})
    assert path.read_bytes() == encoded(TEXT)
    assert document.save() == []
    expected = TEXT.replace("30%", "41.5%").replace("scale: 40", "scale: 40\n    octaves: 2")
    assert path.read_bytes() == encoded(expected)
    assert not document.modified
    assert load_config(path) == document.config


def test_a_value_that_is_put_back_leaves_no_trace(path):
    document = Document(path)
    document.change({("fields", "wet", "gain"): 0.7})
    document.change({("fields", "wet", "warp"): Warp(scale=9, strength=2)})
    document.change({("fields", "wet", "warp", "strength"): 3})
    document.change({("fields", "wet", "gain"): 0.5})
    assert document.config.fields["wet"].warp.strength == 3
    document.change({("fields", "wet", "warp"): None})
    assert not document.modified


def test_undo_and_redo_go_step_by_step_and_past_a_save(path):
    document = Document(path)
    configs = [document.config]
    for changes in ({SEA: Share(40)}, {SCALE: 99.0}, {SEA: Share(50)}):
        document.change(changes)
        configs.append(document.config)
    document.save()
    for config in reversed(configs[:-1]):
        document.undo()
        assert document.config == config
    assert document.undo() == {}
    document.save()
    assert text_of(path) == TEXT
    document.redo()
    assert document.config == configs[1]
    document.change({BOG: 0.6})
    assert not document.can_redo


def test_a_change_that_would_break_the_config_is_refused(path):
    document = Document(path)
    with pytest.raises(ConfigError, match="smaller"):
        document.change({BOG: 0.9})
    assert not (document.modified or document.can_undo)


def test_the_default_elevation_keeps_its_other_settings_when_one_is_edited(path):
    path.write_text("biomes: [{name: land}]\n")
    document = Document(path)
    document.change({("fields", "elevation", "gain"): 0.4})
    document.save()
    assert load_config(path).fields["elevation"] == NoiseField(scale=96, octaves=5, gain=0.4)


def test_an_alias_can_be_kept_where_it_was_while_its_anchor_moves(path):
    path.write_text("fields: {elevation: {scale: &s 60}, b: {scale: *s}}\nbiomes: [{name: a}]")
    document = Document(path)
    document.change({SCALE: 90.0})
    document.change({("fields", "b", "scale"): 60.0})
    assert [field.scale for field in document.config.fields.values()] == [90, 60]


def test_a_save_keeps_what_was_changed_elsewhere(path):
    document = Document(path)
    document.change({SEA: Share(40)})
    elsewhere(path, "# hills", "# more hills\n  spare: {}")
    assert document.save() == []
    assert text_of(path) == TEXT.replace("30%", "40%").replace(
        "# hills", "# more hills\n  spare: {}"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [("above: 0.55", "above: 0.2"), ("below: 0.7", "below: 0.6"), ("name: bog", "name: fen")],
    ids=["same value", "no longer fits", "rule is gone"],
)
def test_where_an_edit_clashes_with_one_made_elsewhere_the_file_wins(path, old, new):
    document = Document(path)
    document.change({BOG: 0.65})
    document.change({SEA: Share(40)})
    elsewhere(path, old, new)
    assert document.save() == [BOG]
    assert text_of(path) == TEXT.replace(old, new).replace("30%", "40%")


def test_undo_never_takes_back_a_change_made_elsewhere(path):
    document = Document(path)
    document.change({SEA: Share(40)})
    document.save()
    elsewhere(path, "40%", "12%")
    document.refresh()
    assert not document.can_undo


def test_a_file_that_is_being_mended_elsewhere_is_not_overwritten(path):
    document = Document(path)
    document.change({SEA: Share(40)})
    elsewhere(path, "octaves", "octav")
    with pytest.raises(ConfigError, match="octav"):
        document.save()
    assert text_of(path) == TEXT.replace("octaves", "octav")
    elsewhere(path, "octav", "octaves")
    document.save()
    assert text_of(path) == TEXT.replace("30%", "40%")


def test_a_change_that_lands_during_the_save_is_not_overwritten(path, monkeypatch):
    document = Document(path)
    document.change({SEA: Share(40)})
    monkeypatch.setattr(os, "fsync", lambda _: elsewhere(path, "# My", "# Our"))
    with pytest.raises(SaveError, match="changed elsewhere"):
        document.save()
    assert text_of(path) == TEXT.replace("# My", "# Our")


def test_a_failed_save_leaves_the_file_and_keeps_the_edits(path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    document = Document(path)
    document.change({SEA: Share(40)})
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SaveError, match="No space left"):
        document.save()
    assert text_of(path) == TEXT
    assert list(path.parent.iterdir()) == [path]
    assert document.modified


def test_a_save_replaces_the_file_and_never_writes_into_it(path):
    os.link(path, path.with_name("reader.yaml"))
    document = Document(path)
    document.change({SEA: Share(40)})
    document.save()
    assert "40%" in text_of(path)
    assert text_of(path.with_name("reader.yaml")) == TEXT


def test_a_save_through_a_link_keeps_the_link_and_the_files_mode(path):
    link = path.with_name("link.yaml")
    link.symlink_to(path)
    path.chmod(0o640)
    mode = path.stat().st_mode
    document = Document(link)
    document.change({SCALE: 75})
    document.save()
    assert link.is_symlink()
    assert (path.read_bytes().decode(), path.stat().st_mode) == (TEXT.replace("60", "75"), mode)


def test_an_inherited_value_is_overridden_and_its_file_left_alone(path):
    child = path.with_name("child.yaml")
    child.write_bytes(b"extends: world.yaml\n")
    document = Document(child)
    document.change({BOG: 0.6})
    elsewhere(path, "30%", "35%")
    document.save()
    assert text_of(path) == TEXT.replace("30%", "35%")
    assert text_of(child) == (
        "extends: world.yaml\nbiomes:\n  - {name: bog, when: {wet: {above: 0.6}}}\n"
    )
    assert document.config == load_config(child)


@pytest.mark.parametrize("by_name", [True, False])
def test_an_installed_preset_is_saved_as_a_new_file_that_extends_it(path, monkeypatch, by_name):
    installed = path.parent / "site-packages" / "presets" / "isles.yaml"
    installed.parent.mkdir(parents=True)
    shutil.copy(path, installed)
    monkeypatch.setattr(presets, "_SHIPPED", installed.parent)
    monkeypatch.chdir(path.parent)
    path.with_name("my-isles.yaml").write_bytes(b"taken")

    document = Document("isles" if by_name else installed)
    document.change({SEA: Share(40)})
    document.save()
    assert (text_of(installed), text_of(path.with_name("my-isles.yaml"))) == (TEXT, "taken")
    assert document.path.name == "my-isles-2.yaml"
    assert text_of(document.path) == "extends: isles\nbiomes:\n  - {name: sea, below: 40%}\n"


def test_a_config_that_needs_the_game_is_refused(path):
    path.write_text("fields: {roads: {external: true}}\nbiomes: [{name: land}]")
    with pytest.raises(ConfigError, match="only the game"):
        Document(path)


def test_the_rescue_file_is_what_a_save_would_write(path):
    document = Document(path)
    document.change({SEA: Share(12)})
    kept = document.rescue()
    assert (kept.name, text_of(path)) == (f"{path.stem}-unsaved.yaml", TEXT)
    document.save()
    assert kept.read_bytes() == path.read_bytes() and "#" in text_of(kept)


def test_edits_are_rescued_though_the_extended_file_is_broken(tmp_path):
    (tmp_path / "base.yaml").write_text("biomes: [{name: moss}]")
    (tmp_path / "top.yaml").write_text("extends: base.yaml\nseed: 1  # lucky")
    document = Document(tmp_path / "top.yaml")
    document.change({("seed",): 7})
    (tmp_path / "base.yaml").write_text("biomes: [")
    assert document.rescue().read_text() == "extends: base.yaml\nseed: 7  # lucky"


def test_the_rescue_file_of_a_link_keeps_what_its_target_extends(tmp_path):
    (far := tmp_path / "far").mkdir()
    (far / "base.yaml").write_text("biomes: [{name: moss}]")
    (far / "top.yaml").write_text("extends: base.yaml")
    (tmp_path / "link.yaml").symlink_to(far / "top.yaml")
    document = Document(tmp_path / "link.yaml")
    document.change({("seed",): 7})
    assert load_config(document.rescue()) == document.config
