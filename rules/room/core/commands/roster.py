"""Decides the commands that invite, change, remove and restore members."""

import hashlib
from collections.abc import Callable

from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.ops.internal import AddMember
from cosd.protocol.ops.roster import Join, Remove, Restore, Update
from cosd.protocol.values import OWNER, AskKind, Launch, MemberKind, Outcome, Who
from cosd.protocol.views import Invited, Joined, MemberView, Presence
from cosd.rules import names
from cosd.rules.decisions import Context, Decision
from cosd.rules.lifecycle import DeliveryState
from cosd.rules.room.core.deliveries import failures, recovery, rounds
from cosd.rules.room.core.deliveries.endings import end_delivery
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.origins import origin_of
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import status

from . import agent_settings, messages, retrying, tool_lists


def check_inviter(room: Room, context: Context) -> Member | None:
    """Return the member that is inviting, or None for the owner. Only the coordinator may invite."""
    inviter = room.calling_member(context.caller)
    if inviter and inviter.id != room.coordinator:
        raise CosdError(
            Code.FORBIDDEN,
            f"Only the owner and the coordinator may invite, and {context.caller.evidence}. "
            "Ask the coordinator.",
        )
    return inviter


def enrol(room: Room, op: AddMember, context: Context) -> Decision[Callable[[], Invited]]:
    """Add a member whose program the actor has found, and send the member its first task, if any."""
    inviter = check_inviter(room, context)
    name = check_can_add(room, op.name)
    role = _check_role(op.role)
    instructions = _check_instructions(op.instructions)
    if op.task is not None:
        messages.check_message(room, op.task, op.files)
    elif op.files:
        raise CosdError(Code.INVALID, "Files go with a message. Give a `task` too.")
    if inviter:
        origin_of(room, inviter)  # This refuses an inviter whose task was stopped.
    who = new_member(room, name, context)
    yield events.MemberInvited(
        who, inviter.who if inviter else OWNER, op.launch, role, instructions, op.guest
    )
    yield from ensure_coordinator(room)
    yield from failures.refresh_options(room)
    member = room.members[who.id]
    receipt = None
    if op.task is not None and inviter:
        receipt = yield from messages.send_from_member(
            room, inviter, [member], op.task, context, files=op.files
        )
    elif op.task is not None:
        receipt = yield from messages.send_from_owner(room, [member], op.task, context, files=op.files)
    return lambda: Invited(
        name, who.id, room.name, room.coordinator == who.id, receipt() if receipt else None
    )


def join(room: Room, op: Join, context: Context) -> Decision[Joined]:
    """Add a client's own program as a member, or reconnect the client member that has this name."""
    member = room.members.get(room.ids.get(names.canonical(op.name), ""))
    if member is None:
        who = new_member(room, check_can_add(room, op.name), context)
        yield events.MemberInvited(who, OWNER, Launch(MemberKind.CLIENT, ""), _check_role(op.role))
        yield from ensure_coordinator(room)
        yield from failures.refresh_options(room)
        member = room.members[who.id]
    elif member.launch.kind is not MemberKind.CLIENT or member.presence is not Presence.DOWN:
        raise CosdError(
            Code.CONFLICT, f"{member.name} is already running in this room. Join under another name."
        )
    yield events.LaunchOrdered(member.id, member.epoch + 1)
    return Joined(member.name, member.id, room.name, member.epoch)


def update(room: Room, op: Update, context: Context) -> Decision[Callable[[], MemberView]]:
    """Change a member. A member that cosd runs is relaunched for what its bridge cannot change."""
    member = room.member(op.member)
    name = member.name if op.name is None else _check_name_is_free(room, names.check_name(op.name), member)
    role = member.role if op.role is None else _check_role(op.role)
    instructions = member.instructions if op.instructions is None else _check_instructions(op.instructions)
    if op.cwd is not None and member.launch.worktree:
        raise CosdError(Code.CONFLICT, f"{member.name} works in its worktree. Invite another member instead.")
    if op.cwd is not None and op.cwd != member.launch.cwd and member.rounds:
        raise CosdError(
            Code.CONFLICT,
            f"{member.name} has already worked in {member.launch.cwd}, and its conversation belongs "
            "there. Invite another member for the new folder.",
        )
    change = agent_settings.check(member, op)
    moved = replace(
        member.launch,
        cwd=op.cwd or member.launch.cwd,
        variables=member.launch.variables if op.env is None else tuple(sorted(op.env)),
    )
    is_stale = moved != member.launch or op.env is not None or change.needs_relaunch(member)
    launch = change.applied_to(moved)
    yield events.MemberUpdated(
        Who(member.id, name), launch, role, instructions, member.is_launched and is_stale
    )
    yield from agent_settings.record(member, change)
    if op.name is not None:
        yield from failures.refresh_options(room)
    if op.env is not None:
        yield from asking.retire_asks(
            room, asking.of(member, AskKind.ENVIRONMENT), "it has a new environment"
        )
        yield from retrying.keys_given_back(room, member, op.env, context)
    return lambda: status.member_view(room, member, context.now)


