"""Validates names and texts, and makes untrusted text safe to show to a person or a model."""

import re
import unicodedata

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.unicode import normalize

_LONGEST_KEY = 100_000
"""No name, path or label is this long, so a longer text matches none however it is spelled."""

RESERVED = frozenset({"owner", "all", "cosd"})

_JOINERS = "\u200c\u200d"
"""These characters are invisible, but belong to ordinary spelling in Persian and in Indic scripts."""


CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""Matches the characters that could move the cursor, command the terminal, or reorder a line."""

ESCAPE_SEQUENCE = re.compile(
    r"\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]"  # colours and cursor movements
    r"|\x1b[\]PX^_][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)"  # titles and links
    r"|\x1b[()][0-9A-Za-z]|\x1b[78=>M]"  # character sets, and saving the cursor
)
"""Matches what a terminal acts on and does not show."""
TO_LINE_START = re.compile(r"\x1b\[[01]?G")

_INVISIBLE = (
    "\xad\u034f\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\U000110bd\U000110cd"
    "\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
"""With `CONTROL`, these are all the format and default-ignorable characters of Unicode 17."""
_BLANK = "\xa0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000"
"""These look like a space, but a shell does not split words at them."""

HIDDEN = re.compile(f"{CONTROL.pattern}|[{_INVISIBLE}{_BLANK}]")
"""Matches every character that a reader could overlook, or that changes how its neighbours are shown."""

_SPELLING = (
    # One joiner, direction mark or variation selector may follow a letter or a symbol outside ASCII.
    f"(?<=[^\0-\xa0\u202a-\u202e{_INVISIBLE}{_BLANK}])"
    "(?:\ufe0f\u200d|[\u061c\u180b-\u180f\u200b-\u200f\ufe00-\ufe0f\U000e0100-\U000e01ef])"
    "|\ufe0f(?=\u20e3)"  # a keycap
    "|(?<=\U0001f3f4)\U000e0067\U000e0062[\U000e0061-\U000e007a]{3}\U000e007f"  # a British flag
    f"|[{_BLANK}]"
)
_HIDDEN_UNLESS_SPELLING = re.compile(f"(?P<spelling>{_SPELLING})|{HIDDEN.pattern}")


def canonical(name: str) -> str:
    """Return the one spelling shared by names that differ only in how an accent was typed."""
    return name if len(name) > _LONGEST_KEY else normalize("NFC", name)


def lookalike(name: str) -> str:
    """Return a key that is equal for names that a reader could mistake for each other."""
    folded = (name if len(name) > _LONGEST_KEY else normalize("NFKC", name)).casefold()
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
    """Return the text of a message, or refuse it if it is blank or too long."""
    if not text or text.isspace():
        raise CosdError(Code.INVALID, f"{what} is empty. Say what you want done.")
    return check_size(text, what)


def check_size(text: str, what: str) -> str:
    """Return a text, or refuse it if it is longer than a message may be."""
    if len(text) * 4 > limits.TEXT_BYTES and (size := len(text.encode())) > limits.TEXT_BYTES:
        raise CosdError(
            Code.TOO_LARGE,
            f"{what} is {size:,} bytes; the limit is {limits.TEXT_BYTES:,} (1 MiB). "
            "Put it in a file and send the path.",
        )
    return text


def exact(text: str) -> str:
    """Escape every invisible character, so that nothing is hidden from a person who must approve the text."""
    return HIDDEN.sub(_escape, text)


def legible(text: str) -> str:
    """Escape invisible characters, except where emoji and scripts such as Persian are spelled with them."""
    return _HIDDEN_UNLESS_SPELLING.sub(lambda found: found["spelling"] or _escape(found), text)


def printable(text: str) -> str:
    """Escape only the control characters. This is enough for an ordinary message."""
    return CONTROL.sub(_escape, text)


def _escape(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def one_line(text: str, limit: int = 80) -> str:
    """Return the first line that is not blank, with an ellipsis if the line had to be shortened."""
    line = text.lstrip()[: limit + 1].partition("\n")[0].rstrip()
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def summary(reply: str, limit: int = 200) -> str:
    """Return the start of a reply, joined into one line."""
    line = " ".join(reply[:1000].split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def title_as_data(title: str) -> str:
    """Clean a title, so that in a prompt it cannot close a quote, hide text or pose as markup."""
    plain = "".join(" " if _is_markup(character) else character for character in title[:2000])
    plain = " ".join(plain.split()) or "untitled"
    return plain if len(plain) <= 80 else f"{plain[:78].rstrip()} …"


def _is_markup(character: str) -> bool:
    return character in "\"'`[]{}<>()“”‘’„‚«»‹›" or unicodedata.category(character) in ("Cc", "Cf", "Cs")


def is_called(title: str, typed: str) -> bool:
    """Say whether `typed` is exactly this title, either as it is stored or in a form in which it is shown."""
    shown = (title, " ".join(printable(title).split()), title_as_data(title))
    return canonical(typed.strip()) in map(canonical, shown)
