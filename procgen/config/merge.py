"""Lays a file's tree over the tree that it extends.

Mappings merge by key, and named entries by name. Every file passes through here, the first one
over nothing, so the result has the format's own spelling of each key and no repeats, nulls, ``<<``
or ``before``, ``after`` and ``remove``. What has the wrong form is passed on for reading to refuse.
"""

from dataclasses import replace

from procgen.config.art import SheetArt, displaced_by
from procgen.config.look import BUILT_IN_SPRITES
from procgen.config.model import Biome, ObjectRule
from procgen.config.nodes import Items, Node, Pair, Scalar, Table, follow, name_of
from procgen.config.report import BadValue, Location
from procgen.config.scalars import is_flag, read_flag
from procgen.config.shapes import (
    Entries,
    Key,
    Leaf,
    ListOf,
    MapOf,
    Record,
    Shape,
    folded,
    pick,
    shape_under,
)
from procgen.config.suggest import quote, suggest

EXTENDS = Key(Leaf.TEXT, None, "A preset, or a file relative to this one, to start from.")
ORDERING_KEYS = {
    "before": Key(Leaf.TEXT, None, "Put this entry just before the one of that name."),
    "after": Key(Leaf.TEXT, None, "Put this entry just after the one of that name."),
    "remove": Key(Leaf.FLAG, False, "Drop the inherited entry of this name."),
}


def merge(shape: Shape, base: Node | None, over: Node, at: Location) -> Node:
    """The tree that results from writing ``over`` in a file that inherits ``base``."""
    chosen = pick(shape, over)
    if base is not None and _has_all_keys(inherited := pick(shape, base), over):
        chosen = inherited  # several kinds of field have a `scale`
    if base is not None and (type(base) is not type(over) or pick(shape, base) != chosen):
        base = None
    match chosen, over:
        case Record() | MapOf() | Leaf.ANYTHING, Table():
            return _merge_table(chosen, base.pairs if isinstance(base, Table) else [], over, at)
        case Entries(record), Items():
            return _merge_entries(record, base.items if isinstance(base, Items) else [], over, at)
        case ListOf() | Leaf.ANYTHING, Items():
            item = chosen.item if isinstance(chosen, ListOf) else chosen
            return replace(over, items=[merge(item, None, node, at) for node in over.items])
    return over


def _has_all_keys(shape: Shape, node: Node) -> bool:
    keys = [key.text for key, _ in node.pairs + node.borrowed] if isinstance(node, Table) else []
    return isinstance(shape, Record) and {*map(shape.spelled, keys or [""])} <= {*shape.keys}


def _merge_table(shape: Shape, inherited: list[Pair], over: Table, at: Location) -> Table:
    written = _distinct_pairs(shape, over, at)
    is_art = isinstance(shape, Record) and shape.type is SheetArt
    displaced = displaced_by(written, [k.text for k, _ in inherited]) if is_art else ()
    merged = {pair.key.text: pair for pair in inherited if pair.key.text not in displaced}
    unchanged = [name for name in merged if name not in written]
    for name, (key, value) in written.items():
        inner = shape_under(shape, name)
        if isinstance(shape, Record) and name not in shape.keys:
            merged[name] = Pair(key, value)
        elif _drops(inner, value, name in merged):
            if merged.pop(name, None) is None and not isinstance(shape, Record):
                at.error(key, f"no {quote(name)} is inherited to drop. {suggest(name, merged)}")
        elif not (isinstance(shape, Record) and _is_empty_section(inner, value)):
            base = merged[name].value if name in merged else None
            if base is None and at.key_path == ("fields",):
                at.into(name).warn_of_typo(key, name, unchanged)
            merged[name] = Pair(key, merge(inner, base, value, at.into(name)))
    return replace(over, pairs=list(merged.values()), borrowed=[])


def _distinct_pairs(shape: Shape, table: Table, at: Location) -> dict[str, Pair]:
    """A table's pairs by the proper spelling of their keys, with what ``<<`` adds."""
    pairs: dict[str, Pair] = {}
    for index, (key, value) in enumerate(table.pairs + table.borrowed):
        name = shape.spelled(key.text) if isinstance(shape, Record) else key.name
        if name not in pairs:
            pairs[name] = Pair(key if key.text == name else replace(key, text=name), value)
        elif index < len(table.pairs):
            line = pairs[name].key.problem("").line
            first = f", first on line {line}" if line else ""
            at.error(key, f"the key {quote(name)} is given twice{first}. Keep only one.")
    return pairs


