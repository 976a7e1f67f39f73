"""Works out which of a stream's open work is touched when a text is forgotten."""

from collections.abc import Collection, Iterable, Iterator

import msgspec

from cosd.protocol import addresses
from cosd.protocol.events import room as events
from cosd.protocol.events.base import AskRaised, Event
from cosd.protocol.views import Presence
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views.orders import briefing_for, orders_for
from cosd.rules.room.features import erasures
from cosd.rules.stream import Record, Stream

from .forgetting import Forgetting
from .scrubbing import Scrubber

_CLOSING_THEIR_ASKS = (addresses.TERMINALS, addresses.CHIEF_GUARD)
"""Besides rooms, these streams ask for the owner's consent. A chat only asks a question."""
_NAMED = 10


class Aftermath:
    def __init__(
        self,
        state: Stream,
        changes: Iterable[tuple[Record, Record]],
        wanted: Forgetting,
        rounds_with_output: Collection[tuple[str, str]],
    ) -> None:
        """`state` is from before the removal, and `changes` has each changed event before and after it."""
        self._state = state
        self._finder = wanted.finder
        self._room = room = state if isinstance(state, Room) else None
        self._latest_change_by: dict[str, int] = {}
        messages = []
        asks = []
        is_changed = False
        for (version, _, old), (_, _, new) in changes:
            is_changed = True
            self._latest_change_by[_author(old)] = version
            if isinstance(old, events.MessageSent) and isinstance(new, events.MessageSent):
                messages += [old.message.id] if old.message.text != new.message.text else []
            elif isinstance(old, AskRaised) and old.ask.code in state.asks:
                asks.append(old.ask.code)
        failed = {w.message.id for each in room.failures.values() for w in each.work} if room else set()
        self.messages = tuple(each for each in messages if room and (each in room.messages or each in failed))
        self.asks = tuple(asks) if room or state.address in _CLOSING_THEIR_ASKS else ()
        self.must_be_told = bool(self.asks or (room and is_changed))
        self._holders = [
            member
            for member in (room.members.values() if room and wanted.texts else ())
            if member.presence is not Presence.DOWN and self._holds_the_text(member, rounds_with_output)
        ]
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
        for member in room.members.values():
            if self._is_in(member.launch):
                yield f"{member.name}'s command loses the text. To give it another, invite it anew."
        if self._is_in(room.overrides):
            yield f"A command in the settings of {room.name} loses the text. `cos set` shows them."

    def _holds_the_text(self, member: Member, rounds_with_output: Collection[tuple[str, str]]) -> bool:
        assert self._room
        if self._is_in((member.launch, briefing_for(self._room, member))):
            return True
        round_ = member.round
        return round_ is not None and (
            (member.id, round_.id) in rounds_with_output
            or self._latest_change_by.get(member.id, 0) > int(round_.id[1:])
            or self._is_in(orders_for(self._room, member))
        )

    def _is_in(self, value: object) -> bool:
        scrubber = Scrubber(self._finder)
        scrubber.encoded(msgspec.json.encode(value))
        return scrubber.count > 0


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
