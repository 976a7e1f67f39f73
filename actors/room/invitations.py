"""Turns an invitation into a launch: which program runs, in which folder, and with which variables.

In this module, an `inviter` of None is the owner, and `folder` is the room's own folder.
"""

import os
from collections.abc import Mapping

from msgspec.structs import replace

from cosd.actors.runtime.actor import Services
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.chief import StartMember
from cosd.protocol.ops.internal import AddMember, PlaceWorktree
from cosd.protocol.ops.roster import Invite, Recruit
from cosd.protocol.values import Launch, MemberKind, Placement, Settings, Worktree
from cosd.rules.room.core.model.members import Member
from cosd.system.agents.resolve import agent_argv, find_agent, find_preset, locate, tool_servers
from cosd.system.git import ignored_files, repository
from cosd.system.process import environment
from cosd.system.settings import hosts
from cosd.system.settings.config import AgentConfig, Preset

Reservation = Worktree | CosdError | None
"""The Effects actor's answer to a `worktree_request`, or None if the member gets no worktree."""


def from_recruit(op: Recruit) -> Invite:
    """Return the invitation that a call of the `room_invite` tool stands for."""
    return Invite(
        op.name or "-".join(op.agent.split()),
        op.agent,
        role=op.role,
        instructions=op.instructions,
        model=op.model,
        effort=op.effort,
        task=op.task,
        preset=op.preset,
        worktree=op.worktree,
    )


def from_start_action(op: StartMember) -> Invite:
    """Return the invitation that a `start` action of the Chief's guard stands for."""
    action = op.deed
    return Invite(
        op.name, action.agent, cwd=action.cwd, model=action.model or None, worktree=action.worktree or None
    )


def worktree_request(
    op: Invite, inviter: Member | None, folder: str | None, settings: Settings
) -> PlaceWorktree | None:
    """Return the request that reserves the new member's worktree, or None if the member gets none.

    Two members never share a worktree, so a member that works in one gives each member that it invites a
    separate worktree on the same base.
    """
    inviters_tree = inviter.launch.worktree if inviter else None
    has_details = op.branch is not None or op.setup is not None
    if op.on or (inviter and inviter.launch.on):
        if op.worktree or has_details:
            raise CosdError(
                Code.CONFLICT,
                "A worktree needs the daemon's own disk, and this member would run elsewhere. "
                "Give it a clone there with --cwd, or use that machine's own daemon with `cos --host`.",
            )
        return None
    if op.worktree is False and has_details:
        raise CosdError(Code.INVALID, "A branch and a set-up command are for a worktree. Ask for one too.")
    if inviters_tree and op.worktree is False:
        raise CosdError(
            Code.FORBIDDEN, "You work in a worktree, so those that you invite do too. Leave that out."
        )
    if inviter and op.setup is not None:
        raise CosdError(Code.FORBIDDEN, "Only the owner gives a set-up command. Leave it out.")
    is_wanted = op.worktree
    if is_wanted is None:
        is_wanted = has_details or inviters_tree is not None or (settings.worktrees and not op.guest)
    if not is_wanted:
        return None
    ignored_files.parse(settings.worktree_files)  # This refuses the invitation before anything is reserved.
    return PlaceWorktree(
        _folder(op, inviter, folder), op.name, op.branch, inviters_tree.base if inviters_tree else None
    )


def with_worktree(enrol: AddMember, op: Invite, reservation: Reservation, settings: Settings) -> AddMember:
    """Move the launch into the reserved worktree, if there is one. A refused reservation is raised."""
    if isinstance(reservation, CosdError):
        raise reservation
    if reservation is None:
        return enrol
    setup = settings.setup_command if op.setup is None else op.setup
    tree = replace(
        reservation, setup=setup, setup_minutes=settings.check_minutes, files=settings.worktree_files
    )
    cwd = os.path.normpath(os.path.join(tree.path, _subfolder(enrol.launch.cwd)))
    return replace(enrol, launch=replace(enrol.launch, cwd=cwd, worktree=tree))


def _subfolder(cwd: str) -> str:
    """Return where a folder lies in its checkout, such as `packages/app`. The member starts there."""
    root = repository.checkout_root(cwd)
    if root is None or repository.is_bare(cwd):
        return os.curdir
    relative = os.path.relpath(os.path.realpath(cwd), root)
    return os.curdir if relative.split(os.sep)[0] in (".git", ".cosd") else relative


