"""This module identifies a process by its pid, start time and boot, and ends whole trees of processes."""

import contextlib
import functools
import os
import signal
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import psutil

from cosd.protocol.values import Process
from cosd.system import macos

from .ending import Ending, Sighting, TreeScan
from .polling import wait_until as wait_until
from .standby import Standby

_LISTINGS = 5
_STAT_TERMINAL = 4
_STAT_START = 19
_UNREADABLE = (psutil.Error, OSError, SystemError)
"""On macOS, psutil can raise SystemError when the kernel withholds a process's arguments."""


def identify(pid: int) -> Process | None:
    """Return the identity of the process that has this pid now, which may be a zombie."""
    try:
        return Process(pid, _started(psutil.Process(pid)), _boot())
    except psutil.Error:
        return None


def is_alive(process: Process) -> bool:
    try:
        found = psutil.Process(process.pid)
        is_same = Process(process.pid, _started(found), _boot()) == process
        return is_same and found.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def describe_survivors(survivors: list[Process]) -> str:
    return f"Processes {', '.join(str(each.pid) for each in survivors)} are still there after KILL."


def lineage(pid: int) -> Iterator[Process]:
    """Yield a process, then its parent, and so on up."""
    with contextlib.suppress(psutil.Error):
        while pid > 0:
            found = psutil.Process(pid)
            with found.oneshot():
                yield Process(pid, _started(found), _boot())
                pid = found.ppid()


def variables(pid: int) -> dict[str, str]:
    """Return the environment that a process started with, or nothing if that cannot be read."""
    try:
        return psutil.Process(pid).environ()
    except _UNREADABLE:
        return {}


def arguments(process: Process) -> list[str]:
    try:
        return psutil.Process(process.pid).cmdline()
    except _UNREADABLE:
        return []


def program(process: Process) -> str:
    """Return a path to the file that a process runs, even if that file has since been replaced."""
    try:
        path = psutil.Process(process.pid).exe()
    except _UNREADABLE:
        return ""
    return path if os.path.exists(path) else f"/proc/{process.pid}/exe"


def folder(process: Process) -> str:
    with contextlib.suppress(psutil.Error):
        return psutil.Process(process.pid).cwd()
    return ""


def began_at(process: Process) -> float:
    """Return the wall time at which a process started."""
    return process.started + (0 if macos.IS_MACOS else psutil.boot_time())


def cpu_seconds(process: Process, *, own: bool = True) -> float:
    """Return the CPU time of the children that a process has waited for, plus its own if `own`."""
    with contextlib.suppress(psutil.Error):
        used = psutil.Process(process.pid).cpu_times()
        own_seconds = used.user + used.system if own else 0
        if macos.IS_MACOS:
            return own_seconds + macos.children_cpu_seconds(process.pid)
        return own_seconds + used.children_user + used.children_system
    return 0


def has_terminal(pid: int) -> bool:
    if macos.IS_MACOS:
        return macos.has_terminal(pid)
    try:
        # psutil caches the list of terminals, and would miss one opened later.
        return _stat(pid)[_STAT_TERMINAL] != b"0"
    except OSError:
        return False


def is_redirected(pid: int) -> bool:
    """Return whether stdin or stdout is not a terminal. macOS tells only whether a process has a terminal."""
    if macos.IS_MACOS:
        return not has_terminal(pid)
    try:
        targets = [os.readlink(f"/proc/{pid}/fd/{descriptor}") for descriptor in (0, 1)]
    except OSError:
        return False
    return not all(target.startswith(("/dev/pts/", "/dev/tty", "/dev/console")) for target in targets)


