import arcade
import pytest

from procgen import ConfigError, World
from procgen.terrain.area import WorldObject
from tests.arcade.stage import ball, camera_on, pixels, reds, rules, shot, walk

HOME = "##### #B..# #B..# R#.##"
CAMERA = 2.5, 2.5


def config(roof="cottage", **home):
    wall = {"sprite": "wall", "natural": False, "solid": True}
    objects = [
        {"name": "cottage", "natural": False, "solid": True, "footprint": [5, 4]},
        {"name": "wall", "connects": True, **wall},
        {"name": "corner", "connects": "wall", "roof": roof, **wall},
        {"name": "bed", "natural": False, "solid": True, "footprint": [1, 2]},
    ]
    legend = {"#": {"object": "wall"}, "R": {"object": "corner"}, "B": {"object": "bed"}}
    layout = "\n".join(HOME.split())
    home = {"name": "home", "natural": False, "turn": False, "legend": legend, **home}
    return rules() | {"objects": objects, "structures": [home | {"layout": layout}]}


def built(roof="cottage", at=(0, 0)):
    world = World(config(roof))
    world.place_structure("home", *at)
    return world


def picture(make_layer, world, *sprites, mover="walker"):
    layer = make_layer(world)
    for sprite in sprites:
        layer.add(sprite, mover)
    return shot(layer, camera_on(*CAMERA))


def test_from_outside_it_looks_just_like_the_solid_house(make_layer):
    solid = World(config())
    solid.place_object("cottage", 0, 0)
    assert (picture(make_layer, built()) == picture(make_layer, solid)).all()


def test_with_a_walker_inside_it_looks_just_like_the_room_without_a_roof(make_layer):
    roofed, bare = (picture(make_layer, built(roof), ball(3, 2.5)) for roof in ("cottage", None))
    assert reds(roofed).any()
    assert (roofed == bare).all()


def test_one_who_is_no_walker_stays_hidden_inside(make_layer):
    hidden = picture(make_layer, built(), ball(3, 2.5), mover=None)
    assert (hidden == picture(make_layer, built())).all()


@pytest.mark.parametrize("at", [(0, 0), (-2, -1), (62, 63), (5000, -7000)])
def test_a_hero_walks_in_at_the_door_and_out_again(make_layer, at):
    x, y = at
    layer, hero = make_layer(built(at=at)), ball(x + 2.5, y - 1)
    layer.add(hero)

    def on_the_bed():
        shot(layer, camera_on(x + 2.5, y + 2.5))
        return layer.object_under(pixels(x + 1.5, y + 2.2))

    assert on_the_bed() == WorldObject("corner", x, y)
    walk(layer, hero, (0, 4), 60)
    assert layer.tile_at(hero.position) == (x + 2, y + 2)
    assert on_the_bed() == WorldObject("bed", x + 1, y + 1)
    walk(layer, hero, (0, -4), 40)
    assert on_the_bed() == WorldObject("corner", x, y)


def test_only_the_house_that_is_entered_opens(make_layer):
    world = built()
    world.place_structure("home", 5, 0)
    layer = make_layer(world)
    layer.add(ball(8.6, 2.5))
    shot(layer, camera_on(*CAMERA))
    assert [layer.object_under(pixels(x, 2.2)).name for x in (1.5, 6.5)] == ["corner", "bed"]


def test_the_roof_goes_with_its_corner(make_layer):
    world, bare = built(), built(None)
    layer = make_layer(world)
    shot(layer, camera_on(*CAMERA))
    for each in world, bare:
        each.remove_object(WorldObject("corner", 0, 0))
    assert (shot(layer, camera_on(*CAMERA)) == picture(make_layer, bare)).all()


def test_a_roof_must_name_an_object_and_cannot_turn():
    with pytest.raises(ConfigError, match="Did you mean 'cottage'"):
        World(config("cotage"))
    with pytest.raises(ConfigError, match="the roof of 'corner' cannot turn"):
        World(config(turn=True))
    world = World(config(turn=None))
    for position in {"angle": 90}, {"angle": 180}, {"mirrored": True}:
        with pytest.raises(ValueError, match="the roof of 'corner' cannot turn"):
            world.place_structure("home", 0, 0, **position)
    assert world.revision == 0


def test_a_stock_character_can_walk_up_to_the_keeper_of_the_realms_inn(make_layer):
    world = World("realm", seed=2)
    inn = world.place_structure("inn", *world.spawn_point())
    layer, (x, y, _, _) = make_layer(world), inn.rect
    image = ":resources:images/animated_characters/male_person/malePerson_idle.png"
    layer.add(hero := arcade.Sprite(image, scale=0.4))
    layer.stand(hero, (x + 3, y))
    walk(layer, hero, (0, 4), 60)
    assert layer.tile_at(hero.position) == (x + 3, y + 5)
