"""`cos join`, `cos leave`, `cos link` and `cos unlink` connect sessions with rooms."""

import os
from collections.abc import Sequence

import click

from cosd.frontends.cli.common.command import Invocation, command
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops import sessions as ops
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.sessions import SessionView

from .lookup import find_session, optional_session_argument, session_argument

JOIN_SECONDS = 10


@command()
@optional_session_argument
@click.option(
    "--as", "called", metavar="NAME", help="Give the member this name. The default is its agent's name."
)
def join(cos: Invocation, name: str | None, called: str | None) -> None:
    """Bring a terminal's session into a room.

    Sessions join their folder's room by themselves, unless `[sessions] join = false`. The default NAME is
    the session that runs this command, or else the only session in this folder that can join.
    """
    session = _session_id(cos, name, is_member=False)
    cos.client.call(ops.JoinRoom(session, cos.client.room if cos.chosen_room else None, called))

    def joined(found: Sequence[SessionView]) -> SessionView | None:
        return next((each for each in found if each.room and session in (each.id, each.hook_id)), None)

    view = joined(cos.client.until(ops.ListSessions(all=True, fresh=False), joined, JOIN_SECONDS))
    assert view
    cos.tell(view, f"{view.id} is {view.title} in the room {view.room}.")


@command(in_room=False)
@optional_session_argument
def leave(cos: Invocation, name: str | None) -> None:
    """Take a terminal's session out of its room."""
    session = _session_id(cos, name, is_member=True)
    cos.client.call(ops.LeaveRoom(session))
    cos.tell({"id": session}, f"{session} has left its room. `cos join {session}` brings it back.")


@command()
@session_argument
def link(cos: Invocation, name: str) -> None:
    """Let members ask an outside session without your approval."""
    room = cos.client.call(ops.LinkSession(name))
    cos.tell({"links": room.links}, f"Linked to the room {room.room}: {', '.join(room.links.values())}.")


@command()
@session_argument
def unlink(cos: Invocation, name: str) -> None:
    """Take a linked session off the member list."""
    cos.tell({"links": cos.change(ops.LinkSession(name, linked=False)).links}, "Unlinked.")


def _session_id(cos: Invocation, name: str | None, *, is_member: bool) -> str:
    """Return the id under which the meant session's hooks know it.

    Without a name, that is the session that runs this command, or else the only live session in this
    folder that is in a room or not, as `is_member` says.
    """
    from cosd.system.git.repository import room_folder

    if name is not None:
        named = find_session(cos, name) if is_member else cos.client.call(ops.GetSession(name, joinable=True))
        session = named.session
        return session.hook_id or session.id
    if own := cos.client.call(WhoAmI()).session:
        return own
    here = room_folder(os.getcwd())
    found = [
        each
        for each in cos.client.call(ops.ListSessions(all=True))
        if each.hook_id and each.live and bool(each.room) == is_member and (each.repo or each.cwd) == here
    ]
    if len(found) != 1:
        listed = ", ".join(f"{each.id} ({each.title})" for each in found) or "none; `cos sessions` lists all"
        raise CosdError(
            Code.INVALID if found else Code.NOT_FOUND, f"Say which session. In this folder: {listed}."
        )
    return found[0].hook_id or ""
