"""`cos status` and `cos rooms` show the state of rooms. Neither wakes a member."""

import sys
from typing import Any

import click
import msgspec

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note, print_json
from cosd.frontends.cli.common.lost_rooms import advice_on_lost_rooms
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.roster import GetMember, GetStatus, ListRooms
from cosd.protocol.values import MemberState
from cosd.protocol.views import Place, RoomStatus

from .inbox import note_other_asks

_NO_ROOMS = "There are no rooms yet. In a repository, `cos invite claude` makes one."

whole_option = click.option(
    "--whole", is_flag=True, help="On a terminal, show everything instead of one screenful."
)


@command()
@click.argument("member", metavar="[NAME]", required=False, shell_complete=completions.members)
@click.option(
    "--all", "everywhere", is_flag=True, help="Show every room. This is the default outside a room."
)
@whole_option
def status(cos: Invocation, member: str | None, everywhere: bool, whole: bool) -> None:
    """Show who works on what, and who waits.

    Outside a room, this shows every room. On a terminal, long lists are cut to fit the screen. With
    NAME, it shows that member's settings, the values that its agent offers, and what you have granted it.
    """
    if member is not None:
        _show_member(cos, member)
        return
    here = None if everywhere else this_room(cos)
    rooms = [here] if here else [room for _, room in _all_rooms(cos)]
    if cos.as_json:
        print_json(here or _merged_status(rooms))
    elif rooms:
        from rich.console import Group

        from cosd.frontends.display import overview, screenful, terminal, todos
        from cosd.frontends.work_log.items import present_todos

        lists = present_todos(cos.client, here.members) if here else {}

        def layout(rows: int = sys.maxsize) -> Group:
            return Group(overview.rooms(rooms, rows), todos.unfinished(lists, rows))

        out = terminal.console()
        out.print(screenful.fit(out, layout) if is_cut_to_screen(whole) else layout(), crop=False)
        note_other_asks(cos, rooms)
        if here is None:
            note_lost_folders(cos)
    else:
        click.echo(_NO_ROOMS)
        note_other_asks(cos, ())


@command(in_room=False)
@click.option("--all", "closed", is_flag=True, help="Include closed rooms.")
def rooms(cos: Invocation, closed: bool) -> None:
    """List the rooms."""
    rows = [
        {
            "name": place.name,
            "folder": place.folder,
            "members": len(room.members),
            "working": sum(member.state is MemberState.ACTIVE for member in room.members),
            "asks": len(room.asks),
            "state": _state(room),
        }
        for place, room in _all_rooms(cos, closed=closed)
    ]
    if cos.as_json or not rows:
        cos.tell(rows, _NO_ROOMS)
        return
    from cosd.frontends.display import terminal, widgets

    cells = ([str(value or "") for value in row.values()] for row in rows)
    terminal.console().print(widgets.table(*cells, header=[key.upper() for key in rows[0]]))
    note_lost_folders(cos)


def note_lost_folders(cos: Invocation) -> None:
    """Name the open rooms whose folders are gone, since a folder may have moved in a way that hides it."""
    for sentence in advice_on_lost_rooms(cos):
        note(sentence)


def this_room(cos: Invocation) -> RoomStatus | None:
    """Return the room's status, or None in a folder where nothing has happened. A named room must exist."""
    room = cos.read(GetStatus(), None)
    return room if room and (room.cursor or cos.named_room) else None


def is_cut_to_screen(whole: bool) -> bool:
    """Return whether to show only a screenful. A pipe or a file always gets everything."""
    return not whole and sys.stdout.isatty()


def _show_member(cos: Invocation, name: str) -> None:
    from cosd.frontends.display import agent_settings
    from cosd.protocol.agents.builtin import built_in

    member = cos.client.call(GetMember(name))
    agent = built_in(member.agent or "")
    cos.tell(member, agent_settings.details(member, agent.saved_grants if agent else ""))


def _state(room: RoomStatus) -> str:
    if room.closed:
        return "closed"
    return "paused" if room.paused else "open"


def _all_rooms(cos: Invocation, *, closed: bool = False) -> list[tuple[Place, RoomStatus]]:
    found = []
    for place in cos.client.call(ListRooms(closed)):
        with cos.client.twin(room=place.name) as client:
            try:
                found.append((place, client.call(GetStatus())))
            except CosdError as error:
                note(f"cos: room {place.name}: {error.message}")
    return found


def _merged_status(rooms: list[RoomStatus]) -> dict[str, Any]:
    """Merge the rooms into the shape of one room's status, with each row naming its room."""
    statuses = msgspec.to_builtins(rooms)
    merged = {
        key: [row | {"room": r["room"]} for r in statuses for row in r[key]]
        for key in ("members", "tasks", "asks", "threads")
    }
    return {"room": None, **merged, "rooms": [room.room for room in rooms]}
