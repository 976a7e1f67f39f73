"""Actors are killed inside the running daemon, which must go on without a restart."""

import json
import socket

from cosd.protocol.ops.daemon import AdvanceClock
from cosd.protocol.ops.fleet import TakeClaim
from cosd.system.process import tree

from .evidence import by_type, read_events
from .hook.kill_actor import ADDRESS

QUIET_ROOM = "quiet"
"""Nothing is sent to this room while its claim runs out, so only an alarm can end the claim."""


class ActorKills:
    def __init__(self, stage, workload):
        self._stage, self._home, self._workload = stage, stage.first, workload

    def kill_one(self):
        """Every kind of actor is as likely as any other, however many of the kind there are."""
        self._home.daemon()
        self._kill(lambda running: self._stage.dice.choice(sorted(set(running))))

    def kill_every_kind(self):
        """Kill one actor of each kind, and check that the same daemon then brings all work to an end.

        Among the other faults, the next restart of the daemon would mend whatever an actor's death broke.
        """
        stage, killed = self._stage, set()

        def another_kind(running):
            kinds = sorted(set(running) - killed)
            killed.add(kind := stage.dice.choice(kinds or [None]))
            return kind

        self._home.use_manual_clock()
        self._home.advance_clock(0)  # Lost time is made up now, so that it ends none of the claims below.
        daemon = self._home.daemon()
        self._home.call(QUIET_ROOM, TakeClaim("alarm", resource="alarm", minutes=10))
        stage.reached("alarm set", QUIET_ROOM)
        while None not in killed and tree.is_alive(daemon):
            self._kill(another_kind)
            self._workload.pass_time(0)
        self._workload.stop_clients()
        stage.reached("settling")
        self._workload.settle()
        self._check_alarm()
        if not tree.is_alive(daemon):
            stage.report("daemon-died-with-an-actor", sorted(killed - {None}))

    def _check_alarm(self):
        def has_expired():
            self._home.owner.call(AdvanceClock(1))
            events = by_type(read_events(self._home.home.journal, f"room/{QUIET_ROOM}"))
            return len(events["ClaimEnded"]) == len({each["claim"]["id"] for each in events["ClaimGranted"]})

        self._home.owner.call(AdvanceClock(600))
        if not tree.wait_until(has_expired, self._stage.patience):
            self._stage.report("alarm-lost", f"the claim in the room {QUIET_ROOM}")

    def _kill(self, choose):
        """Kill an actor of the kind that `choose` picks from the running actors' kinds."""
        dice, counts = self._stage.dice, self._stage.counts
        with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rw") as stream:
            connection.settimeout(self._stage.patience)
            connection.connect(ADDRESS)
            running = json.loads(stream.readline())
            order = None
            if kind := choose(running):
                index = dice.choice([index for index, each in enumerate(running) if each == kind])
                order = {"index": index, "calls": round(300 ** dice.random())}
            print(json.dumps(order), file=stream, flush=True)
            if order and (place := json.loads(stream.readline())) is not None:
                counts["kills of actors"] += 1
                counts[f"actors: {kind}"] += 1
                counts["actors died in the middle of a message" if place else "actors died idle"] += 1
