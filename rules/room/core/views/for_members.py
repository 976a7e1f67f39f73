"""Hides from a member what other members gave to their tools, since a command or a file may hold a secret.

A tool call's title often repeats its command, and an approval quotes the whole call, so both are hidden too.
The owner and the Chief see everything.
"""

import re
from typing import TypeVar

from msgspec.structs import replace

from cosd.protocol.chief import ROOM
from cosd.protocol.events.base import AskRaised
from cosd.protocol.events.room import ToolCalled
from cosd.protocol.operation import Caller, Role
from cosd.protocol.values import Ask, AskKind
from cosd.protocol.views import Progress, RoomStatus
from cosd.rules.stream import Record

V = TypeVar("V", RoomStatus, Progress)

HIDDEN = "(hidden)"

_TOOL_NAME = re.compile(r"[A-Za-z_]{1,40}(?=:?\s|$)")
_QUOTING_A_CALL = (AskKind.APPROVAL, AskKind.TERMINAL)


def record_for(reader: Caller, record: Record) -> Record:
    """Return a stored event as this reader may see it in the timeline."""
    event = record.event
    if isinstance(event, ToolCalled) and _is_hidden_from(reader, event.member.id):
        call = replace(event.call, title=_tool_name(event.call.title), arguments="")
        return record._replace(event=replace(event, call=call))
    if isinstance(event, AskRaised):
        return record._replace(event=replace(event, ask=ask_for(reader, event.ask)))
    return record


def ask_for(reader: Caller, ask: Ask) -> Ask:
    """Return an ask as this reader may see it. An agent may put the command into an option's label too."""
    if ask.kind in _QUOTING_A_CALL and _is_hidden_from(reader, ask.member_id):
        return replace(ask, text=f"{ask.member} wants to run: {HIDDEN}", labels=ask.options, arguments="")
    return ask


def with_asks_for(reader: Caller, view: V) -> V:
    return replace(view, asks=tuple(ask_for(reader, ask) for ask in view.asks))


def _is_hidden_from(reader: Caller, author: str) -> bool:
    is_an_agent = reader.role in (Role.MEMBER, Role.SESSION)
    return is_an_agent and reader.room != ROOM and author not in (reader.id, reader.session)


def _tool_name(title: str) -> str:
    """Keep a title's first word if it is a plain word, as a tool's name is."""
    name = _TOOL_NAME.match(title)
    if name is None:
        return HIDDEN
    return title if name[0] == title else f"{name[0]} {HIDDEN}"
