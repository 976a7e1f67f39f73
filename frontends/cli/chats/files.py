"""These `cos chat` subcommands keep chats as files, for scripts.

They take their input from options or environment variables, and exit with 0 or 1.
"""

import contextlib
import functools
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import click
import msgspec
from msgspec.structs import replace

from cosd.frontends.cli.common.command import Invocation, command, note, print_json
from cosd.frontends.display import plain
from cosd.protocol import times
from cosd.protocol.chats import LOCAL, ChatList, ChatStatus, ChatView, Run
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Operation, R
from cosd.protocol.ops import chats as ops
from cosd.rules.names import one_line
from cosd.system.process import environment

FOLDER = os.path.join("workspace", "chats")
LOCK_SECONDS = 2
RUN_SECONDS = 90
"""`activate` and `timeout` wait this long for the channel. The daemon carries on after that."""

folder_option = click.option(
    "--dir", "folder", metavar="PATH", help=f"Use this folder of chat files. The default is {FOLDER}."
)


def _env_option(variable: str, *names: str, about: str) -> Callable[[Any], Any]:
    """Return an option that can also be set through an environment variable."""
    return click.option(*names, envvar=variable, help=f"{about} The variable {variable} also sets this.")


def _script_command(name: str | None = None) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command that takes `--dir`, and that reports any refusal as `ERROR: ...` with exit code 1."""

    def make(function: Callable[..., None]) -> click.Command:
        @functools.wraps(function)
        def run(cos: Invocation, folder: str | None, **parameters: Any) -> int:
            try:
                function(cos, os.path.realpath(folder or FOLDER), **parameters)
            except CosdError as error:
                if cos.as_json:
                    print_json({"error": error.as_json()})
                else:
                    note(f"ERROR: {error.message}")
                return 1
            return 0

        return command(name, in_room=False)(folder_option(run))

    return make


@_script_command()
@_env_option("CHAT_ID", "--id", "chat_id", about="Give the chat's id.")
@_env_option(
    "CHAT_EXPIRES_AT", "--expires-at", about="End the chat at this time, such as 2030-03-25T10:00:00Z."
)
@_env_option("CHAT_GROUP_NAME", "--group-name", "name", about="Name the group.")
@_env_option("CHAT_MEMBERS", "--members", about="List the people's ids, as a JSON array.")
@_env_option(
    "CHAT_CONTEXT", "--context", about="Store this JSON object in the file, for scripts that read it."
)
@_env_option("CHAT_TRIGGER_MODE", "--trigger-mode", about="Record the trigger mode: mention or always.")
@_env_option("CHAT_CHANNEL", "--channel", about="Use this channel.")
def create(cos: Invocation, folder: str, chat_id: str | None, **inputs: str | None) -> None:
    """Create a chat's file and group, without posting a question."""
    _require(
        CHAT_ID=chat_id,
        CHAT_EXPIRES_AT=inputs["expires_at"],
        CHAT_GROUP_NAME=inputs["name"],
        CHAT_MEMBERS=inputs["members"],
    )
    members = None
    with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        members = msgspec.json.decode((inputs["members"] or "").lstrip("\ufeff"), type=tuple[str, ...])
    if not members:
        raise CosdError(Code.INVALID, 'CHAT_MEMBERS must be a non-empty JSON array of ids, as ["ou_xxxxx"].')
    mode: Any = (inputs["trigger_mode"] or "").strip().lower() or None
    if mode not in (None, "mention", "always"):
        raise CosdError(Code.INVALID, "Invalid CHAT_TRIGGER_MODE. It must be mention or always.")
    context = (inputs["context"] or "{}").lstrip("\ufeff")
    op = ops.CreateChat(
        folder,
        chat_id or "",
        inputs["expires_at"] or "",
        inputs["name"] or "",
        members,
        context,
        mode,
        inputs["channel"],
    )
    _report_chat(cos, send(cos, op), f"OK: Chat {chat_id} created successfully")


@_script_command()
@click.argument("named", metavar="[ID]", required=False)
@_env_option("CHAT_ID", "--id", "chat_id", about="Give the chat's id.")
def query(cos: Invocation, folder: str, named: str | None, chat_id: str | None) -> None:
    """Print a chat's file, or a summary on a terminal."""
    _require(CHAT_ID=named or chat_id)
    chat = send(cos, ops.GetChat(named or chat_id or "", folder))
    _report_chat(cos, chat, "")
    if cos.as_json:
        return
    if sys.stdout.isatty():
        from cosd.frontends.display import chats, terminal

        terminal.console().print(chats.card(chat))
        return
    sys.stdout.buffer.write((chat.file or "").encode())


