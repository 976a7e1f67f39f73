"""This module starts and runs the console's process.

A home has at most one such process. It listens on loopback until the daemon is stopped.
"""

import contextlib
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import msgspec

from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.watch import Watch
from cosd.system.daemon import autostart
from cosd.system.home import PYTHON, Home
from cosd.system.json_file import JsonFile
from cosd.system.process import environment, locks, tree

START_SECONDS = 30
ACT_SECONDS = 90


class RunningConsole(msgspec.Struct, frozen=True):
    pid: int
    port: int


def ensure(home: Home, token: str, port: int) -> RunningConsole:
    """Return the console that runs, or start one.

    The socket is opened here and not in the child, so that a failure can be reported to the user.
    """
    record = JsonFile(home.path / "console.json", RunningConsole)
    lock = locks.take(home.path / "console.lock")
    if lock is None:
        tree.wait_until(lambda: record.read() is not None, START_SECONDS)
        if (running := record.read()) and port in (0, running.port):
            return running
        raise CosdError(
            Code.CONFLICT,
            "The console is running on another port. Leave out --port, or run `cos daemon stop`.",
        )
    try:
        record.clear()
        with _listen(port) as listener, (home.path / "console.log").open("wb") as log:
            child = subprocess.Popen(
                [*PYTHON, "run-console", str(listener.fileno())],
                cwd="/",
                env=environment.for_member(os.environ)
                | {"COSD_HOME": str(home.path), "PWD": str(Path.cwd())},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[lock, listener.fileno()],
                start_new_session=True,
            )
            assert child.stdin
            with child.stdin:
                child.stdin.write(token.encode())
            running = RunningConsole(child.pid, listener.getsockname()[1])
            record.write(running)
        return running
    finally:
        os.close(lock)


def main(descriptor: str) -> int:
    """Serve on the inherited socket `descriptor`. The token for the daemon comes on stdin."""
    home = Home.find()
    listener = socket.socket(fileno=int(descriptor))
    ended = threading.Event()
    client = Client(home.path, token=sys.stdin.read(), timeout=ACT_SECONDS)
    threading.Thread(target=_follow_daemon, args=[home, client.twin(), ended], daemon=True).start()

    import uvicorn

    from .app import Routes
    from .auth import ConsoleAuth

    app = Routes(client, ConsoleAuth(listener.getsockname()[1]), ended).app()
    options = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=5,
        timeout_keep_alive=60,
    )
    server = uvicorn.Server(options)

    def end_with_the_daemon() -> None:
        ended.wait()
        server.should_exit = True
        time.sleep(1)
        os._exit(0)  # a request that still waits for the daemon would be cancelled with a traceback

    threading.Thread(target=end_with_the_daemon, daemon=True).start()
    server.run([listener])
    os._exit(0)  # a worker may still wait for the daemon


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise CosdError(
            Code.FAILED, f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # accepted connections inherit this
    return listener


def _follow_daemon(home: Home, client: Client, ended: threading.Event) -> None:
    """Set `ended` once the daemon is stopped. A daemon that crashed and stays away is started again."""

    def is_wanted() -> bool:
        return home.journal.exists() and not home.stopped.exists()

    while is_wanted():
        try:
            with Watch(client, ["chats"], outages=True) as watch:
                if any(push["push"] == "closing" and not push["restarting"] for push in watch.until(None)):
                    break
        except CosdError as error:
            if error.code == Code.FORBIDDEN:  # The daemon has another journal, or another home at this path.
                break
        time.sleep(1)
        with contextlib.suppress(CosdError):
            if not tree.wait_until(lambda: locks.is_held(home.lock), 1) and is_wanted():
                autostart.start_daemon(home)
    ended.set()
