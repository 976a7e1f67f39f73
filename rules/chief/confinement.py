"""Lists the operations that the Chief may call. It acts only through its guard, so every other is refused.

The Chief is a member, and the coordinator of its reserved room. Without this list, it could call any
operation that is open to members.
"""

from cosd.protocol.chief import ROOM
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role, Spec
from cosd.protocol.ops import chats, chief, control, daemon, fleet, memory, messages, plans, roster, sessions

ALLOWED = (
    # The guard checks these.
    chief.Act,
    chief.CheckTool,
    chief.GetChief,
    chief.RunChiefCommand,
    # A Chief in a terminal may give up its seat.
    sessions.LeaveRoom,
    # These read sessions, chats and the daemon.
    sessions.GetRoomsUsage,
    sessions.GetSession,
    sessions.ListSessions,
    sessions.ReadSessions,
    sessions.ReadUsage,
    chats.GetChat,
    chats.ListChats,
    daemon.GetDaemon,
    daemon.Subscribe,
    daemon.WhoAmI,
    # These read the Chief's own room.
    control.GetSettings,
    control.GetTasks,
    fleet.GetLandings,
    fleet.GetUsage,
    fleet.GetWorktrees,
    memory.SearchRoom,
    messages.GetLog,
    messages.GetProgress,
    messages.GetReceipts,
    messages.Read,
    plans.GetPlan,
    roster.GetMember,
    roster.GetStatus,
)

_ALLOWED_NAMES = frozenset(op.spec.name for op in ALLOWED)


def check(caller: Caller, spec: Spec) -> None:
    """Refuse an operation that is not listed, if the caller is the Chief."""
    if caller.role is Role.MEMBER and caller.room == ROOM and spec.name not in _ALLOWED_NAMES:
        raise CosdError(
            Code.FORBIDDEN,
            f'The room "{ROOM}" is the Chief\'s alone, and the Chief may not call {spec.name}. It reaches '
            "sessions with cos_act, and the owner in its reply.",
        )
