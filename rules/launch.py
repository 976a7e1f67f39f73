"""The rules of a Member actor, which supervises one member's process.

They cover its launch, its liveness, the back-off after a crash, and its end. The room orders each launch, and
is told of exactly one ending for that launch.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import launch as events
from cosd.protocol.events.base import Event
from cosd.protocol.operation import Operation
from cosd.protocol.ops import internal
from cosd.protocol.ops.bridges import Leave
from cosd.protocol.values import Cause, Launch, MemberKind, Placement, Process
from cosd.protocol.views import Time

from .decisions import Context, Decision
from .dispatch import CommandHandlers, EventHandlers, ResponseHandlers
from .lifecycle import LAUNCH, Phase
from .stream import Deadlines, ProjectionKind, ProjectionRow, Rules, Stream

CONNECT_SECONDS = 60
"""A live bridge that stays unconnected for this long counts as hung.

If the bridge is on another machine, the owner is asked instead.
"""

BACK_OFF_SECONDS = (0, 0, 1, 2, 4)
"""The wait before a launch is indexed by the number of crashes in a row. After one more, cosd gives up."""

STABLE_SECONDS = 60
"""A launch that has lived this long resets the count of crashes."""

_LIVE = (Phase.AWAITED, Phase.CONNECTED)


class RunningLaunch(Struct, frozen=True):
    """The projection row of a launch that has not ended."""

    room: str
    epoch: int
    process: Process | None
    adopted: bool
    """The process is a client's own program. cosd did not start it, and so never signals it."""
    on: str | None = None


class LaunchState(Stream):
    member: str
    room: str = ""
    epoch: int = 0
    """The room numbers a member's launches, so that a message about an earlier launch can be ignored."""
    launch: Launch | None = None
    phase: Phase = Phase.IDLE
    process: Process | None = None
    began: float = 0
    due: float | None = None
    crashes: int = 0
    cause: Cause = Cause.CRASHED
    """The launch ends with this cause if its process turns out to be gone."""
    detail: str = ""
    lost: bool = False
    """The room has been told that the member's machine is out of reach."""
    lost_for_long: bool = False

    @property
    def on(self) -> Placement | None:
        return self.launch.on if self.launch else None

    @property
    def adopted(self) -> bool:
        return self.launch is not None and self.launch.kind is MemberKind.CLIENT


COMMANDS = CommandHandlers[LaunchState]()
RESPONSES = ResponseHandlers[LaunchState]()
EVOLVE = EventHandlers[LaunchState]()


class LaunchRules(Rules[LaunchState]):
    state_type = LaunchState

    def __init__(self, member: str) -> None:
        self._member = member

    def initial(self) -> LaunchState:
        return LaunchState(self._member, address=addresses.member(self._member))

    def decide(self, state: LaunchState, op: Operation[Any], context: Context) -> Decision[None]:
        yield from COMMANDS(state, op, context)

    def evolve(self, state: LaunchState, event: Event, at: Time) -> None:
        EVOLVE(state, event, at)

    def answered(
        self, state: LaunchState, op: Operation[Any], answer: object, context: Context
    ) -> Decision[None]:
        return RESPONSES(state, op, answer, context)

    def deadlines(self, state: LaunchState) -> Deadlines:
        return Deadlines(awake=state.due)

    def projection_rows(self, state: LaunchState, event: Event) -> Iterable[ProjectionRow]:
        if isinstance(event, events.LaunchBegan | events.BridgeSpawned | events.BridgeGreeted):
            process = None if state.on else state.process
            address = state.on.address if state.on else None
            running = RunningLaunch(state.room, state.epoch, process, state.adopted, address)
            yield ProjectionRow(ProjectionKind.LAUNCH, state.member, running)
        elif isinstance(event, events.LaunchEnded):
            yield ProjectionRow(ProjectionKind.LAUNCH, state.member, None)


@COMMANDS.on(internal.LaunchMember)
def _launch(state: LaunchState, op: internal.LaunchMember, context: Context) -> Decision[None]:
    if op.epoch <= state.epoch:
        return
    if state.phase is not Phase.IDLE:
        raise CosdError(Code.UNAVAILABLE, "The launch before this one has not ended yet.")
    if op.launch.kind is MemberKind.CLIENT:
        yield events.LaunchBegan(op.room, op.epoch, op.launch)
        yield events.BridgeMissed(Cause.VANISHED)
    elif wait := BACK_OFF_SECONDS[state.crashes]:
        yield events.LaunchBegan(op.room, op.epoch, op.launch, context.now.awake + wait)
    else:
        yield events.LaunchBegan(op.room, op.epoch, op.launch)
        yield events.SpawnOrdered()


