"""The checks that span several keys: names, circles, and a biome for every tile."""

import re
from collections.abc import Collection, Iterator, Mapping

from procgen.config import fields
from procgen.config.art_checks import check_art
from procgen.config.field_checks import check_filters
from procgen.config.fields import Bounds, Conditional, ExternalField, NoiseField
from procgen.config.formula import COORDINATES, Formula
from procgen.config.keys import Share
from procgen.config.land_checks import check_land
from procgen.config.layout import layout_markers
from procgen.config.layout_checks import check_structures
from procgen.config.limits import MAX_BIOMES, MAX_FIELDS, MAX_FLOORS, MAX_STATES
from procgen.config.model import Biome, Config, Floor, ObjectRule
from procgen.config.nodes import Items, KeyPath, Node, Scalar, Table, follow, part_of
from procgen.config.report import Location, Report
from procgen.config.shapes import folded
from procgen.config.states import is_number
from procgen.config.structures import Placed
from procgen.config.suggest import quote, suggest
from procgen.config.underground_checks import check_underground
from procgen.config.works_checks import check_works

_LIMITS = {"fields": MAX_FIELDS, "biomes": MAX_BIOMES, "floors": MAX_FLOORS}
_NAMED = ("fields", "biomes", "floors", "objects", "structures", "entrances", "dungeons")
_NOISE_KINDS = ("perlin", "value", "simplex", "cellular", "classic")


def check(config: Config, tree: Node, report: Report) -> None:
    """Report what is wrong with a config whose values are each fine by themselves."""
    for section, limit in _LIMITS.items():
        if (count := len(getattr(config, section))) > limit:
            report.stop(follow(tree, (section,))[0].problem(_too_many(count, section)))
    Checker(config, tree, report).check()


def check_counts(layer: Table, report: Report) -> None:
    """Refuse, before it is read, a file that is over a limit even if half of it is removals."""
    for key, value in layer.pairs:
        section = folded(key.text)
        if section in _LIMITS and isinstance(value, Table | Items):
            count = len(value.pairs if isinstance(value, Table) else value.items)
            if count > 2 * _LIMITS[section]:
                report.stop(key.problem(_too_many(count, section)))


def _too_many(count: int, section: str) -> str:
    return f"there are {count} {section}, over the limit of {_LIMITS[section]}. Remove some."


