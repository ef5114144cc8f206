"""The full map. It fills in from the middle, and the game waits."""

import math

import arcade
from arcade import key

from demo_game.session import Session
from demo_game.ui import cards
from demo_game.ui.canvas import DENSITY, GOLD, SOLID, TEXT
from demo_game.ui.chart import Chart
from demo_game.ui.hud import MARGIN
from demo_game.ui.keys import ZOOM_KEYS, held_direction
from demo_game.ui.overlay import BOTTOM, MIDDLE, TOP_LEFT
from demo_game.ui.play_view import PlayView
from demo_game.units import Point, Tile, middle_of
from procgen import Feature

STEPS = 1, 2, 4, 8, 16, 32  # tiles to a sample, at each zoom
SAMPLES, POINTS_PER_SAMPLE = 64, 2
BUDGET = 0.025  # seconds a frame for painting
PAN_SPEED = 500  # points a second
BORDER = 60  # points between the way and the window's edge, as the map opens
WAY_GAP = 10  # points from one dot of the way to the next
TOWNS = "village", "dungeon"
LABELS = {  # size and color
    "village": (16, TEXT),
    "dungeon": (16, (255, 205, 150)),
    "lake": (13, (205, 238, 255)),
    "river": (12, (170, 222, 250)),
}


class MapView(arcade.View):
    """Pans with the keys or by dragging, and zooms with the wheel."""

    def __init__(self, play: PlayView, session: Session) -> None:
        super().__init__(background_color=SOLID[:3])
        self._play, self._game, self._session = play, play.game, session
        self._charts: list[Chart] = []
        self._level = 0
        self._middle = self._game.hero.place

    def places(self) -> list[Feature]:
        """What the map has to name so far."""
        return self._charts[self._level].places(sorted(self._keys()))

    def on_show_view(self) -> None:
        world, place, guide = self._game.world, self._game.hero.place, self._game.guide
        if not self._charts or self._charts[0].world is not world:
            self._charts = [Chart(world, SAMPLES, n, POINTS_PER_SAMPLE, named=True) for n in STEPS]
        xs, ys = zip(place, guide.goal or place, *guide.way, strict=True)
        self._middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        width, height = (
            (side - 2 * BORDER) / POINTS_PER_SAMPLE for side in self._play.overlay.size
        )
        step = max((max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height)
        fitting = sum(one < step for one in STEPS[:-1])
        self._level = max(self._level, fitting, int(not self._game.journal.errand))
        self._play.hud.hints.learn("map")

    def on_update(self, delta_time: float) -> None:
        east, north = held_direction(self.window)
        self._pan(east * PAN_SPEED * delta_time, north * PAN_SPEED * delta_time)
        self._play.wait(delta_time)
        self._charts[self._level].work(self._keys(), BUDGET)

    def on_draw(self) -> None:
        overlay, chart = self._play.overlay, self._charts[self._level]
        width, height = overlay.size
        self.clear()
        with overlay.frame():
            for x, y in self._keys():
                if piece := chart.piece((x, y)):
                    middle = (x + 0.5) * chart.span, (y + 0.5) * chart.span
                    overlay.put(piece, self._at(middle), zoom=DENSITY)
            self._draw_way()
            self._draw_names()
            self._draw_pins()
            across = f"{self._session.title}: {width / self._points_per_tile:,.0f} m across"
            overlay.put(cards.pill(across, TEXT), (MARGIN, height - MARGIN), TOP_LEFT)
            hints = cards.key_hints(("Drag", "Move"), ("Wheel", "Zoom"), ("M", "Close"))
            overlay.put(hints, (width / 2, MARGIN), BOTTOM)
            self._play.hud.messages.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in (key.M, key.ESCAPE):
            self._play.resume()
        elif symbol in ZOOM_KEYS:
            self._zoom(ZOOM_KEYS[symbol])

    def on_mouse_drag(
        self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int
    ) -> None:
        self._pan(*self._play.overlay.from_window((-dx, -dy)))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._zoom((scroll_y > 0) - (scroll_y < 0))

    @property
    def _points_per_tile(self) -> float:
        return POINTS_PER_SAMPLE / STEPS[self._level]

    def _pan(self, right: float, up: float) -> None:
        scale = self._points_per_tile
        self._middle = self._middle[0] + right / scale, self._middle[1] + up / scale

    def _zoom(self, steps: int) -> None:
        self._level = min(max(self._level - steps, 0), len(STEPS) - 1)

    def _keys(self) -> list[Tile]:
        width, height = (side / 2 / self._points_per_tile for side in self._play.overlay.size)
        return self._charts[self._level].keys(self._middle, (width, height))

    def _at(self, place: Point) -> Point:
        x, y = (
            at * self._points_per_tile + round(side / 2 - middle * self._points_per_tile)
            for at, middle, side in zip(place, self._middle, self._play.overlay.size, strict=True)
        )
        return x, y

    def _draw_way(self) -> None:
        put, guide = self._play.overlay.put, self._game.guide
        for point in guide.way[:: -math.ceil(WAY_GAP / self._points_per_tile)]:
            put(cards.outline(4, 2, GOLD, 2), self._at(point))
        if guide.goal:
            put(cards.outline(22, 11, GOLD, 2.5), self._at(guide.goal))

    def _draw_names(self) -> None:
        """Each name once, and none over another."""
        put, taken, named = self._play.overlay.put, list[arcade.Rect](), set[str]()
        for place in sorted(self.places(), key=lambda one: bool(one.title)):  # names on top
            x, y = self._at(middle_of(place.tile))
            if not place.title:
                put(cards.mark("cave_mouth", 18), (x, y))
                continue
            label, is_town = cards.caption(place.title, *LABELS[place.kind]), place.kind in TOWNS
            y += 24 * is_town
            box = arcade.XYWH(x, y, label.width / DENSITY, label.height / DENSITY)
            if place.title not in named and not any(map(box.overlaps, taken)):
                put(label, (x, y), MIDDLE)
                taken.append(box)
                named.add(place.title)
            if is_town:
                put(cards.outline(8, 4, TEXT, 4), (x, y - 24))

    def _draw_pins(self) -> None:
        put, game = self._play.overlay.put, self._game
        for tile in game.progress.shrines if game.world is game.surface else ():
            put(cards.mark("shrine_lit", 36), self._at(middle_of(tile)), BOTTOM)
        if shrine := game.quest.compass.target:
            put(cards.outline(22, 11, GOLD, 2.5), self._at(shrine.place))
            put(cards.mark("shrine", 36), self._at(shrine.place), BOTTOM)
        here = self._at(game.hero.place)
        put(cards.outline(30, 15, TEXT), here)
        put(cards.mark("you", 18), here, angle=-math.degrees(game.hero.heading))
