"""Effects: does slow work, such as running programs, in bounded pools of threads, so that no actor blocks."""

import functools
import logging
import time
from typing import Any, NamedTuple

import msgspec

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.attachments import Attachment
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import ActivitySample, Finding
from cosd.protocol.forges import forge_tokens
from cosd.protocol.operation import Operation
from cosd.protocol.ops.branches.pulls import RunForgeJob
from cosd.protocol.ops.branches.reviews import FindLine
from cosd.protocol.ops.channels import RunChannel
from cosd.protocol.ops.chief import CarryOut, CarryOutResult, CheckOrigin
from cosd.protocol.ops.internal import (
    AbortCheck,
    Advise,
    CheckCommit,
    CheckProcess,
    EndProcesses,
    ExitReport,
    InspectWorktree,
    PlaceWorktree,
    RunCheck,
    RunLanding,
    SampleActivity,
    Spawn,
    Spawned,
    Tick,
)
from cosd.protocol.ops.messages import PutFile
from cosd.protocol.ops.sessions import Inject, Notify, ReadTranscript, ScanSessions, Transcript
from cosd.protocol.plans import CheckResult
from cosd.protocol.pulls import ForgeResult
from cosd.protocol.reviews import Anchor
from cosd.protocol.sessions import Scan
from cosd.protocol.values import Advice, Worktree
from cosd.rules.dispatch import OperationHandlers
from cosd.system.content.attachment_store import AttachmentStore
from cosd.system.git import anchors, placement
from cosd.system.process import environment, login_shell, tree
from cosd.system.runners import advisor, forge, landing
from cosd.system.sessions import actions, desktop, injection, transcripts

from .runtime.actor import Actor, Request, Services, report_bug
from .runtime.bus_queue import notice
from .runtime.pools import WorkPools

log = logging.getLogger(__name__)

ORIGIN_SECONDS = 8
"""A transcript has this long to show who typed a prompt."""

POOLS = {
    "processes": 8,
    "checks": 8,
    "advice": 8,
    "channels": 64,
    "sessions": 8,
    "scans": 1,
    "actions": 8,
    "git": 4,
    "landings": 16,
    "forges": 16,
    "remote": 64,
    "files": 2,
}
"""The most threads that each pool may have.

The pools are separate because a check may take hours, and must not keep a member from being stopped.
"""


class _Policy(NamedTuple):
    pool: str
    repeatable: bool = False
    """The handler may be called for work that may have run before a crash. Other work ends `uncertain`."""
    queue_timeout: float | None = None
    """The work is refused if it has waited for a thread for more than this many seconds."""


_POLICIES: dict[type[Operation[Any]], _Policy] = {
    Spawn: _Policy("processes", repeatable=True),
    CheckProcess: _Policy("processes", repeatable=True),
    EndProcesses: _Policy("processes", repeatable=True),
    AbortCheck: _Policy("processes", repeatable=True),
    RunCheck: _Policy("checks", repeatable=True),
    PlaceWorktree: _Policy("git"),
    FindLine: _Policy("git"),
    InspectWorktree: _Policy("git", repeatable=True),
    RunLanding: _Policy("landings", repeatable=True),
    CheckCommit: _Policy("landings", repeatable=True),
    RunForgeJob: _Policy("forges", repeatable=True),
    RunChannel: _Policy("channels"),
    Advise: _Policy("advice", queue_timeout=1),
    CarryOut: _Policy("actions", repeatable=True),
    ScanSessions: _Policy("scans"),
    SampleActivity: _Policy("sessions", repeatable=True),
    CheckOrigin: _Policy("sessions"),
    ReadTranscript: _Policy("sessions"),
    Inject: _Policy("sessions"),
    Notify: _Policy("sessions"),
    PutFile: _Policy("files"),
}

_HANDLERS = OperationHandlers[Services, bool]()
"""Each handler runs on a pool's thread. Its last argument says whether the work may have run before."""


@_HANDLERS.on(Spawn)
def _spawn(services: Services, op: Spawn, again: bool) -> Spawned:
    return services.launcher.spawn(op, again=again)


@_HANDLERS.on(CheckProcess)
def _check_process(services: Services, op: CheckProcess, again: bool) -> bool:
    return services.launcher.at(op.on).is_alive(op)


@_HANDLERS.on(EndProcesses)
def _end_processes(services: Services, op: EndProcesses, again: bool) -> ExitReport:
    return services.launcher.at(op.on).end(op)


@_HANDLERS.on(AbortCheck)
def _abort_check(services: Services, op: AbortCheck, again: bool) -> None:
    services.checks.abort(op.key)


@_HANDLERS.on(RunCheck)
def _run_check(services: Services, op: RunCheck, again: bool) -> CheckResult:
    return services.checks.run(op, services.launcher.environment_of(op.member))


@_HANDLERS.on(PlaceWorktree)
def _place_worktree(services: Services, op: PlaceWorktree, again: bool) -> Worktree:
    return placement.choose(services.home, op, op.env)


@_HANDLERS.on(InspectWorktree)
def _inspect_worktree(services: Services, op: InspectWorktree, again: bool) -> Finding:
    env = services.launcher.environment_of(op.member)
    return landing.inspect(op, services.checks, env, services.stopping)


@_HANDLERS.on(FindLine)
def _find_line(services: Services, op: FindLine, again: bool) -> Anchor:
    return anchors.find_line(op, services.launcher.environment_of(op.member))


@_HANDLERS.on(RunLanding)
def _run_landing(services: Services, op: RunLanding, again: bool) -> Finding:
    env = services.launcher.environment_of(op.member)
    return landing.land(op, services.home, services.checks, env, services.stopping)


