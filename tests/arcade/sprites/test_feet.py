import arcade
import numpy as np
import pytest
from arcade.hitbox import HitBox

from procgen.arcade import art_texture
from procgen.arcade.feet import Figure
from tests.arcade.sprites.characters import PERSON, bank, patch, person
from tests.arcade.stage import (
    FRAME,
    TILE,
    Log,
    ball,
    camera_on,
    drawn,
    fill,
    pixels,
    play,
    reds,
    shot,
    walk,
)

STOCK = ":resources:images/{}.png"


def feet_box(sprite, scale=None):
    points = (-14, -64), (14, -64), (14, -52), (-14, -52)
    sprite.hit_box = HitBox(points, sprite.position, scale or sprite.scale)
    return sprite


@pytest.mark.parametrize(
    ("make", "feet"),
    [
        (person, (0, -46)),
        (lambda: person(scale=(-1.5, 1.5)), (0, -92)),
        (lambda: arcade.Sprite(person().texture.flip_top_bottom()), (0, -28)),
        (lambda: arcade.Sprite(STOCK.format("alien/alienBlue_front")), (0, -88)),
        (lambda: arcade.Sprite(STOCK.format("enemies/slimeBlue")), (0, -62)),
        (lambda: feet_box(person()), (0, -43.5)),
        (lambda: feet_box(person(), scale=(0.5, 0.5)), (0, -29)),
        (lambda: ball(0, 0), (0, 0)),
        (lambda: arcade.Sprite(STOCK.format("topdown_tanks/tank_blue"), angle=70), (0, 0)),
        (lambda: arcade.Sprite(STOCK.format("items/coinGold")), (0, 0)),
    ],
)
def test_by_default_upright_figures_stand_on_their_soles_and_round_ones_on_their_middle(
    make_layer, make, feet
):
    layer, sprite = make_layer(drawn()), make()
    assert layer.feet_of(sprite) == pytest.approx(feet, abs=0.6)
    layer.add(sprite)
    assert layer.feet_of(sprite) == pytest.approx(feet, abs=0.6)


@pytest.mark.parametrize(
    ("feet", "expected"), [("center", (0, -12)), ("bottom", (0, -46)), ((8, -40), (6, -30))]
)
def test_the_feet_can_be_set(make_layer, feet, expected):
    layer, hero = make_layer(drawn()), person()
    layer.add(hero, feet=feet)
    assert layer.feet_of(hero) == pytest.approx(expected, abs=0.6)


@pytest.mark.parametrize(
    ("feet", "words"), [("soles", "'bottom', 'center'"), ((np.nan, 0), "feet")]
)
def test_bad_feet_are_refused_and_the_sprite_keeps_its_old_ones(make_layer, feet, words):
    layer, hero = make_layer(drawn()), person()
    layer.add(hero, feet=(0, -20))
    with pytest.raises(ValueError, match=words):
        layer.add(hero, feet=feet)
    assert layer.feet_of(hero) == (0, -15)


def test_the_water_is_told_of_the_same_feet_at_any_scale_and_angle(make_layer):
    layer, hero, other = make_layer(drawn(everywhere="pond")), person(), ball(3, 3)
    layer.add(other)
    layer.add(hero, feet=(10, -60))
    body = layer._sprites._roles[hero].body
    for scale, angle, feet in [((1, 1), 90, (-60, -10)), ((-2, 0.5), 0, (-20, -30))]:
        hero.scale, hero.angle = scale, angle
        layer.update(FRAME)
        assert layer.feet_of(hero) == pytest.approx(feet)
        assert pixels(body.x, body.y) == pytest.approx(feet)


def test_a_character_on_the_bank_is_dry_though_her_body_overlaps_the_lake(make_layer):
    layer, hero = make_layer(bank(drawn())), person(0, 36)
    layer.add(hero)
    for _ in range(60):
        hero.center_x += 2
        layer.update(FRAME)
    assert layer.is_water(hero.position)
    assert not layer.is_water(layer.feet_of(hero))
    assert layer.water.awake == 0


def test_footsteps_fall_at_the_soles_through_every_frame_of_a_walk(make_layer):
    layer, hero = make_layer(drawn(everywhere="pond")), person()
    log, seen = Log(layer), set()
    layer.add(hero)
    for frame in range(120):
        hero.texture = arcade.load_texture(PERSON.format(f"walk{frame % 8}"))
        hero.sync_hit_box_to_texture()
        hero.center_x += 1.5
        layer.update(FRAME)
        seen.add(tuple(np.subtract(layer.feet_of(hero), hero.position)))
    assert len(seen) == 1
    steps = [position[1] for position, *_ in log["on_splash"]]
    assert len(steps) >= 4
    assert np.mean(steps[:4]) == pytest.approx(-48, abs=3)


