"""What is always on screen and where it goes, with the hint line and the debug panel."""

import math

from demo_game.rules.game import Game
from demo_game.rules.hands import Item
from demo_game.ui import cards
from demo_game.ui.canvas import DIM, GLASS, Canvas, repaint, shortened, texture_of
from demo_game.ui.messages import Messages
from demo_game.ui.minimap import RADIUS, Minimap
from demo_game.ui.overlay import BOTTOM, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, Overlay
from demo_game.units import Point, eased, tile_of

MARGIN = 14  # points
LEARNED = 18  # tiles from the start at which the controls hide themselves

USE_TIME = 7  # seconds for which an item's use is shown
WELCOME_TIME = 30  # seconds of play for which a sandbox says that it is one
AT_THE_SHRINE = 16  # tiles
STRUGGLE = 45  # seconds at one shrine, after which the player may need another lantern
USES = {
    Item.STONE: "Stone: click to throw, or hold for a bigger splash",
    Item.SKIPPING_STONE: "Skipping stone: aim at near water, hold, and let go at full power",
    Item.LANTERN: "Lantern: it floats, and drifts with ripples and rivers",
    Item.SHOVEL: "Shovel: drag from the water's edge to dig a canal",
    Item.EARTH: "Earth: drag over water to fill it in",
    Item.AXE: "Axe: click a tree to fell it",
}

DEBUG_INTERVAL = 0.5  # seconds between readings
DEBUG_SIZE = 230, 142  # points


class Hud:
    """The tally, the minimap, the hotbar, messages and hints."""

    def __init__(self, game: Game, overlay: Overlay) -> None:
        self.minimap = Minimap(game)
        self.debug = DebugPanel(game)
        self.hints = Hints(game)
        self.messages = Messages(game.land, overlay)
        self.shows_controls = game.progress.place is None
        self._game = game
        self._overlay = overlay
        self._start: Point | None = game.hero.place  # until the controls have been hidden once
        self._controls_opacity = float(self.shows_controls)

    def toggle_controls(self) -> None:
        """Show or hide the list of keys. From now on it stays as the player leaves it."""
        self.shows_controls, self._start = not self.shows_controls, None

    def item_at(self, point: Point) -> Item | None:
        """The hotbar's slot under a point."""
        pitch = cards.SLOT + cards.SLOT_GAP
        slot = math.floor((point[0] - self._overlay.size[0] / 2) / pitch + len(Item) / 2)
        is_on_bar = 0 <= slot < len(Item) and MARGIN <= point[1] <= MARGIN + cards.SLOT
        return list(Item)[slot] if is_on_bar else None

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self.minimap.update()
        self.debug.update(delta_time)
        step = min(delta_time, 0.25)  # a stall must not use up a notice before it is seen
        self.messages.update(step)
        self.hints.update(step)
        if self._start and math.dist(self._start, self._game.hero.place) > LEARNED:
            self.shows_controls, self._start = False, None
        self._controls_opacity = eased(self._controls_opacity, self.shows_controls, 0.1, step)

    def draw(self) -> None:
        """Put it all on the overlay."""
        put, (width, height) = self._overlay.put, self._overlay.size
        put(cards.tally(*self._scores()), (MARGIN, height - MARGIN), TOP_LEFT)
        self.minimap.draw(self._overlay, (width - RADIUS - 22, height - RADIUS - 22))
        put(cards.hotbar(self._game.hands.item), (width / 2, MARGIN - cards.SLOT_GAP / 2), BOTTOM)
        if hint := self.hints.text:
            put(cards.pill(hint), (width / 2, MARGIN + cards.SLOT + 10), BOTTOM)
        keys = cards.key_hints(("H", "Controls"), ("M", "Map"), ("Esc", "Menu"))
        put(keys, (MARGIN, MARGIN), BOTTOM_LEFT)
        if self._controls_opacity > 0.01:
            corner = MARGIN, height - MARGIN - 54
            put(cards.controls(), corner, TOP_LEFT, opacity=self._controls_opacity)
        if self.debug.is_shown:
            put(self.debug.texture, (width - MARGIN, MARGIN), BOTTOM_RIGHT)
        self.messages.draw()

    def _scores(self) -> list[tuple[str, str, str]]:
        progress, scores = self._game.progress, []
        if self._game.quest.compass.has_shrines:
            scores.append(("shrine_lit", str(len(progress.shrines)), "shrines"))
        scores.append(("oak", "{}/{}".format(*self._game.biome_tally()), "biomes"))
        scores.append(("skipping_stone", str(progress.longest_skip), "best skip"))
        return scores


class Hints:
    """Watches the game, and has a line of text or nothing to say."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._item, self._use_left = game.hands.item, 0.0
        self._at_shrine_for = 0.0

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self._use_left -= delta_time
        self._at_shrine_for = self._at_shrine_for + delta_time if self._is_at_shrine() else 0
        if self._item is not self._game.hands.item:
            self._item, self._use_left = self._game.hands.item, USE_TIME

    @property
    def text(self) -> str | None:
        """The most pressing thing to say."""
        progress, compass = self._game.progress, self._game.quest.compass
        if self._use_left > 0:
            return USES[self._item]
        if not compass.has_shrines:
            is_new = progress.time < WELCOME_TIME
            return "No shrines here. Explore, dig canals and skip stones." if is_new else None
        if compass.target is None:
            return None if compass.is_searching else "Travel on. The shovel and the axe open walls."
        if self._at_shrine_for > STRUGGLE:
            return "Is the lantern stuck? Press 3, and throw another outside the circle"
        if progress.shrines:
            return None
        if not self._is_at_shrine():
            return "Follow the gold arrow to a shrine"
        return "Throw stones behind the lantern: their ripples carry it to the shrine"

    def _is_at_shrine(self) -> bool:
        shrine = self._game.quest.compass.target
        return shrine is not None and math.dist(self._game.hero.place, shrine.place) < AT_THE_SHRINE


class DebugPanel:
    """Measures frames while it is shown."""

    def __init__(self, game: Game) -> None:
        self.is_shown = False
        self.texture = texture_of(Canvas(*DEBUG_SIZE, GLASS).image)
        self._game = game
        self._frames: list[float] = []

    def update(self, delta_time: float) -> None:
        """Note a frame, and now and then paint a new reading."""
        if not self.is_shown:
            return
        self._frames.append(delta_time)
        if sum(self._frames) >= DEBUG_INTERVAL:
            canvas = Canvas(*DEBUG_SIZE, GLASS)
            for row, (name, value) in enumerate(self.reading().items()):
                canvas.text(12, 17 + 18 * row, name, 12, DIM)
                canvas.text(DEBUG_SIZE[0] - 12, 17 + 18 * row, shortened(value, 28), 12, align="r")
            repaint(self.texture, canvas.image)
            self._frames.clear()

    def reading(self) -> dict[str, str]:
        """The figures, by name."""
        land, place, frames = self._game.land, self._game.hero.place, self._frames or [0]
        return {
            "Frame": f"{1000 * sum(frames) / len(frames):.1f} ms",
            "Worst frame": f"{1000 * max(frames):.1f} ms",
            "Chunks": str(len(land.chunks)),
            "Awake blocks": str(land.water.awake),
            "Quality": land.quality,
            "Tile": "{}, {}".format(*tile_of(place)),
            "Biome": land.world.biome_at(*place).name,
        }
