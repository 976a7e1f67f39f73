"""This module waits for a task. It prints the task's asks on stderr, and its replies on stdout."""

import sys
import time

import click
import msgspec

from cosd.frontends.display import plain
from cosd.protocol import limits
from cosd.protocol.errors import Code
from cosd.protocol.operation import Role
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.values import LOST_KEYS
from cosd.protocol.views import Progress, Receipt, Reply, TaskStatus

from . import failed_calls
from .command import EXIT_CODES, Invocation, note, print_json


def await_task(
    cos: Invocation,
    task: int,
    timeout: float | None,
    receipt: Receipt | None = None,
    *,
    resumable: bool = True,
) -> int:
    """Wait for a task, print its replies, and return the exit code.

    A member's task includes that member's own round, so a member waits only for its message. With a
    receipt, the replies from before that message are not printed again.
    """
    by_member = cos.client.call(WhoAmI()).role != Role.OWNER
    if by_member:
        timeout = min(limits.TOOL_WAIT_SECONDS, limits.TOOL_WAIT_SECONDS if timeout is None else timeout)
    delayed = receipt is not None and any(each.state != "running" for each in receipt.deliveries)
    if receipt and not (by_member or cos.as_json) and (delayed or sys.stderr.isatty()):
        note(plain.receipt(receipt))
    elif receipt and receipt.hint and not by_member:
        note(receipt.hint)
    message = receipt.id if receipt and by_member else None
    progress = cos.client.wait(
        task,
        timeout,
        message=message,
        on_change=_AskPresenter(cos, timeout, by_member).show,
        after=receipt.id if receipt else None,
    )
    result = msgspec.to_builtins(progress) | {"id": receipt.id if receipt else None}
    if not progress.finished:
        if by_member:
            why = "pending: the reply will wake you as a report. End your turn, and do not send it again."
        elif resumable:
            why = f"Task {task} goes on. `cos wait {task}` waits for it again."
        else:
            why = f"No reply came within {timeout:g} s, so the agent is removed."
        result |= {
            "status": "pending" if by_member else progress.status,
            "error": {"code": Code.TIMEOUT, "message": why},
        }
    if cos.as_json:
        print_json(result)
    else:
        _print_replies(progress.replies)
        if not progress.finished:
            note(why)
        elif not by_member:
            for hint in failed_calls.hints(cos.client, progress.replies, cos.chosen_room):
                note(hint)
            for ask in progress.asks:
                if ask.topic and "retry" in ask.options and not ask.subject.startswith(LOST_KEYS):
                    note(f"To try again: `cos answer {ask.code} retry`. `cos inbox` has the other choices.")
    if not progress.finished:
        return EXIT_CODES[Code.TIMEOUT]
    return 0 if progress.status is TaskStatus.DONE else 1


class _AskPresenter:
    """The presenter shows each ask once. On a terminal, it takes the answer too."""

    def __init__(self, cos: Invocation, timeout: float | None, by_member: bool) -> None:
        self._cos = cos
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._by_key = not (by_member or cos.as_json)
        self._shown: set[str] = set()

    def show(self, progress: Progress) -> None:
        for ask in (ask for ask in progress.asks if ask.code not in self._shown):
            from cosd.frontends import keys
            from cosd.frontends.display import terminal, timeline

            self._shown.add(ask.code)
            if self._by_key and keys.at_terminal():
                left = None if self._deadline is None else self._deadline - time.monotonic()
                self._by_key = keys.put_to_owner(self._cos.client, ask, left)
            else:
                terminal.console(stderr=True).print(timeline.ask(ask), crop=False)


def _print_replies(replies: tuple[Reply, ...]) -> None:
    """Print the replies. A single reply goes into a pipe without a heading, for scripts to use."""
    if len(replies) == 1 and not sys.stdout.isatty():
        (only,) = replies
        if only.text:
            click.echo(plain.safe(only.text))
        if only.error or only.outcome != "done":
            note(f"{only.member} {only.outcome}: {only.error}")
        if only.waits_for:
            note(f"That is only what {only.member} said before waiting for {', '.join(only.waits_for)}.")
        return
    from cosd.frontends.display import terminal, timeline

    for reply in replies:
        terminal.console().print(timeline.reply(reply), crop=False)
