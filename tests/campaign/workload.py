"""The rooms, members and clients that keep the daemon busy, and the owner who lets their work end."""

import json
import os
import subprocess
import time
from pathlib import Path

from cosd.protocol.ops.chats import ListChats
from cosd.protocol.ops.chief import GetChief, StartChief
from cosd.protocol.ops.control import ChangeSettings
from cosd.protocol.ops.daemon import AdvanceClock
from cosd.protocol.ops.fleet import GetLandings
from cosd.protocol.ops.roster import GetStatus, Invite

from .evidence import git
from .stage import allowing_refusals

HERE = Path(__file__).parent
ROOMS = ("north", "south")
CLIENTS = "abc"
CHECK = "sleep 0.2; test ! -e broken"

OPENING = (
    ("north", "room.say", "@ada {token} delegate delegate"),
    ("north", "room.say", "@ada {token} help card"),
    ("north", "room.say", "@bill {token} chat"),
    ("north", "room.say", "@cleo {token} claim"),
    ("south", "room.say", "@bill {token} fail"),
    ("south", "room.say", "@dora {token} land"),
    ("south", "chief.say", "{token} relay"),
)
"""Each kind of work is done once before the first fault, so that every plant has something to change."""


class Workload:
    def __init__(self, stage):
        self._stage, self._home, self._owner = stage, stage.first, stage.first.owner
        self.repositories, self.clients, self._lives = {}, {}, 0
        self._launch = stage.member_launch

    def populate(self):
        for room in ROOMS:
            for name in ("ada", "bill", "cleo"):
                last = self._home.call(room, Invite(name, **self._launch))
        (self._stage.ledgers / "target").write_text(last.id)
        self.add_repository("south", CHECK, "dora", "emil")
        self._owner.call(StartChief(**self._launch))
        self._stage.reached("populated")

    def add_repository(self, room, check, *members):
        """Give a room a repository with a check, and members who have worktrees of it."""
        repository = self.repositories[room] = self._stage.folder / f"repository-{room}"
        repository.mkdir()
        git(repository, "init", "--initial-branch=main")
        git(repository, "commit", "--allow-empty", "--message", "first")
        for name in members:
            self._home.call(room, Invite(name, **self._launch | {"cwd": str(repository)}, worktree=True))
        self._home.call(room, ChangeSettings({"check_command": check}))

    def open(self, name):
        """Do each kind of work once. `name` keeps the tokens apart from those of another opening."""
        for number, (self._owner.room, op, text) in enumerate(OPENING, 1):
            self._owner.request(op, {"text": text.format(token=f"T{name}-{number}")})
        self._owner.request("chat.ask", {"question": f"T{name}-0?", "expires": "5m"})
        self.note(kind="chat", token=f"T{name}-0")
        self.settle()

    def note(self, **told):
        with (self._stage.ledgers / "told-owner").open("a") as ledger:
            print(json.dumps(told), file=ledger)

    def start_client(self, name):
        self._lives += 1
        seed = f"{self._stage.seed}x{self._lives}"
        argv = [self._stage.python, "-P", HERE / "client.py", name, seed, self._stage.ledgers]
        self.clients[name] = subprocess.Popen(argv)

    def kill_client(self, name):
        client = self.clients.pop(name)
        assert client.poll() is None, "A client died by itself"
        client.kill()
        client.wait()

    def start_clients(self):
        for name in CLIENTS:
            self.start_client(name)

    def stop_clients(self):
        for name in list(self.clients):
            self.kill_client(name)

    def pass_time(self, seconds):
        """Let the work go on. The daemon's clock moves only by hand."""
        for _ in range(int(seconds / 0.1) + 1):
            time.sleep(0.1)
            with allowing_refusals():
                self._owner.call(AdvanceClock(0.5))
        with allowing_refusals():
            if not self._owner.call(GetChief()).running:
                self._owner.call(StartChief(**self._launch))

    def settle(self):
        """The owner answers what is asked, and time passes. Nothing else may be needed for work to end."""
        deadline, calm = time.monotonic() + self._stage.patience, 0
        while calm < 5:
            waiting = [*self._answer_asks(), *self._open_work()]
            if waiting and time.monotonic() > deadline:
                self._stage.report("still-waiting", ", ".join(waiting[:20]))
                return
            calm = 0 if waiting else calm + 1
            self._home.use_manual_clock()
            self._home.advance_clock(5)
            time.sleep(0.2)

    def _answer_asks(self):
        for ask in self._owner.asks():
            answer = next(iter(ask.options), "fine")
            with allowing_refusals():
                self._owner.answer(ask.code, answer)
                self.note(kind="answer", token=ask.code, request=os.urandom(8).hex(), answer=answer)
            yield f"the {ask.kind} ask {ask.code}"

    def _open_work(self):
        for room in (*ROOMS, "chief"):
            status = self._home.call(room, GetStatus())
            yield from (f"claim {claim.id} in {room}" for claim in status.claims)
            open_tasks = [task for task in status.tasks if task.status in ("running", "attention")]
            yield from (f"task {task.number} in {room}" for task in open_tasks)
        yield from (f"landing {each.id}" for each in self._home.call("south", GetLandings()) if each.open)
        yield from (
            f"chat {each.id}" for each in self._owner.call(ListChats()).chats if each.status == "active"
        )
        if self._owner.call(GetChief()).notices_waiting:
            yield "the Chief's notices"
