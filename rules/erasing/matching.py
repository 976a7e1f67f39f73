"""Finds a text in the forms in which cosd, agents and logs copy it.

A copy may be escaped any number of times, quoted line by line, joined into one line, encoded, or cut short.
The search therefore also runs on a normalized form, in which escapes are decoded and each run of white space
and quotation marks for lines is one space. It runs again on each of the text's renderings.
"""

import base64
import bisect
import html
import re
import unicodedata
import urllib.parse
from collections.abc import Callable, Iterable, Iterator

import msgspec

from .renderings import Span as Span
from .renderings import may_read_differently, renderings

SHORTEST = 6
"""A shorter text, or a shorter part of a text, occurs by chance too often to count as a copy."""

_DISTINCT_CHARS = 16
_DISTINCT_WORD_CHARS = 12
_UNMARKED_CUT_CHARS = 200
"""cosd cuts some texts without a mark, but none to fewer characters than this."""

_GAP = re.compile(
    r"(?=[\s\b\\])(?: (?=[\s\b>|+\\-])|[^\S ]|[\b]|(?<!\\)\\++[nrtfb])(?:[\s\b>|+-]|\\++[nrtfb]|(?!))*+"
)
"""This matches white space other than one space, escaped or not, with any marks that quote the next line."""
_ESCAPE = re.compile(
    r"\\\\*+(?:u(?P<high>[dD][89abAB][0-9a-fA-F]{2})\\++u(?P<low>[dD][c-fC-F][0-9a-fA-F]{2})"
    r"|(?P<code>u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5}))?"
)
_GAP_OR_ESCAPE = re.compile(f"(?P<gap>{_GAP.pattern})|{_ESCAPE.pattern}")
_CUT_FOLLOWS = re.compile(r" ?(?:…|\.\.\.|\[cosd|\[Shortened)")
_CUT_PRECEDES = re.compile(r" ?(?:…|\]\.|\.\)\d+=tesffo)")
"""This is matched against reversed text. It finds the ends of cosd's notes on a cut, such as `them.]`."""
_WORD = re.compile(r"\w+")


def is_distinctive(text: str) -> bool:
    """Return whether the same words elsewhere are surely a copy. That does not hold for `ok` or `go on`."""
    return len(text) >= _DISTINCT_CHARS or any(
        len(word) >= _DISTINCT_WORD_CHARS or _mixes_letters_and_digits(word) for word in text.split()
    )


def _mixes_letters_and_digits(word: str) -> bool:
    return len(word) >= SHORTEST and any(map(str.isdigit, word)) and any(map(str.isalpha, word))


class Finder:
    """Finds whole and partial copies of `texts`, and whole copies of `lines`, of which there may be many."""

    def __init__(self, texts: Iterable[str], lines: Iterable[str] = ()) -> None:
        texts = list(texts)
        forms = {form for text in texts for form in _spellings(text)}
        self._literal = {*forms, *(form for text in texts for form in _encodings(text))}
        self._normal = {each for form in forms if len(each := _normalize(form).strip(" >|+-")) >= SHORTEST}
        self._ends = {end for each in self._normal for end in (each[:SHORTEST], each[-SHORTEST:])}
        first_lines = (_normalize(text.partition("\n")[0]).strip() for text in texts if "\n" in text)
        self._titles = set(filter(is_distinctive, first_lines))
        self._lines: dict[str, set[str]] = {}
        """Each line is filed under its longest word, so that the number of lines costs a search no time."""
        for line in (_normalize(each).strip(" >|+-") for each in lines):
            if len(line) >= SHORTEST and (words := _WORD.findall(line)):
                self._lines.setdefault(max(words, key=len), set()).add(line)

    def may_be_in(self, encoded: str) -> bool:
        """Say quickly whether any string in a JSON document could hold a copy."""
        if not self._literal:
            return False
        if may_read_differently(encoded):
            return True
        normal = _normalize(encoded)
        return (
            any(end in normal for end in self._ends)
            or any(form in encoded for form in self._literal)
            or bool(self._lines and not self._lines.keys().isdisjoint(_WORD.findall(normal)))
        )

    def spans(self, text: str) -> list[Span]:
        """Return where the copies are, in order and without overlaps."""
        if len(text) < SHORTEST or not self._literal:
            return []
        found = self._copies(text)
        for rendering in renderings(text):
            found += map(rendering.stored_span, self._copies(rendering.text))
        merged: list[Span] = []
        for start, end in sorted(found):
            if merged and start < merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged

    def _copies(self, text: str) -> list[Span]:
        found = [span for form in self._literal for span in _occurrences(form, text)]
        if found != [(0, len(text))] and (in_normal := set(self._in_normal(_normalize(text)))):
            original = _original_position(text)
            found += [(original(start), original(end)) for start, end in in_normal]
        return found

    def _in_normal(self, normal: str) -> Iterator[Span]:
        for wanted in self._normal:
            yield from _occurrences(wanted, normal)
            yield from _beginnings(wanted, normal, _CUT_FOLLOWS)
            if wanted[-SHORTEST:] in normal:
                for start, end in _beginnings(wanted[::-1], normal[::-1], _CUT_PRECEDES):
                    yield len(normal) - end, len(normal) - start
        for title in filter(normal.endswith, self._titles):
            yield len(normal) - len(title), len(normal)
        if self._lines:
            for word in self._lines.keys() & _WORD.findall(normal):
                for line in self._lines[word]:
                    yield from _occurrences(line, normal)


