"""ChiefGuard: owns the Chief's role, and checks every action that anybody takes on a session."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.chief import ROOM, ActResult, ChiefStatus, Notice, SessionSnapshot, ShownAsk
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.base import Event
from cosd.protocol.operation import Caller, Operation, Role
from cosd.protocol.ops import chief as ops
from cosd.protocol.ops.messages import Say
from cosd.protocol.ops.roster import Invite
from cosd.protocol.sessions import HookReply
from cosd.protocol.spool import Spool
from cosd.protocol.values import Advice, Trust
from cosd.protocol.views import Receipt, Time
from cosd.rules.chief import advice, audit, native, role, router, showing
from cosd.rules.chief.rules import GuardRules
from cosd.rules.chief.state import Guard
from cosd.rules.decisions import Context
from cosd.rules.dispatch import DeferredRead, Handlers
from cosd.system.process import environment, tree

from .room import invitations
from .runtime.actor import Request, Services
from .runtime.bus_queue import SESSIONS_CHANGED, BusMessage, Publish, push_frame
from .runtime.coroutines import next_batch, try_call
from .runtime.lookups import Prepare
from .runtime.stream_actor import StreamActor

_Snapshot = SessionSnapshot | CosdError | None
"""What Sessions answered, or None if Sessions was not asked."""

_PREPARE = Handlers["ChiefGuard", [Guard, Request, Context, _Snapshot], Operation[Any]]()
_READ = Handlers["ChiefGuard", [Guard, Context], Any]()
_OUTCOME = Handlers["ChiefGuard", [Guard, Caller, str], object]()
"""The rules answer these operations with an id, and the caller waits to hear what came of it.

