"""`cos` on a real pseudo-terminal, with an emulator to read its screen."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios

import pyte

from cosd.system.home import PYTHON

from .world import WAIT_SECONDS, eventually

ROWS, COLUMNS = 60, 100


class Terminal:
    def __init__(self, *argv, program=PYTHON):
        self._keyboard, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        self.process = subprocess.Popen(
            [*program, *argv],
            stdin=device,
            stdout=device,
            stderr=device,
            env=os.environ | {"TERM": "xterm"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(device)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.screen.write_process_input = self.type
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def press(self, key):
        """Once the program reads single keys. What is typed before that is thrown away."""
        eventually(self.reads_keys)
        self.type(key)

    def read(self, seconds):
        if not select.select([self._keyboard], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._keyboard, 65536)
        except OSError:
            return False
        self.raw += data
        self._stream.feed(data)
        return bool(data)

    def shows(self, *words):
        while not all(each in self.text for each in words):
            assert self.read(WAIT_SECONDS), f"The screen never showed {words}:\n{self.text}"

    def reads_keys(self):
        return not termios.tcgetattr(self._keyboard)[3] & termios.ICANON

    def exit_status(self):
        while self.read(WAIT_SECONDS):
            pass
        return self.process.wait(WAIT_SECONDS)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
