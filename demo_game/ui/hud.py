"""What is always on screen, and where it goes."""

import math

from demo_game.rules.game import Game
from demo_game.rules.hands import Item
from demo_game.rules.news import Notice
from demo_game.ui import cards
from demo_game.ui.debug import Debug
from demo_game.ui.minimap import RADIUS, Minimap
from demo_game.ui.overlay import BOTTOM, BOTTOM_LEFT, BOTTOM_RIGHT, TOP, TOP_LEFT, Overlay
from demo_game.ui.sheet import GOLD, TEXT
from demo_game.units import Point, eased

MARGIN = 14  # points
NOTICE_TIME, LETTER_TIME = 2.0, 0.06  # seconds that a notice stays, and more for each letter
MOST_NOTICES = 3
ADVICE_TIME, WARNING_TIME = 7, 15  # seconds
LEARNED = 18  # tiles from the start at which the controls hide themselves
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


class Hud:
    """The tally, the minimap, the hotbar, notices and advice."""

    def __init__(self, game: Game, overlay: Overlay) -> None:
        self.minimap = Minimap(game)
        self.debug = Debug(game)
        self.shows_controls = game.progress.place is None
        self._game = game
        self._overlay = overlay
        self._start: Point | None = game.hero.place  # until the controls have been hidden once
        self._controls_opacity = float(self.shows_controls)
        self._notices: dict[Notice, float] = {}  # and the seconds that each has left
        self._item, self._advice_left = game.hands.item, 0.0
        self._warning_left: float = WARNING_TIME
        self._at_shrine_for = 0.0
        game.land.push_handlers(on_reload=self._on_reload)

    def tell(self, notice: Notice) -> None:
        """Show a line for a while, in place of any other that begins as it does."""
        topic = notice.text.partition(":")[0]
        others = [(n, t) for n, t in self._notices.items() if n.text.partition(":")[0] != topic]
        self._notices = dict(others[1 - MOST_NOTICES :])
        self._notices[notice] = NOTICE_TIME + LETTER_TIME * len(notice.text)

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
        self._notices = {n: left - step for n, left in self._notices.items() if left > step}
        self._advice_left -= step
        self._warning_left -= step
        self._at_shrine_for = self._at_shrine_for + step if self._is_at_shrine() else 0
        if self._item is not self._game.hands.item:
            self._item, self._advice_left = self._game.hands.item, ADVICE_TIME
        if self._start and math.dist(self._start, self._game.hero.place) > LEARNED:
            self.shows_controls, self._start = False, None
        self._controls_opacity = eased(self._controls_opacity, self.shows_controls, 0.1, step)

    def draw(self) -> None:
        """Put it all on the overlay."""
        put, (width, height) = self._overlay.put, self._overlay.size
        put(cards.tally(*self._scores()), (MARGIN, height - MARGIN), TOP_LEFT)
        self.minimap.draw(self._overlay, (width - RADIUS - 22, height - RADIUS - 22))
        put(cards.hotbar(self._game.hands.item), (width / 2, MARGIN - cards.SLOT_GAP / 2), BOTTOM)
        if advice := self.advice():
            put(cards.pill(advice), (width / 2, MARGIN + cards.SLOT + 10), BOTTOM)
        hints = cards.key_hints(("H", "Controls"), ("M", "Map"), ("Esc", "Menu"))
        put(hints, (MARGIN, MARGIN), BOTTOM_LEFT)
        if self._controls_opacity > 0.01:
            corner = MARGIN, height - MARGIN - 54
            put(cards.controls(), corner, TOP_LEFT, opacity=self._controls_opacity)
        if self.debug.is_shown:
            put(self.debug.texture, (width - MARGIN, MARGIN), BOTTOM_RIGHT)
        self.draw_messages()

    def draw_messages(self) -> None:
        """Put the config's problems and the notices on the overlay, from the top down."""
        put, (width, height), land = self._overlay.put, self._overlay.size, self._game.land
        x, y = width / 2, height - MARGIN - 54
        if land.config_error:
            y -= put(cards.problem(str(land.config_error), True), (x, y), TOP)[1] + 8
        elif land.config_warnings and self._warning_left > 0:
            y -= put(cards.problem("\n".join(land.config_warnings), False), (x, y), TOP)[1] + 8
        for (text, is_proud), left in self._notices.items():
            pill = cards.pill(text, GOLD, 18) if is_proud else cards.pill(text, TEXT)
            y -= put(pill, (x, y), TOP, opacity=left / 0.4)[1] + 6

    def advice(self) -> str | None:
        """What to do next, for as long as the player may not know."""
        game, compass = self._game, self._game.quest.compass
        if self._advice_left > 0:
            return USES[self._item]
        if compass.target is None:
            if game.progress.time > 4 * ADVICE_TIME or compass.is_searching:
                return None
            return "No shrines here. Explore, dig canals and skip stones."
        if self._at_shrine_for > STRUGGLE:
            return "Is the lantern stuck? Press 3, and throw another outside the circle"
        if game.progress.shrines:
            return None
        if not self._is_at_shrine():
            return "Follow the gold arrow to a shrine"
        return "Throw stones behind the lantern: their ripples carry it to the shrine"

    def _is_at_shrine(self) -> bool:
        shrine = self._game.quest.compass.target
        return shrine is not None and math.dist(self._game.hero.place, shrine.place) < AT_THE_SHRINE

    def _scores(self) -> list[tuple[str, str, str]]:
        progress, scores = self._game.progress, []
        if self._game.quest.compass.has_shrines:
            scores.append(("shrine_lit", str(len(progress.shrines)), "shrines"))
        scores.append(("oak", "{}/{}".format(*self._game.biome_tally()), "biomes"))
        scores.append(("skipping_stone", str(progress.longest_skip), "best skip"))
        return scores

    def _on_reload(self) -> None:
        self._warning_left = WARNING_TIME
