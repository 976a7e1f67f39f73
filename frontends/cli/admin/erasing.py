"""`cos forget` and `cos prune` take text out of the home for good."""

import contextlib
import os
import sys
import termios
import time
from collections.abc import Callable, Iterator

import click
from msgspec.structs import replace

from cosd.frontends.cli.common.command import Invocation, command, note, read_text
from cosd.frontends.connection import show_progress
from cosd.protocol import times
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.daemon import GetDaemon
from cosd.protocol.ops.erasing import Erasure, Forget, GetErasure, Prune, check_message_id
from cosd.protocol.ops.roster import GetStatus
from cosd.system.daemon import autostart
from cosd.system.daemon.shutdown import STOP_SECONDS
from cosd.system.process import tree
from cosd.system.settings import config

SEARCH_SECONDS = 3600
"""The daemon reads and replays the whole journal before it answers."""
QUICK_BYTES = 4_000_000
"""A smaller journal is rewritten too quickly for progress to be worth showing."""
FILES_SHOWN = 10
MESSAGES_SHOWN = 20
_QUOTES = "\"'`“”‘’«»"

_yes = click.option("-y", "--yes", "agreed", is_flag=True, help="Do not ask for confirmation.")
_dry_run = click.option("--dry-run", is_flag=True, help="Only show the preview, and remove nothing.")


@command()
@click.argument("message", metavar="[ID]", required=False)
@click.option("--text", metavar="-", help="Remove the text on stdin wherever it occurs, in all rooms.")
@_yes
@_dry_run
def forget(cos: Invocation, message: str | None, text: str | None, agreed: bool, dry_run: bool) -> None:
    """Remove a message, or a text such as a pasted key, for good.

    It goes from the journal, the search index, the logs and the members' files. Backups and the agents' own
    transcripts are listed, and left alone. Unless a message is very short, its text also goes from other
    messages, in all rooms.

    On a terminal, the command shows a preview and asks first. The preview has the number of matches, the ids
    and rooms of the other messages that change, the files, and the effect on open work. It shows no text.
    """
    if click.get_current_context().args or (message is None) == (text is None):
        raise click.UsageError("Give either a message's id, as m12, or `--text -`.")
    if text not in (None, "-"):
        raise click.UsageError(
            "--text takes only `-`, and reads stdin, so that no shell history has the text."
        )
    if message is None:
        op = Forget(secret=_read_secret())
    else:
        check_message_id(message)
        op = Forget(message, cos.client.call(GetStatus()).room)
    cos.client.timeout = SEARCH_SECONDS
    if dry_run or (not agreed and _can_ask(cos)):
        found = cos.client.call(replace(op, dry_run=True))
        if dry_run or _is_empty(found):
            cos.tell(found, _forgetting(op, found))
            return
        note(_forgetting(op, replace(found, unreached=())))
        _confirm()
    done = _carry_out(cos, op)
    cos.tell(done, _forgetting(op, done))


forget.allow_extra_args = True  # Click's own refusal would repeat them, and they may be the secret.


@command()
@click.option("--older-than", "age", metavar="AGE", required=True, help="Give a duration, as 90d or 12h.")
@_yes
@_dry_run
def prune(cos: Invocation, age: str, agreed: bool, dry_run: bool) -> None:
    """Remove the text of old conversations, in all rooms or in the one that --room names.

    It takes finished tasks' messages, replies and tool calls, and the files of long-removed members. Open
    work, tasks' states, usage and asks stay. It shows what would go, and asks first or else needs --yes.
    """
    seconds = times.duration(age)
    if seconds is None:
        raise click.UsageError(f'"{age[:60]}" is no age. Give a duration with its unit, as 90d or 12h.')
    op = Prune(seconds, cos.client.call(GetStatus()).room if cos.chosen_room else None)
    cos.client.timeout = SEARCH_SECONDS
    found = cos.client.call(replace(op, dry_run=True))
    if dry_run or _is_empty(found):
        cos.tell(found, _pruning(found))
        return
    if not (agreed or _can_ask(cos)):
        cos.tell(found, f"{_pruning(found)}\nNothing was removed. To remove this, add --yes.")
        return
    if not cos.as_json:
        note(_pruning(found))
    if not agreed:
        _confirm()
    done = _carry_out(cos, replace(op, before=found.before))
    cos.tell(done, _pruning(replace(done, files=(), consequences=())))


def _carry_out(cos: Invocation, op: Forget | Prune) -> Erasure:
    """Have the daemon record the removal and stop, and start the next daemon, which carries it out."""
    config.load(cos.home)  # A new daemon would refuse to start with a bad config.
    running = cos.client.call(GetDaemon())
    daemon = tree.identify(running.pid)
    begun = cos.client.call(op)
    if begun.done:
        return begun
    cos.client.close()
    try:
        if daemon and not tree.wait_until(lambda: not tree.is_alive(daemon), STOP_SECONDS):
            raise CosdError(Code.TIMEOUT, f"The daemon, pid {running.pid}, is still stopping.")
        takes_long = cos.home.journal.stat().st_size > QUICK_BYTES
        show: Callable[[str], None] = show_progress if takes_long else lambda line: None
        autostart.start_daemon(cos.home, running.clock, show)
    except CosdError as error:
        raise CosdError(
            error.code, f"{error.message} The removal is recorded, and `cos daemon start` finishes it."
        ) from None
    return cos.client.call(GetErasure(begun.id))


