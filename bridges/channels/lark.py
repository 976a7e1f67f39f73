"""The base of the two channels for Feishu and Lark, which reach the same API by the SDK or by lark-cli."""

import contextlib
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from cosd.protocol.chats import Heard, Post, Posted, RefusalCause

from .base import Channel, ChannelError, LaterError

MESSAGE_EVENT = "im.message.receive_v1"
RATE_LIMITS = (99991400, 230020, 232019, 11232)
"""These are the limits of an API, of the messages in a group, of changes to groups, and of a tenant."""
_BEING_SENT = 230049
_GONE = (232009, 232006)
_CAUSES: dict[int, RefusalCause] = {
    230022: "text",  # It holds sensitive information.
    230025: "text",  # It is too long.
    230028: "text",  # The tenant's data loss prevention found a phone number, an e-mail address or the like.
    230099: "text",  # No card could be made of it.
    230002: "group",
    **dict.fromkeys(_GONE, "group"),
}
_HINTS = {
    99991672: "Add the scope that it names, and publish a new version of the app.",
    232043: "Make the app available to these people.",
    230002: "The bot is no longer in the group.",
    10003: "Check the app's id.",
    10014: "Check the app's secret.",
}

Json = dict[str, Any]


class RefusalError(ChannelError):
    def __init__(self, code: int, message: str) -> None:
        super().__init__(f"Feishu answered {code}: {message.rstrip('.')}. {_HINTS.get(code, '')}".rstrip())
        self.code = code
        self.cause = _CAUSES.get(code)


def refusal(code: int, message: str, wait: float = 1) -> ChannelError:
    """Return the error for a code. A rate limit is temporary, although the SDK treats it as permanent."""
    if code in RATE_LIMITS:
        return LaterError("Feishu's rate limit was reached.", wait)
    if code == _BEING_SENT:
        return LaterError("Feishu is still sending an earlier try of this message.", wait)
    return RefusalError(code, message)


class Lark(Channel):
    has_buttons: bool

    @abstractmethod
    def call(self, method: str, path: str, query: Json | None = None, body: Json | None = None) -> Json:
        """Return the whole answer to a call under /open-apis."""

    def identity(self) -> str:
        return f"Logged in as {self.call('GET', '/bot/v3/info').get('bot', {}).get('app_name', 'a bot')}."

    def post(self, group: str, post: Post, again: bool) -> Posted:
        """A uuid lasts an hour. After that, only a group's first post can be recognized in its history."""
        if again and post.first:
            for item in self._messages(group):
                if item["sender"].get("sender_type") == "app":
                    return _posted(item)
        # A text message would read <at> as a ping; a card's plain text does not.
        text = post.text if self.has_buttons else "\n\n".join(filter(None, [post.text, post.without_buttons]))
        elements: list[Json] = [{"tag": "div", "text": {"tag": "plain_text", "content": text}}]
        buttons = post.buttons if self.has_buttons else {}
        for value, label in buttons.items():
            button = {
                "tag": "button",
                "text": {"tag": "plain_text", "content": label},
                "value": {"cosd": value},
            }
            elements.append(button | {"behaviors": [{"type": "callback", "value": {"cosd": value}}]})
        card = orjson.dumps({"schema": "2.0", "body": {"elements": elements}}).decode()
        body = {"receive_id": group, "msg_type": "interactive", "content": card, "uuid": post.key}
        return _posted(self.call("POST", "/im/v1/messages", {"receive_id_type": "chat_id"}, body)["data"])

    def history(self, group: str, since: float) -> Iterable[Heard]:
        """Bots are left out, as they are from the live events. A group's history lacks its threads."""
        items = {item["message_id"]: item for item in self._messages(group)}
        for thread in {item["thread_id"] for item in items.values() if item.get("thread_id")}:
            items |= {item["message_id"]: item for item in self._messages(thread, "thread")}
        for item in items.values():
            at = _time(item["create_time"])
            parent = item.get("parent_id") or None
            if item["sender"].get("sender_type") == "user" and at >= since and not item.get("deleted"):
                text = _text(item.get("msg_type"), item["body"]["content"])
                yield Heard(item["message_id"], group, item["sender"]["id"], text, at, reply_to=parent)

    def dissolve(self, group: str) -> None:
        if not re.fullmatch(r"[\w-]+", group):  # it may come from a file, and goes into a path
            raise ChannelError(f"{group[:80]!r} is no group's id.")
        try:
            self.call("DELETE", f"/im/v1/chats/{group}")
        except RefusalError as error:
            if error.code not in _GONE:
                raise

    def pages(self, path: str, query: Json) -> Iterator[Json]:
        while True:
            page = self.call("GET", path, query).get("data") or {}
            yield from page.get("items") or ()
            if not page.get("has_more"):
                return
            query = query | {"page_token": page["page_token"]}

    def _messages(self, container: str, kind: str = "chat") -> Iterator[Json]:
        query = {"container_id_type": kind, "container_id": container, "sort_type": "ByCreateTimeAsc"}
        return self.pages("/im/v1/messages", query | {"page_size": 50})


def heard_in(event: Json) -> Heard:
    message = event["message"]
    sender = event["sender"]
    return Heard(
        message["message_id"],
        message["chat_id"],
        sender["sender_id"]["open_id"],
        _text(message.get("message_type"), message["content"]),
        _time(message["create_time"]),
        sender.get("sender_type", "user") != "user",
        message.get("parent_id") or None,
    )


def pressed_in(header: Json, event: Json) -> Heard:
    where = event["context"]
    value = str((event["action"].get("value") or {}).get("cosd", ""))
    at = _time(header["create_time"])
    who = event["operator"]["open_id"]
    return Heard(header["event_id"], where["open_chat_id"], who, value, at, reply_to=where["open_message_id"])


def _posted(item: Json) -> Posted:
    return Posted(item["message_id"], _time(item["create_time"]))


def _time(digits: str | int) -> float:
    """Convert to seconds. The service gives milliseconds, except in a callback, which has microseconds."""
    return int(digits) / (1e6 if int(digits) > 1e14 else 1e3)


def _text(kind: str | None, content: str) -> str:
    """Return a message's text, which is empty for a picture, a sticker and the like."""
    text = ""
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
        parsed = orjson.loads(content)
        if kind == "text":
            text = parsed["text"]
        elif kind == "post":
            text = "\n".join("".join(piece.get("text", "") for piece in line) for line in parsed["content"])
    return re.sub(r"@_user_[0-9]+\s?", "", text)
