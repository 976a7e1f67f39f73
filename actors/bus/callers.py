"""Works out who is calling. A local caller is the owner, unless something shows it to be an agent's.

This stops an eager or confused agent. It is no wall against hostile code of the same user.
"""

import contextlib
import os
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from cosd.actors.runtime.actor import Services
from cosd.actors.runtime.bus_queue import BUS, notice
from cosd.protocol import addresses
from cosd.protocol.agents.builtin import BUILT_IN
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role, Spec
from cosd.protocol.ops.internal import Tick
from cosd.protocol.sessions import SESSION_HINT, HookedSession
from cosd.protocol.spool import Spool
from cosd.protocol.values import Process
from cosd.rules.chief import confinement
from cosd.system.process import environment, tree

_ROLE_NAMES = {
    Role.OWNER: "the owner",
    Role.MEMBER: "a member",
    Role.SESSION: "a session",
    Role.HOOK: "a hook",
    Role.BRIDGE: "a bridge",
    Role.CHANNEL: "a channel's bridge",
    Role.ACTOR: "the daemon",
    Role.NOBODY: "a program that cosd runs",
}

_SESSION_ID_VARIABLES = [agent.session_id_variable for agent in BUILT_IN if agent.session_id_variable]


class _Ancestor(NamedTuple):
    root: Process
    evidence: str
    """A clause for refusals, with `{}` where the kind of caller goes."""


def identify(services: Services, pid: int, token: str | None) -> Caller:
    """Identify a local caller. `pid` is 0 outside the daemon's process namespace, where no member runs."""
    if token and token.startswith(SESSION_HINT):
        return _identify_session_tool(services, pid, token.removeprefix(SESSION_HINT))
    if token:
        caller = services.signer.verify(token)
        if caller is None:
            raise CosdError(
                Code.FORBIDDEN,
                "The token in COSD_TOKEN is not one of this home's, or is from before its journal was "
                "replaced. Check COSD_HOME, or unset COSD_TOKEN.",
            )
        return replace(caller, pid=pid, evidence=f"you sent {_ROLE_NAMES[caller.role]}'s token")
    if pid and (agent := identify_launched(services, pid) or _identify_session(services, pid)):
        return agent
    return Caller(Role.OWNER, pid=pid, evidence="nothing shows you to be an agent")


def identify_remote(services: Services, token: str | None) -> Caller:
    """Identify a caller on another machine, which must have a member's or a bridge's token."""
    caller = services.signer.verify(token or "")
    if caller is None or caller.role not in (Role.MEMBER, Role.BRIDGE):
        raise CosdError(
            Code.FORBIDDEN,
            "From another machine only a member may call, with its token. The owner uses `cos --host`.",
        )
    running = services.projections.launches.get(caller.id)
    if caller.role is Role.MEMBER and caller.epoch and (running is None or running.epoch != caller.epoch):
        raise CosdError(Code.STALE, "This launch has ended, and your work has moved on. Stop.")
    return replace(caller, is_remote=True, evidence="you are a member on another machine")


def authorize(services: Services, caller: Caller, spec: Spec) -> None:
    """Refuse a caller that may not call an operation."""
    if caller.role not in spec.callers:
        allowed = (
            " or ".join(_ROLE_NAMES[role] for role in spec.callers if role is not Role.ACTOR)
            or _ROLE_NAMES[Role.ACTOR]
        )
        next_step = (
            " Say in your reply what you need; the owner does this." if Role.OWNER in spec.callers else ""
        )
        if caller.role is Role.SESSION and Role.MEMBER in spec.callers:
            next_step = " This session is in no room: `cos join` brings it into its folder's."
        raise CosdError(
            Code.FORBIDDEN, f"Only {allowed} may call {spec.name}, and {caller.evidence}.{next_step}"
        )
    confinement.check(caller, spec)
    if (
        spec.consent
        and services.config.current.security.strict
        and not caller.is_console
        and not tree.has_terminal(caller.pid)
    ):
        raise CosdError(
            Code.FORBIDDEN,
            "[security] strict is on, so consent must come from a terminal or the console, and this "
            "process has none.",
        )


