"""`cos log` prints or follows a room's conversation, and the members' work. It wakes no member."""

import functools
import itertools
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note, print_json
from cosd.frontends.cli.common.failed_calls import show_command
from cosd.frontends.work_log.items import whole_text
from cosd.frontends.work_log.reader import LogReader
from cosd.frontends.work_log.rows import LogRow
from cosd.protocol.ops.roster import OpenRoom

from . import log_json, work_item
from .status import is_cut_to_screen, this_room, whole_option

if TYPE_CHECKING:
    from rich.console import Console

    from cosd.frontends.display.work import Folding

SEARCHED_ROWS = 500
"""A screenful looks this far back for the latest round's last failure."""


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.option("-f", "--follow", is_flag=True, help="Keep printing new entries as they arrive.")
@click.option("--all", "everything", is_flag=True, help="Include tool calls, asks and changes to the roster.")
@whole_option
@click.option(
    "--show",
    metavar="ID",
    shell_complete=completions.work_items,
    help="Show one item whole, such as the output w12, the call m12, or `last`. "
    "With -f, wait for the item to end.",
)
@click.option(
    "--save",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the exact content of the item that --show names to a new file.",
)
@click.option("--unfold", is_flag=True, help="Show every call's arguments, and every item whole.")
def log(
    cos: Invocation,
    name: str | None,
    follow: bool,
    everything: bool,
    whole: bool,
    show: str | None,
    save: Path | None,
    unfold: bool,
) -> None:
    """Show the conversation, oldest first.

    With a NAME, show that member's messages and work. A failed call shows the end of its output, and each
    other call, diff, to-do list, thought or image takes one line, with an id for --show. On a terminal, only
    the latest screenful is shown.
    """
    if show is not None:
        work_item.show(cos, show, name, save, follow=follow)
        return
    if save:
        raise click.UsageError("--save needs an item. Add --show and an id, such as w12.")
    if name is None and this_room(cos) is None:
        if not follow:
            note("Nothing has been said here. `cos rooms` lists the rooms, and --room picks one.")
            return
        cos.client.call(OpenRoom(cos.client.room or ""))
    reader = LogReader(cos.client, name, everything=everything or unfold, follow=follow)
    news = reader.follow() if follow else ()
    if cos.as_json:
        encode = functools.partial(work_item.as_json, cos.client) if unfold else msgspec.to_builtins
        for line in log_json.lines(reader.oldest_first(), news, encode):
            print_json(line)
        return
    from cosd.frontends.display import terminal, work

    out = terminal.console()
    fetch = functools.partial(whole_text, cos.client) if unfold else None
    folding = work.Folding(command=show_command(cos.chosen_room), whole=fetch)
    past: Iterable[LogRow] = ()
    if is_cut_to_screen(whole or unfold):
        _print_screenful(out, reader, folding, name)
    else:
        past = reader.oldest_first()
    for row in itertools.chain(past, news):
        out.print(work.row(row, folding), crop=False)


def _print_screenful(out: "Console", reader: LogReader, folding: "Folding", name: str | None) -> None:
    """Print the latest rows that fit, and with a `name` also the last failed call of the latest round."""
    from cosd.frontends.display import screenful, work

    folding = replace(folding, failure_lines=min(folding.failure_lines, out.height // 2))
    searched, counted, rows, printed = itertools.tee(reader.newest_first(), 4)
    failure = _last_failure(searched) if name else None
    shown, is_cut = screenful.latest(out, (work.row(row, folding) for row in counted))
    if failure and failure[0] >= len(shown):
        pinned = work.row(failure[1], folding)
        later = itertools.islice(rows, failure[0])
        shown, is_cut = screenful.latest(out, (work.row(row, folding) for row in later), pinned)
        out.print(pinned, crop=False)
        out.print("… other entries are left out. Add --whole to see them.", style="dim")
    elif is_cut:
        out.print("… earlier entries are left out. Add --whole to see them.", style="dim")
    for each in shown:
        out.print(each, crop=False)
    if any(row.items for row in itertools.islice(printed, len(shown))):
        out.print(f"`{folding.command} ID` shows an item whole.", style="dim")


def _last_failure(newest_first: Iterable[LogRow]) -> tuple[int, LogRow] | None:
    """Return the last failed call of the latest round with work, and the number of rows that follow it."""
    from cosd.frontends.display import work

    has_worked = False
    for count, row in enumerate(itertools.islice(newest_first, SEARCHED_ROWS)):
        if work.shows_failure(row):
            return count, row
        if has_worked and row.entry and row.entry.kind == "reply":
            break
        has_worked |= row.is_work
    return None
