"""The ssh and Ray launchers forward calls to a worker on the remote host, which runs a local launcher."""

import os
import threading
import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import msgspec

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import ActivitySample
from cosd.protocol.ops.internal import CheckProcess, EndProcesses, ExitReport, SampleActivity, Spawned
from cosd.protocol.values import Placement
from cosd.system.home import PYTHON, Home
from cosd.system.settings.config import LiveConfig
from cosd.system.settings.hosts import Host, HostBook

from . import remote_records, ssh
from .base import LaunchRequest
from .member_dir import RemoteLaunch
from .pipe import Pipe
from .rpc import VERSION, Order, Route, RpcRequest

RETRY_SECONDS = 1
"""For this long after a failure to connect, other requests fail without another try."""

LINGER_SECONDS = 5
"""An unused pipe stays open this long, for a launch that follows at once."""


class RemoteLauncher(ABC):
    """One pipe serves all the members at an address, and stays open for as long as there are any."""

    def __init__(
        self,
        address: str,
        home: Home,
        fingerprint: str,
        book: HostBook,
        config: LiveConfig,
        environment_of: Callable[[str], dict[str, str]],
    ) -> None:
        self.address = address
        self.home = home
        self.book = book
        self.config = config
        self._guest = f"{fingerprint}-{zlib.crc32(address.encode()):08x}"
        self._environment_of = environment_of
        self._pipe: Pipe | None = None
        self._opening = threading.Lock()
        self._failed_at = -float("inf")
        self._members: set[str] = set()
        self.problem = ""

    @property
    def host(self) -> Host:
        return self.book.hosts.get(self.address, Host())

    @abstractmethod
    def command(self, env: dict[str, str]) -> list[str]:
        """Return the command line of the process at this end of the pipe."""

    def route(self) -> Route | None:
        """Return how bridges there reach the daemon, or None if they use a forwarded socket."""
        return None

    def spawn(self, request: LaunchRequest) -> Spawned:
        order = request.order
        try:
            route = self.route()
            self._open(order.member)
        except CosdError as error:
            if order.epoch > 1 or request.again:
                self.problem = error.message
                raise CosdError(Code.UNAVAILABLE, error.message) from None
            self._release(order.member)  # A first launch fails at once, so that the inviter is told.
            raise CosdError(Code.FAILED, error.message) from None
        remote_records.add(self.home, order.member, RemoteLaunch(self.address, order.epoch))
        try:
            spawned: Spawned = self._run("spawn", order.member, order.on, request, Spawned, route)
        except CosdError as error:
            if error.code != Code.UNAVAILABLE:
                remote_records.remove(self.home, order.member)
                self._release(order.member, linger=0)  # A new worker will see what the owner mends there.
            raise
        return spawned

    def is_alive(self, order: CheckProcess) -> bool:
        return bool(self._ask("look", order, bool))

    def sample_activity(self, order: SampleActivity) -> ActivitySample | None:
        try:
            sample: ActivitySample | None = self._ask("pulse", order, ActivitySample | None)
        except CosdError:
            return None
        return sample

    def end(self, order: EndProcesses) -> ExitReport:
        report: ExitReport = self._ask("end", order, ExitReport)
        remote_records.remove(self.home, order.member)
        self._release(order.member)
        return report

    def end_other_journals(self) -> None:
        """Have the worker end what this home started there for other journals, which any request does."""
        self.end(EndProcesses("nobody", 0, "/", None, Placement(self.address)))

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()

    def _ask(self, verb: str, order: CheckProcess | SampleActivity | EndProcesses, shape: Any) -> Any:
        """Make a call about a running launch. A failure tells nothing about it, so it is `unavailable`."""
        try:
            return self._run(verb, order.member, order.on, order, shape)
        except CosdError as error:
            raise CosdError(Code.UNAVAILABLE, error.message) from None

    def _run(
        self,
        verb: str,
        member: str,
        on: Placement | None,
        order: Order,
        shape: Any,
        route: Route | None = None,
    ) -> Any:
        request = RpcRequest(
            0,
            VERSION,
            verb,
            msgspec.Raw(msgspec.json.encode(order)),
            member,
            on,
            self._guest,
            route,
            self.home.journal_id,
        )
        pipe = self._open(member)
        try:
            response = pipe.call(request)
            if response.error:
                raise CosdError(*response.error)
        except CosdError as error:
            self.problem = f"On {self.address}: {error.message}"
            raise CosdError(error.code, self.problem) from None
        self.problem = ""
        return msgspec.json.decode(response.result, type=shape)

    def _open(self, member: str) -> Pipe:
        with self._opening:
            self._members.add(member)
            if self._pipe and self._pipe.is_open:
                return self._pipe
            if time.monotonic() - self._failed_at > RETRY_SECONDS:
                try:
                    env = self._environment_of(member)
                    self._pipe = Pipe(self.command(env), env)
                    return self._pipe
                except (CosdError, OSError) as error:
                    self._failed_at = time.monotonic()
                    self.problem = f"{self.address} cannot be reached: {error}"
            raise CosdError(Code.UNAVAILABLE, self.problem)

    def _release(self, member: str, linger: float = LINGER_SECONDS) -> None:
        with self._opening:
            self._members.discard(member)
            if not self._members:
                self._failed_at = -float("inf")
                closer = threading.Timer(linger, self._close_if_unused)
                closer.daemon = True
                closer.start()

    def _close_if_unused(self) -> None:
        with self._opening:
            if not self._members:
                self.close()


class SshLauncher(RemoteLauncher):
    """The ssh connection also forwards the daemon's socket, so no port is opened."""

    def command(self, env: dict[str, str]) -> list[str]:
        # Nothing is known yet of that machine's folders, so the worker moves the socket out of /tmp.
        socket = f"/tmp/cosd-{os.urandom(12).hex()}.sock"
        own = self.home.ssh_socket.replace("%", "%%")
        options = [*ssh.UNATTENDED, "-R", f"{socket}:[{own}]"]
        return ssh.command(self.address, self.host.cos, ["run-outpost", socket], options, env)


class RayLauncher(RemoteLauncher):
    """Bridges on a Ray cluster reach the daemon through the TCP listener, with the cluster's key."""

    def command(self, env: dict[str, str]) -> list[str]:
        return [*PYTHON, "run-ray", self.address, *ssh.cos_argv(self.host.cos), "run-outpost"]

    def route(self) -> Route:
        endpoint = self.config.current.network.endpoint
        if not (endpoint and self.book.key):
            raise CosdError(
                Code.INVALID,
                f"Members on Ray need the TCP listener. In {self.home.config}, add [network] with "
                'listen = "ADDRESS:7643", an address of this machine that the cluster can reach.',
            )
        if not self.host.secret_key:
            raise CosdError(Code.FORBIDDEN, f"{self.address} has no key. Run `cos host add {self.address}`.")
        return Route(endpoint, self.book.key, self.host.secret_key)


KINDS: dict[str, type[RemoteLauncher]] = {"ssh": SshLauncher, "ray": RayLauncher}
