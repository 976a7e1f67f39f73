"""`cos export` writes a room's conversation as Markdown or JSON lines."""

import re
import time
from collections.abc import Iterator

import click

from cosd.frontends.cli.common.command import Invocation, command, print_json
from cosd.frontends.display import plain
from cosd.protocol.ops.roster import GetStatus
from cosd.protocol.views import Entry


@command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "jsonl"], case_sensitive=False),
    default="markdown",
    help="Choose the output format. The default is markdown.",
)
@click.option("--task", type=click.IntRange(min=1), metavar="N", help="Export only this task.")
@click.option("--all", "everything", is_flag=True, help="Include tool calls, asks and other events.")
def export(cos: Invocation, form: str, task: int | None, everything: bool) -> None:
    """Write the room's conversation to stdout, as Markdown or JSON lines."""
    room = cos.client.call(GetStatus()).room
    as_lines = cos.as_json or form == "jsonl"
    if not as_lines:
        click.echo(f"# Room {_inline(room)}")
    for entry in cos.client.log(everything=everything):
        if task not in (None, entry.task):
            continue
        if as_lines:
            print_json(entry)
        else:
            click.echo("\n" + "\n\n".join(_markdown(entry)))


def _markdown(entry: Entry) -> Iterator[str]:
    """Yield an entry's paragraphs. Its text is fenced, so that it cannot pass for another entry or HTML."""
    to = f" → {', '.join(map(_inline, entry.to))}" if entry.to else ""
    when = time.strftime("%Y-%m-%d %H:%M:%S %z", time.localtime(entry.at))
    kind = "interim reply" if entry.waits_for else entry.kind
    facts = [kind, entry.id, f"task {entry.task}" if entry.task else "", entry.outcome, when]
    yield f"## {_inline(entry.sender)}{to}"
    yield " · ".join(map(str, filter(None, facts)))
    if entry.files:
        yield f"Attached: {', '.join(_inline(file.name) for file in entry.files)}"
    for text in filter(None, (entry.text, entry.detail)):
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        yield f"{fence}\n{plain.safe(text).rstrip()}\n{fence}"


def _inline(name: str) -> str:
    """Escape a name for use in a line of Markdown."""
    return re.sub(r"([\\`*_\[\]<>&#~|])", r"\\\1", plain.line(name))
