"""Marks that lie on the world: the hero, the aim, the way to go, and who is talking."""

import math

from demo_game.rules.game import Game
from demo_game.rules.guide import ARRIVED
from demo_game.rules.item import Item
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
HEADROOM = 1.3  # tiles from the feet to the tail of a speech bubble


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
        shrine, time = game.quest.compass.target, game.progress.time
        if shrine is None:
            return
        distance = math.dist(game.hero.place, shrine.place)
        if not game.journal.errand:
            self._point_to(shrine.place, (distance - IN_SIGHT) / 3)
        if distance > NEAR:
            return
        for pip in range(CIRCLE_PIPS):
            place = ahead(shrine.place, pip * math.tau / CIRCLE_PIPS + time / 30, game.quest.circle)
            put(cards.outline(6, 3, GOLD, 3), self.at(place), opacity=0.8)
        if game.quest.lantern and not game.progress.shrines:
            lantern = game.land.to_tiles(game.quest.lantern.position)
            behind = ahead(lantern, bearing(shrine.place, lantern), BEHIND)
            self._ring(behind, is_below=lantern[1] < shrine.place[1])

    def draw_errand(self, first_aim: Point | None) -> None:
        """Where to throw, and the way to go."""
        errand, guide, place = self._game.journal.errand, self._game.guide, self._game.hero.place
        if aim := first_aim or (errand and errand.aim):
            self._ring(aim, is_below=aim[1] < place[1])
        if errand and guide.next_point and not (first_aim or errand.watched or errand.prompt):
            self._point_to(guide.next_point, (guide.distance(place) - ARRIVED) / 2)

    def draw_speaker(self) -> None:
        """Show who is talking."""
        if person := self._game.people.speaker:
            x, y = self._game.people.place_of(person)
            self._overlay.put(cards.bubble(), self.at((x, y + HEADROOM)), BOTTOM)

    @property
    def _points_per_tile(self) -> float:
        return self._camera.pixels_per_tile / self._overlay.scale

    def _point_to(self, place: Point, opacity: float) -> None:
        """The gold arrow, which circles the hero."""
        hero, put, time = self._game.hero.place, self._overlay.put, self._game.progress.time
        angle, gap = bearing(hero, place), ARROW_GAP + 1.1 * self._points_per_tile
        arrow = ahead(self.at((hero[0], hero[1] + 0.6)), angle, gap + 3 * math.sin(4 * time))
        put(cards.outline(32, 16, GLASS, 16), arrow, opacity=opacity)  # gold is lost on sand
        put(cards.mark("needle", 18), arrow, angle=-math.degrees(angle), opacity=opacity)

    def _ring(self, place: Point, is_below: bool) -> None:
        """Show where something should land, with words below it or above."""
        (x, y), pulse = self.at(place), 1 + 0.12 * math.sin(5 * self._game.progress.time)
        self._overlay.put(cards.outline(30, 15, GOLD, 3), (x, y), zoom=pulse)
        self._overlay.put(cards.caption("Aim here"), (x, y + (-46 if is_below else 20)), BOTTOM)
