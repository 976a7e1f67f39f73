"""This module formats results as plain strings. Text that an agent wrote must pass through `safe`."""

import re

from cosd.protocol.values import Ask, MemberState
from cosd.protocol.views import MemberView, Receipt
from cosd.rules.names import printable

_COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
STATES = {
    MemberState.YOU: "needs you",
    MemberState.ACTIVE: "working",
    MemberState.STALE: "stale",
    MemberState.WAIT: "idle",
}

_DELIVERY_PHRASES = {
    "running": "{} is on it",
    "queued": "queued for {}",
    "held": "held for {}",
    "steering": "steering {}'s round",
    "interrupting": "cancelling {}'s round, and next in line",
    "waits-for-typing": "it waits until someone types in {}'s terminal",
    "failed": "{} cannot take it",
}


def safe(text: str) -> str:
    """Spell out control characters. Colour codes and CRLF are common, so they are dropped or normalised."""
    return printable(_COLOUR.sub("", text).replace("\r\n", "\n"))


def line(text: str) -> str:
    """Make a text safe, and put it on one line."""
    return " ".join(safe(text).split())


def state(member: MemberView) -> str:
    if member.unreachable:
        return "unreachable"
    if member.limit:
        return "limited"
    if member.state is MemberState.ACTIVE and member.state_reason.startswith("retry"):
        return "retrying"
    if member.state is MemberState.WAIT and member.waits_for:
        return "waiting"
    return STATES[member.state]


def tally(counts: dict[MemberState, int]) -> str:
    """Return the line for a status bar, such as `1 needs you · 2 working`."""
    shown = (MemberState.YOU, MemberState.ACTIVE, MemberState.WAIT)
    parts = (f"{counts[each]} {STATES[each]}" for each in shown if counts[each])
    return " · ".join(parts).replace("needs", "needs" if counts[MemberState.YOU] == 1 else "need")


def receipt(sent: Receipt) -> str:
    if sent.status == "pending-confirm":
        return f"pending-confirm #{sent.id}: it waits for the owner, because {sent.reason}."
    deliveries = "; ".join(
        _DELIVERY_PHRASES[delivery.state].format(delivery.member) for delivery in sent.deliveries
    )
    cancelled = f"This cancelled the interrupted {', '.join(sent.cancelled)}." if sent.cancelled else ""
    return " ".join(
        filter(None, [f"sent #{sent.id}, task {sent.task}: {deliveries}.", cancelled, safe(sent.hint)])
    )


def options(ask: Ask) -> list[tuple[str, str]]:
    """Return each option with its label.

    Even colour codes are spelled out, since the owner consents to it.
    """
    from cosd.rules.asks import escaped  # This would slow the start of every command.

    return [
        (option, " ".join(escaped(ask, label).split()))
        for option, label in zip(ask.options, ask.labels, strict=True)
    ]


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def answer_form(ask: Ask) -> str:
    """Return what follows the ask's code in `cos answer`, such as `yes|no` or `q1=A q2=TEXT`."""
    return " ".join(f"{q.id}={'A' if q.options else 'TEXT'}" for q in ask.questions) or "|".join(ask.options)
