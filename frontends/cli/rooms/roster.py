"""These commands change who is in a room.

They are `cos invite`, `cos update`, `cos remove`, `cos restore`, `cos coordinator` and `cos room`.
"""

import os
import re
import shlex
from typing import Any

import click
from msgspec.structs import replace

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import ENDING_SECONDS, Invocation, command
from cosd.frontends.cli.common.invitations import await_ready, send_invitation, split_line, warn_of_worktree
from cosd.frontends.cli.common.lost_rooms import advice_on_lost_rooms, advising_on_lost_rooms
from cosd.frontends.cli.common.updating import send_update
from cosd.frontends.connection import connect
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.control import ChangeCoordinator, CloseRoom
from cosd.protocol.ops.relocation import MoveRoom
from cosd.protocol.ops.roster import GetMember, GetStatus, Invite, Remove, Restore, Update
from cosd.protocol.values import MemberKind
from cosd.system.process import environment

_member = click.argument("member", metavar="NAME", shell_complete=completions.members)


def _parse_size(context: click.Context, option: click.Parameter, typed: str | None) -> int | None:
    if typed is None:
        return None
    found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([mgt])i?b?", typed.strip().lower())
    if not found:
        raise click.BadParameter(f"{typed!r} is no size, as 500M or 2G are.")
    return round(float(found[1]) * {"m": 1024**2, "g": 1024**3, "t": 1024**4}[found[2]])


