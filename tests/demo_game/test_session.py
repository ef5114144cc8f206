import json

import pytest

from demo_game.session import Session
from procgen import ProcgenError, SaveError, World, load_config
from tests.demo_game.worlds import coast


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "coast.yaml").write_text(json.dumps(coast()))
    return tmp_path


@pytest.fixture
def save(folder):
    session = Session.start("coast.yaml", "7", folder / "game.sav")
    session.world.set_biome(5, 5, "cliff")
    session.save()
    return session.save_path


@pytest.mark.parametrize("config", [None, "coast.yaml", "./coast.yaml"])
@pytest.mark.parametrize("seed", [None, "7", "+7"])
def test_a_save_resumes_with_its_file_watched(save, config, seed):
    world = Session.start(config, seed, save).world
    assert (world.seed, world.biome_at(5, 5).name) == (7, "cliff")
    assert world.config.files[0].name == "coast.yaml"


@pytest.mark.parametrize(("config", "seed"), [("swamp", None), (None, "8"), ("coast.yaml", "8")])
def test_another_config_or_seed_is_refused_and_the_save_kept(save, config, seed):
    before = save.read_bytes()
    with pytest.raises(SaveError, match=r"holds another world \(coast.yaml, seed 7\)"):
        Session.start(config, seed, save)
    assert save.read_bytes() == before


def test_a_save_follows_an_edit_of_its_file_and_outlives_its_loss(save, folder):
    (folder / "coast.yaml").write_text(json.dumps(coast(despeckle=True)))
    assert Session.start(None, None, save).world.config.despeckle
    (folder / "coast.yaml").unlink()
    session = Session.start(None, None, save)
    assert session.world.biome_at(5, 5).name == "cliff"
    assert session.notes == ["Cannot use coast.yaml, so the saved rules apply"]
    assert load_config(session.make_editable()) == load_config(coast())


def test_each_new_world_gets_a_save_of_its_own(save, folder):
    (folder / "game-2.sav").write_text("not ours")
    before = save.read_bytes()
    second = Session.start(None, None, save).another()
    second.save()
    third = second.another("classic")
    third.save()
    assert [second.save_path.name, third.save_path.name] == ["game-3.sav", "game-4.sav"]
    assert World.open(second.save_path).seed == third.world.seed != 7
    assert (save.read_bytes(), (folder / "game-2.sav").read_text()) == (before, "not ours")


def test_the_editable_copy_overwrites_nothing_and_is_made_once(folder):
    (folder / "my-classic.yaml").write_text("precious")
    session = Session.start("classic", "3", None)
    path = session.make_editable()
    assert path.name == "my-classic-2.yaml" and session.world.config.files[0] == path
    assert session.make_editable() == path and session.world.seed == 3
    assert (folder / "my-classic.yaml").read_text() == "precious"


def test_a_copy_that_cannot_be_written_changes_nothing(monkeypatch):
    def refuse(config, path):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr("demo_game.session.copy_config", refuse)
    session = Session.start("classic", None, None)
    with pytest.raises(ProcgenError, match=r"my-classic\.yaml: Permission denied"):
        session.make_editable()
    assert session.source == "classic"


def test_a_new_game_is_in_the_realm():
    assert Session.start(None, None, None).world.config == load_config("realm")
