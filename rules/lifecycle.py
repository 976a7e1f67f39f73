"""Defines each lifecycle as a table of its states and the transitions that leave them.

The state diagrams in the manual are generated from these tables.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Generic, TypeVar

from cosd.protocol.chats import ChatStatus
from cosd.protocol.fleet import LandingState
from cosd.protocol.plans import AttemptState, PlanState, StepState
from cosd.protocol.pulls import PullStage
from cosd.protocol.threads import ThreadState
from cosd.protocol.views import Presence

E = TypeVar("E", bound=StrEnum)


class Lifecycle(Generic[E]):
    """A state machine, whose table maps each state and transition name to the next state."""

    def __init__(self, name: str, table: Mapping[E, Mapping[str, E]]) -> None:
        self.name = name
        self.table = table

    def after(self, state: E, transition: str) -> E:
        """Return the next state. A transition that is not in the table is a bug, and is never journaled."""
        try:
            return self.table[state][transition]
        except KeyError:
            raise AssertionError(f"A {state} {self.name} cannot {transition}.") from None


class DeliveryState(StrEnum):
    QUEUED = "queued"
    HELD = "held"
    SUSPENDED = "suspended"
    RUNNING = "running"
    WAITING = "waiting"
    UNCERTAIN = "uncertain"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"
    DISMISSED = "dismissed"


_D = DeliveryState
DELIVERY = Lifecycle(
    "delivery",
    {
        _D.HELD: {
            "release": _D.QUEUED,
            "hold": _D.HELD,
            "dismissed": _D.DISMISSED,
            "cancelled": _D.CANCELLED,
        },
        _D.QUEUED: {
            "start": _D.RUNNING,
            "hold": _D.HELD,
            "suspend": _D.SUSPENDED,
            "failed": _D.FAILED,
            "cancelled": _D.CANCELLED,
        },
        _D.RUNNING: {
            "done": _D.DONE,
            "failed": _D.FAILED,
            "cancelled": _D.CANCELLED,
            "suspend": _D.SUSPENDED,
            "lose its bridge": _D.UNCERTAIN,
            "wait": _D.WAITING,
        },
        _D.WAITING: {
            "wait": _D.WAITING,
            "done": _D.DONE,
            "failed": _D.FAILED,
            "cancelled": _D.CANCELLED,
        },
        _D.SUSPENDED: {"resume": _D.QUEUED, "cancelled": _D.CANCELLED},
        _D.UNCERTAIN: {
            "continue": _D.QUEUED,
            "done": _D.DONE,
            "failed": _D.FAILED,
            "cancelled": _D.CANCELLED,
        },
    },
)

_P = Presence
PRESENCE = Lifecycle(
    "bridge",
    {
        _P.DOWN: {"launch": _P.STARTING},
        _P.STARTING: {"attach": _P.UP, "stop": _P.STOPPING, "end": _P.DOWN},
        _P.UP: {"attach": _P.UP, "stop": _P.STOPPING, "end": _P.DOWN},
        _P.STOPPING: {"attach": _P.STOPPING, "end": _P.DOWN},
    },
)


class Phase(StrEnum):
    """The states of the launch that a Member actor supervises."""

    IDLE = "idle"
    WAITING = "waiting"
    SPAWNING = "spawning"
    AWAITED = "awaited"
    CONNECTED = "connected"
    ENDING = "ending"


_L = Phase
LAUNCH = Lifecycle(
    "launch",
    {
        _L.IDLE: {"begin": _L.WAITING},
        _L.WAITING: {"spawn": _L.SPAWNING, "miss": _L.AWAITED, "end": _L.ENDING},
        _L.SPAWNING: {"miss": _L.AWAITED, "greet": _L.CONNECTED, "end": _L.ENDING},
        _L.AWAITED: {"miss": _L.AWAITED, "greet": _L.CONNECTED, "end": _L.ENDING},
        _L.CONNECTED: {"miss": _L.AWAITED, "greet": _L.CONNECTED, "end": _L.ENDING},
        _L.ENDING: {"find gone": _L.IDLE},
    },
)

_T = ThreadState
THREAD = Lifecycle(
    "thread",
    {
        _T.QUEUED: {"start": _T.RUNNING, "fail": _T.FAILED},
        _T.RUNNING: {"ask back": _T.ASKING, "reply": _T.REPLIED, "fail": _T.FAILED},
        _T.ASKING: {"follow up": _T.QUEUED, "fail": _T.FAILED},
        _T.REPLIED: {"follow up": _T.QUEUED},
        _T.FAILED: {"follow up": _T.QUEUED},
    },
)

_C = ChatStatus
CHAT = Lifecycle(
    "chat",
    {
        _C.PENDING: {"activate": _C.ACTIVE, "fail": _C.FAILED, "end": _C.EXPIRED},
        _C.ACTIVE: {"end": _C.EXPIRED},
    },
)

_N = PlanState
PLAN = Lifecycle(
    "plan",
    {
        _N.DRAFT: {"start": _N.RUNNING, "cancel": _N.CANCELLED},
        _N.RUNNING: {"pause": _N.PAUSED, "complete": _N.COMPLETED, "cancel": _N.CANCELLED},
        _N.PAUSED: {
            "resume": _N.RUNNING,
            "pause": _N.PAUSED,
            "complete": _N.COMPLETED,
            "cancel": _N.CANCELLED,
        },
    },
)


def _to(*states: E) -> dict[str, E]:
    """Build a row of a lifecycle whose transitions are named after the states that they lead to."""
    return {state.value: state for state in states}


_S = StepState
STEP = Lifecycle(
    "step",
    {
        _S.PENDING: _to(_S.RUNNING, _S.CANCELLED),
        _S.RUNNING: _to(_S.SUBMITTED, _S.FAILED),
        _S.SUBMITTED: _to(_S.ACCEPTED, _S.PENDING, _S.RUNNING, _S.FAILED),
        _S.FAILED: _to(_S.PENDING, _S.CANCELLED),
    },
)

_A = AttemptState
ATTEMPT = Lifecycle(
    "attempt",
    {
        _A.QUEUED: _to(_A.RUNNING, _A.SUBMITTED, _A.FAILED, _A.CANCELLED),
        _A.RUNNING: _to(_A.SUBMITTED, _A.QUEUED, _A.UNCERTAIN, _A.FAILED, _A.CANCELLED),
        _A.SUBMITTED: _to(_A.ACCEPTED, _A.REJECTED, _A.QUEUED, _A.UNCERTAIN, _A.FAILED, _A.CANCELLED),
        _A.UNCERTAIN: _to(_A.QUEUED, _A.RUNNING, _A.SUBMITTED, _A.FAILED, _A.CANCELLED),
    },
)

_G = LandingState
LANDING = Lifecycle(
    "landing",
    {
        _G.WAITING: _to(_G.INSPECTING, _G.CANCELLED),
        _G.INSPECTING: _to(_G.ASKED, _G.QUEUED, _G.EMPTY, _G.RETURNED, _G.BLOCKED, _G.CANCELLED),
        _G.ASKED: _to(_G.QUEUED, _G.BLOCKED, _G.CANCELLED),
        _G.QUEUED: _to(_G.RUNNING, _G.BLOCKED, _G.CANCELLED),
        _G.RUNNING: _to(_G.LANDED, _G.EMPTY, _G.RETURNED, _G.BLOCKED, _G.CANCELLED),
        _G.BLOCKED: _to(_G.QUEUED, _G.WAITING, _G.CANCELLED),
    },
)

_U = PullStage
_PULL_ENDINGS = (_U.FINISHING, _U.CLOSED, _U.CANCELLED)
PULL = Lifecycle(
    "pull request",
    {
        _U.WAITING: _to(_U.PREPARING, _U.OPEN, *_PULL_ENDINGS),
        _U.PREPARING: _to(
            _U.CHECKING, _U.ASKED, _U.RETURNED, _U.MENDING, _U.OPEN, _U.WAITING, _U.EMPTY, *_PULL_ENDINGS
        ),
        _U.CHECKING: _to(_U.ASKED, _U.RETURNED, _U.MENDING, _U.OPEN, *_PULL_ENDINGS),
        _U.ASKED: _to(_U.PUSHING, _U.WAITING, _U.MENDING, _U.OPEN, *_PULL_ENDINGS),
        _U.PUSHING: _to(_U.OPEN, _U.WAITING, _U.MENDING, *_PULL_ENDINGS),
        _U.OPEN: _to(_U.WAITING, _U.MENDING, _U.MERGING, *_PULL_ENDINGS),
        _U.RETURNED: _to(_U.WAITING, _U.MENDING, _U.OPEN, *_PULL_ENDINGS),
        _U.MENDING: _to(_U.WAITING, _U.RETURNED, _U.OPEN, *_PULL_ENDINGS),
        _U.MERGING: _to(_U.OPEN, *_PULL_ENDINGS),
        _U.FINISHING: _to(_U.MERGED),
    },
)


STALE_SECONDS = 24 * 3600
"""A member or a session that has been idle for this long is shown as stale."""
