"""Prepares texts and queries for the full-text search index. Nothing that is typed acts as query syntax."""

import re
import unicodedata

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.unicode import normalize

from .names import check_length
from .quoting import quote_mark

EXCERPT_CHARS = 240

_UNSPACED = re.compile(
    "[\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u3096\u30a1-\u30fa\u30fc"
    "\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\U00020000-\U000323af]+"
)
"""Matches scripts that put no spaces between words. They are indexed as overlapping pairs of characters."""

_TERM = re.compile(r'"([^"]*)"(\*?)|(\S+)')


def indexed(text: str) -> str:
    """Return a text in the form in which the index stores it."""
    if text.isascii():
        return text
    return _UNSPACED.sub(lambda run: f" {' '.join(_pairs(run[0]))} ", normalize("NFKC", text))


def terms(query: str) -> list[str]:
    """Split a query into words and quoted phrases. A prefix search keeps its trailing star."""
    check_length(query, limits.QUERY_CHARS, "The query")
    typed = normalize("NFKC", query).replace("\0", " ")
    found = [word or phrase + star for phrase, star, word in _TERM.findall(typed)]
    if not (found := [term for term in found if any(map(str.isalnum, term))]):
        raise CosdError(Code.INVALID, "Give a word to search for. Punctuation is not indexed.")
    return found


def expression(query: str) -> str:
    """Return the FTS5 expression for a query, in which every term is a quoted phrase."""
    phrases = []
    for term in terms(query):
        is_prefix = term.endswith("*")
        term = _trimmed(term)
        tokens = indexed(term).replace('"', " ").split()
        last = _UNSPACED.findall(term)[-1] if _UNSPACED.match(term[-1]) else ""
        if len(last) > 1:  # The text may continue, and then its last character is indexed only in a pair.
            tokens.pop()
        star = "*" if is_prefix or len(last) == 1 else ""
        phrases.append(f'"{" ".join(tokens)}"{star}')
    return " ".join(phrases)


def excerpt(text: str, query: str) -> str:
    """Return the part of a text around the first match."""
    found = re.search(pattern(query), text, re.IGNORECASE)
    start = max(min(found.start() - EXCERPT_CHARS // 4, len(text) - EXCERPT_CHARS), 0) if found else 0
    end = start + EXCERPT_CHARS
    before = "…" if start else ""
    after = "…" if end < len(text) else ""
    return quote_mark(text, start) + before + text[start:end] + after


def pattern(query: str) -> str:
    """Return a regular expression that finds roughly what the query matched in the index."""
    return "|".join(r"[\W_]{1,8}".join(map(re.escape, _trimmed(term).split())) for term in terms(query))


def _trimmed(term: str) -> str:
    kept = [at for at, character in enumerate(term) if unicodedata.category(character)[0] in "LNM"]
    return term[kept[0] : kept[-1] + 1]


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run))]
