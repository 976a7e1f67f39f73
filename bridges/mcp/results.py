"""Words the result of a tool call for the model: what really happened, and what to do next.

A new tool needs nothing here. Its result is given as JSON, unless a handler below words it.
"""

import time
from typing import Any

import msgspec

from cosd.protocol.chats import ChatReceipt
from cosd.protocol.chief import ActResult
from cosd.protocol.fleet import Claimed, LandingView, Unclaimed
from cosd.protocol.operation import Operation
from cosd.protocol.ops.branches.pulls import ProposePull
from cosd.protocol.ops.branches.reviews import Comment, Commented
from cosd.protocol.ops.fleet import Land
from cosd.protocol.ops.helping import AskBack
from cosd.protocol.ops.messages import SendMessage
from cosd.protocol.ops.plans import Review, Submit
from cosd.protocol.plans import PlanState, PlanView
from cosd.protocol.pulls import PullView
from cosd.protocol.views import (
    CardStatus,
    HelpReceipt,
    Hits,
    Invited,
    MemberView,
    Reading,
    Receipt,
    Withdrawn,
)
from cosd.rules.dispatch import Handlers
from cosd.rules.quoting import inert
from cosd.rules.room.core.views.for_models import describe_claim, describe_plan, render_hits

from . import comments

_WAIT = (
    "To wait, end your turn, and do not poll. Your own work stays open, and only your last reply is reported."
)
_HELD = "pending-confirm {}: it waits for the owner, because {}. Do not send it again."

_DELIVERY_STATES = {
    "running": "{} is working on it now.",
    "queued": "It is queued: {} is still starting, or must finish other work first.",
    "steering": "It is being passed into {}'s running turn.",
    "interrupting": "{}'s running turn is being interrupted, and this comes next.",
    "held": "It is held for the owner, so {} does not have it yet.",
    "waits-for-typing": "It waits until someone types in {}'s terminal.",
    "failed": "It failed: {} cannot take it.",
}

_BY_OPERATION = Handlers[Any, [], str]()
"""Each handler takes `(result, op)`. This is for a result whose wording depends on what was asked."""
_BY_RESULT = Handlers[Operation[Any], [], str]()
"""Each handler takes `(op, result)`. This serves every tool that returns that type."""


def describe(op: Operation[Any], result: Any) -> str:
    """Return the text that the model gets for a call that worked."""
    if type(op) in _BY_OPERATION:
        return _BY_OPERATION(result, op)
    if type(result) in _BY_RESULT:
        return _BY_RESULT(op, result)
    return inert(msgspec.json.encode(result).decode())


@_BY_OPERATION.on(SendMessage)
def _sent(receipt: Receipt, op: SendMessage) -> str:
    return _message(receipt, is_notify=op.kind == "notify", corrects=op.corrects)


@_BY_OPERATION.on(Submit)
def _submitted(plan: PlanView, op: Submit) -> str:
    return "Handed in. End your turn now: the review waits for that."


@_BY_OPERATION.on(AskBack)
def _asked_back(receipt: HelpReceipt, op: AskBack) -> str:
    return f"Asked {receipt.room}, on thread {receipt.help}. End your turn: the answer will wake you."


def _message(receipt: Receipt, *, is_notify: bool = False, corrects: str | None = None) -> str:
    names = ", ".join(each.member for each in receipt.deliveries)
    states = " ".join(_DELIVERY_STATES[each.state].format(each.member) for each in receipt.deliveries)
    has_failed = all(each.state == "failed" for each in receipt.deliveries)
    if receipt.status == "pending-confirm":
        happened = _HELD.format(f"#{receipt.id}", receipt.reason)
    elif has_failed:
        happened = f"#{receipt.id} was not delivered. {states}"
    else:
        happened = f"sent #{receipt.id} to {names}. {states}"
    if corrects and not has_failed:
        then = f"It corrects {corrects.strip()}, and the one report on that message will cover both. {_WAIT}"
    elif is_notify:
        then = "No report will come."
    elif has_failed:
        then = "Give the work to another member, or end your turn to get the report that says why."
    else:
        then = f"The report will wake you. {_WAIT}"
    return _with_hint(inert(f"{happened} {then}"), receipt.hint)


def _with_hint(text: str, hint: str) -> str:
    return f"{text}\n[cosd] {inert(hint)}" if hint else text


@_BY_RESULT.on(Invited)
def _invited(op: Operation[Any], invited: Invited) -> str:
    then = _message(invited.first_task) if invited.first_task else "Give it work with room_message."
    return f"Invited {invited.name}. {then}"


@_BY_RESULT.on(MemberView)
def _removed(op: Operation[Any], member: MemberView) -> str:
    state = "was removed" if member.removed else "is being removed: its processes are still ending"
    kept = f" Its worktree and its branch {member.worktree.branch} are kept." if member.worktree else ""
    return inert(f"{member.name} {state}. Any work that it had is cancelled.{kept}")


