"""The checks that span several keys: names, circles, and a biome for every tile."""

import re
from collections.abc import Collection, Iterator, Mapping

from procgen.config.fields import (
    Bounds,
    Conditional,
    ExternalField,
    NoiseField,
    in_order,
    noise_for,
    placed_fields,
)
from procgen.config.formula import COORDINATES, Formula
from procgen.config.keys import Share
from procgen.config.limits import MAX_BIOMES, MAX_FIELDS
from procgen.config.model import Biome, Config, ObjectRule, Placed, Structure
from procgen.config.nodes import Items, Node, Scalar, Table, Trail, follow, part_of
from procgen.config.report import At, Report
from procgen.config.shapes import folded
from procgen.config.suggest import quote, suggest

BARE_GROUND = ". "  # the characters of a layout that need no legend
STRUCTURE_MARGIN = 2  # tiles by which a structure's spacing must exceed its longest side

_LIMITS = {"fields": MAX_FIELDS, "biomes": MAX_BIOMES}
_NOISE_KINDS = ("perlin", "value", "simplex", "cellular", "classic")


def check(config: Config, tree: Node, report: Report) -> None:
    """Report what is wrong with a config whose values are each fine by themselves."""
    for section, limit in _LIMITS.items():
        if (count := len(getattr(config, section))) > limit:
            report.stop(follow(tree, (section,))[0].problem(_too_many(count, section)))
    _Checker(config, tree, report).check()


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


