import os
import subprocess
import sys

from cosd.system.process import locks, tree
from support.world import eventually

LAST_THREAD_WAITS = """
import ctypes, os, threading
threading.Thread(target=lambda: (os.read(0, 1), os._exit(0))).start()
ctypes.CDLL(None).pthread_exit(None)
"""


def test_a_lock_is_taken_once_the_last_thread_of_its_dead_holder_has_ended(tmp_path, monkeypatch):
    path, take = tmp_path / "lock", locks.take
    inherited = take(path)
    command = [sys.executable, "-c", LAST_THREAD_WAITS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[inherited]) as child:
        os.close(inherited)
        holder = tree.identify(child.pid)
        eventually(lambda: not tree.is_alive(holder))
        assert locks.is_held(path)

        def take_then_let_the_thread_end(path):
            descriptor = take(path)
            child.stdin.close()
            return descriptor

        monkeypatch.setattr(locks, "take", take_then_let_the_thread_end)
        os.close(locks.take_after_exit(path))


def test_a_lock_with_a_live_holder_is_not_taken(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "EXIT_SECONDS", 0)
    with locks.holding(tmp_path / "lock"):
        assert locks.take_after_exit(tmp_path / "lock") is None
