"""Gives the ways in which a stored text can look to a reader, each with the way back to the stored text.

A key in the output of `grep --color` has escape sequences inside it, and still reads as one word.
"""

import bisect
import re
from collections.abc import Iterable, Iterator

from cosd.rules.names import ESCAPE_SEQUENCE, TO_LINE_START

Span = tuple[int, int]

_ZERO_WIDTH = "\xad\u200b-\u200f\u2060\ufeff"
_SPELLED_ESCAPE = r"\\(?:u001[bB]|x1[bB]|033|e)\["
_SIGN = re.compile(rf"[\x00-\x08\r\x0e-\x1f\x7f{_ZERO_WIDTH}]|@@ -|{_SPELLED_ESCAPE}")
_SIGN_IN_JSON = re.compile(rf"\\[br]|\\u00[01]|{_SIGN.pattern}")
_SEQUENCE = re.compile(rf"{ESCAPE_SEQUENCE.pattern}|(?<!\\)\\*{_SPELLED_ESCAPE}[0-9;]{{0,64}}[mK]")
_BACKSPACES = re.compile(r"\x08+")
_INVISIBLE = re.compile(rf"[\x00-\x08\r\x0e-\x1f\x7f{_ZERO_WIDTH}]+")
_OVERWRITTEN = re.compile(r"^[^\n]*\r(?=[^\S\r\n]*\S)", re.MULTILINE)
_OTHER_SIDES = (re.compile(r"\n[-\\].*"), re.compile(r"\n[+\\].*"))
"""Without these lines, a diff reads as the new file, or as the old file."""
_BREAK_AND_MARK = re.compile(r"\r?\n[-+ ]")


class Rendering:
    """This is a text from which some pieces were left out."""

    def __init__(self, text: str, source: "Rendering | None" = None) -> None:
        self.text = text
        self._source = source
        self._gaps: list[int] = []
        self._shifts = [0]
        """After the first n gaps, a character is `_shifts[n]` places further on in the source."""

    def without(self, pieces: Iterable[Span]) -> "Rendering":
        result = Rendering("", self)
        parts = []
        kept_from = 0
        for start, end in pieces:
            parts.append(self.text[kept_from:start])
            result._gaps.append(start - result._shifts[-1])
            result._shifts.append(result._shifts[-1] + end - start)
            kept_from = end
        result.text = "".join([*parts, self.text[kept_from:]])
        return result

    def without_matches(self, pattern: re.Pattern[str]) -> "Rendering":
        return self.without(found.span() for found in pattern.finditer(self.text))

    def stored_span(self, span: Span) -> Span:
        """Return the span of the stored text from this span's first character to its last."""
        if self._source is None:
            return span
        first, last = (at + self._shifts[bisect.bisect(self._gaps, at)] for at in (span[0], span[1] - 1))
        return self._source.stored_span((first, last + 1))


def may_read_differently(encoded: str) -> bool:
    """Say quickly whether any string in a JSON document could have renderings."""
    return bool(_SIGN_IN_JSON.search(encoded))


def renderings(text: str) -> Iterator[Rendering]:
    """Yield each rendering that differs from the text itself."""
    seen = {text}
    for each in _all_renderings(text) if _SIGN.search(text) else ():
        if each.text not in seen:
            seen.add(each.text)
            yield each


def _all_renderings(text: str) -> Iterator[Rendering]:
    stored = Rendering(TO_LINE_START.sub(lambda found: "\r" * len(found[0]), text))
    plain = stored.without_matches(_SEQUENCE)
    typed = plain.without(_erased(plain.text))
    shown = typed.without_matches(_OVERWRITTEN).without_matches(_INVISIBLE)
    yield from (plain.without_matches(_INVISIBLE), typed.without_matches(_INVISIBLE), typed, shown)
    if "@@ -" in shown.text:
        for side in map(shown.without_matches, _OTHER_SIDES):
            yield from (side, side.without_matches(_BREAK_AND_MARK))


def _erased(text: str) -> Iterator[Span]:
    """Yield each run of backspaces, with the characters of its line that it moves back over."""
    done = 0
    for found in _BACKSPACES.finditer(text):
        start = max(found.start() - len(found[0]), done)
        done = found.end()
        yield max(start, text.rfind("\n", start, done) + 1), done