@COMMANDS.on(internal.Greet)
def _greet(state: LaunchState, op: internal.Greet, context: Context) -> Decision[None]:
    if context.caller.epoch > state.epoch:
        raise CosdError(Code.UNAVAILABLE, "This launch has not been journaled yet.")
    if context.caller.epoch < state.epoch or state.phase not in (Phase.SPAWNING, *_LIVE):
        raise CosdError(Code.STALE, "This launch has ended. Exit.")
    yield events.BridgeGreeted(None if state.on else op.process)


@COMMANDS.on(internal.CheckMember)
def _check(state: LaunchState, op: internal.CheckMember, context: Context) -> Decision[None]:
    if op.epoch == state.epoch and state.phase in _LIVE:
        # A dying process closes its socket a moment before it is gone.
        yield events.BridgeMissed(Cause.VANISHED if state.adopted else Cause.CRASHED, patience=2)


@COMMANDS.on(internal.Recover)
def _recover(state: LaunchState, op: internal.Recover, context: Context) -> Decision[None]:
    if state.phase in _LIVE:
        yield events.BridgeMissed(Cause.VANISHED)


@COMMANDS.on(internal.Disown)
def _disown(state: LaunchState, op: internal.Disown, context: Context) -> Decision[None]:
    if state.phase in _LIVE:
        yield from _end(state, Cause.VANISHED, "its process did not come with this copy of the journal")


@COMMANDS.on(internal.GiveUp)
def _give_up(state: LaunchState, op: internal.GiveUp, context: Context) -> Decision[None]:
    if op.epoch == state.epoch and state.lost:
        if state.phase is not Phase.ENDING:
            yield events.EndingBegan(Cause.VANISHED, "its machine could not be reached, and you gave it up")
        yield events.LaunchEnded(state.cause, state.detail)


@COMMANDS.on(internal.StopMember)
def _stop(state: LaunchState, op: internal.StopMember, context: Context) -> Decision[None]:
    if op.epoch == state.epoch and state.phase not in (Phase.IDLE, Phase.ENDING):
        yield from _end(state, Cause.STOPPED, "it was stopped")


@COMMANDS.on(Leave)
def _leave(state: LaunchState, op: Leave, context: Context) -> Decision[None]:
    if context.caller.epoch == state.epoch and state.phase in _LIVE:
        yield from _end(state, Cause.VANISHED, "its program left")


@COMMANDS.on(internal.Tick)
def _tick(state: LaunchState, op: internal.Tick, context: Context) -> Decision[None]:
    if state.due is None or state.due > context.now.awake:
        return
    if state.phase is Phase.WAITING:
        yield events.SpawnOrdered()
    elif state.on:  # A remote bridge that is silent may still be alive.
        yield events.SilenceLasted()
        if state.phase is Phase.AWAITED and not _pending_effects(state):
            yield events.BridgeMissed(state.cause)
    else:
        cause = Cause.VANISHED if state.adopted else Cause.CRASHED
        yield from _end(state, cause, f"it did not connect for {CONNECT_SECONDS} s")


@RESPONSES.on(internal.Spawn)
def _spawn_answered(
    state: LaunchState, op: internal.Spawn, result: internal.Spawned | CosdError, context: Context
) -> Decision[None]:
    if isinstance(result, internal.Spawned):
        yield events.BridgeSpawned(result.process, result.missing, result.shell_problem)
        if state.phase in (Phase.SPAWNING, Phase.AWAITED):
            yield events.BridgeMissed(Cause.CRASHED)
    elif state.phase is Phase.SPAWNING:
        yield events.EndingBegan(Cause.FAILED, result.message)
        if state.on:  # Nothing was started on that machine, and it may be out of reach to confirm that.
            yield events.LaunchEnded(Cause.FAILED, result.message)


@RESPONSES.on(internal.CheckProcess)
def _process_checked(
    state: LaunchState, op: internal.CheckProcess, is_alive: bool | CosdError, context: Context
) -> Decision[None]:
    if is_alive is False and op.epoch == state.epoch and state.phase in _LIVE:
        yield from _end(state, state.cause, "its process is gone")


@RESPONSES.on(internal.EndProcesses)
def _processes_ended(
    state: LaunchState, op: internal.EndProcesses, result: internal.ExitReport | CosdError, context: Context
) -> Decision[None]:
    if isinstance(result, CosdError):
        yield events.LaunchEnded(Cause.FAILED, result.message)
    else:
        yield _ending(state, result, context)


def _end(state: LaunchState, cause: Cause, detail: str) -> Decision[None]:
    yield events.EndingBegan(cause, detail)
    if state.adopted:
        yield events.LaunchEnded(cause, detail)


