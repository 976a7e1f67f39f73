"""The faults that strike processes, the disk and the clock."""

import contextlib
import signal
import time

from cosd.system.process import tree

from .stage import allowing_refusals, send_signal
from .workload import CLIENTS


class Faults:
    def __init__(self, stage, workload):
        self._dice, self._counts, self._home = stage.dice, stage.counts, stage.first
        self._workload = workload

    def kill_daemon(self):
        self._counts["kills of the daemon"] += self._home.end_daemon(signal.SIGKILL)
        self._maybe_kill_bridge()

    def restart_daemon(self):
        self._counts["restarts"] += self._home.end_daemon(signal.SIGTERM)
        self._maybe_kill_bridge()

    def kill_bridge(self):
        bridge = self._dice.choice(self._home.bridges() or [None])
        self._counts["kills of bridges"] += send_signal(bridge, signal.SIGKILL)

    def _maybe_kill_bridge(self):
        if self._dice.random() < 0.25:
            self.kill_bridge()

    def kill_client(self):
        name = self._dice.choice(CLIENTS)
        self._workload.kill_client(name)
        self._counts["kills of clients"] += 1
        self._workload.start_client(name)

    def freeze(self):
        client = tree.identify(self._workload.clients["a"].pid)
        victim = self._dice.choice([self._home.daemon(), client, *self._home.bridges()[:2]])
        self._counts["freezes"] += send_signal(victim, signal.SIGSTOP)
        time.sleep(self._dice.uniform(0.1, 1.5))
        send_signal(victim, signal.SIGCONT)

    def fill_disk(self):
        filler = self._home.path / "filler"
        with contextlib.suppress(OSError), filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(2**20))
        self._counts["full disks"] += 1
        self._workload.pass_time(self._dice.uniform(0.3, 1.5))
        self._maybe_kill_bridge()
        filler.unlink()

    def jump_clock(self):
        seconds, asleep = self._dice.choice([30, 700, 90_000]), self._dice.random() < 0.5
        with allowing_refusals():
            self._home.advance_clock(seconds, asleep)
            self._counts["clock jumps"] += 1