def test_a_drawn_sword_does_not_move_the_waterline(make_layer):
    layer, hero, camera = make_layer(drawn(everywhere="pond")), ball(0, 0, 30), camera_on(0, 0)
    canvas = hero.texture.image.crop((-30, -30, 90, 90))
    hero.texture = arcade.Texture(canvas.copy())
    layer.add(hero)
    before = reds(shot(layer, camera))
    canvas.paste((0, 0, 0, 255), (100, 0, 110, 120))
    hero.texture = arcade.Texture(canvas)
    layer.update(FRAME)
    assert 500 < before.sum() < 2200
    assert (reds(shot(layer, camera)) == before).all()


def test_a_sprite_is_measured_again_when_it_gets_its_first_picture_or_a_hit_box(make_layer):
    layer, hero = make_layer(drawn()), arcade.Sprite()
    layer.add(hero)
    body = layer._sprites._roles[hero].body
    layer.update(FRAME)
    hero.texture = person().texture
    layer.update(FRAME)
    assert body.y * TILE == pytest.approx(-61, abs=0.5)
    feet_box(hero)
    layer.update(FRAME)
    assert body.y * TILE == -58


def test_the_feet_decide_the_order_and_the_shadow(make_layer):
    layer, camera = make_layer(drawn()), camera_on(0, 0)
    bare, red, blue = shot(layer, camera), patch((255, 0, 0), 40, 40), patch((0, 0, 255), 40, 40)
    layer.add(blue, shadow=False)
    for feet, shows in ((0, 10), False), ((0, -10), True), ((0, -60), True):
        layer.add(red, feet=feet)
        frame = shot(layer, camera)
        assert reds(frame).any() == shows
    darker = np.argwhere((bare - frame)[:150].min(axis=2) > 5)
    assert darker.mean(axis=0) == pytest.approx((120, 322), abs=2)


@pytest.mark.parametrize("options", [None, {}, {"mover": "boat"}, {"feet": (20, 5)}])
def test_standing_a_sprite_on_a_tile_puts_its_feet_there_and_leaves_no_trail(make_layer, options):
    layer, hero = make_layer(drawn(everywhere="pond")), person(16, 30)
    if options is not None:
        layer.add(hero, **options)
    layer.stand(hero, (0, 0))
    play(layer, 0.1)
    assert layer.feet_of(hero) == pytest.approx(pixels(0.5, 0.5))
    assert layer.water.awake == 0


def test_a_boat_is_measured_from_its_stern_however_small_its_hit_box():
    boat = arcade.Sprite(art_texture("rowboat", variant=4))
    assert boat.top - boat.bottom < 96 > boat.right - boat.left  # it fits a river one tile wide
    assert Figure(boat, None, lies_flat=True).local.below > 1.5 * (boat.center_y - boat.bottom)


DOORWAY = """
    #####
    #...#
    #.###
    #.###
    #####
"""


@pytest.mark.parametrize("scale", [0.25, 0.5, 1.5])
@pytest.mark.parametrize("picture", [PERSON.format("idle"), STOCK.format("items/coinGold")])
def test_a_hit_box_around_the_feet_fits_through_a_passage_of_one_tile(make_layer, picture, scale):
    layer, hero = make_layer(drawn(DOORWAY)), arcade.Sprite(picture, scale)
    layer.add(hero, feet_hit_box=True)
    layer.stand(hero, (1, 1))
    points = np.array(hero.hit_box.points)
    layer.add(hero, feet_hit_box=True)
    assert np.array(hero.hit_box.points) == pytest.approx(points)
    for velocity, tile in [((0, 3), (1, 3)), ((3, 0), (3, 3))]:
        walk(layer, hero, velocity, 40)
        assert layer.tile_of(hero) == tile


def test_a_sprite_whose_hit_box_cannot_be_set_is_refused_one(make_layer):
    layer, sprite = make_layer(drawn()), arcade.BasicSprite(person().texture)
    with pytest.raises(TypeError, match="feet_hit_box needs"):
        layer.add(sprite, feet_hit_box=True)
    assert layer.level_of(sprite) is None


@pytest.mark.parametrize("frames", [0, 3])
@pytest.mark.parametrize("by_the_game", [False, True])
def test_a_sprite_that_is_put_on_far_land_is_out_of_the_water_at_once(
    make_layer, by_the_game, frames
):
    def picture(start):
        world = drawn(everywhere="pond")
        fill(world, "grass", 40, -20, 40, 40)
        layer, hero = make_layer(world), person(*pixels(start, 0))
        layer.add(hero)
        play(layer, frames * FRAME)
        if by_the_game:
            hero.position = pixels(60, 0)
            layer.update(FRAME)
        else:
            layer.stand(hero, (60, 0))
        return shot(layer, camera_on(60, 0))

    assert np.array_equal(picture(start=0), picture(start=50))
