"""Inbox: lists every stream's open asks, and hands each answer to the stream that asked."""

from cosd.protocol import addresses
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.messages import Answer, ListAsks
from cosd.rules import asks, incidents
from cosd.rules.chat import state as chats
from cosd.rules.chief import state as chief
from cosd.rules.dispatch import Handlers
from cosd.rules.terminals import state as terminals

from .runtime.actor import Actor, Request, reply_with
from .runtime.bus_queue import BusMessage, Forward

_STREAMS_BY_LETTERS = {
    chats.ASK_LETTERS: addresses.CHAT_STORE,
    terminals.ASK_LETTERS: addresses.TERMINALS,
    chief.ASK_LETTERS: addresses.CHIEF_GUARD,
    incidents.ASK_LETTERS: addresses.INCIDENTS,
}
"""The letters with which an ask's code begins say which stream raised it. Any other letters are a room's."""

_HANDLERS = Handlers["Inbox", [Request], list[BusMessage]]()


class Inbox(Actor):
    def receive(self, message: Request | None) -> None:
        if message:
            self.send(_HANDLERS(self, message.op, message))

    @_HANDLERS.on(ListAsks)
    def _list_asks(self, op: ListAsks, request: Request) -> list[BusMessage]:
        open_asks = self.services.projections.asks.copy().values()
        return reply_with(self.services.home, request, lambda: asks.by_urgency(open_asks))

    @_HANDLERS.on(Answer)
    def _forward_answer(self, op: Answer, request: Request) -> list[BusMessage]:
        assert request.ticket is not None
        try:
            letters, _ = asks.parse_code(op.code)
        except CosdError as refusal:
            return request.answer(refusal)
        if letters in _STREAMS_BY_LETTERS:
            return [Forward(request.ticket, _STREAMS_BY_LETTERS[letters])]
        if place := self.services.projections.rooms_by_prefix.get(letters):
            return [Forward(request.ticket, addresses.room(place.name))]
        return request.answer(asks.no_such_ask(op.code))
