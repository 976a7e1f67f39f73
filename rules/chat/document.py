"""Reads the facts from a chat's JSON file, and writes facts into it without losing its other content."""

import json
import re
from typing import Any

from cosd.protocol import limits, times
from cosd.protocol.chats import ChatStatus, Facts, Response
from cosd.protocol.shapes import ShapeError

KEYS = (
    "id status chatId createdAt activatedAt expiresAt expiredAt createGroup context triggerMode response "
    "activationAttempts lastActivationError failedAt"
).split()
_SPELLINGS = {key.lower(): key for key in [*KEYS, "name", "members", "content", "responder", "repliedAt"]}

Table = dict[str, Any]


def load(text: str) -> Table:
    try:
        table = json.loads(text)
    except json.JSONDecodeError as error:
        raise ShapeError(f"it is not valid JSON: {error.msg} at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise ShapeError("it is nested too deeply, or has a number that is too long") from None
    if not isinstance(table, dict):
        raise ShapeError("it is not a JSON object")
    if _depth(table) > limits.REQUEST_DEPTH:
        raise ShapeError(f"it is nested more than {limits.REQUEST_DEPTH} levels deep")
    return table


def read(text: str) -> Facts:
    return _facts(_respelled(load(text)))


def render(text: str, chat_id: str, facts: Facts) -> str:
    """Return the file's text with these facts in it.

    `text` is the present file, or a template. A value that has not changed keeps its spelling.
    """
    old = _respelled(load(text))
    was = _fields(_facts(old)) if "status" in old else {}
    now = _fields(facts)
    table = {"id": chat_id, "context": {}} | old
    for key, value in now.items():
        if key not in old or was.get(key) != value:
            table[key] = _table(old, key) | value if isinstance(value, dict) else value
    ordered = {key: table[key] for key in KEYS if key in table} | table
    # JSON can spell half of a surrogate pair and UTF-8 cannot, so such a character stays escaped.
    return json.dumps(ordered, indent=2, ensure_ascii=False).encode(errors="backslashreplace").decode() + "\n"


def _facts(table: Table) -> Facts:
    status = str(table.get("status")).strip().lower()
    deadline = table.get("expiresAt")
    if status not in list(ChatStatus):
        raise ShapeError(f"its status must be one of {', '.join(ChatStatus)}")
    expires_at = times.moment(deadline)
    if expires_at is None:
        raise ShapeError(
            f"its expiresAt, {ascii(deadline)[:60]}, is not a real date and time with a zone; "
            "write it in UTC Z-suffix format, as 2030-03-25T10:00:00Z"
        )
    group = _table(table, "createGroup")
    response = _table(table, "response")
    members = group.get("members")
    attempts = re.fullmatch(r"([0-9]{1,3})(\.0)?", str(table.get("activationAttempts")).strip())
    content = _text(response.get("content"))
    if table.get("response") and not content:
        raise ShapeError("its response must be null, or an object with a text in content")
    answer = None
    if content:
        answer = Response(
            content, _text(response.get("responder")) or "", times.moment(response.get("repliedAt"))
        )
    return Facts(
        status=ChatStatus(status),
        name=_text(group.get("name")) or "",
        people=tuple(_text(each) or "" for each in members) if isinstance(members, list) else (),
        expires_at=expires_at,
        created_at=times.moment(table.get("createdAt")),
        group=_text(table.get("chatId")),
        activated_at=times.moment(table.get("activatedAt")),
        expired_at=times.moment(table.get("expiredAt")),
        response=answer,
        attempts=int(attempts[1]) if attempts else 0,
        error=_text(table.get("lastActivationError")),
        failed_at=times.moment(table.get("failedAt")),
    )


def _fields(facts: Facts) -> Table:
    def written(moment: float | None) -> str | None:
        return None if moment is None else times.written(moment)

    response = None
    if said := facts.response:
        response = {"content": said.content, "responder": said.responder, "repliedAt": written(said.at)}
    return {
        "status": facts.status.value,
        "chatId": facts.group,
        "createdAt": written(facts.created_at),
        "activatedAt": written(facts.activated_at),
        "expiresAt": written(facts.expires_at),
        "expiredAt": written(facts.expired_at),
        "createGroup": {"name": facts.name, "members": list(facts.people)},
        "response": response,
        "activationAttempts": facts.attempts,
        "lastActivationError": facts.error,
        "failedAt": written(facts.failed_at),
    }


def _respelled(table: Table) -> Table:
    """Correct the letter case of known keys, unless the table also has the key in its proper case."""
    known = {key: _SPELLINGS.get(key.lower(), key) for key in table}
    return {key if known[key] in table else known[key]: value for key, value in table.items()}


def _table(table: Table, key: str) -> Table:
    return _respelled(table[key]) if isinstance(table.get(key), dict) else {}


def _text(value: Any) -> str | None:
    return (str(value).encode(errors="replace").decode() or None) if type(value) in (str, int) else None


def _depth(table: Table) -> int:
    depth = 0
    level = list[Any]([table])
    while level:
        inside = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        depth = depth + 1
        level = [item for item in inside if isinstance(item, dict | list)]
    return depth
