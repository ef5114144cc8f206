"""Where tiles come from before anyone edits them: the terrain, then the game's last pass."""

from collections.abc import Iterator

from procgen.config.model import Config
from procgen.terrain import Terrain, jobs
from procgen.terrain.area import Area
from procgen.terrain.memo import NoiseMemo
from procgen.units import Rect, square
from procgen.world.hooks import Hooks, finished
from procgen.world.mosaic import assemble, pieces

# The last pass always sees the same squares, whatever was asked for, so that even a pass which
# reads its neighbors or its array's corners gives one world. Saves depend on both numbers.
FINISH_SIDE = 64  # tiles
FINISH_MARGIN = 8  # tiles shown around each square, and then thrown away

PIECE_SIDE = 512  # samples; bounds the working memory of a large area


class Source:
    """A pure function from a rectangle to its unedited tiles."""

    def __init__(
        self, config: Config, seed: int | str, hooks: Hooks, memo: NoiseMemo | None = None
    ) -> None:
        self.config = config
        self.seed = seed
        self.hooks = hooks
        self.terrain = Terrain(config, seed, hooks.external(config), memo)

    def __reduce__(self) -> tuple[type["Source"], tuple[Config, int | str, Hooks]]:
        return Source, (self.config, self.seed, self.hooks)

    def generate(self, rect: Rect, step: int = 1) -> Area:
        """Make ``rect.width`` × ``rect.height`` samples, ``step`` tiles apart."""
        return jobs.finish(self.generating(rect, step))

    def generating(self, rect: Rect, step: int = 1) -> jobs.Steps[Area]:
        """`generate`, in steps that are short if the rectangle is small."""
        if max(rect.width, rect.height) > PIECE_SIDE:
            parts = (self.generate(piece, step) for piece in pieces(rect, PIECE_SIDE, step))
            return assemble(self.config, rect, parts, step)
        finish = self.hooks.finish
        if finish is None:
            return (yield from self.terrain.generating(rect, step))
        if step > 1:
            return finished(self.terrain.generate(rect, step), finish)
        plain = yield from self.terrain.generating(self._reach(rect))
        squares = (square(x, y, FINISH_SIDE) for x, y in rect.in_units_of(FINISH_SIDE).points())
        parts = (
            finished(plain.cropped(kept.grown(FINISH_MARGIN)), finish).cropped(kept)
            for kept in squares
        )
        return assemble(self.config, rect, parts)

    def prepare(self, rect: Rect) -> Iterator[None]:
        """Do, in short steps, the slow work that generating ``rect`` shares with its neighbors."""
        return self.terrain.prepare(self._reach(rect))

    def _reach(self, rect: Rect) -> Rect:
        """The terrain that the tiles of ``rect`` are made from."""
        if self.hooks.finish is None:
            return rect
        return rect.in_units_of(FINISH_SIDE).scaled(FINISH_SIDE).grown(FINISH_MARGIN)
