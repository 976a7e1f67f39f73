"""The daemon's launchers, and the environment variables that it keeps for the processes that they start."""

import contextlib
import threading
from collections.abc import Container, Mapping
from concurrent.futures import ThreadPoolExecutor

from cosd.protocol.chief import ROOM
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.internal import EndProcesses, Spawn, Spawned
from cosd.protocol.values import Placement
from cosd.system.agents import resolve
from cosd.system.home import Home
from cosd.system.process import login_shell
from cosd.system.settings.config import LiveConfig, Preset
from cosd.system.settings.hosts import HostBook
from cosd.system.tokens import Signer

from .base import Launcher, LaunchRequest
from .local import LocalLauncher
from .member_dir import RemoteLaunch
from .remote import KINDS, RemoteLauncher

Variables = dict[str, str]

REMOVED_KEPT = 20
"""The variables of this many removed members are kept, for a restore or a landing that follows soon."""

_REMOTE_THREADS = 64


class Environments:
    """The variables with which members and sessions are started. They may be secret, so none is stored.

    A member's variables are kept under its id. A Chief or a session that is about to be started has no id
    yet, so its variables wait under the id of the Chief's claim or of the action. Any thread may call.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._of_members: dict[str, Variables] = {}
        self._removed: dict[str, None] = {}
        """This ordered set has the ids of the removed members in `_of_members`."""
        self._of_claims: dict[str, Variables] = {}
        self._of_actions: dict[str, Variables] = {}
        self._forge_tokens: dict[tuple[str, bool], Variables] = {}

    def of_member(self, member_id: str) -> Variables | None:
        with self._lock:
            return self._of_members.get(member_id)

    def set_for_member(self, member_id: str, variables: Variables) -> None:
        with self._lock:
            self._of_members[member_id] = variables
            self._removed.pop(member_id, None)

    def restore_for_member(self, member_id: str, variables: Variables) -> None:
        """Take the variables that a live bridge hands back after a restart, unless newer ones are known."""
        with self._lock:
            self._of_members.setdefault(member_id, variables)

    def member_removed(self, member_id: str) -> None:
        with self._lock:
            if member_id in self._of_members:
                self._removed[member_id] = None
            for oldest in list(self._removed)[:-REMOVED_KEPT]:
                del self._removed[oldest], self._of_members[oldest]

    def member_restored(self, member_id: str) -> None:
        with self._lock:
            self._removed.pop(member_id, None)

    def keep_forge_tokens(self, room: str, variables: Variables, *, of_console: bool) -> None:
        with self._lock:
            self._forge_tokens[room, of_console] = variables

    def with_forge_tokens(self, room: str, of_member: Variables) -> Variables:
        """Add the owner's tokens. A command's are the newest, but a console may have run for weeks."""
        with self._lock:
            of_console, of_command = (self._forge_tokens.get((room, each), {}) for each in (True, False))
        return of_console | of_member | of_command

    def keep_for_claim(self, claim_id: str, variables: Variables) -> None:
        """Keep variables for the Chief that a claim will start. The first variables for a claim win."""
        with self._lock:
            self._of_claims.setdefault(claim_id, variables)

    def take_for_claim(self, claim_id: str) -> Variables | None:
        with self._lock:
            return self._of_claims.pop(claim_id, None)

    def keep_for_action(self, action_id: str, variables: Variables) -> None:
        """Keep variables for the session that an action will start. The first variables for an action win."""
        with self._lock:
            self._of_actions.setdefault(action_id, variables)

    def take_for_action(self, action_id: str) -> Variables | None:
        with self._lock:
            return self._of_actions.pop(action_id, None)

    def keep_only_pending(self, ids: Container[str]) -> None:
        """Drop the variables of all other claims and actions, which have ended without starting anything."""
        with self._lock:
            for waiting in (self._of_claims, self._of_actions):
                for ended in [each for each in waiting if each not in ids]:
                    del waiting[ended]


class LauncherRegistry:
    """Chooses the launcher for a member's machine, and supplies what only the daemon knows of a launch."""

    def __init__(self, home: Home, config: LiveConfig, signer: Signer, book: HostBook) -> None:
        self._home = home
        self._config = config
        self._signer = signer
        self._book = book
        self.local = LocalLauncher(home)
        self.remote: dict[str, RemoteLauncher] = {}
        self.environments = Environments()

    def at(self, on: Placement | None) -> Launcher:
        """Return the launcher for a placement. None stands for this machine."""
        if on is None:
            return self.local
        shared = (self._home, self._signer.fingerprint, self._book, self._config, self.environment_of)
        return self.remote.setdefault(on.address, KINDS[on.address.partition(":")[0]](on.address, *shared))

    def spawn(self, order: Spawn, *, again: bool) -> Spawned:
        config = self._config.current
        agent = None
        with contextlib.suppress(CosdError):  # An agent that has left the config runs as it was invited.
            agent = resolve.find_agent(config, order.launch.agent) if order.launch.agent else None
        request = LaunchRequest(
            order,
            again,
            agent=agent.config if agent else None,
            like=agent.base.name if agent and agent.base else None,
            preset=config.presets.get(order.launch.preset or "", Preset()),
            guarded=order.room == ROOM or config.chief.guard_members,
            bridge_token=self._signer.for_bridge(order.room, order.member, order.epoch),
            member_token=self._signer.for_member(order.room, order.member, order.epoch if order.on else 0),
            env=None if order.on else self.environments.of_member(order.member),
        )
        return self.at(order.on).spawn(request)

    def end_remote(self, launches: Mapping[str, RemoteLaunch]) -> list[str]:
        """End these members' launches on other machines, without the journal. Return what went wrong."""

        def end(member: str) -> str:
            address, epoch = launches[member].address, launches[member].epoch
            try:
                self.at(on := Placement(address)).end(EndProcesses(member, epoch, "/", None, on))
            except CosdError as error:
                return f"{error.message} If that machine is gone, delete {self._home.members / member}."
            return ""

        with ThreadPoolExecutor(_REMOTE_THREADS) as pool:
            return list(filter(None, pool.map(end, launches)))

    def environment_of(self, member: str | None) -> dict[str, str]:
        """Return the variables for a program that cosd runs on this machine on a member's behalf."""
        return self.environments.of_member(member or "") or login_shell.read().variables

    def close(self) -> None:
        for launcher in self.remote.copy().values():
            launcher.close()
        self.local.reap()
