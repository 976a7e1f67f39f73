"""Sessions: one list of every agent in sight. It looks again every few seconds while one is at work."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..protocol.chief import ROOM, Scene
from ..protocol.errors import CosdError
from ..protocol.operation import Caller, Operation, Role
from ..protocol.ops import sessions as ops
from ..protocol.ops.chief import Inspect, Noticed
from ..protocol.ops.internal import SetAlarm, Tick
from ..protocol.sessions import Seated, SessionDetail, SessionKind, SessionView
from ..protocol.views import Reading
from ..rules import sessions as rules
from ..rules.alerts import Alerts
from ..rules.stream import earliest
from ..system import claude_code
from .actor import Actor, Request, Services, Settlement
from .conversation import Conversations, Talk, ask
from .post import SESSIONS_CHANGED, notice

LOOK_SECONDS = 5
WATCHED_SECONDS = 20


class Sessions(Actor):
    def __init__(self, address: str, services: Services) -> None:
        super().__init__(address, services)
        self._conversations = Conversations(address, services)
        self._members: dict[str, tuple[Seated, ...]] = {}
        self._stirred: set[str] = set()
        """The rooms that have told of a change since they were last read."""
        self._alerts = Alerts()
        self._watched_until = 0.0
        self._looked_at: float | None = None
        self._look_due: float | None = None
        self._patrolling = False
        self._introduced = False
        """The guard has heard from it, and so keeps the morning's digest."""
        self._alarm: float | None = None

    def receive(self, message: Request | Settlement | None) -> None:
        if isinstance(message, Settlement):
            self._conversations.settle(message)
        elif message and message.ticket is not None:
            self._conversations.begin(
                self._serve(message.op, message.caller), lambda r: self._answer(message, r)
            )
        elif message and isinstance(message.op, Tick):
            self._alarm = None
        elif message:
            self._alerts.stir(self._awake())
            if message.caller.id.startswith("room/"):
                self._stirred.add(message.caller.id.removeprefix("room/"))

    def flush(self) -> None:
        now = self._awake()
        self._look_due = (self._look_due or now + LOOK_SECONDS) if self._is_worth_looking(now) else None
        due = None if self._patrolling else earliest((self._look_due, self._alerts.due))
        if due is not None and due <= now:
            self._patrolling = True
            self._conversations.begin(self._patrol(look=due == self._look_due), self._patrolled)
            self.flush()  # it may have had nobody to ask
        elif due != self._alarm:
            self._alarm = due
            self.services.post.send([notice(self.address, "timeouts", SetAlarm(awake=due))])

    def _serve(self, op: Operation[Any], caller: Caller) -> Talk[Any]:
        if isinstance(op, ops.ListSessions):
            return (yield from self._list(op))
        if isinstance(op, ops.GetSession):
            return (yield from self._detail(op, caller))
        if isinstance(op, Inspect):
            return (yield from self._inspect(op))
        assert isinstance(op, ops.ReadSessions)
        if op.id:
            detail = yield from self._detail(ops.GetSession(op.id, op.before), caller)
            return Reading(rules.description(detail, self._wall()))
        return Reading(rules.listing((yield from self._list(ops.ListSessions(op.all))), self._wall()))

    def _list(self, op: ops.ListSessions) -> Talk[list[SessionView]]:
        now = self._awake()
        if op.watching:
            self._watched_until = now + WATCHED_SECONDS
        elif self._looked_at is not None and now - self._looked_at >= LOOK_SECONDS and not op.fresh:
            yield from self._look(thorough=False)
        rows = yield from self._rows(fresh=op.fresh or self._looked_at is None)
        return [row.view for row in rows if op.all or rules.is_shown(row.view, self._wall())]

    def _detail(self, op: ops.GetSession, caller: Caller) -> Talk[SessionDetail]:
        row = rules.find((yield from self._rows(fresh=op.fresh or self._looked_at is None)), op.session)
        transcript, member, path = ops.Transcript((), None), row.sources.member, rules.transcript_of(row)
        may_read = caller.role is Role.OWNER or caller.room == ROOM
        if may_read and path:
            transcript = yield from ask("effects", ops.ReadTranscript(path, op.before))
        elif may_read and member:
            transcript = yield from ask(f"room/{member.room}", ops.ReadMemberLog(member.id, op.before))
        return rules.detail(row, transcript)

    def _inspect(self, op: Inspect) -> Talk[Scene]:
        rows, target, problem = (yield from self._rows(fresh=True)), None, ""
        try:
            target = (
                rules.detail(rules.find(rows, op.session), ops.Transcript((), None)) if op.session else None
            )
        except CosdError as missing:
            problem = missing.message
        if target and (launch := self.services.index.launches.get(target.session.id)):
            target = replace(target, process=launch.process)
        is_listed = self.services.config.current.sessions.discover
        is_listed &= SessionKind.BACKGROUND not in self.services.surveyor.latest.unreadable
        native = claude_code.permission_rules(target.session.cwd if target else op.cwd)
        return Scene(tuple(row.view for row in rows), target, problem, is_listed, native)

    def _rows(self, *, fresh: bool) -> Talk[list[rules.Row]]:
        yield from self._read_rooms([place.name for place in self.services.index.places(closed=fresh)])
        if fresh:
            yield from self._look(thorough=True)
        return self._known()

    def _known(self) -> list[rules.Row]:
        index, members = self.services.index, (each for room in self._members.values() for each in room)
        hooked, asks = index.sessions.copy().values(), index.asks.copy().values()
        return rules.rows(
            members, hooked, self.services.surveyor.latest, asks, self._wall(), index.parents.copy()
        )

    def _read_rooms(self, names: list[str]) -> Talk[None]:
        """A room that cannot be read keeps its old rows."""
        self._stirred.difference_update(names)
        answers = yield [(f"room/{name}", ops.ListMembers()) for name in names]
        self._members |= {
            n: each for n, each in zip(names, answers, strict=True) if not isinstance(each, CosdError)
        }

    def _look(self, *, thorough: bool) -> Talk[None]:
        before = self.services.surveyor.latest
        folders = {each.cwd for room in self._members.values() for each in room if not each.archived}
        self._looked_at, self._look_due = self._awake(), None
        findings = yield from ask("effects", ops.Survey(tuple(folders), thorough))
        yield [
            ("terminals", ops.Observed(findings.at, findings.observations)),
            *((f"room/{loan.room}", ops.Reclaim(loan.member)) for loan in findings.abandoned),
        ]
        if (findings.found, findings.checkouts, findings.unreadable) != (
            before.found,
            before.checkouts,
            before.unreadable,
        ):
            self._alerts.stir(self._awake())
            self.services.post.send([SESSIONS_CHANGED])

    def _patrol(self, *, look: bool) -> Talk[None]:
        if look:
            yield from self._look(thorough=False)
        if self._alerts.is_due(self._awake()):
            self._alerts.due = None
            yield from self._read_rooms(list(self._stirred))
            notices = tuple(self._alerts.review([row.view for row in self._known()]))
            yield [("chief", Noticed(notices))] * (bool(notices) or not self._introduced)
            self._introduced = True

    def _patrolled(self, result: object) -> None:
        self._patrolling = False

    def _is_worth_looking(self, now: float) -> bool:
        index, found = self.services.index, self.services.surveyor.latest.found
        return bool(
            now < self._watched_until
            or index.loans
            or any(each.live and (each.in_turn or each.has_work) for each in index.sessions.copy().values())
            or any(each.process and each.status == "busy" for each in found)
        )

    def _answer(self, request: Request, result: Any) -> None:
        encoded = result if isinstance(result, CosdError) else msgspec.json.encode(result)
        self.services.post.send(request.answer(encoded))

    def _awake(self) -> float:
        return self.services.clock.now().awake

    def _wall(self) -> float:
        return self.services.clock.now().wall
