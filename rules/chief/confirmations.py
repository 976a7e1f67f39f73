"""Asks the owner to confirm an action, and takes the answer.

A yes is to one exact action, counts once, and lasts two minutes. The daemon words the question and receives
the answer, so the Chief can forge neither. The subject of a confirmation's ask is the action's id.
"""

from cosd.protocol.chief import ROOM, Fate
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events import chief as events
from cosd.protocol.events.base import AskClosed, AskRaised
from cosd.protocol.operation import Role
from cosd.protocol.ops import chief as ops
from cosd.protocol.ops.erasing import Erased
from cosd.protocol.ops.messages import Answer
from cosd.protocol.values import Ask, AskKind, Trust
from cosd.protocol.views import Answered
from cosd.rules import asks, changed_asks
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import check_text

from . import advice, parsing, showing, wording
from .state import ASK_LETTERS, PHONE, ActionStage, Guard, OpenAction

OPEN_SECONDS = 600
APPROVED_SECONDS = 120


def hold(
    guard: Guard,
    action: OpenAction,
    why: str,
    needs: Trust,
    even_if_busy: bool,
    context: Context,
    task: int | None = None,
) -> Decision[None]:
    """Hold an action until the owner says yes, with at least the trust that `needs` names."""
    assert action.intent
    yes, no = wording.LABELS[action.intent.verb]
    explanation = f"{why} It takes a typed yes." if needs is Trust.TYPED else why
    ask = asks.new_ask(
        guard,
        ASK_LETTERS,
        context,
        AskKind.CONFIRM,
        wording.question(action.intent, explanation),
        {"yes": yes, "no": no},
        member=action.by,
        room=ROOM if action.chief else "",
        subject=action.id,
        task=task,
        expires_at=context.now.wall + OPEN_SECONDS,
    )
    yield AskRaised(ask)
    detail = f"{why} Nothing was done yet. The owner is asked, as {ask.code}: {yes} | {no}."
    yield events.ActionHeld(action.id, ask.code, detail, needs, even_if_busy)


def answer(guard: Guard, op: Answer, context: Context) -> Decision[Answered]:
    ask = asks.find_open(guard, op.code)
    trust = Trust.of_owner(context.caller, press=op.press)
    if _is_yes(guard, ask, op.answer, context):
        choice = asks.Choice("yes", "")
    else:
        choice = asks.choose(ask, op.answer)
    if choice.option == "no":
        yield from _close(ask, "rejected", f"The owner said no. {choice.reason}".rstrip(), "no")
        return Answered(ask.code, "no", "rejected")
    _check_level(guard, ask, trust)
    yield from _approve(guard, ask, trust, context, in_words=False)
    return Answered(ask.code, "yes", "approved")


def say(guard: Guard, op: ops.TellAdvised, context: Context) -> Decision[str]:
    """Pass the owner's words to the Chief. They may also be a yes to the one open confirmation."""
    text = check_text(op.say.text)
    by_owner = context.caller.role is Role.OWNER
    if guard.holder is None:
        raise CosdError(
            Code.NOT_FOUND,
            "No Chief is running. `cos chief start` runs one; `cos answer` takes an ask's answer.",
        )
    trust = Trust.of_owner(context.caller, press=op.say.press)
    name = f"say{guard.version}"
    confirmed = _meant(guard, text, context)
    if confirmed:
        _check_level(guard, confirmed, trust)
    counsel = None if confirmed else advice.counsel(text, op.advice)
    yield events.OwnerSpoke(name, text, trust, counsel, now=op.say.now, about="" if by_owner else PHONE)
    yield from _follow(guard, confirmed, text, trust, context)
    return name


def hear(guard: Guard, op: ops.HearTyped, context: Context) -> Decision[None]:
    """Take note of words that the owner typed in the Chief's own terminal, which need no delivery."""
    if guard.holder and guard.holder.session == op.session:
        confirmed = _meant(guard, op.text, context)
        counsel = None if confirmed else advice.counsel(op.text)
        yield events.OwnerSpoke(f"say{guard.version}", op.text, Trust.TYPED, counsel, deliver=False)
        yield from _follow(guard, confirmed, op.text, Trust.TYPED, context)


def expire(guard: Guard, context: Context) -> Decision[None]:
    for ask in [ask for ask in guard.asks.values() if (ask.expires_at or 0) <= context.now.wall]:
        yield from _close(ask, "expired", "Nobody answered within 10 minutes.")
    yield from drop_hand_offs(guard, "The Chief did not call its own tool in time.", context.now.wall)


def erased(guard: Guard, op: Erased, context: Context) -> Decision[None]:
    for ask in changed_asks.still_open(guard, op):
        yield from _close(ask, "cancelled", f"Nothing was done: {changed_asks.REASON}.")


def drop_hand_offs(guard: Guard, why: str, due_by: float = float("inf")) -> Decision[None]:
    for action in guard.at(ActionStage.HANDED_OFF):
        if action.until <= due_by:
            yield events.ActionEnded(action.id, Fate.EXPIRED, why, "Archive it in the desktop app.")


def _meant(guard: Guard, text: str, context: Context) -> Ask | None:
    """Return the confirmation that these words say yes to, if there is no doubt.

    There is doubt after the Chief has shown another ask, since the words could be meant for that ask.
    """
    if any(each.ask.code not in guard.asks for each in showing.shown(guard, context)):
        return None
    only = next(iter(guard.asks.values())) if len(guard.asks) == 1 else None
    return only if only and _is_yes(guard, only, text, context) else None


def _follow(guard: Guard, confirmed: Ask | None, text: str, trust: Trust, context: Context) -> Decision[None]:
    """Approve the confirmed action, or else close the open confirmations because the owner has moved on.

    A yes that could mean several confirmations leaves them all open, to be answered by their codes.
    """
    if confirmed:
        yield from _approve(guard, confirmed, trust, context, in_words=True)
    elif not any(_is_yes(guard, ask, text, context) for ask in guard.asks.values()):
        for ask in list(guard.asks.values()):
            yield from _close(ask, "cancelled", "The owner said something else, so it was closed unanswered.")


def _action_of(guard: Guard, ask: Ask) -> OpenAction:
    action_id = ask.subject
    return guard.actions[action_id]


def _is_yes(guard: Guard, ask: Ask, text: str, context: Context) -> bool:
    intent = _action_of(guard, ask).intent
    return bool(intent and parsing.is_yes(text, intent.verb, ask.labels[0], context.chief.name))


def _check_level(guard: Guard, ask: Ask, trust: Trust) -> None:
    if not trust.reaches(_action_of(guard, ask).needs):
        raise CosdError(
            Code.FORBIDDEN,
            f"The policy wants a typed yes for this. At your desk, run `cos answer {ask.code} yes`.",
        )


def _approve(guard: Guard, ask: Ask, trust: Trust, context: Context, *, in_words: bool) -> Decision[None]:
    action = _action_of(guard, ask)
    yield AskClosed(ask.code, "approved", ask.member, "yes")
    yield events.ActionApproved(
        action.id, context.now.wall + APPROVED_SECONDS, trust, action.even_if_busy, in_words
    )


def _close(ask: Ask, ending: str, why: str, said: str | None = None) -> Decision[None]:
    yield AskClosed(ask.code, ending, ask.member, said, why.rstrip("."))
    action_id = ask.subject
    yield events.ActionEnded(action_id, Fate.EXPIRED if ending == "expired" else Fate.REFUSED, why)
