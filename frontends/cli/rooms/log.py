"""`cos log` prints or follows a room's conversation. It wakes no member."""

from collections.abc import Iterator

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note, print_json
from cosd.protocol.client import Client
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.roster import OpenRoom
from cosd.protocol.views import Entry, Page

from .status import is_cut_to_screen, this_room, whole_option

TAIL_ENTRIES = 40
"""The end of the log is fetched in pages of this size, which fills most screens."""


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.option("-f", "--follow", is_flag=True, help="Keep printing new entries as they arrive.")
@click.option("--all", "everything", is_flag=True, help="Include tool calls, asks and changes to the roster.")
@whole_option
def log(cos: Invocation, name: str | None, follow: bool, everything: bool, whole: bool) -> None:
    """Show the conversation, oldest first.

    With a NAME, show that member's messages, text and tool calls. On a terminal, only the latest screenful
    is shown.
    """
    if name is None and this_room(cos) is None:
        if not follow:
            note("Nothing has been said here. `cos rooms` lists the rooms, and --room picks one.")
            return
        cos.client.call(OpenRoom(cos.client.room or ""))
    if cos.as_json:
        for entry in cos.client.log(name, everything=everything, follow=follow):
            print_json(entry)
        return
    from cosd.frontends.display import screenful, terminal, timeline

    out = terminal.console()
    after = 0
    if is_cut_to_screen(whole):
        last = cos.client.call(GetLog(0, name, everything, TAIL_ENTRIES, backwards=True))
        entries = _newest_first(cos.client, last, name, everything)
        shown, is_cut = screenful.latest(out, map(timeline.entry, entries))
        if is_cut:
            out.print("… earlier entries are left out. Add --whole to see them.", style="dim")
        for each in shown:
            out.print(each, crop=False)
        if not follow:
            return
        after = last.end
    for entry in cos.client.log(name, after=after, everything=everything, follow=follow):
        out.print(timeline.entry(entry), crop=False)


def _newest_first(client: Client, page: Page, name: str | None, everything: bool) -> Iterator[Entry]:
    """Yield the entries of this page and of the earlier pages, which are fetched only when needed."""
    yield from reversed(page.entries)
    while page.more:
        page = client.call(GetLog(0, name, everything, TAIL_ENTRIES, backwards=True, before=page.cursor))
        yield from reversed(page.entries)
