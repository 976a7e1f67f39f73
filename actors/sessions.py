"""Sessions: lists every agent session on this machine, whether it is a room's member or runs by itself.

It owns no stream. It asks the rooms for their members, and has Effects scan the machine, which it repeats
every few seconds while a session is at work.
"""

from collections import Counter
from collections.abc import Coroutine
from typing import Any, NamedTuple

from msgspec.structs import replace

from cosd.protocol import addresses
from cosd.protocol.addresses import Address
from cosd.protocol.chief import ROOM, RoomsUsage, SessionReply, SessionSnapshot
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Operation, Role
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.chief import InspectSessions, ReadReply
from cosd.protocol.ops.control import GetSettings
from cosd.protocol.ops.internal import SetAlarm, Tick
from cosd.protocol.sessions import MemberSession, Period, SessionDetail, SessionKind, SessionView
from cosd.protocol.values import Ask
from cosd.protocol.views import Reading
from cosd.rules import sessions as rules
from cosd.rules.alerts import Alerts
from cosd.rules.chief import reading
from cosd.rules.dispatch import Handlers
from cosd.rules.room.core.views import for_members
from cosd.rules.room.features.budgets.periods import sum_rooms
from cosd.rules.stream import earliest
from cosd.system import periods
from cosd.system.sessions import claude_code

from .runtime.actor import Actor, Request, Services
from .runtime.bus_queue import SESSIONS_CHANGED, notice
from .runtime.coroutines import call, try_call, try_calls

SCAN_SECONDS = 5
WATCHED_SECONDS = 20
"""Scans go on for this long after a client last said that it is watching the list."""

_HANDLERS = Handlers["Sessions", [Caller], Coroutine[Any, Any, object]]()


class _RemovedMembers(NamedTuple):
    revision: int
    rows: tuple[MemberSession, ...]


