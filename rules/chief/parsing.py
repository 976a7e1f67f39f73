"""Recognizes a yes in the owner's words, a question in a reply, and the Chief's `[[confirm]]` line."""

import re
import unicodedata
from collections.abc import Iterable

from cosd.protocol.chief import Verb
from cosd.protocol.unicode import normalize

AFFIRMATIVES = (
    "yes, yea, yeah, yep, yup, sure, ok, okay, do it, go ahead, please do, confirm, confirmed".split(", ")
)
FILLERS = "please thanks um uh and now hey".split()
LONGEST_YES = 300

_CONFIRM = re.compile(r"\[\[\s*confirm\s*:([^\n]{0,300}?)\]\]", re.IGNORECASE)
_VERDICT = re.compile(
    r"^(please )?(y|yes|yea|yeah|yep|yup|sure|ok|okay|fine|do it|run it|land it|proceed|confirm|confirmed|"
    r"allow|no|nope|deny|reject|you (may|can))\b|\b(approve[ds]?|go ahead|permission|(said|says) (yes|no))\b"
)
_NOT_PROSE = re.compile(r"```.*?(```|\Z)|`[^`\n]*`", re.DOTALL)
_ASKS = re.compile(
    r"\?(?![\w=&.:/])|[\uff1f\u061f]|\b(let me know (which|what|whether|how|where|when)|"
    r"please (confirm|clarify|specify|advise|choose|decide|tell me)|tell me (which|what|whether)|"
    r"i need (to know|you to|your))\b",
    re.IGNORECASE,
)


def is_yes(text: str, verb: Verb, label: str, name: str) -> bool:
    """Say whether a text is a plain yes.

    It must ask nothing, and must consist of affirmatives and fillers only, with at least one affirmative.
    """
    if len(text) > LONGEST_YES or any("QUESTION" in unicodedata.name(c, "") or c in "‽\u037e" for c in text):
        return False
    phrases = {_words(filler): False for filler in (*FILLERS, name)}
    phrases |= {_words(phrase): True for phrase in (*AFFIRMATIVES, label, f"{verb} it")}
    words = _words(text)
    # This maps each position that known phrases lead up to, to whether one of them was an affirmative.
    reached = {0: False}
    for start in range(len(words)):
        if start not in reached:
            continue
        for phrase, affirms in phrases.items():
            end = start + len(phrase)
            if phrase and words[start:end] == phrase:
                reached[end] = reached.get(end, False) or reached[start] or affirms
    return reached.get(len(words), False)


def sounds_like_an_answer(text: str, options: Iterable[str]) -> bool:
    """Say whether a text could be meant as the answer to an ask.

    This test is wider than `is_yes`, because it only leads to a refusal. Any single word counts, whatever its
    language.
    """
    words = _words(text)
    return len(words) == 1 or words in map(_words, options) or bool(_VERDICT.search(" ".join(words)))


def question_in(reply: str) -> str:
    """Return the last line of a reply that asks something. A `?` in code or in a URL does not count."""
    prose = _NOT_PROSE.sub(lambda code: code[0].replace("?", ""), reply)
    return next((line.strip() for line in reversed(prose.splitlines()) if _ASKS.search(line)), "")


def split_buttons(reply: str) -> tuple[str, tuple[str, ...]]:
    """Return a reply without its confirm lines, and the two labels if such a line ends the reply."""
    found = list(_CONFIRM.finditer(reply)) if "[[" in reply else []
    if not found:
        return reply, ()
    labels = tuple(" ".join(label.split()) for label in found[-1][1].split("|"))
    offered = len(labels) == 2 and all(labels) and not reply[found[-1].end() :].strip()
    return _CONFIRM.sub("", reply).replace("[[confirm", "[ [confirm").rstrip(), labels if offered else ()


def _words(text: str) -> tuple[str, ...]:
    """Split a text into words. A symbol such as a thumbs-down stays a word, so it is never ignored."""
    folded = normalize("NFKC", text).casefold()
    plain = " ".join("".join(" " if unicodedata.category(c)[0] == "P" else c for c in folded).split())
    return tuple(re.sub(r"\bany ?ways?\b", "anyway", re.sub(r"\bo k\b", "ok", plain)).split())
