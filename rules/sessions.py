"""Merges what rooms, hooks and the agents' own lists know of sessions into one list without duplicates."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cosd.protocol.agents.builtin import terminal_traits
from cosd.protocol.chief import ROOM
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.sessions import Transcript
from cosd.protocol.sessions import (
    Ability,
    BranchInfo,
    ExternalSession,
    HookedSession,
    ListedSession,
    MemberSession,
    Scan,
    SessionDetail,
    SessionKind,
    SessionView,
)
from cosd.protocol.values import Ask, MemberState, Who

from .asks import by_urgency, in_one_line
from .lifecycle import STALE_SECONDS
from .names import canonical, is_called, summary, title_as_data

HIDDEN_SECONDS = 3 * 86_400
_ORDER = (MemberState.YOU, MemberState.ACTIVE, MemberState.WAIT, MemberState.STALE)
_BY_STATUS = {"waiting": MemberState.YOU, "busy": MemberState.ACTIVE}


class Sources(NamedTuple):
    """Holds what each source knows of one session."""

    member: MemberSession | None = None
    hooked: HookedSession | None = None
    listed: ListedSession | None = None
    """This entry comes from Claude Code's own list of sessions."""
    desktop: ListedSession | None = None


class SessionRow(NamedTuple):
    view: SessionView
    sources: Sources
    started_as: str = ""
    """The title that was given to the `start` action, if such an action created the session."""

    @property
    def was_interrupted(self) -> bool:
        own = self.sources.hooked or self.sources.member
        return bool(own and own.interrupted)


def rows(
    members: Iterable[MemberSession],
    hooked: Iterable[HookedSession],
    scan: Scan,
    asks: Iterable[Ask],
    now: float,
    started_by: Mapping[str, Who],
) -> list[SessionRow]:
    """Return every session, the most urgent first.

    `started_by` maps a session that a `start` action created to the id of the Chief that asked for it, if
    any, and the title that was given.
    """
    grouped = _grouped(list(members), hooked, scan.found)
    asks = by_urgency(asks)
    modified = {seen.id: seen.modified_at for seen in scan.observations}
    views = [_view(each, scan, modified, asks, now) for each in grouped]
    ids = {
        source.id: view.id
        for view, each in zip(views, grouped, strict=True)
        for source in each
        if source is not None
    }
    starts = [started_by.get(view.id, Who("", "")) for view in views]
    parents = (start.id or view.parent_id for view, start in zip(views, starts, strict=True))
    views = [
        replace(view, parent_id=ids.get(parent or "")) for view, parent in zip(views, parents, strict=True)
    ]
    children: dict[str | None, list[str]] = {}
    for view in views:
        children.setdefault(view.parent_id, []).append(view.id)
    found = [
        SessionRow(replace(view, child_ids=tuple(children.get(view.id, ()))), each, start.name)
        for view, each, start in zip(views, grouped, starts, strict=True)
    ]
    return sorted(
        found, key=lambda row: (_ORDER.index(row.view.state), not row.view.live, -row.view.last_activity_at)
    )


def is_shown(view: SessionView, now: float) -> bool:
    urgent = view.state in (MemberState.YOU, MemberState.ACTIVE)
    return not view.archived and (urgent or now - view.last_activity_at < HIDDEN_SECONDS)


def find(among: Sequence[SessionRow], typed: str) -> SessionRow:
    """Find one session by its id, or else by its exact title, or else by the title that it was started with.

    If several sessions match, those that are live or are in a room are preferred.
    """
    by_id = [row for row in among if any(source and source.id == typed.strip() for source in row.sources)]
    named = by_id or [row for row in among if typed.strip() and is_called(row.view.title, typed)]
    given = title_as_data(typed).casefold() if typed.strip() else None
    named = named or [row for row in among if row.started_as.casefold() == given]
    found = [row for row in named if row.view.live or (row.view.room and not row.view.archived)] or named
    if found:
        return _only(found, typed)
    raise CosdError(
        Code.NOT_FOUND,
        f'No session has the id or title "{title_as_data(typed)}". `cos sessions --all` lists them.',
    )


