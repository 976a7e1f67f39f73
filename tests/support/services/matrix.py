"""A real Synapse on loopback. cosd reaches it through a relay, in which tests set their traps."""

import contextlib
import hashlib
import hmac
import json
import os
import socket
import subprocess
from urllib.parse import quote

import httpx

from support.install_synapse import FOLDER
from support.world import eventually

from .base import Service

SECRET = "test-only"


@contextlib.contextmanager
def synapse(folder, **more):
    """Its address. It federates with nobody, and trusts no key server."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    fast = {"per_second": 1000, "burst_count": 1000}
    settings = {
        "server_name": "localhost",
        "report_stats": False,
        "trusted_key_servers": [],
        "federation_domain_whitelist": [],
        "send_federation": False,
        "enable_media_repo": False,
        "signing_key_path": "signing.key",
        "registration_shared_secret": SECRET,
        "macaroon_secret_key": SECRET,
        "bcrypt_rounds": 4,
        "database": {"name": "sqlite3", "args": {"database": ":memory:"}},
        "listeners": [
            {
                "port": port,
                "bind_addresses": ["127.0.0.1"],
                "type": "http",
                "resources": [{"names": ["client"]}],
            }
        ],
        "rc_message": fast,
        "rc_room_creation": fast,
        "rc_joins": {"local": fast},
        "rc_invites": {"per_room": fast, "per_user": fast, "per_issuer": fast},
    }
    (folder / "hs.yaml").write_text(json.dumps(settings | more))
    (folder / "signing.key").write_text(f"ed25519 a_test {'A' * 43}\n")
    program = FOLDER / "bin/synapse_homeserver"
    assert program.exists(), f"{program} is missing. Run `bin/test --all`."
    url, env = f"http://127.0.0.1:{port}", {"HOME": str(folder)}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([program, "-c", "hs.yaml"], cwd=folder, env=env, stdout=log, stderr=log) as server,
    ):

        def is_up():
            assert server.poll() is None, (folder / "log").read_text()
            with contextlib.suppress(httpx.TransportError):
                return httpx.get(f"{url}/health", trust_env=False).is_success

        try:
            eventually(is_up, "Synapse", timeout=120)
            yield url
        finally:
            server.kill()


class Matrix(Service):
    def __init__(self, homeserver):
        super().__init__()
        self._server = self._closing.enter_context(
            httpx.Client(base_url=homeserver, timeout=60, trust_env=False)
        )
        self._tokens, self._listening = {}, False
        tag = os.urandom(4).hex()
        self.bot, self.alice, self.bob, self.mallory = (
            self._register(f"{name}-{tag}") for name in ("bot", "alice", "bob", "mallory")
        )
        self.ghost = "@ghost:localhost"
        self.env = {"MATRIX_ACCESS_TOKEN": self._tokens[self.bot]}
        self.settings = {"kind": "matrix", "url": self.url}

    def kind_of(self, call):
        kinds = {"/createRoom": "create", "/send/": "post", "/messages": "history"}
        return next((kind for part, kind in kinds.items() if part in call.path), "other")

    def rate_limit(self):
        return 429, {}, {"errcode": "M_LIMIT_EXCEEDED", "retry_after_ms": 1000}

    def serve(self, call):
        self._listening |= "since" in call.query
        with contextlib.suppress(httpx.TransportError, RuntimeError):
            headers = {"Authorization": call.headers["Authorization"]}
            answer = self._server.request(call.method, call.target, content=call.data, headers=headers)
            return answer.status_code, {}, answer.json()
        return None

    def is_heard(self):
        return self._listening

    def drop_sockets(self):
        """It has none: a sync that ends while it is offline is lost."""

    def groups(self):
        joined = self._as(self.bot, "GET", "joined_rooms")["joined_rooms"]
        if "create" in self.calls and not joined:
            return list(
                self._as(self.bot, "GET", "sync", params={"filter": _WITH_LEFT})
                .get("rooms", {})
                .get("leave", ())
            )
        return joined

    def posts(self, group):
        return [(event["event_id"], event["content"]["body"]) for event in self._own(group)]

    def pings(self, group):
        return any(event["content"].get("m.mentions") != {} for event in self._own(group))

    def is_dissolved(self, group):
        if group in self._as(self.bot, "GET", "joined_rooms")["joined_rooms"]:
            return False
        members = self._as(self.bot, "GET", f"rooms/{quote(group)}/members")["chunk"]
        return all(member["content"]["membership"] == "leave" for member in members)

    def write(self, group, person, text, reply_to=None):
        content = {"msgtype": "m.text", "body": text}
        if reply_to:
            content |= {
                "body": f"> <{self.bot}> quoted\n\n{text}",
                "m.relates_to": {"m.in_reply_to": {"event_id": reply_to}},
            }
        return self.send(group, person, content)

    def write_in_thread(self, group, person, text, root, latest):
        """For clients that know no threads, the message also replies to the thread's latest message."""
        thread = {"rel_type": "m.thread", "event_id": root, "is_falling_back": True}
        relation = thread | {"m.in_reply_to": {"event_id": latest}}
        return self.send(group, person, {"msgtype": "m.text", "body": text, "m.relates_to": relation})

    def send(self, group, person, content, kind="m.room.message"):
        room = f"rooms/{quote(group)}"
        if group not in self._as(person, "GET", "joined_rooms")["joined_rooms"]:
            if person == self.mallory:
                self._as(self.bot, "POST", f"{room}/invite", json={"user_id": person})
            self._as(person, "POST", f"{room}/join", json={})
        return self._as(person, "PUT", f"{room}/send/{kind}/{os.urandom(8).hex()}", json=content)["event_id"]

    def encrypt(self, group):
        state = f"rooms/{quote(group)}/state/m.room.encryption/"
        self._as(self.bot, "PUT", state, json={"algorithm": "m.megolm.v1.aes-sha2"})

    def rooms_of(self, person):
        """The rooms that the person is in, or is invited to."""
        rooms = self._as(person, "GET", "sync").get("rooms", {})
        return [*rooms.get("join", ()), *rooms.get("invite", ())]

    def _own(self, group):
        events = self._as(
            self.bot, "GET", f"rooms/{quote(group)}/messages", params={"dir": "f", "limit": 500}
        )["chunk"]
        return [
            event for event in events if event["type"] == "m.room.message" and event["sender"] == self.bot
        ]

    def _as(self, person, method, path, **request):
        headers = {"Authorization": f"Bearer {self._tokens[person]}"}
        answer = self._server.request(method, f"/_matrix/client/v3/{path}", headers=headers, **request)
        assert answer.is_success, answer.text
        return answer.json()

    def _register(self, name):
        nonce = self._server.get("/_synapse/admin/v1/register").json()["nonce"]
        mac = hmac.new(SECRET.encode(), f"{nonce}\0{name}\0pw\0notadmin".encode(), hashlib.sha1).hexdigest()
        wanted = {"nonce": nonce, "username": name, "password": "pw", "admin": False, "mac": mac}
        user = self._server.post("/_synapse/admin/v1/register", json=wanted).json()
        self._tokens[user["user_id"]] = user["access_token"]
        return user["user_id"]


_WITH_LEFT = json.dumps({"room": {"include_leave": True}})
