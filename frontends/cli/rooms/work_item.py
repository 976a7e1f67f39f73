"""`cos log --show` prints or saves one item of a member's work, or one entry of the log, whole."""

import functools
import mimetypes
import re
import sys
import tempfile
from pathlib import Path

import click
import msgspec

from cosd.frontends.cli.common.command import Invocation, note, print_json
from cosd.frontends.display import tool_text
from cosd.frontends.work_log.items import list_work, read_whole, whole_text
from cosd.frontends.work_log.rows import LogRow, rows_of
from cosd.protocol import work
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.work import ListWork, ReadWork
from cosd.protocol.work import WorkContent, WorkItem
from cosd.rules.names import printable

_ID = re.compile(r"#?([mw]?)([0-9]{1,15})", re.IGNORECASE)


def show(cos: Invocation, given: str, member: str | None, save: Path | None, *, follow: bool) -> None:
    if given.lower() == "last":
        given = _latest_item(cos.client, member)
    named = _ID.fullmatch(given.strip())
    if named is None:
        raise click.UsageError(f'"{given[:40]}" is no id. `cos log NAME` shows the ids, such as w12 and m12.')
    if named[1].lower() != "m":
        _show_item(cos, f"w{named[2]}", save, follow)
    elif save:
        raise click.UsageError(f"--save takes an item, such as w12. `cos log --show {given}` lists a call's.")
    else:
        _show_entry(cos, int(named[2]))


def as_json(client: Client, item: WorkItem) -> dict[str, object]:
    """Return an item with its whole text."""
    fields: dict[str, object] = msgspec.to_builtins(item)
    return fields | {"text": whole_text(client, item)}


def _latest_item(client: Client, member: str | None) -> str:
    latest = client.call(ListWork(member, limit=1, latest=True)).items
    if not latest:
        raise CosdError(Code.NOT_FOUND, "No work is kept here yet. `cos log --all` shows what has happened.")
    return latest[0].id


def _show_item(cos: Invocation, item_id: str, save: Path | None, follow: bool) -> None:
    if follow:
        with cos.client.watch("work") as changes:
            for _ in changes.until(None):
                if cos.client.call(ReadWork(item_id, size=4)).item.status != work.RUNNING:
                    break
    whole = read_whole(cos.client, item_id)
    item = whole.item
    is_text = work.is_text(item.media_type)
    if item.gone and (save or not cos.as_json):
        why = work.WHY_GONE.get(item.gone, item.gone)
        raise CosdError(Code.NOT_FOUND, f"The content of {item.id} is no longer kept, because {why}.")
    if item.omitted and not is_text:
        raise CosdError(Code.NOT_FOUND, f"The image {item.id} has not arrived from its member. Try again.")
    if save:
        _save(whole, save)
        cos.tell({"id": item.id, "path": str(save.absolute())}, f"Saved {item.id} as {save}.")
    elif cos.as_json:
        print_json(msgspec.to_builtins(item) | {"text": whole.text, "data": whole.data})
    elif not sys.stdout.isatty():
        sys.stdout.buffer.write(
            _plain(item, whole.text or item.title * (item.kind == work.MARK)) or whole.data
        )
        sys.stdout.buffer.flush()
    elif is_text:
        _print(cos, _row_of(cos.client, item))
    else:
        suffix = (
            mimetypes.guess_extension(item.media_type)
            if item.media_type in tool_text.SAFE_IMAGE_TYPES
            else ".bin"
        )
        with tempfile.NamedTemporaryFile(prefix=f"cosd-{item.id}-", suffix=suffix, delete=False) as copy:
            copy.write(whole.data)
        click.echo(f"{item.id} is an image of {tool_text.amount(item)}. Here is a copy: {copy.name}")
    if item.omitted and not cos.as_json:
        note(f"{tool_text.size(item.omitted)} from the middle of {item.id} is not kept. A line marks where.")
    if item.is_cut_by_agent and not cos.as_json:
        note(f"{item.id} is only a part of the output, because the agent cut it.")


def _plain(item: WorkItem, text: str) -> bytes:
    """A pipe often ends at a terminal, so the text is made harmless. A diff keeps its line ends."""
    if item.kind == work.DIFF:
        return "\r\n".join(map(printable, text.split("\r\n"))).encode()
    return tool_text.readable(text).encode()


def _save(whole: WorkContent, path: Path) -> None:
    try:
        with path.open("xb") as file:
            file.write(whole.data or whole.text.encode())
    except OSError as error:
        raise CosdError(Code.FAILED, f"{path} cannot be made: {error.strerror}. Give another path.") from None


def _row_of(client: Client, item: WorkItem) -> LogRow:
    """Return an item with the entry of its call, if that is near."""
    if item.call and item.kind in (work.OUTPUT, work.SUBAGENT):
        before = client.call(GetLog(everything=True, limit=100, backwards=True, before=item.after + 1))
        for entry in reversed(before.entries):
            if (entry.sender, entry.call) == (item.member, item.call):
                return LogRow(entry, [item])
    return LogRow(None, [item])


def _show_entry(cos: Invocation, number: int) -> None:
    entries = cos.client.call(GetLog(max(number - 1, 0), everything=True)).entries
    if not entries or entries[0].id != f"m{number}":
        raise CosdError(Code.NOT_FOUND, f"This room's log has no m{number}. `cos log --all` shows the ids.")
    entry = entries[0]
    items = list_work(cos.client, ListWork(first=number, call=entry.call)).items if entry.call else ()
    rows = rows_of([entry, *(each for each in entries[1:] if each.kind == "tool")], items)
    row = next(row for row in rows if row.entry and row.entry.call == entry.call and not row.is_superseded)
    if cos.as_json:
        print_json(msgspec.to_builtins(entry) | {"work": [as_json(cos.client, item) for item in row.items]})
    else:
        _print(cos, row)


def _print(cos: Invocation, row: LogRow) -> None:
    from cosd.frontends.display import terminal
    from cosd.frontends.display import work as layout

    folding = layout.Folding(whole=functools.partial(whole_text, cos.client))
    terminal.console().print(layout.row(row, folding), crop=False)