def find_joinable(among: Sequence[SessionRow], typed: str) -> SessionRow:
    """Find a session for `cos join`. One that has left its room is no longer listed under its member name."""
    wanted = canonical(typed.strip())
    outside = [
        (row, hooked) for row in among if (hooked := row.sources.hooked) and hooked.live and not hooked.seat
    ]
    fitting = (
        [row for row, hooked in outside if wanted and wanted == hooked.former_name]
        or [row for row, _ in outside if is_called(row.view.title, wanted)]
        or [row for row, hooked in outside if wanted == hooked.agent]
    )
    return _only(fitting, typed) if fitting else find(among, typed)


def _only(found: Sequence[SessionRow], typed: str) -> SessionRow:
    if len(found) == 1:
        return found[0]
    listed = ", ".join(
        f"{row.view.id} (in {title_as_data(row.view.room or row.view.cwd)})" for row in found[:20]
    )
    raise CosdError(Code.INVALID, f'"{title_as_data(typed)}" fits several sessions. Use an id: {listed}.')


def transcript_of(row: SessionRow) -> str:
    """Return the path of the transcript that the agent itself writes, or an empty string."""
    _, hooked, listed, desktop = row.sources
    return next((each.transcript for each in (hooked, listed, desktop) if each and each.transcript), "")


def detail(row: SessionRow, transcript: Transcript) -> SessionDetail:
    _, hooked, listed, desktop = row.sources
    process = listed.process if listed else None
    inbox = listed.inbox if listed else ""
    tmux = pane = ""
    if hooked and hooked.live:
        process = hooked.where.host
        inbox = hooked.inbox or inbox
        tmux = hooked.where.tmux
        pane = hooked.where.pane
    return SessionDetail(
        session=row.view,
        transcript=transcript.said,
        before=transcript.before,
        native_id=next((each.native for each in (hooked, listed, desktop) if each), ""),
        process=process,
        inbox=inbox,
        tmux=tmux,
        pane=pane,
    )


def external_sessions(hooked: Iterable[HookedSession]) -> tuple[ExternalSession, ...]:
    return tuple(ExternalSession(each.id, each.title, each.seat, each.alias) for each in hooked if each.live)


def _grouped(
    members: list[MemberSession], hooked: Iterable[HookedSession], found: Iterable[ListedSession]
) -> list[Sources]:
    """Group the entries that describe the same session, which is told by the agent's own id for it."""
    attached = {member.id: member for member in members if member.session}
    by_native: dict[str, Sources] = {}
    for session in hooked:
        member = attached.get(session.seat.member) if session.seat else None
        is_lent = session.seat and any(m.id == session.seat.member and not m.session for m in members)
        by_native[session.native] = Sources() if is_lent else Sources(member, session)
    for each in found:
        known = by_native.get(each.native, Sources())
        if any(known) or each.native not in by_native:
            by_native[each.native or each.id] = (
                known._replace(desktop=each)
                if each.kind is SessionKind.DESKTOP
                else known._replace(listed=each)
            )
    launched = [Sources(member) for member in members if not member.session]
    return launched + [sources for sources in by_native.values() if any(sources)]


