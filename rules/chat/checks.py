"""Validates a chat's id, its people, its question and its response.

Users' scripts match fragments of these error messages, so their wording must not change.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from cosd.protocol import limits, times
from cosd.protocol.chats import LOCAL, Inquiry, Service
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.chats import AskChat, AskPeople
from cosd.protocol.shapes import find_name
from cosd.rules.decisions import Context
from cosd.rules.names import CONTROL, check_length, lookalike, one_line

from .masking import masked

_ID = re.compile(rf"[A-Za-z0-9_-][A-Za-z0-9_.-]{{0,{limits.CHAT_ID_CHARS - 1}}}")


def is_chat_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def check_chat_id(text: str) -> str:
    if not is_chat_id(text):
        raise invalid(
            f"Invalid chat ID {text[:140]!r}. Use 1 to {limits.CHAT_ID_CHARS} letters, digits, _, - and ., "
            "with no leading dot."
        )
    return text


def channel_called(typed: str, context: Context) -> str:
    """Return the name of the channel that a person means, or what they typed if there is no such channel."""
    return find_name(typed, context.chats.services) or typed


def service_of(channel: str, context: Context) -> Service:
    if service := context.chats.services.get(channel):
        return service
    raise CosdError(
        Code.NOT_FOUND,
        f'No channel is called "{channel[:80]}". Channels: {", ".join(context.chats.services)}. '
        "`cos channel add` sets one up.",
    )


def is_person(service: Service, person: str) -> bool:
    return len(person) <= 255 and bool(re.fullmatch(service.id_pattern, person))


def find_people(typed: Sequence[str], channel: str, service: Service) -> tuple[str, ...]:
    """Resolve typed names and ids to the people's ids, without duplicates."""
    contacts = {lookalike(name): person for name, person in service.contacts.items()}
    if len(typed) > service.most_people:
        raise CosdError(Code.TOO_LARGE, f"A group in {channel} takes {service.most_people} people at most.")
    people = [contacts.get(lookalike(each.strip().removeprefix("@")), each.strip()) for each in typed]
    for person in people:
        if not is_person(service, person):
            names = f", or a name: {', '.join(service.contacts)}" if service.contacts else ""
            raise invalid(
                f"Invalid member ID {person[:80]!r} for the channel {channel}. Use {service.id_form}{names}."
            )
    return tuple(dict.fromkeys(people))


def _check_known(typed: Sequence[str], channel: str, service: Service) -> None:
    """Refuse an unknown name without showing the form of an id, which would lead an agent to invent one."""
    listed = {lookalike(name) for name in service.contacts}
    for each in map(str.strip, typed):
        if lookalike(each.removeprefix("@")) not in listed and not is_person(service, each):
            raise invalid(
                f"Nobody is called {each[:80]!r} in the channel {channel}. The owner's config lists: "
                f"{', '.join(service.contacts) or 'nobody'}. Never guess an id: to reach someone else, "
                "ask the owner to add them under [people] in config.toml."
            )


def check_group(name: str, people: Sequence[str], channel: str, service: Service) -> None:
    """Validate a group as a chat's file holds it, where people are given by id and never by short name."""
    if not name:
        raise invalid("The group's name (CHAT_GROUP_NAME) is blank.")
    if not people:
        raise invalid(f'CHAT_MEMBERS must be a non-empty JSON array, as ["{service.id_form}"].')
    find_people(people, channel, replace(service, contacts={}))


def strangers(people: Sequence[str], channel: str, context: Context) -> list[str]:
    """Return the people whom an agent may not write to without the owner's yes.

    A local chat has none, because it reaches only the owner.
    """
    service = context.chats.services.get(channel)
    listed = service.contacts.values() if service else ()
    return [] if channel == LOCAL else [person for person in people if person not in listed]


def short_name(person: str, channel: str, context: Context) -> str:
    """Return the name under which the config lists a person, or else the person's id."""
    service = context.chats.services.get(channel)
    if service is None:
        return person
    return next((name for name, each in service.contacts.items() if each == person), person)


def group_name(name: str, service: Service) -> str:
    line = " ".join(CONTROL.sub(" ", name[:2000]).split())
    return line[: service.name_chars].rstrip()


def inquiry(op: AskChat | AskPeople, asker: str, context: Context) -> Inquiry:
    channel = channel_called(op.channel or context.chats.channel or LOCAL, context)
    service = service_of(channel, context)
    text = op.question.strip()
    if not text:
        raise invalid("The question is empty. Say what you want to know.")
    check_length(text, limits.QUESTION_CHARS, "The question")
    if isinstance(op, AskPeople):
        _check_known(op.to, channel, service)
    people = find_people(op.to, channel, service)
    if not people and channel != LOCAL:
        raise invalid(f"Name at least one person to ask. Listed: {', '.join(service.contacts) or 'nobody'}.")
    options = tuple(
        " ".join(check_length(each, limits.OPTION_CHARS, "An option").split()) for each in op.options
    )
    if (
        len(options) > limits.CHAT_OPTIONS
        or not all(options)
        or len(set(map(lookalike, options))) < len(options)
    ):
        raise invalid(f"Offer up to {limits.CHAT_OPTIONS} options, each with a text of its own.")
    given = op.name if isinstance(op, AskChat) else None
    name = group_name(given or one_line(masked(text), service.name_chars), service) or "A question"
    return Inquiry(channel, people, name, text, options, times.deadline(op.expires, context.now.wall), asker)


def check_response(content: str) -> None:
    if not content.strip():
        raise invalid("CHAT_RESPONSE is blank. Give the answer's text.")
    if len(content) > limits.RESPONSE_CHARS:
        raise CosdError(
            Code.TOO_LARGE,
            f"CHAT_RESPONSE too long: {len(content):,} characters, of {limits.RESPONSE_CHARS:,} at most.",
        )


def invalid(sentence: str) -> CosdError:
    return CosdError(Code.INVALID, sentence)
