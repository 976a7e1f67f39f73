"""These are the events of a member's process, from its launch to its end."""

from cosd.protocol.values import Cause, Launch, Process, RoundResult

from .base import Event


class LaunchBegan(Event, frozen=True, tag="LaunchBegan"):
    room: str
    epoch: int
    launch: Launch
    not_before: float | None = None


class SpawnOrdered(Event, frozen=True, tag="SpawnOrdered"):
    pass


class BridgeSpawned(Event, frozen=True, tag="BridgeSpawned"):
    process: Process
    missing: tuple[str, ...] = ()
    """The inviter had these variables, and the login shell did not."""
    shell_problem: str = ""
    """If the login shell's profile could not be read whole, this clause says why."""


class BridgeGreeted(Event, frozen=True, tag="BridgeGreeted"):
    process: Process | None


class BridgeMissed(Event, frozen=True, tag="BridgeMissed"):
    """The bridge is not connected, so its process is to be checked."""

    if_dead: Cause
    patience: float = 0
    """The check waits this many seconds for the process to die."""


class SilenceLasted(Event, frozen=True, tag="SilenceLasted"):
    """Another machine has not been heard from in time."""


class EndingBegan(Event, frozen=True, tag="EndingBegan"):
    cause: Cause
    detail: str = ""


class LaunchEnded(Event, frozen=True, tag="LaunchEnded"):
    cause: Cause
    detail: str = ""
    result: RoundResult | None = None