A handler returns that outcome, or None while it is not known.
"""


class ChiefGuard(StreamActor[Guard]):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services, GuardRules())

    def context(self, caller: Caller, now: Time) -> Context:
        asks = tuple(self.services.projections.asks.copy().values())
        return super().context(caller, now)._replace(outside_asks=asks)

    def read(self, state: Guard, request: Request, context: Context) -> Any:
        return _READ(self, request.op, state, context)

    async def look_up(self, state: Guard, request: Request, context: Context) -> Prepare[Guard]:
        op = request.op
        if isinstance(op, Say) and op.files:
            raise CosdError(Code.INVALID, "The Chief takes no files. Send them to a member, in its room.")
        if isinstance(op, ops.TellChief | Say):
            command = await self._with_advice(state, op, context)
            return lambda *_: command
        if inspection := self._inspection_for(state, request):
            return partial(self.prepare, snapshot=await try_call(addresses.SESSIONS, inspection))
        return self.prepare

    def prepare(
        self, state: Guard, request: Request, context: Context, snapshot: _Snapshot = None
    ) -> Operation[Any]:
        if act := _act_in(state, request):
            return self._attempt(state, request, act, snapshot)
        if type(request.op) in _PREPARE:
            return _PREPARE(self, request.op, state, request, context, snapshot)
        return request.op

    def decided(self, request: Request, result: Any) -> None:
        """Keep the caller's variables for the Chief or the session that the request will start."""
        op = request.op
        environments = self.services.launcher.environments
        if not isinstance(result, str):
            return
        if isinstance(op, ops.StartChief) and (variables := self._variables_of(request.caller, op.env)):
            environments.keep_for_claim(result, environment.for_member(variables))
        elif (
            isinstance(op, ops.Act)
            and op.action.strip().lower() == "start"
            and (variables := self._variables_of(request.caller, op.env))
        ):
            environments.keep_for_action(result, environment.for_member(variables))
        assert self.tentative_state
        environments.keep_only_pending(self.tentative_state.pending_ids())

    def pushes(self, state: Guard, events: Sequence[Event]) -> list[BusMessage]:
        self.services.launcher.environments.keep_only_pending(state.pending_ids())
        return [SESSIONS_CHANGED, Publish(addresses.room(ROOM), push_frame("changed", topic="room"))]

    def answer(self, request: Request, result: bytes | CosdError) -> list[BusMessage]:
        if isinstance(result, CosdError) or type(request.op) not in _OUTCOME:
            return request.answer(result)
        decided = msgspec.json.decode(result)
        if isinstance(decided, str):
            self.reply_later(request, self._await_outcome(request, decided))
            return []
        if isinstance(request.op, ops.CheckTool):  # The tool was not one that acts on a session.
            state = self.tentative_state
            is_chief = state is not None and state.is_chief(request.caller)
            return request.answer(msgspec.json.encode(HookReply(verdict="allow" if is_chief else None)))
        return request.answer(CosdError(*decided))

    # Reads

    @_READ.on(ops.GetAction)
    def _get_action(self, op: ops.GetAction, state: Guard, context: Context) -> str:
        """Return only the id, so that `answer` waits for the action to end."""
        return op.id

    @_READ.on(ops.GetShown)
    def _get_shown(self, op: ops.GetShown, state: Guard, context: Context) -> Sequence[ShownAsk]:
        return showing.shown(state, context)

    @_READ.on(ops.GetNotices)
    def _get_notices(self, op: ops.GetNotices, state: Guard, context: Context) -> list[Notice]:
        return [notice for notice in state.notices if notice.number > op.after]

    @_READ.on(ops.GetAudit)
    def _get_audit(self, op: ops.GetAudit, state: Guard, context: Context) -> DeferredRead[Any]:
        last = state.version if op.before is None else min(op.before - 1, state.version)
        return DeferredRead(lambda: audit.page(self.event_store.between(1, last, backwards=True), op.limit))

    # Lookups

    async def _with_advice(self, state: Guard, op: ops.TellChief | Say, context: Context) -> ops.TellAdvised:
        message = op if isinstance(op, ops.TellChief) else ops.TellChief(op.text, op.now)
        if not context.advisor or not state.holder or state.asks or op.now:
            return ops.TellAdvised(message, None)
        question = advice.question(op.text, state.holder.member)
        answer = await try_call(addresses.EFFECTS, question) if question else None
        return ops.TellAdvised(message, answer if isinstance(answer, Advice) else None)

    def _inspection_for(self, state: Guard, request: Request) -> ops.InspectSessions | None:
        """Return what to ask Sessions before a command is decided, if anything."""
        if act := _act_in(state, request):
            is_trusted = self._trust(state, request.caller) is not Trust.NONE
            return ops.InspectSessions(act.id or None, act.cwd) if is_trusted else None
        if isinstance(request.op, ops.RunChiefCommand):
            return ops.InspectSessions()
        if isinstance(request.op, ops.StartChief | ops.GetChief) and state.holder and state.holder.session:
            return ops.InspectSessions()  # The terminal that holds the role may have been closed.
        return None

    # Preparing commands

    @_PREPARE.on(ops.StartChief)
    def _start_chief(
        self, op: ops.StartChief, state: Guard, request: Request, context: Context, snapshot: _Snapshot
    ) -> Operation[Any]:
        default_agent = None if op.acp or op.command else context.chief.agent
        invite = Invite(
            ROOM,
            op.agent or default_agent,
            op.acp,
            op.command,
            cwd=op.cwd,
            model=op.model,
            mode=op.mode,
            env=op.env,
        )
        enrolment = invitations.resolve(self.services, invite, None, os.path.expanduser("~"))
        return ops.ClaimChiefRole(enrolment, op.take_over, _or_empty(snapshot))

    @_PREPARE.on(ops.RunChiefCommand)
    def _run_chief_command(
        self, op: ops.RunChiefCommand, state: Guard, request: Request, context: Context, snapshot: _Snapshot
    ) -> Operation[Any]:
        self._check_is_hook(request.caller, op)
        return ops.Checked(_or_empty(snapshot), op)

    @_PREPARE.on(ops.CheckTool)
    def _check_tool(
        self, op: ops.CheckTool, state: Guard, request: Request, context: Context, snapshot: _Snapshot
    ) -> Operation[Any]:
        return ops.Checked(SessionSnapshot())

    @_PREPARE.on(ops.GetChief)
    def _get_chief(
        self, op: ops.GetChief, state: Guard, request: Request, context: Context, snapshot: _Snapshot
    ) -> Operation[Any]:
        return ops.Checked(_or_empty(snapshot))

    def _attempt(
        self, state: Guard, request: Request, act: ops.Act, snapshot: _Snapshot
    ) -> ops.AttemptAction:
        # The caller must be trusted both before and after the lookup, which is skipped for an untrusted one.
        trust = Trust.NONE if snapshot is None else self._trust(state, request.caller)
        config_problem = self.services.config.problem
        turn = self.services.projections.chief_turns.get(request.caller.id)
        is_native_tool = isinstance(request.op, ops.CheckTool)
        return ops.AttemptAction(
            msgspec.structs.replace(act, env=None),
            trust,
            _or_empty(snapshot),
            _existing_folder(act.cwd),
            config_problem.message if config_problem else "",
            is_native_tool,
            turn.task if turn else None,
            bool(turn and turn.by_phone),
        )

    def _trust(self, state: Guard, caller: Caller) -> Trust:
        projections = self.services.projections
        if caller.role is Role.OWNER:
            return Trust.of_owner(caller)
        if not state.is_chief(caller):
            return Trust.NONE
        session = projections.sessions.get(caller.session)
        if session is None:
            turn = projections.chief_turns.get(caller.id)
            return turn.trust if turn else Trust.NONE
        if Spool(str(self.services.home.path)).has(session.native):  # The spool may hold a peer's message.
            return Trust.NONE
        if session.trust is None:
            raise CosdError(Code.UNAVAILABLE, "It is not yet known who typed this turn's prompt.")
        return session.trust

    def _check_is_hook(self, caller: Caller, op: ops.RunChiefCommand) -> None:
        """Refuse a caller that is not its agent's own child. What the model runs in a shell is not."""
        session = self.services.projections.sessions.get(caller.session)
        lineage = list(tree.lineage(caller.pid))
        if session is None or session.native != op.session or lineage[1:2] != [session.where.host]:
            raise CosdError(
                Code.FORBIDDEN, "Only the owner's own /chief, typed in a hooked terminal, takes the role."
            )

    def _variables_of(self, caller: Caller, given: dict[str, str] | None) -> dict[str, str] | None:
        """Return the variables that the owner sent, or else those of the calling session or member."""
        if caller.role is Role.OWNER:
            return given
        if session := self.services.projections.sessions.get(caller.session):
            return tree.variables(session.where.host.pid)
        return self.services.launcher.environments.of_member(caller.id)

    # Outcomes that come after the commit

    async def _await_outcome(self, request: Request, key: str) -> object:
        while True:
            await next_batch()
            if state := self.committed_state:
                outcome = _OUTCOME(self, request.op, state, request.caller, key)
                if outcome is not None:
                    return outcome

    def _action_result(self, op: Operation[Any], state: Guard, caller: Caller, key: str) -> ActResult | None:
        if key not in state.actions:
            raise CosdError(
                Code.NOT_FOUND, f'No recent action is called "{key[:40]}". `cos audit` has them all.'
            )
        return state.actions[key].result

    def _tool_verdict(self, op: ops.CheckTool, state: Guard, caller: Caller, key: str) -> HookReply | None:
        result = self._action_result(op, state, caller, key)
        if result is None:
            return None
        return HookReply(
            f"{result.outcome}: {result.detail}",
            verdict="allow" if result.detail == router.OWN_TOOL else "deny",
        )

    def _delivery_result(
        self, op: Operation[Any], state: Guard, caller: Caller, key: str
    ) -> Receipt | ChiefStatus | None:
        delivery = state.deliveries.get(key)
        if delivery is None:
            return None
        if delivery.error:
            raise CosdError(*delivery.error)
        return delivery.receipt or role.status(state, self.context(caller, self.services.clock.now()))

    _OUTCOME.add(ops.Act, _action_result)
    _OUTCOME.add(ops.GetAction, _action_result)
    _OUTCOME.add(ops.CheckTool, _tool_verdict)
    _OUTCOME.add(ops.StartChief, _delivery_result)
    _OUTCOME.add(ops.TellChief, _delivery_result)
    _OUTCOME.add(Say, _delivery_result)


def _act_in(state: Guard, request: Request) -> ops.Act | None:
    """Return the action that a request asks for. A Chief's use of its agent's own tools can be one."""
    op = request.op
    if isinstance(op, ops.CheckTool) and state.is_chief(request.caller):
        return native.as_act(op.tool, op.arguments)
    return op if isinstance(op, ops.Act) else None


def _or_empty(snapshot: _Snapshot) -> SessionSnapshot:
    if isinstance(snapshot, CosdError):
        return SessionSnapshot(problem=snapshot.message)
    return snapshot or SessionSnapshot()


def _existing_folder(typed: str) -> str:
    """Return a folder's real path, or an empty string if `typed` is not the full path of a folder."""
    path = os.path.expanduser(typed)
    if "\0" not in path and os.path.isabs(path) and os.path.isdir(path):
        return os.path.realpath(path)
    return ""
