import numpy as np
import pytest

from procgen import World
from procgen.config.fields import NoiseField
from procgen.config.keys import Share
from procgen.editor.chart import Chart
from procgen.editor.controls import sliders_of, switches_of
from procgen.editor.document import Document, value_at, with_changes
from procgen.editor.session import Session
from tests.editor.samples import BOG, SCALE, SEA, TEXT

FRAME = 1 / 60


@pytest.fixture
def session(path):
    return Session(Document(path))


def test_a_drag_shows_at_once_reuses_the_fields_and_is_one_step(session):
    field_cache = session.preview.field_cache
    for percent in (35, 45, 60):
        session.drag({SEA: Share(percent)})
        session.update(FRAME)
        assert session.preview.shares[0] == pytest.approx(percent / 100, abs=1e-4)
    assert session.preview.field_cache is field_cache
    session.release()
    assert session.preview.config == session.document.config
    session.undo()
    assert not (session.document.modified or session.document.can_undo)
    assert session.preview.shares[0] == pytest.approx(0.3, abs=1e-4)


def test_the_live_shares_are_those_of_the_real_world(session):
    session.set({SCALE: 20.0})
    session.set({BOG: 0.45})
    tiles = World(session.document.config).area(0, 0, 200, 200, step=997).biomes
    assert session.preview.shares == pytest.approx(np.bincount(tiles.ravel()) / 200**2, abs=0.015)


def test_a_setting_that_noise_refuses_is_told_and_changes_nothing(session):
    before = session.preview.config
    session.drag(
        {("fields", "elevation", "lacunarity"): 16.0, ("fields", "elevation", "octaves"): 16}
    )
    session.update(FRAME)
    assert "finest octave" in session.notice.text
    session.release()
    assert session.notice.tone == "bad"
    assert session.preview.config == session.document.config == before


def test_a_handle_keeps_its_form_and_stops_at_its_partner(session):
    field_cache, (sea,) = session.preview.field_cache, session.handles
    median = float(np.median(field_cache.samples["elevation"]))
    assert sea.moved_to(median, field_cache) == Share(50)
    assert [sea.moved_to(value, field_cache) for value in (-9, 9)] == [Share(0), Share(100)]
    session.choose_rule("bog")
    above, below = session.handles
    assert above.moved_to(0.612345, field_cache) == 0.612
    assert (above.moved_to(0.9, field_cache), below.moved_to(0.1, field_cache)) == (0.699, 0.551)
    session.nudge(-10)
    assert value_at(session.document.config, BOG) == 0.54


def test_a_biome_that_can_no_longer_win_is_warned_of(session):
    session.set({SEA: Share(100)})
    session.update(FRAME)
    assert [finding.name for finding in session.findings] == ["bog", "grass"]


@pytest.mark.parametrize(("first", "second"), [(None, 1), ("7", 8), ("mist", "mist +1")])
def test_the_next_seed_is_only_shown_until_it_is_kept(path, first, second):
    session = Session(Document(path), first)
    session.step_seed(1)
    assert session.preview.seed == second
    assert not session.document.modified
    session.keep_seed()
    assert session.save()
    assert World(path).seed == session.seed == second


def test_a_save_that_gives_up_an_edit_says_so(session, path):
    session.set({SEA: Share(40)})
    path.write_bytes(TEXT.replace("30%", "20%").encode())
    assert not session.save()
    assert "sea below" in session.notice.text
    assert session.preview.shares[0] == pytest.approx(0.2, abs=1e-4)


@pytest.mark.parametrize(
    "keys",
    ["scale: 40", "{noise: cellular, output: edge, scale: [9, 5], warp: {scale: 9, strength: 2}}"],
)
def test_every_control_of_a_noise_field_gives_a_valid_config(path, keys):
    path.write_bytes(TEXT.replace("scale: 40", keys).encode())
    document = Document(path)
    start, field = document.config, document.config.fields["wet"]
    sliders, switches = sliders_of("wet", field), switches_of("wet", field)
    moves = [slider.changes(slider.value_at(end)) for slider in sliders for end in (0.1, 1)]
    moves += [s.changes(option) for s in switches for option in s.options if option != s.value]
    for changes in moves:
        document.change(changes)
        assert document.config == with_changes(start, changes)
        document.undo()


def test_a_slider_reads_back_the_value_that_it_shows():
    for slider in sliders_of("a", NoiseField(scale=280, octaves=6, gain=0.56, lacunarity=2.2)):
        assert slider.value_at(slider.position) == slider.value


def test_the_histogram_has_the_shape_and_the_colors_of_the_world(session):
    field_cache = session.preview.field_cache
    chart = Chart(session.preview, "elevation", (0, 1), 1000)
    shore = round(session.handles[0].value(field_cache) * 1000)
    heights = chart.heights()
    assert heights[:shore].sum() / heights.sum() == pytest.approx(0.3, abs=0.01)
    is_sea = (chart.in_biomes(50, (0, 0, 0), [shore])[-20] == (0, 0, 255)).all(axis=1)
    assert is_sea[shore - 20 : shore].all()
    assert not is_sea[shore:].any()


@pytest.mark.parametrize("formula", ["0", "3e38", "x", "1e-44 * wet", "(wet > 0.5) * 1e30"])
def test_a_flat_or_extreme_field_still_has_a_histogram_and_a_handle(path, formula):
    text = TEXT.replace("{scale: 60, octaves: 3}", formula).replace("30%", "0.3")
    path.write_bytes(text.encode())
    session = Session(Document(path))
    field_cache = session.preview.field_cache
    low, high = field_cache.range_of("elevation")
    chart = Chart(session.preview, "elevation", (low, high), 200)
    assert chart.heights().max() == 1
    assert chart.in_biomes(20, (0, 0, 0), []).shape == chart.in_ramp(20, (0, 0, 0)).shape
    session.set({SEA: session.handles[0].moved_to(high, field_cache)})
    assert value_at(session.document.config, SEA) == pytest.approx(high, rel=0.01)


def test_patches_follow_their_ground_once_a_drag_ends(path):
    path.write_text(TEXT.replace("fields:", "fields:\n  ore: {radius: 9, spacing: 30}"), "utf-8")
    session = Session(Document(path))
    session.choose_field("ore")
    before = session.preview.field_cache.samples["ore"].mean()
    session.drag({SEA: Share(65)})
    session.release()
    session.update(FRAME)
    session.update(FRAME)
    assert session.preview.field_cache.samples["ore"].mean() == pytest.approx(before / 2, rel=0.1)
