"""Seeds, and the keys derived from them.

>>> parse_seed("+042"), parse_seed("misty isles")
(42, 'misty isles')
>>> derive("42", "elevation") == derive(42, "elevation") != derive(-42, "elevation")
True
"""

import hashlib
import operator
import re
import unicodedata
from decimal import Decimal

_INTEGER = re.compile(r"[+-]?[0-9]+")


def parse_seed(seed: int | str) -> int | str:
    """A seed's one form: an int if it is or spells an integer, otherwise its text in NFC."""
    if isinstance(seed, str):
        if _INTEGER.fullmatch(seed):
            return int(Decimal(seed))  # int() alone refuses very long text
        return unicodedata.normalize("NFC", str.__str__(seed))  # never a subclass
    try:
        return int(operator.index(seed))
    except TypeError:
        raise TypeError(f"a seed must be a whole number or text, got {seed!r}") from None


def derive(seed: int | str, *salts: str | int) -> int:
    """A 64-bit key for one use of a seed, unrelated to that for any other salts. Also a seed."""
    digest = hashlib.blake2b(digest_size=8)
    for part in (parse_seed(seed), *salts):
        digest.update(_encode(part))
    return int.from_bytes(digest.digest(), "little")


def _encode(part: str | int) -> bytes:
    """Bytes that start with their type and length, so that no two lists of parts run together."""
    if isinstance(part, str):
        tag, body = b"s", unicodedata.normalize("NFC", part).encode("utf-8", "surrogatepass")
    else:
        number = operator.index(part)
        tag, body = b"i", number.to_bytes(number.bit_length() // 8 + 1, "little", signed=True)
    return tag + len(body).to_bytes(8, "little") + body
