"""Drives an ACP program: it is the agent's driver to the bridge, and the ACP client to the program."""

import asyncio
import contextlib
import functools
import threading
import time
from collections.abc import Coroutine
from typing import Any

from msgspec.structs import replace

from cosd.bridges.common.children import describe_spawn_error
from cosd.bridges.common.driver import AgentDriver, BridgeContext
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.ops.bridges import Attach, LoseAgent, Remark
from cosd.protocol.orders import Orders, RoundOrder, SettingsOrder
from cosd.protocol.values import ContextUse, RoundResult

from . import wire
from .conversation.keeper import ConversationKeeper
from .explaining import FailureExplainer
from .failure_readers import AgentRetry, error_message, is_from_vendor, is_session_unknown
from .failures import (
    RESUME_REMEDIES,
    TurnFailure,
    how_to_log_in,
    says_ended,
)
from .login import LoginStatus
from .opening import ConversationOpener
from .options.applier import ChoiceError
from .program import AcpProgram
from .quirks import quirks_for
from .session import AcpSession
from .settings import SettingsController
from .stdio.errors import AUTH_REQUIRED, RequestError
from .tool_check import ToolCheck
from .turn import AcpTurn
from .updates import UpdateReporter
from .work.capture import WorkCapture

START_SECONDS = 120
REPLAY_QUIET_SECONDS = 0.3
"""A loaded session's history may still be arriving after the answer to session/load."""
FAILED_ROUNDS = 3
"""After this many failed rounds in a row, the program is started again, whatever its errors said."""

UNATTENDED = (
    "[cosd] It asked for a permission outside any round, which was denied. Send it a message to go on."
)


class StartError(Exception):
    """The program cannot be used."""

    def __init__(self, failure: TurnFailure) -> None:
        super().__init__(failure.reason)
        self.failure = failure


