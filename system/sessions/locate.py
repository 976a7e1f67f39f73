"""This module finds the terminal in which a hook's session runs."""

import os
from collections.abc import Collection, Iterable

from cosd.protocol.agents.builtin import terminal_traits
from cosd.protocol.sessions import HookedSession, Signal, TerminalLocation
from cosd.protocol.values import Process
from cosd.system.git.repository import room_folder
from cosd.system.process import tree

from . import unix_peers


def locate(
    signal: Signal, host: Process, others: Collection[HookedSession], before: Collection[Process]
) -> TerminalLocation:
    """Find a session's terminal, and read its room, name and tmux pane from that terminal's environment.

    `others` are the live sessions, and `before` are this session's candidate terminals when it was last seen.
    If several candidates remain, no variables are read from any of them.
    """
    server_argument = terminal_traits(signal.agent).shared_server_argument
    shared = server_argument is not None and server_argument in tree.arguments(host)
    terminals = _clients(host, signal.cwd, others) if shared else [host]
    terminals = [each for each in terminals if each in before] or terminals
    own = terminals[0] if len(terminals) == 1 else None
    variables = tree.variables(own.pid) if own and signal.mode != "background" else {}
    return TerminalLocation(
        host=host,
        terminals=tuple(terminals or [host]),
        room=variables.get("COSD_ROOM") or room_folder(signal.cwd or "/"),
        name=variables.get("COSD_NAME", ""),
        tmux=variables.get("TMUX", "").rsplit(",", 2)[0],
        pane=variables.get("TMUX_PANE", ""),
        parent=parent_of(own, {each.where.host: each.id for each in others if not each.where.shared}),
        shared=shared,
    )


def is_headless(signal: Signal, where: TerminalLocation) -> bool:
    """Return whether nobody types in a session. A shared server's own arguments do not tell that."""
    if signal.mode == "headless" or where.shared:
        return signal.mode == "headless"
    traits = terminal_traits(signal.agent)
    if traits.is_headless_when_redirected and tree.is_redirected(where.host.pid):
        return True
    words = (
        word.partition("=")[0] if word.startswith("-") else word for word in tree.arguments(where.host)[1:]
    )
    return any(word in traits.headless_arguments for word in words)


def starts_holding_inbox(signal: Signal, where: TerminalLocation) -> bool:
    """Return whether a session's command line makes it hold messages. No hook says so before a prompt."""
    holding = terminal_traits(signal.agent).inbox_holding_arguments
    return any(word in holding for word in tree.arguments(where.host)[1:])


def parent_of(process: Process | None, sessions: dict[Process, str]) -> str | None:
    """Return the session whose process is the nearest ancestor of this process, if there is one."""
    above: Iterable[Process] = tree.lineage(process.pid) if process else ()
    return next((sessions[each] for each in above if each != process and each in sessions), None)


def _clients(host: Process, cwd: str, others: Collection[HookedSession]) -> list[Process]:
    """Return the terminals of a shared server that could be this session's.

    Codex runs the hooks of all its terminals in one server, with the first terminal's environment.
    """
    connected = list(filter(None, map(tree.identify, unix_peers.at_terminals(host.pid))))
    here = [each for each in connected if tree.folder(each) == os.path.realpath(cwd)] or connected
    taken = {each.where.terminals for each in others}
    return [each for each in here if (each,) not in taken] or here
