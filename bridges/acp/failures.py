"""Classifies why a request to a vendor failed, and words the remedy.

The words that are read here are always an error's own, and never the model's or a tool's.
"""

import contextlib
import json
import re
import shlex
from dataclasses import dataclass
from typing import Literal

from cosd.protocol.agents.description import LOGIN_ADVICE, AgentDescription
from cosd.protocol.values import Fault

from . import wire

FailureKind = Literal["transient", "login", "account", "limit", "in-use", "unloaded"]
"""The last two are failures to resume a conversation: another client has it, or the cause is unknown."""

RESUME_REMEDIES: dict[FailureKind | None, str] = {
    "in-use": "cosd has kept the conversation. Close it in the other program, and then retry.",
    "unloaded": "cosd has kept the conversation. If it fails to load at a retry too, a new one is begun.",
}

TOO_MANY_REQUESTS = 429
_BY_STATUS: dict[int, FailureKind] = {
    401: "login",
    402: "account",
    403: "login",
    408: "transient",
    TOO_MANY_REQUESTS: "limit",
}


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_STATUS = _any_of(
    r"""\b(?:status(?:[ _]?code)?|http|api error|error code|code)["']?[ :=]+([45]\d\d)\b""",
    r"(?:^|: )([45]\d\d)(?::? (?:(?-i:[A-Z{])|status code)|$)",
)
_ACCOUNT = _any_of(
    r"credit balance is too low",
    r"insufficient[ _](?:quota|credits?|balance|funds)",
    r"out of credits|credits are depleted|no credits (?:left|remaining)",
    r"payment required|billing[ _](?:error|hard[ _]limit|not[ _]active)",
    r"to use codex with your chatgpt plan",
)
_CHECK_BILLING = _any_of("check your plan and billing details")
"""OpenAI says this of an empty account, and Google of a quota that resets."""
_QUOTA_THAT_RESETS = _any_of(r"retry in \d", "/rate-limits", "for metric", "RESOURCE_EXHAUSTED")
_LOGIN = _any_of(
    r"(?:invalid|incorrect|missing|expired)[ _](?:x-)?(?:api[ _-]?key|(?:access|bearer|auth) token\b)",
    r"api[ _-]?key[ _](?:is |has )?(?:not valid|invalid|missing|expired)",
    r"(?:access|oauth|refresh) token (?:has |was |is )?(?:expired|revoked|could not be refreshed)",
    r"\bunauthori[sz]ed\b|\bunauthenticated\b|not logged in|invalid_grant",
    r"authentication[ _](?:error|failed|required)|invalid authentication",
)
_LIMIT = _any_of(r"rate.limit|usage limit|too many requests|quota")
_TRANSIENT = _any_of(
    r"overloaded|at capacity|high demand",
    r"internal server error|server had an error|service unavailable|bad gateway|gateway time-?out",
    r"connection (?:error|failed|refused|reset|closed|lost)|(?:cannot|unable to) connect",
    r"stream disconnected|socket hang up|fetch failed|network error|timed out|(?:request|connect) timeout",
    r"\bE(?:CONNRESET|CONNREFUSED|TIMEDOUT|NOTFOUND|AI_AGAIN|NETUNREACH)\b",
)
_CONVERSATION = r"(?:session|conversation|thread|rollout)"
_GONE = _any_of(
    rf"\b{_CONVERSATION}(?: with)?(?: id)?:?(?: \S+)? "
    r"(?:was |is )?(?:not found|does not exist|no longer exists)",
    rf"\bno (?:such {_CONVERSATION}|(?:previous |saved )?{_CONVERSATION}s? (?:found|with))",
    rf"\bunknown {_CONVERSATION}\b(?!/)|\binvalid {_CONVERSATION} id(?:entifier)?\b",
    r"session_not_found|SessionNotFound",
)
_ENDED = _any_of(
    r"session has (?:ended|been closed)|process (?:has )?(?:exited|died|terminated)",
    r"app-server (?:was killed|exited|stopped responding)",
)
_IN_USE = _any_of(r"(?:in use|locked|held|open(?:ed)?) (?:by|in) another|already in use|active writer")


@dataclass(frozen=True)
class TurnFailure:
    kind: FailureKind | None
    """None if nothing shows that the vendor or the account is the cause."""
    reason: str


def classify(message: str, status: float | None = None) -> FailureKind | None:
    """Classify by the HTTP status, if the program or the message gives it, and then by the words."""
    if _ACCOUNT.search(message) or (
        _CHECK_BILLING.search(message) and not _QUOTA_THAT_RESETS.search(message)
    ):
        return "account"  # vendors send this as 400, 402, 403 or 429
    status = status or status_in(message)
    if status is not None and status in _BY_STATUS:
        return _BY_STATUS[int(status)]
    if status is not None and 500 <= status < 600:
        return "transient"
    if _LOGIN.search(message):
        return "login"  # Google refuses a key with 400
    if status is not None and 400 <= status < 500:
        return None
    if _LIMIT.search(message):
        return "limit"
    return "transient" if _TRANSIENT.search(message) else None


def status_in(message: str) -> int | None:
    """Return the HTTP status that an error's message names."""
    named = _STATUS.search(message)
    return int(named[1] or named[2]) if named else None


def says_gone(message: str) -> bool:
    """Whether an error says that the program has no such conversation."""
    return bool(_GONE.search(message))


def says_ended(message: str) -> bool:
    """Whether an error says that an adapter has lost the agent which it runs."""
    return bool(_ENDED.search(message))


def says_in_use(message: str) -> bool:
    return bool(_IN_USE.search(message))


def readable(message: str) -> str:
    """Some programs pass on the body of the vendor's answer as it came, in JSON."""
    with contextlib.suppress(ValueError, RecursionError):
        body = json.loads(message)
        if said := wire.text(body, "error", "message"):
            status = wire.number(body, "error", "code")
            return f"{status} {said}" if status else said
    return message.strip()


def how_to_log_in(agent: AgentDescription | None) -> str:
    return f"{LOGIN_ADVICE} {agent.login if agent else 'run it once by hand'}."


def describe_ending(agent: AgentDescription | None, when: str, logged: str) -> str:
    """Say what it means that a program which still runs has no session. `logged` is from its stderr."""
    what = "The agent's process below the adapter" if agent and agent.is_adapter else "Its session"
    return f"{what} ended {when}." + (f" Its log says: {logged.rstrip('.')}." if logged else "")


def describe_next_start(agent: AgentDescription | None) -> str:
    """Say what follows a round in which the agent died. Every built-in agent can resume."""
    if agent:
        return (
            "You need no new session: the next message or a retry starts it again, in the same conversation."
        )
    return "The next message or a retry starts it again, in the same conversation if it can resume."


def fault_for(kind: FailureKind | None, agent: AgentDescription | None, member: str) -> Fault | None:
    """Return the fault with its remedy. A usage limit, or a failure of no known kind, is no fault."""
    # A variable that the owner sets reaches a member only through `cos update`.
    update = f"run `cos update {shlex.quote(member)} --env` in a shell that has"
    if kind == "transient":
        return Fault(kind, "Retry once the vendor's service is back, and check the network if it stays away.")
    if kind == "login":
        return Fault(kind, f"{how_to_log_in(agent)} If its key is in a variable, {update} a good key.")
    if kind in RESUME_REMEDIES:
        return Fault("program", RESUME_REMEDIES[kind])
    if kind == "account":
        return Fault(
            kind, f"Add credit to the account that {member} uses, or {update} another account's key."
        )
    return None
