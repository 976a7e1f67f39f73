"""Tells one of an agent's own commands, such as `/compact`, from text that only begins with a slash."""

import difflib
import re
from collections.abc import Sequence

from cosd.protocol.offers import AgentCommand

CLEAR = AgentCommand("clear", "Start a fresh conversation.")
"""Every ACP member has this command. Its bridge carries the command out if the agent does not announce it."""

_FIRST_WORD = re.compile(r"\s{0,100}/(\S{1,200})(?!\S)")
_NAME = re.compile(r"\$?\w[\w:-]*")
"""This matches the usual name of a command, and not a path such as `etc/hosts` or `notes.txt`."""


def typed_name(text: str) -> str:
    """Return the word that follows a slash at the start of a text, or "" if there is none."""
    found = _FIRST_WORD.match(text)
    return found[1] if found else ""


def looks_like_command(text: str) -> bool:
    return _NAME.fullmatch(typed_name(text)) is not None


def is_announced(text: str, commands: Sequence[AgentCommand]) -> bool:
    """Return whether a text begins with one of these commands. Some agents announce subcommands too."""
    name = typed_name(text)
    return bool(name) and any(each.name.partition(" ")[0] == name for each in commands)


def is_clear(text: str) -> bool:
    """In "/clear the cache", the word is no command, and must not cost the conversation."""
    return typed_name(text) == CLEAR.name and len(text.split(maxsplit=1)) == 1


def with_clear(commands: Sequence[AgentCommand]) -> tuple[AgentCommand, ...]:
    """Return all the commands of an ACP member whose agent has announced these, in order of their names."""
    by_name = {each.name: each for each in (CLEAR, *commands)}
    return tuple(by_name[name] for name in sorted(by_name))


def nearest(text: str, commands: Sequence[AgentCommand]) -> str | None:
    """Return the name of the command of which the text's first word may be a misspelling."""
    names = [each.name for each in commands]
    return next(iter(difflib.get_close_matches(typed_name(text).lower(), names, n=1, cutoff=0.75)), None)


def describe_miss(text: str, member: str, commands: Sequence[AgentCommand]) -> str:
    """Tell the owner that a text which looks like a command is none of the member's."""
    if typed_name(text) == CLEAR.name:
        return f"/clear takes no words after it, so this went to {member} as text."
    meant = nearest(text, with_clear(commands))
    advice = f"Did you mean /{meant}?" if meant else f"`cos commands {member}` lists those that it has."
    return f"{member} has no command /{typed_name(text)}, so this went as text. {advice}"
