"""Find the rules of a valid config that do nothing.

>>> from procgen import World
>>> world = World({"biomes": [
...     {"name": "sea", "below": "40%"}, {"name": "beach", "below": "35%"}, {"name": "grass"},
... ]})
>>> print(*warnings(world))  # doctest: +ELLIPSIS
biome 'beach' can never win: 'sea' comes first and takes all of its ground. Move it above 'sea'...
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, compress, takewhile

import numpy as np

from procgen.config.art_warnings import art_warnings
from procgen.config.fields import Conditional
from procgen.config.land import TIER
from procgen.config.loader import likely_typos, locate_key
from procgen.config.model import SURFACE, Biome, Config, ObjectRule
from procgen.config.presets import preset_folder
from procgen.config.structures import Placed
from procgen.config.works import Villages
from procgen.errors import Problem
from procgen.terrain import Terrain
from procgen.terrain.stage import FeatureRule
from procgen.terrain.stages.objects import densities
from procgen.units import Bools
from procgen.world.diagnosis import ranges
from procgen.world.diagnosis.census import POINTS, Census, has_room
from procgen.world.diagnosis.idle_keys import idle_keys, listed
from procgen.world.diagnosis.misplaced import misplaced
from procgen.world.diagnosis.survey import is_uniform
from procgen.world.world import World

_DATA_KEYS = ("state", "states", "properties")  # of an object, which a game's code relies on

_Fault = tuple[str, bool]  # what follows the rule's name in the message, and whether it is proved


@dataclass(frozen=True)
class Finding:
    """A rule that does nothing.

    Attributes:
        section: The config's key that holds it, such as biomes, water or structures.
        name: The rule's name, or that of its features; for water, its ``rule``.
        certain: It follows from the rules. Otherwise sampling found none, and it may be only rare.
        problem: The cause and the fix as ``message``, with the rule's ``path`` and ``line``.
        is_minor: The rule works, and only some of its keys do nothing.
        level: The name of the level that has the rule.
    """

    section: str
    name: str
    certain: bool
    problem: Problem
    is_minor: bool = False
    level: str = SURFACE

    def __str__(self) -> str:
        return str(self.problem._replace(excerpt=""))


def warnings(world: World, census: Census | None = None) -> list[Finding]:
    """Every rule that can do nothing and, given a census, every one that was not seen to.

    Without one it makes no tiles, and is cheap enough to ask after every change.
    """
    findings, level = list(_Diagnosis(world.terrain, census).findings()), world.config.level
    typos = [
        Finding(str(section), str(name), True, problem, is_minor=True, level=level)
        for key, problem in likely_typos(world.config).items()
        for section, name in [key or ("levels", level)]
    ]
    if level == SURFACE:
        return [*typos, *_unshared_data(world.config), *findings]
    return typos + [_on_level(level, one) for one in findings]


def _on_level(level: str, finding: Finding) -> Finding:
    message = finding.problem.message
    problem = finding.problem._replace(message=f"level {level!r}: {message}")
    return finding if level == SURFACE else replace(finding, problem=problem, level=level)


def _unshared_data(config: Config) -> Iterator[Finding]:
    """Objects with data for the game on one level, and none on another that has the same name."""
    levels, rules = config.by_level(), defaultdict[str, dict[str, ObjectRule]](dict)
    for level, own in levels.items():
        for rule in own.objects:
            rules[rule.name][level] = rule
    for name, by_level in rules.items():
        keys_of = {level: [k for k in _DATA_KEYS if getattr(r, k)] for level, r in by_level.items()}
        level, keys = max(keys_of.items(), key=lambda pair: len(pair[1]))
        if not (others := [other for other in keys_of if {*keys} - {*keys_of[other]}]):
            continue
        keys = [key for key in keys if any(key not in keys_of[other] for other in others)]
        places = ["objects" if other == SURFACE else f"levels.{other}.objects" for other in others]
        text = (
            f"object {name!r} has {listed(keys)} here, but not on {listed(others)}, since each "
            f"level has its own rules. Write the same under {listed(places)}."
        )
        problem = locate_key(levels[level], "objects", name, keys[0], message=text)
        if not (problem.path and problem.path.parent == preset_folder()):  # not the user's doing
            yield _on_level(level, Finding("objects", name, True, problem, is_minor=True))


class _Diagnosis:
    def __init__(self, terrain: Terrain, census: Census | None) -> None:
        self._terrain, self._config, self._census = terrain, terrain.config, census
        self._possible = ranges.possible_values(terrain)
        self._boxes = {b.name: self._box(b) for b in self._config.biomes if b.natural}
        self._dead: set[str] = set()  # the names of rules that are proved to do nothing

    def findings(self) -> Iterator[Finding]:
        """In this order, since later stages stand on earlier ones."""
        config = self._config
        for biome in config.biomes:
            if biome.natural and (fault := self._of_biome(biome)):
                yield self._finding(("biomes", biome.name), biome.name, fault)
        for key, name, text in chain(idle_keys(config), misplaced(self._terrain)):
            yield Finding(key[0], name, True, locate_key(config, *key, message=text), is_minor=True)
        for path, text, _ in art_warnings(config):
            problem = locate_key(config, *path, message=text)
            yield Finding(str(path[0]), str(path[1]), True, problem, is_minor=True)
        for planner in self._terrain.rules:
            if planner.unseen and (fault := self._of_features(planner)):
                yield self._finding(planner.key, planner.name, fault)
        for rule in config.objects:
            if rule.natural and (fault := self._of_object(rule)):
                yield self._finding(("objects", rule.name), rule.name, fault)

    def _finding(self, key: tuple[str, ...], name: str, fault: _Fault) -> Finding:
        (text, certain), section = fault, key[0]
        if certain and name in key[1:]:
            self._dead.add(name)
        subject = f"{section[:-1]} {name!r}" if name in key[1:] else section
        problem = locate_key(self._config, *key, message=f"{subject} {text}")
        return Finding(section, name, certain, problem)

    def _of_biome(self, biome: Biome) -> _Fault | None:
        if reason := self._contradiction(biome):
            return f"can never win: {reason}", True
        earlier = self._before(biome.name)
        if shadows := ranges.covering(self._boxes[biome.name], earlier):
            verbs = "comes first and takes" if len(shadows) == 1 else "come first and take"
            fix = self._forgotten_percent(shadows) or self._way_out(biome, shadows)
            return f"can never win: {listed(shadows)} {verbs} all of its ground. {fix}.", True
        if self._census and self._census.shares[biome.name] > 0:
            return None
        if reason := self._out_of_reach(biome):
            return f"is very rare, or never wins: {reason}", False
        return self._of_unseen_biome(biome, self._census) if self._census else None

    def _way_out(self, biome: Biome, shadows: list[str]) -> str:
        if biome.conditions:
            # In one file its line can be moved. An inherited rule has no line there to go above.
            how = "" if len(self._config.files) == 1 else f", with `before: {shadows[0]}`"
            return f"Move it above {shadows[0]!r}{how}"
        if not any(b.conditions for b in self._config.biomes if b.name in shadows):
            return "Neither has a condition: add one to the first, or mark either `natural: false`"
        return f"Narrow {listed(shadows, 'or')}, or drop it"

    def _forgotten_percent(self, names: list[str]) -> str | None:
        """The fix, if one of these biomes has ``below: 35`` on a field that never comes near it."""
        for biome in (biome for biome in self._config.biomes if biome.name in names):
            for field, (_, high) in ranges.box_of(self._terrain, biome).items():
                if not (1 < high <= 100 and is_uniform(self._terrain, field)):
                    continue
                if self._terrain.thresholds.sample(field)[-1] < high / 2:
                    fix = f"For a share of the world, give {biome.name!r} `below: {high:g}%`"
                    return f"The field {field} is always below {high:g}. {fix}"
        return None

    def _of_unseen_biome(self, biome: Biome, census: Census) -> _Fault:
        takers = np.unique(census.biomes[self._terrain.thresholds.holds(biome, census.fields)])
        reason = "its conditions never held"
        if names := [self._config.biomes[index].name for index in takers]:
            reason = f"wherever its conditions held, {listed(names)} came first"
        fix = self._forgotten_percent(names) or "It is very rare, or never wins"
        return f"won none of {POINTS:,} points: {reason}. {fix}.", False

    def _of_features(self, rule: FeatureRule) -> _Fault | None:
        homes = compress(self._config.biomes, rule.homes)
        if rule.conditions is not None:
            if fault := self._of_placed(rule.conditions, rule.homes):
                return fault
        elif not any(biome.natural and biome.name not in self._dead for biome in homes):
            return rule.homeless, True
        if self._census and self._census.found[rule] is None:
            return rule.unseen.format(tiles=self._census.tiles), False
        return None

    def _of_object(self, rule: ObjectRule) -> _Fault | None:
        if fault := self._of_placed(rule, densities(self._config, rule) > 0):
            return fault
        census = self._census
        if census and not census.objects[rule.name] and not has_room(self._terrain, census, rule):
            fix = "Its biomes, conditions and density seldom or never meet"
            return f"was not found on {census.tiles:,} tiles. {fix}.", False
        return None

    def _of_placed(self, rule: Placed | Villages, suits: Bools) -> _Fault | None:
        homes = list(compress(self._config.biomes, suits))
        if reason := self._contradiction(rule) or self._homeless(rule, homes):
            return f"is never placed: {reason}", True
        if reason := self._out_of_reach(rule):
            return f"is very rare, or never placed: {reason}", False
        return None

    def _homeless(self, rule: Placed | Villages, homes: list[Biome]) -> str | None:
        """Why none of the biomes that a rule may stand on will do."""
        density = getattr(rule, "density", 1)
        if not homes and (density == 0 or isinstance(density, Mapping)):
            return "its density is 0."
        if not homes:
            return "it has no biome to stand on. List some under `biomes`."
        if self._is_laid_before(rule, {biome.name for biome in homes}):
            return None  # a stage lays these, whatever the fields are
        found = [b.name for b in homes if b.natural and b.name not in self._dead]
        if not found:
            return f"there is never any {listed([b.name for b in homes], 'or')} for it to stand on."
        for name in found:
            box = ranges.common(self._box(rule), self._boxes[name])
            if not ranges.empty_field(box) and not ranges.covering(box, self._before(name)):
                return None
        return f"its conditions never hold on {listed(found, 'or')}."

    def _is_laid_before(self, rule: Placed | Villages, names: set[str]) -> bool:
        """Whether a stage that runs before a rule's own may lay one of these biomes."""
        sections = (key for key, each in self._config.conditional_rules() if each is rule)
        section = next(sections, "fields")  # where patches are
        for stage in takewhile(lambda stage: stage.name != section, self._terrain.stages):
            if stage.feature_rules is None or any(r.lays & names for r in stage.feature_rules):
                return True
        return False

    def _contradiction(self, rule: Conditional) -> str | None:
        """Why a rule's conditions hold nowhere, whatever the other rules are."""
        own = ranges.box_of(self._terrain, rule)
        if name := ranges.empty_field(own):
            low, high = own[name]
            if np.isinf(low) or np.isinf(high):
                return f"none of the world has {name} {'above 100%' if low > 0 else 'below 0%'}."
            return f"{name} cannot be both above {low:.4g} and below {high:.4g}."
        if name := ranges.empty_field(self._box(rule)):
            hint = " For a share of the world, add a % sign." if own[name][0] > 1 else ""
            return f"{name} is noise, which lies in 0..1.{hint}"
        return None

    def _out_of_reach(self, rule: Conditional) -> str | None:
        """A bound past all of a field's sampled values: summed noise seldom nears 0 or 1."""
        for name, (low, high) in ranges.box_of(self._terrain, rule).items():
            if is_uniform(self._terrain, name):
                least, most = self._terrain.thresholds.sample(name)[[0, -1]].tolist()
                if low > most or high <= least:
                    share = "above: 95%" if low > most else "below: 5%"
                    seen = f"{name} was seen only from {least:.3g} to {most:.3g}"
                    is_count = self._config.cliffs and name == TIER
                    return f"{seen}." if is_count else f"{seen}. Try a share, such as `{share}`."
        return None

    def _box(self, rule: Conditional) -> ranges.Box:
        return ranges.common(ranges.box_of(self._terrain, rule), self._possible)

    def _before(self, name: str) -> dict[str, ranges.Box]:
        """The natural biomes that are tried before this one."""
        return dict(list(self._boxes.items())[: list(self._boxes).index(name)])
