"""A camera that eases after the hero, and zooms."""

import math

import arcade

from demo_game.units import TILE_SIZE, Point, eased, within

LAG, ZOOM_LAG = 0.22, 0.12  # seconds
LEAD = 0.3  # seconds of travel that it looks ahead
SLACK = 3  # tiles that a skipping stone or a lantern goes before the camera goes after it
CUT = 80  # tiles; it cuts to a hero who is farther off, and watches nothing so far from the hero
ZOOM_STEP = 1.2
ZOOMS = 0.15, 3.0
DESIGNED_HEIGHT = 720  # pixels; a window of another height shows the same ground


class FollowCamera:
    """Keeps its own place in tiles, and converts between those and the window's pixels."""

    def __init__(self, window: arcade.Window, place: Point) -> None:
        self._window = window
        self._camera = arcade.Camera2D()
        self._place = place
        self._zoom = self._wanted_zoom = 1.0

    @property
    def pixels_per_tile(self) -> float:
        """As things are now."""
        return TILE_SIZE * self._zoom * max(self._window.height / DESIGNED_HEIGHT, 0.5)

    def zoom_by(self, steps: float) -> None:
        """Move in, or below 0 out."""
        zoom = self._wanted_zoom * ZOOM_STEP ** min(max(steps, -5), 5)
        self._wanted_zoom = min(max(zoom, ZOOMS[0]), ZOOMS[1])

    def follow(
        self, place: Point, velocity: Point, watched: Point | None, delta_time: float
    ) -> None:
        """Ease toward a point a little ahead of the hero, or at rest after something watched."""
        goal = place[0] + velocity[0] * LEAD, place[1] + velocity[1] * LEAD
        if math.dist(self._place, place) > CUT:
            self._place = goal
        if watched and not any(velocity) and math.dist(place, watched) < CUT - SLACK:
            goal = within(goal, watched, max(math.dist(goal, watched) - SLACK, 0))
        x, y = (eased(a, b, LAG, delta_time) for a, b in zip(self._place, goal, strict=True))
        self._place = x, y
        self._zoom = eased(self._zoom, self._wanted_zoom, ZOOM_LAG, delta_time)
        if abs(self._zoom / self._wanted_zoom - 1) < 0.002:
            self._zoom = self._wanted_zoom

    def placed(self) -> arcade.Camera2D:
        """The camera to draw the world through."""
        self._camera.match_window()
        self._camera.position = self._place[0] * TILE_SIZE, self._place[1] * TILE_SIZE
        self._camera.zoom = self.pixels_per_tile / TILE_SIZE
        return self._camera

    def to_window(self, place: Point) -> Point:
        """The pixel that shows a place."""
        (x, y), scale, window = self._place, self.pixels_per_tile, self._window
        return (place[0] - x) * scale + window.width / 2, (place[1] - y) * scale + window.height / 2

    def to_world(self, pixel: Point) -> Point:
        """The place that a pixel shows."""
        (x, y), scale, window = self._place, self.pixels_per_tile, self._window
        return x + (pixel[0] - window.width / 2) / scale, y + (pixel[1] - window.height / 2) / scale
