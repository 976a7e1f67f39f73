"""This module decides which environment variables the daemon and the members get."""

import functools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from . import marks

MARK = marks.LAUNCH
"""This variable names the launch that a process comes from. Unlike a parent, it survives being orphaned."""

NOBODY = "nobody-"
"""In a mark, a name with this prefix takes the place of a member's id for a process that has no rights."""

DAEMON = "daemon"
"""This is the name in the daemon's own mark."""

_MARK = re.compile(r"([^:]*):([0-9]{1,18})(?:\.(\w+))?:(.*)", re.DOTALL)

_FOR_DAEMON = re.compile(
    r"HOME|USER|LOGNAME|SHELL|PATH|LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|PYTHONPATH"
    r"|SSH_AUTH_SOCK|CLAUDE_CONFIG_DIR|GH_CONFIG_DIR|DBUS_SESSION_BUS_ADDRESS|(WAYLAND_)?DISPLAY"
)

_OF_A_TERMINAL = re.compile(
    r"_+\w*|(OLD)?PWD|SHLVL|LINES|COLUMNS|(COLOR)?TERM\w*|(LS_?|NO_|FORCE_|CLI)COLORS?|COLORFGBG|LESS\w+"
    r"|SSH_(TTY|CLIENT|CONNECTION)|XDG_(SESSION_\w+|SEAT|VTNR)|(WAYLAND_)?DISPLAY|XAUTHORITY|WINDOWID"
    r"|DBUS_\w+|GPG_TTY|(VTE|KITTY|ITERM|WEZTERM|ALACRITTY|GHOSTTY|GNOME|KONSOLE|VSCODE|LC)_\w+|PS[0-4]"
)
"""These differ from one terminal to the next, and nobody misses them."""


def for_daemon(environ: Mapping[str, str]) -> dict[str, str]:
    """The daemon serves every project, so it takes nothing of the one that started it."""
    return {name: value for name, value in environ.items() if _FOR_DAEMON.fullmatch(name)}


def for_member(environ: Mapping[str, str]) -> dict[str, str]:
    """Return what a member inherits. A variable that is not text cannot be sent, and is left out."""
    return {
        name: value
        for name, value in environ.items()
        if name and "=" not in name and _is_text(name + value) and not _of_another_session().fullmatch(name)
    }


def missing(had: Iterable[str], has: Mapping[str, str]) -> tuple[str, ...]:
    """Return the names that a member was invited with and now lacks, except a terminal's own variables."""
    return tuple(name for name in had if name not in has and not _OF_A_TERMINAL.fullmatch(name))


class LaunchMark(NamedTuple):
    """The value of `MARK`, as `NAME:EPOCH.JOURNAL:HOME`. Released bridges read the name and the home."""

    name: str
    """This is a member's id, a name that begins with `NOBODY`, or `DAEMON`."""
    epoch: int
    journal: str
    home: str

    def __str__(self) -> str:
        journal = f".{self.journal}" if self.journal else ""
        return f"{self.name}:{self.epoch}{journal}:{self.home}"

    @classmethod
    def of(cls, variables: Mapping[str, str]) -> Self | None:
        found = _MARK.fullmatch(variables.get(MARK, ""))
        return cls(found[1], int(found[2]), found[3] or "", found[4]) if found else None


def launch_mark(home: Path, member: str, epoch: int, journal: str = "") -> str:
    return str(LaunchMark(member, epoch, journal, str(home)))


def daemon_mark(home: Path) -> str:
    return launch_mark(home, DAEMON, 0)


def marked_by(home: Path, mark: str) -> str | None:
    """Return the member (or `DAEMON`) that a mark names, or None if the mark is not of this folder."""
    found = LaunchMark.of({MARK: mark})
    return found.name if found and found.home == str(home) else None


@functools.cache
def _of_another_session() -> re.Pattern[str]:
    """Match the variables that would make a member take itself for the session that invited it."""
    from cosd.protocol.agents.builtin import BUILT_IN  # most commands of the CLI never need the agents

    of_agents = [pattern for agent in BUILT_IN for pattern in agent.session_variables]
    return re.compile("|".join([r"COSD_\w+", "TMUX", "TMUX_PANE", "STY", *of_agents]))


def _is_text(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return "\0" not in text