def identify_launched(services: Services, pid: int) -> Caller | None:
    """Return the member or unprivileged program that cosd launched and that a process belongs to, if any."""
    variables = tree.variables(pid)
    if caller := services.signer.verify(variables.get("COSD_TOKEN", "")):
        role = Role.NOBODY if caller.role is Role.NOBODY else Role.MEMBER
        return Caller(
            role,
            caller.id,
            caller.room,
            pid=pid,
            evidence=f"your environment has {_ROLE_NAMES[role]}'s token",
        )
    launches = {
        member: run for member, run in services.projections.launches.copy().items() if not run.adopted
    }

    def member(member_id: str, evidence: str) -> Caller:
        if member_id not in launches:
            return Caller(Role.NOBODY, pid=pid, evidence=evidence.format(_ROLE_NAMES[Role.NOBODY]))
        return Caller(
            Role.MEMBER, member_id, launches[member_id].room, pid=pid, evidence=evidence.format("a member")
        )

    mark = environment.LaunchMark.of(variables)
    if mark and mark.home == str(services.home.path) and mark.name != environment.DAEMON:
        # Another journal may have given the same id to another member.
        marked = mark.name if mark.journal == services.home.journal_id else environment.NOBODY
        if marked in launches or marked.startswith(environment.NOBODY):
            return member(marked, f"your environment has {{}}'s {environment.MARK}")
    bridges = {run.process: member_id for member_id, run in launches.items() if run.process}
    bridges |= dict.fromkeys(services.checks.running.copy().values(), environment.NOBODY)
    if found := _find_ancestor(pid, bridges):
        return member(bridges[found.root], found.evidence)
    return None


def _identify_session(services: Services, pid: int) -> Caller | None:
    """Return the terminal session, or the lent member, that a process belongs to, if any."""
    live = [each for each in services.projections.sessions.copy().values() if each.live]
    variables = tree.variables(pid)
    loans = services.projections.loans.copy().values()
    hosts = {each.where.host: each for each in live}
    found = _find_ancestor(pid, hosts)
    if found and not hosts[found.root].where.shared:
        return _as_caller(hosts[found.root], pid, found.evidence.format("a session"))
    for name in filter(variables.get, _SESSION_ID_VARIABLES):
        evidence = f"your environment has a session's {name}"
        if session := next((each for each in live if each.native == variables[name]), None):
            return _as_caller(session, pid, evidence)
        if Spool(str(services.home.path)).has(variables[name]):
            return Caller(Role.SESSION, pid=pid, evidence=evidence)
    if found:
        return Caller(Role.SESSION, pid=pid, evidence=found.evidence.format("a session"))
    holders = {loan.holder: loan for loan in loans if loan.holder.pid != pid}
    if lent := _find_ancestor(pid, holders):
        loan = holders[lent.root]
        return Caller(Role.MEMBER, loan.member, loan.room, pid=pid, evidence=lent.evidence.format("a member"))
    return None


def _identify_session_tool(services: Services, pid: int, native: str) -> Caller:
    """Identify the tool server of a terminal's agent. It is never the owner, even before hooks have run."""
    evidence = "you are a session's tool"
    hooked = services.projections.sessions.copy().values()
    named = next((each for each in hooked if each.live and each.native == native), None)
    if named and named.where.host not in tree.lineage(pid):
        raise CosdError(Code.FORBIDDEN, "A session's tool runs in that session, and you do not.")
    caller = _as_caller(named, pid, evidence) if named else _identify_session(services, pid)
    session = services.projections.sessions.get(caller.session) if caller else None
    is_registering = session.joining if session else Spool(str(services.home.path)).has(native or None)
    if is_registering:
        services.bus_queue.send([notice(BUS, addresses.TERMINALS, Tick())])
        raise CosdError(Code.UNAVAILABLE, "This session is just being registered.")
    return caller or Caller(Role.SESSION, pid=pid, evidence=f"{evidence}, whose hooks have not run")


def _as_caller(session: HookedSession, pid: int, evidence: str) -> Caller:
    if seat := session.seat:
        return Caller(Role.MEMBER, seat.member, seat.room, pid=pid, evidence=evidence, session=session.id)
    return Caller(Role.SESSION, session.id, pid=pid, evidence=evidence, session=session.id)


def _find_ancestor(pid: int, roots: Collection[Process]) -> _Ancestor | None:
    """Return the nearest of `roots` that a process belongs to, by descent or by its Unix session."""
    if not roots:
        return None
    lineage = list(tree.lineage(pid))
    if not lineage:
        raise CosdError(
            Code.FORBIDDEN, "The caller exited before it could be identified. Wait for the reply."
        )
    for process in lineage:
        if process in roots:
            return _Ancestor(process, f"you descend from {{}} (process {process.pid})")
        if process.pid == os.getpid():
            break
    with contextlib.suppress(OSError):
        session = os.getsid(pid)
        for root in roots:
            if root.pid == session and tree.identify(session) in (None, root):
                return _Ancestor(root, f"you share the session of {{}} (process {session})")
    return None
