"""What a name may be, and how long a text."""

import re
import unicodedata

from ..protocol import limits
from ..protocol.errors import Code, CosdError

RESERVED = frozenset({"owner", "all", "cosd"})

_JOINERS = "\u200c\u200d"
"""Invisible, but part of ordinary spelling in Persian and in Indic scripts."""


CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""What could move the cursor, talk to the terminal, or reorder a line."""


def canonical(name: str) -> str:
    """One spelling for names that differ only in how an accent was typed."""
    return unicodedata.normalize("NFC", name)


def lookalike(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return folded.translate(dict.fromkeys(map(ord, _JOINERS)))


def is_visible(character: str) -> bool:
    return character in _JOINERS or unicodedata.category(character)[0] not in "CZ"


def check_name(name: str, what: str = "member") -> str:
    name = canonical(name)
    if not 0 < len(name) <= limits.NAME_CHARS or "@" in name or not all(map(is_visible, name)):
        raise CosdError(
            Code.INVALID,
            f"{name[:80]!r} cannot be a {what}'s name. Use 1 to {limits.NAME_CHARS} characters, "
            "without white space, control characters or @.",
        )
    if what == "member" and lookalike(name) in RESERVED:
        raise CosdError(Code.INVALID, f'"{name}" is reserved. Choose another name.')
    return name


def check_length(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise CosdError(
            Code.TOO_LARGE, f"{what} has {len(text):,} characters; the limit is {limit:,}. Shorten it."
        )
    return text


def check_text(text: str, what: str = "The message") -> str:
    """A message's text, which is neither blank nor past the limit."""
    if not text or text.isspace():
        raise CosdError(Code.INVALID, f"{what} is empty. Say what you want done.")
    if len(text) * 4 > limits.TEXT_BYTES and (size := len(text.encode())) > limits.TEXT_BYTES:
        raise CosdError(
            Code.TOO_LARGE,
            f"{what} is {size:,} bytes; the limit is {limits.TEXT_BYTES:,} (1 MiB). "
            "Put it in a file and send the path.",
        )
    return text


def exact(text: str) -> str:
    """With every control character spelled out, so that nothing is hidden from one who must approve it."""
    return CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str, limit: int = 80) -> str:
    """The first line that says something, marked if it was shortened."""
    line = text.lstrip()[: limit + 1].partition("\n")[0].rstrip()
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def summary(reply: str) -> str:
    """The start of a reply, on one line."""
    line = " ".join(reply[:1000].split())
    return line if len(line) <= 200 else line[:199].rstrip() + "…"


def title_as_data(title: str) -> str:
    """A title that can enter a prompt without closing a quote, hiding text or posing as markup."""
    plain = "".join(" " if _is_markup(character) else character for character in title[:2000])
    plain = " ".join(plain.split()) or "untitled"
    return plain if len(plain) <= 80 else f"{plain[:78].rstrip()} …"


def _is_markup(character: str) -> bool:
    return character in "\"'`[]{}<>()“”‘’„‚«»‹›" or unicodedata.category(character) in ("Cc", "Cf", "Cs")


def is_called(title: str, typed: str) -> bool:
    """Exactly, as it is or in either of the forms in which it is shown."""
    shown = (title, " ".join(exact(title).split()), title_as_data(title))
    return canonical(typed.strip()) in map(canonical, shown)