def _drops(inner: Shape, value: Node, is_inherited: bool) -> bool:
    """Whether a value is a null that takes its key away."""
    if not (isinstance(value, Scalar) and value.is_null):
        return False
    if inner is Leaf.SYMBOL:
        return value.text != "~"  # the usual symbol for water
    return is_inherited or inner is not Leaf.ANYTHING


def _is_empty_section(shape: Shape, value: Node) -> bool:
    """Whether this is a heading with all of its lines commented out, which changes nothing."""
    is_section = isinstance(shape, Record | MapOf | Entries)
    return is_section and isinstance(value, Scalar) and value.is_blank


def _merge_entries(record: Record, inherited: list[Node], over: Items, at: Location) -> Items:
    entries = list(inherited)
    names = [name_of(entry) for entry in entries]
    untouched = dict(zip(names, entries, strict=True))
    fallback = next((name_of(entry) for entry in inherited if _is_fallback(record, entry)), None)
    rewritten = set(map(name_of, over.items))
    unchanged = [name for name in names if name and name not in rewritten]
    for index, written in enumerate(over.items):
        name = name_of(written)
        if not name or not isinstance(written, Table):
            entries.append(merge(record, None, written, at.into(index)))
            names.append(None)
            continue
        here = at.into(name)
        written, ordering = _without_ordering(written, here)
        base = untouched.pop(name, None)
        place = names.index(name) if base else len(entries)
        del entries[place : place + 1], names[place : place + 1]
        if _is_removed(ordering, here):
            if base is None:
                fix = suggest(name, filter(None, untouched))
                here.error(written, f"there is no inherited entry of this name to remove. {fix}")
            continue
        if not base and not (record.type is ObjectRule and name in BUILT_IN_SPRITES):
            here.warn_of_typo(follow(written, ("name",))[1], name, unchanged)
        entry = merge(record, base, written, here)
        if ordering:
            place = _asked_place(names, ordering, here)
        elif not base and fallback and _is_natural(entry) and _has_conditions(entry):
            place = names.index(fallback) if fallback in names else place
        entries.insert(place, entry)
        names.insert(place, name)
    return replace(over, items=entries)


def _without_ordering(entry: Table, at: Location) -> tuple[Table, dict[str, Scalar]]:
    """An entry's own keys, and apart from them those that say where it goes."""
    pairs, ordering = [], {}
    for pair in entry.pairs:
        word = folded(pair.key.text)
        if word not in ORDERING_KEYS:
            pairs.append(pair)
        elif word in ordering:
            at.error(pair.key, f"the key {quote(word)} is given twice. Keep only one.")
        elif not isinstance(pair.value, Scalar):
            at.into(word).bad_value(pair.value, "must be a single value, without brackets.")
        elif not pair.value.is_null:
            ordering[word] = pair.value
    return replace(entry, pairs=pairs), ordering


def _is_removed(ordering: dict[str, Scalar], at: Location) -> bool:
    flag = ordering.pop("remove", None)
    if flag is None:
        return False
    try:
        return read_flag(flag.text)
    except BadValue as mistake:
        at.into("remove").bad_value(flag, str(mistake))
        return False


def _asked_place(names: list[str | None], ordering: dict[str, Scalar], at: Location) -> int:
    (side, anchor), *others = ordering.items()
    if others:
        at.error(anchor, "before and after are both given. Keep only one.")
    if anchor.name not in names:
        fix = suggest(anchor.name, filter(None, names))
        at.error(anchor, f"there is no {quote(anchor.name)} yet to put this {side}. {fix}")
        return 0
    return names.index(anchor.name) + (side == "after")


def _is_fallback(record: Record, entry: Node) -> bool:
    return record.type is Biome and _is_natural(entry) and not _has_conditions(entry)


def _is_natural(entry: Node) -> bool:
    match entry.pair("natural") if isinstance(entry, Table) else None:
        case Pair(_, Scalar(text)) if is_flag(text):
            return read_flag(text)
    return True


def _has_conditions(entry: Node) -> bool:
    return isinstance(entry, Table) and any(
        key.text in ("above", "below", "when")
        and not (isinstance(value, Table) and not value.pairs)
        for key, value in entry.pairs
    )
