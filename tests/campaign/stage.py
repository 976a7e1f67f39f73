"""The folder in which a campaign runs: its homes, its ledgers, and what it has counted and found.

A campaign runs inside the wrapper, where every process is its own and a home can have a small disk.
"""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import psutil

from cosd.protocol.client import Client
from cosd.protocol.endpoints import is_listening
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.daemon import AdvanceClock
from cosd.system.daemon import autostart
from cosd.system.home import PYTHON, Home
from cosd.system.process import locks, tree
from support import wrapper

from .checks import Violation
from .live_plants import LIVE_PLANTS

CONFIG = '[sessions]\ndiscover = false\nnotify = false\n[chief]\nquiet_hours = ""\n'
ANSWER_SECONDS = 60


class Stage:
    def __init__(self, folder, seed, plants):
        assert wrapper.is_inside()
        self.folder, self.seed, self.dice = folder, seed, random.Random(seed)
        self.python = sys.executable
        self.counts, self.violations = Counter(), []
        self.patience = 240
        """The seconds that the campaign waits for anything that must happen."""
        self._plants = [LIVE_PLANTS[check] for check in plants]
        self.ledgers = folder / "ledgers"
        self.ledgers.mkdir()
        self.first = DrivenHome(folder / "homes/first")
        self.first.home.prepare()
        wrapper.mount("tmpfs", self.first.path, "tmpfs", options="size=256m,mode=700")
        self.first.create()
        self._other_logs = []
        self.hook = shutil.copytree(Path(__file__).with_name("hook"), folder / "hook")
        # After a crash of both the daemon and a bridge, a member's variables come from the login shell.
        shell = folder / "shell"
        shell.write_text('#!/bin/sh\nfor line; do :; done\nexec /bin/sh -c "$line"\n')
        shell.chmod(0o755)
        os.environ.update(COSD_HOME=str(self.first.path), SHELL=str(shell), PYTHONPATH=str(self.hook))
        self.member_launch = {
            "command": ("sh", str(Path(__file__).with_name("member.sh")), str(self.ledgers)),
            "cwd": str(folder),
            "env": dict(os.environ),
        }

    @property
    def kills(self):
        return sum(count for fault, count in self.counts.items() if fault.startswith("kills of "))

    def reached(self, point, *context):
        """Plant the faults that belong at this point, if the campaign was asked for any."""
        for each in [each for each in self._plants if each.point == point]:
            self._plants.remove(each)
            each.plant(self, *context)

    def report(self, check, detail):
        self.violations.append(Violation(check, detail))

    def run_cos(self, home, *argv):
        """Run one of the owner's commands, which must succeed, and return whether it did."""
        ran = home.cos(*argv)
        if ran.returncode:
            self.report("command-failed", f"cos {argv[0]} in {home.path.name}: {ran.stderr}")
        return ran.returncode == 0

    def stop(self, home):
        """Stop a home's daemon. After the first home's, no process but the campaign's own may be left."""

        def left():
            found = psutil.process_iter(["status", "cmdline", "environ"])
            living = [p for p in found if p.info["status"] != psutil.STATUS_ZOMBIE]
            if home is not self.first:
                living = [p for p in living if str(home.path) in str(p.info["environ"])]
            return [p for p in living if p.pid not in (1, os.getpid())]

        home.owner.close()
        self.run_cos(home, "daemon", "stop")
        self.reached("stopped", home)
        tree.wait_until(lambda: not left(), 2)
        for process in left():
            self.report("process-left-behind", f"{process.info['cmdline']} of {home.path.name}")
            process.kill()

    @contextlib.contextmanager
    def another_home(self):
        """Yield a home that does not exist yet. Afterwards it is kept only if it showed a violation."""
        home = DrivenHome(self.folder / f"homes/other-{len(self._other_logs):03}")
        known = len(self.violations)
        yield home
        self._other_logs.append(home.logs())
        if len(self.violations) == known:
            shutil.rmtree(home.path)

    def logs(self):
        return "\n".join([self.first.logs(), *self._other_logs])


class DrivenHome:
    """A home, with the owner's client. A daemon that this client starts has the manual clock."""

    def __init__(self, path):
        self.path, self.home = path, Home(path)
        self._latest_wall = 0
        self.owner = Client(
            path, timeout=ANSWER_SECONDS, start=lambda: autostart.start_daemon(self.home, "manual")
        )

    def create(self):
        self.home.prepare()
        self.home.config.write_text(CONFIG)

    def call(self, room, op):
        self.owner.room = room
        return self.owner.call(op)

    def cos(self, *argv):
        env = os.environ | {"COSD_HOME": str(self.path)}
        command = [*PYTHON, *map(str, argv)]
        return subprocess.run(command, env=env, cwd=self.path.parent, capture_output=True, text=True)

    def daemon(self):
        """Return the daemon's process, after starting a daemon if none runs."""
        self.owner.connect().close()
        return tree.identify(int(self.home.lock.read_text() or self.owner.request("daemon.status")["pid"]))

    def end_daemon(self, number):
        """Signal the daemon and wait for its end. Return whether it was still there to be signalled."""
        daemon = self.daemon()
        was_there = send_signal(daemon, number)
        if was_there:
            assert tree.wait_until(lambda: not tree.is_alive(daemon), 90), f"{daemon} ignores {number!r}"
        self.owner.close()
        return was_there

    def advance_clock(self, seconds, asleep=False):
        """Move the manual clock on, and at least to the latest wall time that it has ever shown.

        A daemon with the real clock stores earlier times, from which the next manual clock starts. The
        deadlines that were set before then may be a day ahead of that clock.
        """
        now = self.owner.call(AdvanceClock(seconds, asleep))
        if now.wall < self._latest_wall:
            now = self.owner.call(AdvanceClock(self._latest_wall - now.wall, asleep=True))
        self._latest_wall = now.wall

    def use_manual_clock(self):
        """Replace a daemon that a member's `cos` has started, since that daemon has the real clock."""
        while self.owner.request("daemon.status")["clock"] == "real":
            self.end_daemon(signal.SIGTERM)

    @contextlib.contextmanager
    def without_daemon(self, number):
        """End the daemon with this signal if one runs, and keep any member's `cos` from starting another."""
        while (lock := locks.take(self.home.lock)) is None:
            if is_listening(self.home.socket):
                self.end_daemon(number)
            time.sleep(0.02)
        try:
            yield
        finally:
            os.close(lock)

    def bridges(self):
        found = psutil.process_iter(["cmdline", "cwd"])
        pids = [
            each.pid
            for each in found
            if "run-bridge" in (each.info["cmdline"] or ()) and f"{self.path}/" in (each.info["cwd"] or "")
        ]
        return list(filter(None, map(tree.identify, pids)))

    def logs(self):
        patterns = ("cosd.log*", "cosd.stderr", "members/**/bridge.log*")
        paths = [path for pattern in patterns for path in sorted(self.path.glob(pattern))]
        return "\n".join(path.read_text(errors="replace") for path in paths)


@contextlib.contextmanager
def allowing_refusals():
    """A daemon may refuse a request during a fault, but it must answer."""
    try:
        yield
    except CosdError as error:
        if error.code == Code.TIMEOUT:
            raise


def send_signal(process, number):
    """Signal a process, and return whether it was still there."""
    if process and tree.is_alive(process):
        with contextlib.suppress(ProcessLookupError):
            os.kill(process.pid, number)
            return True
    return False
