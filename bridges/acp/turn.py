"""Runs one round of an ACP agent: a prompt, its permission requests, steers, and any follow-up prompts."""

import asyncio
import contextlib
import itertools
from collections.abc import Callable
from typing import Any, Literal

from msgspec.structs import replace

from cosd.bridges.common.driver import BridgeContext
from cosd.bridges.common.limit_resets import limit_from
from cosd.bridges.common.output import bounded, clean
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.attachments import Attachment
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.bridges import Remark, RequestPermission, RetractPermission, Steered
from cosd.protocol.orders import Briefing, Letter, Orders, RoundOrder, Verdict
from cosd.protocol.values import Limit, RoundResult
from cosd.rules.room.core.views import prompt

from . import wire
from .calls import TITLE_BYTES, ApprovalReader, CallOrigin, guard_objection, name_options, present
from .conversation import attachments
from .conversation.commands import OwnCommand
from .conversation.keeper import ConversationKeeper
from .failure_readers import AgentRetry, FailureReader
from .failures import TurnFailure, classify, fault_for, readable
from .retries import RetryTracker
from .session import AcpSession
from .stdio.errors import RequestError
from .updates import UpdateReporter

STOP_SECONDS = 20
"""How long a program gets to end its prompt, once its retries have been given up."""

LATE_SECONDS = 0.5
"""How long to wait for text after an answer that came with none. Some programs send the answer first."""

STEER_SECONDS = 10
"""How long a program gets to answer a steer, once its prompt has ended."""

ERROR_BYTES = 4000

_NO_VERDICT = Verdict(None)
_PROGRESS = ("agent_message_chunk", "agent_thought_chunk", "tool_call", "token_usage")