@_HANDLERS.on(CheckCommit)
def _check_commit(services: Services, op: CheckCommit, again: bool) -> Finding:
    env = services.launcher.environment_of(op.member)
    return landing.check_commit(op, services.home, services.checks, env, services.stopping)


@_HANDLERS.on(RunForgeJob)
def _run_forge_job(services: Services, op: RunForgeJob, again: bool) -> ForgeResult:
    launcher = services.launcher
    env = launcher.environments.with_forge_tokens(op.room, launcher.environment_of(op.member))
    result = forge.run(services.home, op, env, services.stopping, again)
    if result.trouble and result.trouble.kind == "token":  # The owner may have renewed it in a profile.
        renewed = env | (forge_tokens(login_shell.read().variables) or {})
        if renewed != env:
            return forge.run(services.home, op, renewed, services.stopping, again)
    return result


@_HANDLERS.on(RunChannel)
def _run_channel(services: Services, op: RunChannel, again: bool) -> str:
    return services.channels.run(op)


@_HANDLERS.on(Advise)
def _advise(services: Services, op: Advise, again: bool) -> Advice:
    deadline = time.monotonic() + op.seconds
    env = services.launcher.environment_of(op.member) | {
        "COSD_TOKEN": services.signer.for_nobody(),
        environment.MARK: environment.launch_mark(services.home.path, f"{environment.NOBODY}advisor", 0),
    }
    return advisor.consult(services.config.current.advisor, op, env, deadline)


@_HANDLERS.on(CarryOut)
def _carry_out(services: Services, op: CarryOut, again: bool) -> CarryOutResult:
    if again:
        return actions.outcome_after_crash(op)
    if op.until <= services.clock.now().wall:
        raise CosdError(Code.TIMEOUT, "Its time ran out before it could be carried out. Nothing was done.")
    env = services.launcher.environments.take_for_action(op.action)
    if not env:
        env = {} if op.target else login_shell.read().variables
    return actions.carry_out(op, env)


@_HANDLERS.on(ScanSessions)
def _scan(services: Services, op: ScanSessions, again: bool) -> Scan:
    hooked = services.projections.sessions.copy().values()
    loans = services.projections.loans.copy().values()
    return services.scanner.scan(op, hooked, loans, discover=services.config.current.sessions.discover)


@_HANDLERS.on(SampleActivity)
def _sample_activity(services: Services, op: SampleActivity, again: bool) -> ActivitySample | None:
    return services.launcher.at(op.on).sample_activity(op)


@_HANDLERS.on(CheckOrigin)
def _check_origin(services: Services, op: CheckOrigin, again: bool) -> bool:
    tree.wait_until(lambda: transcripts.was_typed(op.transcript, op.turn) is not None, ORIGIN_SECONDS)
    return bool(transcripts.was_typed(op.transcript, op.turn))


@_HANDLERS.on(ReadTranscript)
def _read_transcript(services: Services, op: ReadTranscript, again: bool) -> Transcript:
    return transcripts.page(op.path, op.before, op.period)


@_HANDLERS.on(Inject)
def _inject(services: Services, op: Inject, again: bool) -> None:
    injection.inject(op)


@_HANDLERS.on(Notify)
def _notify(services: Services, op: Notify, again: bool) -> None:
    desktop.notify(op.title, op.text)


@_HANDLERS.on(PutFile)
def _put_file(services: Services, op: PutFile, again: bool) -> Attachment | None:
    stored = AttachmentStore(services.home).put(op, services.clock.now().wall)
    if op.offset == 0:  # The Keeper has a new expiry to wait for.
        services.bus_queue.send([notice(addresses.EFFECTS, addresses.KEEPER, Tick())])
    return stored


assert set(_HANDLERS) == set(_POLICIES), "Every effect needs both a handler and a policy."


def _pool_of(op: Operation[Any]) -> str:
    """Work on other machines has its own pool, so that a silent machine holds up nothing on this one."""
    if isinstance(op, Spawn | CheckProcess | EndProcesses | SampleActivity) and op.on:
        return "remote"
    return _POLICIES[type(op)].pool


class Effects(Actor):
    def __init__(self, address: Address, services: Services, pools: WorkPools) -> None:
        """The pools belong to the daemon, so that work under way goes on when this actor is restarted."""
        super().__init__(address, services)
        self._pools = pools

    def receive(self, message: Request | None) -> None:
        if message:
            work = functools.partial(_work, self.services, message, time.monotonic())
            self._pools.submit(_pool_of(message.op), message, work)

    def surviving_tickets(self) -> list[int]:
        return self._pools.tickets()


def _work(services: Services, request: Request, queued_at: float) -> bytes | CosdError:
    """Carry a request out. This runs on a thread of a pool, not on the actor's."""
    try:
        return msgspec.json.encode(_run(services, request, time.monotonic() - queued_at))
    except CosdError as failure:
        log.warning("%s for %s: %s", request.op.spec.name, request.caller.id, failure)
        return failure
    except Exception:
        return CosdError(Code.FAILED, report_bug(services.home, request.op.spec.name).message)


def _run(services: Services, request: Request, waited: float) -> Any:
    policy = _POLICIES[type(request.op)]
    if policy.queue_timeout is not None and waited > policy.queue_timeout:
        raise CosdError(Code.TIMEOUT, "Too many were asked at once.")
    if request.again and not policy.repeatable:
        raise CosdError(
            Code.UNCERTAIN, "The daemon stopped while this ran. Whether it finished is not known."
        )
    return _HANDLERS(services, request.op, request.again)
