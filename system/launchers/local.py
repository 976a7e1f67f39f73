"""This module starts and ends members' bridges on this machine."""

import contextlib
import os
import subprocess
import threading

import msgspec
from msgspec.structs import replace

from cosd.protocol.agents.builtin import built_in
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import ActivitySample
from cosd.protocol.ops.internal import CheckProcess, EndProcesses, ExitReport, SampleActivity, Spawn, Spawned
from cosd.protocol.values import Process
from cosd.system.agents import resolve
from cosd.system.home import PYTHON, Home
from cosd.system.process import environment, locks, login_shell, tree

from .base import LaunchRequest
from .member_dir import Assignment, MemberDir, folder_problem

ASK_SECONDS = 8
"""A bridge gets this long to end its agent by itself."""


class LocalLauncher:
    def __init__(self, home: Home, adapters: Home | None = None) -> None:
        """On a remote worker, `home` stands in for the daemon's, and `adapters` is the machine's own."""
        self._home = home
        self._adapters = adapters or home
        self._children: dict[tuple[str, int], subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()

    def spawn(self, request: LaunchRequest) -> Spawned:
        order = request.order
        member_dir = MemberDir(self._home, order.member)
        if request.again and (started := member_dir.own_launch()) and started.epoch == order.epoch:
            return Spawned(started.process, started.missing)
        worktree = order.launch.worktree  # The bridge makes the worktree, so only the repository must exist.
        if problem := folder_problem(worktree.repository if worktree else order.launch.cwd):
            raise CosdError(Code.FAILED, problem)
        env = request.env
        missing: tuple[str, ...] = ()
        problem = ""
        if env is None:
            env, problem = login_shell.read()
            missing = environment.missing(order.launch.variables, env)
        try:
            spawned = self._start(member_dir, self._assignment(request, order, env), missing)
        except OSError as error:
            raise CosdError(Code.FAILED, f"Its bridge could not be started: {error}.") from None
        return replace(spawned, shell_problem=problem if missing else "")

    def is_alive(self, order: CheckProcess) -> bool:
        return not tree.wait_until(lambda: not tree.is_alive(order.process), order.patience)

    def sample_activity(self, order: SampleActivity) -> ActivitySample | None:
        return MemberDir(self._home, order.member).sample_activity(order.epoch)

    def end(self, order: EndProcesses) -> ExitReport:
        member_dir = MemberDir(self._home, order.member)
        root = _root_to_end(member_dir, order)
        if root and (survivors := member_dir.launch_tree(root, order.epoch).end(ask_seconds=ASK_SECONDS)):
            raise CosdError(Code.UNAVAILABLE, tree.describe_survivors(survivors))
        return ExitReport(member_dir.result.read(), member_dir.failure.read() or folder_problem(order.cwd))

    def reap(self) -> list[tuple[str, int]]:
        """Collect the bridges that have exited, and return the member and epoch of each."""
        with self._lock:
            exited = [key for key, child in self._children.items() if child.poll() is not None]
            for key in exited:
                del self._children[key]
        return exited

    def _assignment(self, request: LaunchRequest, order: Spawn, env: dict[str, str]) -> Assignment:
        """Resolve the programs of a launch as they are now, since they may have moved."""
        launch = order.launch
        config = request.agent
        configured_env = config.env if config else {}
        base = built_in(request.like) if request.like else None
        agent = resolve.Agent(launch.agent or "", base, config) if config else None
        program_exists = bool(launch.argv) and os.path.exists(launch.argv[0])
        if agent and agent.kind is launch.kind and (agent.config.argv or not program_exists):
            launch = replace(
                launch, argv=resolve.agent_argv(self._adapters, agent, env | configured_env, launch.cwd)
            )
        return Assignment(
            home=str(self._home.path),
            room=order.room,
            member=order.member,
            epoch=order.epoch,
            launch=replace(launch, argv=resolve.locate(launch.argv, env, launch.cwd)),
            like=request.like,
            env=env,
            configured_env=configured_env,
            bridge_token=request.bridge_token,
            member_token=request.member_token,
            tool_servers=resolve.tool_servers(request.preset, env, launch.cwd),
            guarded=request.guarded,
            journal_id=self._home.journal_id,
        )

    def _start(self, member_dir: MemberDir, assignment: Assignment, missing: tuple[str, ...]) -> Spawned:
        member_dir.path.mkdir(parents=True, exist_ok=True)
        lock = locks.take_after_exit(member_dir.lock)
        if lock is None:
            raise CosdError(Code.UNAVAILABLE, "An earlier bridge of this member is still running.")
        try:
            _clear_last_launch(member_dir, first=assignment.epoch == 1)
            with member_dir.log.open("ab") as log, self._lock:
                child = self._children[assignment.member, assignment.epoch] = subprocess.Popen(
                    [*PYTHON, "run-bridge"],
                    cwd=member_dir.path,
                    env={
                        **environment.for_daemon(os.environ),
                        environment.MARK: member_dir.mark(assignment.epoch),
                    },
                    stdin=subprocess.PIPE,
                    stdout=log,
                    stderr=log,
                    pass_fds=[lock],
                    start_new_session=True,
                )
                process = tree.identify(child.pid)
        finally:
            os.close(lock)
        assert child.stdin and process
        # A bridge does nothing before it has its assignment, so none can run unrecorded.
        with contextlib.suppress(BrokenPipeError), child.stdin:
            member_dir.record_launch(assignment.epoch, process, missing)
            child.stdin.write(msgspec.json.encode(assignment))
        return Spawned(process, missing)


def _root_to_end(member_dir: MemberDir, order: EndProcesses) -> Process | None:
    """A journal that was copied names another home's processes, so the journal's word alone is not enough."""
    started = member_dir.own_launch()
    if started and started.epoch == order.epoch:
        return started.process
    mark = member_dir.mark(order.epoch)
    if order.process and tree.variables(order.process.pid).get(environment.MARK) == mark:
        return order.process  # The record was lost.
    return None


def _clear_last_launch(member_dir: MemberDir, *, first: bool) -> None:
    member_dir.result.clear()
    member_dir.failure.clear()
    if first:
        member_dir.conversation.clear()
    member_dir.rotate_log()
