"""A job is one run of a helper program, such as git, that must not outlast the wait for it.

A job has a session of its own, so it has no terminal to prompt on. Its whole process tree is ended when its
time runs out, when its caller gives up, and when the process that started it exits or is killed.
"""

import atexit
import contextlib
import os
import selectors
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.values import Process

from . import marks, tree
from .standby import Standby

CHECK_SECONDS = 0.1
"""A wait looks this often at whether it has been cancelled."""

_CHUNK = 64 * 1024
_PIPE_CHUNKS = 16
"""A pipe can hold at most this many chunks when its writer exits."""

Stream = int | IO[bytes]

_running: dict[tree.ProcessTree, int] = {}
"""These are the jobs under way, each with the pid of its program."""
_starting = threading.Lock()
_exiting = threading.Event()


def go_on() -> None:
    """This is the `check` of a job that nobody cancels."""


class RunningJob:
    def __init__(self, child: subprocess.Popen[bytes], seconds: float, check: Callable[[], None]) -> None:
        self.child = child
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self._check = check

    def output(self, stdin: bytes = b"") -> Iterator[tuple[bool, bytes]]:
        """Feed the program, and yield what it writes until it exits, each piece after whether it is stderr.

        This raises TimeoutExpired, or whatever `check` raises. It does not wait for a pipe that some child
        of the program keeps open.
        """
        child = self.child
        assert child.stdin
        unsent = memoryview(stdin)
        os.set_blocking(child.stdin.fileno(), False)
        with selectors.DefaultSelector() as pipes:
            pipes.register(child.stdin, selectors.EVENT_WRITE)
            for pipe in filter(None, (child.stdout, child.stderr)):
                pipes.register(pipe, selectors.EVENT_READ)
            reads_left = _PIPE_CHUNKS
            while pipes.get_map() and reads_left:
                has_exited = child.poll() is not None
                if has_exited:
                    reads_left -= 1
                for key, _ in pipes.select(0 if has_exited else self._next_pause()):
                    if key.fileobj is child.stdin:
                        unsent = _write(key.fd, unsent)
                        if not unsent:
                            pipes.unregister(child.stdin)
                            child.stdin.close()
                    elif data := os.read(key.fd, _CHUNK):
                        yield key.fileobj is child.stderr, data
                    else:
                        pipes.unregister(key.fileobj)
        while child.poll() is None:
            pause = self._next_pause()
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(pause)
        _refuse_if_exiting()  # The program may have been ended for that, and its status then means nothing.

    def lines(self) -> Iterator[str]:
        """Yield the output line by line, for a job whose stderr is joined to its stdout."""
        rest = b""
        for _, data in self.output():
            *whole, rest = (rest + data).split(b"\n")
            yield from (line.decode(errors="replace") for line in whole)
        yield rest.decode(errors="replace")

    def finish(self, stdin: bytes = b"", limit: int | None = None) -> subprocess.CompletedProcess[bytes]:
        """Collect the output. Reading ends early, with status 0, once stdout is longer than `limit`."""
        out, errors = bytearray(), bytearray()
        for is_error, data in self.output(stdin):
            (errors if is_error else out).extend(data)
            if limit is not None and len(out) > limit:
                break
        status = self.child.returncode or 0
        return subprocess.CompletedProcess(self.child.args, status, bytes(out), bytes(errors))

    def _next_pause(self) -> float:
        self._check()
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise subprocess.TimeoutExpired(self.child.args, self._seconds)
        return min(left, CHECK_SECONDS)


@contextlib.contextmanager
def start(
    argv: Sequence[str],
    seconds: float,
    *,
    env: Mapping[str, str],
    cwd: str | None = "/",
    stdout: Stream = subprocess.PIPE,
    stderr: Stream = subprocess.PIPE,
    check: Callable[[], None] = go_on,
    holding: tuple[int, ...] = (),
    starts_services: bool = False,
) -> Iterator[RunningJob]:
    """Start a job, and end what is left of it when the block ends.

    `check` cancels the job by raising. The locks in `holding` stay held until the job has ended, even if this
    process dies first. With `starts_services`, a process that leaves the job's session is the owner's, and
    so is whatever still runs when the program exits by itself.
    """
    check()
    mark = None if starts_services else (marks.JOB, os.urandom(8).hex())
    launch = env.get(marks.LAUNCH)
    with contextlib.ExitStack() as stack:
        with _starting:
            _refuse_if_exiting()
            standby = stack.enter_context(Standby(mark, holding))
            try:
                child = subprocess.Popen(
                    argv,
                    cwd=cwd,
                    env={**env, marks.JOB: mark[1]} if mark else env,
                    stdin=subprocess.PIPE,
                    stdout=stdout,
                    stderr=stderr,
                    bufsize=0,
                    start_new_session=True,
                )
            except (OSError, ValueError):
                standby.dismiss()
                raise
            root = tree.identify(child.pid) or Process(child.pid, 0)
            standby.add([root])
            processes = tree.ProcessTree(
                root, mark, lambda variables: variables.get(marks.LAUNCH) not in (None, launch)
            )
            _running[processes] = child.pid
            stack.callback(_running.pop, processes)
        for pipe in filter(None, (child.stdin, child.stdout, child.stderr)):
            stack.callback(pipe.close)
        try:
            yield RunningJob(child, seconds, check)
        finally:
            if child.poll() is None or (mark and _group_exists(child.pid)):
                processes.end()
                child.poll()
            standby.dismiss()


def run(
    argv: Sequence[str], seconds: float, *, env: Mapping[str, str], stdin: bytes = b"", cwd: str | None = "/"
) -> subprocess.CompletedProcess[bytes]:
    """Run a job to its end. This raises OSError if the program cannot start, and TimeoutExpired."""
    with start(argv, seconds, env=env, cwd=cwd) as job:
        return job.finish(stdin)


@contextlib.contextmanager
def awaited() -> Iterator[set[int]]:
    """Yield the pids of the children whose exit status a job needs. No job starts until the block ends."""
    with _starting:
        yield set(_running.copy().values())


@atexit.register
def end_all() -> None:
    """End every job and start no other, so that a process which exits in order leaves nothing behind."""
    with _starting:
        _exiting.set()
    for processes in _running.copy():
        processes.end()
    tree.wait_until(lambda: not _running, 1)  # Each job's own thread dismisses its standby.


def _refuse_if_exiting() -> None:
    if _exiting.is_set():
        raise CosdError(Code.UNAVAILABLE, "cosd is stopping.")


def _write(descriptor: int, data: memoryview) -> memoryview:
    """Write what fits, and return the rest. A program that has closed its stdin needs none of it."""
    try:
        return data[os.write(descriptor, data) :]
    except BlockingIOError:
        return data
    except BrokenPipeError:
        return data[:0]


def _group_exists(group: int) -> bool:
    """Tell, without the cost of a scan, whether a program that has exited left a helper behind."""
    try:
        os.killpg(group, 0)
    except OSError:
        return False
    return True
