"""`cos tasks` lists a room's tasks, and chooses the task of the owner's next message."""

from typing import Literal

import click
from msgspec.structs import replace

from cosd.frontends.cli.common.command import Invocation, command
from cosd.frontends.cli.common.options import TaskOrNew
from cosd.protocol.ops.control import GetTasks, Hint
from cosd.protocol.views import TaskList

from .status import is_cut_to_screen, whole_option


@command()
@click.option(
    "--hint",
    type=TaskOrNew(0),
    metavar="N|new",
    help="File your next message under task N, or under a new task. 0 clears the hint.",
)
@whole_option
def tasks(cos: Invocation, hint: int | Literal["new"] | None, whole: bool) -> None:
    """List the room's tasks. On a terminal, the list is cut to the open tasks and the latest that fit.

    `cos say --task N` adds to a task, `cos wait N` waits for it, and `cos cancel --task N` stops it.
    """
    if hint == "new":
        cos.change(Hint(None, new=True))
    elif hint is not None:
        cos.change(Hint(hint or None))
    listed = _every_task(cos)
    if cos.as_json or not listed.tasks:
        cos.tell(listed, "There are no tasks yet. `cos say TEXT` starts one.")
        return
    from cosd.frontends.display import overview, screenful, terminal

    out = terminal.console()
    if is_cut_to_screen(whole):
        out.print(screenful.fit(out, lambda rows: overview.tasks(listed.tasks, rows, "cos tasks --whole")))
    else:
        out.print(overview.tasks(listed.tasks))
    if listed.hint:
        click.echo(f"Your next message joins task {listed.hint}.")
    if listed.hint_new:
        click.echo("Your next message starts a task.")


def _every_task(cos: Invocation) -> TaskList:
    page = cos.read(GetTasks(after=0), TaskList((), None))
    found = list(page.tasks)
    while page.cursor is not None:
        page = cos.client.call(GetTasks(after=page.cursor))
        found += page.tasks
    return replace(page, tasks=tuple(found))
