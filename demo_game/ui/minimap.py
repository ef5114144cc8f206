"""The round map in the corner, with the compass's needle on its rim."""

import math

from PIL import Image

from demo_game.rules.game import Game
from demo_game.rules.guide import ARRIVED
from demo_game.ui import cards
from demo_game.ui.canvas import DENSITY, DIM, GLASS, GOLD, SOLID, TEXT, Canvas, repaint, texture_of
from demo_game.ui.chart import Chart
from demo_game.ui.overlay import TOP, Overlay
from demo_game.units import Point, ahead, bearing, middle_of, tile_of

RADIUS = 72  # points
PIECE = 32  # tiles on a side of what is painted at a time
PIXELS_PER_TILE = 3
POINTS_PER_TILE = PIXELS_PER_TILE / DENSITY
REACH = RADIUS / POINTS_PER_TILE  # tiles
WAY_GAP = 4  # steps from one dot of the way to the next
BUDGET = 0.001  # seconds a frame for painting new ground


class Minimap:
    """Shows the ground around the hero, and the way to go."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._chart = Chart(game.world, PIECE, 1, PIXELS_PER_TILE)
        disc = Canvas(2 * RADIUS, 2 * RADIUS, TEXT, RADIUS).image
        self._mask = disc.getchannel("A")
        self._texture = texture_of(disc)
        self._shown: tuple[int, int, int] | None = None  # the hero's tile and the chart's version
        # A world's first map takes far longer than the rest, so make one before play begins.
        self._chart.work(self._chart.keys(game.hero.place, (0, 0)), math.inf)
        self.update(0)

    def update(self, budget: float = BUDGET) -> None:
        """Paint a little more ground, and move the picture if the hero is on another tile."""
        if self._chart.world is not self._game.world:
            self._chart, self._shown = Chart(self._game.world, PIECE, 1, PIXELS_PER_TILE), None
        chart, (x, y) = self._chart, tile_of(self._game.hero.place)
        keys = chart.keys((x, y), (REACH, REACH))
        chart.work(keys, budget)
        if self._shown == (x, y, chart.version):
            return
        self._shown = x, y, chart.version
        image, middle = Image.new("RGBA", self._mask.size, SOLID), RADIUS * DENSITY
        for key in keys:
            if piece := chart.piece(key):
                left, top = key[0] * chart.span - x, y - (key[1] + 1) * chart.span
                corner = middle + left * PIXELS_PER_TILE, middle + top * PIXELS_PER_TILE
                image.paste(piece.image, corner)
        image.putalpha(self._mask)
        repaint(self._texture, image)

    def draw(self, overlay: Overlay, middle: Point) -> None:
        """Put it around a point."""
        game, place = self._game, self._game.hero.place
        overlay.put(self._texture, middle)
        overlay.put(cards.outline(2 * RADIUS + 6, RADIUS + 3, (*GLASS[:3], 255), 5), middle)
        overlay.put(cards.caption("N", 11), (middle[0], middle[1] + RADIUS))
        for tile in game.progress.shrines if game.world is game.surface else ():
            self._pin(overlay, middle, middle_of(tile), "shrine_lit")
        for point in game.guide.way[::-WAY_GAP][-int(REACH) :]:
            if math.dist(place, point) < REACH - 3:
                overlay.put(cards.outline(3, 1.5, GOLD, 2), self._at(middle, point))
        overlay.put(cards.mark("you", 12), middle, angle=-math.degrees(game.hero.heading))
        below = middle[0], middle[1] - RADIUS - 14
        if game.journal.errand:
            if goal := game.guide.goal:
                self._pin(overlay, middle, goal, "spark")
                if (left := game.guide.distance(place)) > ARRIVED:
                    self._needle(overlay, middle, goal, f"{_roughly(left)} m")
        elif shrine := game.quest.compass.target:
            self._pin(overlay, middle, shrine.place, "shrine")
            words = f"Shrine {_roughly(math.dist(place, shrine.place))} m"
            self._needle(overlay, middle, shrine.place, words)
        elif game.journal.is_searching:
            overlay.put(cards.pill("Seeking an errand", DIM, 12), below, TOP)
        elif game.quest.compass.has_shrines:
            text = "Seeking a shrine" if game.quest.compass.is_searching else "No shrine in reach"
            overlay.put(cards.pill(text, DIM, 12), below, TOP)

    def _needle(self, overlay: Overlay, middle: Point, place: Point, words: str) -> None:
        angle = bearing(self._game.hero.place, place)
        overlay.put(
            cards.mark("needle", 22), ahead(middle, angle, RADIUS), angle=-math.degrees(angle)
        )
        overlay.put(cards.pill(words, GOLD, 12), (middle[0], middle[1] - RADIUS - 14), TOP)

    def _pin(self, overlay: Overlay, middle: Point, place: Point, name: str) -> None:
        if math.dist(self._game.hero.place, place) < REACH - 6:
            x, y = self._at(middle, place)
            overlay.put(cards.mark(name, 20), (x, y + 6))

    def _at(self, middle: Point, place: Point) -> Point:
        hero = self._game.hero.place
        return ahead(middle, bearing(hero, place), math.dist(hero, place) * POINTS_PER_TILE)


def _roughly(tiles: float) -> int:
    """A tile is a meter. Round numbers spare the painting of a label for each."""
    grain = 5 if tiles < 50 else 10 if tiles < 500 else 50
    return max(round(tiles / grain), 1) * grain
