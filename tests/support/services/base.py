"""What every service has: an address on loopback, outages, and traps that hold a call."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.sync.server import serve

from support.world import WAIT_SECONDS, eventually


@dataclass
class Call:
    method: str
    target: str
    headers: dict
    data: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def body(self):
        return json.loads(self.data) if self.data.startswith(b"{") else dict(parse_qsl(self.data.decode()))


class Trap:
    """Holds the next call of one kind: before the service sees it, when it is then lost, or after."""

    def __init__(self, kind, when):
        self.kind, self.when = kind, when
        self.sprung, self.released = threading.Event(), threading.Event()

    def hold(self):
        self.sprung.set()
        self.released.wait(WAIT_SECONDS)

    def __enter__(self):
        assert self.sprung.wait(WAIT_SECONDS), f"No {self.kind} came"

    def __exit__(self, *exception):
        self.released.set()


class Service:
    """`alice` and `bob` are asked, `mallory` is a bystander, and `ghost` has no account."""

    has_buttons = False
    skips = True
    """A person who cannot be added does not keep the group from being made."""

    def __init__(self):
        self.online, self.traps, self.limited, self.calls = True, [], [], []
        self._closing = contextlib.ExitStack()
        self._http = self._closing.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), self._handler()))
        self._closing.callback(self._http.shutdown)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=[0.05], daemon=True).start()

    def trap(self, kind, when):
        self.traps.append(Trap(kind, when))
        return self.traps[-1]

    def close(self):
        self._closing.close()

    def group(self):
        (only,) = eventually(self.groups, "a group")
        return only

    def shows(self, group, words):
        """The id of the bot's latest post with these words, once there is one."""
        return eventually(lambda: [id_ for id_, text in self.posts(group) if words in text], repr(words))[-1]

    def count(self, group, words):
        return sum(words in text for _, text in self.posts(group))

    def _answer(self, call):
        kind = self.kind_of(call)
        self.calls.append(kind)
        if kind in self.limited:
            self.limited.remove(kind)
            return self.rate_limit()
        trap = self.traps.pop(0) if self.traps and self.traps[0].kind == kind else None
        if trap and trap.when == "before":
            return trap.hold()
        answer = self.serve(call)
        if trap:
            trap.hold()
        return answer

    def _handler(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                data = self.rfile.read(int(self.headers.get("content-length", 0)))
                call = Call(self.command, self.path, self.headers, data)
                answer = service._answer(call) if service.online else None
                with contextlib.suppress(ConnectionError):
                    if answer and service.online:
                        self.send_response(answer[0])
                        for name, value in {"Content-Type": "application/json", **answer[1]}.items():
                            self.send_header(name, value)
                        self.end_headers()
                        self.wfile.write(json.dumps(answer[2]).encode())

            do_GET = do_POST = do_PUT = do_DELETE = serve  # noqa: N815

            def log_message(self, *_):
                pass

        return Handler


@dataclass
class Message:
    id: str
    sender: str
    text: str
    at: float
    parent: str | None = None
    extra: dict = field(default_factory=dict)


@dataclass
class Room:
    id: str
    name: str
    members: set = field(default_factory=set)
    messages: list = field(default_factory=list)
    dissolved: bool = False
    extra: dict = field(default_factory=dict)


class StandIn(Service):
    """A hosted service in memory, with a websocket for its events.

    Its pages are short, to make clients page.
    """

    PAGE = 2
    has_buttons = True

    def __init__(self):
        super().__init__()
        self.rooms, self.sockets, self.acknowledged = {}, [], []
        self.lock, self._last = threading.RLock(), 0
        self._opening = set()
        """A client may know that such a socket is open before the socket's thread has put it in `sockets`."""
        server = serve(self._serve_socket, "127.0.0.1", 0, process_request=self._note_opening)
        self._closing.enter_context(server)
        self._closing.callback(self.drop_sockets)
        self.socket_url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}"
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def groups(self):
        return list(self.rooms)

    def posts(self, group):
        return [(each.id, each.text) for each in list(self.rooms[group].messages) if each.sender == self.bot]

    def is_dissolved(self, group):
        return self.rooms[group].dissolved

    def write(self, group, person, text, reply_to=None):
        message = self.add(group, person, text, reply_to)
        self.deliver(group, message)
        return message

    def add(self, group, sender, text, parent=None, **extra):
        with self.lock:
            at = self.now()
            self.rooms[group].messages.append(Message(self.message_id(at), sender, text, at, parent, extra))
            return self.rooms[group].messages[-1]

    def now(self):
        with self.lock:
            self._last = max(round(time.time(), 3), round(self._last + 0.001, 3))
            return self._last

    def page(self, items, cursor):
        start = int(cursor or 0)
        return items[start : start + self.PAGE], str(start + self.PAGE) if start + self.PAGE < len(
            items
        ) else ""

    def is_heard(self):
        return bool(self.sockets)

    def push(self, make_frames):
        eventually(lambda: all(each.state is State.CLOSED for each in self._opening.copy()), "a handshake")
        for socket in self.sockets[-1:]:
            with contextlib.suppress(ConnectionClosed):
                for frame in make_frames(socket):
                    socket.send(frame)

    def drop_sockets(self):
        for socket in list(self.sockets):
            socket.close_socket()

    def greet(self, socket):
        pass

    def _note_opening(self, socket, request):
        self._opening.add(socket)

    def _serve_socket(self, socket):
        with contextlib.suppress(ConnectionClosed):
            self.sockets.append(socket)
            self._opening.remove(socket)
            try:
                self.greet(socket)
                for frame in socket:
                    self.acknowledged.append(frame)
            finally:
                self.sockets.remove(socket)
