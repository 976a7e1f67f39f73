"""Says what each option of a permission request grants, and for how long.

An option's own name often says neither: "Always allow" lasts for one conversation in one program, and is
written into a settings file by another. So each agent's quirks hold a table of what its options really do.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cosd.protocol.approval_text import ONE_CALL, REFUSAL, unknown_grant

CONVERSATION = "For this conversation"
"""Every sentence about a lasting option begins with its duration, since a button shows only the start."""
MODE = "Until its mode is changed"
FOR_GOOD = "For good"

_BY_KIND = {"allow_once": ONE_CALL, "reject_once": REFUSAL}
_PLAIN_NAME = re.compile(
    r"(?:yes|no|allow|reject|deny|cancel|approve|always)"
    r"(?:[ _,]+(?:once|allow|always|proceed|for this session))?",
    re.IGNORECASE,
)
"""Such a name adds nothing to a sentence that says what the option does."""


class OptionMeaning(NamedTuple):
    """The sentence for the options that match. Each pattern must match the whole of its field."""

    option_id: str
    sentence: str
    name: str = ".*"
    call_kind: str = ".*"


def label(meanings: Sequence[OptionMeaning], option_id: str, name: str, kind: str, call_kind: str) -> str:
    """Return cosd's sentence for an option, and then the agent's own name for it if that says more."""
    sentence = next((each.sentence for each in meanings if _fits(each, option_id, name, call_kind)), "")
    if not sentence and kind == "allow_once" and call_kind == "switch_mode":
        sentence = f"{MODE}: allow this, and the mode that it switches to"
    sentence = sentence or _BY_KIND.get(kind, "")
    if not sentence:
        return unknown_grant(kind.startswith("allow"), name)
    return sentence if _PLAIN_NAME.fullmatch(name) else f'{sentence} ("{name}")'


def _fits(meaning: OptionMeaning, option_id: str, name: str, call_kind: str) -> bool:
    pairs = ((meaning.option_id, option_id), (meaning.name, name), (meaning.call_kind, call_kind))
    return all(re.fullmatch(pattern, text, re.DOTALL) for pattern, text in pairs)