def _parse_labels(context: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    if any("=" not in each for each in typed):
        raise click.BadParameter("Write each as KEY=VALUE.")
    return dict(each.split("=", 1) for each in typed)


@command()
@click.argument("name", shell_complete=completions.agents)
@click.option(
    "--agent",
    metavar="AGENT",
    shell_complete=completions.agents,
    help="Run this built-in or configured agent. The default is NAME.",
)
@click.option("--acp", metavar="CMD", help="Run this Agent Client Protocol program as the member.")
@click.option(
    "--command",
    "program",
    metavar="CMD",
    help="Run this program in each round, with the text on stdin and the reply on stdout.",
)
@click.option("--role", default="", help="Describe the member's job to everyone, in up to 30 characters.")
@click.option("--instructions", default="", help="Give standing instructions, which only this member sees.")
@click.option(
    "--cwd",
    type=click.Path(),
    help="Run the member in this folder. The default is the current path, also with --on.",
)
@click.option("--model", help="Choose the agent's model.")
@click.option("--effort", help="Choose the agent's reasoning effort.")
@click.option(
    "--mode",
    shell_complete=completions.modes,
    help="Choose a permission mode, by the agent's own name for it. The default is your usual mode.",
)
@click.option("--preset", shell_complete=completions.presets, help="Apply this preset from config.toml.")
@click.option(
    "--worktree/--no-worktree",
    default=None,
    help="Give the member its own git worktree and branch. By default, the room's setting decides.",
)
@click.option("--branch", help="Name the worktree's new branch. The default is cosd/NAME.")
@click.option(
    "--setup",
    metavar="LINE",
    help="Prepare the worktree with this shell command. The default is the room's setup_command.",
)
@click.option("--on", metavar="ssh://HOST|ray://ADDRESS", help="Run the member on another machine.")
@click.option(
    "--cpus",
    type=click.FloatRange(min=0),
    help="Have Ray reserve this many CPUs for the member. The default is 1.",
)
@click.option(
    "--memory",
    metavar="SIZE",
    callback=_parse_size,
    help="Have Ray reserve this much memory for the member, such as 2G or 500M.",
)
@click.option(
    "--label",
    "labels",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_parse_labels,
    help="Run the member on a Ray node that has this label. May be repeated.",
)
@click.option("--task", help="Send the member this first message at once.")
@click.option("--install", is_flag=True, help="Install a missing ACP adapter without asking.")
def invite(
    cos: Invocation, name: str, acp: str | None, program: str | None, install: bool, **details: Any
) -> None:
    """Add an agent, or any program, to the room.

    `cos invite codex` is enough. The first member is the coordinator. CMD is split as a shell
    would split it, but no shell runs it.
    """
    if sum(choice is not None for choice in (details["agent"], acp, program)) > 1:
        raise click.UsageError("Give only one of --agent, --acp and --command.")
    asked = replace(Invite(name, acp=split_line(acp), command=split_line(program)), **details)
    invited = send_invitation(cos, asked, install=install)
    member = await_ready(cos, invited.id)
    tree = member.worktree
    role = ", as its coordinator" if invited.coordinator else ""
    said = f"{invited.name} is in the room {invited.room}{role}."
    if tree:
        said += f" It works in {member.cwd}, on the branch {tree.branch}, with the port {tree.port}."
    if invited.first_task:
        said += f" Its first task is task {invited.first_task.task}."
    cos.tell(invited, said)
    warn_of_worktree(member)


@command()
@_member
@click.option("--name", help="Rename the member. The member keeps its queued work.")
@click.option("--role", help="Change the member's job description, which everyone sees.")
@click.option("--instructions", help="Replace the member's standing instructions.")
@click.option("--model", shell_complete=completions.offered("model"), help="Change the agent's model.")
@click.option(
    "--effort", shell_complete=completions.offered("effort"), help="Change the agent's reasoning effort."
)
@click.option(
    "--mode", shell_complete=completions.offered("mode"), help="Change the agent's permission mode."
)
@click.option(
    "--cwd", type=click.Path(), help="Change the member's folder. This works only before its first round."
)
@click.option("--env", "renew", is_flag=True, help="Restart the member with this shell's environment.")
@click.option(
    "--revoke",
    metavar="ID|all",
    multiple=True,
    shell_complete=completions.grants,
    help="Take back something that you allowed for this conversation. May be repeated.",
)
def update(cos: Invocation, member: str, renew: bool, revoke: tuple[str, ...], **changes: Any) -> None:
    """Change a member.

    `cos status NAME` lists the models, efforts and modes on offer, and your grants. A change applies at once
    where the agent allows that, and keeps the conversation. An empty value clears a setting.
    """
    if not (renew or revoke) and all(value is None for value in changes.values()):
        raise click.UsageError("Say what to change, as in `cos update ada --role reviewer`.")
    if changes["cwd"] and not cos.client.call(GetMember(member)).on:
        changes["cwd"] = os.path.realpath(changes["cwd"])
    env = environment.for_member(os.environ) if renew else None
    send_update(cos, replace(Update(member, env=env, revoke=revoke), **changes))


@command()
@_member
def remove(cos: Invocation, member: str) -> None:
    """Cancel a member's work and end its processes."""
    leaving = cos.client.call(Remove(member))
    if leaving.unreachable:
        raise CosdError(
            Code.TIMEOUT,
            f"{leaving.name} is unreachable, so its stop is pending until {leaving.on} confirms it. "
            "After a minute, `cos inbox` offers to give it up.",
        )
    gone = cos.client.until(GetMember(leaving.id), lambda view: view.removed, ENDING_SECONDS)
    stays = " Its worktree stays until `cos worktree remove`." if gone.worktree else ""
    if leaving.round and leaving.kind is MemberKind.CLIENT:
        stays += " Its program was asked to stop. cosd cannot end that program, so it may go on."
    cos.tell(gone, f"Removed {gone.name}. `cos restore {shlex.quote(gone.name)}` brings it back.{stays}")


@command()
@click.argument("member", metavar="NAME")
def restore(cos: Invocation, member: str) -> None:
    """Bring a removed member back, with its conversation."""
    back = await_ready(cos, cos.client.call(Restore(member, environment.for_member(os.environ))).id)
    cos.tell(back, f"{back.name} is back.")


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.option(
    "--revision", type=click.IntRange(min=0), help="Refuse if the roster has changed since this revision."
)
def coordinator(cos: Invocation, name: str | None, revision: int | None) -> None:
    """Show the coordinator, or hand over to NAME.

    Both members must be idle. The new coordinator gets a short hand-off with its next message.
    """
    status = cos.client.call(GetStatus())
    if name is not None:
        status = cos.client.call(ChangeCoordinator(name, status.revision if revision is None else revision))
    holder = next((member.name for member in status.members if member.coordinator), None)
    cos.tell({"name": holder, "revision": status.revision}, f"{holder or 'Nobody'} is the coordinator.")


@click.group()
def room() -> None:
    """Close a room, or point it at another folder."""


@room.add_command
@command()
@click.argument("name", required=False, shell_complete=completions.rooms)
def close(cos: Invocation, name: str | None) -> None:
    """Stop every task and remove every member.

    The history stays, and `cos invite` or `cos restore` opens the room again.
    """
    with connect(cos.home, name or cos.chosen_room) as client:
        client.call(GetStatus())  # fails for a mistyped name, which would otherwise create a room
        client.call(CloseRoom())
        closed = client.until(GetStatus(), lambda now: not (now.closed and now.members), ENDING_SECONDS)
    cos.tell(closed, f"Closed {closed.room}. `cos log --room {shlex.quote(closed.room)}` has its history.")


@room.add_command
@command()
@click.argument("folder", type=click.Path())
@click.option(
    "--from",
    "origin",
    type=click.Path(),
    metavar="OLD",
    help="Only let the members that work in this folder follow. The default is the room's own folder.",
)
def move(cos: Invocation, folder: str, origin: str | None) -> None:
    """Make this room, or the one that --room names, the room of FOLDER.

    Its members and their worktrees follow. No file is moved. A repository that was only renamed finds its
    room without this.
    """
    with advising_on_lost_rooms(cos):
        name = cos.client.call(GetStatus()).room
        moved = cos.client.call(MoveRoom(name, os.path.abspath(folder), origin and os.path.abspath(origin)))
    if moved.origin == moved.folder == moved.place.folder:
        said = f"The room {name} is already the room of {moved.folder}, so nothing moved."
        if not cos.chosen_room and (advice := advice_on_lost_rooms(cos, folder)):
            raise CosdError(Code.CONFLICT, " ".join([said, *advice]))
    elif moved.place.folder == moved.folder:
        said = f"The room {name} is now the room of {moved.folder}."
    else:
        said = f"The members of {name} that worked in {moved.origin} now work in {moved.folder}."
    if other := moved.displaced:
        said += f" The room {other} has no folder any more; `--room {shlex.quote(other)}` reaches it."
    cos.tell(moved, said)
