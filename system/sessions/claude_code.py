"""This module reads the sessions and permission rules of Claude Code and its desktop app.

It writes nothing.
"""

import contextlib
import os
import re
from pathlib import Path
from typing import Any

import msgspec
import orjson

from cosd.protocol.chief import NativeRules
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.sessions import ListedSession, SessionKind
from cosd.protocol.shapes import ShapeError
from cosd.protocol.values import Process
from cosd.system import documents, jsonc, macos
from cosd.system.git.repository import room_folder
from cosd.system.process import programs, tree

LIST_SECONDS = 10
START_SECONDS = 60
"""A background session is listed a little before its process starts."""
_PROJECT_CHARS = 200
"""Claude Code cuts the name of a project's folder at this length, and adds a hash."""
_ID = re.compile(r"\w[\w-]{0,99}")


def folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def stamp() -> tuple[Any, ...] | None:
    """Return a value that changes when a session begins, ends or changes status, or None if unreadable."""
    with contextlib.suppress(OSError):
        return tuple(
            sorted((each.name, each.stat().st_mtime_ns) for each in os.scandir(folder() / "sessions"))
        )
    return None


def listed() -> list[ListedSession]:
    """Return Claude Code's own list of sessions. An unreadable list raises, so it never passes for empty."""
    output = programs.run(["claude", "agents", "--json", "--all"], LIST_SECONDS)
    try:
        rows = orjson.loads(output)
        return [_from_list(row) for row in rows[:]]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CosdError(Code.FAILED, "`claude agents --json` printed no list of sessions.") from None


def desktop_sessions() -> tuple[dict[str, ListedSession], list[str]]:
    """Return the app's sessions by id, and the ids of those that are unreadable, as in mid-write."""
    base = macos.user_settings() if macos.IS_MACOS else _config_home()
    found = {}
    unread = []
    for path in (base / "Claude/claude-code-sessions").glob("*/*/local_*.json"):
        try:
            if _ID.fullmatch(path.stem):
                found[path.stem] = _from_desktop(path)
        except (OSError, ValueError):
            unread.append(path.stem)
    return found, unread


def permission_rules(cwd: str) -> NativeRules:
    """Return the deny and ask rules that Claude Code would follow in this folder."""
    managed = macos.SYSTEM_SETTINGS / "ClaudeCode" if macos.IS_MACOS else Path("/etc/claude-code")
    dropped_in = sorted(managed.glob("managed-settings.d/[!.]*.json"))
    paths = [managed / "managed-settings.json", *dropped_in, folder() / "settings.json"]
    if os.path.isabs(cwd) and "\0" not in cwd:
        for project in dict.fromkeys([cwd, room_folder(cwd)]):
            paths += [Path(project, ".claude", name) for name in ("settings.json", "settings.local.json")]
    found: dict[str, list[str]] = {"deny": [], "ask": []}
    for path in filter(os.path.exists, paths):
        try:
            permissions = (
                jsonc.parse(documents.read_text(path).strip() or "{}").value.get("permissions") or {}
            )
            for kind, rules in found.items():
                rules += msgspec.convert(permissions.get(kind) or [], list[str])
        except (OSError, ShapeError, AttributeError, msgspec.ValidationError) as error:
            return NativeRules(
                problem=f"The owner's rules in {path} cannot be read: {error}. Correct that file."
            )
    return NativeRules(tuple(found["deny"]), tuple(found["ask"]))


def deep_link(session: str) -> str:
    return f"claude://code/continue?session={session}"


def _from_list(row: dict[str, Any]) -> ListedSession:
    native = _text(row.get("sessionId"))
    background = row.get("kind") == "background"
    short = _text(row.get("id")) if background else ""
    if not _ID.fullmatch(short or native):
        raise ValueError
    at = _seconds(row.get("startedAt"))
    pid = row.get("pid")
    registered = _read(folder() / "sessions" / f"{pid}.json") if type(pid) is int else {}
    process = _process(pid, max(at, _seconds(registered.get("startedAt"))))
    kind = SessionKind.BACKGROUND if background else SessionKind.CLI
    return ListedSession(
        id=kind.id_for(short or native),
        kind=kind,
        native=native,
        title=_text(row.get("name")) or "claude",
        cwd=_text(row.get("cwd")),
        at=max(at, _seconds(registered.get("updatedAt"))),
        process=process,
        status=_status(row, is_running=process is not None),
        reason=_text(row.get("waitingFor")),
        inbox=_text(registered.get("messagingSocketPath")),
        transcript=_transcript(_text(row.get("cwd")), native),
    )


def _status(row: dict[str, Any], *, is_running: bool) -> Any:
    is_working = row.get("state") == "working"
    if not is_running:
        # A session has no pid just after its start.
        return "busy" if is_working and "pid" not in row else None
    status = row.get("status")
    if status in ("idle", "busy", "waiting"):
        return status
    return "busy" if status or is_working else "idle"


def _from_desktop(path: Path) -> ListedSession:
    data = orjson.loads(documents.to_text(path.read_bytes()))
    if not isinstance(data, dict):
        raise ValueError
    pulls = data.get("prs")
    pull = pulls[-1] if isinstance(pulls, list) and pulls and isinstance(pulls[-1], dict) else data
    last_turn = data.get("postTurnSummary")
    last_turn = last_turn if isinstance(last_turn, dict) else {}
    native = _text(data.get("cliSessionId"))
    cwd = _text(data.get("cwd"))
    number = pull.get("prNumber")
    blocked = last_turn.get("status_category") in ("blocked", "need_input", "failed")
    return ListedSession(
        id=path.stem,
        kind=SessionKind.DESKTOP,
        native=native,
        title=_text(data.get("title")) or "untitled",
        cwd=cwd,
        at=_seconds(data.get("lastActivityAt") or data.get("createdAt")),
        status="waiting" if blocked else None,
        reason=(_text(last_turn.get("needs_action")) or "blocked") if blocked else "",
        transcript=_transcript(cwd, native),
        summary=_text(last_turn.get("status_detail")),
        archived=data.get("isArchived") is True,
        branch=_text(data.get("branch")) or None,
        pr_number=number if type(number) is int else None,
        pr_state=_text(pull.get("prState") or pull.get("state")).lower() or None,
    )


def _process(pid: Any, since: float) -> Process | None:
    """Return a session's live process, unless the pid has since been given to a newer process."""
    process = tree.identify(pid) if type(pid) is int and pid > 0 else None
    if process is None or not tree.is_alive(process):
        return None
    if since and tree.began_at(process) >= since + START_SECONDS:
        return None
    return process


def _transcript(cwd: str, native: str) -> str:
    if not _ID.fullmatch(native):
        return ""
    projects = folder() / "projects"
    project = re.sub(r"[^A-Za-z0-9]", "-", cwd)
    if len(project) > _PROJECT_CHARS:
        return str(next(projects.glob(f"{project[:_PROJECT_CHARS]}-*/{native}.jsonl"), ""))
    return str(projects / project / f"{native}.jsonl")


def _config_home() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


def _read(path: Path) -> dict[str, Any]:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return dict(orjson.loads(path.read_bytes()))
    return {}


def _text(value: Any) -> str:
    return value[:4096] if isinstance(value, str) else ""


def _seconds(milliseconds: Any) -> float:
    with contextlib.suppress(ValueError, TypeError):
        return seconds if 0 < (seconds := float(milliseconds) / 1000) < 1e11 else 0
    return 0
