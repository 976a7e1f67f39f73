"""A standby is a small process that ends a tree if the process in charge of that tree dies.

It is a shell that reads process records from a pipe. It is normally killed when its work is over, and has
then cost about a millisecond. If the pipe closes first, the shell becomes `bridges/standby.py`.
"""

import contextlib
import os
import subprocess
from collections.abc import Iterable
from typing import Self

from cosd.protocol.values import Process
from cosd.system.home import PYTHON

_SCRIPT = 'records=; while read -r line; do records="$records $line"; done; exec "$@" $records'


class Standby:
    """Use a standby as a context manager. If the block raises, the standby ends the tree."""

    def __init__(self, mark: tuple[str, str] | None, holding: tuple[int, ...] = ()) -> None:
        """`mark` is the tree's. The locks in `holding` stay held until the tree has ended."""
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, "cosd-standby", *PYTHON, "run-standby", "=".join(mark or ())],
            cwd="/",
            env={name: os.environ[name] for name in ("HOME", "PYTHONPATH") if name in os.environ},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            pass_fds=holding,
            start_new_session=True,
        )
        self.pid = self._shell.pid

    def add(self, processes: Iterable[Process]) -> None:
        """Name processes of the tree. The first that is ever named is the root."""
        assert self._shell.stdin
        with contextlib.suppress(BrokenPipeError):  # A larger tree that includes the standby is being ended.
            for process in processes:
                self._shell.stdin.write(f"{process.pid}:{process.started}:{process.boot}\n".encode())

    def dismiss(self) -> None:
        self._shell.kill()
        self._hand_over()

    def _hand_over(self) -> None:
        assert self._shell.stdin
        self._shell.stdin.close()
        self._shell.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is None:
            self.dismiss()
        else:
            self._hand_over()


def read_record(record: str) -> Process:
    pid, started, boot = record.split(":")
    return Process(int(pid), float(started), boot)
