"""Builds the tree of nodes from Python data, so that a mapping is checked just as a file is."""

import math
import numbers
import os
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from procgen.config.limits import MAX_NESTING, MAX_NODES, TOO_DEEP, TOO_MANY
from procgen.config.nodes import Items, Node, Pair, Scalar, Table
from procgen.config.report import Report
from procgen.errors import Problem


def compose_data(data: Mapping[Any, Any], report: Report) -> Node:
    """The tree of a config that is given as Python data."""
    count = 0

    def build(value: Any, depth: int) -> Node:
        nonlocal count
        count += 1
        if count > MAX_NODES:
            report.stop(Problem(TOO_MANY))
        if not isinstance(value, Mapping | list | tuple):
            return _scalar(value, report)
        if depth >= MAX_NESTING:
            report.stop(Problem(TOO_DEEP))
        if not isinstance(value, Mapping):
            return Items([build(item, depth + 1) for item in value])
        count += len(value)
        return Table([Pair(_scalar(k, report), build(v, depth + 1)) for k, v in value.items()])

    return build(data, 0)


def _scalar(value: Any, report: Report) -> Scalar:
    if isinstance(value, str | os.PathLike):
        return Scalar(os.fsdecode(value), '"')
    if value is None:
        return Scalar("null")
    if type(value).__name__ == "bool":  # NumPy's too
        return Scalar("true" if value else "false")
    if isinstance(value, numbers.Integral):
        return Scalar(f"{Decimal(int(value)):f}")  # str() refuses very long integers
    if not isinstance(value, numbers.Real):
        fix = "Use text, numbers, lists and mappings."
        report.stop(Problem(f"a config cannot hold a value of type {type(value).__name__}. {fix}"))
    number = float(value)
    return Scalar(repr(number) if math.isfinite(number) else f".{abs(number)}")
