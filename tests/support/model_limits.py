"""What each vendor's service answers when a limit is reached, in the shape that its own program reads."""

import time
from typing import NamedTuple


class Refusal(NamedTuple):
    headers: dict
    body: dict
    status: int | None = 429


def anthropic_plan(seconds):
    """Of a subscription's five-hour window."""
    headers = {
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
        "anthropic-ratelimit-unified-reset": int(time.time() + seconds),
        "retry-after": seconds,
        "x-should-retry": "true",
    }
    said = "This request would exceed your account's rate limit. Please try again later."
    return Refusal(headers, {"type": "error", "error": {"type": "rate_limit_error", "message": said}})


def anthropic_key(seconds):
    said = "This request would exceed the rate limit for your organization of 30,000 input tokens per minute."
    error = {"type": "rate_limit_error", "message": said}
    return Refusal({"retry-after": seconds}, {"type": "error", "error": error})


def chatgpt_plan(seconds):
    error = {
        "type": "usage_limit_reached",
        "message": "The usage limit has been reached",
        "plan_type": "plus",
        "resets_at": int(time.time() + seconds),
        "resets_in_seconds": seconds,
    }
    return Refusal({}, {"error": error})


def openai_key(seconds):
    said = (
        "Rate limit reached for gpt-5 in organization org-made-up on tokens per day (TPD): Limit 900000, "
        f"Used 900000, Requested 100. "
        f"Please try again in {seconds // 3600}h{seconds // 60 % 60}m{seconds % 60}s."
    )
    error = {"message": said, "type": "tokens", "param": None, "code": "rate_limit_exceeded"}
    return Refusal({"retry-after": seconds}, {"error": error})


def gemini_key(seconds):
    quota = {
        "quotaMetric": "generativelanguage.googleapis.com/generate_content_free_tier_requests",
        "quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier",
        "quotaValue": "50",
    }
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [quota]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{seconds}s"},
    ]
    said = "You exceeded your current quota, please check your plan and billing details. "
    said += f"Please retry in {seconds}s."
    return Refusal(
        {}, {"error": {"code": 429, "message": said, "status": "RESOURCE_EXHAUSTED", "details": details}}
    )
