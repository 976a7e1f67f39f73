"""What actors say to each other. `cos trace` shows these; no client may send them."""

from ..operation import Operation, Role, operation
from ..values import Cause, Launch, Process, RoundResult, Value
from ..views import Invited


@operation("stream.tick", Role.ACTOR, essential=True)
class Tick(Operation[None], frozen=True):
    """A deadline has come."""


@operation("stream.recover", Role.ACTOR, essential=True)
class Recover(Operation[None], frozen=True):
    """The daemon has started, and this stream had work in hand."""


@operation("timeouts.set", Role.ACTOR)
class SetAlarm(Operation[None], frozen=True):
    """Replace the sender's next deadlines."""

    wall: float | None = None
    awake: float | None = None


@operation("room.enrol", Role.ACTOR)
class Enrol(Operation[Invited], frozen=True):
    """An invitation whose program has been found."""

    name: str
    launch: Launch
    role: str = ""
    instructions: str = ""
    task: str | None = None
    guest: bool = False


@operation("room.launch_ended", Role.ACTOR, essential=True)
class ReportEnding(Operation[None], frozen=True):
    """No process of this launch is left. Every launch has exactly one of these."""

    member: str
    epoch: int
    cause: Cause
    detail: str = ""
    result: RoundResult | None = None


@operation("room.variables_missing", Role.ACTOR)
class ReportMissing(Operation[None], frozen=True):
    """The member was launched without some of its inviter's variables."""

    member: str
    names: tuple[str, ...]


@operation("member.launch", Role.ACTOR)
class LaunchMember(Operation[None], frozen=True):
    """Start a bridge, after the back-off if the last one crashed."""

    room: str
    epoch: int
    launch: Launch


@operation("member.stop", Role.ACTOR, essential=True)
class StopMember(Operation[None], frozen=True):
    """End this launch and every process that it started."""

    epoch: int


@operation("member.check", Role.ACTOR, essential=True)
class CheckMember(Operation[None], frozen=True):
    """This launch's connection dropped, or its process exited."""

    epoch: int


@operation("member.greet", Role.ACTOR, essential=True)
class Greet(Operation[None], frozen=True):
    """A `bridge.hello` whose process has been identified."""

    process: Process


class Spawned(Value, frozen=True):
    process: Process
    missing: tuple[str, ...] = ()


class Remains(Value, frozen=True):
    """What an ended bridge left on disk."""

    result: RoundResult | None = None
    failure: str = ""


@operation("effects.spawn", Role.ACTOR)
class Spawn(Operation[Spawned], frozen=True):
    """Start a bridge. After a crash, the member's lock tells whether it happened."""

    room: str
    member: str
    epoch: int
    launch: Launch


@operation("effects.look", Role.ACTOR)
class Look(Operation[bool], frozen=True):
    """Whether a process is alive, after waiting up to `patience` seconds for it to die."""

    epoch: int
    process: Process
    patience: float


@operation("effects.end", Role.ACTOR)
class End(Operation[Remains], frozen=True):
    """Run the stop ladder on a launch's whole tree of processes. Safe to repeat."""

    member: str
    epoch: int
    cwd: str
    process: Process | None = None
