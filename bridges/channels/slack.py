"""The channel for Slack, which uses the Web API through Slack's SDK, and Socket Mode for events."""

import contextlib
import html
import http.client
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson
import websocket
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from cosd.protocol.chats import Group, Heard, Post, Posted, RefusalCause

from .base import TIMEOUT_SECONDS, Channel, ChannelError, LaterError, seconds

SECTION_CHARS = 3000
PING_AFTER_SECONDS = 10.0
PONG_SECONDS = 10.0
_CAUSES: dict[str, RefusalCause] = {
    **dict.fromkeys(("invalid_blocks", "msg_too_long", "msg_blocks_too_long"), "text"),
    **dict.fromkeys(("is_archived", "channel_not_found", "not_in_channel"), "group"),
}
_OUTAGES = ("service_unavailable", "request_timeout", "internal_error", "fatal_error")
_MESSAGE_SUBTYPES = (None, "thread_broadcast", "file_share", "bot_message")
_NOT_ADDED = ("user_not_found", "cant_invite", "cant_invite_self", "user_is_restricted", "ura_max_channels")


class _SlackRefusalError(ChannelError):
    def __init__(self, body: dict[str, Any]) -> None:
        self.code = body.get("error")
        self.cause = _CAUSES.get(str(self.code))
        hint = ""
        if "needed" in body:
            hint += f" Give the app the scope {body['needed']}, and install it again."
        if "auth" in str(self.code) or "token" in str(self.code):
            hint += " Check its tokens."
        super().__init__(f"Slack answered {self.code}.{hint}")


class Slack(Channel):
    def __init__(self, settings: dict[str, str], folder: Path) -> None:
        super().__init__(settings, folder)
        # By default it repeats a call whose connection broke, which can post twice.
        self._web = WebClient(
            settings["bot_token"], f"{settings['url'].rstrip('/')}/", TIMEOUT_SECONDS, retry_handlers=[]
        )

    def identity(self) -> str:
        me = _call(self._web.auth_test)
        return f"Logged in as {me['user']} in {me['team']}."

    def create(self, key: str, name: str, people: Sequence[str], again: bool) -> Group:
        """There is no idempotency key, but a name can be taken only once."""
        try:
            created = _call(self._web.conversations_create, name=_slug(key, name), is_private=True)
            group = created["channel"]["id"]
        except _SlackRefusalError as refusal:
            if refusal.code != "name_taken" or not (group := self.find(key, name)):
                raise
        if not name.isascii():
            with contextlib.suppress(ChannelError):
                _call(self._web.conversations_setTopic, channel=group, topic=html.escape(name, quote=False))
        try:
            invited = _call(self._web.conversations_invite, channel=group, users=list(people), force=True)
            if len(people) == 1 and not invited.get("errors"):
                return Group(group)
        except _SlackRefusalError as refusal:
            if refusal.code not in ("already_in_channel", *_NOT_ADDED):
                raise
        inside = set(_pages(self._web.conversations_members, "members", channel=group))
        return Group(group, tuple(person for person in people if person not in inside))

    def find(self, key: str, name: str) -> str | None:
        listed = _pages(self._web.conversations_list, "channels", types="private_channel")
        return next((each["id"] for each in listed if each["name"].endswith(key)), None)

    def post(self, group: str, post: Post, again: bool) -> Posted:
        payload = {"key": post.key}
        if again:
            for message in self._messages(group, 0):
                if self._is_own(message) and message.get("metadata", {}).get("event_payload") == payload:
                    return Posted(message["ts"], float(message["ts"]))
        parts = (
            post.text[start : start + SECTION_CHARS] for start in range(0, len(post.text), SECTION_CHARS)
        )
        blocks: list[dict[str, Any]] = [{"type": "section", "text": _plain(part)} for part in parts]
        buttons = [
            {"type": "button", "action_id": f"cosd-{number}", "text": _plain(label[:75]), "value": value}
            for number, (value, label) in enumerate(post.buttons.items())
        ]
        if buttons:
            blocks.append({"type": "actions", "elements": buttons})
        sent = _call(
            self._web.chat_postMessage,
            channel=group,
            text=html.escape(post.text[:300], quote=False),
            blocks=blocks,
            metadata={"event_type": "cosd_post", "event_payload": payload},
            mrkdwn=False,
            unfurl_links=False,
            unfurl_media=False,
        )
        return Posted(sent["ts"], float(sent["ts"]))

    def history(self, group: str, since: float) -> Iterable[Heard]:
        for message in self._messages(group, since):
            thread = [message]
            if message.get("reply_count"):
                thread = list(
                    _pages(self._web.conversations_replies, "messages", channel=group, ts=message["ts"])
                )
            yield from filter(None, (self._heard(group, each) for each in thread))

    def dissolve(self, group: str) -> None:
        try:
            _call(self._web.conversations_archive, channel=group)
        except _SlackRefusalError as refusal:
            if refusal.code not in ("already_archived", "channel_not_found"):
                raise

    def listen(self, connected: Callable[[], None], hear: Callable[[Heard], None]) -> None:
        """The SDK's socket clients either miss a cut connection, or send pings and never check for a pong."""
        url = _call(self._web.apps_connections_open, app_token=self.settings["app_token"])["url"]
        try:
            with contextlib.closing(websocket.create_connection(url, timeout=TIMEOUT_SECONDS)) as socket:
                for envelope in _envelopes(socket):
                    if envelope.get("type") == "disconnect":
                        return
                    if envelope.get("type") == "hello":
                        connected()
                    if heard := self._in_payload(envelope.get("payload") or {}):
                        hear(heard)
                    if "envelope_id" in envelope:
                        socket.send(orjson.dumps({"envelope_id": envelope["envelope_id"]}))
        except (websocket.WebSocketException, OSError) as error:
            raise LaterError(f"The connection to Slack failed ({type(error).__name__}).") from None

    @cached_property
    def _me(self) -> dict[str, Any]:
        return _call(self._web.auth_test)

    def _is_own(self, message: dict[str, Any]) -> bool:
        return bool(
            message.get("user") == self._me["user_id"] or message.get("bot_id", "") == self._me.get("bot_id")
        )

    def _messages(self, group: str, since: float) -> Iterator[Any]:
        return _pages(
            self._web.conversations_history,
            "messages",
            channel=group,
            oldest=f"{since:.6f}" if since else None,  # it refuses a zero that has decimals
            include_all_metadata=True,
        )

    def _in_payload(self, payload: dict[str, Any]) -> Heard | None:
        if payload.get("type") == "block_actions":
            action = payload["actions"][0]
            group = payload["channel"]["id"]
            at = action["action_ts"]
            post = payload.get("container", {}).get("message_ts")
            return Heard(
                f"press {at}", group, payload["user"]["id"], action.get("value", ""), float(at), reply_to=post
            )
        event = payload.get("event", {})
        return self._heard(event["channel"], event) if event.get("type") == "message" else None

    def _heard(self, group: str, message: dict[str, Any]) -> Heard | None:
        if self._is_own(message) or message.get("subtype") not in _MESSAGE_SUBTYPES:
            return None
        text = message.get("text", "").replace(f"<@{self._me['user_id']}>", "")
        text = _as_typed(text, message.get("blocks") or [])
        sender = message.get("user") or message.get("bot_id", "")
        at = message["ts"]
        return Heard(at, group, sender, text, float(at), "bot_id" in message, message.get("thread_ts"))


