"""This module shows things on the owner's screen: notifications, links and tmux panes."""

import html

from cosd.protocol.errors import Code, CosdError
from cosd.system import macos
from cosd.system.process import programs

SECONDS = 5


def notify(title: str, text: str) -> bool:
    """Show a desktop notification, or return False on a machine that has no program for that."""
    if macos.IS_MACOS:
        argv = macos.notification_command(title, text)
    else:  # notify-send reads the body as markup, and backslashes as escapes.
        argv = [
            "notify-send",
            "--app-name=cosd",
            "--",
            title,
            html.escape(text, quote=False).replace("\\", "\\\\"),
        ]
    try:
        programs.run(argv, SECONDS)
    except CosdError as failure:
        if failure.code != Code.NOT_INSTALLED:
            raise
        return False
    return True


def open_link(link: str) -> None:
    """Open a link in its app. xdg-open may run that app in the foreground, so it is never ended."""
    name = macos.OPEN_PROGRAM if macos.IS_MACOS else "xdg-open"
    programs.hand_over([name, link], SECONDS)


def select_pane(server: str, pane: str) -> bool:
    """Make a pane current in its tmux session, and return whether a client now shows it."""
    tmux = ["tmux", "-S", server]
    programs.run([*tmux, "select-window", "-t", pane, ";", "select-pane", "-t", pane], SECONDS)
    return bool(programs.run([*tmux, "list-clients", "-t", pane], SECONDS).strip())


def show_pane(server: str, pane: str) -> bool:
    """Bring a pane to the front, switching a client to it if need be. Return False if there is no client."""
    if select_pane(server, pane):
        return True
    if has_client := bool(programs.run(["tmux", "-S", server, "list-clients"], SECONDS).strip()):
        programs.run(["tmux", "-S", server, "switch-client", "-t", pane], SECONDS)
    return has_client
