"""Turns an agent's permission requests into asks, and the owner's answers into verdicts for its bridge."""

from cosd.protocol import approval_text
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.bridges import RequestPermission, RetractPermission
from cosd.protocol.orders import Verdict
from cosd.protocol.previews import CallPreview
from cosd.protocol.values import Ask, AskKind
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_size, check_text
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.room_state import Room

_ENDINGS = {"yes": "allowed-once", "always": "allowed-always", "no": "rejected", "never": "rejected"}
"""Maps an option to the word for how its ask ended. An option may have a suffix after a hyphen."""


def request(room: Room, op: RequestPermission, context: Context) -> Decision[None]:
    member = room.member_for_bridge(context.caller)
    if member.round is None or member.round.id != op.round or member.round.cancelled:
        raise CosdError(Code.STALE, "The round that wanted this permission is over.")
    if not op.options or any(option.partition("-")[0] not in _ENDINGS for option in op.options):
        raise CosdError(Code.INVALID, f"The options must be among: {', '.join(_ENDINGS)}.")
    launch = member.launch
    host = launch.on.address if launch.on else ""
    arguments = check_size(op.call.arguments, "The permission request")
    text = approval_text.write(
        member.name, op.call.title, arguments, op.preview or CallPreview(), launch.cwd, host
    )
    yield asking.raise_ask(
        room,
        context,
        AskKind.APPROVAL,
        member.who,
        check_text(text, "The permission request"),
        op.options if op.preview else {word: _hedged(word, name) for word, name in op.options.items()},
        subject=op.key,
        task=member.round.task,
        arguments=arguments,
    )


def _hedged(option: str, name: str) -> str:
    """A bridge that sends no preview gives only the agent's own name for an option."""
    lasts = option.partition("-")[0] in ("always", "never")
    return approval_text.unknown_grant(option.startswith("always"), name) if lasts else name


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
