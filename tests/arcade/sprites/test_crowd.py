"""Many sprites: work that is counted, so that it holds on any machine."""

import sys
from collections import Counter

import arcade
import numpy as np
import pytest

from procgen.units import Rect
from tests.arcade.sprites.characters import person
from tests.arcade.stage import FRAME, ball, camera_on, drawn, pixels, reds, shot


def calls_in(work):
    """How many Python functions are called, by top-level package."""
    calls = Counter()

    def tally(frame, event, _):
        calls[frame.f_globals.get("__name__", "").partition(".")[0]] += event == "call"

    sys.setprofile(tally)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def scattered(layer, count):
    """Characters in rows, all out of sight of the origin and of edits there."""
    texture = person().texture
    sprites = [arcade.Sprite(texture, 0.4) for _ in range(count)]
    for index, sprite in enumerate(sprites):
        layer.stand(sprite, (40 + index % 30 * 4, 40 + index // 30 * 4))
        layer.add(sprite)
    return sprites


@pytest.mark.parametrize("work", ["update", "draw", "edit"])
def test_a_sprite_out_of_sight_costs_a_few_reads_and_no_call_of_our_own(make_layer, work):
    counts = []
    for count in 50, 450:
        layer = make_layer(drawn(), budget=0)
        sprites, camera = scattered(layer, count), camera_on(0, 0)

        def frame(layer=layer, sprites=sprites, camera=camera):
            for sprite in sprites:
                sprite.center_x += 0.5
            if work == "draw":
                return calls_in(lambda: shot(layer, camera))
            if work == "edit":
                layer.world.set_biome(0, layer.world.revision, "rock")
            return calls_in(lambda: layer.update(FRAME))

        counts.append([frame() for _ in range(3)][-1])
    few, many = counts
    assert many["procgen"] - few["procgen"] < 40
    assert many["arcade"] - few["arcade"] <= 400 * 6


def test_wearers_and_floats_out_of_sight_are_not_posed(make_layer):
    layer = make_layer(drawn())
    for sprite in scattered(layer, 5):
        layer.attach(ball(0, 0), sprite, (0, 20))
    layer.add(ball(90, 0), floats=True)
    assert layer._sprites.poses(Rect(-10, -6, 20, 12)) == ([], [])


def test_each_of_a_changing_crowd_keeps_its_own_depth(make_layer):
    world, dice = drawn("~.S"), np.random.default_rng(0)
    layer, sprites = make_layer(world), []
    for _ in range(30):
        sprites += [ball(dice.integers(3) + 0.5, 0.5) for _ in range(3)]
        for sprite in sprites[-3:]:
            layer.add(sprite)
        sprites.pop(dice.integers(len(sprites))).kill()
        sprites[dice.integers(len(sprites))].position = pixels(dice.integers(3) + 0.5, 0.5)
        layer.update(1)
        for pose in layer._sprites.poses(world.area(0, 0, 3, 1).rect)[1]:
            depth = layer.water.depth_at(pose.x, pose.y)
            assert pose.submerged == pytest.approx(0.18 + 0.42 * depth if depth else 0)


def test_what_shows_is_drawn_though_its_middle_or_its_wearer_is_far_out_of_sight(make_layer):
    layer, camera = make_layer(drawn()), camera_on(0, 0)
    layer.add(giant := ball(0, -20, 500))
    assert reds(shot(layer, camera)).any()
    giant.kill()
    layer.add(walker := ball(0, -40))
    layer.attach(ball(0, 0), walker)
    assert reds(shot(layer, camera)).any()
