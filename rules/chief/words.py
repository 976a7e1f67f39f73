"""The owner's plain words, and the line with which the Chief offers two buttons."""

import re
import unicodedata

from ...protocol.chief import Verb

AFFIRMATIVES = (
    "yes, yea, yeah, yep, yup, sure, ok, okay, do it, go ahead, please do, confirm, confirmed".split(", ")
)
FILLERS = "please thanks um uh and now hey".split()
LONGEST_YES = 300

_CONFIRM = re.compile(r"\[\[\s*confirm\s*:([^\n]{0,300}?)\]\]", re.IGNORECASE)


def is_yes(text: str, verb: Verb, label: str, name: str) -> bool:
    """Only if it asks nothing, and is all affirmatives and fillers, with at least one affirmative."""
    if len(text) > LONGEST_YES or any("QUESTION" in unicodedata.name(c, "") or c in "‽\u037e" for c in text):
        return False
    phrases = {_words(filler): False for filler in (*FILLERS, name)}
    phrases |= {_words(phrase): True for phrase in (*AFFIRMATIVES, label, f"{verb} it")}
    words = _words(text)
    reached = {0: False}
    """Each position up to which the words make sense, and whether an affirmative lies before it."""
    for start in range(len(words)):
        for phrase, affirms in phrases.items() if start in reached else ():
            if phrase and words[start : (end := start + len(phrase))] == phrase:
                reached[end] = reached.get(end, False) or reached[start] or affirms
    return reached.get(len(words), False)


def split_buttons(reply: str) -> tuple[str, tuple[str, ...]]:
    """The reply without any confirm line; and the two labels, if it ends with one."""
    found = list(_CONFIRM.finditer(reply)) if "[[" in reply else []
    if not found:
        return reply, ()
    labels = tuple(" ".join(label.split()) for label in found[-1][1].split("|"))
    offered = len(labels) == 2 and all(labels) and not reply[found[-1].end() :].strip()
    return _CONFIRM.sub("", reply).replace("[[confirm", "[ [confirm").rstrip(), labels if offered else ()


def _words(text: str) -> tuple[str, ...]:
    """A symbol, such as a thumb that points down, stays a word, and so is no filler."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    plain = " ".join("".join(" " if unicodedata.category(c)[0] == "P" else c for c in folded).split())
    return tuple(re.sub(r"\bany ?ways?\b", "anyway", re.sub(r"\bo k\b", "ok", plain)).split())
