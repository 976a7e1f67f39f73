"""Turning an invitation into a launch: which program, in which folder, with which variables."""

import os
from collections.abc import Mapping

from ..protocol.errors import Code, CosdError
from ..protocol.ops.internal import Enrol
from ..protocol.ops.roster import Invite, Recruit
from ..protocol.values import Launch, MemberKind
from ..rules.room.state import Member
from ..system import catalogue, environment
from ..system.config import AgentConfig, Preset
from .actor import Services


def as_invite(op: Recruit) -> Invite:
    name = op.name or "-".join(op.agent.split())
    return Invite(
        name,
        op.agent,
        role=op.role,
        instructions=op.instructions,
        model=op.model,
        effort=op.effort,
        task=op.task,
        preset=op.preset,
    )


def environment_for(services: Services, op: Invite, inviter: Member | None) -> dict[str, str] | None:
    """None if the inviter's is not known, so that the login shell's is used."""
    if inviter:
        return services.launcher.environments.get(inviter.id)
    return None if op.env is None else environment.for_member(op.env)


def resolve(services: Services, op: Invite, inviter: Member | None, folder: str | None) -> Enrol:
    if sum(choice is not None for choice in (op.agent, op.acp, op.command)) > 1:
        raise CosdError(Code.INVALID, "Give only one of agent, acp and command.")
    if inviter and (op.acp or op.command or op.mode or op.cwd):
        raise CosdError(
            Code.FORBIDDEN,
            "The coordinator may invite only configured agents: no command line, mode or folder. "
            "Ask the owner.",
        )
    config = services.config.checked()
    cwd = check_folder((inviter.launch.cwd if inviter else op.cwd) or folder)
    given = environment_for(services, op, inviter)
    env: Mapping[str, str] = os.environ if given is None else given
    variables = inviter.launch.variables if inviter else tuple(sorted(given or ()))
    preset_name, preset = catalogue.find_preset(config, op.preset) if op.preset else (None, Preset())
    catalogue.tool_servers(preset, env, cwd)  # so that a missing program refuses the invitation
    line = op.acp if op.command is None else op.command
    if line is not None:
        kind = MemberKind.ACP if op.command is None else MemberKind.COMMAND
        name, argv, usual = None, catalogue.locate(line, env, cwd), AgentConfig()
    else:
        agent = catalogue.find_agent(config, op.agent or op.name)
        kind, name, usual = agent.kind, agent.name, agent.config
        argv = catalogue.agent_argv(services.home, agent, {**env, **usual.env}, cwd)
    launch = Launch(
        kind=kind,
        cwd=cwd,
        argv=argv,
        agent=name,
        model=op.model or usual.model,
        effort=op.effort or usual.effort,
        mode=op.mode or preset.mode or usual.mode,
        variables=variables,
        preset=preset_name,
    )
    instructions = "\n\n".join(filter(None, [preset.instructions.strip(), op.instructions]))
    return Enrol(op.name, launch, op.role, instructions, op.task, op.guest)


def check_folder(cwd: str | None) -> str:
    if not cwd or not os.path.isabs(cwd) or not os.path.isdir(cwd):
        problem = f"{cwd} is not the full path of a folder" if cwd else "This room has no folder of its own"
        raise CosdError(Code.INVALID, f"{problem}. Give the member an existing folder with --cwd.")
    return cwd
