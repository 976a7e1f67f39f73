"""This module says what a forge's failed answer means."""

import contextlib
import math
import time
from email.utils import parsedate_to_datetime

import httpx

from cosd.protocol.forges import ForgeTrouble

from .base import ForgeError
from .credentials import ForgeToken

_USUAL_WAIT = 60
"""GitHub asks for at least a minute after a secondary rate limit that names no time."""
_LONGEST_WAIT = 3600
_RETRY = "cosd tries again by itself."


class ForgeAnswerError(ForgeError):
    """The forge has answered with an error, which a caller may know the meaning of."""

    def __init__(self, trouble: ForgeTrouble, status: int, message: str) -> None:
        super().__init__(trouble)
        self.status = status
        self.message = message


def outage(host: str, cause: object, seconds: float = 0) -> ForgeTrouble:
    text = str(cause).rstrip(".") or type(cause).__name__
    if "CERTIFICATE_VERIFY_FAILED" in text:
        text += ". If the forge has a private certificate authority, name its file in SSL_CERT_FILE"
    return ForgeTrouble("down", f"{host} cannot be reached: {text}. {_RETRY}", seconds)


def rate_limit(host: str, seconds: float) -> ForgeTrouble:
    minutes = math.ceil(seconds / 60)
    return ForgeTrouble(
        "limited", f"The rate limit of {host} lasts up to {minutes} min more. {_RETRY}", seconds
    )


def seconds_to_wait(answer: httpx.Response) -> float:
    """Return how long the forge wants no request, by its own clock, or 0 if it does not say."""
    headers = answer.headers
    with contextlib.suppress(ValueError):
        now = parsedate_to_datetime(headers["date"]).timestamp() if "date" in headers else time.time()
        if after := headers.get("retry-after"):
            seconds = int(after) if after.isdigit() else parsedate_to_datetime(after).timestamp() - now
        elif headers.get("x-ratelimit-remaining") == "0":
            seconds = int(headers.get("x-ratelimit-reset", "")) - now
        else:
            return 0
        return min(max(seconds, 1), _LONGEST_WAIT)
    return 0


def failure(answer: httpx.Response, host: str, token: ForgeToken, action: str) -> ForgeAnswerError:
    """`action` completes the words "refused to"."""
    status, wait = answer.status_code, seconds_to_wait(answer)
    message = " ".join(_message(answer).replace(token.secret, "***").split())[:500].rstrip(".")
    if status == 429 or (status == 403 and (wait or "rate limit" in message.lower())):
        trouble = rate_limit(host, wait or _USUAL_WAIT)
    elif status >= 500 or status == 408:
        trouble = outage(host, f"it answered {status} ({message})", wait)
    elif status == 401:
        text = f"{host} does not accept the token from {token.source}. It may have expired, or been revoked."
        trouble = ForgeTrouble("token", f"{text} {token.renewal}")
    else:
        advice = "Look into that on the forge, and try again."
        if status in (403, 404):
            advice = (
                f"Check that it exists, and that the token from {token.source} has the scopes and the write "
                "access that it needs."
            )
        trouble = ForgeTrouble("refused", f"{host} refused to {action}: {message} ({status}). {advice}")
    return ForgeAnswerError(trouble, status, message)


def _message(answer: httpx.Response) -> str:
    with contextlib.suppress(ValueError, AttributeError, TypeError):
        body = answer.json()
        details = [
            each
            if isinstance(each, str)
            else each.get("message") or f"{each.get('field')} {each.get('code')}"
            for each in body.get("errors") or ()
        ]
        if message := ": ".join(filter(None, [body.get("message"), *details])):
            return message
    return answer.reason_phrase