# The terminal


def _read_secret() -> str:
    if not sys.stdin.isatty():
        return read_text(("-",))
    with _without_echo():
        note("Paste the text, then press Enter and Ctrl-D. It is not shown.")
        return read_text(("-",))


@contextlib.contextmanager
def _without_echo() -> Iterator[None]:
    before = termios.tcgetattr(sys.stdin)
    quiet = [*before[:3], before[3] & ~termios.ECHO, *before[4:]]
    termios.tcsetattr(sys.stdin, termios.TCSADRAIN, quiet)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, before)


def _can_ask(cos: Invocation) -> bool:
    """Stdin may be a pipe that carries the text, so the question goes to the controlling terminal."""
    with contextlib.suppress(OSError), open("/dev/tty", "rb") as terminal:
        return not cos.as_json and sys.stderr.isatty() and os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return False


def _confirm() -> None:
    with open("/dev/tty", errors="replace") as terminal:
        click.echo("This cannot be undone. Go ahead? [y/N] ", nl=False, err=True)
        if terminal.readline().strip().lower() not in ("y", "yes"):
            raise CosdError(Code.FAILED, "Nothing was removed.")


# The wording


def _is_empty(found: Erasure) -> bool:
    return not (found.matches or found.files)


def _forgetting(op: Forget, found: Erasure) -> str:
    if _is_empty(found):
        lines = ["Nothing matches, so nothing was removed."]
        given = (op.secret or "").strip()
        if given and given[0] in _QUOTES and given[-1] in _QUOTES:
            lines.append("The text that you gave is in quotes. If they are no part of it, leave them out.")
    else:
        copies = {folder for each in found.attachments for folder in each.folders}
        others = replace(found, files=tuple(path for path in found.files if path not in copies))
        places = [f"{_count(found.events, 'event')}{_rooms(found)}"] if found.events else []
        counts = {"file": len(others.files), "attached file": len(found.attachments)}
        places += [_count(number, noun) for noun, number in counts.items() if number]
        where = " and ".join(places) or "the stored requests"
        matches = f"{found.matches:,} {'match' if found.matches == 1 else 'matches'}"
        lines = [f"{'Removed' if found.done else 'Found'} {matches}, in {where}.", *_files(others)]
        lines += _attachments(found)
        lines += _messages(found, "other messages" if op.message else "messages")
    lines += found.consequences
    if found.unreached:
        lines.append("cosd leaves these alone, and the text may remain in them:")
        lines += [
            f"  {each.path} ({each.what})" if each.path else f"  {each.what}" for each in found.unreached
        ]
        lines.append("If the text was a key or a password, revoke it.")
    return "\n".join(lines)


def _pruning(found: Erasure) -> str:
    moment = time.strftime("%Y-%m-%d %H:%M", time.localtime(max(found.before or 0, 0)))
    if _is_empty(found) and not found.done:
        return "\n".join([f"Nothing from before {moment} is left to prune.", *found.consequences])
    what = f"{_count(found.matches, 'text')} of {_count(found.tasks, 'finished task')}{_rooms(found)}"
    size = f"{found.size / 1e6:,.1f} MB" if found.size >= 100_000 else f"{found.size / 1e3:,.1f} kB"
    if found.done:
        return f"Pruned {what}, and {size} in all. Backups were left alone."
    head = f"From before {moment}, this would remove {what}, and {_count(len(found.files), 'file')}: {size}."
    return "\n".join([head, *_files(found), *found.consequences])


def _messages(found: Erasure, noun: str) -> list[str]:
    by_room: dict[str, list[str]] = {}
    for each in found.messages:
        by_room.setdefault(each.room, []).append(each.id)
    lines = []
    for room, ids in by_room.items():
        more = len(ids) - MESSAGES_SHOWN
        listed = ", ".join(ids[:MESSAGES_SHOWN]) + (
            f" and {more:,} more, which --json lists" if more > 0 else ""
        )
        lines.append(f"In {room}, these {noun} {'have changed' if found.done else 'change'}: {listed}.")
    return lines


def _attachments(found: Erasure) -> Iterator[str]:
    for file in found.attachments[:FILES_SHOWN]:
        messages = ", ".join(f"{each.id} of {each.room}" for each in file.messages[:MESSAGES_SHOWN])
        verb = "was" if found.done else "will be"
        yield f"{file.name}, attached to {messages or 'no message'}, {verb} deleted whole, with its copies."
    if (more := len(found.attachments) - FILES_SHOWN) > 0:
        yield f"--json lists {_count(more, 'more attached file')}."


def _files(found: Erasure) -> list[str]:
    more = len(found.files) - FILES_SHOWN
    rest = [f"  and {more:,} more, which --json lists"] if more > 0 else []
    return [*(f"  {path}" for path in found.files[:FILES_SHOWN]), *rest]


def _rooms(found: Erasure) -> str:
    return (
        f" ({'room' if len(found.rooms) == 1 else 'rooms'} {', '.join(found.rooms)})" if found.rooms else ""
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
