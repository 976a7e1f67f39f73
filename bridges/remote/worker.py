"""The remote worker starts, checks and ends bridges on this machine, for a daemon on another machine."""

import contextlib
import os
import signal
import sys
import threading
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cosd.protocol.client import Client
from cosd.protocol.endpoints import stand_in
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.ops.internal import CheckProcess, EndProcesses, ExitReport, SampleActivity, Spawned
from cosd.rules.dispatch import Handlers
from cosd.system.home import Home, write_atomically
from cosd.system.launchers import teardown
from cosd.system.launchers.base import LaunchRequest
from cosd.system.launchers.local import LocalLauncher
from cosd.system.launchers.member_dir import MemberDir
from cosd.system.launchers.rpc import GREETING, ORDERS, VERSION, Route, RpcRequest, RpcResponse
from cosd.system.launchers.teardown import FoundLaunch
from cosd.system.process import environment, locks, login_shell, tree

REACH_SECONDS = 10
LINGER_SECONDS = 300
"""How long a worker in a cluster keeps its resources after its bridge has exited."""

_TRANSPORT_VARIABLES = ("RAY_", "SSH_")
"""A member does not inherit the variables that begin with these."""


def main(forwarded: str | None) -> int:
    """Serve requests on stdin. With no forwarded socket, this is in a cluster and ends its bridge too."""
    worker = RemoteWorker(forwarded)
    writing = threading.Lock()

    def send(line: bytes) -> None:
        with writing, contextlib.suppress(OSError):
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()

    def serve(line: bytes) -> None:
        send(msgspec.json.encode(worker.respond(line)) + b"\n")

    def exit_if_idle(*_: object) -> None:
        if not worker.has_bridges():
            os._exit(0)

    signal.signal(signal.SIGCHLD, lambda *_: worker.reap())
    signal.signal(signal.SIGALRM, exit_if_idle)
    send(GREETING)
    for line in sys.stdin.buffer:
        threading.Thread(target=serve, args=[line], daemon=True).start()
    worker.close()
    os._exit(0)


class _Guest(NamedTuple):
    """The folder that stands in for the remote daemon's home, and the launcher that works in it."""

    home: Home
    launcher: LocalLauncher


class _Head(msgspec.Struct):
    """The fields of an `RpcRequest` that every version of cosd can read."""

    id: int
    version: str


class RemoteWorker:
    def __init__(self, forwarded: str | None) -> None:
        self._forwarded = forwarded
        self._in_cluster = forwarded is None
        self._own = Home.find()
        self._lock = threading.Lock()
        self._guest: _Guest | None = None
        self._member_locks: dict[str, threading.Lock] = {}

    def respond(self, line: bytes) -> RpcResponse:
        head = msgspec.json.decode(line, type=_Head)
        try:
            if head.version != VERSION:
                raise CosdError(
                    Code.UNSUPPORTED_VERSION,
                    f"cosd is version {VERSION} there, and {head.version} here. Install the same on both.",
                )
            return RpcResponse(head.id, msgspec.Raw(msgspec.json.encode(self._run(line))))
        except CosdError as error:
            return RpcResponse(head.id, error=(error.code, error.message))
        except (OSError, msgspec.DecodeError) as error:
            return RpcResponse(head.id, error=(Code.FAILED, f"{error}. Run `cos doctor` there."))

    def reap(self) -> None:
        """Reap exited bridges on another thread, since the calling signal handler may take no lock."""

        def work() -> None:
            if self._guest and self._guest.launcher.reap() and self._in_cluster:
                signal.alarm(LINGER_SECONDS)

        threading.Thread(target=work, daemon=True).start()

    def has_bridges(self) -> bool:
        home = self._guest.home if self._guest else self._own
        return any(locks.is_held(MemberDir(home, member).lock) for member in self._member_locks.copy())

    def close(self) -> None:
        if self._forwarded:
            Path(self._forwarded).unlink(missing_ok=True)
        if self._in_cluster and self._guest:
            for member in self._member_locks.copy():
                _end_old_launch(self._guest, member, before=sys.maxsize)

    def _run(self, line: bytes) -> object:
        request = msgspec.json.decode(line, type=RpcRequest)
        order = msgspec.json.decode(request.order, type=ORDERS[request.verb])
        guest = self._prepare_guest(request)
        with self._member_locks.setdefault(request.member, threading.Lock()):
            return _ORDER_HANDLERS(guest, order)

    def _prepare_guest(self, request: RpcRequest) -> _Guest:
        """Make the folder that stands in for the daemon's home, and record the route to the daemon."""
        with self._lock:
            home = Home(self._own.path / "guests" / request.guest, request.journal_id)
            route = request.route
            if self._guest is None:
                self._own.prepare()
                home.prepare()
                home.write_cos()
                _end_other_journals(home)
                route = route or self._take_socket(home)
                self._guest = _Guest(home, LocalLauncher(home, self._own))
            if route:
                write_atomically(home.route, msgspec.json.encode(route))
            return self._guest

    def _take_socket(self, home: Home) -> Route | None:
        if self._forwarded is None:
            return None
        try:
            os.replace(self._forwarded, private := stand_in(str(home.path)))
        except FileNotFoundError:
            raise CosdError(
                Code.FAILED,
                "Its sshd forwarded no socket. It needs AllowStreamLocalForwarding and AllowTcpForwarding.",
            ) from None
        return Route(f"ipc://{private}")


