"""Defines the steps that a program can take, and the option parsing that all programs' rules share."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

UNREADABLE = "\0"
"""This character stands for text that another program decodes or assembles."""


class TooMuchError(Exception):
    """Judging the command would take more work than the guard spends on one command."""


class WorkBudget:
    """Bounds the work for one command, whose variables and inner scripts can multiply its length."""

    def __init__(self, characters: int) -> None:
        self._left = characters

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise TooMuchError


class Ends(NamedTuple):
    """The program would end or freeze a process."""

    reason: str


class Runs(NamedTuple):
    """The program would run another program."""

    argv: Sequence[str]


class Script(NamedTuple):
    """The program would run a shell script."""

    text: str


class InlineCode(NamedTuple):
    """The program would run code in another language."""

    language: str
    text: str


Steps = Iterator[Ends | Runs | Script | InlineCode]


def after_options(rest: list[str], valued: str) -> list[str]:
    """Return the arguments that follow the options. `valued` lists the options that take a value."""
    takes = valued.split()
    index = 0
    while index < len(rest) and (rest[index].startswith("-") or re.match(r"\w+=", rest[index])):
        word = rest[index]
        index = index + 1
        if word == "--":
            break
        # In a cluster such as -Eu, the last letter takes the next word.
        letters = [f"-{letter}" for letter in word[1:]] if re.fullmatch(r"-[0A-Za-z]+", word) else []
        first_valued = next((n for n, each in enumerate(letters, 1) if each in takes), None)
        if word in takes or first_valued == len(letters):
            index += 1
    return rest[index:]
