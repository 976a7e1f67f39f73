"""Reads token counts from what a program sends. `agents/` has a reader for each program that needs one."""

from dataclasses import dataclass
from typing import Any, Literal

from cosd.bridges.common import fields
from cosd.protocol.values import Usage


@dataclass(frozen=True)
class TokenReading:
    tokens: Usage
    is_total: bool = False
    """The tokens are a running total, of which only the growth counts."""
    own: Usage | None = None
    """With a total that closes a prompt, this is what the prompt's main requests are known to have used."""


class UsageReader:
    """The defaults suit a program that cosd knows nothing about."""

    answers: Literal["prompt", "last request", "total", "unknown"] = "unknown"
    """Whether the usage in a prompt's answer is that prompt's own, its last request's, or a running total."""
    totals_outlive_process = True
    """A resumed conversation may go on from its earlier running total."""
    thinking_is_apart = False
    """The output lacks the thinking, though the total suggests otherwise."""
    counts_interrupted_calls = True
    """The program counts a request even if it is stopped before the request's tool calls have ended."""
    counts_compactions = True
    """The program counts the request that summarises a conversation."""

    def __init__(self, *, has_side_requests: bool = False) -> None:
        self.has_side_requests = has_side_requests
        """As the program is set, it makes requests in every round that it does not count."""

    def in_notification(self, method: str, params: Any) -> TokenReading | None:
        """Read the program's own kind of report. A process that sends any has no use for its answers."""
        return None

    def in_answer(self, answer: Any) -> Usage:
        return read_tokens(fields.dig(answer, "usage"), thinking_is_apart=self.thinking_is_apart)

    def cost_in(self, method: str, params: Any) -> float | None:
        """Return the conversation's cost so far. A program that knows no price for its model says 0."""
        update = fields.dig(params, "update")
        is_cost = fields.text(update, "sessionUpdate") == "usage_update"
        in_dollars = is_cost and fields.text(update, "cost", "currency") == "USD"
        return fields.number(update, "cost", "amount") if in_dollars else None

    def is_uncounted(self, update: Any) -> bool:
        """Whether this update shows requests to a model that the program will not count."""
        return False


def read_tokens(usage: Any, *, input_includes_cache: bool = False, thinking_is_apart: bool = False) -> Usage:
    """Read ACP's `Usage`. cosd counts thinking as output, and input from the cache apart from the rest.

    Programs differ on whether their input includes the cache and their output the thinking. The total tells.
    """
    total, given, output, thought, read, written = (
        None if (found := fields.number(usage, f"{name}Tokens")) is None else int(found)
        for name in ("total", "input", "output", "thought", "cachedRead", "cachedWrite")
    )
    cache = (read or 0) + (written or 0)
    rest = None if total is None or given is None else total - given - (output or 0)
    if thought and rest in (thought, thought + cache) and rest != cache:
        thinking_is_apart, rest = True, (rest or 0) - thought
    if thought and (thinking_is_apart or thought > (output or 0)):
        output = (output or 0) + thought
    if given is None and total:
        return Usage(max(total - (output or 0) - (read or 0), 0), output, read)
    if given is None:
        return Usage(None, output, read)
    if input_includes_cache or rest == 0:
        return Usage(max(given - (read or 0), 0), output, read)
    return Usage(given + (written or 0), output, read)


def counted(usage: Any, given: str, output: str, read: str, written: str = "") -> Usage:
    """Read counts from fields with these names. `written` is input that `given` lacks."""
    amounts = [int(fields.number(usage, name) or 0) for name in (given, output, read, written)]
    return Usage(amounts[0] + amounts[3], amounts[1], amounts[2])


def without_cache(usage: Usage) -> Usage:
    """Correct counts whose input includes what was read from the cache."""
    given = max((usage.input_tokens or 0) - (usage.cached_tokens or 0), 0)
    return Usage(given, usage.output_tokens, usage.cached_tokens)