_ORDER_HANDLERS = Handlers[_Guest, [], object]()


@_ORDER_HANDLERS.on(LaunchRequest)
def _spawn(guest: _Guest, request: LaunchRequest) -> Spawned:
    order = request.order
    cwd = os.path.expanduser(order.launch.cwd)
    if not os.path.isdir(cwd):
        raise CosdError(Code.FAILED, f"There is no folder {cwd}. Make it, or give another with --cwd.")
    if order.epoch == 1 and not request.again:
        _check_daemon_is_reachable(guest.home, request.bridge_token)
    _end_old_launch(guest, order.member, before=order.epoch)
    given = environment.for_member(os.environ) | login_shell.read().variables
    env = {name: value for name, value in given.items() if not name.startswith(_TRANSPORT_VARIABLES)}
    order = replace(order, launch=replace(order.launch, cwd=cwd))
    return guest.launcher.spawn(replace(request, order=order, env=env))


@_ORDER_HANDLERS.on(CheckProcess)
def _check_process(guest: _Guest, order: CheckProcess) -> bool:
    return guest.launcher.is_alive(order)


@_ORDER_HANDLERS.on(SampleActivity)
def _sample_activity(guest: _Guest, order: SampleActivity) -> object:
    return guest.launcher.sample_activity(order)


@_ORDER_HANDLERS.on(EndProcesses)
def _end(guest: _Guest, order: EndProcesses) -> ExitReport:
    return guest.launcher.end(replace(order, cwd=os.path.expanduser(order.cwd)))


def _end_other_journals(home: Home) -> None:
    """End what the daemon's home started here before its journal was replaced."""
    folders = [MemberDir(home, path.name) for path in home.members.glob("*")]
    others = {each: started for each in folders if (started := each.started.read()) and not each.own_launch()}
    launches = [FoundLaunch(started.process, each.mark_of(started), True) for each, started in others.items()]
    if survivors := teardown.end(launches):
        raise CosdError(Code.UNAVAILABLE, tree.describe_survivors(survivors))
    for each in others:
        each.started.clear()
        each.result.clear()
        each.failure.clear()


def _end_old_launch(guest: _Guest, member: str, *, before: int) -> None:
    """End what is left of the member's launch, if its epoch is below `before`. The daemon gave up on it."""
    started = MemberDir(guest.home, member).own_launch()
    if started and started.epoch < before:
        guest.launcher.end(EndProcesses(member, started.epoch, "/", started.process))


def _check_daemon_is_reachable(home: Home, token: str) -> None:
    try:
        with Client(home.path, room="/", token=token, timeout=REACH_SECONDS) as client:
            client.call(WhoAmI())
    except CosdError as error:
        if error.code != Code.TIMEOUT:
            raise
        endpoint = msgspec.json.decode(home.route.read_bytes(), type=Route).endpoint
        raise CosdError(
            Code.FAILED, f"The daemon cannot be reached at {endpoint}. Check [network], and the firewall."
        ) from None
