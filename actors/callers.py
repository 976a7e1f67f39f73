"""Who is calling. A local caller is the owner, unless something shows it to be an agent's.

This stops an eager or confused agent. It is no wall against hostile code of the same user.
"""

import contextlib
import os

from msgspec.structs import replace

from ..protocol.errors import Code, CosdError
from ..protocol.operation import Caller, Role, Spec
from ..system import environment, processes
from .actor import Services

_WHO = {
    Role.OWNER: "the owner",
    Role.MEMBER: "a member",
    Role.BRIDGE: "a bridge",
    Role.CHANNEL: "a channel's bridge",
    Role.ACTOR: "the daemon",
    Role.NOBODY: "a program that cosd runs",
}


def identify(services: Services, pid: int, token: str | None) -> Caller:
    """`pid` is 0 for a caller outside the daemon's process namespace, where no member runs."""
    if token:
        caller = services.signer.verify(token)
        if caller is None:
            raise CosdError(
                Code.FORBIDDEN,
                "The token in COSD_TOKEN is not one of this home's. Check COSD_HOME, or unset COSD_TOKEN.",
            )
        return replace(caller, pid=pid, evidence=f"you sent {_WHO[caller.role]}'s token")
    return (_agent_behind(services, pid) if pid else None) or Caller(
        Role.OWNER, pid=pid, evidence="nothing shows you to be an agent"
    )


def authorize(services: Services, caller: Caller, spec: Spec) -> None:
    if caller.role not in spec.callers:
        allowed = " or ".join(_WHO[role] for role in spec.callers)
        next_step = (
            " Say in your reply what you need; the owner does this." if Role.OWNER in spec.callers else ""
        )
        raise CosdError(
            Code.FORBIDDEN, f"Only {allowed} may call {spec.name}, and {caller.evidence}.{next_step}"
        )
    if spec.consent and services.config.current.security.strict and not processes.has_terminal(caller.pid):
        raise CosdError(
            Code.FORBIDDEN,
            "[security] strict is on, so consent must come from a terminal, and this process has none.",
        )


def _agent_behind(services: Services, pid: int) -> Caller | None:
    variables = processes.variables(pid)
    if caller := services.signer.verify(variables.get("COSD_TOKEN", "")):
        role = Role.NOBODY if caller.role is Role.NOBODY else Role.MEMBER
        return Caller(
            role, caller.id, caller.room, pid=pid, evidence=f"your environment has {_WHO[role]}'s token"
        )
    launches = {member: run for member, run in services.index.launches.copy().items() if not run.adopted}

    def member(member_id: str, evidence: str) -> Caller:
        if member_id not in launches:
            return Caller(Role.NOBODY, pid=pid, evidence=evidence.format(_WHO[Role.NOBODY]))
        return Caller(
            Role.MEMBER, member_id, launches[member_id].room, pid=pid, evidence=evidence.format("a member")
        )

    marked = environment.marked_by(services.home.path, variables.get(environment.MARK, "")) or ""
    if marked in launches or marked.startswith(environment.NOBODY):
        return member(marked, f"your environment has {{}}'s {environment.MARK}")
    bridges = {run.process: member_id for member_id, run in launches.items() if run.process}
    bridges |= dict.fromkeys(services.checks.running.copy().values(), environment.NOBODY)
    if not bridges:
        return None
    lineage = list(processes.lineage(pid))
    if not lineage:
        raise CosdError(
            Code.FORBIDDEN, "The caller exited before it could be identified. Wait for the reply."
        )
    for process in lineage:
        if process in bridges:
            return member(bridges[process], f"you descend from {{}}'s process, {process.pid}")
        if process.pid == os.getpid():
            break
    with contextlib.suppress(OSError):
        session = os.getsid(pid)
        for bridge, member_id in bridges.items():
            if bridge.pid == session and processes.identify(session) in (None, bridge):
                return member(member_id, f"you share the session of {{}}'s process, {session}")
    return None
