"""`cos forget` can change the text of an open ask. A yes is to one exact text, so such an ask is closed."""

from cosd.protocol.events.base import AskClosed
from cosd.protocol.ops.erasing import Erased
from cosd.protocol.values import Ask

from .stream import Stream

REASON = "the owner removed text from it with `cos forget`"


def still_open(state: Stream, op: Erased) -> list[Ask]:
    return [state.asks[code] for code in op.asks if code in state.asks]


def closed(ask: Ask) -> AskClosed:
    return AskClosed(ask.code, "cancelled", ask.member, reason=REASON)
