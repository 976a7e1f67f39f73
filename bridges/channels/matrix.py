"""The channel for Matrix, which uses the client-server API."""

import contextlib
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx
import orjson

from cosd.protocol.chats import Group, Heard, Post, Posted

from .base import TIMEOUT_SECONDS, Channel, ChannelError, LaterError, seconds

SYNC_SECONDS = 30
_ENCRYPTED = "m.room.encrypted"
_MESSAGES = {"types": ["m.room.message", _ENCRYPTED]}
_NOTHING = {"not_types": ["*"]}
_REPLY_QUOTE = re.compile(r"\A> (\* )?<@.*\n(>.*\n)*\n")
"""Older clients begin a reply with the message that it answers. Any other quotation is the person's own."""
_SERVER_ENCRYPTS = (
    "The homeserver encrypts every new private room, and cosd cannot read encrypted answers. Give the bot an "
    "account on a server that does not (in Synapse, see encryption_enabled_by_default_for_room_type)."
)


class _MatrixRefusalError(ChannelError):
    def __init__(self, status: int, body: dict[str, Any]) -> None:
        hint = " Give the channel a new access token." if status == 401 else ""
        super().__init__(f"Matrix answered {status} {body.get('errcode', '')}: {body.get('error', '')}{hint}")
        self.status = status
        self.code = body.get("errcode")


class _LostRoomError(ChannelError):
    cause = "group"


