"""This module ends a tree of processes in an order that lets none of them start its next command.

A shell runs its next command when its child dies, or when a pipe that it reads closes. So the whole tree is
first frozen with SIGSTOP, parents first, and a process is ended only once its parent is gone.

A process that handles SIGTERM gets that signal, and `TERM_SECONDS` to tidy up. Its children stay frozen
meanwhile, unless it signals them itself. Any other process gets SIGKILL at once, since SIGTERM would either
do the same or leave it working.
"""

import contextlib
import os
import signal
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

import psutil

from cosd.protocol.values import Process

from . import signals
from .polling import wait_until

TERM_SECONDS = 2
TREE_SECONDS = 2 * TERM_SECONDS
"""However deep a tree is, all that is left of it gets SIGKILL after this long."""
KILL_SECONDS = 5
STOP_SECONDS = 0.5


class Sighting(NamedTuple):
    """What one scan saw of a process."""

    handle: psutil.Process
    parent: int
    group: int
    session: int


class TreeScan(NamedTuple):
    processes: dict[Process, Sighting]
    """These are the tree's live processes, each after its parent."""
    groups: set[int]
    """These process groups hold nothing but processes of the tree."""


class Ending:
    def __init__(
        self, scan: Callable[[], TreeScan], announce: Callable[[list[Process]], None], last: Process | None
    ) -> None:
        """`announce` is told of processes before they are frozen. `last` stays frozen until the end."""
        self._scan = scan
        self._announce = announce
        self._last = last
        self._living: dict[Process, Sighting] = {}
        self._frozen: set[Process] = set()
        self._tidying: dict[Process, float] = {}
        """These processes have had SIGTERM, and each may run until its deadline."""
        self._overdue: set[Process] = set()
        self._killed: set[Process] = set()

    def run(self, first: TreeScan) -> list[Process]:
        """End the processes of a scan and all that come from them, and return those that survived."""
        self._freeze(first)
        deadline = time.monotonic() + TREE_SECONDS
        while self._living.keys() - {self._last} and (left := deadline - time.monotonic()) > 0:
            wait_until(self._step, left)
            self._stop_tidying(time.monotonic())
            self._freeze(self._scan())
        self._stop_tidying(float("inf"))
        if self._living:
            wait_until(self._kill_all, KILL_SECONDS)
        return list(self._living)

    def _freeze(self, scan: TreeScan) -> None:
        """Stop processes until a scan finds no new one, since any of them may have forked meanwhile."""
        deadline = time.monotonic() + KILL_SECONDS
        while True:
            self._living = scan.processes
            running = self._allowed_to_run()
            fresh = [each for each in self._living if each not in self._frozen and each not in running]
            if not fresh or time.monotonic() > deadline:
                return
            self._announce(fresh)
            self._frozen.update(fresh)
            self._stop_in_order(fresh)
            # Only a signal to the group catches a process that forks and exits faster than a scan.
            for group in scan.groups - {self._living[each].group for each in running}:
                with contextlib.suppress(OSError):
                    os.killpg(group, signal.SIGSTOP)
            # A fork that is under way still completes, and the next scan must see its child.
            self._await_stop(fresh)
            scan = self._scan()

    def _stop_in_order(self, processes: list[Process]) -> None:
        """Stop a job only once its shell has stopped, since a signal takes effect only when a process runs.

        A shell that has seen its job stop goes on to its next command when it is continued.
        """
        signalled: dict[int, Process] = {}
        for process in processes:
            parent = signalled.get(self._living[process].parent)
            if parent and self._is_job(process, parent):
                self._await_stop([parent])
                del signalled[parent.pid]
            self._send([process], signal.SIGSTOP)
            signalled[process.pid] = process

    def _is_job(self, process: Process, shell: Process) -> bool:
        """A shell with job control gives each child a process group of its own, in the shell's session."""
        child, parent = self._living[process], self._living[shell]
        return child.parent == shell.pid and child.session == parent.session and child.group != parent.group

    def _await_stop(self, processes: list[Process]) -> None:
        wait_until(lambda: psutil.STATUS_RUNNING not in map(self._status, processes), STOP_SECONDS)

    def _allowed_to_run(self) -> set[Process]:
        """Return the processes that are tidying up, and those that they have started for that."""
        pids: set[int] = set()
        for process, seen in self._living.items():
            if process in self._tidying or (seen.parent in pids and process not in self._frozen):
                pids.add(process.pid)
        return {process for process in self._living if process.pid in pids}

    def _step(self) -> bool:
        """End each frozen process whose turn has come. Return whether it is time for another scan."""
        parents = {each.pid: each for each in self._living if each != self._last and each not in self._killed}
        for process in list(parents.values()):
            parent = parents.get(self._living[process].parent)
            if process in self._frozen and (
                parent is None or (parent in self._tidying and signals.state_of(process.pid).is_asked_to_end)
            ):
                self._end(process)
                if process in self._killed:
                    del parents[process.pid]
        now = time.monotonic()
        return any(self._status(each) is None or self._tidying.get(each, now) < now for each in self._living)

    def _end(self, process: Process) -> None:
        if process in self._overdue or not signals.state_of(process.pid).handles_term:
            self._send([process], signal.SIGKILL)
            self._killed.add(process)
            return
        # A shell with job control would take a stopped job for a finished one, and go on.
        jobs = [each for each in self._living if self._is_job(each, process)]
        self._send([process], signal.SIGTERM)
        self._send([*jobs, process], signal.SIGCONT)
        self._frozen -= {*jobs, process}
        self._tidying[process] = time.monotonic() + TERM_SECONDS

    def _stop_tidying(self, now: float) -> None:
        self._overdue.update(process for process, deadline in self._tidying.items() if deadline < now)
        self._tidying = {each: deadline for each, deadline in self._tidying.items() if deadline >= now}

    def _kill_all(self) -> bool:
        """Kill children first here: the kernel continues a stopped group when it loses its parent."""
        self._freeze(self._scan())
        self._send(reversed(self._living), signal.SIGKILL)
        return not self._living

    def _send(self, processes: Iterable[Process], number: signal.Signals) -> None:
        for process in processes:
            with contextlib.suppress(psutil.Error):
                self._living[process].handle.send_signal(number)  # psutil refuses if the pid was reused.

    def _status(self, process: Process) -> str | None:
        """Return psutil's status of a process, or None if the process has died."""
        with contextlib.suppress(psutil.Error):
            if (status := self._living[process].handle.status()) != psutil.STATUS_ZOMBIE:
                return status
        return None
