"""A connection that speaks the protocol in plain JSON frames, with none of cosd's own client code."""

import collections
import json
import os
import uuid

import zmq

from .world import WAIT_SECONDS


class RawConnection:
    def __init__(self, path):
        self.socket = zmq.Context.instance().socket(zmq.DEALER)
        self.socket.linger, self.socket.rcvtimeo = 0, WAIT_SECONDS * 1000
        self.socket.connect(f"ipc://{path}")
        self.pushes = collections.deque()
        """Holds the pushes that arrived ahead of a reply."""

    def exchange(self, frame):
        """Send a request, and return its whole reply."""
        self.socket.send_json(frame)
        while "push" in (received := json.loads(self.socket.recv())):
            self.pushes.append(received)
        return received

    def request(self, op, args=None, **envelope):
        frame = {"v": 1, "id": str(uuid.uuid4()), "op": op, "args": args or {}, "pid": os.getpid()}
        return self.exchange(frame | envelope)

    def call(self, op, args=None, **envelope):
        reply = self.request(op, args, **envelope)
        assert "error" not in reply, reply
        return reply["result"]

    def refusal(self, op, args=None, **envelope):
        reply = self.request(op, args, **envelope)
        assert "error" in reply, reply
        return reply["error"]

    def push(self):
        return self.pushes.popleft() if self.pushes else self.socket.recv_json()

    def orders(self, having):
        """Return the next orders that have this field, and pass over the pushes before them."""
        while having not in (orders := self.push().get("orders", {})):
            pass
        return orders

    def close(self):
        self.socket.close()
