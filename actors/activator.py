"""Activator: queues the jobs of each chat channel, and supervises the bridge that does them."""

import itertools
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.chats import LARK_CLI, LOCAL, ChannelView
from cosd.protocol.errors import TRANSIENT, Code, CosdError
from cosd.protocol.operation import Operation, Role, arguments
from cosd.protocol.ops import channels as ops
from cosd.protocol.ops.chats import ListChannels, TestChannel
from cosd.protocol.ops.internal import SetAlarm, Tick
from cosd.protocol.shapes import find_name
from cosd.rules.chat import job_queue
from cosd.rules.chat.job_queue import JobQueue, QueuedJob
from cosd.rules.dispatch import Handlers
from cosd.rules.stream import earliest
from cosd.system.process import environment
from cosd.system.settings.chat_config import ChannelConfig

from .runtime.actor import Actor, Request, Services, report_bug
from .runtime.bus_queue import BusMessage, Forward, Publish, notice, push_frame
from .runtime.coroutines import call

_JOBS_CHANGED = push_frame("changed", topic="jobs")
_CHAT_ENDED = CosdError(Code.STALE, "Its chat has ended.")


@dataclass
class _Channel:
    name: str
    jobs: JobQueue = field(default_factory=JobQueue)
    epoch: int | None = None
    """Identifies the running bridge. It is None while no bridge runs."""
    config: ChannelConfig | None = None
    restarting: bool = False
    """The running bridge should exit, so that a new one can be started."""
    should_listen: bool = False
    listening: bool = False
    trouble: str = ""
    failures: int = 0
    not_before: float = 0
    """No bridge is started before this awake time."""


_HANDLERS = Handlers["Activator", [Request], None]()
_BRIDGE_HANDLERS = Handlers["Activator", [Request, _Channel], None]()


