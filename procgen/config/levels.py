"""The `levels` that one file writes, checked for their form. Each is then loaded as a config."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from procgen.config.limits import MAX_LEVELS
from procgen.config.model import SURFACE
from procgen.config.nodes import Node, Pair, Scalar, Table
from procgen.config.report import Location, Report
from procgen.config.shapes import folded
from procgen.config.suggest import quote, suggest


def is_levels(pair: Pair) -> bool:
    """Whether a pair's key is ``levels``, however it is spelled."""
    return folded(pair.key.text) == "levels"


def written_levels(
    layer: Table, inherited: Collection[str], report: Report
) -> Iterator[tuple[Scalar, Table | None]]:
    """The key and the keys of each level in a file; None for an inherited one that it drops."""
    at, own = Location(report, ("levels",)), list(filter(is_levels, layer.pairs))
    for key, _ in own[1:]:
        Location(report).error(key, "the key 'levels' is given twice. Keep only one.")
    for _, section in (own or list(filter(is_levels, layer.borrowed)))[:1]:
        if isinstance(section, Table):
            if len({*inherited, *(key.name for key, _ in section.pairs)}) > MAX_LEVELS:
                report.stop(section.problem(f"levels is over the limit of {MAX_LEVELS}."))
            yield from _entries(section, inherited, at)
        elif _is_null(section):
            yield from ((Scalar(name), None) for name in list(inherited))
        elif not (isinstance(section, Scalar) and section.is_blank):
            at.bad_value(section, "must map names to configs. Write `caves: {extends: caves}`.")


def _entries(
    section: Table, inherited: Collection[str], at: Location
) -> Iterator[tuple[Scalar, Table | None]]:
    seen = set()
    for index, (key, value) in enumerate(section.pairs + section.borrowed):
        name = key.name
        if name in seen:
            if index < len(section.pairs):
                at.error(key, f"the level {quote(name)} is given twice. Keep only one.")
        elif name == SURFACE:
            at.error(key, f"{quote(name)} is the name of the top level. Rename this one.")
        elif not (name.strip() and name.isprintable()):
            at.error(key, f"{quote(name)} is not a name. Rename the level.")
        elif _is_null(value) and name not in inherited:
            at.error(key, f"no {quote(name)} is inherited to drop. {suggest(name, inherited)}")
        elif _is_null(value):
            yield key, None
        elif isinstance(value, Table):
            for inner, _ in filter(is_levels, value.pairs):
                at.into(name).error(inner, "a level has no levels. List them all at the top.")
            own = {folded(pair.key.text) for pair in value.pairs}
            extends = [p for p in value.borrowed if folded(p.key.text) in {"extends"} - own]
            borrowed = [p for p in value.borrowed if folded(p.key.text) != "extends"]
            yield key, replace(value, pairs=value.pairs + extends[:1], borrowed=borrowed)
        else:
            preset = value.text if isinstance(value, Scalar) and value.text else "caves"
            at.into(name).bad_value(value, f"must be a config, such as {{extends: {preset}}}.")
        seen.add(name)


def _is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_null
