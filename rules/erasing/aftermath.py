"""Works out which of a stream's open work is touched when a text is forgotten."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

import msgspec

from cosd.protocol import addresses
from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskRaised, Event
from cosd.protocol.ops.erasing import ChangedMessage
from cosd.protocol.values import MemberKind, MemberState
from cosd.protocol.views import Presence
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views.orders import briefing_for, orders_for
from cosd.rules.room.features import erasures
from cosd.rules.stream import Record, Stream

from .forgetting import Forgetting, forgettable_line
from .scrubbing import Scrubber

_CLOSING_THEIR_ASKS = (addresses.TERMINALS, addresses.CHIEF_GUARD)
"""Besides rooms, these streams ask for the owner's consent. A chat only asks a question."""
_NAMED = 10


class RoundOutput(NamedTuple):
    """This is what the members' files show of their rounds. A member's id and a round's id name each."""

    with_the_text: Collection[tuple[str, str]]
    logs_with_the_text: Collection[str]
    """The text is in the log of these members' bridges, which has an ACP agent's stderr."""
    is_on_disk: Callable[[str, str], bool]


class Aftermath:
    def __init__(
        self,
        state: Stream,
        changes: Iterable[tuple[Record, Record]],
        wanted: Forgetting,
        output: RoundOutput,
    ) -> None:
        """`state` is from before the removal, and `changes` has each changed event before and after it."""
        self._state = state
        self._finder = wanted.finder
        self._room = room = state if isinstance(state, Room) else None
        self._latest_change_by: dict[str, int] = {}
        messages = []
        asks = []
        is_changed = False
        self.changed_messages: list[ChangedMessage] = []
        named = (wanted.message.room, wanted.message.id) if wanted.message else None
        for before, after in changes:
            version, old, new = before.version, before.event, after.event
            is_other = room and (room.name, f"m{version}") != named
            if room and is_other and forgettable_line(before) != forgettable_line(after):
                self.changed_messages.append(ChangedMessage(room.name, f"m{version}"))
            is_changed = True
            self._latest_change_by[_author(old)] = version
            if isinstance(old, events.MessageSent) and isinstance(new, events.MessageSent):
                is_same = (old.message.text, old.message.files) == (new.message.text, new.message.files)
                messages += [] if is_same else [old.message.id]
            elif isinstance(old, AskRaised) and old.ask.code in state.asks:
                asks.append(old.ask.code)
        failed = {w.message.id for each in room.failures.values() for w in each.work} if room else set()
        self.messages = tuple(each for each in messages if room and (each in room.messages or each in failed))
        self.asks = tuple(asks) if room or state.address in _CLOSING_THEIR_ASKS else ()
        members = room.members.values() if room and wanted.texts else ()
        running = [member for member in members if member.presence is not Presence.DOWN]
        self._holders = [member for member in running if self._holds_the_text(member, output)]
        self._unseen = [
            each.name for each in running if each not in self._holders and _is_unseen(each, output)
        ]
        self.must_be_told = bool(self.asks or self._holders or (room and is_changed))
        self.bridges = [member for member in self._holders if member.is_launched and not member.launch.on]
        """The bridges of these members have the text in memory, and could write it again."""

    def sentences(self) -> Iterator[str]:
        """Say what follows from the removal, for the owner."""
        room = self._room
        closed = [code for code in self.asks if not room or erasures.is_refused(self._state.asks[code])]
        if closed:
            yield f"These asks change, and are closed without a yes: {_listed(closed)}."
        if room is None:
            return
        open_messages = filter(None, map(room.messages.get, self.messages))
        if cancelled := [each.id for each in open_messages if erasures.to_cancel(room, each)]:
            yield f"In {room.name}, the work on these messages is cancelled: {_listed(cancelled)}."
        for member in self._holders:
            if member in self.bridges:
                during = ", in the middle of its round" if member.round else ""
                yield f"{member.name} has the text in memory, so its processes are ended{during}."
            elif member.round:
                yield f"{member.name} has the text and may repeat it. If it does, forget the text again."
        if self._unseen:
            yield (
                f"In {room.name}, cosd cannot see the output of these members' running rounds: "
                f"{_listed(self._unseen)}. If the text may be in it, run this again when they have ended."
            )
        for member in room.members.values():
            if self._is_in(member.launch):
                yield f"{member.name}'s command loses the text. To give it another, invite it anew."
        if self._is_in(room.overrides):
            yield f"A command in the settings of {room.name} loses the text. `cos set` shows them."

    def _holds_the_text(self, member: Member, output: RoundOutput) -> bool:
        assert self._room
        if self._is_in((member.launch, briefing_for(self._room, member))):
            return True
        if member.launch.kind is MemberKind.ACP and member.id in output.logs_with_the_text:
            return True  # The bridge would quote the end of the agent's stderr if the agent died.
        round_ = member.round
        return round_ is not None and (
            (member.id, round_.id) in output.with_the_text
            or self._latest_change_by.get(member.id, 0) > int(round_.id[1:])
            or self._is_in(orders_for(self._room, member))
        )

    def _is_in(self, value: object) -> bool:
        scrubber = Scrubber(self._finder)
        scrubber.encoded(msgspec.json.encode(value))
        return scrubber.count > 0


def _is_unseen(member: Member, output: RoundOutput) -> bool:
    """A terminal's turn also counts, though it may be no round, since cosd records how the turn ends."""
    if member.round:
        return not output.is_on_disk(member.id, member.round.id)
    return member.terminal.state is MemberState.ACTIVE


def _author(event: Event) -> str:
    """Return the id of the member whose words an event holds, or an empty string."""
    if isinstance(event, events.ToolCalled | events.Remarked):
        return event.member.id
    if isinstance(event, events.MessageSent):
        return event.message.sender.id
    return event.ask.member_id if isinstance(event, AskRaised) else ""


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more
