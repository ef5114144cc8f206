"""The views through which a layer was last drawn: what `update` streams around."""

from procgen.arcade.view import View
from procgen.units import WORLD, Rect

_MAX_VIEWS = 8  # a paused game draws without end and never updates
_RIPPLE_ZOOM = 4  # pixels a tile; on a smaller map, rain would cost much and show little


class FrameViews(list[View]):
    """The views of one frame. They last until the next is drawn, over any number of updates."""

    def __init__(self) -> None:
        super().__init__()
        self.is_complete = True
        self._sources: list[object] = []  # of each view

    def note(self, view: View, source: object) -> None:
        """Add a view. After an update has marked the frame complete, it begins a new one.

        It replaces one from an equal ``source``: a camera that moves in a paused game is one view.
        """
        noted = () if self.is_complete else zip(self, self._sources, strict=True)
        kept = [(seen, its) for seen, its in noted if its != source and seen.tiles != view.tiles]
        self[:], self._sources[:] = zip(*[*kept, (view, source)][-_MAX_VIEWS:], strict=True)
        self.is_complete = False

    def close_ups(self) -> tuple[Rect, ...]:
        """The tiles of each view that is near enough for ripples to show."""
        near = (view.tiles.overlap(WORLD) for view in self if view.pixels_per_tile >= _RIPPLE_ZOOM)
        return tuple(filter(None, near))
