"""A member's bridge is the process that runs the member's agent, and outlives the daemon."""

import contextlib
import logging
import os
import shutil
import signal
import sys
import threading
import time
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cosd.bridges.common.children import Children
from cosd.bridges.common.driver import AgentDriver, BridgeContext
from cosd.bridges.common.output import clean
from cosd.bridges.work.recorder import WorkRecorder
from cosd.protocol.errors import CosdError
from cosd.protocol.link import Link
from cosd.protocol.ops.bridges import Finish
from cosd.protocol.orders import Orders
from cosd.protocol.values import BranchSummary, MemberKind, RoundResult
from cosd.system.git import placement
from cosd.system.home import Home
from cosd.system.launchers.member_dir import Assignment, MemberDir
from cosd.system.process import environment
from cosd.system.process import tree as processes

from .files import FilesDriver
from .isolation import IsolationDriver
from .worktree import WorktreeDriver

log = logging.getLogger(__name__)

PARK_SECONDS = 30
"""An idle agent is parked after this long without a daemon. A mere restart of the daemon takes less."""

ALONE_SECONDS = 24 * 3600
"""An idle bridge exits after this long without a daemon."""

FINAL_OUTPUT_SECONDS = 2
"""How long an agent that is being ended gets to hand over its partial output."""


def main() -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    given = sys.stdin.buffer.read()
    if not given:
        return 1  # the daemon died before it had recorded this process
    MemberBridge(msgspec.json.decode(given, type=Assignment)).run()
    os._exit(0)  # threads may be blocked on pipes of processes that are gone


