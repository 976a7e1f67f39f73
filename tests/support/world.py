"""A real daemon in a temporary home, and the ways in which a user reaches it."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

from cosd.protocol.client import Client
from cosd.protocol.endpoints import is_listening
from cosd.protocol.ops.chats import AskChat, GetChat
from cosd.protocol.ops.daemon import AdvanceClock, GetDaemon, StopDaemon
from cosd.protocol.ops.roster import GetMember, GetStatus, Invite
from cosd.protocol.views import Presence
from cosd.system.chats.channel_runner import channel_dir
from cosd.system.daemon import autostart
from cosd.system.home import PYTHON, Home
from cosd.system.launchers.member_dir import MemberDir
from cosd.system.process import tree
from cosd.system.settings.chat_config import as_toml
from cosd.system.storage import database

from . import wrapper

WAIT_SECONDS = 120 if wrapper.is_inside() else 30
"""Only a failing test waits this long. On a busy machine, a real agent program takes a minute to start."""

CONVERSING_ACP = (sys.executable, "-I", str(Path(__file__).with_name("conversing_acp.py")))
FAKE_ACP = (sys.executable, "-I", str(Path(__file__).with_name("fake_acp.py")))


def settable_acp(world, *quirks):
    """Return the command line of the ACP program that has models, efforts and modes."""
    program = Path(__file__).with_name("settable_acp.py")
    return (sys.executable, "-I", str(program), str(world.folder / "memory"), *quirks)


def eventually(condition, what="the condition", timeout=WAIT_SECONDS):
    """For what no push tells of, such as a file or another program's process."""
    found = []
    assert tree.wait_until(lambda: found.append(condition()) or found[-1], timeout), f"Gave up on {what}"
    return found[-1]


