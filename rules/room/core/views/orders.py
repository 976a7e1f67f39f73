"""Derives a member's orders from the room's state. The orders say what the bridge should be doing."""

from msgspec.structs import replace

from cosd.protocol.offers import AgentSettings
from cosd.protocol.orders import (
    Briefing,
    Continued,
    Letter,
    OpenWork,
    Orders,
    OwnerWords,
    RoundOrder,
    SettingsOrder,
)
from cosd.protocol.values import MemberKind, MessageKind
from cosd.protocol.views import Presence
from cosd.rules.room.core.model import branches, waits
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member, RunningRound
from cosd.rules.room.core.model.room_state import Room

from . import file_lists, open_work


def orders_for(room: Room, member: Member) -> Orders:
    round_ = member.round
    stopping = member.presence is Presence.STOPPING
    if round_ is None:
        return Orders(exit=stopping, park=member.parked, settings=_settings(member))
    letters = tuple(_letter(room, member, message) for message in round_.messages)
    plan = headline(room) if member.id == room.coordinator else ""
    return Orders(
        RoundOrder(
            round_.id,
            letters,
            briefing_for(room, member),
            tuple(round_.news),
            round_.resumed,
            plan,
            _words(room, member, round_),
            _continued(room, member, round_),
            _still_open(room, member, round_),
            command=round_.command,
            resets=member.launch.resets,
            open_work=_open_work(room, member, round_),
        ),
        cancel=round_.cancelled,
        steers=tuple(_letter(room, member, message) for message in round_.offered),
        verdicts=round_.verdicts,
        exit=stopping,
        settings=_settings(member),
    )


def headline(room: Room) -> str:
    """Return what the features tell the coordinator in each round."""
    return " ".join(filter(None, (hook(room) for hook in features_of(room).headline)))


def briefing_for(room: Room, member: Member) -> Briefing:
    """Return what the member should know of its room. A prompt repeats only the parts that changed."""
    coordinator = room.members[room.coordinator].name if room.coordinator else ""
    others = {m.name: m.role for m in room.members.values() if m is not member and not m.leaving}
    return Briefing(
        room.name,
        member.name,
        member.role,
        member.instructions,
        coordinator,
        others,
        room.goal,
        branches.current(room, member),
    )


def _settings(member: Member) -> SettingsOrder | None:
    launch, choices = member.launch, member.choices
    if not choices.adjustable:
        return None
    return SettingsOrder(
        choices.revision,
        AgentSettings(launch.model, launch.effort, launch.mode),
        choices.granted_mode,
        tuple(choices.fallback),
        tuple(each for each in choices.ever_changed if getattr(launch, each) is None),
        tuple(grant.digest for grant in choices.grants if grant.digest),
        choices.options,
    )


def _words(room: Room, member: Member, round_: RunningRound) -> tuple[OwnerWords, ...]:
    """Return the owner's words that go with the round, marking those that the member has read before."""
    if not round_.words:
        return ()
    already_read = room.tasks[room.messages[round_.messages[-1]].task].words_read.get(member.id, ())
    return tuple(replace(each, is_known=each.id in already_read) for each in round_.words)


def _continued(room: Room, member: Member, round_: RunningRound) -> tuple[Continued, ...]:
    """Return the waiting deliveries that the round's messages continue."""
    if not member.waiting:
        return ()
    work = dict.fromkeys(room.messages[each].continues for each in round_.messages)
    return tuple(
        Continued(_letter(room, member, each), waits.describe(room, member, each))
        for each in work
        if each in member.waiting
    )


def _still_open(room: Room, member: Member, round_: RunningRound) -> tuple[OpenWork, ...]:
    """For a message of the owner's, return the member's work in that task which still waits."""
    main = room.messages[round_.messages[-1]]
    if main.kind is not MessageKind.MESSAGE:
        return ()
    in_task = (each for each in member.waiting if room.messages[each].task == main.task)
    return tuple(OpenWork(each, names) for each in in_task if (names := waits.describe(room, member, each)))


def _open_work(room: Room, member: Member, round_: RunningRound) -> tuple[str, ...]:
    """Only the bridge knows whether its agent needs these paragraphs, so every round has them."""
    if member.launch.kind is not MemberKind.ACP:
        return ()
    continued = {room.messages[each].continues for each in round_.messages}
    return open_work.paragraphs(room, member, continued, lambda each: _letter(room, member, each))


def _letter(room: Room, member: Member, message_id: str) -> Letter:
    message = room.messages[message_id]
    letter = Letter(
        message.id,
        room.name_of(message.sender),
        message.kind,
        message.text,
        message.task,
        message.in_reply_to,
        message.note,
        message.outcome,
        message.about,
        message.trust,
        message.continues,
        message.asked,
        message.changes,
        files=message.files,
    )
    return letter if member.takes_files or member.launch.session else file_lists.in_text(letter)
