"""A field that is worked out from other fields, x and y. Nothing is ever run as Python.

>>> formula = Formula("clamp(elevation * 2 - x / 10, 0, 1)")
>>> sorted(formula.names)
['elevation', 'x']
>>> formula.evaluate({"elevation": np.float32([0.25, 0.5]), "x": np.array([0, 5])})
array([0.5, 0.5], dtype=float32)
"""

from __future__ import annotations

import ast
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from procgen.config.operations import FUNCTIONS, Operation, Value, comparison, divide
from procgen.config.suggest import quote, suggest
from procgen.units import Floats

COORDINATES = frozenset({"x", "y"})
MAX_TOKENS = 500
MAX_DEPTH = 100
LARGEST = float(np.finfo(np.float32).max)

_NAME_CHARACTER = r"[^\s!-/:-@\[-^`{-~×÷−–≤≥]"
_TOKEN = re.compile(
    rf"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)|(?P<name>{_NAME_CHARACTER}+)"
    r"|\*\*|//|[<>=!]=|\S"
)
_SIGNS = {sign: sign for sign in ("+", "-", "*", "/", "(", ")", ",", "<", "<=", ">", ">=", "==")}
_SIGNS |= {"!=": "!=", "×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">="}
_FIXES = {
    "**": "For a square write v * v, and for a root sqrt(v).",
    "^": "For a square write v * v, and for a root sqrt(v).",
    "//": "Write floor(a / b).",
    "%": "Write a plain number, or a - b * floor(a / b) for a remainder.",
    "=": "Compare with ==.",
}
_WORD_FIXES = {  # a field may have such a name, so these are only for a formula that fails
    "and": "Multiply the comparisons: (a > 0.5) * (b < 0.2).",
    "or": "Write max(a > 0.5, b < 0.2).",
    "not": "Write 1 - (a > 0.5).",
    "if": "Write lerp(otherwise, then, a > 0.5).",
}
_BINARY: dict[type, Operation] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: divide,
}  # fmt: skip
_UNARY: dict[type, Operation] = {ast.USub: np.negative, ast.UAdd: np.positive}
_COMPARISONS: dict[type, Operation] = {
    ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal,
    ast.Eq: np.equal, ast.NotEq: np.not_equal,
}  # fmt: skip
_SLOT = 4  # columns that each token takes in the text given to ast


class FormulaError(ValueError):
    """A formula cannot be read. ``span`` is the part of its text to blame."""

    def __init__(self, message: str, span: tuple[int, int] = (0, 0)) -> None:
        super().__init__(message)
        self.span = span


class Step(NamedTuple):
    """An operation, and the terms that it works on."""

    apply: Operation
    operands: tuple[Term, ...]


Term = float | str | Step  # a constant, a field's name, or a step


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
        parser = _Parser(self.text)
        object.__setattr__(self, "_tree", parser.parse())
        object.__setattr__(self, "names", frozenset(parser.names))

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


def _placeholder(token: re.Match[str]) -> str:
    word = token[0]
    if token["number"] or (token["name"] and word.isidentifier()):
        return "v"
    if word in _SIGNS:
        return _SIGNS[word]
    fix = _FIXES.get(word, "Use + - * /, comparisons, numbers, fields and functions.")
    raise FormulaError(f"{quote(word)} is not allowed in a formula. {fix}", token.span())


def _step(apply: Operation, operands: list[Term]) -> Term:
    constants = [np.float64(term) for term in operands if isinstance(term, float)]
    if len(constants) < len(operands):
        return Step(apply, tuple(operands))
    with np.errstate(all="ignore"):
        return float(apply(*constants))


