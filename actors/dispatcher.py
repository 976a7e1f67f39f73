"""RoomDispatcher: knows which rooms exist, and makes one on the first write to it."""

from typing import Any

import msgspec

from ..protocol.errors import CosdError
from ..protocol.views import Place, Time
from ..rules.directory import Directory, DirectoryRules
from .actor import Request, Services
from .post import Forward, Mail
from .stream import StreamActor


class RoomDispatcher(StreamActor[Directory]):
    def __init__(self, address: str, services: Services) -> None:
        super().__init__(address, services, DirectoryRules())

    def read(self, state: Directory, request: Request, now: Time) -> Any:
        return list(self.services.index.used.copy().values())

    def answer(self, request: Request, result: bytes | CosdError) -> list[Mail]:
        if request.on_the_way and request.ticket is not None and isinstance(result, bytes):
            return [Forward(request.ticket, f"room/{msgspec.json.decode(result, type=Place).name}")]
        return request.answer(result)
