"""Adds up a member's tokens and cost for each round, and knows when the sum is only a lower bound."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from cosd.bridges.common import fields
from cosd.protocol.link import Link
from cosd.protocol.ops.bridges import Spend, SpendLate
from cosd.protocol.values import Usage

from . import totals
from .readers import TokenReading, UsageReader, read_tokens
from .totals import NO_TOKENS, TotalsGuess

REPORT_SECONDS = 5
"""The room hears of a running round's tokens at most this often, since each report is a commit."""

_MODEL_OUTPUT = ("agent_message_chunk", "agent_thought_chunk", "tool_call")
_NO_END = ("cancelled", "")
"""With any other stop reason, the model has answered."""


@dataclass
class _Prompt:
    """What has been seen of the prompt in flight."""

    is_command: bool
    calls: set[str] = field(default_factory=set)
    context: int = 0
    has_compacted: bool = False
    has_streamed: bool = False
    """Its tokens have come in updates, so its answer would repeat them."""
    running: set[str] = field(default_factory=set)
    """These calls run a shell command, and the model waits for them."""
    unreported: int = 0
    """This many pieces of output have come since the last report of tokens."""
    has_just_reported: bool = False
    """No tool call has ended since the last report. A call that begins now is of the reported request."""
    was_cut_off: bool = False
    """It was interrupted in a request to the model, which no program counts in full."""

    def follow(self, kind: str, update: Any) -> None:
        call, status = fields.identifier(update, "toolCallId"), fields.text(update, "status")
        self.unreported += kind in _MODEL_OUTPUT and not (kind == "tool_call" and self.has_just_reported)
        if kind == "tool_call":
            self.calls.add(call)
        elif kind == "usage_update":
            self.context = int(fields.number(update, "used") or 0)
        if status == "in_progress" and fields.text(update, "kind") == "execute":
            self.running.add(call)
        elif status in ("completed", "failed"):
            self.running.discard(call)
            self.has_just_reported = False


