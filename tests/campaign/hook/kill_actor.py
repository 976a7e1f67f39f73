"""This runs inside the daemon, and kills an actor when the campaign asks for that on a socket.

The actor dies as it calls one of cosd's functions, part of the way through a message. An actor that gets too
few messages for that dies between two messages.
"""

import json
import socket
import sys
import threading

import pykka

ADDRESS = "\0campaign-kill-actor"
"""This abstract socket exists only in the wrapper's own network namespace."""
BUSY_SECONDS = 0.4


class KilledByTheCampaign(Exception):  # noqa: N818
    """Pykka gets this exception, and the actor dies of it."""


class _Unwinding(BaseException):
    """This passes the actor's own `except Exception`, which would turn the death into an error reply."""


class _Order:
    def __init__(self, victim, calls):
        self.victim, self.calls = victim, calls
        self.done, self.place = threading.Event(), ""

    def trace(self, frame, event, argument):
        # An exception in place of `__exit__` would keep a lock, which no real failure does.
        if frame.f_globals.get("__name__", "").startswith("cosd.") and frame.f_code.co_name != "__exit__":
            self.calls -= 1
            if self.calls == 0:
                self.place = frame.f_code.co_qualname
                raise _Unwinding


def install():
    run, handle = pykka.Actor._actor_loop, pykka.Actor._handle_receive
    orders, first_actor = {}, threading.Lock()

    def run_after_listening(actor):
        """The daemon forks before its first actor starts, and no earlier thread would survive that."""
        if first_actor.acquire(blocking=False):
            threading.Thread(target=_serve, args=[orders], daemon=True).start()
        run(actor)

    def handle_or_die(actor, message):
        order = orders.get(actor.actor_urn)
        if order is None:
            return handle(actor, message)
        try:
            if message is order:
                raise _Unwinding
            sys.settrace(order.trace)
            return handle(actor, message)
        except _Unwinding as unwinding:
            order.done.set()
            raise KilledByTheCampaign().with_traceback(unwinding.__traceback__) from None
        finally:
            sys.settrace(None)

    pykka.Actor._actor_loop, pykka.Actor._handle_receive = run_after_listening, handle_or_die


def _serve(orders):
    """Send the class of each running actor, read which one to kill, and say where it died."""
    with socket.create_server(ADDRESS, family=socket.AF_UNIX) as server:
        while True:
            with server.accept()[0] as connection, connection.makefile("rw") as stream:
                actors = pykka.ActorRegistry.get_all()
                print(json.dumps([each.actor_class.__name__ for each in actors]), file=stream, flush=True)
                if chosen := json.loads(stream.readline()):
                    order = _Order(actors[chosen["index"]], chosen["calls"])
                    orders[order.victim.actor_urn] = order
                    print(json.dumps(_carry_out(order)), file=stream, flush=True)


def _carry_out(order):
    """Return the function in which the actor died, "" if it was idle, or None if it had stopped by itself."""
    if not order.done.wait(BUSY_SECONDS):
        order.victim.actor_inbox.put(pykka._envelope.Envelope(order))
    order.victim.actor_stopped.wait()
    return order.place if order.done.is_set() else None
