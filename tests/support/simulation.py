"""A room's rules with no daemon: the test plays the owner, the members, their bridges and the clock."""

import msgspec
from msgspec.structs import replace

from cosd.protocol import events
from cosd.protocol.errors import CosdError
from cosd.protocol.operation import Caller, Role, parse
from cosd.protocol.ops import bridges, internal
from cosd.protocol.ops.messages import Answer, Say, SendMessage
from cosd.protocol.values import Cause, Launch, MemberKind, RoundResult, Settings, ToolCall
from cosd.protocol.views import Place, Presence, Time
from cosd.rules.room import orders, prompt, timeline, views
from cosd.rules.room.rules import RoomRules
from cosd.rules.room.state import Room
from cosd.rules.stream import Changes, Context, Record

OWNER = Caller(Role.OWNER)
DAEMON = Caller(Role.ACTOR, "daemon")
LAUNCH = Launch(MemberKind.ACP, "/project", ("agent",))


class Simulation:
    def __init__(self, name="demo", prefix="a"):
        self.rules = RoomRules(Place(name, "/project", prefix))
        self.state = self.rules.initial()
        self.journal = []
        self.now = Time(1_000_000.0, 0.0)
        self.run = "first"
        self.defaults = Settings()
        self.steering = False
        self.launches_work = True
        """If not, the test answers each launch and stop itself."""

    def do(self, op, caller=OWNER):
        version = self.state.version
        try:
            result = self._record(self.rules.decide(self.state, op, self._context(caller)))
        except CosdError:
            assert self.state.version == version, "a refusal must change nothing"
            raise
        self._pay_debts()
        return result

    # The owner

    def invite(self, name, by=OWNER, **details):
        return self.do(internal.Enrol(name, LAUNCH, **details), by)

    def say(self, text, **options):
        return self.do(Say(text, **options))

    def answer(self, answer, ask=None):
        return self.do(Answer((ask or self.asks[0]).code, answer))

    def set(self, **settings):
        self.defaults = replace(self.defaults, **settings)

    # Time and crashes

    def advance(self, seconds, *, asleep=False):
        self.now = Time(self.now.wall + seconds, self.now.awake + (0 if asleep else seconds))
        if self.rules.deadlines(self.state).passed(self.now):
            self.do(internal.Tick(), DAEMON)

    def restart(self):
        """The daemon dies, and the bridges live."""
        self.state, self.run = self.replay(), f"after {self.state.version} {self.run}"[:40]
        self.do(internal.Recover(), DAEMON)
        for member in list(self.state.members.values()):
            if member.presence is Presence.UP:
                self.member(member.name).attaches()

    def replay(self, snapshot=None):
        state = msgspec.json.decode(snapshot, type=Room) if snapshot else self.rules.initial()
        for _, at, event in self.journal[state.version :]:
            self.rules.apply(state, msgspec.json.decode(msgspec.json.encode(event), type=type(event)), at)
        return state

    def check_replay(self):
        assert msgspec.json.encode(self.replay()) == msgspec.json.encode(self.state)

    # Looking

    def member(self, name):
        return Seat(self, self.state.member(name).id)

    @property
    def status(self):
        return views.status(self.state, self.now)

    @property
    def asks(self):
        return self.status.asks

    @property
    def tasks(self):
        return {task.number: task.status for task in self.status.tasks}

    def events(self, kind):
        return [record.event for record in self.journal if isinstance(record.event, kind)]

    def endings(self, message):
        return [(e.member.name, e.outcome) for e in self.events(events.DeliveryEnded) if e.message == message]

    def log(self):
        return timeline.page(self.journal, 0, len(self.journal), 500, member=None, everything=True).entries

    def _context(self, caller):
        return Context(caller, self.now, self.run, self.defaults)

    def _record(self, decision):
        happened = []
        result = self.rules.run(self.state, decision, self.now, Changes(happened, []))
        self.journal += [
            Record(len(self.journal) + n, self.now, event) for n, event in enumerate(happened, 1)
        ]
        return result

    def _pay_debts(self):
        while self.state.debts:
            debt = next(iter(self.state.debts.values()))
            self._record(event for event in [events.DebtSettled(debt.id)])
            op, seat = parse(debt.op, debt.args), Seat(self, debt.to.partition("/")[2])
            if self.launches_work and isinstance(op, internal.LaunchMember):
                seat.attaches()
            elif self.launches_work and isinstance(op, internal.StopMember):
                seat.ends(Cause.STOPPED, "it was stopped")


class Seat:
    """One member, and its bridge."""

    def __init__(self, simulation, member_id):
        self._room = simulation
        self.id = member_id

    @property
    def state(self):
        return self._room.state.members.get(self.id) or self._room.state.former[self.id]

    @property
    def view(self):
        return views.member_view(self._room.state, self.state, self._room.now)

    @property
    def caller(self):
        return Caller(Role.MEMBER, self.id, self._room.state.name, evidence="you sent a member's token")

    @property
    def orders(self):
        return orders.orders_for(self._room.state, self.state)

    @property
    def letters(self):
        """Those of its running round."""
        return self.orders.round.letters if self.orders.round else ()

    @property
    def texts(self):
        return [letter.text for letter in self.letters]

    @property
    def prompt(self):
        return prompt.render(self.orders.round, None)

    def does(self, op):
        return self._room.do(op, self.caller)

    def sends(self, member, text, **options):
        return self.does(SendMessage(member, text, **options))

    def bridge_says(self, op):
        return self._room.do(op, Caller(Role.BRIDGE, self.id, self._room.state.name, self.state.epoch))

    def attaches(self):
        self.bridge_says(bridges.Attach(self._room.steering))

    def finishes(self, text="", outcome="done", **more):
        self.bridge_says(bridges.Finish(RoundResult(self.state.round.id, outcome, text, **more)))

    def fails(self, error):
        self.finishes(outcome="failed", error=error)

    def wants(self, title, arguments="{}", key="1"):
        options = {"yes": "once", "always": "for this session", "no": "reject"}
        call = ToolCall("call", title, arguments=arguments)
        self.bridge_says(bridges.RequestPermission(self.state.round.id, key, call, options))

    def ends(self, cause, detail, result=None):
        self._room.do(internal.ReportEnding(self.id, self.state.epoch, cause, detail, result), DAEMON)

    def crashes(self, result=None):
        self.ends(Cause.CRASHED, "its process is gone", result)