class AcpTurn:
    def __init__(
        self,
        context: BridgeContext,
        order: RoundOrder,
        title: str,
        reader: FailureReader,
        keeper: ConversationKeeper,
        approvals: ApprovalReader,
        on_interruption: Callable[[], None],
    ) -> None:
        """`title` is the program's name, for errors."""
        self._on_interruption = on_interruption
        self._title = title
        self._reader = reader
        self._keeper = keeper
        self._approvals = approvals
        self._cwd = context.assignment.launch.cwd
        self._check = reader.answer_check()
        self._agent = built_in(context.assignment.like or "")
        self._link = context.link
        self._guarded = context.assignment.guarded
        self._order = order
        self.command: OwnCommand | None = None
        """The round passes this command of the agent's own, without a briefing."""
        self.updates = UpdateReporter(context, order.id)
        self.briefing_before: Briefing | None = None
        """What the conversation had been told of the room when this round began."""
        self._prompted: AcpSession | None = None
        """The session, while a prompt is in flight."""
        self._cancelled = False
        self._keys = map(str, itertools.count(1))
        self._waiting: dict[str, asyncio.Future[Verdict]] = {}
        self._interruptions = 0
        """A permission request is dropped if this count changes while its preview is made."""
        self._steers: dict[str, asyncio.Task[None]] = {}
        self._follow_ups: list[str] = []
        self._images: list[Attachment] = []
        """These images go with the next prompt."""
        self._rejected: str | None = None
        """The title of a call that was rejected without a reason."""
        self._env = context.env
        self._retries = RetryTracker(context, order.id, self._give_up)
        self._given_up: TurnFailure | None = None
        """The failure that the program was still retrying when it was told to stop."""
        self._deadline: asyncio.Timeout | None = None
        self._failed = False
        """An update has said that the prompt failed, though its answer will not."""
        self._cause = ""
        """The vendor's words, where they came apart from the failure."""
        self._resets_at: float | None = None
        """When the usage limit resets, if the program gives that time as a number."""

    @property
    def order(self) -> RoundOrder:
        return self._order

    async def run(self, session: AcpSession) -> RoundResult:
        keeper = self._keeper
        command = self.command = await keeper.command_in(self._order)
        if command and not command.is_announced:
            return self._result("cancelled") if self._cancelled else self._conclude_command(command, None)
        if command:
            self.updates.expect_command_output()
        if keeper.meter.lacks_total:
            keeper.meter.take(await session.ask_for_usage(after_command=False))
        if not command and keeper.take_compaction():
            session.remember(None)
        self.briefing_before = session.briefing
        self._follow_ups.insert(0, command.text if command else prompt.render(self._order, session.briefing))
        self._images[:0] = attachments.images_of(self._order.letters)
        session.remember(session.briefing)
        stop = "cancelled"
        while self._follow_ups and not (self._cancelled or self._given_up or self._failed):
            text = "\n\n".join(self._follow_ups)
            self._follow_ups = []
            stop = await self._prompt(session, text)
            # Some programs end their turn at a no, which would leave the sender with no reply.
            if self._rejected and not self.updates.is_speaking and not self._follow_ups:
                self._follow_ups.append(prompt.render_rejection(self._rejected, ""))
            self._rejected = None
        result = self._conclude(stop)
        if command and result.outcome == "done":
            return self._conclude_command(command, keeper.compaction.failure)
        return result

    @property
    def can_start_again(self) -> bool:
        """Whether nothing has happened in the round, so that its prompt may be sent once more."""
        return not (self.updates.has_responded or self._steers or self._cancelled or self._given_up)

    def _conclude_command(self, command: OwnCommand, compaction_failure: str | None) -> RoundResult:
        if command.compacts and compaction_failure is not None:
            reason = f"{self._title} could not compact the conversation. {compaction_failure}"
            return self.failure(TurnFailure(None, bounded(reason.rstrip(), ERROR_BYTES)))
        result = self._result("done")
        return replace(result, text=result.text or command.usual_reply)

    def _conclude(self, stop: str) -> RoundResult:
        """Return the round's result, given the stop reason of its last prompt."""
        # A turn that had its reply ready before the interruption took effect still counts as done.
        was_cut_short = stop == "cancelled" or self._follow_ups or not self.updates.is_speaking
        if self._cancelled and was_cut_short:
            return self.failure(self._given_up) if self._given_up else self._result("cancelled")
        if self._failed:
            said = readable(self._cause)
            reason = self._quote(said) if said else f"{self._title} met an error, and did not say which."
            return self.failure(TurnFailure(classify(self._cause), reason))
        if self._given_up and was_cut_short:
            return self.failure(self._given_up)
        if unfinished := self._check.why_unfinished(
            stop, empty=not (self.updates.has_responded or self.command)
        ):
            return self.failure(TurnFailure(None, unfinished))
        if stop not in ("end_turn", ""):
            self._link.send(Remark(f'[cosd] The agent gave "{bounded(stop, 200)}" as its reason to stop.'))
        return self._result("done")

    def failure(self, failure: TurnFailure) -> RoundResult:
        """Return the result of a round that has failed. A round that was cancelled first stays cancelled."""
        if self._given_up and (self._given_up.kind != "limit" or failure.kind is None):
            failure = self._given_up  # whatever came after it is the effect of the interruption
        kind = failure.kind or self._retries.kind_of(failure.reason)
        reason = failure.reason
        if (cause := readable(self._cause).rstrip(".")) not in reason:
            reason = f"{reason} {bounded(cause, ERROR_BYTES)}."
        limit = None
        if kind == "limit":
            found = limit_from(clean(reason), self._env)
            limit = Limit(found.reason, self._resets_at or found.resets_at)
        if self._cancelled:
            return replace(self._result("cancelled"), limit=limit)
        fault = fault_for(kind, self._agent, self._order.briefing.name)
        return replace(self._result("failed"), error=clean(reason), limit=limit, fault=fault)

    def on_notification(self, method: str, params: Any) -> None:
        """Handle a notification about this round's session."""
        self._cause = self._reader.cause_in(method, params) or self._cause
        if retry := self._reader.retry_in(method, params):
            self._check.on_retry(retry.reason)
            self.on_retry(retry)
        elif method == "session/update":
            self._on_update(wire.dig(params, "update"))

    def on_retry(self, retry: AgentRetry) -> None:
        if self._prompted and not self._given_up:
            self._retries.add(retry)

    def follow(self, orders: Orders) -> None:
        for key, verdict in orders.verdicts.items():
            self._resolve(key, verdict)
        for letter in orders.steers:
            if letter.id not in self._steers:
                self._steers[letter.id] = asyncio.create_task(self._steer(letter))

    def cancel(self) -> None:
        self._cancelled = True
        if not self._waiting:
            self._keeper.meter.on_interruption()
        self._interrupt()

    async def ask_owner(
        self,
        update: wire.ToolCallUpdate,
        options: list[wire.PermissionOption],
        granted: wire.PermissionOption | None,
        on_answer: Callable[[str, wire.PermissionOption], None],
    ) -> wire.PermissionOption | None:
        """Return the option that the owner picked, or None if the request ended without an answer.

        `granted` stands for an earlier answer of the owner's. `on_answer` gets a new answer, with its key.
        """
        if self._cancelled or self._prompted is None:
            return None
        tracked = self.updates.add_to_call(update, complete=True)
        named = name_options(options)
        origin = CallOrigin(self._cwd, self._env, self._prompted.id)
        interruptions = self._interruptions
        merged = await tracked.described()
        call, preview, labels = await asyncio.to_thread(present, merged, named, self._approvals, origin)
        if self._interruptions != interruptions:
            return None
        key = next(self._keys)
        if self._guarded and (denial := guard_objection(call, merged.kind)):
            self._link.send(Remark(f"[cosd] {denial}"))
            self._follow_ups.append(f"[cosd] {denial}")
            return named.get("no")
        if granted:
            return granted
        loop = asyncio.get_running_loop()
        waiting = self._waiting[key] = loop.create_future()

        def on_refusal(error: CosdError | None) -> None:
            if error and error.code != Code.STALE:
                self._link.send(Remark(f"[cosd] A tool call was denied, as it could not be shown. {error}"))
            if error:
                loop.call_soon_threadsafe(self._resolve, key, _NO_VERDICT)

        self._link.send(RequestPermission(self._order.id, key, call, labels, preview), on_refusal)
        verdict = _NO_VERDICT
        try:
            verdict = await waiting
        finally:
            del self._waiting[key]
            if verdict.option is None:
                self._link.send(RetractPermission(key))
        chosen = named.get(verdict.option or "")
        if chosen:
            on_answer(key, chosen)
        if chosen and chosen.kind.startswith("reject"):
            self._reject(bounded(call.title, TITLE_BYTES), verdict.reason)
        return chosen

    def _result(self, outcome: Literal["done", "failed", "cancelled"]) -> RoundResult:
        return RoundResult(self._order.id, outcome, self.updates.reply())

    def _on_update(self, update: Any) -> None:
        kind = wire.text(update, "sessionUpdate")
        self._check.on_update(update)
        self._failed |= self._reader.has_failed(update)
        self._resets_at = self._reader.reset_in(update) or self._resets_at
        if self._failed and not self._cause and kind == "agent_message_chunk":
            self._cause = wire.block_text(update.get("content"))
            return
        if kind in _PROGRESS:
            self._retries.clear()
        self.updates.on_update(update)

    def _give_up(self, failure: TurnFailure) -> None:
        self._given_up = TurnFailure(failure.kind, self._quote(failure.reason))
        if self._deadline and self._deadline.when() is None:
            self._deadline.reschedule(asyncio.get_running_loop().time() + STOP_SECONDS)
        self._interrupt()

    def _quote(self, said: str) -> str:
        return f"{self._title} said: {bounded(said, ERROR_BYTES).rstrip('.')}."

    async def _prompt(self, session: AcpSession, text: str) -> str:
        self.updates.end_passage()
        self._retries.clear()
        images, self._images = self._images, []
        self._prompted = session
        self._check = self._reader.answer_check()
        self._cause = ""
        meter = self._keeper.meter
        meter.begin_prompt(is_command=self.command is not None)
        try:
            async with asyncio.timeout(None) as self._deadline:
                response = await session.prompt(text, images)
        except (RequestError, OSError, ValueError) as error:
            if isinstance(error, RequestError):
                meter.take(await session.ask_for_usage(after_command=False))
            meter.end_prompt(None, is_lost=not isinstance(error, RequestError), ended_with_error_text=False)
            raise
        finally:
            self._prompted = self._deadline = None
            self._retries.stop()
            self._drop_permission_requests()
            if self.updates.has_responded and not self.command:
                session.remember(self._order.briefing)
            with contextlib.suppress(TimeoutError):
                steers = [steer for steer in self._steers.values() if not steer.cancelled()]
                await asyncio.wait_for(asyncio.gather(*steers), STEER_SECONDS)
        if not (self.updates.has_responded or self._cancelled):
            await asyncio.sleep(LATE_SECONDS)
        meter.take(await session.ask_for_usage(after_command=self.command is not None))
        meter.end_prompt(response, is_lost=False, ended_with_error_text=self._failed)
        return wire.text(response, "stopReason")

    def _reject(self, title: str, reason: str) -> None:
        """An ACP rejection carries no reason, so the turn is stopped before it tries again, and told why."""
        if reason:
            self._follow_ups.append(prompt.render_rejection(title, reason))
            self._interrupt()
        else:
            self._rejected = title

    def _interrupt(self) -> None:
        if self._prompted:
            self._on_interruption()
            self._interruption = asyncio.create_task(self._prompted.cancel())
        self._drop_permission_requests()

    async def _steer(self, letter: Letter) -> None:
        text = prompt.render_letter(letter)
        if self._prompted is None:
            self._follow_ups.append(text)
            self._images += attachments.images_of([letter])
            taken = True
        else:
            taken = await self._prompted.steer(text, attachments.images_of([letter]))
        self._link.send(Steered(self._order.id, letter.id, taken))

    def _drop_permission_requests(self) -> None:
        self._interruptions += 1
        for key in self._waiting:
            self._resolve(key, _NO_VERDICT)

    def _resolve(self, key: str, verdict: Verdict) -> None:
        if (waiting := self._waiting.get(key)) and not waiting.done():
            waiting.set_result(verdict)