def _threads(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(process.pid).num_threads()
    return 0


class World:
    def __init__(self, folder):
        self.folder = folder
        self.project = folder / "project"
        self.user = folder / "user"
        self.tools = folder / "tools"
        self.home = Home.find()
        self.clock = "real"
        self.expects_bugs = False
        self._closing = contextlib.ExitStack()
        subprocess.run(["git", "init", "-qb", "main", self.project], check=True, capture_output=True)
        self.client = self.new_client()

    def new_client(self, room=None, **options):
        client = Client(
            self.home.path, room=room or str(self.project), timeout=WAIT_SECONDS, start=self.start, **options
        )
        return self._closing.enter_context(client)

    def configure(self, text):
        """The daemon looks at the file whenever a client connects."""
        self.home.prepare()
        self.home.config.write_text(text)
        self.client.close()

    def git(self, *argv, cwd=None):
        ran = subprocess.run(["git", *argv], cwd=cwd or self.project, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout.strip()

    def commit(self, files, cwd=None):
        """In the project, or in a worktree."""
        settings = "[user]\nname = Tester\nemail = tester@example.com\n"
        (self.user / ".gitconfig").write_text(settings)
        for name, text in files.items():
            Path(cwd or self.project, name).write_text(text)
        self.git("add", "--", *files, cwd=cwd)
        self.git("commit", "-qm", f"Change {', '.join(files)}", cwd=cwd)

    # The daemon

    def start(self):
        autostart.start_daemon(self.home, self.clock)

    def daemon(self):
        return tree.identify(self.client.call(GetDaemon()).pid)

    def kill_daemon(self, number=signal.SIGKILL):
        """Its other threads hold the socket a moment longer than its first one lives."""
        daemon = self.daemon()
        self.kill(daemon, number)
        eventually(lambda: _threads(daemon) <= 1)
        self.client.close()

    @contextlib.contextmanager
    def frozen(self):
        daemon = self.daemon()
        os.kill(daemon.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(daemon.pid, signal.SIGCONT)

    def kill(self, process, number=signal.SIGKILL):
        assert tree.is_alive(process)
        os.kill(process.pid, number)
        eventually(lambda: not tree.is_alive(process), "its death")

    def advance(self, seconds, *, asleep=False):
        self.client.call(AdvanceClock(seconds, asleep))

    def advance_while_down(self, seconds):
        """A manual clock goes on from the time of the journal's last event."""
        with contextlib.closing(database.connect(self.home.journal)) as journal:
            journal.execute(
                "UPDATE events SET wall = wall + ?1, checksum = checksum(body, position, wall + ?1, awake) "
                "WHERE position = (SELECT max(position) FROM events)",
                [seconds],
            )

    # Chats

    def use(self, service, more=""):
        """As the default channel, `work`, in which alice is listed."""
        os.environ.update(service.env)
        channel = as_toml("channels.work", service.settings)
        self.configure(f'{more}\n{channel}[chats]\nchannel = "work"\n[people]\nalice = "{service.alice}"\n')

    def ask_people(self, question="Drop it?", **details):
        return self.client.call(AskChat(question, **{"to": ("alice",), "env": dict(os.environ)} | details))

    def chat(self, chat_id, condition=bool, folder=None):
        return self.client.until(GetChat(chat_id, folder), condition, WAIT_SECONDS)

    def channel_bridge(self, name="work"):
        return channel_dir(self.home, name).started.read().process

    # The command line

    def cos(self, *argv, status=0, **options):
        options.setdefault("input", "")
        text = isinstance(options["input"], str)
        ran = subprocess.run([*PYTHON, *map(str, argv)], capture_output=True, text=text, **options)
        assert ran.returncode == status, f"cos {argv}: {ran.stdout}{ran.stderr}"
        assert "Traceback" not in str(ran.stderr)
        return ran

    def json(self, *argv, **options):
        return json.loads(self.cos(*argv, "--json", **options).stdout)

    def spawn(self, *argv, **options):
        """A `cos` in the background, which is ended with the test."""
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        child = self._closing.enter_context(subprocess.Popen([*PYTHON, *argv], text=True, **pipes | options))
        self._closing.callback(child.kill)
        return child

    def program(self, name, script):
        (self.tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.tools / name).chmod(0o755)

    # Sessions

    def terminal(self, agent="claude", *, seated=True, **details):
        from .hooked import Hooked

        self.start()
        made = self._closing.enter_context(contextlib.closing(Hooked(self, agent, **details)))
        made.hook("SessionStart", source="startup")
        made.until(lambda view: view.room or not seated)
        return made

    def desktop_session(self, name, **fields):
        path = self.user / f".config/Claude/claude-code-sessions/account/org/{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        known = {"sessionId": name, "cwd": str(self.project), "lastActivityAt": time.time() * 1000}
        path.write_text(json.dumps(known | fields))
        return path

    # Members

    def invite(self, name, script=None, *, client=None, **details):
        """A command member that runs this shell script, or else what the details say."""
        client = client or self.client
        if script is not None:
            details["command"] = ("sh", "-c", script)
        invited = client.call(Invite(name, **{"cwd": str(self.project), "env": dict(os.environ)} | details))
        ready = client.until(
            GetMember(invited.id), lambda m: m.presence is not Presence.STARTING, 3 * WAIT_SECONDS
        )
        assert not ready.trouble
        return invited

    def join(self, name, client=None):
        return self._closing.enter_context((client or self.client).join(name))

    def bridge(self, name):
        return MemberDir(self.home, self.member(name).id).started.read().process

    def member(self, name):
        return self.client.call(GetMember(name))

    def until(self, condition):
        return self.client.until(GetStatus(), condition, WAIT_SECONDS)

    def next_ask(self):
        return self.until(lambda room: room.asks).asks[0]

    def replies(self, task):
        progress = self.client.wait(task, WAIT_SECONDS)
        assert progress.finished
        return progress.replies

    def ask(self, text):
        """Say something, and return the task's last reply."""
        return self.replies(self.client.say(text).task)[-1]

    def gate(self, name="gate"):
        return Gate(self.folder / name)

    # The end

    def logs(self):
        paths = [
            self.home.log,
            self.home.path / "cosd.stderr",
            self.home.path / "console.log",
            *self.home.path.glob("*/*/bridge.log"),
        ]
        return "\n".join(f"--- {p}\n{p.read_text(errors='replace')[-6000:]}" for p in paths if p.is_file())

    def close(self):
        self._closing.close()
        if self.home.path.is_dir() and (is_listening(self.home.socket) or autostart.has_bridges(self.home)):
            self.home.config.unlink(missing_ok=True)
            daemon = self.daemon()
            self.client.call(StopDaemon())
            self.client.close()
            eventually(lambda: not tree.is_alive(daemon), "the daemon's end")
        # A bridge's log has its agent's stderr too, and Mistral Vibe logs a traceback for a vendor's error.
        assert self.expects_bugs or not re.search(r'Traceback(?!.*\n *File ".*/\.agents/vibe/)', self.logs())


class Gate:
    """Holds a shell script until the test opens it."""

    def __init__(self, path):
        os.mkfifo(path)
        self._path = path
        self._arrived = path.with_suffix(".arrived")
        self.wait = f"touch {shlex.quote(str(self._arrived))}; cat {shlex.quote(str(path))} >/dev/null"

    def is_reached(self):
        return self._arrived.exists()

    def reached(self):
        eventually(self.is_reached, "the gate")

    def open(self):
        self.reached()
        self._arrived.unlink()
        self._path.write_text("")
