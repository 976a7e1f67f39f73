"""One round of an ACP agent: a prompt, its permission requests, steers, and any follow-up prompts."""

import asyncio
import itertools
import time
from typing import Any, Literal

from ...protocol.errors import Code, CosdError
from ...protocol.ops.bridges import Remark, RequestPermission, RetractPermission, Spend, Steered
from ...protocol.orders import Letter, Orders, RoundOrder, Verdict
from ...protocol.values import Limit, RoundResult, Usage
from ...rules.room import prompt
from ..agent import Surroundings
from ..output import bounded, clean
from ..resets import limit_from
from . import wire
from .calls import name_options, objection
from .narration import Narration
from .session import Session

_CUT_OFF = {
    "max_tokens": "The agent ran out of tokens; any output is partial.",
    "max_turn_requests": "The agent reached its limit of requests in a turn; any output is partial.",
    "refusal": "The model refused to go on.",
    "cancelled": "The agent stopped by itself; any output is partial.",
}

RETRY_SECONDS = 20
"""How long a program may keep trying a vendor that refuses it, before its round counts as limited."""

_NO_VERDICT = Verdict(None)
_PROGRESS = ("agent_message_chunk", "agent_thought_chunk", "tool_call")


class Turn:
    def __init__(self, around: Surroundings, order: RoundOrder) -> None:
        self._link = around.link
        self._guarded = around.assignment.guarded
        self._order = order
        self.narration = Narration(around, order.id)
        self._prompted: Session | None = None
        """The session, while a prompt is in flight."""
        self._cancelled = False
        self._usage = Usage()
        self._tokens_streamed = False
        """The prompt in flight has reported its tokens in updates, so its answer would repeat them."""
        self._keys = map(str, itertools.count(1))
        self._waiting: dict[str, asyncio.Future[Verdict]] = {}
        self._steers: dict[str, asyncio.Task[None]] = {}
        self._follow_ups: list[str] = []
        self._rejected: str | None = None
        """The title of a call that was rejected without a reason."""
        self._env = around.env
        self._limit: Limit | None = None
        self._patience: asyncio.TimerHandle | None = None
        self.resets_at: float | None = None
        """Where the program gives it as a number."""
        self.failed = False

    async def run(self, session: Session) -> RoundResult:
        self._follow_ups.insert(0, prompt.render(self._order, session.briefing))
        session.remember(session.briefing)
        stop = "cancelled"
        while self._follow_ups and not (self._cancelled or self._limit):
            text, self._follow_ups = "\n\n".join(self._follow_ups), []
            stop = await self._prompt(session, text)
            # Some programs end their turn at a no, which would leave the sender with no reply.
            if self._rejected and not self.narration.speaking and not self._follow_ups:
                self._follow_ups.append(prompt.render_rejection(self._rejected, ""))
            self._rejected = None
        if self._cancelled and (stop == "cancelled" or self._follow_ups or not self.narration.speaking):
            return self.result("cancelled")
        if self._limit and (stop == "cancelled" or self._follow_ups or not self.narration.speaking):
            return self.result("failed", self._limit.reason)
        if self.failed:
            return self.result("failed", "The agent met an error; its output says which.")
        if stop in _CUT_OFF:
            return self.result("failed", _CUT_OFF[stop])
        if stop not in ("end_turn", ""):
            self._link.send(Remark(f'[cosd] The agent gave "{bounded(stop, 200)}" as its reason to stop.'))
        return self.result("done")

    def result(self, outcome: Literal["done", "failed", "cancelled"], error: str = "") -> RoundResult:
        if self._cancelled and outcome == "failed":
            outcome, error = "cancelled", ""
        usage = self._usage if self._usage != Usage() else None
        limit = self._limit if outcome != "done" else None
        return RoundResult(self._order.id, outcome, self.narration.reply(), clean(error), usage, limit=limit)

    def take(self, update: Any) -> None:
        kind = wire.text(update, "sessionUpdate")
        if kind in _PROGRESS:
            self._stop_waiting()
        if kind == "token_usage":
            used = wire.read_tokens(update.get("usage"), input_includes_cache=True)
            self._tokens_streamed |= used != Usage()
            self.spend(used)
        self.narration.take(update)

    def spend(self, usage: Usage) -> None:
        if usage != Usage():
            self._usage += usage
            self._link.send(Spend(self._order.id, self._usage))

    def refused(self, said: str) -> None:
        """The vendor has refused, and the program means to try again."""
        if self._prompted and self._patience is None:
            resets_at = limit_from(said, self._env).resets_at
            wait = 0 if resets_at and resets_at - time.time() > RETRY_SECONDS else RETRY_SECONDS
            self._patience = asyncio.get_running_loop().call_later(wait, self.hit_limit, said)

    def hit_limit(self, said: str) -> None:
        limit = limit_from(clean(said), self._env)
        self._limit = Limit(limit.reason, self.resets_at or limit.resets_at)
        self._interrupt()

    def _stop_waiting(self) -> None:
        if self._patience:
            self._patience.cancel()
        self._patience = None

    def follow(self, orders: Orders) -> None:
        for key, verdict in orders.verdicts.items():
            self._resolve(key, verdict)
        for letter in orders.steers:
            if letter.id not in self._steers:
                self._steers[letter.id] = asyncio.create_task(self._steer(letter))

    def cancel(self) -> None:
        self._cancelled = True
        self._interrupt()

    async def ask_owner(
        self, piece: wire.Piece, options: list[wire.PermissionOption]
    ) -> wire.PermissionOption | None:
        """The option that the owner picked; None if there is no answer to wait for."""
        if self._cancelled:
            return None
        call = self.narration.add_to_call(piece, complete=True).whole()
        named, key = name_options(options), next(self._keys)
        if self._guarded and (denial := objection(call, piece.kind)):
            self._link.send(Remark(f"[cosd] {denial}"))
            self._follow_ups.append(f"[cosd] {denial}")
            return named.get("no")
        loop = asyncio.get_running_loop()
        waiting = self._waiting[key] = loop.create_future()

        def on_refusal(error: CosdError | None) -> None:
            if error and error.code != Code.STALE:
                self._link.send(Remark(f"[cosd] A tool call was denied, as it could not be shown. {error}"))
            if error:
                loop.call_soon_threadsafe(self._resolve, key, _NO_VERDICT)

        labels = {word: bounded(option.name, 2000) for word, option in named.items()}
        self._link.send(RequestPermission(self._order.id, key, call, labels), on_refusal)
        verdict = _NO_VERDICT
        try:
            verdict = await waiting
        finally:
            del self._waiting[key]
            if verdict.option is None:
                self._link.send(RetractPermission(key))
        chosen = named.get(verdict.option or "")
        if chosen and chosen.kind.startswith("reject"):
            self._reject(call.title, verdict.reason)
        return chosen

    async def _prompt(self, session: Session, text: str) -> str:
        self.narration.end_passage()
        self._prompted, self.failed, self._tokens_streamed = session, False, False
        try:
            response = await session.prompt(text)
        finally:
            self._prompted = None
            self._stop_waiting()
            self._drop_questions()
            if self.narration.heard:
                session.remember(self._order.briefing)
            await asyncio.gather(*self._steers.values())
        if not self._tokens_streamed:
            self.spend(wire.read_tokens(response.get("usage")))
        return wire.text(response, "stopReason")

    def _reject(self, title: str, reason: str) -> None:
        """ACP's no has no words. So the turn is stopped before it tries another way, and told why."""
        if reason:
            self._follow_ups.append(prompt.render_rejection(title, reason))
            self._interrupt()
        else:
            self._rejected = title

    def _interrupt(self) -> None:
        if self._prompted:
            self._interruption = asyncio.create_task(self._prompted.cancel())
        self._drop_questions()

    async def _steer(self, letter: Letter) -> None:
        text = prompt.render_letter(letter)
        if self._prompted is None:
            self._follow_ups.append(text)
            taken = True
        else:
            taken = await self._prompted.steer(text)
        self._link.send(Steered(self._order.id, letter.id, taken))

    def _drop_questions(self) -> None:
        for key in self._waiting:
            self._resolve(key, _NO_VERDICT)

    def _resolve(self, key: str, verdict: Verdict) -> None:
        if (waiting := self._waiting.get(key)) and not waiting.done():
            waiting.set_result(verdict)
