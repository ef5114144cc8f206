import pytest

from procgen import ConfigError, copy_config, load_config, preset_names
from procgen.config import to_mapping


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_is_copied_with_its_comments(name, tmp_path):
    copy_config(name, tmp_path / "mine.yaml")
    assert (tmp_path / "mine.yaml").read_bytes() == load_config(name).files[0].read_bytes()


@pytest.mark.parametrize("name", preset_names())
def test_a_config_with_no_file_is_written_out_to_the_same_rules(name, tmp_path):
    rules = load_config(to_mapping(load_config(name)))
    copy_config(rules, tmp_path / "mine.yaml")
    assert load_config(tmp_path / "mine.yaml") == rules


@pytest.mark.parametrize("text", ["1e3", "0o17", "-.5", "nUll", "a\xa0b", "a\u2028b", " a\nb"])
def test_text_that_looks_like_something_else_is_still_text_in_the_copy(text, tmp_path):
    rules = load_config({"biomes": [{"name": "moss", "properties": {text: [text, 1.0, 1e30]}}]})
    copy_config(rules, tmp_path / "mine.yaml")
    assert repr(load_config(tmp_path / "mine.yaml").biomes) == repr(rules.biomes)


def test_a_written_out_entry_starts_with_its_name_and_keeps_its_rows(tmp_path):
    hut = {"name": "hut", "layout": " ..\n..."}
    rules = load_config({"biomes": [{"name": "moss"}], "structures": [hut]})
    copy_config(rules, tmp_path / "mine.yaml")
    assert "\n- name: hut\n" in (tmp_path / "mine.yaml").read_text()
    assert "\n     ..\n    ...\n" in (tmp_path / "mine.yaml").read_text()
    assert load_config(tmp_path / "mine.yaml") == rules


def test_a_copy_in_another_folder_does_not_lose_what_it_extends(tmp_path):
    (tmp_path / "base.yaml").write_text("biomes: [{name: moss}]")
    (tmp_path / "top.yaml").write_text("extends: base.yaml\nseed: 7")
    (tmp_path / "elsewhere").mkdir()
    copy_config(tmp_path / "top.yaml", tmp_path / "elsewhere" / "copy.yaml")
    assert load_config(tmp_path / "elsewhere" / "copy.yaml") == load_config(tmp_path / "top.yaml")


def test_the_copy_has_the_loaded_rules_though_the_file_has_since_changed(tmp_path):
    (tmp_path / "top.yaml").write_text("biomes: [{name: moss}]")
    rules = load_config(tmp_path / "top.yaml")
    (tmp_path / "top.yaml").write_text("biomes: [{name: sand}]")
    copy_config(rules, tmp_path / "copy.yaml")
    assert load_config(tmp_path / "copy.yaml") == rules


def test_a_nul_in_a_path_is_named_as_the_cause(tmp_path):
    with pytest.raises(OSError, match="a path cannot hold a NUL character"):
        copy_config("default", tmp_path / "a\0.yaml")
    with pytest.raises(ConfigError, match="a path cannot hold a NUL character"):
        load_config(tmp_path / "a\0.yaml")
    assert not list(tmp_path.iterdir())


def test_an_existing_file_is_never_overwritten(tmp_path):
    (tmp_path / "mine.yaml").write_text("precious")
    with pytest.raises(FileExistsError):
        copy_config("default", tmp_path / "mine.yaml")
    assert (tmp_path / "mine.yaml").read_text() == "precious"
