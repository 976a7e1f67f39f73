"""The ACP agent as its bridge's host sees it, and the ACP client as the program sees it."""

import asyncio
import logging
import threading
import time
from collections.abc import Coroutine
from typing import Any

from acp import RequestError

from ...protocol.ops.bridges import Attach, LoseAgent, Remark
from ...protocol.orders import Orders, RoundOrder
from ...protocol.values import Usage
from ...system.agents import built_in
from ..agent import Agent, Surroundings
from ..children import describe_spawn_error
from . import wire
from .habits import HABITS, Habits
from .narration import Narration
from .program import Program
from .session import AUTH_REQUIRED, ChoiceError, Session
from .turn import Turn

log = logging.getLogger(__name__)

START_SECONDS = 120
REPLAY_QUIET_SECONDS = 0.3
"""A loaded session's history may still be arriving after the answer to session/load."""

FORGOTTEN = "[cosd] Its earlier conversation could not be resumed, so it starts afresh."
UNATTENDED = (
    "[cosd] It asked for a permission outside any round, which was denied. Send it a message to go on."
)


class StartError(Exception):
    """Why the program cannot be used, and what to do about it."""


class AcpAgent(Agent):
    """All but the host's calls run on one asyncio loop, on a thread of its own."""

    def __init__(self, surroundings: Surroundings) -> None:
        super().__init__(surroundings)
        assignment = surroundings.assignment
        self._habits = HABITS.get(assignment.like, Habits)(assignment, surroundings.env)
        self._known = built_in(assignment.like or "")
        self._title = self._known.title if self._known else assignment.launch.argv[0]
        self._program: Program | None = None
        self._session: Session | None = None
        self._turn: Turn | None = None
        self._idle: Narration | None = None
        """Hears what comes between rounds. None before the first, when that is replayed history."""
        self._last_update = 0.0
        self._logged_out = False
        self._one_thing_at_a_time = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="acp", daemon=True).start()

    # For the host

    def start(self) -> None:
        self._loop.call_soon_threadsafe(self._spawn, self._start())

    def begin(self, order: RoundOrder) -> None:
        self._turn = Turn(self.around, order)
        self._loop.call_soon_threadsafe(self._spawn, self._run(self._turn))

    def follow(self, orders: Orders) -> None:
        if turn := self._turn:
            self._loop.call_soon_threadsafe(turn.follow, orders)

    def cancel(self) -> None:
        if turn := self._turn:
            self._loop.call_soon_threadsafe(turn.cancel)

    def park(self) -> None:
        if self._session:
            self._loop.call_soon_threadsafe(self._spawn, self._park())

    # For the program

    async def _receive(self, method: str, params: Any, is_notification: bool) -> Any:
        if method == "session/request_permission" and not is_notification:
            return {"outcome": await self._decide(params)}
        if not is_notification:
            raise RequestError.method_not_found(method)
        if method == "session/update":
            self._take_update(wire.text(params, "sessionId"), wire.dig(params, "update"))
        elif method == "auth/status_update":
            self._logged_out = wire.text(params, "state") == "unauthenticated"
        elif method == "_auth/status_update":
            self._logged_out = wire.text(params, "authStatus", "kind") == "none"
        return None

    def _take_update(self, session_id: str, update: Any) -> None:
        self._last_update = time.monotonic()
        if self._session is None or session_id != self._session.id:
            return
        self.around.bench.hear()
        turn, told = self._turn, wire.dig(update, "_meta")
        if turn and (said := self._habits.refusal_in(told)):
            turn.refused(said)
        elif turn and self._habits.has_failed(told):
            turn.failed = True
        elif turn and wire.text(update, "sessionUpdate") == "usage_update":
            # A program that knows no price for its model says 0.
            if wire.text(update, "cost", "currency") == "USD" and (
                cost := wire.number(update, "cost", "amount")
            ):
                turn.spend(Usage(cost_usd=self._session.new_cost(cost)))
            turn.resets_at = self._habits.reset_in(told) or turn.resets_at
        elif turn:
            turn.take(update)
        elif self._idle:
            self._idle.take(update)

    async def _decide(self, request: Any) -> dict[str, str]:
        """The outcome of a request for permission."""
        call, options = wire.read_piece(wire.dig(request, "toolCall")), wire.read_permission_options(request)
        chosen = None
        if self._habits.is_room_tool(call):
            chosen = next((option for option in options if option.kind == "allow_once"), None)
        elif self._turn:
            chosen = await self._turn.ask_owner(call, options)
        else:
            self.around.link.send(Remark(UNATTENDED))
        return {"outcome": "selected", "optionId": chosen.id} if chosen else {"outcome": "cancelled"}

    # On the loop

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                async with self._one_thing_at_a_time:
                    await work
            except Exception:
                log.exception("Bug in the ACP bridge")
                self.around.give_up(f"Its bridge hit a bug. The details are in {self.around.bench.log}.")

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _start(self) -> None:
        try:
            session = await self._open()
        except StartError as problem:
            self.around.give_up(str(problem))
        else:
            self.around.link.attach(Attach(session.steering))

    async def _run(self, turn: Turn) -> None:
        try:
            alive = self._program and not self._program.exited.is_set()
            result = await turn.run(self._session if self._session and alive else await self._open())
        except StartError as problem:
            result = turn.result("failed", str(problem))
        except (RequestError, OSError, ValueError) as error:
            reason = await self._explain(error)
            if isinstance(error, RequestError) and self._habits.is_limit(error):
                turn.hit_limit(reason)
            result = turn.result("failed", reason)
            # After a login, only a new process sees it.
            if not isinstance(error, RequestError) or error.code == AUTH_REQUIRED:
                await self._close()
        self._turn, self._idle = None, Narration(self.around, None)
        self.around.finish(result)

    async def _park(self) -> None:
        if self._turn is None:
            await self._close()

    async def _open(self) -> Session:
        await self._close()
        try:
            program = self._program = Program(self.around, self._habits, self._refused)
        except (OSError, ValueError) as error:
            raise StartError(describe_spawn_error(self.around.assignment.launch, error)) from None
        try:
            async with asyncio.timeout(START_SECONDS):
                session = Session(self.around, self._habits, await program.connect(self._receive))
                await session.open()
                while session.replayed and time.monotonic() - self._last_update < REPLAY_QUIET_SECONDS:
                    await asyncio.sleep(REPLAY_QUIET_SECONDS / 3)
            if self._logged_out and self._known and not self._habits.may_be_logged_in(self._known):
                raise RequestError.auth_required()
        except (RequestError, ChoiceError, OSError, ValueError) as error:
            problem = await self._explain(error)
            await self._close()
            raise StartError(problem) from None
        if session.forgotten:
            self.around.link.send(Remark(FORGOTTEN))
        if self._habits.without_tools and not await asyncio.to_thread(program.runs_room_tools):
            self.around.link.send(Remark(f"[cosd] {self._habits.without_tools}"))
        self._session = session
        self._mourning = asyncio.create_task(self._tell_of_exit(program))
        return session

    async def _tell_of_exit(self, program: Program) -> None:
        await program.exited.wait()
        if self._program is program and self._turn is None:
            self.around.link.send(LoseAgent())

    def _refused(self, said: str) -> None:
        if self._turn:
            self._turn.refused(said)

    async def _close(self) -> None:
        program, self._program, self._session, self._idle = self._program, None, None, None
        self._logged_out = False
        if program:
            await program.end()

    async def _explain(self, error: Exception) -> str:
        assert self._program
        if isinstance(error, ChoiceError):
            return f"{self._title} {error}."
        said = f"{self._title} {(await self._program.explain(error)).rstrip('.')}."
        if isinstance(error, RequestError) and error.code == AUTH_REQUIRED:
            return f"{said} To log in, {self._known.login if self._known else 'run it once by hand'}."
        return said
