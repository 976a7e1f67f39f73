"""A message of the owner's that begins with one of the agent's own commands gets a round to itself.

Such a round takes no news and no reports, which stay for the next round, and it is never steered. Until an
agent has announced its commands, any message that looks like a command gets such a round. The bridge then
waits for the announcement, and sends the message as text if it is no command after all.
"""

from collections.abc import Sequence

from cosd.protocol.values import MemberKind, Message, MessageKind, Trust
from cosd.protocol.views import Presence
from cosd.rules import agent_commands
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room


def is_command(room: Room, member: Member, message: Message) -> bool:
    """Return whether a message is to be passed to the member's agent as a command."""
    # In the Chief's room, a button sends words that the Chief wrote.
    is_the_owners = message.kind is MessageKind.MESSAGE and (
        message.trust is Trust.TYPED or not room.is_chiefs
    )
    return is_the_owners and not message.files and would_run(member, message.text)


def would_run(member: Member, text: str) -> bool:
    """Return whether the owner's text is, or may be, a command of the member's."""
    if member.launch.kind is not MemberKind.ACP or not agent_commands.typed_name(text):
        return False
    if member.offer and member.offer.commands:
        return agent_commands.is_announced(text, member.offer.commands) or agent_commands.is_clear(text)
    return agent_commands.looks_like_command(text)


def has_older_bridge(member: Member) -> bool:
    """Return whether the member's bridge may be of a release that knows neither commands nor resets.

    A later bridge reports what its agent offers before it attaches.
    """
    return member.launch.kind is MemberKind.ACP and member.presence is Presence.UP and member.offer is None


def misses(recipients: Sequence[Member], message: Message) -> str:
    """Return what the owner is told about a text that looks like a command, but goes as text."""
    text = message.text
    if not agent_commands.looks_like_command(text):
        return ""
    if message.files and any(would_run(member, text) for member in recipients):
        return "A command takes no files, so this went as text. Send the files first, and then the command."
    missed = [
        agent_commands.describe_miss(text, member.name, member.offer.commands)
        for member in recipients
        if member.launch.kind is MemberKind.ACP and member.offer and not would_run(member, text)
    ]
    missed += [
        f"{member.name} is a terminal, so this went as text. Type its commands there."
        for member in recipients
        if member.launch.session
    ]
    return " ".join(missed[:3])


def ran_in_round(room: Room, member: Member) -> bool:
    """Return whether the member's round ran a command, and did not send its message as text after all."""
    assert member.round
    message = room.messages.get(member.round.messages[-1])
    if not (member.round.command and message):
        return False
    commands = member.offer.commands if member.offer else ()
    return agent_commands.is_announced(message.text, commands) or agent_commands.is_clear(message.text)
