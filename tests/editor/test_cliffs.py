import pytest

from procgen import World
from procgen.config.keys import Share
from procgen.editor.document import Document
from procgen.editor.session import Session
from procgen.units import Rect

TEXT = """\
biomes:
  - {name: snow, when: {tier: {above: 3}}}
  - {name: grass}
  - {name: rock, natural: false, solid: true}
  - {name: ramp, natural: false}
cliffs: {at: [30%, 60%, 80%], biome: rock, ramp: ramp}   # three
"""


@pytest.fixture
def session(tmp_path):
    (tmp_path / "world.yaml").write_text(TEXT)
    return Session(Document(tmp_path / "world.yaml"))


def test_a_cliff_drags_like_a_biome_and_only_its_number_is_written(session):
    cache, (*_, handle) = session.preview.field_cache, session.handles
    assert (handle.rule, handle.label) == ("rock 3", "≥ 80%")
    session.drag(handle.changes(Share(70)))
    session.update(1 / 60)
    assert session.preview.field_cache is cache
    assert session.preview.shares[0] == pytest.approx(0.3, abs=1e-3)
    assert session.save() and session.document.path.read_text() == TEXT.replace("80%", "70%")
    rect = Rect(0, 0, 30, 30)
    tiers = World(session.document.path).area(*rect, 16).tiers
    assert (session.preview.grid(rect, 16)["tier"] == tiers).all()
    session.undo()
    assert session.preview.shares[0] == pytest.approx(0.2, abs=1e-3)


@pytest.mark.parametrize(("steps", "written"), [(1000, "79.9%"), (-1000, "30.1%"), (5, "60.5%")])
def test_a_cliff_stops_short_of_its_neighbors(session, steps, written):
    session.choose_handle(session.handles[1])
    session.nudge(steps)
    assert session.save() and session.document.path.read_text() == TEXT.replace("60%", written)


def test_in_a_list_of_numbers_the_others_keep_their_text_and_comments(tmp_path):
    path = tmp_path / "world.yaml"
    path.write_text(text := TEXT.replace("[30%, 60%, 80%]", "[.30,  # low\n  0.6, 0.8]"))
    session = Session(Document(path))
    session.set(session.handles[1].changes(0.65))
    assert session.save() and path.read_text() == text.replace("0.6", "0.65")
