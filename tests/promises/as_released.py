"""This script runs with the first release's code. It prints what that release shows of some journals."""

import contextlib
import sqlite3
import sys
from pathlib import Path

import msgspec

from cosd.actors import daemon  # noqa: F401 (declares every event)
from cosd.actors.history import History
from cosd.actors.room_reads import READS
from cosd.protocol.operation import Caller, Role
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.values import Settings
from cosd.protocol.views import Place
from cosd.rules import directory, launch, threads
from cosd.rules.chat.rules import ChatRules
from cosd.rules.chief.rules import GuardRules
from cosd.rules.phone.rules import PhoneRules
from cosd.rules.room.rules import RoomRules
from cosd.rules.stream import Context
from cosd.rules.terminals.rules import TerminalRules
from cosd.system.database import Reader

RULES = {
    "rooms": lambda _: directory.DirectoryRules(),
    "room": lambda name: RoomRules(Place(name, None, "a")),
    "member": launch.LaunchRules,
    "help": lambda _: threads.BrokerRules(),
    "chats": lambda _: ChatRules(),
    "escalator": lambda _: PhoneRules(None),
    "terminals": lambda _: TerminalRules(),
    "chief": lambda _: GuardRules(),
}


def shown(path):
    reader, streams = Reader(path), {}
    context = Context(Caller(Role.OWNER), reader.last_time(), "run", Settings())
    with contextlib.closing(sqlite3.connect(path)) as db:
        addresses = [address for (address,) in db.execute("SELECT address FROM streams")]
    for address in addresses:
        kind, _, name = address.partition("/")
        history = History(reader, RULES[kind](name), address)
        state = history.load()
        streams[address] = {"asks": list(state.asks.values()), "outbox": list(state.debts)}
        if kind == "room":
            streams[address]["status"] = READS[GetStatus](state, GetStatus(), history, context)
            streams[address]["log"] = READS[GetLog](state, GetLog(everything=True), history, context).read()
    return streams


if __name__ == "__main__":
    sys.stdout.buffer.write(
        msgspec.json.encode({Path(path).stem: shown(Path(path)) for path in sys.argv[1:]})
    )
