"""Many movers at once: the same water as one by one, for work that grows no faster than they do."""

import sys
import time

import numpy as np
import pytest

from procgen import Water
from procgen.water import bed, clock, movers
from tests.water.scenes import DEEP, FRAME, SHALLOW, drawn, lake, sea


def grid(count, apart):
    side = int(np.ceil(count**0.5))
    return np.array([(i % side + 0.013, i // side + 0.021) for i in range(count)]) * apart


def crowd(world, places, pace=(0.06, 0), views=()):
    """Water with a mover at each place, and a function that plays some frames."""
    water, places = Water(world), np.array(places, float)
    water.views, bodies = views, [water.add_mover(*place) for place in places]

    def play(frames, delta_time=FRAME):
        for _ in range(frames):
            places[:] += pace
            water.move_movers(bodies, places)
            water.update(delta_time)

    return water, play


def calls_in(work):
    count = 0

    def tally(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(tally)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


def test_a_crowd_makes_the_sum_of_the_ripples_that_each_makes_alone():
    world = drawn(lambda x, y: np.where((x * x + y * 3) % 7, 1 + (x > 0), 0), "smooth")
    bodies = np.random.default_rng(0).uniform((-4, -4, -0.1, 0.2), (4, 4, 0.1, 3), (12, 4))

    def ripples(bodies):
        water = Water(world)
        water._surface._threshold = 0  # sleeping is not linear
        added = [water.add_mover(x, y, radius=radius) for x, y, _, radius in bodies]
        for _ in range(20):
            for mover, pace in zip(added, bodies[:, 2], strict=True):
                mover.move_to(mover.x + pace, mover.y + 0.02)
            water.update(FRAME)
        return water.heights(-12, -12, 24, 24)

    together = ripples(bodies)
    assert np.abs(together).max() > 0.1
    np.testing.assert_allclose(together, sum(ripples(one[None]) for one in bodies), atol=1e-5)


@pytest.mark.parametrize(("ground", "most"), [(0, 1), (DEEP, 2)])
def test_a_frame_makes_only_a_call_or_two_for_each_mover(ground, most):
    counts = []
    for count in 100, 1600:
        _, play = crowd(drawn(lambda x, y: ground), grid(count, 20 / count**0.5))
        play(16)
        counts.append(calls_in(lambda play=play: play(16)) / 16)
    assert (counts[1] - counts[0]) / 1500 < most


@pytest.mark.parametrize("pace", [0.01, -0.01])
def test_a_crowd_on_more_ground_than_the_cache_holds_reads_it_only_once(monkeypatch, pace):
    monkeypatch.setattr(bed, "BUDGET", 10_000)
    world, places = drawn(lambda x, y: SHALLOW * (y % 16 > 8)), grid(60, 32)
    water, reads, read = Water(world), [], bed.Shore.cell_depths
    monkeypatch.setattr(bed.Shore, "cell_depths", lambda *a: reads.append(a) or read(*a))
    places[:, 1] += 2
    bodies = [water.add_mover(*place) for place in places]
    for frame in range(12):  # to and fro over the border of a patch
        water.move_movers(bodies, places + np.array([(-1) ** frame * 0.5 + pace, 0]))
        water.update(FRAME)
        assert not any(water.depth_at(body.x, body.y) for body in bodies)
    assert len(reads) == 2 * 60
    for body in bodies:
        water.remove(body)
    assert len(water._surface.bed._patches) < 8


def test_a_scattered_crowd_stirs_only_what_is_in_sight_and_is_still_heard():
    water, play = crowd(drawn(lambda x, y: SHALLOW), grid(100, 40), views=[(150, 150, 20, 20)])
    play(20)
    assert water.awake and np.abs(water.blocks()[0] * 4 - 160).max() < 12
    assert len({splash.body for splash in water.take_splashes()}) == 100


def test_with_no_views_a_scattered_crowd_stirs_no_more_than_the_limit(monkeypatch):
    monkeypatch.setattr(movers, "MOST_SQUARES", 5)
    water, play = crowd(sea(), grid(60, 40) + 2)
    play(2)
    assert water.awake == 5 * 4  # each is near a corner of four blocks


def test_moving_many_at_once_is_move_to_and_depth_at_for_each_through_edits_and_removals():
    water, dice = Water(lake(6, "smooth")), np.random.default_rng(1)
    bodies = [water.add_mover(0, 0) for _ in range(40)]
    places = dice.uniform(-8, 8, (40, 2))
    places[0] = -1e-20
    for turn in range(10):
        depths = water.move_movers(bodies, places)
        assert depths.tolist() == [water.depth_at(*place) for place in places]
        gone, place = bodies.pop(1), places[1].tolist()
        water.remove(gone)
        places = np.delete(places, 1, axis=0)
        assert [[body.x, body.y] for body in (gone, *bodies)] == [place, *places.tolist()]
        water.world.set_biome(*places[turn], "shallow")
        if turn == 5:
            water.world.reload(water.world.config)
    for some, where, words in [
        ([gone], [(0, 0)], "must be in this water"),
        (bodies[:1], [(np.nan, 0)], "x must be a finite"),
        (bodies[:1], [0, 0, 0], "must have shape"),
    ]:
        with pytest.raises(ValueError, match=words):
            water.move_movers(some, where)
    assert len(water.move_movers([], [])) == 0


def test_a_mover_that_gets_far_between_two_steps_wakes_little():
    water = Water(sea())
    mover = water.add_mover(0, 0)
    for frame in range(2000):
        mover.move_to(frame / 2, frame / 2)
        water.update(1e-9)
    water.update(FRAME)
    assert 0 < water.awake <= 9


def swimming_frames(count, rest):
    """The frames of a game that takes ``rest`` seconds, and the water what it is reckoned to."""
    water, play = crowd(sea(), grid(count, 20 / count**0.5))
    frames, costs, note = [0.1], [], water._catch_up.note_step

    def note_step(**work):
        note(**work)
        costs.append(water._catch_up._costs[-1])

    water._catch_up.note_step = note_step
    for _ in range(25):
        costs.clear()
        play(1, frames[-1])
        frames.append(rest + sum(costs))
    return water, frames, max(costs)


@pytest.mark.parametrize("part", ["BLOCK_COST", "CELL_COST", "BODY_COST"])
def test_catching_up_never_feeds_on_itself_whatever_is_heavy(monkeypatch, part):
    monkeypatch.setattr(
        clock, part, {"BLOCK_COST": 5e-4, "CELL_COST": 8e-6, "BODY_COST": 1e-3}[part]
    )
    _, frames, step = swimming_frames(25, rest=0.012)
    assert step > FRAME  # so that, left alone, each frame would be longer than the last
    assert np.mean(frames[-10:]) < 0.012 + 1.1 * step


def test_with_a_raised_limit_every_step_is_taken(monkeypatch):
    monkeypatch.setattr(clock, "BODY_COST", 1)
    water, _ = crowd(sea(), [(0, 0)])
    for _ in range(20):
        water.update(0.1, max_delta_time=1)
    assert water.steps == 120


def test_a_slow_machine_takes_the_same_steps_as_a_quick_one():
    water, play = crowd(sea(), grid(9, 2))
    step = water._surface.step
    water._surface.step = lambda: (time.sleep(0.012), step())
    play(20, 1 / 30)
    assert water.steps == 40