class Matrix(Channel):
    def __init__(self, settings: dict[str, str], folder: Path) -> None:
        super().__init__(settings, folder)
        self._http = httpx.Client(
            base_url=f"{settings['url'].rstrip('/')}/_matrix/client/v3",
            headers={"Authorization": f"Bearer {settings['access_token']}"},
            timeout=TIMEOUT_SECONDS + SYNC_SECONDS,
        )
        self._makes_plain_rooms = False
        """This bridge has seen the server make a room without encryption."""

    def identity(self) -> str:
        """No API tells whether a server encrypts new rooms, so an empty room is made and left again."""
        me = self._call("GET", "account", "whoami")["user_id"]
        if not self._makes_plain_rooms:
            room = self._call("POST", "createRoom", json={"preset": "private_chat"})["room_id"]
            try:
                self._refuse_if_encrypted(room)
            finally:
                self._call("POST", "rooms", room, "leave", json={})
                self._call("POST", "rooms", room, "forget", json={})
        return f"Logged in as {me}."

    def create(self, key: str, name: str, people: Sequence[str], again: bool) -> Group:
        """A second try finds the room by its alias, which can be taken only once.

        It spends none of the server's small allowance of new rooms and invitations on what is done.
        """
        wanted = {"name": name, "room_alias_name": f"cosd-{key}", "preset": "private_chat"}
        try:
            room = self.find(key, name) if again else None
            if not room:
                room = self._call("POST", "createRoom", json=wanted)["room_id"]
        except _MatrixRefusalError as refusal:
            if refusal.code != "M_ROOM_IN_USE" or not (room := self.find(key, name)):
                raise
        self._refuse_if_encrypted(room)
        return Group(room, tuple(person for person in people if not self._invite(room, person)))

    def find(self, key: str, name: str) -> str | None:
        alias = f"#cosd-{key}:{self._me.partition(':')[2]}"
        return self._call("GET", "directory", "room", alias, ignore=[404]).get("room_id")

    def post(self, group: str, post: Post, again: bool) -> Posted:
        """A server forgets transaction ids within a day or so, but the key also stands in the event."""
        if again:
            for event in self._events(group, 0):
                if event["sender"] == self._me and event["content"].get("cosd.key") == post.key:
                    return Posted(event["event_id"], _time(event))
        content: dict[str, Any] = {
            "msgtype": "m.notice" if post.note else "m.text",
            "body": "\n\n".join(filter(None, [post.text, post.without_buttons])),
            "m.mentions": {},  # or "@room" in the body would ping everyone
            "cosd.key": post.key,
        }
        if not post.note and self._is_encrypted(group):
            raise _LostRoomError("The room is encrypted, and cosd cannot read encrypted answers.")
        try:
            sent = self._call("PUT", "rooms", group, "send", "m.room.message", post.key, json=content)[
                "event_id"
            ]
        except _MatrixRefusalError as refusal:
            if refusal.status == 403 and self._membership(group, self._me) != "join":
                refusal.cause = "group"
            elif refusal.code == "M_TOO_LARGE":
                refusal.cause = "text"
            raise
        return Posted(sent, 0 if post.note else _time(self._call("GET", "rooms", group, "event", sent)))

    def history(self, group: str, since: float) -> Iterable[Heard]:
        """A room with only encrypted answers is an error, so that it is not taken for one with no answer."""
        events = list(self._events(group, since))
        heard = list(filter(None, (self._heard(group, event) for event in events)))
        if not heard and any(event["type"] == _ENCRYPTED for event in events):
            raise ChannelError("Someone wrote in the room, but cosd cannot read encrypted messages.")
        return heard

    def dissolve(self, group: str) -> None:
        if self._membership(group, self._me) != "join":
            return
        for member in self._call("GET", "rooms", group, "members")["chunk"]:
            if member["state_key"] != self._me and member["content"].get("membership") in ("join", "invite"):
                reason = {"user_id": member["state_key"], "reason": "This question is closed."}
                self._call("POST", "rooms", group, "kick", json=reason, ignore=[403])
        self._call("POST", "rooms", group, "leave", json={})

    def listen(self, connected: Callable[[], None], hear: Callable[[Heard], None]) -> None:
        since = self._sync({"rooms": []})["next_batch"]
        connected()
        while True:
            news = self._sync(
                {"timeline": _MESSAGES | {"limit": 50}}, since=since, timeout=SYNC_SECONDS * 1000
            )
            since = news["next_batch"]
            for room, happened in news.get("rooms", {}).get("join", {}).items():
                timeline = happened.get("timeline", {})
                events = timeline.get("events", [])
                if timeline.get("limited") and len(events) >= 50:
                    connected()
                for heard in filter(None, (self._heard(room, event) for event in events)):
                    hear(heard)
                for sender in {event["sender"] for event in events if event["type"] == _ENCRYPTED}:
                    self._say_it_is_unreadable(room, sender)

    def _say_it_is_unreadable(self, room: str, sender: str) -> None:
        """Each sender is told once in a room, so that no other bot is led into a loop."""
        key = hashlib.sha256(f"encrypted {room} {sender}".encode()).hexdigest()[:32]
        with contextlib.suppress(ChannelError):
            self.post(room, Post(key, "Not recorded: cosd cannot read encrypted messages.", note=True), True)

    def _is_encrypted(self, room: str) -> bool:
        return bool(self._call("GET", "rooms", room, "state", "m.room.encryption", ignore=[403, 404]))

    def _refuse_if_encrypted(self, new_room: str) -> None:
        if self._is_encrypted(new_room):
            raise ChannelError(_SERVER_ENCRYPTS)
        self._makes_plain_rooms = True

    @cached_property
    def _me(self) -> str:
        return str(self._call("GET", "account", "whoami")["user_id"])

    def _invite(self, room: str, person: str) -> bool:
        """Return whether the person is in. A server would invite an unknown user, hence the profile."""
        if person == self._me:
            raise ChannelError(f"{person} is the bot's own account. Give cosd an account apart from yours.")
        if self._membership(room, person) in ("join", "invite"):
            return True
        try:
            self._call("GET", "profile", person, ignore=[403], about_a_person=True)
            self._call("POST", "rooms", room, "invite", json={"user_id": person}, about_a_person=True)
        except _MatrixRefusalError:
            return False
        return True

    def _membership(self, room: str, person: str) -> str | None:
        state = self._call("GET", "rooms", room, "state", "m.room.member", person, ignore=[403, 404])
        return state.get("membership")

    def _events(self, room: str, since: float) -> Iterator[dict[str, Any]]:
        """Yield the room's messages, newest first."""
        query = {"dir": "b", "limit": 100, "filter": orjson.dumps(_MESSAGES).decode()}
        while True:
            page = self._call("GET", "rooms", room, "messages", params=query)
            for event in page["chunk"]:
                if _time(event) < since:
                    return
                yield event
            if "end" not in page:
                return
            query["from"] = page["end"]

    def _heard(self, room: str, event: dict[str, Any]) -> Heard | None:
        content = event.get("content", {})
        relation = content.get("m.relates_to") if isinstance(content.get("m.relates_to"), dict) else {}
        text = content.get("body")
        kind = content.get("msgtype")
        is_edit = relation.get("rel_type") == "m.replace"
        if (
            event["sender"] == self._me
            or is_edit
            or not isinstance(text, str)
            or kind not in ("m.text", "m.notice")
        ):
            return None
        # In a thread, `m.in_reply_to` names the latest message, and `event_id` the post at the root.
        reply = relation if relation.get("rel_type") == "m.thread" else relation.get("m.in_reply_to")
        reply_to = str(reply.get("event_id")) if isinstance(reply, dict) else None
        text = _REPLY_QUOTE.sub("", text) if reply_to else text
        return Heard(
            event["event_id"], room, event["sender"], text, _time(event), kind == "m.notice", reply_to
        )

    def _sync(self, of_rooms: dict[str, Any], **query: Any) -> dict[str, Any]:
        quiet = dict.fromkeys(("state", "ephemeral", "account_data"), _NOTHING)
        only = {"presence": _NOTHING, "account_data": _NOTHING, "room": quiet | of_rooms}
        return self._call("GET", "sync", params={"filter": orjson.dumps(only).decode(), **query})

    def _call(
        self,
        method: str,
        *path: str,
        ignore: Sequence[int] = (),
        about_a_person: bool = False,
        **request: Any,
    ) -> dict[str, Any]:
        """Return the answer's body. A status in `ignore` gives an empty body, and not an error."""
        try:
            response = self._http.request(method, "/".join(quote(part, safe="") for part in path), **request)
        except httpx.TransportError as error:
            raise LaterError(
                f"{self.settings['url']} cannot be reached: {error or type(error).__name__}."
            ) from None
        try:
            body: dict[str, Any] = response.json()
        except ValueError:
            body = {"error": "not JSON. Is this the homeserver's address?"}
        if response.status_code == 429:
            wait = response.headers.get("Retry-After") or body.get("retry_after_ms", 0) / 1000
            raise LaterError("Matrix's rate limit was reached.", seconds(wait, 5))
        # A 502 for another server's user says that that server is away, not ours.
        if response.is_server_error and not (about_a_person and "errcode" in body):
            raise LaterError(f"{self.settings['url']} answered {response.status_code}.")
        if response.status_code in ignore:
            return {}
        if not response.is_success or "error" in body:
            raise _MatrixRefusalError(response.status_code, body)
        return body


def _time(event: dict[str, Any]) -> float:
    return float(event["origin_server_ts"]) / 1000
