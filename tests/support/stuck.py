"""A program that hangs, as a signing program does while it waits for a passphrase."""

import contextlib
import os
import signal

from cosd.system.process import tree

from .world import eventually


class Stuck:
    """It is a shell script, which would go on to a further command if its `sleep` alone were ended."""

    def __init__(self, folder):
        self.path = folder / "stuck"
        self._pid = folder / "stuck.pid"
        self._went_on = folder / "stuck.went-on"
        self._process = None
        self.wait = f"until test -s {self._pid}; do sleep 0.01; done"
        self.path.write_text(
            f"#!/bin/sh\nsh -c 'echo $$ > {self._pid}; exec sleep 900'\necho > {self._went_on}\n"
        )
        self.path.chmod(0o755)

    def has_begun(self):
        return self._pid.exists() and self._pid.read_text().endswith("\n")

    def process(self):
        """Wait for its `sleep`, and return that process, or None if it is gone already."""
        eventually(self.has_begun, "the stuck program")
        self._process = self._process or tree.identify(int(self._pid.read_text()))
        return self._process

    def has_ended(self):
        assert not self._went_on.exists()
        return not (self.process() and tree.is_alive(self._process))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self._process and tree.is_alive(self._process):
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGKILL)
