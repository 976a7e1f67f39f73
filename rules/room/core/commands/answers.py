"""Passes the owner's answer to the handler that is registered for the ask's kind."""

from cosd.protocol.ops.messages import Answer
from cosd.protocol.views import Answered
from cosd.rules import asks
from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.room_state import Room

from . import retrying


def answer(room: Room, op: Answer, context: Context) -> Decision[Answered]:
    ask = asks.find_open(room, op.code)
    choice = asks.choose(ask, op.answer)
    handle = retrying.answer if ask.is_about_a_failure else features_of(room).handler_of(ask).answer
    ending = yield from handle(room, ask, choice, context)
    return Answered(ask.code, choice.option, ending)
