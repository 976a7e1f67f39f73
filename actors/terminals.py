"""Terminals: owns the sessions that run cosd's hooks, and the messages that wait to be delivered to them."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import Event
from cosd.protocol.operation import Caller, Operation
from cosd.protocol.ops.channels import Reevaluate
from cosd.protocol.ops.sessions import AwaitNews, SendSignal, TakeSignal
from cosd.protocol.sessions import HookReply, Signal
from cosd.protocol.spool import Spool
from cosd.protocol.values import Process
from cosd.rules.decisions import Context
from cosd.rules.dispatch import Handlers
from cosd.rules.terminals import rules
from cosd.rules.terminals.state import TerminalsState as State
from cosd.system.process import tree
from cosd.system.sessions import locate

from .bus import callers
from .runtime.actor import Request, Services
from .runtime.bus_queue import SESSIONS_CHANGED, BusMessage, notice
from .runtime.coroutines import next_batch
from .runtime.stream_actor import StreamActor

_PREPARE = Handlers["Terminals", [State, Caller], TakeSignal]()


class Terminals(StreamActor[State]):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services, rules.TerminalRules())
        self._spool = Spool(str(services.home.path))
        self._replaying: dict[str, Request] = {}
        """Maps each spool file to its last signal. The file is deleted once that signal is on disk."""
        self._long_polls: dict[AwaitNews, Request] = {}
        """Holds the latest request for each wait. A hook that asks again replaces its earlier request."""

    def on_receive(self, message: Any) -> None:
        """Handle the signals that hooks left in the spool before any new request, since they are older."""
        if isinstance(message, list):
            message = [*self._spooled(), *message]
        elif isinstance(message, Request):
            message = [*self._spooled(), message]
        super().on_receive(message)

    def read(self, state: State, request: Request, context: Context) -> None:
        """Return nothing. The only read is `AwaitNews`, whose reply comes from `_await_news`."""

    def prepare(self, state: State, request: Request, context: Context) -> Operation[Any]:
        if type(request.op) in _PREPARE:
            return _PREPARE(self, request.op, state, request.caller)
        return request.op

    def answer(self, request: Request, result: bytes | CosdError) -> list[BusMessage]:
        if isinstance(request.op, AwaitNews) and isinstance(result, bytes):
            self.reply_later(request, self._await_news(request, request.op))
            return []
        for path in [path for path, last in self._replaying.items() if last is request]:
            del self._replaying[path]
            if isinstance(result, bytes) or result.code != Code.STORAGE:
                Path(path).unlink(missing_ok=True)
        return request.answer(result)

    def pushes(self, state: State, events: Sequence[Event]) -> list[BusMessage]:
        return [SESSIONS_CHANGED, notice(self.address, addresses.SESSIONS, Reevaluate())]

    async def _await_news(self, request: Request, op: AwaitNews) -> HookReply:
        self._long_polls[op] = request
        while True:
            await next_batch()
            if self._long_polls.get(op) is not request:
                return HookReply()
            state = self.committed_state
            if state and (reply := rules.awaited(state, op)):
                del self._long_polls[op]
                return reply

    @_PREPARE.on(TakeSignal)
    def _spooled_signal(self, op: TakeSignal, state: State, caller: Caller) -> TakeSignal:
        host = tree.identify(op.signal.pid)
        # A process that began after the signal only has the same pid as the agent that sent it.
        if host and tree.is_alive(host) and tree.began_at(host) <= op.signal.at + 1:
            return self._located(state, op.signal, host, late=True)
        return op

    @_PREPARE.on(SendSignal)
    def _live_signal(self, op: SendSignal, state: State, caller: Caller) -> TakeSignal:
        host = next((each for each in tree.lineage(caller.pid) if each.pid == op.signal.pid), None)
        if host is None:
            raise CosdError(
                Code.FORBIDDEN, "A hook speaks for a process that it descends from, while it runs."
            )
        return self._located(state, op.signal, host, late=False)

    def _located(self, state: State, signal: Signal, host: Process, *, late: bool) -> TakeSignal:
        """Add to a signal the terminal in which its session runs, unless that is already known.

        A signal from an agent that cosd itself launched loses its session id, so no session is made for it.
        """
        known = state.of(signal.session)
        if known and not known.ended and known.where.host == host:
            if signal.event != "start" and (signal.event != "prompt" or len(known.where.terminals) == 1):
                return TakeSignal(signal, late=late)
        elif callers.identify_launched(self.services, host.pid):
            return TakeSignal(replace(signal, session=""), late=late)
        others = [each.row() for each in state.sessions.values() if not each.ended and each is not known]
        where = locate.locate(signal, host, others, known.where.terminals if known else ())
        if locate.is_headless(signal, where):
            signal = replace(signal, mode="headless")
        if known is None and signal.event == "start" and locate.starts_holding_inbox(signal, where):
            signal = replace(signal, details=replace(signal.details, holds_inbox=True))
        loans = self.services.projections.loans.copy().values()
        loan = next((each for each in loans if each.conversation == signal.session), None)
        return TakeSignal(signal, where, loan, late)

    def _spooled(self) -> Iterator[Request]:
        for path in self._spool.take():
            if path not in self._replaying:
                requests = [Request(TakeSignal(signal, late=True), self.itself) for signal in _signals(path)]
                if requests:
                    self._replaying[path] = requests[-1]
                else:
                    with contextlib.suppress(OSError):
                        os.unlink(path)
                yield from requests


def _signals(path: str) -> Iterator[Signal]:
    with contextlib.suppress(OSError), open(path, "rb") as file:
        for line in file:
            with contextlib.suppress(msgspec.DecodeError, ValueError):
                yield msgspec.json.decode(line, type=Signal)
