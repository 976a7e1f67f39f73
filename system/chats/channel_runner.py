"""This module starts and ends channels' bridges. Such a bridge holds no state, and ends with the daemon."""

import contextlib
import os
import subprocess
import threading

import msgspec
from msgspec import Struct

from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.channels import RunChannel
from cosd.system.home import PYTHON, Home
from cosd.system.launchers.member_dir import MemberDir, channel_dir
from cosd.system.process import environment, login_shell, tree
from cosd.system.settings import chat_config
from cosd.system.settings.config import LiveConfig
from cosd.system.tokens import Signer

FINISH_SECONDS = 10
"""A bridge gets this long to finish the calls that it has in flight."""


class ChannelAssignment(Struct, frozen=True):
    """A channel's bridge reads this on stdin. Secrets travel this way, never on a command line."""

    home: str
    channel: str
    kind: str
    settings: dict[str, str]
    secrets: dict[str, str]
    env: dict[str, str]
    token: str
    listen: bool


class ChannelRunner:
    def __init__(self, home: Home, config: LiveConfig, signer: Signer) -> None:
        self._home = home
        self._config = config
        self._signer = signer
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._starting = threading.Lock()
        self._closed = False
        self.env: dict[str, str] | None = None
        """This is the environment of the owner's latest chat command. It is kept in memory only."""

    def run(self, order: RunChannel) -> str:
        """Run a bridge until it exits.

        Return why it could not work, or nothing if it crashed or was stopped.
        """
        folder = channel_dir(self._home, order.channel)
        try:
            assignment = self._assignment(order)
            _end(folder)  # An earlier daemon's bridge may still be making a group.
            child = self._start(folder, assignment)
        except CosdError as problem:
            return problem.message
        except OSError as error:
            return f"The bridge of the channel {order.channel} could not be started: {error}."
        child.wait()
        self.stop(order.channel)
        _end(folder)
        return folder.failure.read() or ""

    def stop(self, channel: str) -> None:
        """Close the bridge's stdin, which tells it to finish the calls in flight and exit."""
        with self._starting, contextlib.suppress(OSError):
            if (child := self._children.pop(channel, None)) and child.stdin:
                child.stdin.close()

    def close(self) -> None:
        with self._starting:
            self._closed = True
        for channel in list(self._children):
            self.stop(channel)
            _end(channel_dir(self._home, channel))

    def _assignment(self, order: RunChannel) -> ChannelAssignment:
        channel = self._config.current.channel_configs.get(order.channel)
        if channel is None:
            raise CosdError(Code.NOT_FOUND, f"config.toml no longer has the channel {order.channel}.")
        own = environment.for_member(os.environ)
        env = own | (self.env or {})
        stored = chat_config.stored_secrets_of(self._home, channel)
        if self.env is None or any(
            name not in env and key not in stored for key, name in channel.variables.items()
        ):
            env = login_shell.read().variables | env
        secrets = chat_config.secrets_for(self._home, channel, env)
        token = self._signer.for_channel(channel.name, order.epoch)
        return ChannelAssignment(
            str(self._home.path),
            channel.name,
            channel.kind_name,
            channel.settings,
            secrets,
            env,
            token,
            order.listen,
        )

    def _start(self, folder: MemberDir, assignment: ChannelAssignment) -> subprocess.Popen[bytes]:
        folder.path.mkdir(parents=True, exist_ok=True)
        folder.failure.clear()
        folder.rotate_log()
        with folder.log.open("ab") as log, self._starting:
            if self._closed:
                raise CosdError(Code.UNAVAILABLE, "The daemon is stopping.")
            child = self._children[assignment.channel] = subprocess.Popen(
                [*PYTHON, "run-channel"],
                cwd=folder.path,
                env=environment.for_daemon(os.environ) | {environment.MARK: folder.mark(0)},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            process = tree.identify(child.pid)
            assert child.stdin and process
            folder.record_launch(0, process)
            with contextlib.suppress(BrokenPipeError):
                child.stdin.write(msgspec.json.encode(assignment) + b"\n")
                child.stdin.flush()
        return child


def _end(folder: MemberDir) -> None:
    if started := folder.own_launch():
        folder.launch_tree(started.process, 0).end(ask_seconds=FINISH_SECONDS)
