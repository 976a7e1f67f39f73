"""Replays the exchanges that docs/protocol.md shows against a real daemon, and compares every frame."""

import contextlib
import json
import os
import re
import shlex

import pytest

from support.manual import blocks
from support.raw import RawConnection
from support.world import WAIT_SECONDS, eventually

CHOSEN_BY_THE_DAEMON = re.compile(r"mem_\w+|[mr]\d+|[A-Z\d]+…")
"""Matches the page's ids and tokens. Each must stand for one real value throughout."""


class Replay:
    def __init__(self, world):
        self._world = world
        self._connection = RawConnection(world.home.socket)
        self._real = {}
        self._commands = []
        self._request = None

    def play(self, line):
        mark, _, rest = line.partition(" ")
        if mark == ">":
            self._send(json.loads(rest))
        elif mark == "<":
            self._expect(json.loads(rest))
        elif mark == "$":
            self.wait_for_commands()
            self._commands.append(self._world.spawn(*shlex.split(rest)[1:]))
        elif line == "(The daemon is killed.)":
            self.wait_for_commands()
            self._world.kill_daemon()
        else:
            assert line == "(The program opens a new connection.)"
            self.wait_for_commands()
            self._connection.close()
            self._connection = RawConnection(self._world.home.socket)

    def wait_for_commands(self):
        """A command runs in the background, since `cos cancel` waits for the member's next frame."""
        while self._commands:
            command = self._commands.pop()
            _, errors = command.communicate(timeout=WAIT_SECONDS)
            assert command.returncode == 0, errors

    def close(self):
        self._connection.close()

    def _send(self, shown):
        self._request = self._with_real_values(shown) | ({"pid": os.getpid()} if "pid" in shown else {})
        self._connection.socket.send_json(self._request)

    def _expect(self, shown):
        frame = eventually(self._receive, "an answer that is final")
        self._learn(shown, frame)
        assert frame == self._with_real_values(shown)

    def _receive(self):
        """Return the next frame, or else repeat a request that the page says to retry."""
        frame = self._connection.socket.recv_json()
        passing = {"bridge.hello": "unavailable", "room.join": "conflict"}.get(self._request["op"])
        if "error" in frame and frame["error"]["code"] == passing:
            self._connection.socket.send_json(self._request)
            return None
        return frame

    def _learn(self, shown, real):
        if isinstance(shown, dict) and isinstance(real, dict):
            for key in shown.keys() & real.keys():
                self._learn(shown[key], real[key])
        elif isinstance(shown, list) and isinstance(real, list):
            for pair in zip(shown, real, strict=False):
                self._learn(*pair)
        elif (
            isinstance(shown, str)
            and CHOSEN_BY_THE_DAEMON.fullmatch(shown)
            and real not in self._real.values()
        ):
            self._real.setdefault(shown, real)

    def _with_real_values(self, shown):
        if isinstance(shown, dict):
            return {key: self._with_real_values(value) for key, value in shown.items()}
        if isinstance(shown, list):
            return [self._with_real_values(value) for value in shown]
        return self._real.get(shown, shown)


@pytest.fixture
def replay(world):
    os.environ["COSD_ROOM"] = "shop"
    world.start()
    with contextlib.closing(Replay(world)) as made:
        yield made


def page_lines():
    return "".join(blocks("docs/protocol.md", "text")).splitlines()


def test_a_real_daemon_sends_exactly_the_frames_that_the_page_shows(world, replay):
    for line in page_lines():
        replay.play(line)
    replay.wait_for_commands()
    replies = [world.new_client("shop").wait(task).replies[0] for task in (1, 2, 3)]
    assert [(reply.outcome, reply.text) for reply in replies] == [
        ("done", "HELLO"),
        ("cancelled", "TAKE"),
        ("done", "AGAIN"),
    ]


def test_a_frame_that_is_shown_wrongly_fails_the_replay(replay):
    request, reply = page_lines()[:2]
    replay.play(request)
    with pytest.raises(AssertionError):
        replay.play(reply.replace('"role"', '"rank"'))