@_script_command("list")
@_env_option("CHAT_STATUS", "--status", about="List only pending, active, expired or failed chats.")
def list_(cos: Invocation, folder: str, status: str | None) -> None:
    """Print each chat's path, or a table on a terminal."""
    wanted = (status or "").strip().lower()
    if wanted not in ("", *ChatStatus):
        raise CosdError(
            Code.INVALID, f"Invalid CHAT_STATUS {wanted[:40]!r}. It must be one of: {', '.join(ChatStatus)}."
        )
    asked = ops.ListChats(folder, ChatStatus(wanted) if wanted else None)
    found = send(cos, asked)
    _warn_of_skipped(found)
    fileless = cos.client.call(replace(asked, folder=None)).chats
    if not (cos.as_json or sys.stdout.isatty()):
        sys.stdout.writelines(f"{chat.path}\n" for chat in found.chats)
        for chat in fileless:  # Scripts open each line of stdout as a file.
            note(
                f"WARN: Chat {chat.id} is {chat.status}, and has no file to list: "
                f"{plain.line(one_line(chat.question or chat.name))} (--json includes it)"
            )
        return
    from cosd.frontends.display import chats

    listed = found.chats + fileless
    cos.show(listed, lambda: chats.table(listed))


@_script_command()
@_env_option("CHAT_ID", "--id", "chat_id", about="Give the chat's id.")
@_env_option("CHAT_RESPONSE", "--response", "content", about="Give the text of the response.")
@_env_option("CHAT_RESPONDER", "--responder", about="Give the id of the person who responded.")
def response(
    cos: Invocation, folder: str, chat_id: str | None, content: str | None, responder: str | None
) -> None:
    """Record a chat's response. Only the first response counts."""
    _require(CHAT_ID=chat_id, CHAT_RESPONSE=content, CHAT_RESPONDER=responder)
    chat = send(cos, ops.Respond(chat_id or "", content or "", responder or "", folder))
    _report_chat(cos, chat, f"OK: Response recorded for chat {chat.id}")


@_script_command()
@click.argument("named", metavar="[ID]", required=False)
@_env_option("CHAT_ID", "--id", "chat_id", about="Give the chat's id.")
def close(cos: Invocation, folder: str, named: str | None, chat_id: str | None) -> None:
    """End a chat now. If it has no answer, its group is dissolved."""
    _require(CHAT_ID=named or chat_id)
    chat = send(cos, ops.CloseChat(named or chat_id or "", folder))
    _report_chat(cos, chat, f"OK: Chat {chat.id} closed")


_limit_option = _env_option(
    "CHAT_MAX_PER_RUN", "--max-per-run", "limit", about="Handle at most this many chats. The default is 10."
)


@_script_command()
@_limit_option
def activate(cos: Invocation, folder: str, limit: str | None) -> None:
    """Try once, now, to create the group of each pending chat."""
    most = int(_number("CHAT_MAX_PER_RUN", limit, 1) or 10)
    run = _await_channels(cos, folder, send(cos, ops.Activate(folder, most)))
    lines = [] if run.chats else ["INFO: No pending chats found"]
    for chat in run.chats:
        if chat.status is ChatStatus.ACTIVE:
            lines.append(f"OK: Chat {chat.id} activated (chatId={chat.group})")
        elif chat.status is ChatStatus.EXPIRED:
            lines.append(
                f"INFO: Chat {chat.id} expired at {times.written(chat.expires_at)}, and was not activated"
            )
        elif chat.status is ChatStatus.FAILED:
            note(f"WARN: Chat {chat.id} failed to activate, and is marked as failed: {chat.error}")
        else:
            why = chat.error or chat.reason or "Its channel is busy or offline."
            note(
                f"WARN: Chat {chat.id} is still pending, after "
                f"{plain.count(chat.attempts, 'failed attempt')}: {why}"
            )
    # The daemon may have activated a new file as soon as it saw it, so this covers all active chats.
    for chat in cos.client.call(ops.ListChats(folder, ChatStatus.ACTIVE)).chats:
        for warning in chat.warnings:
            note(f"WARN: {warning}")
    _report_run(cos, run, lines, most)


