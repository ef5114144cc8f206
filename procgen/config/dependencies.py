"""Which fields read which."""

from collections.abc import Mapping

from procgen.config.fields import Field
from procgen.config.formula import COORDINATES, Formula


def reads(field: Field) -> list[str]:
    """The names that a field reads directly, "x" and "y" among them."""
    return sorted(field.names) if isinstance(field, Formula) else []


def in_order(fields: Mapping[str, Field]) -> tuple[list[str], list[list[str]]]:
    """The names in the order written, but each after those that it reads; and any circles."""
    order: dict[str, None] = {}
    circles = []

    def visit(name: str, readers: list[str]) -> None:
        if name in readers:
            circles.append([*readers[readers.index(name) :], name])
        elif name in fields and name not in order:
            for other in reads(fields[name]):
                visit(other, [*readers, name])
            order[name] = None

    for name in fields:
        visit(name, [])
    return list(order), circles


def placed_fields(fields: Mapping[str, Field]) -> frozenset[str]:
    """The fields that read x or y, however indirectly. They have no shares."""
    placed = set(COORDINATES)
    for name in in_order(fields)[0]:
        if placed.intersection(reads(fields[name])):
            placed.add(name)
    return frozenset(placed - COORDINATES)
