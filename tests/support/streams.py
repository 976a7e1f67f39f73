"""Any streams' rules with no daemon: a journal in memory, a clock, and the delivery of their outboxes."""

import copy

import msgspec

from cosd.protocol.chats import ChatPolicy
from cosd.protocol.errors import CosdError
from cosd.protocol.events.base import OutboxMessageAnswered
from cosd.protocol.operation import Caller, Role, parse
from cosd.protocol.ops import internal
from cosd.protocol.values import Settings
from cosd.protocol.views import Time
from cosd.rules.decisions import Context
from cosd.rules.help_broker import BrokerRules
from cosd.rules.stream import DecidedChanges, Record

OWNER = Caller(Role.OWNER)
DAEMON = Caller(Role.ACTOR, "daemon")


PLAYED_BY_THE_TEST = ("effects", "activator", "folders", "inbox")


def _plain(state):
    archive = [
        (table, key, body and msgspec.json.decode(body)) for table, key, body in state.archive.changes()
    ]
    return msgspec.json.decode(msgspec.json.encode(state)), archive


class Streams:
    """What streams share: the clock, the daemon's run, and the way to each other."""

    def __init__(self):
        self.now = Time(1_000_000.0, 0.0)
        self.run = "first"
        self.all = {}
        self.chats = ChatPolicy()
        self.broker = Simulated(BrokerRules(), self)
        self.carrying = True
        """If not, outbox messages between the streams wait for `carry`."""

    def carry(self):
        while any(stream.deliver_one() for stream in list(self.all.values())):
            pass

    def advance(self, seconds, *, asleep=False):
        self.now = Time(self.now.wall + seconds, self.now.awake + (0 if asleep else seconds))
        for stream in self.all.values():
            stream.tick()

    def restart(self):
        """The daemon dies, and the bridges live."""
        self.run += "'"
        for stream in self.all.values():
            stream.state = stream.replay()
        for stream in self.all.values():
            stream.recover()


class Simulated:
    """One stream."""

    def __init__(self, rules, streams):
        self.rules, self.streams = rules, streams
        self.state = rules.initial()
        self.journal = []
        self.defaults, self.advisor = Settings(), False
        streams.all[self.state.address] = self

    @property
    def now(self):
        return self.streams.now

    def do(self, op, caller=OWNER):
        result = self.decide(op, caller)
        if self.streams.carrying:
            self.streams.carry()
        return result

    def decide(self, op, caller):
        version = self.state.version
        try:
            return self._record(self.rules.decide(self.state, op, self.context(caller)))
        except CosdError:
            assert self.state.version == version, "a refusal must change nothing"
            raise

    def tick(self):
        if self.rules.deadlines(self.state).passed(self.now):
            self.do(internal.Tick(), DAEMON)

    def recover(self):
        self.do(internal.Recover(), DAEMON)

    def enqueued(self, kind):
        ops = ((message, parse(message.op, message.args)) for message in self.state.outbox.values())
        return [(message, op) for message, op in ops if isinstance(op, kind)]

    def settle(self, kind, answer):
        """Give the oldest effect of this kind its result, and return what was asked."""
        message, op = self.enqueued(kind)[0]
        self._settle(message, op, answer)
        self.streams.carry()
        return op

    def deliver_one(self):
        message = next(
            (
                d
                for d in self.state.outbox.values()
                if d.to not in PLAYED_BY_THE_TEST or d.op == "effects.abort"
            ),
            None,
        )
        if message is None:
            return False
        op, answer = parse(message.op, message.args), None
        if other := self.streams.all.get(message.to):
            try:
                answer = other.decide(op, DAEMON)
            except CosdError as refusal:
                answer = refusal
        self._settle(message, op, answer)
        self.delivered(message, op)
        return True

    def delivered(self, message, op):
        pass

    def snapshot(self):
        return msgspec.json.encode(self.state), copy.deepcopy(self.state.archive)

    def replay(self, snapshot=None):
        state = self.rules.initial()
        if snapshot:
            state = msgspec.json.decode(snapshot[0], type=type(state))
            state.archive = copy.deepcopy(snapshot[1])
        for _, at, event in self.journal[state.version :]:
            self.rules.apply(state, msgspec.json.decode(msgspec.json.encode(event), type=type(event)), at)
        return state

    def check_replay(self, snapshot=None):
        assert _plain(self.replay(snapshot)) == _plain(self.state)

    def events(self, kind):
        return [record.event for record in self.journal if isinstance(record.event, kind)]

    def context(self, caller=OWNER):
        return Context(caller, self.now, self.streams.run, self.defaults, self.advisor, self.streams.chats)

    def _settle(self, message, op, answer):
        self._record(event for event in [OutboxMessageAnswered(message.id)])
        self._record(self.rules.answered(self.state, op, answer, self.context(DAEMON)))

    def _record(self, decision):
        happened = []
        result = self.rules.run(self.state, decision, self.now, DecidedChanges(happened, []))
        self.journal += [
            Record(len(self.journal) + n, self.now, event) for n, event in enumerate(happened, 1)
        ]
        return result
