"""A member's bridge: the process that holds its agent, and outlives the daemon."""

import contextlib
import logging
import os
import signal
import sys
import threading
import time

import msgspec
from msgspec.structs import replace

from ..protocol.errors import CosdError
from ..protocol.link import Link
from ..protocol.ops.bridges import Finish
from ..protocol.orders import Orders
from ..protocol.values import MemberKind, RoundResult
from ..system import environment, processes
from ..system.git import sites
from ..system.home import Home
from ..system.workbench import Assignment, Workbench
from .agent import Agent, Surroundings
from .children import Children
from .output import clean
from .worktree import InWorktree

log = logging.getLogger(__name__)

PARK_SECONDS = 30
"""Longer than a restart of the daemon, which should cost the agent nothing."""

ALONE_SECONDS = 24 * 3600
LAST_WORDS_SECONDS = 2
"""How long an agent that is being ended gets to hand over its partial output."""


def main() -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    given = sys.stdin.buffer.read()
    if not given:
        return 1  # the daemon died before it had recorded this process
    Host(msgspec.json.decode(given, type=Assignment)).run()
    os._exit(0)  # threads may be blocked on pipes of processes that are gone


class Host:
    def __init__(self, assignment: Assignment) -> None:
        home = Home.find(assignment.home)
        self._epoch = assignment.epoch
        self._bench = Workbench(home, assignment.member)
        self._link = Link(
            home.socket, assignment.bridge_token, None if assignment.launch.on else assignment.env
        )
        self._children = Children(self._bench)
        env = _member_environment(home, assignment, self._bench)
        around = Surroundings(
            assignment, env, self._bench, self._link, self._children, self._finish, self._give_up
        )
        self._agent = _make_agent(around)
        if tree := assignment.launch.worktree:
            self._agent = InWorktree(self._agent, tree)
        self._round: str | None = None
        """The last round that was begun."""
        self._idle = threading.Event()
        self._idle.set()
        self._ending = False
        self._orphans = False

    def run(self) -> None:
        signal.set_wakeup_fd(self._link.wake_descriptor, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: setattr(self, "_orphans", True))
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
                self._obey(orders)
            # The daemon must know this process before the agent can call it.
            if self._link.greeted and not started:
                started = True
                self._agent.start()
            if self._orphans:
                self._orphans = False
                self._children.reap_orphans()
            if self._link.alone_since is not None:
                self._wait_alone(time.monotonic() - self._link.alone_since)

    def _obey(self, orders: Orders) -> None:
        if orders.round is None:
            if orders.park:
                self._agent.park()
            return
        if orders.round.id != self._round:
            self._round = orders.round.id
            self._idle.clear()
            if orders.cancel:
                self._finish(RoundResult(self._round, "cancelled"))
            else:
                self._agent.begin(orders.round)
        if self._idle.is_set():
            return
        self._agent.follow(orders)
        if orders.cancel:
            self._agent.cancel()

    def _wait_alone(self, seconds: float) -> None:
        if not self._bench.lock.exists() or (seconds > ALONE_SECONDS and self._idle.is_set()):
            self._ending = True
        elif seconds > PARK_SECONDS and self._idle.is_set():
            self._agent.park()

    def _finish(self, result: RoundResult) -> None:
        if self._ending and result.outcome != "done":
            result = replace(result, outcome="cancelled", error="", cut_short=True, limit=None)
        try:
            self._bench.result.write(result)
        except OSError:
            log.exception("The result could not be kept on disk")
        self._idle.set()
        if not self._ending:
            self._link.send(Finish(result))

    def _give_up(self, reason: str) -> None:
        log.error("%s", reason)
        with contextlib.suppress(OSError):
            self._bench.failure.write(clean(reason))
        self._ending = True
        self._link.wake()

    def _end(self) -> None:
        """The daemon reads the last result from disk, and ends whatever this misses."""
        self._ending = True
        itself = processes.identify(os.getpid())
        assert itself
        family = self._bench.family(itself, (environment.MARK, self._bench.mark(self._epoch)))
        family.living()
        if not self._idle.is_set():
            self._agent.cancel()
            self._idle.wait(LAST_WORDS_SECONDS)
        family.end()
        self._idle.wait(LAST_WORDS_SECONDS)
        self._children.reap_orphans()
        if self._round is None and self._bench.failure.read():
            self._agent.abandon()


def _make_agent(around: Surroundings) -> Agent:
    """Imported late: the ACP library takes most of a second, which a command member is spared."""
    if around.assignment.launch.kind is MemberKind.ACP:
        from .acp.agent import AcpAgent

        return AcpAgent(around)
    from .command import CommandAgent

    return CommandAgent(around)


def _member_environment(home: Home, assignment: Assignment, bench: Workbench) -> dict[str, str]:
    env, tree = assignment.env | assignment.configured_env, assignment.launch.worktree
    env |= sites.variables(tree.port, tree.repository) if tree else {}
    return env | {
        "PATH": os.pathsep.join([env.get("PATH") or os.defpath, str(home.bin)]),
        "PWD": assignment.launch.cwd,
        "COSD_HOME": assignment.home,
        "COSD_ROOM": assignment.room,
        "COSD_TOKEN": assignment.member_token,
        environment.MARK: bench.mark(assignment.epoch),
    }
