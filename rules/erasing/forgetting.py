"""Works out what `cos forget` looks for, and takes it out of an event.

A text is removed wherever it occurs. So is a message, if its text is distinctive. The copies of any message
are also found through the ids that link them, which is the only way for a message such as `ok`.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.erasing import check_message_id
from cosd.protocol.values import AskKind, MessageKind, Value
from cosd.rules.chat.masking import secrets_in
from cosd.rules.names import check_text, one_line
from cosd.rules.room.core.model.feature import JournalReader, TimelineLine
from cosd.rules.room.core.model.message_ids import no_message, number_up_to
from cosd.rules.room.core.views.timeline import CONVERSATION
from cosd.rules.room.features.review.events import CommentNoted, CommentOpened, CommentResolved, CommentsSent
from cosd.rules.room.registry import FEATURES
from cosd.rules.stream import Record

from .attachments import without_names
from .matching import SHORTEST, Finder, is_distinctive
from .scrubbing import FORGOTTEN, Scrubber, blank

ONLY_LINKED_COPIES = (
    "The message is too short or too common to be told from other text, so the same words stay elsewhere. "
    "`cos forget --text -` removes a text wherever it occurs."
)

_FORGETTABLE = frozenset({*CONVERSATION, "tool", "text"})
_REVIEW_NOTES = (CommentOpened, CommentNoted, CommentResolved)
_OWN_WORDS = frozenset({"text", "error", "note", "title", "arguments"})
_QUOTED_WORDS = frozenset({"text"})
_KEYS_IN_EVERY_FORM = 20
"""Each of these slows the search. A message's further secrets are removed only where they stand whole."""
_NEARBY = 16
"""The events of one decision about a message are within this many versions of each other."""


class ForgottenMessage(Value, frozen=True):
    room: str
    id: str
    text: str
    copies: tuple[int, ...]
    """These events hold the message: as it was sent, sent again, or passed on in a report."""
    replies: tuple[int, ...] = ()
    """These events hold the replies to the message, which may quote it."""
    rounds: tuple[tuple[str, str], ...] = ()
    """The message is the reply of these rounds. Each is a member's id and a round's id."""
    card: str = ""
    """The message answers the question card with this code."""
    files: tuple[str, ...] = ()
    """These are the ids of the files that are attached to the message."""
    call: tuple[str, str] | None = None
    """The message is a tool call. These are its member's id and the call's own id."""


class Forgetting(Value, frozen=True, dict=True):
    texts: tuple[str, ...] = ()
    """No copy of these may remain, so they must not be part of the journal's structure."""
    parts: tuple[str, ...] = ()
    """These lines and words of the text are also removed where they stand alone."""
    message: ForgottenMessage | None = None
    keys: tuple[str, ...] = ()
    """These parts of a message look like secrets, and are removed in every form that a text is."""

    @functools.cached_property
    def essential(self) -> Finder:
        return Finder(self.texts)

    @functools.cached_property
    def finder(self) -> Finder:
        return Finder(self.texts + self.keys, self.parts) if self.keys or self.parts else self.essential


def of_text(given: str) -> Forgetting:
    """White space around the text is no part of it, so `echo` and a saved file give the same text."""
    text = check_text(given, "The text").replace("\r\n", "\n").strip() if given.strip() else ""
    if len(text) < SHORTEST or text in FORGOTTEN:
        problem = "is part of the mark that replaces it" if len(text) >= SHORTEST else "is too short"
        raise CosdError(
            Code.INVALID,
            f"The text {problem}, so nothing was removed. Give at least {SHORTEST} characters that occur "
            "nowhere else, or a message's id, as `cos forget m12`.",
        )
    lines = text.splitlines()
    return Forgetting((text,), _distinctive(lines) if len(lines) > 1 else ())


def of_message(room: str, typed: str, journal: JournalReader, last: int) -> Forgetting:
    check_message_id(typed)
    version = number_up_to(last, typed)
    record = journal.at(version)
    line = forgettable_line(record)
    if line is None:
        raise no_message(typed)
    about_the_task = journal.referring(line.task, last) if line.task else []
    links = list(_links(about_the_task, journal))
    copies = _linked({version}, links)
    copies |= _review_notes_in(copies, journal, last)
    ids = {f"m{each}" for each in copies}
    replies = {
        int(event.reply[1:])
        for _, _, event in about_the_task
        if isinstance(event, events.DeliveryEnded | events.DeliveryWaiting)
        and event.message in ids
        and event.reply
    }
    held = [journal.at(each).event for each in sorted(copies)]
    rounds = [event for event in held if isinstance(event, events.RoundEnded)]
    # A report begins with cosd's own words, as an error does. Those also stand in unrelated events.
    said = [rounds[0].text, rounds[0].error.partition(": ")[2]] if rounds else [line.text]
    if line.kind == "tool":
        said.append(line.detail)
    if isinstance(record.event, _REVIEW_NOTES):
        said = []  # The log's line has cosd's words around the note.
    notes = [event.text for event in held if isinstance(event, _REVIEW_NOTES)]
    said += [*notes, *map(one_line, notes)]  # A list of comments repeats the start of each.
    sent = record.event.message if isinstance(record.event, events.MessageSent) else None
    message = ForgottenMessage(
        room,
        f"m{version}",
        said[0].strip(),
        tuple(sorted(copies)),
        tuple(sorted(_linked(replies, links))),
        tuple((event.member.id, event.round) for event in rounds),
        sent.about if sent and sent.kind is MessageKind.CARD_ANSWER else "",
        files=tuple(file.id for file in line.files),
        call=(line.sender.id, line.call) if line.kind == "tool" else None,
    )
    keys = _distinctive(key for text in said for key in secrets_in(text))
    return Forgetting(_distinctive(said), keys[_KEYS_IN_EVERY_FORM:], message, keys[:_KEYS_IN_EVERY_FORM])


