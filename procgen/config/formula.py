"""A field that is worked out from other fields, x and y.

>>> formula = Formula("clamp(elevation * 2 - x / 10, 0, 1)")
>>> sorted(formula.names)
['elevation', 'x']
>>> formula.evaluate({"elevation": np.float32([0.25, 0.5]), "x": np.array([0, 5])})
array([0.5, 0.5], dtype=float32)
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from procgen.config.formula_parser import LARGEST, Step, Term, parse_formula
from procgen.config.operations import Value
from procgen.units import Floats

COORDINATES = frozenset({"x", "y"})


@dataclass(frozen=True)
class Formula:
    """Arithmetic over fields. Text that cannot be read raises ValueError.

    Attributes:
        text: The formula as it was written.
        names: The fields that it reads, "x" and "y" among them.
    """

    text: str
    names: frozenset[str] = field(init=False, repr=False, compare=False)
    _tree: Term = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_tree", parse_formula(self.text))
        object.__setattr__(self, "names", frozenset(_names_in(self._tree)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.text,)

    def evaluate(self, values: Mapping[str, ArrayLike]) -> Floats:
        """Work out the formula, as a new array of finite float32 values.

        Args:
            values: An array for each of ``names``. They are broadcast against each other, so the
                result is only as large as those that are read.
        """
        # float32 holds whole numbers only up to 2^24, and coordinates reach 2^40.
        precision = np.float64 if self.names & COORDINATES else np.float32
        with np.errstate(all="ignore"):
            inputs = {name: np.asarray(values[name], precision) for name in self.names}
            exact = _evaluate(self._tree, inputs, precision)
            # Adding 0 turns -0 into 0: CPUs differ in which of the two min and max return.
            result: Floats = np.asarray(np.asarray(exact, np.float32) + np.float32(0))
        if not np.isfinite(result).all():
            np.nan_to_num(result, copy=False, posinf=LARGEST, neginf=-LARGEST)
        return result


def _evaluate(term: Term, inputs: Mapping[str, Value], precision: type) -> Value:
    if isinstance(term, Step):
        return term.apply(*[_evaluate(operand, inputs, precision) for operand in term.operands])
    return inputs[term] if isinstance(term, str) else precision(term)


def _names_in(term: Term) -> Iterator[str]:
    if isinstance(term, str):
        yield term
    elif isinstance(term, Step):
        for operand in term.operands:
            yield from _names_in(operand)
