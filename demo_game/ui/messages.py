"""What comes and goes at the top of every view: notices, and the config's errors and warnings."""

from demo_game.rules.news import Notice
from demo_game.ui import cards
from demo_game.ui.canvas import GOLD, TEXT
from demo_game.ui.overlay import TOP, Overlay
from procgen.arcade import WorldLayer

NOTICE_TIME, LETTER_TIME = 2.0, 0.06  # seconds that a notice stays, and more for each letter
FADE_TIME, WARNING_TIME = 0.4, 15.0  # seconds
MOST_NOTICES = 3
HEADROOM = 68  # points above the first message, for the tally


class Messages:
    """An error stays until it is mended. The rest go by themselves."""

    def __init__(self, land: WorldLayer, overlay: Overlay) -> None:
        self._land = land
        self._overlay = overlay
        self._notices: dict[Notice, float] = {}  # and the seconds that each has left
        self._warning_left = WARNING_TIME
        land.push_handlers(on_reload=self._on_reload)

    def tell(self, notice: Notice) -> None:
        """Show a line for a while, in place of any other that begins as it does."""
        topic = notice.text.partition(":")[0]
        others = [(n, t) for n, t in self._notices.items() if n.text.partition(":")[0] != topic]
        self._notices = dict(others[1 - MOST_NOTICES :])
        self._notices[notice] = NOTICE_TIME + LETTER_TIME * len(notice.text)

    def update(self, delta_time: float) -> None:
        """Let time pass."""
        self._notices = {n: t - delta_time for n, t in self._notices.items() if t > delta_time}
        self._warning_left -= delta_time

    def draw(self) -> None:
        """Put them on the overlay, from the top down."""
        put, (width, height), land = self._overlay.put, self._overlay.size, self._land
        x, y = width / 2, height - HEADROOM
        if land.config_error:
            y -= put(cards.problem(str(land.config_error), True), (x, y), TOP)[1] + 8
        elif land.config_warnings and self._warning_left > 0:
            y -= put(cards.problem("\n".join(land.config_warnings), False), (x, y), TOP)[1] + 8
        for (text, is_proud), left in self._notices.items():
            pill = cards.pill(text, GOLD, 18) if is_proud else cards.pill(text, TEXT)
            y -= put(pill, (x, y), TOP, opacity=left / FADE_TIME)[1] + 6

    def _on_reload(self) -> None:
        self._warning_left = WARNING_TIME
