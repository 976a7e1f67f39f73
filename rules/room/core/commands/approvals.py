"""Turns an agent's permission requests into asks, and the owner's answers into verdicts for its bridge."""

import re

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.bridges import RequestPermission, RetractPermission
from cosd.protocol.orders import Verdict
from cosd.protocol.values import Ask, AskKind
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_text
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.tool_arguments import describe_arguments

_ENDINGS = {"yes": "allowed-once", "always": "allowed-always", "no": "rejected", "never": "rejected"}
"""Maps an option to the word for how its ask ended. An option may have a suffix after a hyphen."""


def request(room: Room, op: RequestPermission, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    if member.round is None or member.round.id != op.round or member.round.cancelled:
        raise CosdError(Code.STALE, "The round that wanted this permission is over.")
    if not op.options or any(option.partition("-")[0] not in _ENDINGS for option in op.options):
        raise CosdError(Code.INVALID, f"The options must be among: {', '.join(_ENDINGS)}.")
    # Any other white space stays, so that it can be spelled out for the owner.
    title = re.sub(r"[ \t\r\n]+", " ", op.call.title).strip(" ")
    lines = [
        f"{member.name} wants to run: {title}",
        *describe_arguments(op.call.arguments),
        f"in {member.launch.where}",
    ]
    text = check_text("\n".join(lines), "The permission request")
    yield asking.raise_ask(
        room, context, AskKind.APPROVAL, member.who, text, op.options, subject=op.key, task=member.round.task
    )


def retract(room: Room, op: RetractPermission, context: Context) -> Decision[None]:
    """Close the ask for a permission that the agent no longer waits for."""
    is_its_approval = asking.of(room.member_for_bridge(context.caller), AskKind.APPROVAL)
    yield from asking.retire_asks(
        room, lambda ask: is_its_approval(ask) and ask.subject == op.key, "the agent no longer waits for it"
    )


def answer_approval(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    ending = _ENDINGS[choice.option.partition("-")[0]]
    yield asking.answered(ask, choice, ending)
    yield events.PermissionDecided(ask.member_id, ask.subject, Verdict(choice.option, choice.reason))
    return ending
