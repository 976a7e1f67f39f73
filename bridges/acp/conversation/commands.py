"""Reads the commands that an agent announces, and decides whether a round's message is passed as one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cosd.bridges.common import fields
from cosd.bridges.common.agent_reports import fitted, is_name, short
from cosd.protocol.offers import AgentCommand
from cosd.protocol.orders import RoundOrder
from cosd.rules import agent_commands

ANNOUNCEMENT_SECONDS = 5
"""An agent announces its commands within this time of opening a session, if it has any."""

_COMPACTING = frozenset({"compact", "compress", "compress-fast", "summarize"})
_FORGETTING = _COMPACTING | {"clear", "new", "reset", "restore", "rewind", "undo"}
"""These commands may take the briefing out of the conversation. Most programs do not report that."""

CLEARED = "The conversation is cleared. The next message begins a fresh one."


@dataclass(frozen=True)
class OwnCommand:
    text: str
    is_announced: bool
    """If the command is not announced, it is `/clear`, and the agent is not prompted."""

    @property
    def name(self) -> str:
        return agent_commands.typed_name(self.text)

    @property
    def compacts(self) -> bool:
        return self.name in _COMPACTING

    @property
    def forgets(self) -> bool:
        return self.name in _FORGETTING

    @property
    def clears(self) -> bool:
        """Whether the session is given up afterwards.

        A program that clears its conversation goes on under a new id, of which ACP tells its client nothing.
        To resume the old id would bring the old conversation back.
        """
        return agent_commands.is_clear(self.text)

    @property
    def usual_reply(self) -> str:
        """This is the round's reply if the command ends without any text."""
        if self.clears:
            return CLEARED
        return "The conversation is compacted." if self.compacts else f"/{self.name} ended with no output."


def read_commands(update: Any, aliases_of: Callable[[str, Any], Sequence[str]]) -> tuple[AgentCommand, ...]:
    """Return the announced commands, and then each alias whose name is free."""
    commands, aliases = [], {}
    for each in fields.objects(update, "availableCommands"):
        if is_name(name := fields.text(each, "name").removeprefix("/")):
            hint = short(fields.text(each, "input", "hint"))
            commands.append(AgentCommand(name, short(fields.text(each, "description")), hint))
            # Under another name, cosd would not know that /clear has changed the session.
            if name != agent_commands.CLEAR.name:
                for alias in filter(is_name, aliases_of(name, each)):
                    aliases[alias] = AgentCommand(alias, short(f"The same as /{name}."), hint)
    taken = {each.name for each in commands}
    return fitted([*commands, *(each for each in aliases.values() if each.name not in taken)])


def command_in(order: RoundOrder, commands: Sequence[AgentCommand]) -> OwnCommand | None:
    """Return the command that a round is for. Only the room can tell that the words are the owner's."""
    if not order.command:
        return None
    text = order.letters[-1].text.strip()
    is_announced = agent_commands.is_announced(text, commands)
    return OwnCommand(text, is_announced) if is_announced or agent_commands.is_clear(text) else None


def describe_miss(order: RoundOrder, commands: Sequence[AgentCommand]) -> str:
    return f"[cosd] {agent_commands.describe_miss(order.letters[-1].text, order.briefing.name, commands)}"