def environment_for(services: Services, op: Invite, inviter: Member | None) -> dict[str, str] | None:
    """Return the new member's environment, which is its inviter's.

    None means that the inviter's environment is not known, so the member gets the login shell's.
    """
    if inviter:
        return services.launcher.environments.of_member(inviter.id)
    return None if op.env is None else environment.for_member(op.env)


def resolve(services: Services, op: Invite, inviter: Member | None, folder: str | None) -> AddMember:
    """Find the program that an invitation names, and return the command that adds the member."""
    if sum(choice is not None for choice in (op.agent, op.acp, op.command)) > 1:
        raise CosdError(Code.INVALID, "Give only one of agent, acp and command.")
    if inviter and (op.acp or op.command or op.mode or op.cwd or op.on):
        raise CosdError(
            Code.FORBIDDEN,
            "The coordinator may invite only configured agents: no command line, mode, folder or host. "
            "Ask the owner.",
        )
    config = services.config.checked()
    on = inviter.launch.on if inviter else _placement(op)
    cwd = _folder(op, inviter, folder)
    given = environment_for(services, op, inviter)
    env: Mapping[str, str] = os.environ if given is None else given
    if inviter:
        variables = inviter.launch.variables
    elif on:
        variables = ()
    else:
        variables = tuple(sorted(given or ()))
    preset_name, preset = find_preset(config, op.preset) if op.preset else (None, Preset())
    # Programs are looked for only on this machine. Another machine finds its own.
    if on is None:
        tool_servers(preset, env, cwd)  # This refuses the invitation if a server's program is missing.
    command_line = op.acp if op.command is None else op.command
    if command_line is not None:
        kind = MemberKind.ACP if op.command is None else MemberKind.COMMAND
        name = None
        defaults = AgentConfig()
        argv = command_line if on else locate(command_line, env, cwd)
    else:
        agent = find_agent(config, op.agent or op.name)
        kind = agent.kind
        name = agent.name
        defaults = agent.config
        argv = defaults.argv if on else agent_argv(services.home, agent, {**env, **defaults.env}, cwd)
    launch = Launch(
        kind=kind,
        cwd=cwd,
        argv=argv,
        agent=name,
        model=op.model or defaults.model,
        effort=op.effort or defaults.effort,
        mode=op.mode or preset.mode or defaults.mode,
        variables=variables,
        preset=preset_name,
        on=on,
    )
    instructions = "\n\n".join(filter(None, [preset.instructions.strip(), op.instructions]))
    return AddMember(op.name, launch, op.role, instructions, op.task, op.guest)


def _placement(op: Invite) -> Placement | None:
    """Return the other machine on which the member is to run, or None for this machine."""
    address = None if op.on is None else hosts.address_of(op.on)
    if (op.cpus is not None or op.memory or op.labels) and not (address or "").startswith(hosts.RAY):
        raise CosdError(
            Code.INVALID, "CPUs, memory and labels are for Ray to place by. Add --on ray://ADDRESS."
        )
    return None if address is None else Placement(address, op.cpus, op.memory, op.labels)


def check_folder(cwd: str | None, *, is_remote: bool = False) -> str:
    """Return the folder if a member can work there. Of a remote folder, only the form can be checked."""
    if cwd and is_remote and cwd.startswith(("/", "~")):
        return cwd
    if cwd and not is_remote and os.path.isabs(cwd) and os.path.isdir(cwd):
        return cwd
    problem = f"{cwd} is not the full path of a folder" if cwd else "This room has no folder of its own"
    raise CosdError(Code.INVALID, f"{problem}. Give the member an existing folder with --cwd.")


def _folder(op: Invite, inviter: Member | None, room_folder: str | None) -> str:
    """Return the folder that the new member works in, or from which its worktree is made."""
    if inviter is None:
        return check_folder(op.cwd or room_folder, is_remote=bool(op.on))
    if tree := inviter.launch.worktree:
        checkout = tree.origin if os.path.isdir(tree.origin) else tree.repository
        same = os.path.normpath(os.path.join(checkout, os.path.relpath(inviter.launch.cwd, tree.path)))
        return check_folder(same if os.path.isdir(same) else checkout)
    return check_folder(inviter.launch.cwd or room_folder, is_remote=bool(inviter.launch.on))
