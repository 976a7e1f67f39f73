"""Names what this package must know of one agent program. `AgentQuirks` provides and explains it."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from cosd.bridges.acp.stdio.errors import RequestError

Request = Callable[..., Awaitable[Any]]
"""Sends a request, given as its method and its parameters, and returns the answer."""


class OptionQuirks(Protocol):
    def session_arguments(self) -> dict[str, Any]: ...

    def usual_mode(self, initial: str | None) -> str | None: ...

    def options_of_mode(self, mode: str) -> dict[str, str]: ...

    def refusal_in(self, error: RequestError) -> str | None: ...
