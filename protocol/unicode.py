"""Normalizes Unicode text in linear time.

`unicodedata.normalize` sorts each run of combining marks in quadratic time, and stops all threads meanwhile.
"""

import unicodedata
from collections.abc import Iterator
from typing import Literal

_PIECE_CHARS = 64
_MOST_MARKS = 30
"""Unicode's stream-safe format allows this many marks in a row, which is more than any language needs."""


def normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Return what `unicodedata.normalize` does, except that a longer run of marks is sorted in parts."""
    if len(text) <= _PIECE_CHARS or text.isascii():
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in _pieces(text))


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        earliest = start + _PIECE_CHARS
        latest = min(earliest + _MOST_MARKS, len(text))
        end = next((at for at in range(earliest, latest) if _begins_a_letter(text[at])), latest)
        yield text[start:end]
        start = end


def _begins_a_letter(character: str) -> bool:
    """Say whether a character never combines with what precedes it, as marks and Hangul's vowels do."""
    first = unicodedata.normalize("NFKD", character)[0]
    return unicodedata.category(first)[0] != "M" and not "\u1160" <= first <= "\u11ff"