def _view(
    sources: Sources, scan: Scan, modified: dict[str, float], asks: Sequence[Ask], now: float
) -> SessionView:
    member, hooked, listed, desktop = sources
    background = listed if listed and listed.kind is SessionKind.BACKGROUND else None
    main = desktop or background or hooked or listed or member
    assert main
    kind = SessionKind.MEMBER if isinstance(main, MemberSession) else main.kind
    ids = {source.id for source in sources if source}
    its_asks = [each for each in asks if each.member_id in ids or (member and each.code in member.asks)]
    ask = next(iter(its_asks), None)
    state, reason, live, in_turn = _state(sources)
    at = max(max(source.at, modified.get(source.id, 0)) for source in sources if source)
    checkout = scan.checkouts.get(main.cwd, BranchInfo())
    pull = desktop if desktop and desktop.pr_number else checkout
    works_on = state is MemberState.ACTIVE and not any(each.member_id in ids for each in its_asks)
    if ask and state is not MemberState.YOU and not works_on:
        state = MemberState.YOU
        reason = f"{ask.label} {ask.code}"
    if state is MemberState.WAIT and now - at >= STALE_SECONDS:
        state = MemberState.STALE
        reason = "quiet for a day"
    elif state is MemberState.WAIT and not live and pull.pr_state in ("closed", "merged"):
        state = MemberState.STALE
        reason = f"its pull request is {pull.pr_state}"
    notes = _restrictions(kind, sources, live)
    abilities: dict[str, Ability] = {verb: notes[verb][0] if verb in notes else "yes" for verb in VERBS}
    needs_action = ""
    if ask:
        needs_action = f"{ask.code}: {in_one_line(ask)}"
    elif state is MemberState.YOU:
        needs_action = reason
    parent_id = next((each.parent for each in (member, listed) if each and each.parent), None)
    if hooked and hooked.where.parent:
        parent_id = hooked.where.parent
    return SessionView(
        id=main.id,
        title=member.name if member else next(s.title for s in (desktop, hooked, listed) if s),
        kind=kind,
        agent=own.agent if (own := hooked or member) else "claude",
        state=state,
        state_reason=reason,
        live=live,
        in_turn=in_turn,
        parent_id=parent_id,
        child_ids=(),
        room=member.room if member else None,
        member_id=member.id if member else None,
        hook_id=hooked.id if hooked else None,
        cwd=main.cwd,
        repo=checkout.repo,
        branch=desktop.branch if desktop and desktop.branch else checkout.branch,
        pr_number=pull.pr_number,
        pr_state=pull.pr_state,
        last_activity_at=at,
        summary=summary(next((s.summary for s in (hooked, member, listed, desktop) if s and s.summary), "")),
        needs_action=needs_action,
        is_chief=bool(member and member.room == ROOM and not member.archived),
        possibly_old=any(each and each.kind in scan.unreadable for each in (listed, desktop)),
        archived=bool((desktop and desktop.archived) or (member and member.archived)),
        actions=abilities,
        action_notes={verb: note for verb, (_, note) in notes.items()},
        role=member.role if member else "",
        task=member.task if member else None,
        task_title=member.task_title if member else "",
        task_is_open=bool(member and member.task_is_open),
        assignment=member.assignment if member else "",
        asks=tuple(each.code for each in its_asks),
    )


def _state(sources: Sources) -> tuple[MemberState, str, bool, bool]:
    """Return the state, the reason for it, whether the session is live, and whether it is in a turn."""
    member, hooked, listed, desktop = sources
    if hooked and (hooked.live or not (listed and listed.process)):
        state = hooked.standing.state
        reason = hooked.standing.reason
        if member and state is MemberState.WAIT and member.state is MemberState.WAIT:
            reason = member.reason
        return state, reason, hooked.live, hooked.in_turn
    if member:
        return member.state, member.reason, member.live, member.in_turn
    seen = listed or desktop
    assert seen
    live = seen.process is not None or seen.status == "busy"
    state = _BY_STATUS.get(seen.status or "", MemberState.WAIT)
    return (
        state,
        seen.reason or ("" if live else "not running"),
        live,
        live and seen.status in ("busy", "waiting"),
    )


VERBS = ("reply", "stop", "archive", "open")
_BY_ATTACHING: tuple[Ability, str] = ("app", "Only `cos attach`, in a terminal of the owner's, opens it.")


def _restrictions(kind: SessionKind, sources: Sources, live: bool) -> dict[str, tuple[Ability, str]]:
    """Return the verbs that cosd cannot simply carry out on a session, each with the reason."""
    if kind is SessionKind.MEMBER:
        if sources.member and sources.member.archived:
            return dict.fromkeys(VERBS, ("no", "It is archived; `cos restore` brings it back."))
        return {"open": _BY_ATTACHING}
    hooked = sources.hooked
    listed = sources.listed
    reachable = live and bool(
        (hooked and hooked.live and (hooked.inbox or terminal_traits(hooked.agent).has_queue_command))
        or (listed and listed.inbox)
    )
    notes: dict[str, tuple[Ability, str]] = {}
    if kind is SessionKind.DESKTOP:
        notes["stop"] = ("no", "Only the desktop app can stop its sessions.")
        notes["archive"] = ("app", "Only the desktop app can archive its sessions.")
        if not reachable:
            notes["reply"] = ("app", "It has no live inbox, so it opens in the desktop app.")
        return notes
    notes["archive"] = ("no", "Only members and desktop sessions are archived.")
    if not reachable:
        notes["reply"] = ("no", "It has no inbox, so type in its terminal." if live else "It is not running.")
    if kind is SessionKind.CLI:
        notes["stop"] = ("no", "It is a terminal of the owner's, who exits it there.")
        if not (hooked and hooked.live and hooked.where.pane):
            notes["open"] = ("no", "It is in no tmux pane that cosd knows of.")
    elif not (hooked and hooked.live and hooked.where.pane):
        notes["open"] = _BY_ATTACHING
    return notes
