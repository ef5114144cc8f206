"""The wording of a fix for a word that is not known.

>>> suggest("belwo", ["above", "below"])
"Did you mean 'below'?"
>>> suggest("purple", ["smooth", "tiles"])
'Choose from: smooth, tiles.'
"""

from collections.abc import Iterable
from itertools import islice

MAX_COMPARED = 1000  # names
MAX_LISTED = 40  # names
MAX_QUOTED = 60  # characters
_SHORT_WORD = 4  # letters

# Keys that other generators have, each with the key here and how the two differ.
_OTHER_TERMS = {
    "type": ("noise", ""),
    "kind": ("noise", ""),
    "persistence": ("gain", ""),
    "frequency": ("scale", ", which is 1 / frequency"),
    "seed": ("salt", ", which varies the world's one seed"),
    "threshold": ("below", " or 'above'"),
    "min": ("above", ""),
    "max": ("below", ""),
    "chance": ("density", ""),
    "probability": ("density", ""),
    "walkable": ("solid", ", which means the opposite"),
}


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that was most likely meant, if any is close."""
    import difflib  # only a mistake needs it

    folded = {name.casefold(): name for name in islice(known, MAX_COMPARED) if name}
    close = difflib.get_close_matches(word[:MAX_QUOTED].casefold(), folded, n=1)
    return folded[close[0]] if close else None


def is_typo(word: str, known: str) -> bool:
    """Whether a word is a known one but for its case, one letter, or a swap of two.

    This is far stricter than `nearest`, since the word may be no mistake at all. A number, another
    first letter, or any other letter in a short word usually makes another name.

    >>> [is_typo(word, "wall") for word in ("wlal", "Wall", "walls", "well", "wall2", "wallet")]
    [True, True, True, False, False, False]
    """
    short, long = sorted([word.casefold(), known.casefold()], key=len)
    same = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    rest, other = long[same:], short[same:]
    if not same or rest[:1].isdigit() or other[:1].isdigit():
        return False
    is_changed = len(word) > _SHORT_WORD and rest[1:] == other[1:]
    return is_changed or other in (rest[1:], rest[1::-1] + rest[2:])


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    names = [name for name in known if name]
    if close := nearest(word, names):
        return f"Did you mean {quote(close)}?"
    if not names:
        return "None is defined."
    more = ", ..." if len(names) > MAX_LISTED else "."
    return f"Choose from: {', '.join(names[:MAX_LISTED])}{more}"


def usual_term(word: str, known: Iterable[str]) -> tuple[str, str] | None:
    """For a key that comes from another generator: the known key, and a sentence that offers it."""
    key, remark = _OTHER_TERMS.get(word.casefold(), ("", ""))
    return (key, f"Use {key!r}{remark}.") if key and key in known else None


def quote(text: str) -> str:
    """A user's text as a message shows it: in quotes, and cut short if long."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "...")
