"""Recognizes the usual mistakes that models make with the tools, and gives the hint that corrects each.

A new tool needs nothing here, unless models misuse it in a way that its refusal cannot explain.
"""

import contextlib
import difflib
import re
from typing import Any

from cosd.protocol.chief import ROOM
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Audience
from cosd.protocol.ops.catalogue import TOOLS
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.ops.messages import Read, SendMessage
from cosd.protocol.ops.roster import GetMember, GetStatus
from cosd.protocol.values import OWNER
from cosd.protocol.views import MemberView
from cosd.rules.quoting import inert

from .audience import audience_of, own_view
from .schemas import EVERYONE, offered_to

POLLING = (
    "[cosd] Nothing is new since you made this same call. Reports and answers reach you only after your "
    "turn has ended, so end it now. Your work stays open, and they will wake you."
)

_MISTAKES = (Code.INVALID, Code.NOT_FOUND, Code.CONFLICT, Code.FORBIDDEN)
_JUST_REPLY = (
    "To answer whoever gave you a message in this room, end your turn with the answer as your reply."
)
_OUT_OF_TURN = {
    "room_help_reply": _JUST_REPLY,
    "room_help_ask": "To ask a member of this room, use room_message. For the owner, use ask_user_question.",
}
_ADDRESSEES = {"room_help": ("session", "room", "member"), "chat_ask": ("to", "people")}
"""These are the arguments that name the addressee, for each tool that reaches beyond the room."""

_DURATION = re.compile(r"\b[0-9][0-9.]{0,20} ?(s|m|min|h|d|seconds?|minutes?|hours?|days?)\b")


class PollingDetector:
    """Notices a member that reads the same thing twice in one round, and learns nothing."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[str, Read, str]] = {}

    def repeats(self, client: Client, op: Read, text: str) -> bool:
        member = own_view(client)
        if member is None or member.round is None:
            return False
        # How long each member has been working changes by itself, and is no news.
        seen = (member.round, op, _DURATION.sub("", text))
        before = self._last.get(member.id)
        self._last[member.id] = seen
        return seen == before


def after_delegating(client: Client, op: SendMessage) -> str:
    """Warn a member that delegates to its own delegator, which is often a misplaced reply."""
    with contextlib.suppress(CosdError):
        recipient = client.call(GetMember(op.member.strip().removeprefix("@")))
        if recipient.waits_for and (sender := own_view(client)) and sender.name in recipient.waits_for:
            return (
                f"{recipient.name} is waiting for your report, and this message is not it. That is fine for "
                "a question. When the work is done, give the result as your reply, with no tool."
            )
    return ""


def no_such_tool(client: Client, name: str) -> str:
    names = list(offered_to(_audience_and_members(client)[0]))
    close = difflib.get_close_matches(name[:80], names, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    return f"No tool is called {name[:80]}. Tools: {', '.join(names)}.{guess}"


def after_refusal(client: Client, name: str, arguments: dict[str, Any], refusal: CosdError) -> str:
    """Say what to do instead, where the refusal itself cannot know. The hint may be empty."""
    if refusal.code not in _MISTAKES:
        return ""
    audience, members = _audience_and_members(client)
    if not members:
        return ""
    hint = _not_offered(name, audience, members) or _wrong_addressee(name, arguments, members)
    if name == "room_message" and refusal.message.startswith("No member"):
        hint = _unknown_recipient(arguments, audience, members)
    if not hint and refusal.code == Code.CONFLICT:
        hint = _OUT_OF_TURN.get(name, "")
    return inert(f"[cosd] {hint}") if hint else ""


def _audience_and_members(client: Client) -> tuple[Audience, tuple[MemberView, ...]]:
    """Return the caller's audience, and the members of its room unless that is the Chief's room."""
    try:
        identity = client.call(WhoAmI())
        if identity.room == ROOM:
            return Audience.CHIEF, ()
        members = client.call(GetStatus()).members if identity.room else ()
    except CosdError:
        return EVERYONE, ()
    return next((audience_of(each) for each in members if each.id == identity.member), EVERYONE), members


def _not_offered(name: str, audience: Audience, members: tuple[MemberView, ...]) -> str:
    offered = TOOLS[name].spec.offered
    if offered & audience:
        return ""
    if Audience.WORKTREE in offered:
        return (
            "You have no worktree: your changes are already in the shared folder. Report them in your reply."
        )
    coordinator = next((each.name for each in members if each.coordinator), None)
    if Audience.COORDINATOR in offered and coordinator:
        return (
            f"{name} is for the coordinator, {coordinator}, so do not call it again. Say what you need in "
            f'your reply, or ask with room_message(member="{coordinator}").'
        )
    return ""


def _unknown_recipient(arguments: dict[str, Any], audience: Audience, members: tuple[MemberView, ...]) -> str:
    typed = str(arguments.get("member", "")).strip().removeprefix("@").lower()
    if typed in ("user", "human", "person"):
        return "Put what the owner should know in your reply, or ask with ask_user_question."
    if re.search(r"[,\s]", typed):
        return "Name one member in each call."
    if difflib.get_close_matches(typed[:80], [each.name.lower() for each in members]):
        return ""  # a misspelling, which the refusal's list of members mends
    if Audience.COORDINATOR in audience:
        return "To bring in a new member, use room_invite."
    return next((f"The coordinator is {each.name}." for each in members if each.coordinator), "")


def _wrong_addressee(name: str, arguments: dict[str, Any], members: tuple[MemberView, ...]) -> str:
    values = [arguments.get(key) for key in _ADDRESSEES.get(name, ())]
    if name == "room_help" and any(values[:2]):
        del values[2]  # it names a member of that other room
    typed: list[Any] = []
    for value in values:
        typed += value if isinstance(value, list) else [value]
    names = {each.strip().removeprefix("@") for each in typed if isinstance(each, str)}
    if OWNER.name in names:
        return "To ask the owner, use ask_user_question."
    for member in members:
        if member.name in names:
            return f'{member.name} is a member of this room: use room_message(member="{member.name}").'
    return ""
