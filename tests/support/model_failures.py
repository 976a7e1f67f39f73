"""What each vendor's service answers when it fails, by the agent program that calls it."""

from .agents import NAMES
from .model_limits import Refusal

DROPPED = Refusal({}, {}, status=None)
"""The connection is closed without an answer."""


def _anthropic(status, kind, message):
    return Refusal({}, {"type": "error", "error": {"type": kind, "message": message}}, status)


def _openai(status, kind, code, message):
    return Refusal({}, {"error": {"message": message, "type": kind, "param": None, "code": code}}, status)


def _google(status, kind, message):
    return Refusal({}, {"error": {"code": status, "message": message, "status": kind}}, status)


def _by_agent(anthropic, openai, google):
    return dict.fromkeys(NAMES, openai) | {"claude": anthropic, "gemini": google}


UNAUTHORIZED = _by_agent(
    _anthropic(401, "authentication_error", "invalid x-api-key"),
    _openai(401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided: made-up."),
    _google(401, "UNAUTHENTICATED", "Request had invalid authentication credentials."),
)
OVERLOADED = _by_agent(
    _anthropic(529, "overloaded_error", "Overloaded"),
    _openai(529, "server_error", None, "Overloaded")._replace(headers={"retry-after-ms": 50}),
    _google(503, "UNAVAILABLE", "The model is overloaded. Please try again later."),
)
NO_CREDIT = _by_agent(
    _anthropic(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
    _openai(
        429,
        "insufficient_quota",
        "insufficient_quota",
        "You exceeded your current quota, please check your plan and billing details.",
    ),
    _google(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
)
