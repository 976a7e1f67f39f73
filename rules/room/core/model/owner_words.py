"""The owner's words in a task are the request, and the owner's later messages and answers.

Every member that works on the task reads them word for word, whatever its delegator passed on. `record`,
`forget` and `replace_edited` change the state, so only event handlers call them.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from cosd.protocol.events.room import MessageEdited
from cosd.protocol.orders import OwnerWords
from cosd.protocol.values import Message, MessageKind
from cosd.rules.quoting import abridged

from .members import Member
from .room_state import Room
from .task import Task

WORDS_CHARS = 32_000
"""A longer message keeps only its beginning and its end. room_read has the whole text."""
LATER_WORDS_KEPT = 20
"""A task keeps its first entry, and this many of the latest."""


def record(task: Task, message: Message) -> None:
    """Add a message of the owner's to the task's words."""
    is_answer = message.kind is MessageKind.CARD_ANSWER
    text = abridged(message.text, WORDS_CHARS, message.id)
    if (is_answer and not message.asked) or not text:
        return
    if task.words and not is_answer and any(each.text == text and not each.question for each in task.words):
        return  # A retry says nothing new.
    to = ", ".join(who.name for who in message.to[:10])
    is_request = not (task.words or is_answer)
    task.words.append(OwnerWords(message.id, text, to, message.asked, is_request))
    if len(task.words) > 1 + LATER_WORDS_KEPT:
        del task.words[1]


def forget(task: Task, message: str) -> None:
    """Drop a message that the owner has taken back."""
    task.words = [each for each in task.words if each.id != message]


def replace_edited(task: Task, edit: MessageEdited) -> None:
    """Move the new text of an edited message to the position of the old text."""
    words = {each.id: each for each in task.words}
    if edit.message in words and edit.replacement in words:
        words[edit.message] = replace(words.pop(edit.replacement), is_request=words[edit.message].is_request)
        task.words = list(words.values())


def for_round(room: Room, member: Member, messages: Sequence[str]) -> tuple[str, ...]:
    """Return the ids of the words that go into the prompt of a round with these messages.

    Words are left out if they are still on their way to the member as a delivery, or if the round's messages
    or its work have the same text.
    """
    main = room.messages[messages[-1]]
    work = room.work_of(member, main.id)
    return tuple(
        each.id
        for each in room.tasks[main.task].words
        if (each.id not in member.deliveries or each.id in member.waiting)
        and not any(room.messages[other].text == each.text for other in (*messages, work))
    )
