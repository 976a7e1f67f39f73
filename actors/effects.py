"""Effects: slow work on this machine, in one bounded pool, so that no actor waits for it."""

import logging
import queue
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from ..protocol.errors import Code, CosdError
from ..protocol.ops.internal import End, Look, Spawn
from ..system import processes
from .actor import Actor, Request, Services, bug

log = logging.getLogger(__name__)

WORKERS = 8


class Effect(NamedTuple):
    run: Callable[[Services, Any], Any]
    again: Callable[[Services, Any], Any] | None = None
    """What to do if it may have run before a crash. With nothing here, it ends `uncertain`."""


def _look(services: Services, op: Look) -> bool:
    return not processes.wait_until(lambda: not processes.is_alive(op.process), op.patience)


def _end(services: Services, op: End) -> Any:
    return services.launcher.end(op)


EFFECTS: dict[type[Any], Effect] = {
    Spawn: Effect(
        lambda services, op: services.launcher.spawn(op, again=False),
        lambda services, op: services.launcher.spawn(op, again=True),
    ),
    Look: Effect(_look, _look),
    End: Effect(_end, _end),
}


class _Done(NamedTuple):
    key: tuple[str, str | None]
    result: bytes | CosdError


class Effects(Actor):
    def __init__(self, address: str, services: Services) -> None:
        super().__init__(address, services)
        self._jobs: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._waiting: dict[tuple[str, str | None], list[Request]] = {}
        self._workers = 0

    def receive(self, message: Request | _Done | None) -> None:
        if isinstance(message, _Done):
            for request in self._waiting.pop(message.key):
                self.services.post.send(request.answer(message.result))
        elif message:
            same = self._waiting.setdefault((message.caller.id, message.id), [])
            same.append(message)
            if len(same) == 1:
                self._jobs.put(message)
            if self._workers < min(len(self._waiting), WORKERS):
                self._workers += 1
                threading.Thread(target=self._work, name="effect", daemon=True).start()

    def _work(self) -> None:
        """Runs on a worker's thread."""
        while True:
            request = self._jobs.get()
            result: bytes | CosdError
            try:
                result = msgspec.json.encode(self._run(request))
            except CosdError as failure:
                log.warning("%s for %s: %s", request.op.spec.name, request.caller.id, failure)
                result = failure
            except Exception:
                result = CosdError(Code.FAILED, bug(self.services.home, request.op.spec.name).message)
            self.actor_ref.tell(_Done((request.caller.id, request.id), result))

    def _run(self, request: Request) -> Any:
        effect = EFFECTS[type(request.op)]
        run = effect.again if request.again else effect.run
        if run is None:
            raise CosdError(
                Code.UNCERTAIN, "The daemon stopped while this ran. Whether it finished is not known."
            )
        return run(self.services, request.op)
