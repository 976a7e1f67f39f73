"""The base class of every actor that owns a stream of events.

The actor decides on tentative state, without waiting for the disk. It sends nothing (no reply, refusal,
read result, push or outbox message) until the commits on which that depends are on disk.
"""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic

import msgspec

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.errors import TRANSIENT, Code, CosdError
from cosd.protocol.events.base import Event, OutboxMessageAnswered
from cosd.protocol.incidents import DEADLINES, LOAD
from cosd.protocol.operation import Caller, Operation, Role, parse
from cosd.protocol.ops.channels import Reevaluate
from cosd.protocol.ops.internal import Recover, SetAlarm, Tick
from cosd.protocol.ops.supervision import ResumeStream, StreamRestarted
from cosd.protocol.views import Time
from cosd.rules.decisions import Context, Decision
from cosd.rules.dispatch import DeferredRead, Handlers
from cosd.rules.stream import Deadlines, ProjectionKind, Rules, S, earliest
from cosd.system.storage.database import Append

from .actor import Actor, Request, Services, reply_with, report_bug
from .bus_queue import INBOX_CHANGED, ActorResponse, BusMessage, Publish, notice, push_frame
from .commit import Commit, CommitKind, CommitQueue, Result, commit_kind
from .event_store import EventStore
from .failures import StreamFailures
from .idempotency import IdempotencyKey, IdempotencyStore
from .journal import Write, WriteResult
from .lookups import LookUp, LookupQueue
from .outbox import Outbox
from .supervisor import JOURNAL, JournalRestarted

IDLE_SECONDS = 300
"""An actor that has had nothing to do for this long is unloaded."""

_encode = msgspec.json.encode

_SLOW_READS = ThreadPoolExecutor(2, "slow read")

_Message = Request | ActorResponse

_OWN_OPERATIONS = Handlers["StreamActor[Any]", [Any, Time], None]()
"""The runtime serves these operations for every stream. The rules never see them."""


