"""Starting and ending members' bridges on this machine."""

import contextlib
import os
import subprocess
import threading

import msgspec
from msgspec.structs import replace

from ..protocol.chief import ROOM
from ..protocol.errors import Code, CosdError
from ..protocol.ops.internal import End, Remains, Spawn, Spawned
from ..protocol.values import Launch
from . import catalogue, environment, locks, processes
from .config import Config, LiveConfig, Preset
from .home import PYTHON, Home
from .tokens import Signer
from .workbench import Assignment, Started, Workbench, folder_problem

ASK_SECONDS = 8
"""How long a bridge gets to end its agent by itself."""

LOG_BYTES = 1_000_000


class Launcher:
    def __init__(self, home: Home, config: LiveConfig, signer: Signer) -> None:
        self._home = home
        self._config = config
        self._signer = signer
        self._children: dict[tuple[str, int], subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self.environments: dict[str, dict[str, str]] = {}
        """Each member's, in memory only. After a restart, live bridges hand them back."""

    def spawn(self, order: Spawn, *, again: bool) -> Spawned:
        bench = Workbench(self._home, order.member)
        if again and (started := bench.started.read()) and started.epoch == order.epoch:
            return Spawned(started.process, started.missing)
        tree = order.launch.worktree  # which the bridge makes
        if problem := folder_problem(tree.repository if tree else order.launch.cwd):
            raise CosdError(Code.FAILED, problem)
        env, missing = self.environments.get(order.member), tuple[str, ...]()
        if env is None:
            env = environment.from_login_shell()
            missing = environment.missing(order.launch.variables, env)
        try:
            return self._start(bench, self._assignment(order, env), missing)
        except OSError as error:
            raise CosdError(Code.FAILED, f"Its bridge could not be started: {error}.") from None

    def end(self, order: End) -> Remains:
        bench = Workbench(self._home, order.member)
        started = bench.started.read()
        root = order.process or (started.process if started and started.epoch == order.epoch else None)
        if root:
            family = bench.family(root, (environment.MARK, bench.mark(order.epoch)))
            if survivors := family.end(ask_seconds=ASK_SECONDS):
                pids = ", ".join(str(process.pid) for process in survivors)
                raise CosdError(Code.UNAVAILABLE, f"Processes {pids} are still there after KILL.")
        return Remains(bench.result.read(), bench.failure.read() or folder_problem(order.cwd))

    def environment_of(self, member: str | None) -> dict[str, str]:
        """For what cosd runs on a member's behalf."""
        return self.environments.get(member or "") or environment.from_login_shell()

    def reap(self) -> list[tuple[str, int]]:
        """The member and epoch of each bridge of ours that has exited."""
        with self._lock:
            exited = [key for key, child in self._children.items() if child.poll() is not None]
            for key in exited:
                del self._children[key]
        return exited

    def _assignment(self, order: Spawn, env: dict[str, str]) -> Assignment:
        launch, agent = order.launch, _agent_of(self._config.current, order.launch)
        extra = agent.config.env if agent else {}
        if agent and agent.kind is launch.kind and (agent.config.argv or not os.path.exists(launch.argv[0])):
            launch = replace(launch, argv=catalogue.agent_argv(self._home, agent, env | extra, launch.cwd))
        preset = self._config.current.presets.get(launch.preset or "", Preset())
        return Assignment(
            home=str(self._home.path),
            room=order.room,
            member=order.member,
            epoch=order.epoch,
            launch=replace(launch, argv=catalogue.locate(launch.argv, env, launch.cwd)),
            like=agent.base.name if agent and agent.base else None,
            env=env,
            configured_env=extra,
            bridge_token=self._signer.for_bridge(order.room, order.member, order.epoch),
            member_token=self._signer.for_member(order.room, order.member),
            tool_servers=catalogue.tool_servers(preset, env, launch.cwd),
            guarded=order.room == ROOM or self._config.current.chief.guard_members,
        )

    def _start(self, bench: Workbench, assignment: Assignment, missing: tuple[str, ...]) -> Spawned:
        bench.path.mkdir(parents=True, exist_ok=True)
        lock = locks.take(bench.lock)
        if lock is None:
            raise CosdError(Code.UNAVAILABLE, "An earlier bridge of this member is still running.")
        try:
            _tidy(bench, first=assignment.epoch == 1)
            with bench.log.open("ab") as log, self._lock:
                child = self._children[assignment.member, assignment.epoch] = subprocess.Popen(
                    [*PYTHON, "run-bridge"],
                    cwd=bench.path,
                    env={
                        **environment.for_daemon(os.environ),
                        environment.MARK: bench.mark(assignment.epoch),
                    },
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=log,
                    pass_fds=[lock],
                    start_new_session=True,
                )
                process = processes.identify(child.pid)
        finally:
            os.close(lock)
        assert child.stdin and process
        # A bridge does nothing before it has its assignment, so none can run unrecorded.
        with contextlib.suppress(BrokenPipeError), child.stdin:
            bench.started.write(Started(assignment.epoch, process, missing))
            child.stdin.write(msgspec.json.encode(assignment))
        return Spawned(process, missing)


def _agent_of(config: Config, launch: Launch) -> catalogue.Agent | None:
    """None also for an agent since dropped from the config, which runs on as it was invited."""
    with contextlib.suppress(CosdError):
        return catalogue.find_agent(config, launch.agent) if launch.agent else None
    return None


def _tidy(bench: Workbench, *, first: bool) -> None:
    bench.result.clear()
    bench.failure.clear()
    if first:
        bench.conversation.clear()
    if bench.log.exists() and bench.log.stat().st_size > LOG_BYTES:
        bench.log.replace(bench.log.with_suffix(".log.1"))