def _ending(state: LaunchState, report: internal.ExitReport, context: Context) -> events.LaunchEnded:
    cause = state.cause
    detail = state.detail
    if report.failure and cause not in (Cause.STOPPED, Cause.FAILED):
        cause = Cause.FAILED
        detail = report.failure
    elif cause is Cause.CRASHED and _crashes(state, context.now) >= len(BACK_OFF_SECONDS):
        cause = Cause.EXHAUSTED
        log = f"members/{state.member}/bridge.log in cosd's home"
        if state.on:
            log = f"guests/*/{log} there"
        detail = f"Its bridge crashed {len(BACK_OFF_SECONDS)} times in a row. Its log is {log}."
    return events.LaunchEnded(cause, detail, report.result)


def _pending_effects(state: LaunchState) -> list[str]:
    return [message.id for message in state.outbox.values() if message.to == addresses.EFFECTS]


def _drop_effects(state: LaunchState) -> None:
    """Drop pending effects on another machine, which may never be answered and must not block later ones."""
    if state.on:
        for message_id in _pending_effects(state):
            del state.outbox[message_id]


def _report_reachability(state: LaunchState, *, lost: bool, for_long: bool = False) -> None:
    if state.on and (state.lost, state.lost_for_long) != (lost, for_long):
        state.lost = lost
        state.lost_for_long = for_long
        state.enqueue(
            addresses.room(state.room), internal.ReportReach(state.member, state.epoch, lost, for_long)
        )


def _due_if_remote(state: LaunchState, at: Time) -> float | None:
    return at.awake + CONNECT_SECONDS if state.on else None


def _crashes(state: LaunchState, now: Time) -> int:
    """Return the number of crashes in a row, supposing that this launch ends in a crash."""
    return 1 if now.awake - state.began >= STABLE_SECONDS else state.crashes + 1


@EVOLVE.on(events.LaunchBegan)
def _began(state: LaunchState, event: events.LaunchBegan, at: Time) -> None:
    state.phase = LAUNCH.after(state.phase, "begin")
    state.room = event.room
    state.epoch = event.epoch
    state.launch = event.launch
    state.began = at.awake
    state.due = event.not_before


@EVOLVE.on(events.SpawnOrdered)
def _spawn_ordered(state: LaunchState, event: events.SpawnOrdered, at: Time) -> None:
    assert state.launch
    state.phase = LAUNCH.after(state.phase, "spawn")
    state.due = _due_if_remote(state, at)
    state.enqueue(addresses.EFFECTS, internal.Spawn(state.room, state.member, state.epoch, state.launch))


@EVOLVE.on(events.BridgeSpawned)
def _spawned(state: LaunchState, event: events.BridgeSpawned, at: Time) -> None:
    state.process = event.process
    if event.missing:
        state.enqueue(
            addresses.room(state.room),
            internal.ReportMissing(state.member, event.missing, event.shell_problem),
        )


@EVOLVE.on(events.BridgeGreeted)
def _greeted(state: LaunchState, event: events.BridgeGreeted, at: Time) -> None:
    state.phase = LAUNCH.after(state.phase, "greet")
    state.process = event.process or state.process
    state.due = None
    _report_reachability(state, lost=False)


@EVOLVE.on(events.BridgeMissed)
def _missed(state: LaunchState, event: events.BridgeMissed, at: Time) -> None:
    if state.phase is Phase.CONNECTED:
        _report_reachability(state, lost=True)
    state.phase = LAUNCH.after(state.phase, "miss")
    state.cause = event.if_dead
    state.due = at.awake + CONNECT_SECONDS
    if state.process:
        state.enqueue(
            addresses.EFFECTS,
            internal.CheckProcess(state.member, state.epoch, state.process, event.patience, state.on),
        )


@EVOLVE.on(events.SilenceLasted)
def _silence_lasted(state: LaunchState, event: events.SilenceLasted, at: Time) -> None:
    state.due = at.awake + CONNECT_SECONDS if state.phase is Phase.AWAITED else None
    _report_reachability(state, lost=True, for_long=True)


@EVOLVE.on(events.EndingBegan)
def _ending_began(state: LaunchState, event: events.EndingBegan, at: Time) -> None:
    assert state.launch
    state.phase = LAUNCH.after(state.phase, "end")
    state.cause = event.cause
    state.detail = event.detail
    state.due = _due_if_remote(state, at)
    _drop_effects(state)
    if not state.adopted:
        state.enqueue(
            addresses.EFFECTS,
            internal.EndProcesses(state.member, state.epoch, state.launch.cwd, state.process, state.on),
        )


@EVOLVE.on(events.LaunchEnded)
def _ended(state: LaunchState, event: events.LaunchEnded, at: Time) -> None:
    state.phase = LAUNCH.after(state.phase, "find gone")
    state.process = None
    state.due = None
    state.lost = False
    state.lost_for_long = False
    _drop_effects(state)
    state.crashes = _crashes(state, at) if event.cause is Cause.CRASHED else 0
    ending = internal.ReportEnding(state.member, state.epoch, event.cause, event.detail, event.result)
    state.enqueue(addresses.room(state.room), ending)
