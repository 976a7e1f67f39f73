"""A channel's bridge runs Activator's jobs, and passes incoming chat messages to the daemon."""

import contextlib
import logging
import os
import pkgutil
import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import msgspec
from msgspec.structs import replace

from cosd.bridges.common.output import clean
from cosd.protocol import backoff, limits
from cosd.protocol.chats import Group, Heard, Posted
from cosd.protocol.client import Client
from cosd.protocol.errors import CosdError
from cosd.protocol.operation import Operation, R, parse
from cosd.protocol.ops import channels as ops
from cosd.protocol.watch import Watch
from cosd.rules.dispatch import Handlers
from cosd.system.channel_kinds import find_kind
from cosd.system.chats.channel_runner import FINISH_SECONDS, ChannelAssignment
from cosd.system.home import Home
from cosd.system.launchers.member_dir import channel_dir
from cosd.system.process import environment

from .base import Channel, ChannelError, LaterError, StaleSetupError

log = logging.getLogger(__name__)

WORKERS = 20
FIRST_PAUSE_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 60
PROBE_SECONDS = 15
HISTORY_CHARS = limits.MIB

_JOBS: Handlers["ChannelBridge", [bool], object] = Handlers()
"""The last argument of a handler says that the job may have been run before."""


def main() -> int:
    given = sys.stdin.buffer.readline()
    if not given:
        return 1
    assignment = msgspec.json.decode(given, type=ChannelAssignment)
    os.environ.update(assignment.env | {environment.MARK: os.environ[environment.MARK]})
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(assignment))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    folder = channel_dir(Home.find(assignment.home), assignment.channel, inside=True)
    kind = find_kind(assignment.kind)
    assert kind
    try:
        channel = pkgutil.resolve_name(kind.factory)(assignment.settings | assignment.secrets, folder.path)
    except ImportError as error:
        how = f'cosd with its extra, as `uv tool install ".[{kind.extra}]"`' if kind.extra else "it"
        folder.failure.write(
            f"The channel {assignment.channel} needs the module {error.name}. Install {how}."
        )
    except ChannelError as error:
        folder.failure.write(_without_secrets(assignment, str(error)))
    else:
        ChannelBridge(assignment, channel).run()
    os._exit(0)  # an SDK's threads cannot be stopped