class MemberBridge:
    def __init__(self, assignment: Assignment) -> None:
        home = Home(Path(assignment.home), assignment.journal_id)
        self._epoch = assignment.epoch
        self._is_remote = bool(assignment.launch.on)
        self._member_dir = MemberDir(home, assignment.member, inside=True)
        self._link = Link(
            home.socket, assignment.bridge_token, None if assignment.launch.on else assignment.env
        )
        self._children = Children(self._member_dir)
        self._work = WorkRecorder(self._member_dir.path / "work", self._link)
        env = _member_environment(home, assignment, self._member_dir)
        context = BridgeContext(
            assignment,
            env,
            self._member_dir,
            self._link,
            self._children,
            self._finish,
            self._give_up,
            self._work,
        )
        self._driver: AgentDriver
        if worktree := assignment.launch.worktree:
            isolated = IsolationDriver(context, home, worktree, _make_driver)
            self._driver = WorktreeDriver(FilesDriver(isolated), home, worktree)
        else:
            self._driver = FilesDriver(_make_driver(context))
        self._round: str | None = None
        """The last round that was begun."""
        self._cancelled = False
        self._unreported: RoundResult | None = None
        """A result that is on disk, and waits for the summary of the worktree before it is sent."""
        self._reporting = threading.Lock()
        self._idle = threading.Event()
        self._idle.set()
        self._ending = False
        self._child_exited = False

    def run(self) -> None:
        signal.set_wakeup_fd(self._link.wake_descriptor, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: setattr(self, "_child_exited", True))
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: setattr(self, "_ending", True))
        try:
            self._serve()
        except CosdError as refusal:
            log.info("The daemon has no use for this launch: %s", refusal)
        finally:
            self._end()

    def _serve(self) -> None:
        started = False
        while not self._ending:
            if orders := self._link.step():
                self._follow_orders(orders)
            # The daemon must know this process before the agent can call it.
            if self._link.greeted and not started:
                started = True
                self._driver.start()
            if self._child_exited:
                self._child_exited = False
                self._children.reap_orphans()
            if self._link.alone_since is not None:
                self._wait_for_daemon(time.monotonic() - self._link.alone_since)

    def _follow_orders(self, orders: Orders) -> None:
        if orders.settings:
            self._driver.adjust(orders.settings)
        if orders.round is None:
            if orders.park:
                self._driver.park()
            return
        self._cancelled = orders.cancel
        if orders.round.id != self._round:
            self._round = orders.round.id
            self._work.member, self._work.round = orders.round.briefing.name, self._round
            self._idle.clear()
            self._member_dir.begin_running_output(self._round)
            if orders.cancel:
                self._finish(RoundResult(self._round, "cancelled"))
            else:
                self._driver.begin(orders.round)
        if orders.cancel and (waiting := self._unreported):
            self._report(waiting)
        if self._idle.is_set():
            return
        self._driver.follow(orders)
        if orders.cancel:
            self._driver.cancel()

    def _wait_for_daemon(self, seconds: float) -> None:
        if not self._member_dir.is_in_place() or (seconds > ALONE_SECONDS and self._idle.is_set()):
            self._ending = True
        elif seconds > PARK_SECONDS and self._idle.is_set():
            self._driver.park()

    def _finish(self, result: RoundResult) -> None:
        result = self._link.timed(result)
        self._work.flush()
        if self._ending and result.outcome != "done":
            result = replace(result, outcome="cancelled", error="", cut_short=True, limit=None)
        self._save(result)
        self._unreported = result
        self._idle.set()
        if isinstance(self._driver, WorktreeDriver) and not (self._cancelled or self._ending):
            threading.Thread(
                target=self._report_with_changes, args=[result, self._driver], daemon=True
            ).start()
        else:
            self._report(result)

    def _report_with_changes(self, result: RoundResult, worktree: WorktreeDriver) -> None:
        changes = None
        try:
            changes = worktree.summary()
        finally:
            self._report(result, changes)

    def _report(self, result: RoundResult, changes: BranchSummary | None = None) -> None:
        """Only the first call for a result counts, since a cancel does not wait for the summary."""
        with self._reporting:
            if self._unreported is not result or self._ending:
                return
            self._unreported = None
            if changes:
                result = replace(result, changes=changes)
                self._save(result)
            self._link.send(Finish(result))

    def _save(self, result: RoundResult) -> None:
        try:
            self._member_dir.result.write(result)
        except OSError as error:
            log.error("The result could not be kept on disk: %s", error)
        else:
            self._member_dir.drop_running_output()

    def _give_up(self, reason: str) -> None:
        log.error("%s", reason)
        with contextlib.suppress(OSError):
            self._member_dir.failure.write(clean(reason))
        self._ending = True
        self._link.wake()

    def _end(self) -> None:
        """The daemon reads the last result from disk, and ends whatever this misses."""
        self._ending = True
        itself = processes.identify(os.getpid())
        assert itself
        launch_tree = self._member_dir.process_tree(
            itself, (environment.MARK, self._member_dir.mark(self._epoch))
        )
        self._children.close(launch_tree)
        launch_tree.living()  # records the descendants before any of them is orphaned
        if not self._idle.is_set():
            self._driver.cancel()
            self._idle.wait(FINAL_OUTPUT_SECONDS)
        launch_tree.end()
        self._idle.wait(FINAL_OUTPUT_SECONDS)
        self._children.reap_orphans()
        self._work.close()
        if self._is_remote:  # The daemon cannot expire or forget what lies on this machine.
            shutil.rmtree(self._member_dir.files, ignore_errors=True)
        if self._round is None and self._member_dir.failure.read():
            self._driver.abandon()


def _make_driver(context: BridgeContext) -> AgentDriver:
    """Import late: a command needs none of the ACP driver, nor asyncio."""
    if context.assignment.launch.kind is MemberKind.ACP:
        from cosd.bridges.acp.driver import AcpDriver

        return AcpDriver(context)
    from .command import CommandDriver

    return CommandDriver(context)


def _member_environment(home: Home, assignment: Assignment, member_dir: MemberDir) -> dict[str, str]:
    env = assignment.env | assignment.configured_env
    if worktree := assignment.launch.worktree:
        env |= placement.variables(worktree.port, worktree.repository)
    return env | {
        "PATH": os.pathsep.join([env.get("PATH") or os.defpath, str(home.bin)]),
        "PWD": assignment.launch.cwd,
        "COSD_HOME": assignment.home,
        "COSD_ROOM": assignment.room,
        "COSD_TOKEN": assignment.member_token,
        environment.MARK: member_dir.mark(assignment.epoch),
    }