class StreamActor(Actor, Generic[S]):
    writes_journal = True

    def __init__(self, address: Address, services: Services, rules: Rules[S]) -> None:
        super().__init__(address, services)
        self.rules = rules
        self.event_store = EventStore(services.reader, rules, address)
        self.itself = Caller(Role.ACTOR, address)
        self._state: S | None = None
        """None until it is loaded, and again after a failure, when it may be ahead of the journal."""
        self._unhandled: deque[_Message] = deque()
        self._idempotency = IdempotencyStore(services.reader, address)
        self._lookups = LookupQueue(self.coroutines)
        self._draft = Commit(0)
        self._commits = CommitQueue(address, rules, self.event_store, self._write)
        self._outbox: Outbox | None = None
        self._failures = StreamFailures(address, services.projections, services.unloadable, self.send)
        self._deadlines = Deadlines()
        self._alarm: Deadlines | None = None
        self._idle_check_at: float | None = services.clock.now().awake + IDLE_SECONDS
        self._used_since_idle_check = False
        self._outgoing: list[BusMessage] = []
        self._changed = Publish(address, push_frame("changed", topic=addresses.kind_of(address)))

    # What a subclass may override, in the order in which a request passes through

    def read(self, state: S, request: Request, context: Context) -> Any | DeferredRead[Any]:
        """Return the result of an operation that changes nothing."""
        raise NotImplementedError(request.op.spec.name)

    def look_up(self, state: S, request: Request, context: Context) -> LookUp[S]:
        """Return the function that prepares a command. An override may be `async`, to await other actors.

        `state` and `context` are out of date after an `await`. The returned function gets fresh ones.
        """
        return self.prepare

    def prepare(self, state: S, request: Request, context: Context) -> Operation[Any]:
        """Return the command that the rules get, with any facts that only this machine can supply."""
        return request.op

    def decided(self, request: Request, result: Any) -> None:
        """React to a command that was accepted. It is not yet on disk."""

    def pushes(self, state: S, events: Sequence[Event]) -> list[BusMessage]:
        """Return what to push once these events are on disk."""
        return []

    def pushes_after_restart(self, state: S) -> list[BusMessage]:
        """Return all that an actor that has died may have failed to push."""
        return self.pushes(state, ())

    def answer(self, request: Request, result: bytes | CosdError) -> list[BusMessage]:
        """Return the reply to a request whose commit has ended, or call `reply_later` and return nothing."""
        return request.answer(result)

    def has_work(self, state: S) -> bool:
        """Return whether the actor should stay loaded although it is idle."""
        return False

    def has_ended(self, state: S) -> bool:
        """Return whether no more messages are expected, so that the actor is unloaded at once."""
        return False

    # What a subclass may use

    def context(self, caller: Caller, now: Time) -> Context:
        config = self.services.config.current
        return Context(
            caller,
            now,
            self.services.run,
            config.room,
            config.advisor is not None,
            config.chat_policy,
            config.sessions,
            config.chief,
            self.services.clock.utc_offset(now),
        )

    @property
    def tentative_state(self) -> S | None:
        """The state, if it is loaded. Its latest events may not be on disk yet."""
        return self._state

    @property
    def committed_state(self) -> S | None:
        """The state, if it is loaded and all of it is on disk."""
        return None if self._commits.pending else self._state

    def publish(self, topic: str, frame: bytes) -> None:
        """Push something that is not stored, in order with what has been decided."""
        self._draft.pushes.append(Publish(topic, frame))

    def send(self, messages: Sequence[BusMessage]) -> None:
        """Send messages at the end of the current batch. They do not wait for any commit."""
        self._outgoing += messages

    # Handling messages

    def on_receive(self, message: list[_Message] | _Message | WriteResult | JournalRestarted | None) -> None:
        """Handle a batch of messages, or the Journal's report. A stopping daemon sends None as a barrier."""
        if isinstance(message, WriteResult):
            self._finish(self._commits.pending.popleft(), message.error)
        elif isinstance(message, JournalRestarted):
            if self._commits.pending:
                raise RuntimeError("The Journal died before it reported on this actor's commits.")
        elif isinstance(message, list):
            self._unhandled += message
        elif message:
            self._unhandled.append(message)
        is_idle = False
        if self._unhandled:
            now = self.services.clock.now()
            self._work(now)
            is_idle = self._has_idled(now)
        state = self._state
        retires = state is not None and (is_idle or self.has_ended(state)) and not self._is_busy(state)
        if retires:
            self._idle_check_at = None
        self._send_outbox_and_alarm()
        self.coroutines.on_batch_end()
        outgoing, self._outgoing = self._outgoing, []
        self.services.bus_queue.send(outgoing)
        # This comes last, so that the actor's final alarm cannot overtake the first of its successor.
        if retires and not self.services.supervisor.retire(self.address):
            self._idle_check_at = self.services.clock.now().awake + IDLE_SECONDS

    def _work(self, now: Time) -> None:
        ticked = False
        # The state can be loaded again only once the Journal has stored or refused all that it was sent.
        while self._unhandled and (self._state or not self._commits.pending):
            state = self._state or self._try_to_load(now)
            if isinstance(state, CosdError):
                message = self._unhandled.popleft()
                self._fail(message, state)
                if self._outbox and isinstance(message, ActorResponse) and self._outbox.sent(message.id):
                    self._outbox.retry_later(message.id, now.awake)
                continue
            if not ticked and self._deadlines.passed(now):
                ticked = True
                self._unhandled.appendleft(Request(Tick(), self.itself))
            self._handle_group(state, now)

    def _try_to_load(self, now: Time) -> S | CosdError:
        """Load the state, or return why that cannot be done. A stream that is set aside is not tried."""
        first = self._unhandled[0]
        if isinstance(first, Request) and first.op == ResumeStream(LOAD):
            self._failures.loading.reset()
        if self._failures.loading.set_aside:
            return self._failures.loading.set_aside
        try:
            state = self.event_store.load()
            self._deadlines = self.rules.deadlines(state)
        except Exception as error:
            return self._failures.load_failed(error, self._as_refusal(error, self.address), now.awake)
        self._state = state
        self._commits.reset(state.version)
        self._outbox = self._outbox or Outbox(self.address, state.version)
        if self._failures.loaded(state.outbox):
            self._unhandled.append(Request(Recover(), self.itself))
        return state

    def _handle_group(self, state: S, now: Time) -> None:
        """Handle the next messages that are of one `CommitKind`, and commit their changes together."""
        kind = commit_kind(self._unhandled[0])
        taken: list[_Message] = []
        draft = self._draft = Commit(state.version)
        try:
            while self._unhandled and commit_kind(self._unhandled[0]) is kind:
                message = self._unhandled.popleft()
                taken.append(message)
                if isinstance(message, Request):
                    self._handle_request(state, message, now)
                elif self.coroutines.on_response(message):
                    self._unhandled.extendleft(reversed(self._lookups.take_ready()))
                else:
                    self._handle_outbox_response(state, message, now)
            self._commit(state, draft, now, kind)
            self._failures.handled(self._deadlines, now)
        except Exception as error:
            # The state may be half changed, so the other messages are handled again on a fresh one.
            self._state = None
            self._idempotency.finish(draft.receipts)
            failed = taken.pop()
            name = failed.op.spec.name if isinstance(failed, Request) else failed.id
            refusal = self._as_refusal(error, name)
            self._count_failure(failed, refusal, now)
            self._fail(failed, refusal)
            self._unhandled.extendleft(reversed(taken))

    def _handle_request(self, state: S, request: Request, now: Time) -> None:
        kind = type(request.op)
        if kind is Tick:
            self._alarm = None
            if not self._failures.may_tick(now.awake):
                return
        else:
            self._used_since_idle_check = True
        if kind in _OWN_OPERATIONS:
            _OWN_OPERATIONS(self, request.op, state, now)
            return
        version = state.version
        result: Result | None
        try:
            if request.op.spec.read:
                value = self.read(state, request, self.context(request.caller, now))
                result = value if isinstance(value, DeferredRead) else _encode(value)
            else:
                result = self._run_command(state, request, now)
        except CosdError as refusal:
            if state.version != version:
                raise AssertionError("A refusal came after an event.") from refusal
            if kind is Tick:  # The deadline still stands, so the next tick must not come at once.
                raise
            result = refusal
        if result is not None:
            self._draft.answers.append((request, result))

    @_OWN_OPERATIONS.on(ResumeStream)
    def _resume(self, op: ResumeStream, state: S, now: Time) -> None:
        assert self._outbox
        if op.part == DEADLINES:
            self._failures.ticking.reset()
        elif op.give_up:
            self._unhandled.appendleft(self._outbox.give_up(op.part))
        else:
            self._outbox.resume(op.part, now.awake)

    @_OWN_OPERATIONS.on(StreamRestarted)
    def _restarted(self, op: StreamRestarted, state: S, now: Time) -> None:
        self._draft.pushes += [*self.pushes_after_restart(state), self._changed, *self._inbox_pushes()]

    def _run_command(self, state: S, request: Request, now: Time) -> Result | None:
        """Return the command's result, or None if the command has to wait for a lookup."""
        key = None if request.id is None or request.opens_room else IdempotencyKey.of(request)
        if key and (first_result := self._idempotency.result_for(key)):
            return first_result
        context = self.context(request.caller, now)
        prepare = request.looked_up or self._lookups.start(request, self.look_up(state, request, context))
        if prepare is None or isinstance(prepare, CosdError):
            return prepare
        version = state.version
        decision = self.rules.decide(state, prepare(state, request, context), context)
        result = self.rules.run(state, decision, now, self._draft.changes)
        encoded = _encode(result)
        self.decided(request, result)
        if key and state.version != version:
            self._draft.receipts.append(self._idempotency.begin(key, encoded))
        return encoded

    def _handle_outbox_response(self, state: S, response: ActorResponse, now: Time) -> None:
        assert self._outbox
        message = state.outbox.get(response.id)
        if message is None:  # The rules have withdrawn the message.
            self._outbox.forget(response.id)
            return
        error = response.error
        if error and (error.code in TRANSIENT or error.code == Code.INTERNAL):
            self._failures.message_failed(self._outbox, message, error, now.awake)
            return
        # If the rules fail even on the news that the owner gave the message up, it ends without them.
        tells_rules = self._outbox.times_given_up(message.id) <= 1

        def decision() -> Decision[None]:
            yield OutboxMessageAnswered(message.id)
            if tells_rules:
                op = parse(message.op, message.args)
                answer = error or msgspec.convert(response.result, op.spec.result)
                yield from self.rules.answered(state, op, answer, self.context(self.itself, now))

        self.rules.run(state, decision(), now, self._draft.changes)
        self._draft.answered_outbox_ids.append(message.id)

    # Failing

    def _as_refusal(self, error: Exception, what: str) -> CosdError:
        return error if isinstance(error, CosdError) else report_bug(self.services.home, what)

    def _count_failure(self, message: _Message, error: CosdError, now: Time) -> None:
        """Note that the rules have failed on something that would otherwise be tried again for ever."""
        assert self._outbox
        if isinstance(message, Request):
            if type(message.op) is Tick:
                self._failures.tick_failed(error, now.awake)
        elif self._outbox.times_given_up(message.id) == 1:
            self._unhandled.appendleft(self._outbox.give_up(message.id))
        elif sent := self._outbox.sent(message.id):
            self._failures.message_failed(self._outbox, sent, error, now.awake)

    def _fail(self, message: _Message, error: CosdError) -> None:
        if isinstance(message, Request):
            self.send(self.answer(message, error))
            self._alarm = None
        elif self.coroutines.on_response(message):  # The command that waited for this must get its answer.
            self._unhandled.extendleft(reversed(self._lookups.take_ready()))

    # Committing

    def _commit(self, state: S, draft: Commit, now: Time, kind: CommitKind) -> None:
        pending = self._commits.pending
        if draft.changes.events:
            self._deadlines = self.rules.deadlines(state)
            self._add_pushes(state, draft)
            self._commits.write(draft, state, self._deadlines, now, kind)
        elif pending:  # The draft changes nothing, but it saw events that are not on disk yet.
            pending[-1].pushes += draft.pushes
            pending[-1].answers += draft.answers
        else:
            self._finish(draft, None)

    def _add_pushes(self, state: S, draft: Commit) -> None:
        draft.pushes += [*self.pushes(state, draft.changes.events), self._changed]
        if any(row.kind is ProjectionKind.ASK for row in draft.changes.projection_rows):
            draft.pushes += self._inbox_pushes()

    def _inbox_pushes(self) -> list[BusMessage]:
        if self.services.config.current.escalate:
            return [INBOX_CHANGED, notice(self.address, addresses.ESCALATOR, Reevaluate())]
        return [INBOX_CHANGED]

    def _write(self, append: Append) -> None:
        """Send a write. If the Journal is down, this actor hears `JournalRestarted` instead of a result."""
        self.services.supervisor.tell(JOURNAL, Write(append, self.actor_ref.tell))

    def _finish(self, commit: Commit, failure: CosdError | None) -> None:
        """Send what waited for a commit. If the commit failed, every request in it gets the failure."""
        assert self._outbox
        self._idempotency.finish(commit.receipts)
        if failure:
            self._state = None
            self._failures.committing.failed(self.services.clock.now().awake)
            for message_id in commit.answered_outbox_ids:
                self._outbox.retry_later(message_id, self.services.clock.now().awake)
        else:
            self._commits.committed_version = commit.version
            if commit.changes.events:
                self._failures.committed(self.tentative_state)
            self._outgoing += commit.pushes
            if commit.snapshot and self._state:
                self.event_store.snapshot_stored(self._state, commit.snapshot)
            for message_id in commit.answered_outbox_ids:
                self._outbox.forget(message_id)
        for request, result in commit.answers:
            result = failure or result
            if isinstance(result, DeferredRead) and result.is_slow:
                _SLOW_READS.submit(self._serve_slow_read, request, result)
            elif isinstance(result, DeferredRead):
                self._outgoing += reply_with(self.services.home, request, result.read)
            else:
                self._outgoing += self.answer(request, result)

    def _serve_slow_read(self, request: Request, read: DeferredRead[Any]) -> None:
        """This runs on another thread, so that the stream goes on meanwhile."""
        self.services.bus_queue.send(reply_with(self.services.home, request, read.read))

    # After each batch

    def _send_outbox_and_alarm(self) -> None:
        state, outbox = self._state, self._outbox
        if state is None or outbox is None:
            alarm = Deadlines(awake=self._failures.next_load(self.services.clock.now().awake))
        else:
            if state.outbox:
                awake = self.services.clock.now().awake
                self._outgoing += outbox.take_due(
                    state.outbox.values(), self._commits.committed_version, awake
                )
            wall_due, awake_due = self._failures.postponed(self._deadlines)
            alarm = Deadlines(wall_due, earliest((awake_due, outbox.next_retry(), self._idle_check_at)))
        if alarm != self._alarm:
            self._alarm = alarm
            self._outgoing.append(notice(self.address, addresses.TIMEOUT_WATCHER, SetAlarm(*alarm)))

    def _has_idled(self, now: Time) -> bool:
        """Return whether a whole period has just ended in which nothing but ticks came."""
        if self._idle_check_at is None or now.awake < self._idle_check_at:
            return False
        was_used = self._used_since_idle_check
        self._idle_check_at = now.awake + IDLE_SECONDS
        self._used_since_idle_check = False
        return not was_used

    def _is_busy(self, state: S) -> bool:
        is_waiting = self._commits.pending or self._unhandled or self.coroutines
        return bool(is_waiting or state.outbox or self.has_work(state))