class UsageMeter:
    """One of these lasts as long as the bridge, through every process of its agent."""

    def __init__(
        self, link: Link, reader: UsageReader, reports_totals: bool | None, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called when `total` or `reports_totals` may have to be saved."""
        self._link = link
        self.reader = reader
        self._on_change = on_change
        self._guess = TotalsGuess(
            reports_totals if reader.answers == "unknown" else reader.answers == "total"
        )
        self._reports_tokens = reader.answers != "unknown"
        self.total = NO_TOKENS
        """The program's running total, as far as it has been counted."""
        self._is_resumed = False
        """The process has yet to show whether it went on from `total`."""
        self.lacks_total = False
        """The conversation was begun by a release that kept no total, and the program has yet to give one."""
        self._has_own_reports = False
        self._round: str | None = None
        self._used = Usage()
        self._prompt: _Prompt | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def reports_totals(self) -> bool | None:
        return self._guess.reports_totals

    def on_open(self, total: Usage | None) -> None:
        """Follow a new process. `total` is the last running total of its conversation, if known."""
        self.lacks_total = total is None and self.reader.totals_outlive_process
        self.total = total if total and self.reader.totals_outlive_process else NO_TOKENS
        self._is_resumed = bool(totals.size(self.total))
        self._has_own_reports = False
        self._guess.on_restart(self.total)

    def begin_round(self, round_id: str) -> None:
        self._report()
        self._round = round_id

    def end_round(self) -> Usage | None:
        """Return what the round used. If a program that counts has counted nothing, it used nothing."""
        used, self._used, self._round = self._used, Usage(), None
        self._report()
        if self._reports_tokens and not (used.has_tokens or used.lower_bound):
            used += Usage(0, 0)
        return used if used != Usage() else None

    def begin_prompt(self, *, is_command: bool) -> None:
        self._prompt = _Prompt(is_command)

    def on_interruption(self) -> None:
        """Note that the prompt is being stopped while a request to the model may be under way."""
        if self._prompt and not self._prompt.running:
            self._prompt.was_cut_off = True

    def end_prompt(self, answer: Any, *, is_lost: bool, ended_with_error_text: bool) -> None:
        """`answer` is None if the prompt was refused, or if the program was lost, which `is_lost` says."""
        prompt = self._prompt
        assert prompt
        tokens = self.reader.in_answer(answer)
        is_complete = answer is not None and prompt.has_streamed
        if tokens.has_tokens and not (prompt.has_streamed or self._has_own_reports):
            self._count_answer(tokens, prompt)
            is_complete = bool(totals.size(tokens))
        stop = fields.text(answer, "stopReason")
        has_run = bool(prompt.calls) or not prompt.is_command
        was_served = (
            prompt.unreported > 1 if ended_with_error_text else prompt.unreported or stop not in _NO_END
        )
        if (
            (is_lost and has_run)
            or (stop == "cancelled" and prompt.calls and not self.reader.counts_interrupted_calls)
            or (prompt.was_cut_off and stop in _NO_END)
            or (has_run and not is_complete and was_served)
            or (has_run and is_complete and self.reader.has_side_requests)
        ):
            self._mark()
        self._prompt = None

    def on_notification(self, method: str, params: Any) -> None:
        update = fields.dig(params, "update")
        kind = fields.text(update, "sessionUpdate")
        if prompt := self._prompt:
            prompt.follow(kind, update)
        if fields.text(update, "status") != "failed" and self.reader.is_uncounted(update):
            self._mark()
        if reading := self.reader.in_notification(method, params):
            self._has_own_reports = True
            self.take(reading)
        elif kind == "token_usage" and not self._has_own_reports:
            self.take(TokenReading(read_tokens(update.get("usage"), input_includes_cache=True)))
            self._report()

    def on_compaction(self) -> None:
        if self._prompt:
            self._prompt.has_compacted = True
        if not self.reader.counts_compactions:
            self._mark()

    def add_cost(self, dollars: float) -> None:
        if dollars or self._round:
            self._used += Usage(cost_usd=dollars)
        if dollars:
            self._report()

    def take(self, reading: TokenReading | None) -> None:
        if reading is None or not reading.tokens.has_tokens:
            return
        added = self._grow(reading.tokens, reading.own) if reading.is_total else reading.tokens
        self._add(added)
        if self._prompt and (totals.size(added) or reading.own):
            self._prompt.has_streamed = True
            self._prompt.has_just_reported = True
            self._prompt.unreported = 0

    def _count_answer(self, tokens: Usage, prompt: _Prompt) -> None:
        if not totals.size(tokens):
            self._reports_tokens = True
        elif self.reports_totals:
            self._add(self._grow(tokens, None))
        elif self.reader.answers == "last request":
            self._add(tokens.as_lower_bound() if prompt.calls or prompt.has_compacted else tokens)
            self.total += tokens  # The next total that the program gives will have the rest.
        elif self.reports_totals is False:
            self._add(tokens)
        elif not (prompt.is_command and tokens == self.total):
            self._add(self._guess.count(tokens, len(prompt.calls) + 1, prompt.context))
            self.total, self._is_resumed = tokens, False

    def _grow(self, total: Usage, own: Usage | None) -> Usage:
        """Take a running total, and return what it adds."""
        grown = totals.growth(self.total, total)
        is_resumed, self._is_resumed = self._is_resumed, False
        lacked_total, self.lacks_total = self.lacks_total, False
        self.total = total
        if lacked_total and not own:
            return NO_TOKENS.as_lower_bound() if self._prompt and self._prompt.unreported else NO_TOKENS
        if own and (lacked_total or grown is None or totals.growth(own, grown) is None):
            # The process did not go on from the last total that was seen, so only its own part is known.
            may_be_more = self._prompt is None or self._prompt.calls or self._prompt.has_compacted
            return own.as_lower_bound() if may_be_more and total != own else own
        if grown is None:
            return total  # The program has begun to count afresh.
        return grown.as_lower_bound() if is_resumed and self.reader.answers == "unknown" else grown

    def _add(self, tokens: Usage) -> None:
        self._reports_tokens = True
        if totals.size(tokens) or tokens.lower_bound:
            self._used += tokens
            self._report_soon()

    def _mark(self) -> None:
        if self._reports_tokens and not self._used.lower_bound:
            self._used = self._used.as_lower_bound()
            self._report_soon()

    def _report_soon(self) -> None:
        if self._round is None:
            self._report()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(REPORT_SECONDS, self._report)

    def _report(self) -> None:
        """Tell the room what the running round has used so far, or what was used after the last round."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._used != Usage() and self._round:
            self._link.send(Spend(self._round, self._used))
        elif self._used != Usage():
            self._link.send(SpendLate(self._used))
            self._used = Usage()
        self._on_change()
