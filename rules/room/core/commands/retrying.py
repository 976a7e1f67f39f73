"""Carries out the owner's answer to a failure: retry the work, give it to another member, or dismiss it."""

from collections.abc import Mapping

from msgspec.structs import replace

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import room as events
from cosd.protocol.values import OWNER, Ask, MessageKind
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import lookalike
from cosd.rules.room.core.deliveries import failures, lost_logins
from cosd.rules.room.core.deliveries.admission import admit
from cosd.rules.room.core.deliveries.failures import DISMISS, GIVE, RETRY, is_still_wanted
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import FailedWork, Room

from . import messages


def answer(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    if choice.option == DISMISS:
        yield asking.answered(ask, choice, "dismissed")
        return "dismissed"
    failure = room.failures[ask.code]
    work = [each for each in failure.work if is_still_wanted(room, each)]
    other = None if choice.option == RETRY else _member_named(room, choice.option.removeprefix(GIVE))
    if other and not work:
        raise CosdError(Code.CONFLICT, f"No failed work waits under {ask.code}. Answer retry or dismiss.")
    targets = [other or failures.member_for_retry(room, each.member) for each in work]
    if work and not any(targets):
        name = work[0].member.name
        raise CosdError(
            Code.CONFLICT,
            f"{name} is no longer in this room. Bring it back with `cos restore {name}` or `cos invite`, "
            'and then retry. Or answer "give NAME".',
        )
    for each in work:
        messages.check_message(room, each.message.text or "-")
    ending = f"given to {other.name}" if other else "retried"
    for each, target in zip(work, targets, strict=True):
        if target is None:
            reason = "It could not run then, and has been removed since."
            yield from failures.ask_separately(room, ask.code, each, reason, context)
    yield asking.answered(ask, choice, ending)
    for each, target in zip(work, targets, strict=True):
        if target:
            yield from _send_again(room, each, target, context)
    for member in filter(None, map(room.members.get, failure.members)):
        # Only a new launch reads the login shell again, which may have a lost key by now.
        if (member.trouble or lost_logins.keys_of(ask)) and not (other or member.leaving):
            yield events.MemberUpdated(
                member.who, member.launch, member.role, member.instructions, relaunch=True
            )
    return ending


def keys_given_back(room: Room, member: Member, env: Mapping[str, str], context: Context) -> Decision[None]:
    """Retry the work that failed for a lost login, if the member's new environment has a lost key."""
    ask = lost_logins.open_ask(room, member)
    if ask and any(name in env for name in lost_logins.keys_of(ask)):
        yield from answer(room, ask, Choice(RETRY, ""), context)


def _send_again(room: Room, work: FailedWork, target: Member, context: Context) -> Decision[None]:
    """Send failed work as a new message in the same task, and warn that part of it may have been done."""
    old = work.message
    note = "" if old.kind is MessageKind.MESSAGE else old.note
    again = replace(old, id=room.next_id(), to=(target.who,), hop=1, note=note, continues="")
    if old.sender.id == OWNER.id:
        yield events.MessageSent(again)
    else:
        yield from admit(room, again, context)
    yield events.WorkRetried(old.task, old.id, work.member, target.who)
    before = "You" if target.id == work.member.id else room.name_of(work.member)
    yield events.MemberTold(
        target.id,
        f"{again.id} repeats {old.id}. {before} had failed at it, and may have done part of it: check "
        "that first. room_read shows what was reported.",
    )


def _member_named(room: Room, name: str) -> Member:
    wanted = lookalike(name.removeprefix("@"))
    for member in room.members.values():
        if lookalike(member.name) == wanted and not member.leaving:
            return member
    raise room.no_member(name)