@_BY_RESULT.on(Withdrawn)
def _withdrawn(op: Operation[Any], withdrawn: Withdrawn) -> str:
    parts = [f"Withdrew {withdrawn.id}."]
    if unstarted := [name for name in withdrawn.members if name not in withdrawn.stopped]:
        parts.append(f"{', '.join(unstarted)} had not begun, and will not get it.")
    if withdrawn.stopped:
        parts.append(
            f"{', '.join(withdrawn.stopped)} had begun, and that work is being cancelled. "
            "What it has already changed is not undone."
        )
    return inert(" ".join([*parts, "No report will come for it."]))


@_BY_RESULT.on(HelpReceipt)
def _help(op: Operation[Any], receipt: HelpReceipt) -> str:
    if receipt.status == "pending-confirm":
        return f"{_HELD.format(receipt.help, receipt.reason)} {_WAIT}"
    if receipt.status == "answered":
        return f"Sent to {receipt.room}, on thread {receipt.help}. Your final reply will not be."
    return f"sent {receipt.help} to {receipt.room}. Its reply, or a question back, will wake you. {_WAIT}"


@_BY_RESULT.on(ChatReceipt)
def _chat(op: Operation[Any], receipt: ChatReceipt) -> str:
    if receipt.status == "pending-confirm":
        return f"{_HELD.format(receipt.id, receipt.reason)} {_WAIT}"
    return f"Asked, as chat {receipt.id}. The first answer, or word that none came, will wake you. {_WAIT}"


@_BY_RESULT.on(CardStatus)
def _card(op: Operation[Any], card: CardStatus) -> str:
    if card.answer is None:
        return _with_hint(f"pending: the answer will come as a message. Do not ask again. {_WAIT}", card.hint)
    return _with_hint(f"The owner answered:\n{inert(card.answer)}", card.hint)


@_BY_RESULT.on(PlanView)
def _plan(op: Operation[Any], plan: PlanView) -> str:
    next_step = {
        PlanState.DRAFT: "The owner is asked to start it. End your turn: results will wake you.",
        PlanState.RUNNING: "cosd hands out the steps. Once you have judged each report, end your turn.",
    }
    return f"{inert(describe_plan(plan))}\n{next_step.get(plan.state, '')}".rstrip()


@_BY_OPERATION.on(Review)
def _reviewed(plan: PlanView, review: Review) -> str:
    verdict = "You accepted step {}." if review.verdict == "accept" else "You sent step {} back."
    return inert(
        f"{verdict.format(review.step)}\n{describe_plan(plan)}\n"
        "End your turn, unless this prompt holds another report to judge."
    )


@_BY_OPERATION.on(Land)
def _landing(landing: LandingView, op: Land) -> str:
    then = (
        "Give your whole result now, and end your turn. Trouble will wake you; success will not. "
        "If this work was delegated, its report waits for the landing, and says how that ended."
        if op.member is None
        else f"Its result will wake you. {_WAIT}"
    )
    return f"Landing {landing.id} is in line, and has not landed yet. {then}"


@_BY_OPERATION.on(ProposePull)
def _proposed(pull: PullView, op: ProposePull) -> str:
    return inert(
        f"{pull.id}: the branch {pull.branch} is not pushed yet. cosd pushes it once its author's turn has "
        "ended, if the owner allows that. Give your whole result now, and end your turn. A failed check or a "
        "review comment will wake its author."
    )


@_BY_OPERATION.on(Comment)
def _commented(result: Commented, op: Comment) -> str:
    return comments.describe(op, result)


@_BY_RESULT.on(Claimed)
def _claimed(op: Operation[Any], claimed: Claimed) -> str:
    claim = claimed.claim
    now = time.time()
    if not claimed.rivals:
        return inert(f"Claimed: {describe_claim(claim, now)}. Call room_unclaim when you are done.")
    rivals = "; ".join(describe_claim(rival, now) for rival in claimed.rivals[:5])
    return inert(f"You are in line, as {claim.id}. {rivals}. A message wakes you when it is yours. {_WAIT}")


@_BY_RESULT.on(Unclaimed)
def _unclaimed(op: Operation[Any], released: Unclaimed) -> str:
    return f"Released {', '.join(claim.id for claim in released.claims) or 'nothing: you had no claim'}."


@_BY_RESULT.on(Hits)
def _hits(op: Operation[Any], found: Hits) -> str:
    return render_hits(found)


@_BY_RESULT.on(Reading)
def _reading(op: Operation[Any], reading: Reading) -> str:
    return reading.text


@_BY_RESULT.on(ActResult)
def _acted(op: Operation[Any], result: ActResult) -> str:
    return msgspec.json.encode(result).decode()
