"""The stages in order, and the function that runs them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import Any, TypeVar

from procgen.config.model import Config
from procgen.noise.seeds import derive
from procgen.terrain.area import Area, assemble
from procgen.terrain.feature import Feature
from procgen.terrain.fields import Fields, NoiseMemo
from procgen.terrain.hooks import FinishStage, Hooks
from procgen.terrain.names import known_name
from procgen.terrain.plans import Plans, Steps, finish
from procgen.terrain.stage import FeatureRule, Stage
from procgen.terrain.stages import BuiltInStage
from procgen.terrain.stages.biomes import BiomeStage, DespeckleStage, FieldStage
from procgen.terrain.stages.cliffs import CliffStage
from procgen.terrain.stages.lakes import LakeStage
from procgen.terrain.stages.objects import ObjectStage
from procgen.terrain.stages.patches import PatchStage
from procgen.terrain.stages.rivers import CurrentStage, RiverStage
from procgen.terrain.stages.roads import RoadStage
from procgen.terrain.stages.structures import StructureStage
from procgen.terrain.stages.tiers import TierStage
from procgen.terrain.stages.underground.dungeons import DungeonStage
from procgen.terrain.stages.underground.entrances import EntranceStage
from procgen.terrain.stages.underground.landings import LandingStage
from procgen.terrain.stages.underground.tunnels import TunnelStage
from procgen.terrain.stages.villages import VillageStage
from procgen.terrain.thresholds import Thresholds
from procgen.units import Floats, Rect, Tile, square

S = TypeVar("S", bound=Stage)

BUILT_IN: tuple[type[BuiltInStage], ...] = (
    FieldStage,
    TierStage,
    PatchStage,
    BiomeStage,
    RiverStage,
    LakeStage,
    DespeckleStage,
    CliffStage,
    LandingStage,
    ObjectStage,
    StructureStage,
    EntranceStage,
    DungeonStage,
    TunnelStage,
    VillageStage,
    RoadStage,
    CurrentStage,
)

PIECE_SIDE = 512  # samples; bounds the working memory of a large area
_KEPT_SIDE = 128  # tiles of the squares of ground that are kept among the plans
_NO_HOOKS = Hooks()


class Terrain:
    """The unedited world of one config and seed. Every method is pure and thread-safe.

    Attributes:
        above: The terrain of the level before it in ``World.levels``; None on the surface.
        stages: Those that the config uses and the game's own, in the order that they run.
        rules: Each rule that plans features, with its stage.
        has_unlisted_stages: The game's own code runs, and may put anything anywhere.
        batch: The side of the squares that are best made whole, in tiles. With many stages, most of
            the cost of a small rectangle is in the calls.
    """

    def __init__(
        self,
        config: Config,
        seed: int | str,
        hooks: Hooks = _NO_HOOKS,
        memo: NoiseMemo | None = None,
        above: Terrain | None = None,
    ) -> None:
        self.config, self.hooks, self.above, self._world_seed = config, hooks, above, seed
        self.seed = seed if config.salt is None else derive(seed, "level", config.salt)
        self.memo = memo or NoiseMemo()  # for the terrain that replaces this one at a reload
        self.fields = Fields(config, self.seed, hooks.external(config), self.memo)
        self.thresholds = Thresholds(config, self.fields)
        self.plans = Plans()
        self.stages = tuple(self._stages_in_order())
        self.rules = {rule: stage for stage in self.stages for rule in stage.feature_rules or ()}
        self._kept_count = next((n for n, each in enumerate(self.stages) if each.keeps_ground), 0)
        self.batch = _KEPT_SIDE if self._kept_count else 1
        self.has_unlisted_stages = any(stage.feature_rules is None for stage in self.stages)
        self.channels = {n: kind for stage in self.stages for n, kind in stage.channels.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return Terrain, (self.config, self._world_seed, self.hooks, None, self.above)

    @property
    def piece_side(self) -> int:
        """The longest side, in tiles, of a rectangle that `generating` makes in steps."""
        return PIECE_SIDE // 2 if self._kept_count else PIECE_SIDE  # so that kept ground fits

    def generate(self, rect: Rect, step: int = 1, stages: Sequence[Stage] | None = None) -> Area:
        """Make ``rect.width`` × ``rect.height`` samples, ``step`` tiles apart."""
        return finish(self.generating(rect, step, stages))

    def generating(
        self,
        rect: Rect,
        step: int = 1,
        stages: Sequence[Stage] | None = None,
        fields: Collection[str] | None = None,
    ) -> Steps[Area]:
        """`generate`, in steps that are short if the rectangle is small.

        Given the ``fields`` that the caller and the stages read, it may leave out the others.
        """
        side = self.piece_side if step == 1 else PIECE_SIDE
        if max(rect.width, rect.height) > side:
            pieces = (self.generating(one, step, stages, fields) for one in rect.pieces(side, step))
            return assemble(rect, map(finish, pieces))
        area = yield from self._run(self.stages if stages is None else stages, rect, step, fields)
        if self.hooks.stages:
            area.flow[~replace(area).water] = 0
        if stages is None and self.channels:  # those named `_...` only pass between the stages
            kept = {name: values for name, values in area.channels.items() if name[0] != "_"}
            area = replace(area, channels=kept)
        return area

    def _run(
        self,
        stages: Sequence[Stage],
        rect: Rect,
        step: int,
        fields: Collection[str] | None = None,
        watch: Callable[[Stage, Area], object] | None = None,
    ) -> Steps[Area]:
        """The pipeline. Each stage paints as much as those after it read, and no more."""
        stages, rects = self._margins(stages, rect, step)
        done = self._kept_count
        if watch or step > 1 or len(stages) <= done or tuple(stages[:done]) != self.stages[:done]:
            done = 0
        if done:
            area = yield from self.kept_ground(rects[done], fields)
        else:
            area = Area.blank(self.config, rects[0], step, self.channels)
            if fields is not None:
                stages[0] = FieldStage(self, fields)
        for stage, wanted in zip(stages[done:], rects[done + 1 :], strict=True):
            area = yield from stage.paint_tiles(self, area)
            if area.rect != wanted:
                area = area.cropped(wanted)
            if watch:
                watch(stage, area)
            if self.batch > 1:
                yield
        return area

    def kept_ground(self, rect: Rect, fields: Collection[str] | None) -> Steps[Area]:
        """Tiles as they are before the stage that `keeps_ground`, from squares that are kept."""
        parts = []
        for x, y in rect.in_units_of(_KEPT_SIDE).points():
            ground = square(x, y, _KEPT_SIDE)
            parts.append((yield from self.plans.ground(self._first_stages, ground)))
        return assemble(rect, parts, fields)

    def _first_stages(self, rect: Rect) -> Steps[Area]:
        return self._run(self.stages[: self._kept_count], rect, 1)

    def field_on(self, rect: Rect, step: int, name: str) -> Floats:
        """One field of what `generate` makes, at the cost of that alone if no hook runs."""
        if self.has_unlisted_stages:
            return self.generate(rect, step).fields[name]
        return self.fields.grid(rect, step, [name])[name]

    def history(self, tile: Tile) -> list[tuple[Stage, Area]]:
        """One tile, as each stage left it."""
        rect, states = Rect(*tile, 1, 1), []

        def note(stage: Stage, area: Area) -> None:
            states.append((stage, area.cropped(rect)))

        finish(self._run(self.stages, rect, 1, watch=note))
        return states

    def prepare(self, rect: Rect, step: int = 1) -> Iterator[None]:
        """Make the slow plans for some tiles, to be sampled at this step, in short steps."""
        samples = rect._replace(width=-(-rect.width // step), height=-(-rect.height // step))
        stages, rects = self._margins(self.stages, samples, step)
        for stage, painted in zip(stages, rects, strict=False):
            yield from stage.plan_ahead(self, painted.stretched(step))

    def features(
        self, rect: Rect, kind: str | None = None, stages: Sequence[Stage] | None = None
    ) -> list[Feature]:
        """The features that touch a rectangle, or those of one kind, stage by stage."""
        return finish(self.finding_features(rect, kind, stages))

    def finding_features(
        self, rect: Rect, kind: str | None = None, stages: Sequence[Stage] | None = None
    ) -> Steps[list[Feature]]:
        """`features`, in short steps."""
        found = []
        for stage in self.stages if stages is None else stages:
            rules = [rule for rule in stage.feature_rules or () if kind in (None, rule.kind)]
            if rules or stage.feature_rules is None:
                only = rules[0] if len(rules) == 1 else None
                found += yield from stage.find_features(self, rect, only)
        return [feature for feature in found if kind in (None, feature.kind)]

    def features_of(self, rule: FeatureRule, rect: Rect) -> Steps[list[Feature]]:
        """The features of one rule that touch a rectangle."""
        return self.rules[rule].find_features(self, rect, rule)

    def stage(self, kind: type[S]) -> S | None:
        """The built-in stage of a class, if the config uses it."""
        return next((stage for stage in self.stages if type(stage) is kind), None)

    def place_of(self, stage: Stage) -> int:
        """A stage's index in `stages`."""
        return next(index for index, each in enumerate(self.stages) if each is stage)

    def stages_before(self, stage: Stage) -> Sequence[Stage]:
        """The earlier stages, but for those at the end that write nothing which it reads."""
        earlier, read = list(self.stages[: self.place_of(stage)]), stage.parts_read
        while read and (written := earlier[-1].parts_written) and not {*read} & {*written}:
            earlier.pop()
        return earlier

    def stages_until(self, name: str) -> Sequence[Stage]:
        """Those that run before a built-in stage, or would if the config used it."""
        later = tuple(dropwhile(lambda kind: kind.name != name, BUILT_IN))
        return list(takewhile(lambda stage: not isinstance(stage, later), self.stages))

    def _stages_in_order(self) -> Iterator[Stage]:
        groups: dict[str, list[Stage]] = {}  # by a built-in stage's name: it, and those after it
        for built_in in BUILT_IN:
            groups[built_in.name] = [built_in(self)] if built_in.is_used(self.config) else []
        last = groups[BUILT_IN[-1].name]
        order = list(groups.values())
        for stage in self.hooks.stages:
            after = stage.after and known_name(stage.after, groups, f"`after` in {stage.name!r}:")
            groups[stage.name] = group = groups[after] if after else last
            group.append(stage)
        yield from (stage for group in order for stage in group)
        if self.hooks.finish is not None:
            yield FinishStage(self.hooks.finish, self.config.overhang)

    def _margins(
        self, stages: Sequence[Stage], rect: Rect, step: int
    ) -> tuple[list[Stage], list[Rect]]:
        """The stages that paint at this step, and the samples that each is given; ``rect`` last."""
        painting, rects = [stage for stage in stages if step <= stage.max_step], [rect]
        for stage in reversed(painting):
            # A game's stage must see what it does to the far end of a footprint.
            overhang = self.config.overhang if stage in self.hooks.stages else 0
            rects.append(stage.samples_read(rects[-1].grown(overhang, step), step))
        return painting, rects[::-1]
