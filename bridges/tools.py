"""One call of a room's tool: a model's arguments in, and words that it can act on out."""

import time
from collections.abc import Callable
from typing import Any

import anyio.from_thread
import msgspec

from ..protocol import limits, shapes
from ..protocol.chats import ChatReceipt
from ..protocol.chief import ActResult
from ..protocol.client import Client
from ..protocol.errors import Code, CosdError
from ..protocol.fleet import Claimed, LandingView, Unclaimed
from ..protocol.ops.catalogue import TOOLS
from ..protocol.ops.helping import Collect
from ..protocol.ops.plans import Submit
from ..protocol.plans import PlanState, PlanView
from ..protocol.views import CardStatus, HelpReceipt, Hits, Invited, Reading, Receipt, Withdrawn
from ..rules.fleet.views import describe_claim
from ..rules.plan import wording
from ..rules.room.quoting import inert
from ..rules.room.reading import hits

_HELD = "pending-confirm {}: it waits for the owner, because {}. Do not send it again. End your turn."


def run_tool(client: Client, name: str, arguments: dict[str, Any]) -> str:
    """Runs on a worker's thread, with a client of its own: another call may be waiting for the owner."""
    if name not in TOOLS:
        raise CosdError(Code.UNKNOWN_OP, f"No tool is called {name}. Tools: {', '.join(TOOLS)}.")
    try:
        # A model's word that the owner has confirmed counts for nothing.
        op = shapes.convert(
            {key: value for key, value in arguments.items() if key != "confirmed"}, TOOLS[name]
        )
    except shapes.ShapeError as problem:
        raise CosdError(
            Code.INVALID, f"Nothing was done: {problem}. Correct it, and call {name} again."
        ) from None
    result = client.call(op)
    if isinstance(result, CardStatus):
        result = _await_answer(client, result)
    if isinstance(op, Submit):
        return "Handed in. End your turn now: the review waits for that."
    return _WORDING[type(result)](result)


def _await_answer(client: Client, card: CardStatus) -> CardStatus:
    """An answer that is not collected here comes as a message, so none is lost with a cancelled call."""
    deadline = time.monotonic() + limits.TOOL_WAIT_SECONDS - 2
    with client.watch("room") as changes:
        while card.open and (left := deadline - time.monotonic()) > 0:
            changed = next(changes.until(min(left, 1)), None)
            anyio.from_thread.check_cancelled()
            if changed:
                card = client.call(Collect(card.code, card.round))
    return card


def _receipt(receipt: Receipt) -> str:
    names = ", ".join(delivery.member for delivery in receipt.deliveries)
    if receipt.status == "pending-confirm":
        return _HELD.format(f"#{receipt.id}", receipt.reason)
    if any(delivery.state == "waits-for-typing" for delivery in receipt.deliveries):
        names += ", where it waits until someone types in that terminal"
    return f"sent #{receipt.id} to {names}. Any report will wake you: end your turn now, and do not poll."


def _invited(invited: Invited) -> str:
    then = _receipt(invited.first_task) if invited.first_task else "Give it work with room_message."
    return f"Invited {invited.name}. {then}"


def _help(receipt: HelpReceipt) -> str:
    if receipt.status == "pending-confirm":
        return _HELD.format(receipt.help, receipt.reason)
    if receipt.status == "answered":
        return f"Sent to {receipt.room}, on thread {receipt.help}. Your final reply will not be."
    return f"sent {receipt.help} to {receipt.room}. Its response will wake you: end your turn now."


def _chat(receipt: ChatReceipt) -> str:
    if receipt.status == "pending-confirm":
        return _HELD.format(receipt.id, receipt.reason)
    return (
        f"Asked, as chat {receipt.id}. Its answer, or its end, will wake you. Do other work, or end your "
        "turn."
    )


def _card(card: CardStatus) -> str:
    if card.answer is None:
        return (
            "pending: the answer will come as a message. Do not ask again. Do other work, or end your turn."
        )
    return f"The owner answered:\n{inert(card.answer)}"


def _plan(plan: PlanView) -> str:
    next_step = {
        PlanState.DRAFT: "The owner is asked to start it. End your turn: results will wake you.",
        PlanState.RUNNING: "cosd hands out the steps. Once you have judged each report, end your turn.",
    }
    return f"{inert(wording.summary(plan))}\n{next_step.get(plan.state, '')}".rstrip()


def _claimed(claimed: Claimed) -> str:
    claim, now = claimed.claim, time.time()
    if not claimed.rivals:
        return inert(f"Claimed: {describe_claim(claim, now)}. Call room_unclaim when you are done.")
    rivals = "; ".join(describe_claim(rival, now) for rival in claimed.rivals[:5])
    return inert(
        f"You are in line, as {claim.id}. {rivals}. A message wakes you when it is yours: end your turn."
    )


_WORDING: dict[type[Any], Callable[[Any], str]] = {
    Receipt: _receipt,
    Invited: _invited,
    HelpReceipt: _help,
    ChatReceipt: _chat,
    CardStatus: _card,
    PlanView: _plan,
    Withdrawn: lambda withdrawn: f"Withdrew {withdrawn.id}. No report will come for it.",
    ActResult: lambda result: msgspec.json.encode(result).decode(),
    LandingView: lambda landing: (
        f"Landing {landing.id} is in line. End your turn: any trouble will wake you."
    ),
    Claimed: _claimed,
    Unclaimed: lambda gone: (
        f"Released {', '.join(claim.id for claim in gone.claims) or 'nothing: you had no claim'}."
    ),
    Hits: hits,
    Reading: lambda reading: reading.text,
}