class Sessions(Actor):
    def __init__(self, address: Address, services: Services) -> None:
        super().__init__(address, services)
        self._members_by_room: dict[str, tuple[MemberSession, ...]] = {}
        self._removed_by_room: dict[str, _RemovedMembers] = {}
        """The rows of removed members are kept only while a request or a watching client needs them."""
        self._open_requests = 0
        self._dirty_rooms: set[str] = set()
        """These rooms have reported a change since their members were last read."""
        self._reading = Counter[str]()
        """This counts the unanswered reads of each room, whose rows are out of date until those end."""
        self._all_due = 0.0
        self._alerts = Alerts()
        self._watched_until = 0.0
        self._scanned_at: float | None = None
        self._scan_due: float | None = None
        self._is_refreshing = False
        self._has_told_guard = False
        """ChiefGuard is told at least once, even of nothing, so that it schedules the morning's digest."""
        self._alarm: float | None = None

    def receive(self, message: Request | None) -> None:
        if message is None:
            return
        if message.ticket is not None:
            self.reply_later(message, self._serve(message))
        elif isinstance(message.op, Tick):
            self._alarm = None
        else:  # Any other notice says that its sender has changed.
            self._alerts.schedule_review(self._awake())
            if addresses.kind_of(message.caller.id) == addresses.ROOM_KIND:
                self._dirty_rooms.add(addresses.name_of(message.caller.id))

    def after_batch(self) -> None:
        """Start a refresh if one is due, or else set the alarm for the next."""
        now = self._awake()
        if not (self._needs_removed() or self._reading):
            self._removed_by_room = {
                name: each for name, each in self._removed_by_room.items() if not each.rows
            }
        if not self._is_worth_scanning(now):
            self._scan_due = None
        elif not self._scan_due:
            self._scan_due = now + SCAN_SECONDS
        due = None if self._is_refreshing else earliest((self._scan_due, self._alerts.due))
        if due is not None and due <= now:
            self._is_refreshing = True
            self.coroutines.start(self._refresh(scan=due == self._scan_due), self._refreshed, self.address)
            self.after_batch()  # A refresh that had nobody to call has ended already.
        elif due != self._alarm:
            self._alarm = due
            self.send([notice(self.address, addresses.TIMEOUT_WATCHER, SetAlarm(awake=due))])

    # Requests

    async def _serve(self, request: Request) -> object:
        self._open_requests += 1
        try:
            return await _HANDLERS(self, request.op, request.caller)
        finally:
            self._open_requests -= 1

    async def _list(self, op: ops.ListSessions, caller: Caller) -> list[SessionView]:
        now = self._awake()
        if op.watching:
            self._watched_until = now + WATCHED_SECONDS
        elif self._scanned_at is not None and now - self._scanned_at >= SCAN_SECONDS and not op.fresh:
            await self._scan(thorough=False)
        rows = await self._rows(fresh=op.fresh or self._scanned_at is None)
        shown = (row.view for row in rows if op.all or rules.is_shown(row.view, self._wall()))
        return [self._view_for(caller, view) for view in shown]

    async def _detail(self, op: ops.GetSession, caller: Caller) -> SessionDetail:
        find = rules.find_joinable if op.joinable else rules.find
        row = find(await self._rows(fresh=op.fresh or self._scanned_at is None), op.session)
        member = row.sources.member
        path = rules.transcript_of(row)
        period = periods.parse(op.period, self._wall())
        if _may_act(caller) and path:
            transcript = await call(addresses.EFFECTS, ops.ReadTranscript(path, op.before, period))
        elif _may_act(caller) and member:
            transcript = await call(
                addresses.room(member.room), ops.ReadMemberLog(member.id, op.before, period)
            )
        else:
            transcript = ops.Transcript((), None)
        return replace(rules.detail(row, transcript), session=self._view_for(caller, row.view))

    def _view_for(self, caller: Caller, view: SessionView) -> SessionView:
        """Hide the tool call of a session's approval from the other agents."""
        if _may_act(caller) or not view.asks:
            return view
        ask = self.services.projections.asks.get(view.asks[0])
        shown = ask and for_members.ask_for(caller, ask)
        if shown and shown is ask:
            return view
        return replace(view, needs_action=f"{view.asks[0]}: {shown.text if shown else for_members.HIDDEN}")

    async def _read_sessions(self, op: ops.ReadSessions, caller: Caller) -> Reading:
        """Describe for a model one ask, one session, or all sessions."""
        period = periods.parse(op.period, self._wall())
        ask = self.services.projections.asks.get((op.id or "").strip().lower())
        if ask and _may_act(caller):
            views = await self._list(ops.ListSessions(all=True, fresh=False), caller)
            if not any(view.title == op.id for view in views):
                return Reading(reading.one_ask(ask, views, self._viewer(caller)))
        if op.id:
            try:
                detail = await self._detail(ops.GetSession(op.id, op.before, period=op.period), caller)
            except CosdError as error:
                if error.code is not Code.NOT_FOUND:
                    raise
                raise CosdError(error.code, reading.not_found(op.id, self._viewer(caller))) from None
            return Reading(reading.description(detail, self._asks(), period, op.period, self._viewer(caller)))
        views = await self._list(ops.ListSessions(op.all), caller)
        if not _may_act(caller):
            return Reading(reading.session_list(views, self._viewer(caller)))
        paused = [name for name, is_paused in (await self._paused_by_room()).items() if is_paused]
        return Reading(reading.overview(views, self._asks(), paused, self._viewer(caller)))

    async def _read_reply(self, op: ReadReply, caller: Caller) -> SessionReply | None:
        """Return a session's reply from its transcript, or else the beginning that a hook reported."""
        awaited = op.awaited
        row = rules.find(await self._rows(fresh=self._scanned_at is None), awaited.session)
        if row.view.in_turn:
            return None
        texts = []
        if path := rules.transcript_of(row):
            page = await call(addresses.EFFECTS, ops.ReadTranscript(path, None, Period(awaited.after)))
            texts = [each.text for each in page.said if each.role == "agent" and each.at > awaited.after]
        hooked = row.sources.hooked
        if not texts and hooked and hooked.at > awaited.after:
            has_replied = hooked.summary and not (hooked.standing.reason or hooked.interrupted)
            texts = [hooked.summary] if has_replied else []
        return SessionReply.shortened(row.view.id, row.view.title, awaited.sent, texts[-1]) if texts else None

    async def _usage(self, op: ops.GetRoomsUsage, caller: Caller) -> RoomsUsage:
        if not _may_act(caller) and (op.room is None or op.room != caller.room):
            raise CosdError(
                Code.FORBIDDEN,
                f"Only the owner and the Chief see other rooms' usage, and {caller.evidence}. "
                "`cos usage` shows that of your own room.",
            )
        projections = self.services.projections
        period = periods.parse(op.period, self._wall())
        if op.room is not None and op.room not in projections.rooms:
            raise CosdError(Code.NOT_FOUND, f'No room is called "{op.room[:80]}". `cos rooms` lists them.')
        names = [op.room] if op.room else [place.name for place in projections.places(closed=True)]
        answers = await try_calls((addresses.room(name), ops.GetSpent(period)) for name in names)
        unread = [name for name, each in zip(names, answers, strict=True) if isinstance(each, CosdError)]
        return sum_rooms([each for each in answers if not isinstance(each, CosdError)], period, unread)

    async def _read_usage(self, op: ops.ReadUsage, caller: Caller) -> Reading:
        used = await self._usage(ops.GetRoomsUsage(op.period), caller)
        return Reading(reading.usage(used, self._viewer(caller)))

    async def _inspect(self, op: InspectSessions, caller: Caller) -> SessionSnapshot:
        rooms = await self._paused_by_room()
        rows = await self._rows(fresh=True)
        target = None
        problem = ""
        if op.session:
            try:
                target = rules.detail(rules.find(rows, op.session), ops.Transcript((), None))
            except CosdError as missing:
                problem = missing.message
        if target and (launch := self.services.projections.launches.get(target.session.id)):
            target = replace(target, process=launch.process)
        list_was_read = (
            self.services.config.current.sessions.discover
            and SessionKind.BACKGROUND not in self.services.scanner.latest.unreadable
        )
        native_rules = claude_code.permission_rules(target.session.cwd if target else op.cwd)
        return SessionSnapshot(
            tuple(row.view for row in rows), target, problem, list_was_read, native_rules, rooms
        )

    _HANDLERS.add(ops.ListSessions, _list)
    _HANDLERS.add(ops.GetSession, _detail)
    _HANDLERS.add(ops.ReadSessions, _read_sessions)
    _HANDLERS.add(ReadReply, _read_reply)
    _HANDLERS.add(ops.GetRoomsUsage, _usage)
    _HANDLERS.add(ops.ReadUsage, _read_usage)
    _HANDLERS.add(InspectSessions, _inspect)

    # Gathering what is known

    async def _paused_by_room(self) -> dict[str, bool]:
        """Return whether each open room is paused. An unreadable room counts as not, so a pause tries it."""
        names = [place.name for place in self.services.projections.places() if place.name != ROOM]
        answers = await try_calls((addresses.room(name), GetSettings()) for name in names)
        return {
            name: not isinstance(settings, CosdError) and settings.paused
            for name, settings in zip(names, answers, strict=True)
        }

    async def _rows(self, *, fresh: bool) -> list[rules.SessionRow]:
        await self._read_members(self._rooms_to_read(fresh=fresh))
        if fresh:
            await self._scan(thorough=True)
        return self._cached_rows()

    def _rooms_to_read(self, *, fresh: bool) -> list[str]:
        """Return the rooms whose rows may be out of date. An open console asks after every commit."""
        names = [place.name for place in self.services.projections.places(closed=fresh)]
        now = self._awake()
        unread = [name for name in (*names, *self._members_by_room) if name not in self._removed_by_room]
        if fresh or now >= self._all_due:  # A row can also hold a countdown, which changes with no commit.
            self._all_due = now + SCAN_SECONDS
            return list(dict.fromkeys((*names, *unread)))
        return list({*unread, *self._dirty_rooms, *self._reading})

    def _cached_rows(self) -> list[rules.SessionRow]:
        projections = self.services.projections
        return rules.rows(
            self._members(),
            projections.sessions.copy().values(),
            self.services.scanner.latest,
            self._asks(),
            self._wall(),
            projections.session_parents.copy(),
        )

    async def _read_members(self, rooms: list[str]) -> None:
        """Ask rooms for their members. A room that cannot be read keeps its old rows."""
        self._dirty_rooms.difference_update(rooms)
        self._reading.update(rooms)
        known = {name: each.revision for name, each in self._removed_by_room.items()}
        removed = self._needs_removed()
        answers = await try_calls(
            (addresses.room(name), ops.ListMembers(removed, known.get(name))) for name in rooms
        )
        self._reading -= Counter(rooms)
        for name, members in zip(rooms, answers, strict=True):
            if isinstance(members, CosdError):
                self._dirty_rooms.add(name)
                continue
            self._members_by_room[name] = members.present
            if members.removed is not None:
                self._removed_by_room[name] = _RemovedMembers(members.revision, members.removed)
            elif members.revision != known.get(name):
                self._removed_by_room.pop(name, None)

    def _needs_removed(self) -> bool:
        return self._open_requests > 0 or self._awake() < self._watched_until

    async def _scan(self, *, thorough: bool) -> None:
        """Have the machine scanned, and pass the findings on to Terminals and the rooms."""
        old = self.services.scanner.latest
        folders = {member.cwd for member in self._members() if not member.archived}
        self._scanned_at = self._awake()
        self._scan_due = None
        new = await call(addresses.EFFECTS, ops.ScanSessions(tuple(folders), thorough))
        findings: list[tuple[Address, Operation[Any]]] = [
            (addresses.TERMINALS, ops.Observed(new.at, new.observations)),
            *((addresses.room(loan.room), ops.Reclaim(loan.member)) for loan in new.abandoned),
        ]
        await try_calls(findings)
        if (new.found, new.checkouts, new.unreadable) != (old.found, old.checkouts, old.unreadable):
            self._alerts.schedule_review(self._awake())
            self.send([SESSIONS_CHANGED])

    async def _refresh(self, *, scan: bool) -> None:
        """Do the background work that is due: scan the machine, and tell ChiefGuard what is new."""
        if scan:
            await self._scan(thorough=False)
        if self._alerts.is_due(self._awake()):
            self._alerts.due = None
            await self._read_members(list(self._dirty_rooms))
            news = self._alerts.review(self._cached_rows())
            if news.notices or (news.idle and self.services.projections.chief) or not self._has_told_guard:
                await try_call(addresses.CHIEF_GUARD, news)
            self._has_told_guard = True

    def _refreshed(self, result: CosdError | None) -> None:
        self._is_refreshing = False

    def _is_worth_scanning(self, now: float) -> bool:
        projections = self.services.projections
        return bool(
            now < self._watched_until
            or projections.loans
            or any(
                each.live and (each.in_turn or each.has_work) for each in projections.sessions.copy().values()
            )
            or any(each.process and each.status == "busy" for each in self.services.scanner.latest.found)
        )

    def _members(self) -> list[MemberSession]:
        removed = (each.rows for each in self._removed_by_room.values())
        return [member for members in (*self._members_by_room.values(), *removed) for member in members]

    def _asks(self) -> list[Ask]:
        return list(self.services.projections.asks.copy().values())

    def _viewer(self, caller: Caller) -> reading.Viewer:
        now = self.services.clock.now()
        return reading.Viewer(now.wall, self.services.clock.utc_offset(now), _may_act(caller))

    def _awake(self) -> float:
        return self.services.clock.now().awake

    def _wall(self) -> float:
        return self.services.clock.now().wall


def _may_act(caller: Caller) -> bool:
    """Return whether the caller is the owner or the Chief, who alone may see what sessions have said."""
    return caller.role is Role.OWNER or caller.room == ROOM
