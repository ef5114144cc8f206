"""The checks on fields that are worked out from others at tiles nearby."""

from __future__ import annotations

from typing import TYPE_CHECKING

from procgen.config.fields import ErodedField, Field, in_order, reads
from procgen.config.formula import COORDINATES

if TYPE_CHECKING:
    from procgen.config.checks import Checker

MAX_FILTERS = 3  # in a row. Each reads the one before at several tiles, so the cost multiplies


def check_filters(checker: Checker) -> None:
    """Report what is wrong with a config's eroded fields."""
    fields = checker.config.fields
    depths: dict[str, int] = {}
    for name in in_order(fields)[0]:
        field, key_path = fields[name], ("fields", name)
        depths[name] = max((depths.get(other, 0) for other in reads(field)), default=0)
        if not isinstance(field, ErodedField):
            continue
        for key, other in _named_fields(field):
            if other in COORDINATES:
                fix = f"Define one, such as `along: {other}`, and name that."
                checker.fail((*key_path, key), f"{other} is not a field. {fix}")
            else:
                checker.require("field", other, (*key_path, key))
        depths[name] += 1
        if depths[name] == MAX_FILTERS + 1:
            message = f"this is over the limit of {MAX_FILTERS} erosions in a row. Use `octaves`."
            checker.fail(key_path, message, checker.key(key_path))


def _named_fields(field: Field) -> list[tuple[str, str]]:
    """Each key whose value is a field's name, with that name."""
    keys = ((key, getattr(field, key, None)) for key in ("erode", "strength"))
    return [(key, value) for key, value in keys if isinstance(value, str)]
