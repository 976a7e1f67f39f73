"""Reads from a program's messages that its vendor has failed, and that the program is trying again."""

import json
from dataclasses import dataclass
from typing import Any

from . import wire
from .conclusion import AnswerCheck
from .failures import TOO_MANY_REQUESTS, FailureKind, TurnFailure, classify, says_gone, status_in
from .stdio.errors import AUTH_REQUIRED, RESOURCE_NOT_FOUND, RequestError

SAY_NOTHING = ("Error", "Internal error", "Invalid params")
"""These messages of an error give no reason."""


@dataclass(frozen=True)
class AgentRetry(TurnFailure):
    """A failure after which the program tries again by itself."""

    interruptible: bool = True
    """False if the program gives up soon enough, and only its last error tells all that cosd needs."""
    certain: bool = True
    """False if the program says the same of an error that it does not retry."""


def error_message(error: RequestError) -> str:
    """Programs put the real reason in many places of the error's data, under a message that says little."""
    paths = [(), ("details",), ("message",), ("error",), ("error", "message"), ("reason",), ("stderr",)]
    details = next(filter(None, (wire.text(error.data, *path) for path in paths)), "")
    if not details and error.data and str(error) in SAY_NOTHING:
        details = json.dumps(error.data, ensure_ascii=False)
    return str(error) + (f" ({details})" if details and details not in str(error) else "")


def is_session_unknown(error: RequestError) -> bool:
    """Whether the program says that it has no such session."""
    is_about_a_file = wire.text(error.data, "uri").startswith(("/", "file:"))
    return (error.code == RESOURCE_NOT_FOUND and not is_about_a_file) or says_gone(error_message(error))


def is_from_vendor(error: RequestError) -> bool:
    """Whether the vendor has refused a request, which shows that the program itself still works."""
    return 400 <= (status_in(error_message(error)) or _http_status(error) or 0) < 500


class FailureReader:
    """The default reader, which sees only the error that ends a prompt. `agents/` has subclasses."""

    answer_check = AnswerCheck

    def kind_of(self, error: RequestError) -> FailureKind | None:
        status = _http_status(error)
        kind = classify(f"{error_message(error)} {_error_names(error.data)}", status)
        if kind == "limit" and status != TOO_MANY_REQUESTS:
            kind = None  # words alone do not hold up every member on the account
        if kind is None and error.code == AUTH_REQUIRED and not is_session_unknown(error):
            return "login"
        return kind

    def retry_in(self, method: str, params: Any) -> AgentRetry | None:
        """Return the retry that a notification announces, if it announces any."""
        return None

    def retry_logged(self, line: str) -> AgentRetry | None:
        """Return the retry that a line on stderr announces, if it announces any."""
        return None

    def asks_for_login(self, line: str) -> bool:
        """Whether a line between frames shows that the program waits for a person to log in."""
        return False

    def cause_in(self, method: str, params: Any) -> str:
        """Return the vendor's words in a notification, since the error that follows may leave them out."""
        return ""

    def has_failed(self, update: Any) -> bool:
        """Whether the next text is an error message, after which the prompt ends as if all were well."""
        return False

    def reset_in(self, update: Any) -> float | None:
        """Return the time at which a usage limit resets, if the update says that the limit was reached."""
        return None


def _http_status(error: RequestError) -> float | None:
    """JSON-RPC's own codes are negative, so some programs use the HTTP status as the code."""
    keys = ("status", "statusCode", "httpStatus", "httpStatusCode", "code")
    holders = ({"code": error.code}, error.data, wire.dig(error.data, "error"))
    numbers = (wire.number(holder, key) for holder in holders for key in keys)
    return next((each for each in numbers if each and 400 <= each < 600), None)


def _error_names(data: Any) -> str:
    """Return the names that the error's data gives it, such as insufficient_quota."""
    holders = (data, wire.dig(data, "error"))
    return " ".join(wire.text(holder, key) for holder in holders for key in ("errorKind", "type", "code"))