class ChannelBridge:
    def __init__(self, assignment: ChannelAssignment, channel: Channel) -> None:
        self._assignment = assignment
        self._channel = channel
        self._clients = threading.local()
        self._listener = threading.Thread(target=self._listen, name="listener", daemon=True)
        self._starting = threading.Lock()
        self._exit_reader, self._exit_writer = os.pipe()
        """A byte in this pipe ends `run`. A signal alone is missed if it comes just before a poll."""
        os.set_blocking(self._exit_writer, False)
        self._listen_tried = threading.Event()
        self._listen_problem = ""
        """Why the channel is not listening. It is empty while the channel listens."""

    def run(self) -> None:
        """Serve until the daemon closes stdin, by its own choice or by dying."""
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        signal.set_wakeup_fd(self._exit_writer)
        threading.Thread(target=self._exit_when_stdin_closes, name="stdin", daemon=True).start()
        pool = ThreadPoolExecutor(WORKERS)
        if self._assignment.listen:
            self._start_listening()
        pushes = Watch(self._client(), ["jobs"], wake=self._exit_reader)
        with contextlib.suppress(CosdError, SystemExit), pushes:
            for push in pushes.until(None):
                if push["push"] == "woken":
                    break
                for job in self._call(ops.TakeJobs()):
                    pool.submit(self._run_job, job)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        finishing = threading.Thread(target=pool.shutdown, daemon=True)
        finishing.start()
        finishing.join(FINISH_SECONDS - 1)
        self._channel.close()

    def _run_job(self, job: ops.Job) -> None:
        try:
            result = _JOBS(self, parse(job.op, job.args), job.again)
            done = ops.JobDone(job.number, msgspec.to_builtins(result))
        except StaleSetupError:
            self._exit()  # Activator gives the job to the next bridge.
            return
        except Exception as error:
            done = ops.JobDone(job.number, None, self._explain(error))
            if isinstance(error, LaterError):
                done = replace(done, later=True, seconds=error.seconds)
            elif isinstance(error, ChannelError):
                done = replace(done, cause=error.cause)
        with contextlib.suppress(CosdError):
            self._call(done)

    def _exit(self) -> None:
        """Have the main thread leave `run`."""
        os.write(self._exit_writer, b".")

    def _exit_when_stdin_closes(self) -> None:
        os.read(sys.stdin.fileno(), 1)
        self._exit()

    @_JOBS.on(ops.MakeGroup)
    def _make_group(self, job: ops.MakeGroup, again: bool, /) -> Group:
        group = self._channel.create(job.chat, job.name, job.people, again or job.tried)
        if set(group.missed) >= set(job.people):
            raise ChannelError(
                f"None of the people could be added: {', '.join(job.people)}. Check their ids."
            )
        return group

    @_JOBS.on(ops.PostText)
    def _post(self, job: ops.PostText, again: bool, /) -> Posted:
        if not job.post.last:
            self._start_listening()
        return self._channel.post(job.group, job.post, again or job.tried)

    @_JOBS.on(ops.FetchHistory)
    def _fetch_history(self, job: ops.FetchHistory, again: bool, /) -> list[Heard]:
        self._start_listening()
        history = map(_shortened, self._channel.history(job.group, job.since))
        return _bounded(sorted(history, key=lambda heard: heard.at))

    @_JOBS.on(ops.DissolveGroup)
    def _dissolve(self, job: ops.DissolveGroup, again: bool, /) -> None:
        if group := job.group or self._channel.find(job.chat, job.name):
            self._channel.dissolve(group)

    @_JOBS.on(ops.Probe)
    def _probe(self, job: ops.Probe, again: bool, /) -> str:
        identity = self._channel.identity()
        if not self._channel.exclusive:
            self._start_listening()
            if not self._listen_tried.wait(PROBE_SECONDS) or self._listen_problem:
                raise ChannelError(
                    f"{identity} But it cannot listen for replies. {self._listen_problem}".rstrip()
                )
        return identity

    def _start_listening(self) -> None:
        with self._starting:
            if self._listener.ident is None:
                self._listener.start()

    def _listen(self) -> None:
        quick_failures = 0
        while True:
            began = time.monotonic()
            try:
                self._channel.listen(
                    lambda: self._report(""), lambda heard: self._call(ops.Hear(_shortened(heard)))
                )
                raise LaterError("Its connection was closed.")
            except StaleSetupError:
                self._exit()
                return
            except Exception as error:
                with contextlib.suppress(CosdError):
                    self._report(self._explain(error))
                was_stable = time.monotonic() - began > LONGEST_PAUSE_SECONDS
                quick_failures = 0 if was_stable else quick_failures + 1
                pause = backoff.exponential(
                    quick_failures, first=FIRST_PAUSE_SECONDS, longest=LONGEST_PAUSE_SECONDS
                )
                time.sleep(getattr(error, "seconds", None) or pause)

    def _report(self, trouble: str) -> None:
        self._listen_problem = trouble
        self._listen_tried.set()
        self._call(ops.Listening(trouble))

    def _explain(self, error: Exception) -> str:
        if not isinstance(error, ChannelError | CosdError):
            log.error("Unexpected error", exc_info=error)
            return _without_secrets(
                self._assignment, f"The channel's bridge hit {type(error).__name__}: {error}"
            )
        return _without_secrets(self._assignment, str(error))

    def _call(self, op: Operation[R]) -> R:
        return self._client().call(op)

    def _client(self) -> Client:
        if not hasattr(self._clients, "own"):
            self._clients.own = Client(self._assignment.home, token=self._assignment.token)
        own: Client = self._clients.own
        return own


def _shortened(heard: Heard) -> Heard:
    """One character past the limit is enough for the rules to refuse it."""
    return replace(heard, text=clean(heard.text[: limits.RESPONSE_CHARS + 1]))


def _bounded(history: list[Heard]) -> list[Heard]:
    """Keep the earliest messages that fit, since those decide a chat."""
    sizes = accumulate(len(heard.text) + 200 for heard in history)
    return [heard for heard, size in zip(history, sizes, strict=True) if size <= HISTORY_CHARS]


def _without_secrets(assignment: ChannelAssignment, text: str) -> str:
    for secret in assignment.secrets.values():
        text = text.replace(secret, "(hidden)")
    return clean(re.sub(r"wss?://\S+", "(its socket)", text))[:4000]


class _RedactingFormatter(logging.Formatter):
    def __init__(self, assignment: ChannelAssignment) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._assignment = assignment

    def format(self, record: logging.LogRecord) -> str:
        return _without_secrets(self._assignment, super().format(record))
