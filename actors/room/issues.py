"""Reads an issue from its forge before the rules make a task of it, and keeps the owner's forge tokens."""

from collections.abc import Mapping

from cosd.actors.runtime.actor import Services
from cosd.actors.runtime.coroutines import call
from cosd.protocol import addresses
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.forges import forge_tokens
from cosd.protocol.ops.branches.pulls import SayIssue, StartIssue
from cosd.rules.decisions import Context
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.pulls import issues


def keep_tokens(services: Services, room: Room, env: Mapping[str, str] | None, context: Context) -> None:
    if tokens := forge_tokens(env or {}):
        environments = services.launcher.environments
        environments.keep_forge_tokens(room.name, tokens, of_console=context.caller.is_console)


async def read(services: Services, room: Room, op: SayIssue, context: Context) -> StartIssue:
    job = issues.job_for(room, op, context)
    keep_tokens(services, room, op.env, context)
    result = await call(addresses.EFFECTS, job)
    if result.trouble:
        raise CosdError(
            Code.FAILED, f"Issue #{op.issue} cannot be read, so no task began. {result.trouble.text}"
        )
    assert result.issue
    return StartIssue(op.text, result.issue, result.remote)