@_script_command()
@_limit_option
@_env_option(
    "CHAT_EXPIRED_RETENTION_HOURS",
    "--expired-retention-hours",
    "hours",
    about="Keep an expired chat's file for this many hours. The default is 1, unless configured.",
)
def timeout(cos: Invocation, folder: str, limit: str | None, hours: str | None) -> None:
    """Expire chats that are past their deadline, and remove old files."""
    most = int(_number("CHAT_MAX_PER_RUN", limit, 1) or 10)
    run = send(cos, ops.Expire(folder, most, _number("CHAT_EXPIRED_RETENTION_HOURS", hours, 0)))
    run = _await_channels(cos, folder, run)
    lines = []
    for chat in run.chats:
        if chat.dissolved and chat.channel == LOCAL:
            lines.append(f"INFO: Chat {chat.id} was on the channel local, so no group was dissolved")
        elif chat.dissolved:
            lines.append(f"OK: Dissolved group {chat.group or ''} for chat {chat.id}")
        elif chat.response:
            lines.append(f"INFO: Chat {chat.id} has a response, so its group is kept")
        elif chat.error or chat.busy:
            note(
                f"WARN: The group of chat {chat.id} is not dissolved yet. cosd will try again. "
                f"{chat.error or ''}"
            )
        lines.append(f"OK: Chat {chat.id} marked as expired")
    lines += [f"OK: Cleaned up {path}" for path in run.removed if not os.path.lexists(path)]
    nothing = "INFO: No expired chats found" if os.path.isdir(folder) else "INFO: No chats directory found"
    _report_run(cos, run, lines or [nothing], most)


@_script_command()
def cleanup(cos: Invocation, folder: str) -> None:
    """Remove temporary files and orphaned locks over a minute old."""
    run = cos.client.call(ops.CleanUp(folder))
    cos.tell(run, "\n".join(f"OK: Cleaned up {path}" for path in run.removed) or "INFO: Nothing to clean up")


COMMANDS = (create, query, list_, response, close, activate, timeout, cleanup)


def send(cos: Invocation, op: Operation[R], request_id: str | None = None) -> R:
    """Call an operation with this shell's environment. Retry briefly while another writer holds the lock."""
    op = replace(op, env=environment.for_member(os.environ))
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            return cos.client.call(op, request_id=request_id)
        except CosdError as refusal:
            if refusal.code != Code.BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _require(**variables: str | None) -> None:
    if missing := [name for name, value in variables.items() if not value]:
        raise CosdError(
            Code.INVALID, " ".join(f"{name} environment variable is required." for name in missing)
        )


def _number(variable: str, text: str | None, least: int) -> float | None:
    """Parse a variable, or return None for the default.

    A bad value only warns, so that a schedule goes on.
    """
    with contextlib.suppress(ValueError):
        if text is None or least <= float(text) <= 1e6:
            return float(text) if text else None
    note(f"WARN: Invalid {variable} {text!r}, falling back to the default")
    return None


def _await_channels(cos: Invocation, folder: str, run: Run) -> Run:
    """Wait for the channels' jobs, and return the run with the latest state of each chat."""
    chats = []
    deadline = time.monotonic() + RUN_SECONDS
    for chat in run.chats:
        latest = chat
        if chat.busy:
            with contextlib.suppress(CosdError):
                left = deadline - time.monotonic()
                latest = cos.client.until(
                    ops.GetChat(chat.id, folder), lambda now: not now.busy, max(left, 0.1)
                )
        chats.append(latest)
    return replace(run, chats=tuple(chats))


def _report_run(cos: Invocation, run: Run, lines: list[str], most: int) -> None:
    _warn_of_skipped(run)
    if run.more:
        lines = [*lines, f"INFO: Reached max processing limit ({most}), so the rest wait for the next run"]
    cos.tell(run, "\n".join(lines))


def _warn_of_skipped(found: ChatList | Run) -> None:
    for each in found.skipped:
        note(
            f"WARN: Skipping corrupted file: {each.path}\nWARN: {os.path.basename(each.path)}: {each.problem}"
        )


def _report_chat(cos: Invocation, chat: ChatView, line: str) -> None:
    for warning in chat.warnings:
        note(f"WARN: {warning}")
    cos.tell(chat, line)
