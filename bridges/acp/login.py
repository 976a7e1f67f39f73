"""Chooses the method for `authenticate`, for a program that opens no session without that call.

The protocol does not say which methods need a person. A method may open a browser, or replace the login
that the owner has stored. So cosd picks only one that says that it uses what is there already.
"""

import re
from collections.abc import Mapping
from typing import Any

from cosd.bridges.common.output import bounded

from . import wire

VARIABLE = "ACP_AUTH_METHOD"
"""The owner names any other method in this variable."""

_USES_WHAT_IS_THERE = re.compile(r"\b(?:saved|stored|cached|existing)\b", re.IGNORECASE)
_NEEDS_A_PERSON = re.compile(r"browser|device.?code|\bopens?\b|interactive|\bprompts?\b", re.IGNORECASE)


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
