"""Resumes the agent's conversation or begins a new one, and decides when to give a conversation up."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from cosd.bridges.common.driver import BridgeContext
from cosd.bridges.common.output import bounded
from cosd.protocol.ops.bridges import Remark
from cosd.system.launchers.member_dir import Conversation, ResumeRecord

from . import wire
from .failure_readers import error_message, is_session_unknown
from .failures import TurnFailure, says_gone, says_in_use
from .login import choose_method, describe_methods
from .program import AcpProgram
from .quirks import AgentQuirks
from .stdio.errors import AUTH_REQUIRED, METHOD_NOT_FOUND, RequestError

log = logging.getLogger(__name__)

FAILURES = 3
"""A conversation is given up when it has failed to load this many times since it last answered a prompt."""
TRANSIENT_FAILURES = 10
"""The same for errors that look like an outage, which the room retries five times for each message."""
TRIES_AT_ONCE = 2
"""After this many failures the owner is asked, which gives a passing cause the time to pass."""
IDLE_SECONDS = 10
"""A first load hangs if the program is idle for this long. Each later load gets that much longer."""
SLOW_FACTOR = 3
"""A load may also be idle for this many times as long as the conversation has ever taken to open."""
LOGIN_SECONDS = 60

Request = Callable[..., Awaitable[dict[str, Any]]]
"""Sends a request, given as its method and its parameters, and returns the answer."""


@dataclass(frozen=True)
class OpenedConversation:
    conversation: Conversation
    answer: dict[str, Any]
    """The program's answer, which has the session's modes and options."""
    replayed: bool = False
    """The conversation was loaded, so its history comes as updates."""
    is_new: bool = False


class ConversationOpener:
    """It outlives the program, since each try after a failure gets a new process."""

    def __init__(self, context: BridgeContext, quirks: AgentQuirks) -> None:
        self._saved = context.member_dir.conversation
        self._records = context.member_dir.resumes
        self._link = context.link
        self._env = context.env
        self._quirks = quirks
        self._record = ResumeRecord("")
        self._hello: Any = None
        self._request: Request | None = None
        self._has_logged_in = False
        self._method = ""
        """The method that is resuming the conversation, or that has just failed to."""
        self._is_gone = False
        self._giving_up = ""
        """Why the next try begins a new conversation."""
        self._tries = 0

    async def open(self, program: AcpProgram, request: Request, hello: Any) -> OpenedConversation:
        """`hello` is the program's answer to `initialize`."""
        self._request, self._hello, self._has_logged_in = request, hello, False
        earlier = self._saved.read()
        record = self._records.read()
        session = earlier.session if earlier else ""
        self._record = record if record and record.session == session else ResumeRecord(session)
        began = time.monotonic()
        why_new = self._giving_up or self._why_not_resume()
        if earlier and not why_new:
            opened = await self._resume(program, earlier)
        else:
            opened = await self._begin(earlier, why_new)
        self._tries = 0
        if (seconds := math.ceil(time.monotonic() - began)) * SLOW_FACTOR > IDLE_SECONDS:
            self._record = replace(self._record, open_seconds=max(seconds, self._record.open_seconds))
        return opened

    def after_failure(self, failure: TurnFailure) -> TurnFailure | None:
        """Return the failure to report, or None if a new process is to try again at once."""
        method, self._method = self._method, ""
        is_gone, self._is_gone = self._is_gone, False
        was_giving_up, self._giving_up = self._giving_up, ""
        if was_giving_up:  # A new conversation fails too, so the earlier one was not at fault.
            self._store(replace(self._record, failures=0, transient_failures=0))
        reported = self._judge_resume(failure, method, is_gone) if method else failure
        if reported is None:
            return None
        self._tries = 0
        return self.with_login_methods(reported)

    def with_login_methods(self, failure: TurnFailure) -> TurnFailure:
        """A built-in agent has its own advice on how to log in."""
        methods = describe_methods(self._hello) if failure.kind == "login" else ""
        is_useful = methods and type(self._quirks) is AgentQuirks
        return TurnFailure(failure.kind, f"{failure.reason} {methods}") if is_useful else failure

    def note_answer(self) -> None:
        """The conversation has answered a prompt, so its earlier failures no longer count."""
        record = replace(self._record, failures=0, transient_failures=0, broken_method="")
        if record != (self._records.read() or ResumeRecord(record.session)):
            self._store(record)

    def note_unknown_session(self) -> None:
        """The program has opened the conversation, but then refused a prompt since it does not know it."""
        self._store(replace(self._record, failures=self._record.failures + 1))

    async def log_in(self) -> bool:
        """Call `authenticate` once for each process, and return whether there was a method for it."""
        method = choose_method(self._hello, self._env)
        if method is None or self._has_logged_in:
            return False
        assert self._request
        self._has_logged_in = True
        resuming, self._method = self._method, ""  # A login that fails is no fault of the conversation's.
        try:
            async with asyncio.timeout(LOGIN_SECONDS):
                await self._request("authenticate", methodId=method)
        except TimeoutError:
            said = f'Authentication failed with "{method}": it did not end within {LOGIN_SECONDS} seconds'
            raise RequestError(AUTH_REQUIRED, said) from None
        except RequestError as error:
            said = f'Authentication failed with "{method}": {error_message(error)}'
            raise RequestError(AUTH_REQUIRED, said) from None
        self._method = resuming
        return True

    def _why_not_resume(self) -> str:
        if self._record.failures >= FAILURES:
            return f"It has failed to load {self._record.failures} times."
        return "" if self._methods() else "The program cannot resume a conversation."

    def _methods(self) -> list[str]:
        """Return the ways to resume that the program offers. One that has ended or hung it comes last."""
        capabilities = wire.dig(self._hello, "agentCapabilities")
        offered = {
            "session/resume": wire.dig(capabilities, "sessionCapabilities", "resume") not in (None, False),
            "session/load": wire.dig(capabilities, "loadSession") is True,
        }
        return sorted(filter(offered.get, offered), key=lambda method: method == self._record.broken_method)

    async def _begin(self, earlier: Conversation | None, why: str) -> OpenedConversation:
        self._giving_up = why if earlier else ""
        answer = await self._ask("session/new")
        if not (session := wire.text(answer, "sessionId")):
            raise ValueError("its answer to session/new has no sessionId")
        self._giving_up = ""
        self._record = ResumeRecord(session)
        if earlier:
            self._saved.clear()
            name = bounded(earlier.session, 200)
            self._link.send(
                Remark(f"[cosd] Its conversation {name} could not be resumed, so it starts afresh. {why}")
            )
        return OpenedConversation(Conversation(session), answer, is_new=True)

    async def _resume(self, program: AcpProgram, earlier: Conversation) -> OpenedConversation:
        errors: list[RequestError] = []
        seconds = max(IDLE_SECONDS * (self._record.failures + 1), SLOW_FACTOR * self._record.open_seconds)
        for method in self._methods():
            self._method = method
            try:
                async with program.unless_idle(seconds):
                    answer = await self._ask(method, sessionId=earlier.session)
            except RequestError as error:
                if says_in_use(error_message(error)) or self._is_the_accounts(error):
                    raise
                log.warning("%s failed: %s", method, bounded(error_message(error), 2000))
                errors.append(error)
            else:
                self._method = ""
                return OpenedConversation(earlier, answer, replayed=method == "session/load")
        errors = [error for error in errors if error.code != METHOD_NOT_FOUND] or errors
        self._is_gone = is_session_unknown(errors[-1]) or errors[-1].code == METHOD_NOT_FOUND
        raise errors[-1]

    def _is_the_accounts(self, error: RequestError) -> bool:
        kind = self._quirks.failures.kind_of(error)
        return kind in ("login", "account", "limit") and not is_session_unknown(error)

    def _judge_resume(self, failure: TurnFailure, method: str, is_gone: bool) -> TurnFailure | None:
        record = self._record
        if says_in_use(failure.reason):
            return TurnFailure("in-use", failure.reason)
        if is_gone or says_gone(failure.reason):
            self._giving_up = failure.reason
            return None
        if failure.kind == "transient":
            record = replace(record, transient_failures=record.transient_failures + 1)
        elif failure.kind is None:
            record = replace(record, failures=record.failures + 1, broken_method=method)
        else:
            return failure
        self._store(record)
        if record.failures >= FAILURES or record.transient_failures >= TRANSIENT_FAILURES:
            times = record.failures + record.transient_failures
            self._giving_up = f"It has failed to load {times} times. {failure.reason}"
            return None
        if failure.kind:
            return failure
        self._tries += 1
        if self._tries < TRIES_AT_ONCE:
            return None
        return TurnFailure("unloaded", f"Its conversation could not be loaded. {failure.reason}")

    async def _ask(self, method: str, **more: str) -> dict[str, Any]:
        """Send a request that opens a session, and send it again after a login if the program wants one."""
        assert self._request
        arguments = self._quirks.session_arguments() | self._quirks.folder_arguments(self._hello) | more
        try:
            return await self._request(method, **arguments)
        except RequestError as error:
            if self._quirks.failures.kind_of(error) != "login" or not await self.log_in():
                raise
        return await self._request(method, **arguments)

    def _store(self, record: ResumeRecord) -> None:
        self._record = record
        with contextlib.suppress(OSError):
            self._records.write(record)
