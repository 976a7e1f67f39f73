"""`cos commands` lists an agent's own commands, and `cos reset` gives a member a fresh conversation."""

import shlex
from typing import TYPE_CHECKING

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command
from cosd.protocol.offers import CommandList
from cosd.protocol.ops.roster import ListCommands, Reset

if TYPE_CHECKING:
    from rich.console import RenderableType


@command()
@click.argument("name", required=False, shell_complete=completions.members)
def commands(cos: Invocation, name: str | None) -> None:
    """List an agent's own commands, such as /compact.

    With no NAME, this lists the coordinator's. To run a command, begin a message with it:
    cos say "@claude /compact".
    """
    listed = cos.client.call(ListCommands(name))
    if listed.commands:
        cos.show(listed, lambda: _table(listed))
    else:
        cos.tell(listed, f"{listed.member} has no commands that cosd can pass on.")


def _table(listed: CommandList) -> "RenderableType":
    from cosd.frontends.display.widgets import table

    rows = [(f"/{each.name} {each.hint[:40]}".rstrip(), each.description) for each in listed.commands]
    return table(*rows, header=("COMMAND", f"WHAT IT DOES IN {listed.member}"))


@command()
@click.argument("member", metavar="NAME", shell_complete=completions.members)
@click.option("--now", is_flag=True, help="Interrupt a running round, and begin it again after the reset.")
def reset(cos: Invocation, member: str, now: bool) -> None:
    """Give a member a fresh conversation.

    The member keeps its settings, its queue and its open work, and is briefed again with its next message.
    The room's log stays as it is.
    """
    view = cos.change(Reset(member, now))
    said = f"{view.name} starts a fresh conversation with its next message."
    if view.round and now:
        said = f"{view.name}'s round is interrupted, and begins again in a fresh conversation."
    elif view.round:
        said = (
            f"{view.name} starts a fresh conversation after its current round. "
            f"`cos reset {shlex.quote(view.name)} --now` does not wait."
        )
    cos.tell(view, said)