class Activator(Actor):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services)
        self._channels: dict[str, _Channel] = {}
        self._requests: dict[int, Request] = {}
        """Maps the number of each unfinished job to the request that waits for it."""
        self._job_numbers = itertools.count(1)
        self._outgoing: list[BusMessage] = []
        self._dirty: set[str] = set()
        """The bridges of these channels should ask for jobs again."""
        self._alarm: float | None = None

    def receive(self, message: Request | None) -> None:
        if message is None:
            return
        try:
            if message.caller.role is Role.CHANNEL:
                _BRIDGE_HANDLERS(self, message.op, message, self._channel_of_bridge(message))
            else:
                _HANDLERS(self, message.op, message)
        except CosdError as refusal:
            self.send(message.answer(refusal))
        except Exception:
            self.send(message.answer(report_bug(self.services.home, "a channel")))

    def send(self, messages: Sequence[BusMessage]) -> None:
        """Send messages at the end of the current batch."""
        self._outgoing += messages

    def after_batch(self) -> None:
        """Start the bridges that are needed, wake those that have jobs, and set the alarm."""
        awake = self.services.clock.now().awake
        deadlines: list[float | None] = []
        for channel in self._channels.values():
            is_wanted = (channel.jobs or channel.should_listen) and not self.services.stopping.is_set()
            if channel.epoch is None and is_wanted:
                if channel.not_before <= awake:
                    self._start(channel)
                else:
                    deadlines.append(channel.not_before)
            if channel.jobs.wake(awake) or channel.name in self._dirty:
                self.send([Publish(f"jobs/{channel.name}", _JOBS_CHANGED)])
            deadlines.append(channel.jobs.next_try())
        if (due := earliest(deadlines)) != self._alarm:
            self._alarm = due
            self.send([notice(self.address, addresses.TIMEOUT_WATCHER, SetAlarm(awake=due))])
        self._dirty.clear()
        outgoing, self._outgoing = self._outgoing, []
        self.services.bus_queue.send(outgoing)

    def _reply(self, request: Request, result: object) -> None:
        self.send(request.answer(result if isinstance(result, CosdError) else msgspec.json.encode(result)))

    def _reply_to_job(self, number: int, result: object) -> None:
        self._reply(self._requests.pop(number), result)

    # From the daemon's own actors, and from the owner

    def _follow_config(self, op: Operation[Any], request: Request) -> None:
        """Restart the bridges whose settings have changed, and have the alarm set again."""
        self._alarm = None
        configs = self.services.config.current.channel_configs
        for channel in self._channels.values():
            if channel.config != configs.get(channel.name):
                if channel.name not in configs:
                    channel.should_listen = False
                self._restart(channel)

    def _queue(self, job: ops.ChannelJob, request: Request) -> None:
        channel = self._channels.setdefault(job.channel, _Channel(job.channel))
        number = next(self._job_numbers)
        self._requests[number] = request
        for obsolete in channel.jobs.add(QueuedJob(number, job, request.again)):
            self._reply_to_job(obsolete.number, _CHAT_ENDED)
        if isinstance(job, ops.FetchHistory) or (isinstance(job, ops.PostText) and not job.post.last):
            channel.should_listen = True
        if channel.trouble:  # The cause may have been fixed. If not, the job should fail soon.
            channel.not_before = 0
        self._dirty.add(channel.name)

    _HANDLERS.add(Tick, _follow_config)
    _HANDLERS.add(ops.Reevaluate, _follow_config)
    _HANDLERS.add(ops.MakeGroup, _queue)
    _HANDLERS.add(ops.PostText, _queue)
    _HANDLERS.add(ops.FetchHistory, _queue)
    _HANDLERS.add(ops.DissolveGroup, _queue)
    _HANDLERS.add(ops.Probe, _queue)

    @_HANDLERS.on(TestChannel)
    def _test(self, op: TestChannel, request: Request) -> None:
        configs = self.services.config.checked().channel_configs
        name = find_name(op.name, configs)
        if name is None:
            raise CosdError(
                Code.NOT_FOUND, f'No channel is called "{op.name[:80]}". Channels: {", ".join(configs)}.'
            )
        if name == LOCAL:
            self._reply(request, "It needs no account. You answer in `cos inbox`.")
            return
        if op.env is not None:
            self.services.channels.env = environment.for_member(op.env)
        self._queue(ops.Probe(name), request)
        channel = self._channels[name]
        channel.not_before = 0
        channel.jobs.reconnected()
        if op.restart:
            self._restart(channel)

    @_HANDLERS.on(ListChannels)
    def _list(self, op: ListChannels, request: Request) -> None:
        config = self.services.config.current
        views = []
        for each in config.channel_configs.values():
            if each.name == LARK_CLI and each.name not in (*config.channels, *self._channels):
                continue  # This built-in channel is listed only once it is configured or used.
            channel = self._channels.get(each.name) or _Channel(each.name)
            is_running = channel.epoch is not None
            views.append(
                ChannelView(
                    each.name,
                    each.kind_name,
                    is_running,
                    channel.listening,
                    len(channel.jobs),
                    channel.trouble,
                )
            )
        self._reply(request, views)

    # From a bridge

    def _channel_of_bridge(self, request: Request) -> _Channel:
        channel = self._channels.get(request.caller.id)
        if channel is None or channel.epoch != request.caller.epoch:
            raise CosdError(Code.STALE, "Another bridge has this channel now. Exit.")
        return channel

    @_BRIDGE_HANDLERS.on(ops.Hear)
    def _hear(self, op: ops.Hear, request: Request, channel: _Channel) -> None:
        assert request.ticket is not None
        standing = self.services.projections.standing_chat.get("")
        is_standing_chat = standing and (standing.channel, standing.group) == (channel.name, op.heard.group)
        self.send(
            [Forward(request.ticket, addresses.ESCALATOR if is_standing_chat else addresses.CHAT_STORE)]
        )

    @_BRIDGE_HANDLERS.on(ops.TakeJobs)
    def _take_jobs(self, op: ops.TakeJobs, request: Request, channel: _Channel) -> None:
        if channel.restarting:
            raise CosdError(Code.STALE, "This bridge is to be started again. Exit.")
        jobs = [
            ops.Job(each.number, each.job.spec.name, arguments(each.job), each.again)
            for each in channel.jobs.take()
        ]
        self._reply(request, jobs)

    @_BRIDGE_HANDLERS.on(ops.JobDone)
    def _job_done(self, op: ops.JobDone, request: Request, channel: _Channel) -> None:
        if op.number in channel.jobs.running:
            self._finish_or_postpone(channel, op)
        self._reply(request, None)

    def _finish_or_postpone(self, channel: _Channel, done: ops.JobDone) -> None:
        channel.failures = 0
        self._dirty.add(channel.name)
        if done.later or (not done.error and (channel.listening or not channel.should_listen)):
            channel.trouble = done.error
        if not done.later:
            channel.jobs.finish(done.number)
        elif channel.jobs.postpone(done.number, done.seconds, self.services.clock.now().awake):
            return
        failure = CosdError(ops.REFUSAL_CODES[done.cause], done.error)
        self._reply_to_job(done.number, failure if done.error else done.result)

    @_BRIDGE_HANDLERS.on(ops.Listening)
    def _listening(self, op: ops.Listening, request: Request, channel: _Channel) -> None:
        channel.listening = not op.trouble
        channel.trouble = op.trouble
        if channel.listening:
            channel.jobs.reconnected()
            self._dirty.add(channel.name)
            self.send([notice(self.address, addresses.CHAT_STORE, ops.Connected(channel.name))])
            if self.services.projections.standing_chat:
                self.send([notice(self.address, addresses.ESCALATOR, ops.Connected(channel.name))])
        self._reply(request, None)

    # Supervision

    def _start(self, channel: _Channel) -> None:
        channel.epoch = secrets.randbits(48)
        channel.restarting = False
        channel.config = self.services.config.current.channel_configs.get(channel.name)
        run = ops.RunChannel(channel.name, channel.epoch, channel.should_listen)
        self.coroutines.start(self._run_bridge(channel, run), lambda _: None, "a channel")

    def _restart(self, channel: _Channel) -> None:
        channel.restarting = channel.epoch is not None
        channel.not_before = 0
        self._dirty.add(channel.name)

    async def _run_bridge(self, channel: _Channel, run: ops.RunChannel) -> None:
        """Wait until the bridge exits. Then delay the next bridge, and fail the jobs if none can run."""
        try:
            reason = await call(addresses.EFFECTS, run)
        except CosdError as error:
            reason = "" if error.code in TRANSIENT else error.message
        channel.epoch = None
        channel.listening = False
        channel.jobs.bridge_died()
        if channel.restarting or self.services.stopping.is_set():
            return
        channel.failures += 1
        pauses = job_queue.RESTART_SECONDS
        channel.not_before = self.services.clock.now().awake + pauses[min(channel.failures, len(pauses)) - 1]
        if reason or channel.failures > job_queue.CRASHES_FORGIVEN:
            log = self.services.home.channels / channel.name / "bridge.log"
            channel.trouble = reason or f"The bridge of the channel {channel.name} keeps crashing. See {log}."
            for job in channel.jobs.clear():
                self._reply_to_job(job.number, CosdError(Code.FAILED, channel.trouble))
