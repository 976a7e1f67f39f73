"""This module tells someone who has waited for a reply that a tool call failed on the way to it."""

import shlex
from collections.abc import Iterator, Sequence

from cosd.frontends.display import plain, tool_text
from cosd.frontends.work_log.items import list_work
from cosd.frontends.work_log.rows import number_of
from cosd.protocol import work
from cosd.protocol.client import Client
from cosd.protocol.ops.messages import GetLog
from cosd.protocol.ops.work import ListWork
from cosd.protocol.views import Reply
from cosd.rules.names import exact, one_line

SEARCHED_ITEMS = 200


def show_command(room: str | None) -> str:
    """Return the command that shows an item whole, given the room that `--room` has named, if any."""
    return shlex.join(["cos", "log", *(["--room", room] if room else []), "--show"])


def hints(client: Client, replies: Sequence[Reply], room: str | None) -> Iterator[str]:
    """Yield a sentence for each reply whose round had a failed call, which says how to see the output."""
    if not replies:
        return
    end = max(number_of(reply.id) for reply in replies)
    op = ListWork(last=end, kinds=(work.OUTPUT, work.SUBAGENT), limit=SEARCHED_ITEMS, latest=True)
    of_calls = (item for item in list_work(client, op).items if item.call)
    failed = [item for item in of_calls if item.status == work.FAILED or tool_text.looks_failed(item)]
    for reply in replies:
        own = [item for item in failed if item.member == reply.member and item.after < number_of(reply.id)]
        start = _start_of_round(client, reply) if own else 0
        if own := [item for item in own if item.after >= start and not item.gone]:
            last = own[-1]
            status = f", exit status {last.exit_status}" if last.exit_status else ""
            verb = "failed" if all(item.status == work.FAILED for item in own) else "may have failed"
            which = f"a call {verb}:" if len(own) == 1 else f"{len(own)} calls {verb}. The last was"
            title = plain.line(exact(one_line(last.title))) or "a tool"
            yield (
                f"In {reply.member}'s round, {which} {title}{status}. "
                f"`{show_command(room)} {last.id}` shows the output."
            )


def _start_of_round(client: Client, reply: Reply) -> int:
    """Return the number of the member's previous reply, or of the oldest entry that was searched."""
    page = client.call(GetLog(everything=True, backwards=True, before=number_of(reply.id)))
    replies = (each for each in reversed(page.entries) if (each.sender, each.kind) == (reply.member, "reply"))
    return next((number_of(each.id) for each in replies), page.cursor)