def remove(room: Room, op: Remove, context: Context) -> Decision[Callable[[], MemberView]]:
    caller = room.calling_member(context.caller)
    member = room.member(op.member)
    if caller and (caller.id != room.coordinator or member.invited_by != caller.id):
        invited = [m.name for m in room.members.values() if m.invited_by == caller.id and not m.leaving]
        hint = f"You invited: {', '.join(invited)}." if invited and caller.id == room.coordinator else ""
        raise CosdError(
            Code.FORBIDDEN,
            f"Only the owner may remove {member.name}, and {context.caller.evidence}. The coordinator "
            f"may remove members that it invited. {hint}".rstrip(),
        )
    others = [m.name for m in room.members.values() if m is not member and not (m.guest or m.leaving)]
    if member.id == room.coordinator and others and not member.launch.session:
        raise CosdError(
            Code.CONFLICT,
            f"{member.name} is the coordinator, and others remain: {', '.join(others)}. "
            "Hand over with `cos coordinator NAME`, or remove them first.",
        )
    yield from begin_leaving(room, member, context)
    return lambda: status.member_view(room, member, context.now)


def begin_leaving(room: Room, member: Member, context: Context) -> Decision[None]:
    """End all of a member's work. The member stays on the roster until its processes are gone."""
    if member.leaving:
        return
    yield events.MemberLeaving(member.id)
    yield from rounds.begin_cancel(room, member, context)
    reason = f"{member.name} was removed from the room."
    if member.interrupted:
        yield from recovery.settle(room, member, Outcome.CANCELLED, reason, context)
    for hook in features_of(room).on_member_leaving:
        yield from hook(room, member, reason)
    for recipient in list(room.members.values()):
        for message_id, delivery in list(recipient.deliveries.items()):
            if message_id not in recipient.deliveries:  # It has ended along with its answer.
                continue
            message = room.messages[message_id]
            is_for_member = recipient is member and delivery.state is not DeliveryState.RUNNING
            is_held_from_member = (
                delivery.state is DeliveryState.HELD
                and message.sender.id == member.id
                and message.kind in messages.MEMBER_MESSAGE_KINDS
            )
            if is_for_member or is_held_from_member:
                yield from end_delivery(
                    room, recipient, message_id, Outcome.CANCELLED, context, reason=reason
                )
    is_its_ask = asking.of(member, AskKind.ENVIRONMENT, AskKind.QUESTION)
    yield from asking.retire_asks(room, is_its_ask, "the member was removed")
    yield from failures.refresh_options(room)


def finish_leaving(room: Room, member: Member) -> Decision[None]:
    """Take a member whose processes are gone off the roster."""
    yield events.MemberRemoved(member.who)
    yield from ensure_coordinator(room)


def restore(room: Room, op: Restore, context: Context) -> Decision[Callable[[], MemberView]]:
    """Bring back the latest removed member with this name, preferring one that ever ran."""
    matches = room.former_called(op.member)
    if not matches:
        removed = ", ".join(dict.fromkeys(each.name for each in room.former.values())) or "none"
        raise CosdError(
            Code.NOT_FOUND, f'No removed member is called "{op.member[:80]}". Removed members: {removed}.'
        )
    member = ([each for each in matches if each.ever_up] or matches)[-1]
    if member.launch.session:
        raise CosdError(Code.CONFLICT, f"{member.name} was a terminal of yours. `cos join` brings one in.")
    check_can_add(room, member.name)
    yield events.MemberRestored(member.who)
    restored = room.members[member.id]
    yield from failures.refresh_options(room)
    yield from ensure_coordinator(room)
    return lambda: status.member_view(room, restored, context.now)


def ensure_coordinator(room: Room) -> Decision[None]:
    """If the room has no coordinator, appoint the member that has been there longest.

    Members in terminals come last, and guests and members that are leaving are never appointed.
    """
    if room.coordinator is None:
        for member in sorted(room.members.values(), key=lambda each: bool(each.launch.session)):
            if not (member.guest or member.leaving):
                yield events.CoordinatorChanged(member.who)
                yield from tool_lists.refresh(member)
                return


def new_member(room: Room, name: str, context: Context) -> Who:
    """Return the id and name for a new member.

    The id names the member's folder in the home, so no other journal, and no copy of this one, may repeat it.
    """
    digest = hashlib.sha256(f"{context.run} {room.address} {room.version}".encode()).hexdigest()
    return Who(f"mem_{digest[:12]}", name)


def check_can_add(room: Room, name: str) -> str:
    """Return the name in its checked form, or refuse it if it is taken or the room is full."""
    if len(room.members) >= limits.MEMBERS:
        raise CosdError(
            Code.TOO_LARGE, f"A room has {limits.MEMBERS} members at most. Remove one, or use another room."
        )
    return _check_name_is_free(room, names.check_name(name))


def _check_name_is_free(room: Room, name: str, itself: Member | None = None) -> str:
    key = names.lookalike(name)
    for member in room.members.values():
        if member is not itself and names.lookalike(member.name) == key:
            raise CosdError(
                Code.CONFLICT,
                f'This room already has a member called "{member.name}". Choose another name, '
                f"or rename that one with `cos update {member.name} --name NEW`.",
            )
    return name


def _check_role(role: str) -> str:
    """Return the role as one line of visible characters."""
    visible = "".join(c if names.is_visible(c) else " " for c in role[:1000])
    return names.check_length(" ".join(visible.split()), limits.ROLE_CHARS, "The role")


def _check_instructions(instructions: str) -> str:
    return names.check_length(instructions, limits.INSTRUCTIONS_CHARS, "The instructions' text")
