"""Finds the agents' own commands for the REPL, in which a slash also begins a `cos` command.

A name that both have is cosd's, so that it means the same in every room. `//status` and `@name /status` are
always the agent's.
"""

import contextlib

from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.offers import SETTINGS, CommandList
from cosd.protocol.ops.roster import GetMember, ListCommands
from cosd.rules import agent_commands


def of_member(client: Client, name: str | None) -> CommandList:
    """Return a member's commands, or with no name the coordinator's. Nobody has none."""
    with contextlib.suppress(CosdError):
        return client.call(ListCommands(name))
    return CommandList("", ())


def values_for(client: Client, name: str | None, command: str) -> dict[str, str]:
    """Describe what may follow a member's command. That is known only for a setting, such as `/model`."""
    listed = of_member(client, name)
    setting = next((each for each in SETTINGS if each == command), None)
    if setting and agent_commands.is_announced(f"/{command}", listed.commands):
        with contextlib.suppress(CosdError):
            offer = client.call(GetMember(listed.member)).offer
            values = offer.values(setting) if offer else ()
            return {each.value: each.description or each.label for each in values if each.value.isprintable()}
    return {}


def is_the_coordinators(client: Client, line: str) -> bool:
    """Return whether a line that is no command of cosd's is the coordinator's. Refuse a near miss."""
    listed = of_member(client, None)
    if agent_commands.is_announced(line, listed.commands):
        return True
    if meant := agent_commands.nearest(line, listed.commands):
        raise CosdError(
            Code.USAGE,
            f"There is no command /{agent_commands.typed_name(line)}, so nothing was sent. Did you mean "
            f"{listed.member}'s /{meant}? To begin a message with a slash, type two.",
        )
    return False