def replaced(text: str, spans: Iterable[Span], mark: Callable[[str], str]) -> str:
    """Return the text with each span replaced by what `mark` makes of that span's text."""
    parts = []
    kept_from = 0
    for start, end in spans:
        parts += [text[kept_from:start], mark(text[start:end])]
        kept_from = end
    return "".join([*parts, text[kept_from:]])


def _spellings(text: str) -> set[str]:
    """Return the text as it is written in a URL, a page or a shell, and with its accents typed either way."""
    return {
        text,
        unicodedata.normalize("NFC", text),
        unicodedata.normalize("NFD", text),
        urllib.parse.quote(text),
        urllib.parse.quote(text, safe=""),
        urllib.parse.quote_plus(text),
        html.escape(text),
        html.escape(text, quote=False),
        text.replace("'", "'\"'\"'"),
        text.replace("'", "'\\''"),
    }


def _encodings(text: str) -> Iterator[str]:
    """Yield the text as JSON, as hexadecimal, and as it appears in Base64 at each of the three offsets."""
    data = text.encode()
    yield msgspec.json.encode(text).decode()[1:-1]
    yield data.hex()
    for skipped in range(3):
        whole_groups = data[skipped : skipped + (len(data) - skipped) // 3 * 3]
        if len(whole_groups) >= SHORTEST:
            yield base64.b64encode(whole_groups).decode()
            yield base64.urlsafe_b64encode(whole_groups).decode()


def _occurrences(wanted: str, text: str) -> Iterator[Span]:
    end = 0
    while (start := text.find(wanted, end)) >= 0:
        end = start + len(wanted)
        yield start, end


def _beginnings(wanted: str, text: str, cut_mark: re.Pattern[str]) -> Iterator[Span]:
    """Yield the places where a beginning of `wanted` runs up to a cut."""
    end = 0
    while (start := text.find(wanted[:SHORTEST], end)) >= 0:
        if text.startswith(wanted, start):
            end = start + len(wanted)
            continue
        end = start + _shared_length(wanted, text, start)
        is_cut_unmarked = len(text) == end >= _UNMARKED_CUT_CHARS and end - start >= _DISTINCT_WORD_CHARS
        # The cut's mark may begin with the very character with which the text goes on.
        if is_cut_unmarked or cut_mark.match(text, end) or cut_mark.match(text, end - 1):
            yield start, end


def _shared_length(wanted: str, text: str, start: int) -> int:
    """Return how many of the first characters of `wanted` the text has at `start`."""
    limit = 2 * SHORTEST
    while limit < len(wanted) and text.startswith(wanted[:limit], start):
        limit *= 2
    lengths = range(min(limit, len(wanted)) + 1)
    return bisect.bisect(lengths, False, key=lambda length: not text.startswith(wanted[:length], start)) - 1


def _normalize(text: str) -> str:
    return _ESCAPE.sub(_unescaped, _GAP.sub(" ", text))


def _unescaped(found: re.Match[str]) -> str:
    if found["high"]:
        return bytes.fromhex(found["high"] + found["low"]).decode("utf-16-be")
    character = chr(int(found["code"][1:], 16)) if found["code"] else ""
    return " " if character.isspace() else character


def _original_position(text: str) -> Callable[[int], int]:
    """Return a function that maps a position in the normalized text to the same position in `text`."""
    starts: list[int] = []
    changes: list[tuple[int, int]] = []
    """For each changed piece, these are its start in `text`, and the shift of all that follows it."""
    shift = 0
    for found in _GAP_OR_ESCAPE.finditer(text):
        starts.append(found.start() - shift)
        shift += len(found[0]) - (1 if found["gap"] else len(_unescaped(found)))
        changes.append((found.start(), shift))

    def original(position: int) -> int:
        before = bisect.bisect_left(starts, position)
        if before < len(starts) and starts[before] == position:
            return changes[before][0]
        return position + (changes[before - 1][1] if before else 0)

    return original