class ProcessTree:
    """A process that cosd started, and every process that came from it.

    That means its descendants, the processes in its session or process group or in a descendant's, and those
    that carry its mark in their environment. Names play no part, and no process older than the root is
    considered.
    """

    def __init__(
        self,
        root: Process,
        mark: tuple[str, str] | None,
        is_independent: Callable[[dict[str, str]], bool],
        known: Iterable[Process] = (),
    ) -> None:
        """`is_independent` recognises, by their variables, descendants that must outlive this tree.

        A tree without a mark is only what has stayed in the root's session. `known` are processes that an
        earlier scan has found.
        """
        self._root = root
        self._mark = mark
        self._is_independent = is_independent
        self._known = {root, *known}
        self._standby: Standby | None = None
        self.unique_ids: set[int] = set()
        """On macOS, the tree includes each process whose original parent has one of these numbers."""
        self._note_unique_ids(self._known)

    def living(self) -> list[Process]:
        """Scan for the tree's live processes. A process once seen stays known after losing its parent."""
        return list(self._scan().processes)

    def end(self, *, ask_seconds: float = 0, root_last: bool = False, standby: bool = True) -> list[Process]:
        """End the tree as `ending` describes, and return the processes that survived.

        With `ask_seconds`, the root alone first gets SIGTERM and that long to end the tree by itself. Such a
        root is one of cosd's own programs, and `root_last` says the same without asking. It is killed last,
        because the kernel would otherwise send SIGHUP to the frozen process groups that it leaves.

        With `standby`, another process finishes the work if this one dies, so that nothing stays frozen.
        """
        scan = self._scan()
        if ask_seconds and self._root in scan.processes:
            with contextlib.suppress(psutil.Error):
                for number in (signal.SIGTERM, signal.SIGCONT):
                    scan.processes[self._root].handle.send_signal(number)
            wait_until(lambda: not is_alive(self._root), ask_seconds)
            scan = self._scan()
        if not scan.processes:
            return []
        with contextlib.ExitStack() as stack:
            second = None
            if standby:
                with contextlib.suppress(OSError):  # A tree that has used up all processes must still end.
                    second = self._standby = stack.enter_context(Standby(self._mark))
                    second.add([self._root])
            last = self._root if root_last or ask_seconds else None
            return Ending(self._scan, second.add if second else lambda _: None, last).run(scan)

    def _scan(self) -> TreeScan:
        younger = self._younger()
        if self._standby:
            younger = {each: seen for each, seen in younger.items() if seen.session != self._standby.pid}
        # While a session or group lasts, its number is given to no new process.
        pid_is_reused = identify(self._root.pid) not in (None, self._root)
        followers: dict[int, list[Process]] = defaultdict(list)
        for process, seen in younger.items():
            for leader in {seen.parent, seen.group, seen.session}:
                followers[leader].append(process)
        todo = [each for each in younger if each in self._known or self._comes_from_here(each)]
        if not pid_is_reused:
            todo += followers[self._root.pid]
        found: set[Process] = set()
        while todo:
            process = todo.pop()
            stays = self._mark is None and younger[process].session != self._root.pid
            if not (process in found or stays or self._is_independent(variables(process.pid))):
                found.add(process)
                todo += followers[process.pid]
        self._note_unique_ids(found - self._known)
        self._known |= found
        own = {each: seen for each, seen in younger.items() if each in found and each.pid != os.getpid()}
        leaders = {each.pid for each in own} | (set() if pid_is_reused else {self._root.pid})
        shared = {seen.group for each, seen in younger.items() if each not in own} | {os.getpgrp()}
        return TreeScan(_parents_first(own), ({seen.group for seen in own.values()} & leaders) - shared)

    def _younger(self) -> dict[Process, Sighting]:
        """Return the live processes that started no earlier than the root.

        A process may fork and exit between the listing and the look at it, so the listing is repeated.
        """
        younger: dict[Process, Sighting] = {}
        if not _is_this_boot(self._root):
            return younger
        listed: set[int] = set()
        first_tick = (self._root.started - 0.02) * os.sysconf("SC_CLK_TCK")
        for _ in range(_LISTINGS):
            if not (new := set(psutil.pids()) - listed):
                break
            listed |= new
            for pid in new:
                with contextlib.suppress(psutil.Error, OSError):
                    if not macos.IS_MACOS and int(_stat(pid)[_STAT_START]) < first_tick:
                        continue  # Most processes are older, and psutil takes ten times as long to tell.
                    found = psutil.Process(pid)
                    with found.oneshot():
                        process = Process(pid, _started(found), _boot())
                        if process.started >= self._root.started and found.status() != psutil.STATUS_ZOMBIE:
                            younger[process] = Sighting(found, found.ppid(), os.getpgid(pid), os.getsid(pid))
        return younger

    def _comes_from_here(self, process: Process) -> bool:
        if self._mark is None:
            return False
        name, value = self._mark
        if variables(process.pid).get(name) == value:
            return True
        ids = macos.unique_ids(process.pid) if macos.IS_MACOS else None
        return ids is not None and ids.parent in self.unique_ids

    def _note_unique_ids(self, processes: Iterable[Process]) -> None:
        if macos.IS_MACOS:
            for process in processes:
                if (ids := macos.unique_ids(process.pid)) and identify(process.pid) == process:
                    self.unique_ids.add(ids.own)


def _parents_first(processes: dict[Process, Sighting]) -> dict[Process, Sighting]:
    pids = {process.pid for process in processes}
    children: dict[int | None, list[Process]] = defaultdict(list)
    for process, seen in processes.items():
        children[seen.parent if seen.parent in pids else None].append(process)
    ordered = children[None]
    for process in ordered:
        ordered += children.pop(process.pid, [])
    return {process: processes[process] for process in ordered}


def _stat(pid: int) -> list[bytes]:
    """Return the fields of Linux's /proc/PID/stat that follow the program's name."""
    with open(f"/proc/{pid}/stat", "rb", buffering=0) as file:
        if not (line := file.read(4096)):
            raise ProcessLookupError
    return line.rpartition(b")")[2].split()


def _is_this_boot(process: Process) -> bool:
    return Process(process.pid, process.started, _boot()) == process


def _started(process: psutil.Process) -> float:
    if macos.IS_MACOS:
        return round(macos.start_time(process), 2)
    # Linux stores the time since boot, and psutil adds a boot time that moves when the clock is set.
    return round(process.create_time() - psutil.boot_time(), 2)


@functools.cache
def _boot() -> str:
    if macos.IS_MACOS:
        return macos.boot_id()
    with contextlib.suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""
