"""A stand-in for Slack's Web API and Socket Mode, with its documented limits and errors."""

import html
import json
import re

from .base import Room, StandIn

KINDS = {"conversations.create": "create", "chat.postMessage": "post", "conversations.history": "history"}


class SlackError(Exception):
    pass


def as_markup(typed):
    """Slack escapes three characters of what a person types, and links whatever looks like an address."""

    def link(found):
        if found["url"]:
            return f"<{found[0]}>"
        return f"<{'mailto:' if found['user'] else 'http://'}{found[0]}|{found[0]}>"

    addresses = r"(?P<url>https?://\S+)|(?P<user>[\w.]+@)?\w[\w.-]*\.(?:com|org|io|sh)\b(?:/\S*)?"
    return re.sub(addresses, link, html.escape(typed, False))


def need(condition, error):
    if not condition:
        raise SlackError(error)


class Slack(StandIn):
    alice, bob, mallory, ghost, bot = "UALICE", "UBOB", "UMALLORY", "UGHOST", "UBOT"
    env = {"SLACK_BOT_TOKEN": "xoxb-made-up", "SLACK_APP_TOKEN": "xapp-made-up"}

    @property
    def settings(self):
        return {"kind": "slack", "url": f"{self.url}/api/"}

    def kind_of(self, call):
        return KINDS.get(call.path.removeprefix("/api/"), "other")

    def rate_limit(self):
        return 429, {"Retry-After": "1"}, {"ok": False, "error": "ratelimited"}

    def message_id(self, at):
        return f"{at:.6f}"

    def serve(self, call):
        name = call.path.removeprefix("/api/").replace(".", "_").lower()
        token = self.env["SLACK_APP_TOKEN" if name == "apps_connections_open" else "SLACK_BOT_TOKEN"]
        try:
            need(call.headers["Authorization"] == f"Bearer {token}", "invalid_auth")
            with self.lock:
                return 200, {}, {"ok": True, **getattr(self, name)(**call.query, **call.body)}
        except SlackError as error:
            return 200, {}, {"ok": False, "error": str(error)}

    def go_silent(self):
        """The open connections carry nothing more, not even a pong, as when a router has forgotten them."""
        for socket in list(self.sockets):
            socket.protocol.send_frame = lambda frame: None

    def greet(self, socket):
        socket.send(json.dumps({"type": "hello"}))

    def deliver(self, group, message):
        self._envelope(
            "events_api", {"type": "event_callback", "event": self._shown(message) | {"channel": group}}
        )

    def edit(self, group, message, text):
        message.text = text
        change = {
            "type": "message",
            "subtype": "message_changed",
            "channel": group,
            "ts": f"{self.now():.6f}",
        }
        self._envelope("events_api", {"event": change | {"message": self._shown(message)}})

    def refresh(self):
        """Every few hours, Slack asks for a new connection."""
        self.push(lambda _: [json.dumps({"type": "disconnect", "reason": "refresh_requested"})])

    def press(self, group, person, post, label):
        message = next(each for each in self.rooms[group].messages if each.id == post)
        button = next(
            each for each in message.extra["blocks"][-1]["elements"] if each["text"]["text"] == label
        )
        action = {"value": button["value"], "action_ts": f"{self.now():.6f}"}
        where = {"channel": {"id": group}, "container": {"message_ts": post}}
        self._envelope(
            "interactive", {"type": "block_actions", "user": {"id": person}, "actions": [action], **where}
        )

    def pings(self, group):
        """What Slack would read as markup: the fallback text, and any block that is not plain."""
        posts = [each.extra for each in self.rooms[group].messages if each.sender == self.bot]
        return any("<!" in post["fallback"] or "mrkdwn" in json.dumps(post["blocks"]) for post in posts)

    # The Web API

    def auth_test(self):
        return {"user": "cosd", "team": "Tests", "user_id": self.bot, "bot_id": "BBOT"}

    def apps_connections_open(self, **_):
        return {"url": f"{self.socket_url}/link?ticket=made-up"}

    def conversations_create(self, name, is_private):
        need(len(name) <= 80, "invalid_name_maxlength")
        need(re.fullmatch("[a-z0-9_-]+", name), "invalid_name_specials")
        need(all(room.name != name for room in self.rooms.values()), "name_taken")
        assert is_private == "1"
        room = self.rooms[f"C{len(self.rooms)}"] = Room(f"C{len(self.rooms)}", name, {self.bot})
        return {"channel": {"id": room.id}}

    def conversations_settopic(self, channel, topic):
        self._room(channel).extra["topic"] = topic
        return {}

    def conversations_invite(self, channel, users, force):
        room, people = self._room(channel), users.split(",")
        need(len(people) <= 100, "too_many_users")
        real = {person for person in people if person != self.ghost}
        need(real, "user_not_found")
        need(real - room.members, "already_in_channel")
        room.members |= real
        return {}

    def conversations_members(self, channel, limit, cursor=""):
        return self._paged("members", sorted(self._room(channel).members), cursor)

    def conversations_list(self, types, limit, cursor=""):
        return self._paged("channels", [{"id": r.id, "name": r.name} for r in self.rooms.values()], cursor)

    def conversations_archive(self, channel):
        need(not self.rooms[channel].dissolved, "already_archived")
        self.rooms[channel].dissolved = True
        return {}

    def chat_postmessage(self, channel, text, blocks, metadata, **_):
        self._room(channel)
        sections = [block["text"]["text"] for block in blocks if block["type"] == "section"]
        buttons = [button for block in blocks for button in block.get("elements", ())]
        need(all(0 < len(section) <= 3000 for section in sections), "invalid_blocks")
        need(all(len(b["text"]["text"]) <= 75 and len(b["value"]) <= 2000 for b in buttons), "invalid_blocks")
        return {
            "ts": self.add(
                channel, self.bot, "".join(sections), blocks=blocks, metadata=metadata, fallback=text
            ).id
        }

    def conversations_history(self, channel, limit, include_all_metadata, oldest="0", cursor=""):
        need(oldest == "0" or float(oldest), "invalid_ts_oldest")
        messages = self.rooms[channel].messages
        tops = [each for each in reversed(messages) if each.parent is None and each.at > float(oldest)]
        shown = [
            self._shown(top) | {"reply_count": sum(m.parent == top.id for m in messages)} for top in tops
        ]
        return self._paged("messages", shown, cursor)

    def conversations_replies(self, channel, ts, limit, cursor=""):
        thread = [self._shown(each) for each in self.rooms[channel].messages if ts in (each.id, each.parent)]
        return self._paged("messages", thread, cursor)

    def _room(self, channel):
        need(channel in self.rooms, "channel_not_found")
        need(not self.rooms[channel].dissolved, "is_archived")
        return self.rooms[channel]

    def _paged(self, field, items, cursor):
        items, cursor = self.page(items, cursor)
        return {field: items, "response_metadata": {"next_cursor": cursor}}

    def _shown(self, message):
        shown = {
            "type": "message",
            "ts": message.id,
            "user": message.sender,
            "text": message.extra.get("markup") or as_markup(message.text),
            "blocks": message.extra.get("blocks", []),
        }
        own = {"bot_id": "BBOT", "metadata": message.extra["metadata"]} if message.sender == self.bot else {}
        return shown | own | ({"thread_ts": message.parent} if message.parent else {})

    def _envelope(self, kind, payload):
        self.push(lambda _: [json.dumps({"type": kind, "envelope_id": str(self.now()), "payload": payload})])
