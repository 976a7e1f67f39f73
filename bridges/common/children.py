"""Starts a bridge's child processes, and reaps the orphans that the bridge adopts."""

import contextlib
import errno
import os
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence

import psutil

from cosd.protocol.values import Launch, Process
from cosd.system.launchers.member_dir import MemberDir, folder_problem
from cosd.system.process import jobs, tree
from cosd.system.process.tree import ProcessTree

from .output import clean

MARK = "COSD_RUN"
_PR_SET_CHILD_SUBREAPER = 36


class Children:
    def __init__(self, member_dir: MemberDir) -> None:
        self._member_dir = member_dir
        self._own: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._closed = False
        self._unique_ids: list[set[int]] = []
        if sys.platform == "linux":
            import ctypes

            # What an agent detaches stays below this process, where it is found and known as the agent's.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def spawn(
        self, argv: Sequence[str], cwd: str, env: Mapping[str, str]
    ) -> tuple[subprocess.Popen[bytes], ProcessTree]:
        """Start a child with three pipes and a process group of its own."""
        mark = os.urandom(8).hex()
        with self._lock:
            if self._closed:
                raise OSError(errno.ECANCELED, "its bridge is ending")
            child = subprocess.Popen(
                argv,
                cwd=cwd,
                env={**env, MARK: mark},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                process_group=0,
            )
            self._own.append(child)
            identity = tree.identify(child.pid) or Process(child.pid, 0)
            processes = self._member_dir.process_tree(identity, (MARK, mark))
            if processes.unique_ids:
                self._unique_ids.append(processes.unique_ids)
        return child, processes

    def close(self, whole: ProcessTree) -> None:
        """Start no more children, and tell the tree of the whole launch what the children's trees know."""
        with self._lock:
            self._closed = True
            whole.unique_ids.update(*self._unique_ids)

    def reap_orphans(self) -> None:
        with self._lock, jobs.awaited() as of_jobs:
            self._own = [child for child in self._own if child.returncode is None]
            own = {child.pid for child in self._own} | of_jobs
            for child in psutil.Process().children():
                if child.pid not in own:
                    with contextlib.suppress(ChildProcessError):
                        os.waitpid(child.pid, os.WNOHANG)


def describe_exit(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"


def describe_spawn_error(launch: Launch, error: Exception) -> str:
    why = str(error)
    if isinstance(error, FileNotFoundError):
        why = "it does not exist, or the interpreter on its #! line does not"
    return clean(folder_problem(launch.cwd) or f"{launch.argv[0]} could not be run: {why}.")
