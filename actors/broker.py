"""HelpBroker: carries help threads between rooms, and flags those that are overdue."""

from typing import Any

from ..rules import threads
from ..rules.stream import Context
from .actor import Request, Services
from .stream import StreamActor


class HelpBroker(StreamActor[threads.Broker]):
    def __init__(self, address: str, services: Services) -> None:
        super().__init__(address, services, threads.BrokerRules())

    def read(self, state: threads.Broker, request: Request, context: Context) -> Any:
        return list(threads.views(state))