class _Parser:
    """Turns text into a tree of allowed operations, with its constant parts worked out in float64.

    The text is cut into tokens, and each name and number is swapped for a placeholder before `ast`
    sees it. So a field may be called ``in``, ``007`` is seven, and a mistake has an exact position.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.names: set[str] = set()  # of the fields that `parse` has met
        self.tokens = list(islice(_TOKEN.finditer(text), MAX_TOKENS + 1))
        if len(self.tokens) > MAX_TOKENS:
            raise self.too_big(f"has more than {MAX_TOKENS} names, numbers and signs")

    def parse(self) -> Term:
        if not self.tokens:
            raise FormulaError("the formula is empty. Write one, such as 1 - elevation.")
        code = "".join(_placeholder(token).ljust(_SLOT) for token in self.tokens)
        try:
            tree = ast.parse(code, mode="eval")
        except SyntaxError as error:
            raise self.syntax_error(error) from None
        except (MemoryError, RecursionError):
            raise self.too_big(f"is nested more than {MAX_DEPTH} deep") from None
        return self.term(tree.body, 0)

    def term(self, node: ast.expr, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise self.too_big(f"is nested more than {MAX_DEPTH} deep")

        def terms(*nodes: ast.expr) -> list[Term]:
            return [self.term(child, depth + 1) for child in nodes]

        match node:
            case ast.Name():
                return self.atom(self.tokens[node.col_offset // _SLOT])
            case ast.BinOp(left, op, right):
                return _step(_BINARY[type(op)], terms(left, right))
            case ast.UnaryOp(op, operand):
                return _step(_UNARY[type(op)], terms(operand))
            case ast.Compare(left, ops, rest):
                return _step(comparison([_COMPARISONS[type(op)] for op in ops]), terms(left, *rest))
            case ast.Call(ast.Name(), arguments, []):
                return self.call(node, terms(*arguments))
            case ast.Tuple([_, *_]):
                message = "a comma belongs between a function's arguments. Write 0.5, not 0,5."
                raise FormulaError(message, self.span(node))
        raise FormulaError("a sign or a value is missing here. Write a * (b + c).", self.span(node))

    def atom(self, token: re.Match[str]) -> Term:
        if token["name"]:
            self.names.add(name := unicodedata.normalize("NFC", token[0]))
            return name
        if float(token[0]) > LARGEST:
            raise FormulaError(f"{quote(token[0])} is too large. Stay under 3e38.", token.span())
        return float(token[0])

    def call(self, node: ast.Call, arguments: list[Term]) -> Term:
        token = self.tokens[node.func.col_offset // _SLOT]
        name, span = token[0].lower(), self.span(node)
        if name not in FUNCTIONS:
            fix = suggest(name, FUNCTIONS) if token["name"] else "To multiply, write *."
            raise FormulaError(f"unknown function {quote(token[0])}. {fix}", token.span())
        apply, wanted, usage = FUNCTIONS[name]
        count = len(arguments)
        if name == "curve":
            enough = count >= 5 and count % 2 == 1
        else:
            enough = count == wanted if wanted else count >= 2
        if not enough:
            raise FormulaError(f"{name} cannot take {count} argument(s). Write {usage}.", span)
        if name == "curve":
            _check_points(arguments[1:], span)
        elif wanted is None and count > 2:
            self.refuse_decimal_commas(node)
        return _step(apply, arguments)

    def refuse_decimal_commas(self, node: ast.Call) -> None:
        """``max(v, 0,5)`` would pass as three arguments, and mean something else."""
        for a, b in pairwise(node.args):
            end, start = self.span(a)[1], self.span(b)[0]
            if re.fullmatch("[0-9],[0-9]", self.text[end - 1 : start + 1]):
                fix = "Write a decimal with a point, or put a space after the comma."
                raise FormulaError(f"this could be one number or two. {fix}", (end - 1, start + 1))

    def span(self, node: ast.expr) -> tuple[int, int]:
        last = ((node.end_col_offset or 1) - 1) // _SLOT
        return self.tokens[node.col_offset // _SLOT].start(), self.tokens[last].end()

    def syntax_error(self, error: SyntaxError) -> FormulaError:
        whole = (0, len(self.text))
        if self.text.count("(") != self.text.count(")"):
            return FormulaError("the brackets do not match. Give each ( its ).", whole)
        if "too many nested" in error.msg:
            return self.too_big(f"is nested more than {MAX_DEPTH} deep")
        for a, b in pairwise(self.tokens):
            if (a.lastgroup or a[0] == ")") and b.lastgroup:
                fix = _WORD_FIXES.get(b[0].lower()) or _WORD_FIXES.get(a[0].lower(), "Add one.")
                message = f"a sign is missing between {quote(a[0])} and {quote(b[0])}. {fix}"
                return FormulaError(message, (a.start(), b.end()))
        index = min(((error.offset or 0) - 1) // _SLOT, len(self.tokens) - 1)
        token = self.tokens[index]
        message = f"the formula breaks off at {quote(token[0])}. Give each sign its values."
        return FormulaError(message, token.span())

    def too_big(self, how: str) -> FormulaError:
        return FormulaError(f"the formula {how}. Split it into several fields.", (0, 1))


def _check_points(points: list[Term], span: tuple[int, int]) -> None:
    numbers = [point for point in points if isinstance(point, float)]
    if len(numbers) < len(points):
        raise FormulaError("the points of a curve must be numbers, not fields.", span)
    for a, b in pairwise(numbers[::2]):
        if not a < b:
            message = f"a curve's x values must rise, but {b:g} follows {a:g}. Reorder its points."
            raise FormulaError(message, span)
