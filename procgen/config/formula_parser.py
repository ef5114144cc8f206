"""Turns a formula's text into a tree of allowed operations. Nothing is ever run as Python.

The text is cut into tokens, and each name and number is swapped for a placeholder before `ast`
sees it. So a field may be called ``in``, ``007`` is seven, and a mistake has an exact position.
"""

from __future__ import annotations

import ast
import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from procgen.config.operations import FUNCTIONS, Operation, comparison, divide
from procgen.config.suggest import quote, suggest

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


def parse_formula(text: str) -> Term:
    """Read a formula, working out its constant parts in float64."""
    return _Parser(text).parse()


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
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[re.Match[str]] = []
        for token in _TOKEN.finditer(text):
            self.tokens.append(token)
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
            return unicodedata.normalize("NFC", token[0])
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
