"""A stand-in for Feishu's API and long connection, with its documented limits and error codes."""

import itertools
import json
import re
import shlex
import sys
from pathlib import Path

from .base import Room, StandIn

TOKEN = "t-made-up"
RATE_LIMITS = [
    (400, 99991400, "request trigger frequency limit"),
    (400, 232019, "The request has been rate limited."),
    (429, 99991400, "request trigger frequency limit"),
    (400, 230020, "This operation triggers the frequency limit."),
    (400, 11232, "create message service trigger rate limit"),
]


class FeishuError(Exception):
    pass


def need(condition, code, message="invalid request"):
    if not condition:
        raise FeishuError(code, message)


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number, value):
    """Protobuf."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    return _varint(number << 3 | 2) + _varint(len(value)) + value


class Feishu(StandIn):
    alice, bob, mallory, ghost, bot = "ou_alice", "ou_bob", "ou_mallory", "ou_ghost", "cli_test"
    env = {"FEISHU_APP_SECRET": "secret-made-up"}

    def __init__(self):
        super().__init__()
        self.uuids, self.lacking_scope = {}, False
        self.rate_limits = itertools.cycle(RATE_LIMITS)

    @property
    def settings(self):
        return {"kind": "feishu", "app_id": self.bot, "url": self.url}

    def kind_of(self, call):
        kinds = {"POST /chats": "create", "POST /messages": "post", "GET /messages": "history"}
        return kinds.get(f"{call.method} {call.path.removeprefix('/open-apis/im/v1')}", "other")

    def rate_limit(self):
        status, code, message = next(self.rate_limits)
        return (
            status,
            {"x-ogw-ratelimit-reset": "1"} if code == 99991400 else {},
            {"code": code, "msg": message},
        )

    def message_id(self, at):
        return f"om_{at * 1000:.0f}"

    def serve(self, call):
        try:
            with self.lock:
                return 200, {}, {"code": 0, "msg": "ok", **self._route(call, call.body)}
        except FeishuError as error:
            return (
                200 if "/im/" not in call.path else 400,
                {},
                dict(zip(("code", "msg"), error.args, strict=True)),
            )

    def deliver(self, group, message):
        shown = self._shown(message)
        said = {"chat_id": group, "message_type": "text", "content": shown["body"]["content"]}
        sender = {"sender_id": {"open_id": message.sender}, "sender_type": "user"}
        self._event("im.message.receive_v1", {"sender": sender, "message": shown | said})

    def press(self, group, person, post, label):
        message = next(each for each in self.rooms[group].messages if each.id == post)
        button = next(each for each in message.extra["elements"] if each["text"]["content"] == label)
        where = {"open_message_id": post, "open_chat_id": group}
        action = {"tag": "button", "value": button["value"]}
        self._event(
            "card.action.trigger", {"operator": {"open_id": person}, "action": action, "context": where}
        )

    def pings(self, group):
        elements = (e for each in self.rooms[group].messages for e in each.extra.get("elements", ()))
        return any(element["text"]["tag"] != "plain_text" for element in elements)

    def _route(self, call, body):
        path, secret = call.path.removeprefix("/open-apis"), self.env["FEISHU_APP_SECRET"]
        if path == "/auth/v3/tenant_access_token/internal":
            need(body == {"app_id": self.bot, "app_secret": secret}, 10014, "app secret invalid")
            return {"tenant_access_token": TOKEN, "expire": 7200}
        if path == "/callback/ws/endpoint":
            need(
                body == {"AppID": self.bot, "AppSecret": secret},
                1000040345,
                "app_id or app_secret is invalid",
            )
            return {"data": {"URL": f"{self.socket_url}/ws?device_id=1&service_id=7"}}
        need(call.headers["Authorization"] == f"Bearer {TOKEN}", 99991663, "invalid access token")
        if path == "/bot/v3/info":
            return {"bot": {"app_name": "cosd"}}
        need(
            not self.lacking_scope,
            99991672,
            "Access denied. One of these scopes is required: [im:chat:create]",
        )
        kind, uuid = self.kind_of(call), call.query.get("uuid") or body.get("uuid")
        if (kind, uuid) in self.uuids:
            return {"data": self.uuids[kind, uuid]}
        data = self._im(call.method, path.removeprefix("/im/v1"), call.query, body)
        if uuid:
            need(len(uuid) <= 50, 230001)
            self.uuids[kind, uuid] = data
        return {"data": data}

    def _im(self, method, path, query, body):
        if (method, path) == ("POST", "/chats"):
            people = body.get("user_id_list", [])
            need(
                len(body["name"]) <= 60 and len(people) <= 50 and len(body.get("description", "")) <= 100,
                232001,
            )
            need(self.ghost not in people, 232043, "the request contains unavailable ids")
            room = self.rooms[f"oc_{len(self.rooms)}"] = Room(
                f"oc_{len(self.rooms)}", body["name"], set(people)
            )
            room.extra["description"] = body.get("description", "")
            return {"chat_id": room.id}
        if (method, path) == ("GET", "/chats"):
            rooms = (room for room in self.rooms.values() if not room.dissolved)
            return self._paged([{"chat_id": r.id, "name": r.name, **r.extra} for r in rooms], query, 100)
        if (method, path) == ("POST", "/messages"):
            self._room(body["receive_id"], 230002)
            need(body["msg_type"] == "interactive" and len(body["content"].encode()) <= 30_000, 230025)
            # A tenant's data loss prevention refuses e-mail addresses, and the service some words.
            need(not re.search(r"\w@\w+\.\w", body["content"]), 230028, "The messages do NOT pass the audit.")
            need("banned-word" not in body["content"], 230022, "The content contains sensitive information.")
            elements = json.loads(body["content"])["body"]["elements"]
            return self._shown(
                self.add(body["receive_id"], self.bot, elements[0]["text"]["content"], elements=elements)
            )
        if (method, path) == ("GET", "/messages"):
            group, _, top = query["container_id"].partition("/")
            need(query["container_id_type"] == ("thread" if top else "chat"), 230001)
            messages = self._room(group, 230002).messages
            tops = {each.parent for each in messages if each.extra.get("in_thread")}
            shown = [
                self._shown(each) | ({"thread_id": f"{group}/{each.id}"} if each.id in tops else {})
                for each in messages
                if (top in (each.id, each.parent) if top else not each.extra.get("in_thread"))
            ]
            return self._paged(shown, query, 50)
        room = self._room(re.fullmatch(r"/chats/(\w+)(/members)?", path)[1], 232009)
        if method == "DELETE":
            room.dissolved = True
            return {}
        need(query["succeed_type"] == "1" and len(body["id_list"]) <= 50, 232001)
        room.members |= set(body["id_list"]) - {self.ghost}
        return {
            "not_existed_id_list": [each for each in body["id_list"] if each == self.ghost],
            "invalid_id_list": [],
        }

    def _room(self, group, code):
        need(group in self.rooms, 232006, "chat_id is invalid")
        need(not self.rooms[group].dissolved, code, "the chat has been dissolved")
        return self.rooms[group]

    def _paged(self, items, query, most):
        need(0 < int(query["page_size"]) <= most, 99992402, "field validation failed")
        items, token = self.page(items, query.get("page_token"))
        return {"items": items, "has_more": bool(token), "page_token": token}

    def _shown(self, message):
        return {
            "message_id": message.id,
            "parent_id": message.parent or "",
            "create_time": f"{message.at * 1000:.0f}",
            "msg_type": "interactive" if message.sender == self.bot else "text",
            "sender": {"id": message.sender, "sender_type": "app" if message.sender == self.bot else "user"},
            "body": {"content": json.dumps({"text": message.text})},
            "deleted": False,
        }

    def _event(self, kind, event):
        at = self.now()
        header = {"event_id": f"e{at}", "event_type": kind, "create_time": f"{at * 1e6:.0f}", "token": ""}
        payload = json.dumps({"schema": "2.0", "header": header, "event": event})
        self.push(
            lambda socket: (
                [payload] if socket.request.path == "/plain" else self._frames(payload.encode(), at)
            )
        )

    def _frames(self, payload, at):
        """In two parts, which the client must put together."""
        for seq, part in enumerate((payload[:50], payload[50:])):
            headers = {"type": "event", "message_id": at, "trace_id": at, "sum": 2, "seq": seq}
            pairs = (
                _field(5, _field(1, k.encode()) + _field(2, str(v).encode())) for k, v in headers.items()
            )
            yield b"".join([_field(1, 0), _field(2, 0), _field(3, 7), _field(4, 1), *pairs, _field(8, part)])


class LarkCli(Feishu):
    """The same service, behind a stand-in for the program."""

    has_buttons = skips = False

    def __init__(self, tools):
        super().__init__()
        script = Path(__file__).with_name("lark_cli.py")
        line = shlex.join([sys.executable, "-I", str(script), self.url, self.socket_url, TOKEN])
        (tools / "lark-cli").write_text(f'#!/bin/sh\nexec {line} "$@"\n')
        (tools / "lark-cli").chmod(0o755)

    settings = {"kind": "lark-cli"}
