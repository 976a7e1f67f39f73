"""This module finds a stream's rules from its address, so that it can be replayed without its actor."""

from collections.abc import Callable
from typing import Any, NoReturn

from cosd.protocol import addresses
from cosd.protocol.views import Place
from cosd.rules.chat.rules import ChatRules
from cosd.rules.chief.rules import GuardRules
from cosd.rules.directory import DirectoryRules
from cosd.rules.escalation.rules import EscalationRules
from cosd.rules.help_broker import BrokerRules
from cosd.rules.incidents import IncidentRules
from cosd.rules.launch import LaunchRules
from cosd.rules.room.rules import RoomRules
from cosd.rules.stream import Rules
from cosd.rules.terminals.rules import TerminalRules


def _no_daemon() -> NoReturn:
    raise AssertionError("A replay decides nothing, so it never looks at the daemon.")


_SINGLE_STREAMS: dict[str, Callable[[], Rules[Any]]] = {
    addresses.ROOM_DISPATCHER: DirectoryRules,
    addresses.HELP_BROKER: BrokerRules,
    addresses.CHAT_STORE: ChatRules,
    addresses.ESCALATOR: lambda: EscalationRules(_no_daemon),
    addresses.TERMINALS: TerminalRules,
    addresses.CHIEF_GUARD: GuardRules,
    addresses.INCIDENTS: IncidentRules,
}


def rules_for_replay(address: str, place_of: Callable[[str], Place]) -> Rules[Any]:
    """Return a stream's rules. `place_of` gives a room's entry in the directory."""
    kind, name = addresses.kind_of(address), addresses.name_of(address)
    if kind == addresses.ROOM_KIND:
        return RoomRules(place_of(name))
    return LaunchRules(name) if kind == addresses.MEMBER_KIND else _SINGLE_STREAMS[kind]()
