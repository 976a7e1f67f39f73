"""The base of every actor that owns a stream.

It decides on tentative state, without waiting for the disk, and lets nothing out (no reply,
refusal, read, push or owed message) until the commits that it saw are on disk.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

import msgspec
from msgspec import Struct

from ..protocol.errors import TRANSIENT, Code, CosdError
from ..protocol.events import DebtSettled, Event
from ..protocol.operation import Caller, Operation, Role, parse
from ..protocol.ops.internal import SetAlarm, Tick
from ..protocol.views import Time
from ..rules.stream import Context, Deadlines, Decision, Rules, S, earliest
from ..system.database import Append, Schedule, StoredReceipt
from .actor import Actor, Request, Services, Settlement, attempt, bug
from .courier import Courier
from .history import History
from .journal import Write, Written
from .post import Mail, Publish, envelope, notice, push_frame
from .receipts import Claim, Receipts

IDLE_SECONDS = 300
RETRY_SECONDS = 1
"""How soon a deadline is tried again after a failure."""

_encode = msgspec.json.encode
_INBOX_CHANGED = Publish("inbox", push_frame("changed", topic="inbox"))


class Later(NamedTuple):
    """A result that needs the journal, and so must wait until it holds what the state did."""

    read: Callable[[], Any]


class _Commit(Struct):
    """An append on its way to the disk, and what waits for it."""

    version: int
    receipt: StoredReceipt | None
    debt: str | None
    mail: list[Mail]
    answers: list[tuple[Request, bytes | CosdError | Later]] = []


class StreamActor(Actor, Generic[S]):
    def __init__(self, address: str, services: Services, rules: Rules[S]) -> None:
        super().__init__(address, services)
        self.rules = rules
        self.history = History(services.reader, rules, address)
        self._itself = Caller(Role.ACTOR, address)
        self._state: S | None = None
        """None until loaded, and again after a failure, when it may be ahead of the journal."""
        self._committed = 0
        self._commits: deque[_Commit] = deque()
        self._receipts = Receipts(services.reader, address)
        self._stash: deque[Request | Settlement] = deque()
        self._courier: Courier | None = None
        self._deadlines = Deadlines()
        self._schedule: Schedule | None = None
        self._alarm: Deadlines | None = None
        self._idle_at: float | None = services.clock.now().awake + IDLE_SECONDS
        self._used = False
        self._appends: list[Append] = []
        self._outgoing: list[Mail] = []
        self._changed = Publish(address, push_frame("changed", topic=address.partition("/")[0]))

    # What a subclass may override

    def prepare(self, state: S, request: Request, context: Context) -> Operation[Any]:
        """The command that the rules get. The place to add what only this machine can tell."""
        return request.op

    def decided(self, request: Request, result: Any) -> None:
        """A command was accepted, though it is not yet on disk."""

    def read(self, state: S, request: Request, now: Time) -> Any | Later:
        raise NotImplementedError(request.op.spec.name)

    def pushes(self, state: S, events: Sequence[Event]) -> list[Mail]:
        """What to push once these events are on disk."""
        return []

    def answer(self, request: Request, result: bytes | CosdError) -> list[Mail]:
        return request.answer(result)

    def publish(self, topic: str, frame: bytes) -> None:
        """Push something transient, in order with what has been decided."""
        (self._commits[-1].mail if self._commits else self._outgoing).append(Publish(topic, frame))

    # Messages

    def receive(self, message: Request | Settlement | Written | None) -> None:
        """None is a barrier, for a daemon that is stopping."""
        if isinstance(message, Written):
            self._written(message)
        elif message:
            self._stash.append(message)
        # The journal can be read again only once it has taken or refused all that was sent.
        while self._stash and (self._state or not self._commits):
            self._handle(self._stash.popleft())

    def flush(self) -> None:
        self._send_debts_and_alarm()
        appends, outgoing = self._appends, self._outgoing
        self._appends, self._outgoing = [], []
        self.services.post.send(outgoing)
        if appends:
            self.services.tell_journal(Write(appends, self.actor_ref.tell))

    def _handle(self, message: Request | Settlement) -> None:
        now, version = self.services.clock.now(), None
        if isinstance(message, Request) and isinstance(message.op, Tick):
            self._alarm = None
        try:
            state = self._state or self._load()
            if self._deadlines.passed(now):
                self._command(state, Request(Tick(), self._itself), now)
            version = state.version
            if isinstance(message, Settlement):
                self._settle(state, message, now)
            elif isinstance(message.op, Tick):
                self._ticked(state, now)
            else:
                self._used = True
                self._serve(state, message, now)
        except Exception as error:
            untouched = self._state is None or self._state.version == version
            if not (isinstance(error, CosdError) and untouched):
                what = message.op.spec.name if isinstance(message, Request) else message.id
                error, self._state = bug(self.services.home, what), None
            if isinstance(message, Request):
                self._answer_in_turn(message, error)
            elif self._courier:
                self._courier.postpone(message.id, now.awake)

    def _load(self) -> S:
        state = self.history.load()
        self._state, self._committed, self._schedule = state, state.version, None
        self._deadlines = self.rules.deadlines(state)
        self._courier = self._courier or Courier(state.version)
        return state

    def _serve(self, state: S, request: Request, now: Time) -> None:
        if request.op.spec.read:
            result = self.read(state, request, now)
            self._answer_in_turn(request, result if isinstance(result, Later) else _encode(result))
        else:
            self._command(state, request, now)

    def _command(self, state: S, request: Request, now: Time) -> None:
        claim = None if request.id is None or request.on_the_way else Claim.of(request)
        if claim and (first := self._receipts.answer_to(claim)):
            self._answer_in_turn(request, first)
            return
        context = self._context(request.caller, now)
        decision = self.rules.decide(state, self.prepare(state, request, context), context)
        events, listings, result = self.rules.run(state, decision, now)
        encoded = _encode(result)
        self.decided(request, result)
        if events:
            receipt = StoredReceipt(claim.request, claim.caller, claim.digest, encoded) if claim else None
            self._append(state, events, listings, now, receipt, None, request.op.spec.essential)
        self._answer_in_turn(request, encoded)

    def _settle(self, state: S, settlement: Settlement, now: Time) -> None:
        assert self._courier
        debt, error = state.debts.get(settlement.id), settlement.error
        if debt is None:
            return
        if error and (error.code in TRANSIENT or error.code == Code.INTERNAL):
            self._courier.postpone(debt.id, now.awake)
            return
        op = parse(debt.op, debt.args)
        answer = error or msgspec.convert(settlement.result, op.spec.result)

        def decision() -> Decision[None]:
            yield DebtSettled(debt.id)
            yield from self.rules.answered(state, op, answer, self._context(self._itself, now))

        events, listings, _ = self.rules.run(state, decision(), now)
        self._append(state, events, listings, now, None, debt.id, essential=True)

    def _ticked(self, state: S, now: Time) -> None:
        if self._idle_at is None or now.awake < self._idle_at:
            return
        idle = not (self._used or self._commits or self._stash or state.debts)
        self._idle_at, self._used = now.awake + IDLE_SECONDS, False
        if idle and self.services.stage.retire(self.address):
            self._idle_at = None

    def _context(self, caller: Caller, now: Time) -> Context:
        return Context(caller, now, self.services.run, self.services.config.current.room)

    # Commits

    def _append(
        self,
        state: S,
        events: list[Event],
        listings: Sequence[tuple[str, str, Any]],
        now: Time,
        receipt: StoredReceipt | None,
        debt: str | None,
        essential: bool,
    ) -> None:
        rows = [(self.rules.reference(event), _encode(event)) for event in events]
        self._deadlines = self.rules.deadlines(state)
        schedule = Schedule(*self._deadlines, bool(state.debts))
        append = Append(
            self.address,
            state.version - len(events),
            now,
            rows,
            receipt,
            [(kind, key, None if value is None else _encode(value)) for kind, key, value in listings],
            None if schedule == self._schedule else schedule,
            self.history.snapshot_after(state, sum(len(body) for _, body in rows)),
            essential,
        )
        mail = self.pushes(state, events)
        if listings and any(kind == "ask" for kind, _, _ in listings):
            mail.append(_INBOX_CHANGED)
        self._schedule = schedule
        self._commits.append(_Commit(state.version, receipt, debt, mail))
        if receipt:
            self._receipts.expect(receipt)
        self._appends.append(append)

    def _written(self, written: Written) -> None:
        for _ in range(written.stored):
            self._finish(self._commits.popleft(), None)
        if written.stored:
            self._outgoing.append(self._changed)
        for error in written.errors:
            self._state = None
            self._finish(self._commits.popleft(), error)

    def _finish(self, commit: _Commit, failure: CosdError | None) -> None:
        assert self._courier
        if commit.receipt:
            self._receipts.settle(commit.receipt)
        if failure is None:
            self._committed = commit.version
            self._outgoing += commit.mail
            if commit.debt:
                self._courier.forget(commit.debt)
        elif commit.debt:
            self._courier.postpone(commit.debt, self.services.clock.now().awake)
        for request, result in commit.answers:
            self._answer(request, failure or result)

    def _answer_in_turn(self, request: Request, result: bytes | CosdError | Later) -> None:
        if self._commits:
            self._commits[-1].answers.append((request, result))
        else:
            self._answer(request, result)

    def _answer(self, request: Request, result: bytes | CosdError | Later) -> None:
        if isinstance(result, Later):
            self._outgoing += attempt(self.services.home, request, result.read)
        else:
            self._outgoing += self.answer(request, result)

    # What the state owes, and when it next needs a tick

    def _send_debts_and_alarm(self) -> None:
        state, courier = self._state, self._courier
        if state is None or courier is None:
            alarm = Deadlines(awake=self.services.clock.now().awake + RETRY_SECONDS)
        else:
            if state.debts:
                awake = self.services.clock.now().awake
                for debt, again in courier.due(state.debts.values(), self._committed, awake):
                    self._outgoing.append(
                        envelope(self.address, debt.to, debt.op, debt.args, id=debt.id, again=again)
                    )
            wall, awake_due = self._deadlines
            alarm = Deadlines(wall, earliest((awake_due, courier.next_retry(), self._idle_at)))
        if alarm != self._alarm:
            self._alarm = alarm
            self._outgoing.append(notice(self.address, "timeouts", SetAlarm(*alarm)))
