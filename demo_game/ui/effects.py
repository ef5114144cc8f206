"""Things that last a moment: a falling tree, a count of skips, a shrine's sparks."""

import math
from dataclasses import dataclass

import arcade

from demo_game.rules.game import Game
from demo_game.rules.news import Felled, Lit, News, Skipped
from demo_game.ui import cards
from demo_game.ui.markers import Markers
from demo_game.ui.overlay import Overlay
from demo_game.units import ART_SCALE, TILE_SIZE, Point, ahead, middle_of
from procgen import WorldObject
from procgen.arcade import art_texture

FALL_TIME, FADE_TIME = 0.7, 0.4  # seconds
PARTICLE_TIME = 1.6  # seconds
SPARKS = 22


@dataclass
class _Particle:
    texture: arcade.Texture
    start: Point
    travel: Point  # tiles
    age: float = 0


@dataclass
class _FallingTree:
    sprite: arcade.Sprite
    foot: Point  # pixels
    side: float  # 1 to fall east, -1 west
    age: float = 0


class Effects:
    """Turns news into short animations."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._particles: list[_Particle] = []
        self._falls: list[_FallingTree] = []

    def show(self, news: News) -> None:
        """Start whatever goes with a piece of news."""
        match news:
            case Skipped(count, place):
                self._particles.append(
                    _Particle(cards.caption(str(count), 14 + count), place, (0, 1.2))
                )
            case Lit((x, y)):
                for spark in range(SPARKS):
                    travel = ahead((0, 0.8), spark * math.tau / SPARKS, 2.5 + spark % 3)
                    texture = cards.mark("spark", 22 - 4 * (spark % 3))
                    self._particles.append(_Particle(texture, (x, y + 1.2), travel))
            case Felled(tree):
                self._topple(tree)

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        for particle in self._particles:
            particle.age += delta_time
        for fall in self._falls:
            fall.age += delta_time
            _lean(fall)
        self._particles = [particle for particle in self._particles if particle.age < PARTICLE_TIME]
        self._falls = [fall for fall in self._falls if fall.sprite.sprite_lists]

    def draw(self, overlay: Overlay, markers: Markers) -> None:
        """Put the particles on the overlay. The trees are in the layer, among the others."""
        for particle in self._particles:
            left = 1 - particle.age / PARTICLE_TIME
            x, y = (
                a + b * (1 - left**3) for a, b in zip(particle.start, particle.travel, strict=True)
            )
            overlay.put(particle.texture, markers.at((x, y)), opacity=2.5 * left)

    def _topple(self, tree: WorldObject) -> None:
        game, place = self._game, middle_of(tree.tile)
        rule = game.world.rule_of(tree)
        sprite = arcade.Sprite(art_texture(str(rule.sprite), rule.color), ART_SCALE * rule.size)
        fall = _FallingTree(
            sprite, game.land.to_pixels(place), -1 if game.hero.place[0] > place[0] else 1
        )
        game.land.add(sprite, None, shadow=False)
        _lean(fall)
        self._falls.append(fall)


def _lean(fall: _FallingTree) -> None:
    """Turn a tree about its foot, faster and faster, and then fade it away."""
    sprite = fall.sprite
    sprite.angle = fall.side * 85 * min(fall.age / FALL_TIME, 1) ** 2.5
    upward = math.radians(90 - sprite.angle)
    sprite.position = ahead(fall.foot, upward, sprite.height / 2 - 0.2 * TILE_SIZE)
    left = 1 - max(fall.age - FALL_TIME, 0) / FADE_TIME
    if left > 0:
        sprite.alpha = round(255 * left)
    else:
        sprite.kill()
