"""`cos goal`, `cos set`, `cos pause`, `cos resume` and `cos release` let the owner steer a room."""

import os
from collections.abc import Iterator

import click
import msgspec

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note, read_text
from cosd.frontends.display import plain
from cosd.protocol import shapes
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.control import ChangeSettings, GetSettings, Pause, Release, Resume, SetGoal
from cosd.protocol.ops.roster import GetStatus, ListRooms
from cosd.protocol.values import Settings
from cosd.protocol.views import Paused

_every_room = click.option("--all", "everywhere", is_flag=True, help="Apply to every open room.")


@command()
@click.argument("text", nargs=-1)
def goal(cos: Invocation, text: tuple[str, ...]) -> None:
    """Show or set the room's goal, which every member is told.

    An empty TEXT, as in `cos goal ""`, clears the goal. Changing the goal wakes no member.
    """
    room = cos.client.call(SetGoal(read_text(text))) if text else cos.read(GetStatus(), None)
    line = room.goal if room else ""
    cos.tell({"goal": line}, f"Goal: {line}" if line else "This room has no goal. `cos goal TEXT` sets one.")


@command("set")
@click.argument("pairs", metavar="[KEY VALUE]...", nargs=-1, shell_complete=completions.settings)
def set_(cos: Invocation, pairs: tuple[str, ...]) -> None:
    """List the room's settings, or change some.

    The VALUE `default` returns a setting to its default, which config.toml may set. If any value is
    invalid, nothing is changed.
    """
    given: list[str] = []
    for word in pairs:
        given += [word] if len(given) % 2 else word.split("=", 1)
    if len(given) % 2 and len(given) > 1:
        raise click.UsageError(f"{given[-1]} has no value. Give pairs, as in `cos set hop_limit 10`.")
    keys = [_setting_key(typed) for typed in given[::2]]
    if len(given) > 1:
        values = (None if value.lower() == "default" else value for value in given[1::2])
        settings = cos.client.call(ChangeSettings(dict(zip(keys, values, strict=True))))
    else:
        from cosd.system.settings import config

        settings = cos.read(GetSettings(), None) or config.load(cos.home).room
    rows = [row for row in _setting_rows(settings) if row[0] in keys or not keys]
    width = max(8, *(len(value) for _, value, _ in rows))
    cos.tell(settings, "\n".join(f"{key:<23}{value:<{width}} {about}" for key, value, about in rows))
    if len(given) > 1:
        for key in (each for each in ("setup_command", "check_command") if each in keys):
            _warn_of_command(cos, getattr(settings, key))


@command()
@click.option("--now", is_flag=True, help="Interrupt the running rounds too. Resuming continues them.")
@_every_room
def pause(cos: Invocation, now: bool, everywhere: bool) -> int:
    """Pause the room, holding the messages that agents send.

    Running rounds finish, and your own messages still get through.
    """
    return _pause_or_resume(cos, Pause(now), everywhere)


@command()
@_every_room
def resume(cos: Invocation, everywhere: bool) -> int:
    """Resume a paused room."""
    return _pause_or_resume(cos, Resume(), everywhere)


@command()
@click.argument("name", required=False, shell_complete=completions.members)
def release(cos: Invocation, name: str | None) -> None:
    """Deliver batched reports now, without waiting for the rest.

    With a NAME, deliver only the reports for that member.
    """
    released = cos.change(Release(name))
    cos.tell(released, f"Released {plain.count(released.reports, 'report')}.")


def _warn_of_command(cos: Invocation, line: str) -> None:
    """Say at once if a set-up command or a check would run the code in the owner's checkout."""
    from cosd.system.git import repository
    from cosd.system.isolation import warnings

    folder: str | None = repository.room_folder(os.getcwd())
    if cos.named_room:
        folder = next(
            (room.folder for room in cos.client.call(ListRooms()) if room.name == cos.named_room), None
        )
    if folder and (repository.checkout_root(folder) or repository.is_bare(folder)):
        for sentence in warnings.for_command(folder, os.environ, line):
            note(sentence)


def _setting_key(typed: str) -> str:
    try:
        return shapes.find_key(typed, Settings)
    except shapes.ShapeError as problem:
        raise CosdError(
            Code.INVALID, f"Nothing was changed: {problem}. `cos set` lists the settings."
        ) from None


def _setting_rows(settings: Settings) -> Iterator[tuple[str, str, str]]:
    """Yield each setting's key, value and description."""
    _, schemas = msgspec.json.schema_components([Settings])
    for key, schema in schemas["Settings"]["properties"].items():
        choices = "|".join(schema.get("enum", ()))
        if "minimum" in schema:
            choices += f"{schema['minimum']}-{schema['maximum']}"
        about = schema["description"]
        if choices:
            about += f" [{choices}]"
        value = getattr(settings, key)
        yield key, str(value).lower() if isinstance(value, bool) else str(value), about.rstrip()


def _pause_or_resume(cos: Invocation, op: Pause | Resume, everywhere: bool) -> int:
    """Apply `op` to this room or to every room. A room that fails does not hold up the others."""
    if not everywhere:
        # This fails in a folder without a room, where a pause would create a room and stop nothing.
        cos.client.call(GetSettings())
        paused = cos.client.call(op)
        cos.tell(paused, _describe_pause(paused))
        return 0
    places = cos.client.call(ListRooms())
    done = []
    for place in places:
        with cos.client.twin(room=place.name) as client:
            try:
                done.append(client.call(op))
            except CosdError as error:
                note(f"cos: room {place.name}: {error.message}")
    cos.tell(done, "\n".join(map(_describe_pause, done)) if places else "There are no rooms.")
    return int(len(done) < len(places))


def _describe_pause(room: Paused) -> str:
    said = f"Paused {room.room}." if room.paused else f"Resumed {room.room}."
    if room.interrupted:
        said += f" {'Interrupted' if room.paused else 'Going on'}: {', '.join(room.interrupted)}."
    if room.held:
        said += f" Held: {plain.count(room.held, 'message')}, in `cos inbox`."
    return said
