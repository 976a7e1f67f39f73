"""What this machine can do with no cosd in the way: a bare ipc echo, and a bare FULL commit."""

import contextlib
import multiprocessing
import sqlite3
import time

import zmq

PAYLOAD = b"x" * 200
SPAWN = multiprocessing.get_context("spawn")


@contextlib.contextmanager
def helper(target, *args):
    """Another process, which ends with the block."""
    process = SPAWN.Process(target=target, args=args, daemon=True)
    process.start()
    try:
        yield
    finally:
        process.kill()
        process.join()


def _echo(address):
    router = zmq.Context().socket(zmq.ROUTER)
    router.bind(address)
    while True:
        router.send(router.recv(), zmq.SNDMORE)
        router.send(router.recv())


def _timed(work, count):
    seconds = []
    for _ in range(count):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return seconds


class Floor:
    def __init__(self, folder, closing):
        address = f"ipc://{folder}/echo"
        closing.enter_context(helper(_echo, address))
        self._dealer = closing.enter_context(zmq.Context.instance().socket(zmq.DEALER))
        self._dealer.connect(address)
        self._db = closing.enter_context(
            contextlib.closing(sqlite3.connect(folder / "floor.db", isolation_level=None))
        )
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE events (id INTEGER PRIMARY KEY, body BLOB)"
        )
        # A commit costs twice as much while the log file still grows, which would flatter cosd.
        self.commits(2500)
        self.echoes(500)

    def echoes(self, count):
        return _timed(lambda: (self._dealer.send(PAYLOAD), self._dealer.recv()), count)

    def commits(self, count):
        return _timed(lambda: self._db.execute("INSERT INTO events (body) VALUES (?)", [PAYLOAD]), count)
