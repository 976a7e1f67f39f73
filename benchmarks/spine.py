"""How long a durable message takes, and how many a second, against this machine's floor.

    .venv/bin/python benchmarks/spine.py

Rounds of the floor and of cosd alternate, since a shared machine's speed drifts. It exits with 1
if a target is missed.
"""

import argparse
import contextlib
import itertools
import os
import platform
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import zmq
from floor import PAYLOAD, SPAWN, Floor, helper

from cosd.protocol import wire
from cosd.protocol.client import Client
from cosd.protocol.link import Link
from cosd.protocol.ops.bridges import Attach, Finish
from cosd.protocol.ops.daemon import GetTokens, StopDaemon
from cosd.protocol.ops.roster import GetMember, Join
from cosd.protocol.values import RoundResult
from cosd.system import control, locks, processes
from cosd.system.home import Home

PUSH_TARGET, RATE_TARGET = 2.5, 1.5
SENDERS = 64
TEXT = PAYLOAD.decode()


def recipient(socket, token, pipe):
    """The loop that every bridge runs. It tells when each round arrived, once it has ended it."""
    link = Link(socket, token)
    link.attach(Attach())
    while True:
        if (orders := link.step()) and orders.round:
            arrived = time.monotonic()
            link.send(Finish(RoundResult(orders.round.id, "done")), lambda _, at=arrived: pipe.send(at))


class Pushes:
    """From before `Client.say` until another process holds the round, which is on disk by then."""

    def __init__(self, home, closing):
        self._client = closing.enter_context(Client(home.path, room="latency"))
        joined = self._client.call(Join("recipient"))
        self._pipe, theirs = SPAWN.Pipe()
        token = self._client.call(GetTokens(joined.id, joined.epoch)).bridge
        closing.enter_context(helper(recipient, home.socket, token, theirs))
        self._client.until(GetMember(joined.id), lambda member: member.presence == "up", 30)

    def measure(self, count):
        seconds = []
        for _ in range(count):
            start = time.monotonic()
            self._client.say(TEXT)
            seconds.append(self._pipe.recv() - start)
        return seconds


def rate(home, room, count):
    """Receipts a second, into one room. Each of 64 connections sends again when it has its receipt."""
    with Client(home.path, room=room) as client, client.join("recipient"), contextlib.ExitStack() as closing:
        frames = [client.frame(wire.new_id(), "room.say", {"text": TEXT}) for _ in range(count)]
        dealers = [closing.enter_context(zmq.Context.instance().socket(zmq.DEALER)) for _ in range(SENDERS)]
        for dealer in dealers:
            dealer.connect(f"ipc://{home.socket}")
            dealer.send(client.frame("hello", "daemon.whoami", {}))
            dealer.recv()
        for dealer in dealers:
            dealer.rcvtimeo = 30_000
        start = time.perf_counter()
        # In turn, since polling 64 sockets would take the CPU that is being measured.
        for number, dealer in zip(range(count + SENDERS), itertools.cycle(dealers)):
            if number >= SENDERS:
                assert b'"status":"sent"' in dealer.recv()
            if number < count:
                dealer.send(frames[number])
        return count / (time.perf_counter() - start)


def stop(home):
    with Client(home.path) as client:
        client.call(StopDaemon())
    processes.wait_until(lambda: not locks.is_held(home.lock), 30)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--messages", type=int, default=10_000, help="in each round of 64 senders")
    parser.add_argument("--folder", help="on the disk to measure; by default the temporary folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder, contextlib.ExitStack() as closing:
        home = Home.find(Path(folder, "home"))
        control.start_daemon(home)
        closing.callback(stop, home)
        floor, pushes = Floor(Path(folder), closing), Pushes(home, closing)
        pushes.measure(500)
        echo, commit, push, bare_rates, rates = [], [], [], [], []
        for _ in range(options.rounds * 5):
            echo += floor.echoes(100)
            commit += floor.commits(100)
            push += pushes.measure(100)
        for number in range(options.rounds):
            bare_rates.append(2000 / sum(floor.commits(2000)))
            rates.append(rate(home, f"rate-{number}", options.messages))

    f = median(echo) + median(commit)
    push_ratio, rate_ratio = median(push) / f, median(rates) / median(bare_rates)
    print(f"{platform.system()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(
        f"floor F     {f * 1e6:6.0f} µs  (echo {median(echo) * 1e6:.0f} + commit {median(commit) * 1e6:.0f})"
    )
    print(f"push p50    {median(push) * 1e6:6.0f} µs  {push_ratio:.2f} F, target at most {PUSH_TARGET}")
    print(f"push p99    {quantiles(push, n=100)[-1] * 1e6:6.0f} µs")
    print(f"bare commits {median(bare_rates):5.0f} /s")
    print(
        f"{SENDERS} senders  {median(rates):6.0f} /s  {rate_ratio:.2f} times, target at least {RATE_TARGET}"
    )
    return 0 if push_ratio <= PUSH_TARGET and rate_ratio >= RATE_TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
