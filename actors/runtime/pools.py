"""Bounded pools of threads, which answer requests themselves and so outlive the actor that fills them."""

import queue
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from cosd.protocol.errors import CosdError

from .actor import Request
from .bus_queue import BusMessage

Work = Callable[[], bytes | CosdError]
"""Work returns an encoded result or an error, and raises nothing."""

_WorkKey = tuple[str, str | None]
"""The sender's address and the request's id. A request that is sent again joins the work under way."""


class WorkPools:
    def __init__(self, sizes: Mapping[str, int], send: Callable[[Sequence[BusMessage]], None]) -> None:
        self._sizes = sizes
        self._send = send
        self._queues = defaultdict[str, queue.SimpleQueue[tuple[_WorkKey, Work]]](queue.SimpleQueue)
        self._waiting: dict[_WorkKey, list[Request]] = {}
        self._unfinished = Counter[str]()
        self._threads = Counter[str]()
        self._lock = threading.Lock()

    def submit(self, pool: str, request: Request, work: Work) -> None:
        """Queue work. If no thread can be started for it, this raises, and nothing has been queued."""
        key = (request.caller.id, request.id)
        with self._lock:
            if key in self._waiting:
                self._waiting[key].append(request)
                return
            jobs = self._queues[pool]
            if self._threads[pool] < min(self._unfinished[pool] + 1, self._sizes[pool]):
                # These are daemon threads, since the daemon must be able to exit while a check still runs.
                threading.Thread(target=self._serve, args=[pool, jobs], name=pool, daemon=True).start()
                self._threads[pool] += 1
            self._waiting[key] = [request]
            self._unfinished[pool] += 1
            jobs.put((key, work))

    def tickets(self) -> list[int]:
        """Return the tickets of the requests that the pools have yet to answer."""
        with self._lock:
            waiting = [request for requests in self._waiting.values() for request in requests]
        return [request.ticket for request in waiting if request.ticket is not None]

    def _serve(self, pool: str, jobs: queue.SimpleQueue[tuple[_WorkKey, Work]]) -> None:
        while True:
            self._finish(pool, *jobs.get())

    def _finish(self, pool: str, key: _WorkKey, work: Work) -> None:
        result = work()
        with self._lock:
            self._unfinished[pool] -= 1
            self._send([reply for request in self._waiting.pop(key) for reply in request.answer(result)])