class AcpDriver(AgentDriver):
    """The bridge's calls only schedule work. All else runs on one asyncio loop, on a thread of its own."""

    def __init__(self, context: BridgeContext) -> None:
        super().__init__(context)
        assignment = context.assignment
        self._agent = built_in(assignment.like or "")
        self._quirks = quirks_for(self._agent, assignment, context.env)
        self._title = self._agent.title if self._agent else assignment.launch.argv[0]
        self._settings = SettingsController(context, self._quirks)
        self._work = WorkCapture(context.work, self._quirks.result_reader())
        self._opener = ConversationOpener(context, self._quirks)
        self._keeper = ConversationKeeper(
            context, self._quirks.compaction, self._quirks.usage_reader(), lambda: self._settings.commands
        )
        self._failed_rounds = 0
        self._tools = ToolCheck(context, self._title, self._quirks.missing_tools_advice)
        self._program: AcpProgram | None = None
        self._session: AcpSession | None = None
        self._turn: AcpTurn | None = None
        self._between_rounds: UpdateReporter | None = None
        """Reports the updates between rounds. It is None before the first, while history is replayed."""
        self._last_update = 0.0
        self._login = LoginStatus()
        self._explainer = FailureExplainer(self._agent, self._quirks, self._title)
        self._task_lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="acp", daemon=True).start()

    # Called by the bridge

    def start(self) -> None:
        self._loop.call_soon_threadsafe(self._spawn, self._start())

    def begin(self, order: RoundOrder) -> None:
        self._tools.before_round(order)
        self._turn = AcpTurn(
            self.context,
            order,
            self._title,
            self._quirks.failures,
            self._keeper,
            self._quirks.approvals,
            self._work.note_interruption,
        )
        self._loop.call_soon_threadsafe(self._spawn, self._run(self._turn))

    def follow(self, orders: Orders) -> None:
        if turn := self._turn:
            self._loop.call_soon_threadsafe(turn.follow, orders)

    def cancel(self) -> None:
        if turn := self._turn:
            self._loop.call_soon_threadsafe(turn.cancel)

    def adjust(self, order: SettingsOrder) -> None:
        self._loop.call_soon_threadsafe(self._adjust, order)

    def park(self) -> None:
        if self._session:
            self._loop.call_soon_threadsafe(self._spawn, self._park())

    # Called by the program

    async def _receive(self, method: str, params: Any, is_notification: bool) -> Any:
        if method == "session/request_permission" and not is_notification:
            return {"outcome": await self._decide(params)}
        if not is_notification:
            raise RequestError.method_not_found(method)
        if not self._login.take(method, params):
            self._on_notification(method, self._quirks.translate(method, params))
        return None

    def _on_notification(self, method: str, params: Any) -> None:
        self._last_update = time.monotonic()
        if self._settings.on_notification(params):
            return
        is_live = self._session is not None and wire.text(params, "sessionId") in (self._session.id, "")
        self._keeper.on_notification(method, params, is_live=is_live)
        if not is_live:
            return
        self.context.member_dir.note_output()
        if self._turn or self._between_rounds:
            self._follow_late_updates()
            self._follow(method, params)

    def _follow_late_updates(self) -> None:
        for update in self._work.reader.late_updates(self._session.id) if self._session else ():
            self._follow("session/update", {"update": update})

    def _follow(self, method: str, params: Any) -> None:
        update = wire.dig(params, "update")
        with self._work.following(update) as is_for_the_round:
            if is_for_the_round:
                self._pass_on(self._turn, method, params, update)

    def _pass_on(self, turn: AcpTurn | None, method: str, params: Any, update: Any) -> None:
        assert self._session
        if turn:
            turn.on_notification(method, params)
        elif self._between_rounds:
            self._between_rounds.on_update(update)
        if cost := self._keeper.meter.reader.cost_in(method, params):
            self._keeper.meter.add_cost(self._session.new_cost(cost))
            if turn is None:
                self._session.remember(self._session.briefing)  # This saves the cost too.

    async def _decide(self, request: Any) -> dict[str, str]:
        """Return the outcome of a request for permission. The room's own tools need no approval."""
        self._work.reader.correct(wire.dig(request, "toolCall"))
        call = wire.read_tool_call(wire.dig(request, "toolCall"))
        options = wire.read_permission_options(request)
        chosen = None
        if self._quirks.is_room_tool(call):
            chosen = next((option for option in options if option.kind == "allow_once"), None)
        elif self._turn:
            grants = self._settings.grants
            on_answer = functools.partial(grants.on_answer, request)
            chosen = await self._turn.ask_owner(call, options, grants.granted_option(request), on_answer)
        else:
            self.context.link.send(Remark(UNATTENDED))
        self._work.note_answer(request, chosen.kind if chosen else None)
        return {"outcome": "selected", "optionId": chosen.id} if chosen else {"outcome": "cancelled"}

    # Tasks on the loop

    def _spawn(self, work: Coroutine[Any, Any, None], *, at_once: bool = False) -> None:
        """Run the work after all earlier work, unless `at_once` is given."""

        async def guarded() -> None:
            try:
                async with contextlib.nullcontext() if at_once else self._task_lock:
                    await work
            except Exception:
                self.context.give_up_on_bug()

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _start(self) -> None:
        if self._keeper.apply_resets(self.context.assignment.launch.resets):
            self._work.clear_todos()
        try:
            session = await self._open()
        except StartError as problem:
            kind = problem.failure.kind
            advice = how_to_log_in(self._agent) if kind == "login" else RESUME_REMEDIES.get(kind, "")
            self.context.give_up(f"{problem} {advice}".rstrip())
        else:
            attach = Attach(session.steering, files=True)
            self._settings.reporter.when_delivered(lambda: self.context.link.attach(attach))

    async def _run(self, turn: AcpTurn) -> None:
        is_broken = False
        self._keeper.meter.begin_round(turn.order.id)
        try:
            result = await self._run_in_session(turn)
        except StartError as problem:
            result = turn.failure(problem.failure)
        except (RequestError, ChoiceError, OSError, ValueError) as error:
            failure, is_broken = await self._judge(turn, error)
            result = turn.failure(failure)
        self._follow_late_updates()
        self._failed_rounds = self._failed_rounds + 1 if result.outcome == "failed" else 0
        if turn.updates.has_responded:
            self._opener.note_answer()
        if result.fault and self._session:
            self._session.remember(turn.briefing_before)  # some programs forget a failed prompt
        needs_owner = result.fault and result.fault.kind != "transient"  # only a new process sees a new login
        if is_broken or needs_owner or (self._failed_rounds >= FAILED_ROUNDS and not result.limit):
            self._failed_rounds = 0
            await self._close()
        if turn.command and turn.command.clears and result.outcome == "done":
            self._keeper.discard()
            self._settings.context_use = ContextUse()
            await self._close()
        self._tools.after_round(result)
        self._turn = None
        self._work.end_round()
        self._settings.end_round()
        self._between_rounds = UpdateReporter(self.context, None)
        self.context.finish(
            replace(result, usage=self._keeper.meter.end_round(), context=self._settings.context_use)
        )

    async def _judge(self, turn: AcpTurn, error: Exception) -> tuple[TurnFailure, bool]:
        """Return a round's failure, and whether the program must be started again."""
        assert self._program
        failure = self._opener.with_login_methods(await self._explainer.explain(self._program, error))
        death = ""
        if not failure.kind:
            has_responded = turn.updates.has_responded
            death = await self._explainer.describe_death(self._program, error, has_responded=has_responded)
        which = f"/{turn.command.name} failed. " if turn.command else ""
        # An adapter whose agent has died may refuse every prompt, in words of its own.
        is_sound = isinstance(error, RequestError) and (failure.kind or is_from_vendor(error) or turn.command)
        reason = f"{which}{failure.reason} {death}".rstrip()
        return TurnFailure(failure.kind, reason), bool(death) or not is_sound

    async def _run_in_session(self, turn: AcpTurn) -> RoundResult:
        """A prompt that is refused before anything has happened is sent again, if the cause can be mended."""
        if self._keeper.apply_resets(turn.order.resets):
            self._work.clear_todos()
            await self._close()
        running = self._usable_session()
        session = running or await self._open()
        while True:
            try:
                await self._settings.begin_round(turn.order.letters[-1].text if turn.order.command else "")
                result = await turn.run(session)
                await self._settings.wait_for_late_report()
                is_silent = turn.command and result.text == turn.command.usual_reply
                change = self._settings.describe_change() if is_silent else ""
                return replace(result, text=change or result.text)
            except RequestError as error:
                if not turn.can_start_again:
                    raise
                if running and (is_session_unknown(error) or says_ended(error_message(error))):
                    assert self._program
                    said = await self._explainer.describe_restart(self._program, error)
                    self.context.link.send(Remark(f"[cosd] {said}"))
                    running, session = None, await self._open()
                elif is_session_unknown(error):
                    self._opener.note_unknown_session()
                    raise
                elif error.code != AUTH_REQUIRED or not await self._opener.log_in():
                    raise

    def _usable_session(self) -> AcpSession | None:
        is_usable = self._program and self._program.is_usable and not self._settings.needs_restart
        return self._session if is_usable else None

    def _adjust(self, order: SettingsOrder) -> None:
        if self._settings.take(order):
            if self._turn and self._session:
                self._spawn(self._settings.catch_up(), at_once=True)
            self._spawn(self._catch_up())

    async def _catch_up(self) -> None:
        """Apply new settings between rounds. A parked agent is started just long enough to check them."""
        if not self._settings.is_behind:
            return
        was_parked = self._session is None
        with contextlib.suppress(StartError):  # The next round tries again, and says what is wrong.
            if self._usable_session() is None:
                await self._open()
        await self._settings.catch_up()
        if was_parked:
            await self._park()

    async def _park(self) -> None:
        if self._turn is None:
            await self._close()

    async def _open(self) -> AcpSession:
        """Start the program afresh, and open or resume its session."""
        while True:
            try:
                return await self._try_to_open()
            except StartError as problem:
                if failure := self._opener.after_failure(problem.failure):
                    raise StartError(failure) from None

    async def _try_to_open(self) -> AcpSession:
        await self._close()
        self._settings.before_start()
        try:
            program = self._program = AcpProgram(self.context, self._quirks, self._on_retry)
        except (OSError, ValueError) as error:
            raise StartError(
                TurnFailure(None, describe_spawn_error(self.context.assignment.launch, error))
            ) from None
        try:
            async with asyncio.timeout(START_SECONDS):
                session = AcpSession(
                    self.context, self._quirks, await program.connect(self._receive), self._settings
                )
                await session.open(functools.partial(self._opener.open, program))
                while session.replayed and time.monotonic() - self._last_update < REPLAY_QUIET_SECONDS:
                    await asyncio.sleep(REPLAY_QUIET_SECONDS / 3)
            if await self._lacks_login(session):
                raise RequestError.auth_required()
        except (RequestError, ChoiceError, OSError, ValueError) as error:
            problem = await self._explainer.explain_start(program, error, self.context.env)
            await self._close()
            raise StartError(problem) from None
        self._session = session
        self._keeper.on_open(session.id)
        program.relay_requests(session.id, self._decide)
        self._exit_watcher = asyncio.create_task(self._report_exit(program))
        return session

    async def _lacks_login(self, session: AcpSession) -> bool:
        if self._agent is None or self._quirks.may_be_logged_in(self._agent):
            return False
        return await self._login.is_logged_out(will_come=session.reports_login)

    async def _report_exit(self, program: AcpProgram) -> None:
        await program.exited.wait()
        if self._program is program and self._turn is None:
            self.context.link.send(LoseAgent())

    def _on_retry(self, retry: AgentRetry) -> None:
        if self._turn:
            self._turn.on_retry(retry)

    async def _close(self) -> None:
        program = self._program
        self._program = None
        self._session = None
        self._between_rounds = None
        self._settings.on_close()
        self._keeper.on_close()
        self._work.end_program()
        self._login = LoginStatus()
        if program:
            await program.end()