class _Checker:
    def __init__(self, config: Config, tree: Node, report: Report) -> None:
        self.config = config
        self.tree = tree
        self.report = report
        self.placed = placed_fields(config.fields)
        self.names: dict[str, Collection[str]] = {
            "field": config.fields,
            "biome": dict.fromkeys(biome.name for biome in config.biomes),
            "object": dict.fromkeys(rule.name for rule in config.objects),
        }

    def check(self) -> None:
        self.check_fields()
        self.check_names_are_unique()
        self.check_fallback()
        self.check_rivers()
        self.check_water()
        for section, _, rule in self.rules():
            trail = (section, rule.name)
            self.check_conditions(trail, rule)
            if isinstance(rule, Placed):
                self.check_biomes(trail, rule.biomes)
            if isinstance(rule, ObjectRule):
                self.check_density((*trail, "density"), rule.density)
            if isinstance(rule, Structure):
                self.check_legend(trail, rule)
                self.check_layout(trail, rule)

    def rules(self) -> Iterator[tuple[str, int, Biome | Placed]]:
        for section in ("biomes", "objects", "structures"):
            for index, rule in enumerate(getattr(self.config, section)):
                if rule.name:
                    yield section, index, rule

    def fail(self, trail: Trail, message: str, node: Node | None = None) -> None:
        """Report a mistake at a trail's value, unless that is only a stand-in."""
        if not self.report.is_spoiled(trail):
            At(self.report, trail).complain(node or self.value(trail), message)

    def key(self, trail: Trail) -> Node:
        return follow(self.tree, trail)[0]

    def value(self, trail: Trail) -> Node:
        return follow(self.tree, trail)[1]

    def knows(self, kind: str, name: str) -> bool:
        """Whether a name is defined, or may be in a section that could not be read."""
        return name in self.names[kind] or self.report.is_lost((f"{kind}s",))

    def unknown(self, kind: str, name: str) -> str:
        return f"unknown {kind} {quote(name)}. {suggest(name, self.names[kind])}"

    def require(self, kind: str, name: str | None, trail: Trail, *, is_key: bool = False) -> None:
        if name is not None and not self.knows(kind, name):
            self.fail(trail, self.unknown(kind, name), self.key(trail) if is_key else None)

    def check_fields(self) -> None:
        for name, field in self.config.fields.items():
            trail = ("fields", name)
            if name in COORDINATES or not name.strip() or not name.isprintable():
                reason = "is a coordinate" if name in COORDINATES else "is not a name"
                self.fail(trail, f"{quote(name)} {reason}. Rename the field.", self.key(trail))
            if isinstance(field, Formula):
                self.check_formula(trail, field)
            elif isinstance(field, ExternalField) and not field.external:
                self.fail(
                    (*trail, "external"), "only true has a meaning. Write noise or a formula."
                )
            elif isinstance(field, NoiseField) and not self.report.is_spoiled(trail):
                try:
                    noise_for(field, 0)
                except ValueError as error:
                    self.fail(trail, f"{str(error).rstrip('.')}.", self.key(trail))
        for circle in in_order(self.config.fields)[1]:
            way = " -> ".join(circle)
            self.fail(("fields", circle[0]), f"it depends on itself, in a circle: {way}. Break it.")

    def check_formula(self, trail: Trail, formula: Formula) -> None:
        for name in sorted(formula.names - COORDINATES):
            if self.knows("field", name):
                continue
            node, message = self.value(trail), self.unknown("field", name)
            if formula.text.lower() in _NOISE_KINDS:
                message = f"text is a formula. For noise, write {{noise: {name}, scale: 64}}."
            elif name.lower() in COORDINATES:
                message = f"unknown field {quote(name)}. Did you mean {quote(name.lower())}?"
            found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", formula.text)
            if found and isinstance(node, Scalar):
                node = part_of(node, *found.span())
            self.fail(trail, message, node)

    def check_names_are_unique(self) -> None:
        first: dict[str, Trail] = {}
        for section, index, rule in self.rules():
            trail = (section, index)
            other = first.setdefault(rule.name, trail)
            if other != trail:
                taken = self.key(other).problem("")
                place = f" ({taken.path.name}, line {taken.line})" if taken.path else ""
                message = f"the name is already used in {other[0]}{place}. Rename one of the two."
                At(self.report, (section, rule.name)).complain(self.key(trail), message)

    def check_fallback(self) -> None:
        natural = [biome for biome in self.config.biomes if biome.natural is not False]
        if any(not biome.conditions for biome in natural):
            return
        if not natural:
            message = "no biome is natural. Add one for the world to be made of: - {name: grass}"
            self.fail(("biomes",), message, self.key(("biomes",)))
            return
        trail = ("biomes", natural[-1].name)
        message = (
            "the last natural biome has a condition, so none is left for the rest of the world. "
            "Remove its condition, or add a biome without one after it."
        )
        if not any(self.report.is_spoiled((*trail, key)) for key in ("name", "natural")):
            At(self.report, trail).complain(self.key(trail), message)

    def check_rivers(self) -> None:
        rivers = self.config.rivers
        if rivers is None:
            return
        self.require("biome", rivers.biome, ("rivers", "biome"))
        self.require("biome", rivers.bank, ("rivers", "bank"))
        is_land = any(one.name == rivers.biome and not one.water for one in self.config.biomes)
        if is_land and not self.report.is_spoiled(("biomes", rivers.biome, "water")):
            self.fail(
                ("rivers", "biome"), f"{quote(rivers.biome)} is not water. Give it water: true."
            )
        if rivers.width > rivers.max_width and not self.report.is_spoiled(("rivers", "max_width")):
            message = f"{rivers.width:g} is over max_width, {rivers.max_width:g}. Raise that too."
            self.fail(("rivers", "width"), message)

    def check_water(self) -> None:
        water = self.config.water
        if water.damping is not None and water.shift is not None:
            self.fail(("water", "shift"), "damping is given too. Keep one, or set damping: null.")

    def check_conditions(self, trail: Trail, rule: Conditional) -> None:
        if rule.above is not None or rule.below is not None:
            self.check_bounds(trail, "elevation", Bounds(above=rule.above, below=rule.below))
        for name, bounds in rule.when.items():
            inner = (*trail, "when", name)
            if name in COORDINATES:
                fix = f"Define one, such as `along: {name}`, and put the bounds on that."
                self.fail(inner, f"{name} is not a field. {fix}", self.key(inner))
            else:
                self.require("field", name, inner, is_key=True)
            if bounds == Bounds():
                self.fail(inner, "there are no bounds. Give above, below or both.")
            self.check_bounds(inner, name, bounds)

    def check_bounds(self, trail: Trail, field: str, bounds: Bounds) -> None:
        above, below = bounds.above, bounds.below
        for side, threshold in (("above", above), ("below", below)):
            if isinstance(threshold, Share) and field in self.placed:
                reason = f"{quote(field)} depends on x or y, so it has no share of an endless world"
                self.fail((*trail, side), f"{reason}. Write a plain number.")
        if isinstance(above, Share) and isinstance(below, Share):
            above, below = above.percent, below.percent
        if isinstance(above, float) and isinstance(below, float) and above >= below:
            message = "no value can be both above this and below `below`. Make `above` the smaller."
            self.fail((*trail, "above"), message)

    def check_biomes(self, trail: Trail, biomes: tuple[str, ...] | None) -> None:
        for index, name in enumerate(biomes or ()):
            if not self.knows("biome", name):
                listed = self.value((*trail, "biomes"))
                node = listed if isinstance(listed, Scalar) else None
                self.fail((*trail, "biomes", index), self.unknown("biome", name), node)

    def check_density(self, trail: Trail, density: float | str | Mapping[str, float]) -> None:
        if isinstance(density, str):
            self.require("field", density, trail)
        elif isinstance(density, Mapping):
            for name in density:
                self.require("biome", name, (*trail, name), is_key=True)

    def check_legend(self, trail: Trail, structure: Structure) -> None:
        for character, stamp in structure.legend.items():
            inner = (*trail, "legend", character)
            if len(character) != 1:
                self.fail(inner, "a legend's key is one character. Shorten it.", self.key(inner))
            self.require("biome", stamp.biome, (*inner, "biome"))
            self.require("object", stamp.object, (*inner, "object"))

    def check_layout(self, trail: Trail, structure: Structure) -> None:
        rows = structure.layout.splitlines() or [""]
        if not self.report.is_spoiled((*trail, "legend")):
            for character in sorted(set("".join(rows)) - {*structure.legend, *BARE_GROUND}):
                fix = f'Add it there, in quotes: "{character}": {{biome: ...}}'
                self.fail((*trail, "layout"), f"{quote(character)} is not in the legend. {fix}")
        side = max(len(rows), *map(len, rows))
        if side + STRUCTURE_MARGIN > structure.spacing:
            fix = f"Raise it to {side + STRUCTURE_MARGIN} or more."
            message = f"{structure.spacing} is too small for a layout of side {side}. {fix}"
            self.fail((*trail, "spacing"), message)
