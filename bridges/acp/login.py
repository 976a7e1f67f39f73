"""Follows whether a program is logged in, and chooses the method for `authenticate` if it needs that call.

The protocol does not say which methods need a person. A method may open a browser, or replace the login
that the owner has stored. So cosd picks only one that says that it uses what is there already.
"""

import asyncio
import contextlib
import re
from collections.abc import Mapping
from typing import Any

from cosd.bridges.common.output import bounded

from . import wire

VARIABLE = "ACP_AUTH_METHOD"
"""The owner names any other method in this variable."""
STATUS_SECONDS = 6
"""Claude's adapter checks the login in the background, and gives up in silence after 5 seconds."""

_USES_WHAT_IS_THERE = re.compile(r"\b(?:saved|stored|cached|existing)\b", re.IGNORECASE)
_NEEDS_A_PERSON = re.compile(r"browser|device.?code|\bopens?\b|interactive|\bprompts?\b", re.IGNORECASE)


class LoginStatus:
    """What one process of the program has said about its login."""

    def __init__(self) -> None:
        self._is_logged_out = False
        self._reported = asyncio.Event()

    def take(self, method: str, params: Any) -> bool:
        """Take any notification, and return whether it is about the login."""
        if method == "auth/status_update":
            self._is_logged_out = wire.text(params, "state") == "unauthenticated"
        elif method == "_auth/status_update":
            self._is_logged_out = wire.text(params, "authStatus", "kind") == "none"
        else:
            return False
        self._reported.set()
        return True

    async def is_logged_out(self, *, will_come: bool) -> bool:
        """The program's word may come after the session is open, so this waits for one that `will_come`."""
        if will_come:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._reported.wait(), STATUS_SECONDS)
        return self._is_logged_out


def choose_method(hello: Any, env: Mapping[str, str]) -> str | None:
    """Return the id of the method to use, given the program's answer to `initialize`."""
    methods = _methods(hello)
    if env.get(VARIABLE) in methods:
        return env[VARIABLE]
    return next((name for name, method in methods.items() if _works_alone(method, env)), None)


def describe_methods(hello: Any) -> str:
    """Return a sentence on the methods that the owner can choose from, or "" if there are none."""
    listed = [f"{name} ({wire.text(method, 'name') or name})" for name, method in _methods(hello).items()]
    if not listed:
        return ""
    names = bounded(", ".join(listed), 1000)
    return f"Its login methods are: {names}. To choose one, set {VARIABLE} to its id for this member."


def _methods(hello: Any) -> dict[str, Any]:
    """A method of the type `terminal` is a command for a person to run, and `authenticate` refuses it."""
    return {
        method["id"]: method
        for method in wire.objects(hello, "authMethods")
        if wire.text(method, "id")
        and wire.text(method, "type") != "terminal"
        and not wire.dig(method, "_meta", "terminal-auth")
    }


def _works_alone(method: Any, env: Mapping[str, str]) -> bool:
    if wire.text(method, "type") == "env_var":
        needed = [
            wire.text(each, "name") for each in wire.objects(method, "vars") if not each.get("optional")
        ]
        return all(env.get(name) for name in needed or [wire.text(method, "varName")])
    words = " ".join(wire.text(method, key) for key in ("id", "name", "description")).replace("_", " ")
    return bool(_USES_WHAT_IS_THERE.search(words)) and not _NEEDS_A_PERSON.search(words)