def _envelopes(socket: websocket.WebSocket) -> Iterator[dict[str, Any]]:
    """Yield what Slack sends until it closes the connection. A quiet connection must answer a ping."""
    pinged = False
    while True:
        socket.settimeout(PONG_SECONDS if pinged else PING_AFTER_SECONDS)
        try:
            kind, data = socket.recv_data(control_frame=True)
        except websocket.WebSocketTimeoutException:
            if pinged:
                socket.close(timeout=0)
                raise LaterError("The connection to Slack went silent.") from None
            socket.ping()
            pinged = True
            continue
        pinged = False
        if kind == websocket.ABNF.OPCODE_CLOSE:
            return
        if kind == websocket.ABNF.OPCODE_TEXT:
            yield orjson.loads(data)


def _as_typed(markup: str, blocks: list[Any]) -> str:
    """Undo what Slack does to a person's text: it marks up links and mentions, and names each emoji."""
    emoji = dict(_emoji_in(blocks))
    text = re.sub(r":[\w+'-]+:(?::skin-tone-[2-6]:)?", lambda found: emoji.get(found[0], found[0]), markup)
    return html.unescape(re.sub(r"<([^<>|]+)(?:\|([^<>]*))?>", lambda found: _shown(*found.groups("")), text))


def _shown(target: str, label: str) -> str:
    """Return the text of `<target|label>`. The label of an automatic link is what was typed."""
    if target[0] in "@#":
        return target[0] + (label or target[1:])
    if target[0] == "!":
        return label or f"@{target[1:]}"
    is_automatic = (
        label == target or target.startswith("tel:") or label == target.partition(":")[2].lstrip("/")
    )
    if label and not is_automatic:
        return f"{label} ({target})"
    return label or target


def _emoji_in(elements: list[Any]) -> Iterator[tuple[str, str]]:
    """Yield the name and the characters of each standard emoji in a message's rich text."""
    for element in elements:
        yield from _emoji_in(element.get("elements") or [])
        if element.get("type") == "emoji" and element.get("unicode"):
            tone = f":skin-tone-{element['skin_tone']}:" if element.get("skin_tone") else ""
            characters = "".join(chr(int(point, 16)) for point in element["unicode"].split("-"))
            yield f":{element['name']}:{tone}", characters


def _slug(key: str, name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return f"{'-'.join(re.findall('[a-z0-9]+', letters))[: 79 - len(key)].rstrip('-') or 'cosd'}-{key}"


def _plain(text: str) -> dict[str, Any]:
    return {"type": "plain_text", "text": text, "emoji": False}


def _pages(method: Callable[..., Any], field: str, **arguments: Any) -> Iterator[Any]:
    cursor = None
    while cursor != "":
        page = _call(method, limit=200, cursor=cursor, **arguments)
        yield from page[field]
        cursor = page.get("response_metadata", {}).get("next_cursor", "")


def _call(method: Callable[..., Any], **arguments: Any) -> dict[str, Any]:
    try:
        return dict(method(**arguments).data)
    except SlackApiError as error:
        response = error.response
        body = response.data if isinstance(getattr(response, "data", None), dict) else {}
        if getattr(response, "status_code", 500) == 429:
            wait = {key.lower(): value for key, value in response.headers.items()}.get("retry-after")
            raise LaterError("Slack's rate limit was reached.", seconds(wait, 30)) from None
        if getattr(response, "status_code", 500) >= 500 or body.get("error") in _OUTAGES:
            raise LaterError("Slack is not available.") from None
        raise _SlackRefusalError(body) from None
    except (OSError, http.client.HTTPException) as error:
        raise LaterError(f"Slack cannot be reached: {error}.") from None
