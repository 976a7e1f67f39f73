"""`cos say` and `cos run` give work to agents, `cos wait` waits for it, and `cos cancel` stops it."""

import contextlib
import os
import re
import signal
import sys
from typing import Literal

import click
import msgspec

from cosd.frontends.cli.common import attaching, completions
from cosd.frontends.cli.common.command import ENDING_SECONDS, Invocation, command, read_text
from cosd.frontends.cli.common.lost_rooms import advising_on_lost_rooms
from cosd.frontends.cli.common.options import TaskOrNew, request_option, timeout_option
from cosd.frontends.display import plain
from cosd.protocol.errors import CosdError
from cosd.protocol.ops.messages import Say

_ENDING_SIGNALS = (signal.SIGHUP, signal.SIGTERM, signal.SIGQUIT)


def _issue_number(context: click.Context, parameter: click.Parameter, typed: str | None) -> int | None:
    if typed is None:
        return None
    if not re.fullmatch("#?[1-9][0-9]{0,11}", typed):
        raise click.BadParameter("Give the number of an issue of this repository, as in --issue 12.")
    return int(typed.removeprefix("#"))


@command()
@click.argument("text", nargs=-1, shell_complete=completions.mentions)
@attaching.file_option
@click.option("--wait", "waiting", is_flag=True, help="Wait for the whole task, and print the replies.")
@timeout_option
@click.option(
    "--now",
    is_flag=True,
    help="Put the message into the running round. If that fails, cancel the round and go next.",
)
@click.option(
    "--task", type=TaskOrNew(1), metavar="N|new", help="File the message under task N, or start a new task."
)
@click.option(
    "--issue",
    callback=_issue_number,
    metavar="N",
    help="Make a task of this issue on the forge, with its own branch and pull request. TEXT is optional.",
)
@request_option
def say(
    cos: Invocation,
    text: tuple[str, ...],
    paths: tuple[str, ...],
    waiting: bool,
    timeout: float | None,
    now: bool,
    task: int | Literal["new"] | None,
    issue: int | None,
    request_id: str | None,
) -> int:
    """Send a message to the room.

    Leading @names are the recipients, and @all is everyone. With no name, the coordinator gets the message.
    A TEXT of - reads stdin.
    """
    number = None if task == "new" else task
    if issue is None:
        attaching.require_text_or_files(text, paths)
    elif now or number:
        raise click.UsageError("An issue begins a task of its own, in its turn. Leave out --now and --task.")
    with advising_on_lost_rooms(cos):
        said, files = read_text(text), attaching.upload(cos, paths, request_id)
        if issue is None:
            receipt = cos.client.call(Say(said, now, number, task == "new", files), request_id=request_id)
        else:
            from cosd.protocol.forges import forge_tokens
            from cosd.protocol.ops.branches.pulls import SayIssue

            receipt = cos.change(
                SayIssue(issue, said, files, forge_tokens(os.environ)), request_id=request_id
            )
    if not waiting:
        cos.tell(msgspec.to_builtins(receipt) | {"replies": []}, plain.receipt(receipt))
        return 0
    from cosd.frontends.cli.common.waiting import await_task

    return await_task(cos, receipt.task, timeout, receipt)


@command()
@click.argument("task", type=click.IntRange(min=1))
@timeout_option
def wait(cos: Invocation, task: int, timeout: float | None) -> int:
    """Wait for a task, and print its replies."""
    from cosd.frontends.cli.common.waiting import await_task

    return await_task(cos, task, timeout)


@command()
@click.argument("agent", shell_complete=completions.agents)
@click.argument("text", nargs=-1)
@attaching.file_option
@click.option("--model", help="Choose the agent's model.")
@click.option("--effort", help="Choose the agent's reasoning effort.")
@click.option("--mode", help="Choose a permission mode, by the agent's own name for it.")
@click.option("--install", is_flag=True, help="Install a missing ACP adapter without asking.")
@timeout_option
def run(
    cos: Invocation,
    agent: str,
    text: tuple[str, ...],
    paths: tuple[str, ...],
    timeout: float | None,
    install: bool,
    **how: str,
) -> int:
    """Invite an agent, ask it once, print its reply, and remove it."""
    from cosd.frontends.cli.common.invitations import send_invitation
    from cosd.frontends.cli.common.waiting import await_task
    from cosd.protocol.ops.roster import Invite

    attaching.require_text_or_files(text, paths)
    name = f"{'-'.join(agent.replace('@', '').split())[:50]}-{os.urandom(2).hex()}"
    invite = Invite(
        name,
        agent,
        task=read_text(text),
        guest=True,
        model=how["model"],
        effort=how["effort"],
        mode=how["mode"],
        files=attaching.upload(cos, paths),
    )
    _exit_on_signals()
    try:
        guest = send_invitation(cos, invite, install=install)
    except (SystemExit, KeyboardInterrupt):  # The daemon may have taken the invitation already.
        _remove_guest(cos, name)
        raise
    try:
        assert guest.first_task
        return await_task(cos, guest.first_task.task, timeout, guest.first_task, resumable=False)
    finally:
        _remove_guest(cos, guest.id)


def _exit_on_signals() -> None:
    """Turn the signals that would kill this process into an exit, so that it still removes its guest."""

    def leave(number: int, _: object) -> None:
        _ignore_signals()
        sys.exit(128 + number)

    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, leave)


def _ignore_signals() -> None:
    """A terminal that closes sends SIGHUP, and so does its shell. The second must not cut the removal off."""
    for number in _ENDING_SIGNALS:
        signal.signal(number, lambda *_: None)


def _remove_guest(cos: Invocation, member: str) -> None:
    from cosd.protocol.ops.roster import GetMember, Remove

    _ignore_signals()
    with contextlib.suppress(CosdError):
        guest = cos.client.call(Remove(member))  # refused if the guest has already left
        cos.client.until(GetMember(guest.id), lambda view: view.removed, ENDING_SECONDS)


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.option(
    "--round", "round_id", metavar="ID", help="Refuse unless this is still the member's current round."
)
@click.option(
    "--task",
    type=click.IntRange(min=1),
    metavar="N",
    help="Stop this whole task, instead of one member's round.",
)
def cancel(cos: Invocation, name: str | None, round_id: str | None, task: int | None) -> None:
    """End a member's round, or stop a task.

    A round's partial output is kept, and the member continues with its queue. Work that the round's
    delivery had delegated is cancelled too. Stopping a task ends all of its rounds, queued messages and
    asks. A terminal, or a program that joined by itself, is only asked to stop.
    """
    from cosd.frontends.cli.common import cancelling

    if name is not None and task is None:
        cancelling.cancel_round(cos, name, round_id)
    elif task is not None and name is None and round_id is None:
        cancelling.stop_task(cos, task)
    else:
        raise click.UsageError("Give either a member's NAME, or --task N.")