def forgettable_line(record: Record) -> TimelineLine | None:
    """Return a room's event as the log shows it, if it is a message, reply, remark, comment or tool call."""
    line = FEATURES.line_of(record)
    return line if line and (line.kind in _FORGETTABLE or isinstance(record.event, _REVIEW_NOTES)) else None


def _review_notes_in(messages: set[int], journal: JournalReader, last: int) -> set[int]:
    """Return the events of the review comments and answers that these messages repeat."""
    ids = {f"m{version}" for version in messages}
    nearby = (each.event for at in messages for each in journal.between(at, min(at + _NEARBY, last)))
    sent = (event for event in nearby if isinstance(event, CommentsSent) and event.message in ids)
    return {int(note[1:]) for event in sent for note in event.notes}


def _distinctive(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for each in map(str.strip, texts) if is_distinctive(each)))


def _links(about_a_task: Iterable[Record], journal: JournalReader) -> Iterator[set[int]]:
    """Yield pairs of events with the same words: a reply and its report, or a message and its retry."""
    for version, _, event in about_a_task:
        if isinstance(event, events.DeliveryEnded) and event.reply and event.reported:
            for later, _, sent in journal.between(version + 1, version + _NEARBY):
                if isinstance(sent, events.MessageSent) and sent.message.in_reply_to == event.message:
                    yield {int(event.reply[1:]), later}
                    break
        elif isinstance(event, events.WorkRetried):
            for earlier, _, sent in journal.between(max(version - _NEARBY, 1), version, backwards=True):
                if isinstance(sent, events.MessageSent):
                    yield {int(event.message[1:]), earlier}
                    break


def _linked(versions: set[int], links: list[set[int]]) -> set[int]:
    found = set(versions)
    while more := {each for link in links if link & found for each in link} - found:
        found |= more
    return found


class Forgetter:
    """Takes what is to be forgotten out of events, and out of other documents. `count` grows as it does."""

    def __init__(self, wanted: Forgetting) -> None:
        self._scrubber = Scrubber(wanted.finder, wanted.essential)
        self._message = message = wanted.message
        self._ids = {f"m{version}" for version in message.copies} if message else set()
        links = [*self._ids, message.card] if message and message.card else self._ids
        self._mention = re.compile(rf"\b(?:{'|'.join(links)})\b")
        self._blanked = 0

    @property
    def count(self) -> int:
        return self._scrubber.count + self._blanked

    def document(self, body: bytes) -> bytes:
        return self._scrubber.encoded(body)

    def event(self, address: str, version: int, body: bytes) -> bytes:
        message = self._message
        if message and address == addresses.room(message.room):
            is_linked = version in message.copies or version in message.replies
            if is_linked or self._mention.search(body.decode()):
                before = self._blanked
                changed = self._without_message(message, version, msgspec.json.decode(body))
                body = msgspec.json.encode(changed) if self._blanked > before else body
        if message and any(file_id.encode() in body for file_id in message.files):
            before = self._blanked
            changed = without_names(msgspec.json.decode(body), message.files, self._whole)
            body = msgspec.json.encode(changed) if self._blanked > before else body
        return self.document(body)

    def _without_message(self, message: ForgottenMessage, version: int, event: dict[str, Any]) -> Any:
        sent, ask = event.get("message"), event.get("ask")
        if version in message.copies:
            return blank(event, _OWN_WORDS, self._whole)
        if event.get("reply") in self._ids:
            return blank(event, frozenset({"text", "reason"}), self._whole)
        if message.card and event.get("code") == message.card:
            return blank(event, frozenset({"answer"}), self._whole)
        if (
            isinstance(sent, dict)
            and sent["kind"] == MessageKind.REPORT
            and sent.get("in_reply_to") in self._ids
        ):
            event = blank(event, frozenset({"asked", "note"}), self._whole)
        if version in message.replies:
            return blank(event, _QUOTED_WORDS, functools.partial(self._quotations, r"(?<!\w){}(?!\w)"))
        if ask and ask["kind"] != AskKind.APPROVAL:  # The rest of an ask is in cosd's own words.
            return blank(event, _QUOTED_WORDS, functools.partial(self._quotations, "(?m)(?:^|(?<=: )){}$"))
        return event

    def _whole(self, text: str) -> str:
        self._blanked += text != FORGOTTEN
        return FORGOTTEN

    def _quotations(self, pattern: str, text: str) -> str:
        """Replace a message that is not distinctive where this pattern has it, at `{}`."""
        assert self._message
        said = self._message.text
        if not said or is_distinctive(said) or said in FORGOTTEN:
            return text
        text, found = re.subn(pattern.format(re.escape(said)), FORGOTTEN, text)
        self._blanked += found
        return text