class Checker:
    """Reports mistakes at the keys that make them."""

    def __init__(self, config: Config, tree: Node, report: Report) -> None:
        self.config = config
        self.tree = tree
        self.report = report
        self.positional = fields.positional_fields(config.fields)
        self.names: dict[str, Collection[str]] = {
            "field": config.fields,
            "biome": dict.fromkeys(biome.name for biome in config.biomes),
            "floor": dict.fromkeys(floor.name for floor in config.floors),
            "object": dict.fromkeys(rule.name for rule in config.objects),
        }

    def check(self) -> None:
        self.check_fields()
        check_filters(self)
        self.check_names_are_unique()
        self.check_fallback()
        check_land(self)
        check_underground(self)
        check_works(self)
        self.check_start()
        self.check_water()
        check_art(self)
        for section, _, rule in self.rules():
            key_path = (section, rule.name)
            if isinstance(rule, Conditional):
                self.check_conditions(key_path, rule)
            if isinstance(rule, Placed):
                self.check_biomes(key_path, rule.biomes)
            if isinstance(rule, ObjectRule):
                self.check_density((*key_path, "density"), rule.density)
                self.check_connects((*key_path, "connects"), rule.connects)
                self.require("object", rule.roof, (*key_path, "roof"))
                self.check_states((*key_path, "states"), rule)
        check_structures(self)

    def rules(self) -> Iterator[tuple[str, int, Biome | Floor | Placed]]:
        for section in ("biomes", "floors", "objects", "structures"):
            for index, rule in enumerate(getattr(self.config, section)):
                if rule.name:
                    yield section, index, rule

    def fail(self, key_path: KeyPath, message: str, node: Node | None = None) -> None:
        """Report a mistake at a key path's value, unless that is only a stand-in."""
        if not self.report.is_invalid(key_path):
            Location(self.report, key_path).error(node or self.value(key_path), message)

    def key(self, key_path: KeyPath) -> Node:
        return follow(self.tree, key_path)[0]

    def value(self, key_path: KeyPath) -> Node:
        return follow(self.tree, key_path)[1]

    def knows(self, kind: str, name: str) -> bool:
        """Whether a name is defined, or may be in a section that could not be read."""
        return name in self.names[kind] or self.lacks(f"{kind}s")

    def lacks(self, *sections: str) -> bool:
        """Whether any of these could not be read, so that no name can be called unknown."""
        return any(self.report.is_replaced((section,)) for section in sections)

    def unknown(self, kind: str, name: str) -> str:
        return f"unknown {kind} {quote(name)}. {suggest(name, self.names[kind])}"

    def require(
        self, kind: str, name: str | None, key_path: KeyPath, *, is_key: bool = False
    ) -> None:
        if name is not None and not self.knows(kind, name):
            self.fail(key_path, self.unknown(kind, name), self.key(key_path) if is_key else None)

    def check_fields(self) -> None:
        for name, field in self.config.fields.items():
            key_path = ("fields", name)
            if name in COORDINATES or not name.strip() or not name.isprintable():
                reason = "is a coordinate" if name in COORDINATES else "is not a name"
                message = f"{quote(name)} {reason}. Rename the field."
                self.fail(key_path, message, self.key(key_path))
            if isinstance(field, Formula):
                self.check_formula(key_path, field)
            elif isinstance(field, ExternalField) and not field.external:
                message = "only true has a meaning. Write noise or a formula."
                self.fail((*key_path, "external"), message)
            elif isinstance(field, NoiseField) and not self.report.is_invalid(key_path):
                try:
                    fields.noise_for(field, 0)
                except ValueError as error:
                    self.fail(key_path, f"{str(error).rstrip('.')}.", self.key(key_path))
        for circle in fields.in_order(self.config.fields)[1]:
            way = " -> ".join(circle)
            self.fail(("fields", circle[0]), f"it depends on itself, in a circle: {way}. Break it.")

    def check_formula(self, key_path: KeyPath, formula: Formula) -> None:
        for name in sorted(formula.names - COORDINATES):
            if self.knows("field", name):
                continue
            node, message = self.value(key_path), self.unknown("field", name)
            if formula.text.lower() in _NOISE_KINDS:
                message = f"text is a formula. For noise, write {{noise: {name}, scale: 64}}."
            elif name.lower() in COORDINATES:
                message = f"unknown field {quote(name)}. Did you mean {quote(name.lower())}?"
            found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", formula.text)
            if found and isinstance(node, Scalar):
                node = part_of(node, *found.span())
            self.fail(key_path, message, node)

    def check_names_are_unique(self) -> None:
        """Of two files that use a name, the one that extends the other is blamed."""
        files = [None, *self.report.files]
        first: dict[str, KeyPath] = {}
        for section, index, rule in self.rules():
            key_path: KeyPath = (section, index)
            other = first.setdefault(rule.name, key_path)
            if other != key_path:
                paths = [self.key(each).problem("").path for each in (other, key_path)]
                if paths[0] != paths[1] and next(f for f in files if f in paths) == paths[0]:
                    key_path, other = other, key_path
                taken = self.key(other).problem("")
                place = f" ({taken.path.name}, line {taken.line})" if taken.path else ""
                message = f"the name is already used in {other[0]}{place}. Rename one of the two."
                Location(self.report, (key_path[0], rule.name)).error(self.key(key_path), message)

    def check_fallback(self) -> None:
        natural = [biome for biome in self.config.biomes if biome.natural is not False]
        if any(not biome.conditions for biome in natural):
            return
        if not natural:
            message = "no biome is natural. Add one for the world to be made of: - {name: grass}"
            self.fail(("biomes",), message, self.key(("biomes",)))
            return
        key_path = ("biomes", natural[-1].name)
        message = (
            "the last natural biome has a condition, so none is left for the rest of the world. "
            "Remove its condition, or add a biome without one after it."
        )
        if not any(self.report.is_invalid((*key_path, key)) for key in ("name", "natural")):
            Location(self.report, key_path).error(self.key(key_path), message)

    def check_start(self) -> None:
        config = self.config
        if not config.start or self.report.is_invalid(("villages",)) or self.lacks(*_NAMED):
            return
        rules = (*config.structures, *config.entrances, *config.dungeons, config.villages)
        known = [name for kind in ("biome", "floor", "object") for name in self.names[kind]]
        known += [rule.name for rule in rules if rule and rule.name]
        known += [s.marker for one in config.structures for s in one.legend.values() if s.marker]
        known += [marker.name for one in config.structures for marker in layout_markers(one)]
        known += [name for name, one in config.fields.items() if isinstance(one, fields.PatchField)]
        for title, wish in config.start.items():
            for index, name in enumerate(wish.any or (title,)):
                if name not in known:
                    key_path = ("start", title, "any", index) if wish.any else ("start", title)
                    fix = f"{suggest(name, known)} To drop the requirement, write `{title}: null`."
                    message = f"no biome, floor, object or feature is named {quote(name)}. {fix}"
                    self.fail(key_path, message, None if wish.any else self.key(key_path))

    def check_water(self) -> None:
        water = self.config.water
        if water.damping is not None and water.shift is not None:
            self.fail(("water", "shift"), "damping is given too. Keep one, or set damping: null.")

    def check_conditions(self, key_path: KeyPath, rule: Conditional) -> None:
        if rule.above is not None or rule.below is not None:
            self.check_bounds(key_path, "elevation", Bounds(above=rule.above, below=rule.below))
        for name, bounds in rule.when.items():
            inner = (*key_path, "when", name)
            if name in COORDINATES:
                fix = f"Define one, such as `along: {name}`, and put the bounds on that."
                self.fail(inner, f"{name} is not a field. {fix}", self.key(inner))
            else:
                self.require("field", name, inner, is_key=True)
            if bounds == Bounds():
                self.fail(inner, "there are no bounds. Give above, below or both.")
            self.check_bounds(inner, name, bounds)

    def check_bounds(self, key_path: KeyPath, field: str, bounds: Bounds) -> None:
        above, below = bounds.above, bounds.below
        for side, threshold in (("above", above), ("below", below)):
            if isinstance(threshold, Share) and field in self.positional:
                reason = f"{quote(field)} depends on x or y, so it has no share of an endless world"
                self.fail((*key_path, side), f"{reason}. Write a plain number.")
        if isinstance(above, Share) and isinstance(below, Share):
            above, below = above.percent, below.percent
        if isinstance(above, float) and isinstance(below, float) and above >= below:
            message = "no value can be both above this and below `below`. Make `above` the smaller."
            self.fail((*key_path, "above"), message)

    def check_biomes(self, key_path: KeyPath, biomes: tuple[str, ...] | None) -> None:
        for index, name in enumerate(biomes or ()):
            if not self.knows("biome", name):
                listed = self.value((*key_path, "biomes"))
                node = listed if isinstance(listed, Scalar) else None
                self.fail((*key_path, "biomes", index), self.unknown("biome", name), node)

    def check_density(self, key_path: KeyPath, density: float | str | Mapping[str, float]) -> None:
        if isinstance(density, str):
            self.require("field", density, key_path)
        elif isinstance(density, Mapping):
            for name in density:
                self.require("biome", name, (*key_path, name), is_key=True)

    def check_connects(self, key_path: KeyPath, other: bool | str) -> None:
        if isinstance(other, str):
            self.require("object", other, key_path)
            if any(rule.name == other and rule.connects is False for rule in self.config.objects):
                self.fail(key_path, f"{quote(other)} joins nothing. Give it connects: true.")

    def check_states(self, key_path: KeyPath, rule: ObjectRule) -> None:
        if (count := len(rule.states)) > MAX_STATES:
            self.fail(key_path, f"there are {count}, over the limit of {MAX_STATES}. Remove some.")
        for index, entry in enumerate(rule.states):
            for name, wanted in entry.when.items():
                if isinstance(wanted, Mapping) and not (
                    wanted and all(k in ("above", "below") and is_number(wanted[k]) for k in wanted)
                ):
                    message = "give a value to equal, or numbers for above, below or both."
                    self.fail((*key_path, index, "when", name), message)
