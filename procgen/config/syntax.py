"""Mistakes in the YAML itself, put in words that give the fix."""

import re

import yaml

from procgen.config.limits import TOO_DEEP
from procgen.config.report import Report
from procgen.config.source import Source
from procgen.errors import Problem

HEX_COMMENT = r"#(?:[0-9a-fA-F]{6}|[0-9a-fA-F]{3}(?=[ ]*(?:[,}#\r\n]|\Z)))\b"
LINES_BACK = 4  # how far above a parser's error its cause is looked for

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_TAB_INDENT = re.compile(r"(?<![^\r\n]) *+(\t)[ \t]*+(?=[^#\s])")
_WIDE_SPACES = "\xa0\u2000-\u200a\u202f\u3000"
_ODD_SPACE = re.compile(f"[\t{_WIDE_SPACES}]")
_QUOTED_OR_ODD_SPACE = re.compile(
    rf"""(?<=[\s\[{{,])("[^"\r\n]{{0,200}}+"|'[^'\r\n]{{0,200}}+')|{_ODD_SPACE.pattern}"""
)
_ODD_BREAK = re.compile("[\x85\u2028\u2029\ufeff]")
_COLOR_IN_BRACES = re.compile(rf"(?<![^\r\n])[^#\r\n]*: +({HEX_COMMENT})(?= *[,}}])")

_LINE_HINTS = (
    (r"^\s*```", "this is a Markdown fence, copied along with the config. Remove both fences."),
    (r"[\s\[]:\w+:", 'a path that starts with a colon needs quotes: ":resources:...".'),
    (r"^[\s-]*\w+:[^\s:]", "a colon needs a space after it."),
    (r": +[<>]=? *[\d.]", "write a bound as {above: 50%} or {below: 50%}."),
    (r"^\s*\w+\s*=", "write key: value, with a colon."),
    (r"^\s*-[^\s\d.-]", "a dash needs a space after it."),
)
_PROBLEM_HINTS = (
    ("maximum nesting", TOO_DEEP),  # some builds of libyaml have a limit of their own
    ("escape", "a backslash in double quotes starts an escape. Write / or use single quotes."),
    ("quoted scalar", "this quote is never closed. Add the closing quote."),
    ("flow mapping", "expected a comma or a closing }. Add it, or put the value in quotes."),
    ("flow sequence", "expected a comma or a closing ]. Add it, or put the value in quotes."),
    ("expected ':'", "expected key: value. Add the colon and a space after it."),
    ("mapping values", "a key cannot start here. Line it up with the others, or quote the text."),
    ("parsing a block", "this does not line up with the lines above. Check the indentation."),
    ("any token", "a value cannot start with this character. Put it in quotes."),
)


def readable_text(source: Source, report: Report) -> str:
    """The text for the YAML parser, in which every character keeps its index.

    Tabs between words, and the wide spaces that come with text pasted from the web, become plain
    spaces. Tabs as indentation and bytes that are not text stop the load.
    """
    text = source.text
    if found := _NOT_TEXT.search(text):
        message = f"U+{ord(found[0]):04X} is not a character of text. Save this as plain UTF-8."
        report.stop(source.problem(*found.span(), message))
    if "\t" in text and _TAB_INDENT.search(text):
        for tab in _TAB_INDENT.finditer(text):
            report.add(source.problem(*tab.span(1), "a tab is used to indent. Use spaces."))
        report.stop()
    if _ODD_SPACE.search(text):
        text = _QUOTED_OR_ODD_SPACE.sub(lambda match: match[1] or " ", text)
    return _ODD_BREAK.sub(" ", text)


def unquoted_color(source: Source, start: int, end: int) -> Problem:
    """The mistake of a ``#`` that was meant as a value."""
    value = source.text[start:end]
    message = f'YAML takes {value} for a comment. Put it in quotes: "{value}".'
    return source.problem(start, end, message)


def without_colors_in_braces(source: Source, text: str, report: Report) -> str:
    """Report each bare ``#rrggbb`` that has hidden a closing brace, and blank out its ``#``."""
    while found := _COLOR_IN_BRACES.search(text):
        start, end = found.span(1)
        report.add(unquoted_color(source, start, end))
        text = f"{text[:start]} {text[start + 1 :]}"
    return text


def syntax_problem(source: Source, error: yaml.MarkedYAMLError) -> Problem:
    """Say what the parser tripped over, at the line where the mistake most likely is."""
    said = f"{error.context or ''} {error.problem or ''}".strip()
    opened = any(words in said for words in ("flow m", "flow s", "quoted scalar", "simple key"))
    mark = error.context_mark if opened and error.context_mark else error.problem_mark
    index = min(mark.index if mark else 0, len(source.text))
    if opened and error.problem_mark and mark and error.problem_mark.line == mark.line:
        index = error.problem_mark.index
    if (sign := _comment_over_bracket(source, index)) is not None:
        fix = 'inside brackets, too, # starts a comment. Put it in quotes: "#".'
        return source.problem(sign, sign + 1, f"not valid YAML: {fix}")
    line = _without_quoted(source.text[slice(*source.line_at(index))][:200]).partition(" #")[0]
    hints = [hint for pattern, hint in _LINE_HINTS if re.search(pattern, line)]
    hints += [hint for words, hint in _PROBLEM_HINTS if words in said]
    hint = hints[0] if hints else f"{error.problem}. If this is meant as text, put it in quotes."
    return source.problem(index, index + 1, f"not valid YAML: {hint}")


def _comment_over_bracket(source: Source, index: int) -> int | None:
    """The ``#``, on this line or just above it, that has made a closing bracket into a comment."""
    for _ in range(LINES_BACK):
        start, end = source.line_at(index)
        line = _without_quoted(source.text[start:end])
        code = re.split(r"(?<![^\s{\[,])#", line, maxsplit=1)[0]
        if _open_brackets(code) > 0 and _open_brackets(line) == 0:
            return start + len(code)
        index = max(start - 2, 0)
    return None


def _open_brackets(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")


def _without_quoted(line: str) -> str:
    return re.sub(r""""[^"]*"|'[^']*'""", lambda match: "v" * len(match[0]), line)
