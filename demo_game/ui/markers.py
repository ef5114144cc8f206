"""Marks that lie on the world: the hero, the aim, the shrine's circle, and the way to it."""

import math

from demo_game.rules.game import Game
from demo_game.rules.hands import Item
from demo_game.rules.quest import NEAR
from demo_game.ui import cards
from demo_game.ui.camera import FollowCamera
from demo_game.ui.canvas import GLASS, GOLD, TEXT
from demo_game.ui.overlay import BOTTOM, Overlay
from demo_game.units import Point, ahead, bearing, middle_of, tile_of

POWER_PIPS, CIRCLE_PIPS = 16, 40
BEHIND = 1.1  # tiles behind a lantern, where a stone pushes it best
ARROW_GAP = 30  # points between the hero and the arrow
TINY = 11  # points a tile; with fewer, the hero gets a mark
IN_SIGHT = 10  # tiles; a nearer shrine needs no arrow


class Markers:
    """Puts its marks on the overlay, so that they keep their size at any zoom."""

    def __init__(self, game: Game, camera: FollowCamera, overlay: Overlay) -> None:
        self._game = game
        self._camera = camera
        self._overlay = overlay

    def at(self, place: Point) -> Point:
        """The overlay's point that is over a place."""
        return self._overlay.from_window(self._camera.to_window(place))

    def draw_hero(self) -> None:
        """From afar, where the hero is lost among the trees, the same mark as on the maps."""
        hero, put = self._game.hero, self._overlay.put
        opacity, here = (TINY - self._points_per_tile) / 3, self.at(hero.place)
        put(cards.outline(26, 13, TEXT, 13), here, opacity=opacity)
        put(cards.mark("you", 18), here, angle=-math.degrees(hero.heading), opacity=opacity)

    def draw_aim(self) -> None:
        """A square on the tile that a tool will strike, or a ring that fills with power."""
        hands, put = self._game.hands, self._overlay.put
        if not hands.item.is_thrown:
            zoom = self._points_per_tile / 40
            put(cards.outline(40, 8, TEXT), self.at(middle_of(tile_of(hands.target))), zoom=zoom)
            return
        point = self.at(hands.target)
        put(cards.outline(16, 8, TEXT), point, opacity=0.85)
        if hands.held_for and hands.held_for > 0.12 and hands.item is not Item.LANTERN:
            put(cards.outline(56, 28, GLASS, 12), point)
            for pip in range(POWER_PIPS):
                is_lit = pip < hands.power * POWER_PIPS
                where = ahead(point, math.pi / 2 - pip * math.tau / POWER_PIPS, 22)
                put(cards.outline(6, 3, GOLD if is_lit else TEXT, 3), where, opacity=0.3 + is_lit)

    def draw_quest(self) -> None:
        """The way to the shrine from afar; its circle and its lantern from near."""
        game, put = self._game, self._overlay.put
        shrine, hero, time = game.quest.compass.target, game.hero.place, game.progress.time
        if shrine is None:
            return
        distance, angle = math.dist(hero, shrine.place), bearing(hero, shrine.place)
        x, y = self.at((hero[0], hero[1] + 0.6))
        arrow = ahead(
            (x, y), angle, ARROW_GAP + 1.1 * self._points_per_tile + 3 * math.sin(4 * time)
        )
        opacity = min((distance - IN_SIGHT) / 3, 1)
        put(cards.outline(32, 16, GLASS, 16), arrow, opacity=opacity)  # gold is lost on sand
        put(cards.mark("needle", 18), arrow, angle=-math.degrees(angle), opacity=opacity)
        if distance > NEAR:
            return
        for pip in range(CIRCLE_PIPS):
            place = ahead(shrine.place, pip * math.tau / CIRCLE_PIPS + time / 30, game.quest.circle)
            put(cards.outline(6, 3, GOLD, 3), self.at(place), opacity=0.8)
        if game.quest.lantern and not game.progress.shrines:
            self._teach(shrine.place, game.land.to_tiles(game.quest.lantern.position))

    @property
    def _points_per_tile(self) -> float:
        return self._camera.pixels_per_tile / self._overlay.scale

    def _teach(self, shrine: Point, lantern: Point) -> None:
        """Until a shrine is lit, show where a stone should land."""
        x, y = self.at(ahead(lantern, bearing(shrine, lantern), BEHIND))
        pulse = 1 + 0.12 * math.sin(5 * self._game.progress.time)
        self._overlay.put(cards.outline(30, 15, GOLD, 3), (x, y), zoom=pulse)
        beside = 20 if lantern[1] > shrine[1] else -46
        self._overlay.put(cards.caption("Aim here"), (x, y + beside), BOTTOM)
