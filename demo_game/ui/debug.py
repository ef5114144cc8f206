"""The debug overlay: frame time, chunks and awake blocks."""

from demo_game.rules.game import Game
from demo_game.ui.sheet import DIM, GLASS, Sheet, shortened
from demo_game.ui.textures import repaint, texture_of
from demo_game.units import tile_of

INTERVAL = 0.5  # seconds between readings
SIZE = 230, 142  # points


class Debug:
    """Measures frames while it is shown."""

    def __init__(self, game: Game) -> None:
        self.is_shown = False
        self.texture = texture_of(Sheet(*SIZE, GLASS).image)
        self._game = game
        self._frames: list[float] = []

    def update(self, delta_time: float) -> None:
        """Note a frame, and now and then paint a new reading."""
        if not self.is_shown:
            return
        self._frames.append(delta_time)
        if sum(self._frames) >= INTERVAL:
            sheet = Sheet(*SIZE, GLASS)
            for row, (name, value) in enumerate(self.reading().items()):
                sheet.text(12, 17 + 18 * row, name, 12, DIM)
                sheet.text(SIZE[0] - 12, 17 + 18 * row, shortened(value, 28), 12, align="r")
            repaint(self.texture, sheet.image)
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
