"""These functions complete arguments, in a shell and in the REPL. They never start a daemon, nor fail."""

import contextlib
import functools
from collections.abc import Callable, Iterable
from typing import Any

import click

from cosd.protocol.client import Client
from cosd.protocol.errors import CosdError
from cosd.protocol.values import Settings

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _completer(candidates: Callable[[Client, click.Context], Iterable[str]]) -> Completer:
    @functools.wraps(candidates)
    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        room = context.params.get("room") or context.find_root().params.get("room")
        with contextlib.suppress(CosdError, OSError), Client(room=room, timeout=1) as client:
            return [each for each in candidates(client, context) if each.startswith(typed)]
        return []

    return complete


@_completer
def members(client: Client, context: click.Context) -> Iterable[str]:
    return [member["name"] for member in client.request("room.status")["members"]]


def offered(setting: str) -> Completer:
    """Offer the values of a setting, for the member that the command line names."""

    def candidates(client: Client, context: click.Context) -> Iterable[str]:
        from cosd.protocol.offers import short_name

        offer = _named_member(client, context)["offer"] or {}
        values = (short_name(each["value"]) for each in offer.get(f"{setting}s", ()))
        return filter(str.isprintable, values)

    return _completer(candidates)


@_completer
def modes(client: Client, context: click.Context) -> Iterable[str]:
    """Offer the known modes of a built-in agent that is not invited yet."""
    from cosd.protocol.agents.builtin import built_in

    named = context.params.get("agent") or context.params.get("name") or next(iter(context.args), "")
    return agent.modes if (agent := built_in(named)) else ()


@_completer
def grants(client: Client, context: click.Context) -> Iterable[str]:
    return [*(grant["id"] for grant in _named_member(client, context)["grants"]), "all"]


def _named_member(client: Client, context: click.Context) -> Any:
    """While an option lacks its value, click leaves the arguments before it unparsed."""
    name = context.params.get("member") or next(iter(context.args), "")
    return client.request("room.member", {"member": name})


@_completer
def mentions(client: Client, context: click.Context) -> Iterable[str]:
    return [f"@{member['name']}" for member in client.request("room.status")["members"]] + ["@all"]


@_completer
def work_items(client: Client, context: click.Context) -> Iterable[str]:
    listed = client.request("room.work", {"member": context.params.get("name"), "limit": 30, "latest": True})
    return [item["id"] for item in reversed(listed["items"]) if not item["gone"]] + ["last"]


@_completer
def sessions(client: Client, context: click.Context) -> Iterable[str]:
    from cosd.protocol.ops.sessions import ListSessions
    from cosd.rules.names import is_visible

    found = client.call(ListSessions(fresh=False))
    return [each.id for each in found] + [each.title for each in found if all(map(is_visible, each.title))]


@_completer
def rooms(client: Client, context: click.Context) -> Iterable[str]:
    return [place["name"] for place in client.request("rooms.list")]


@_completer
def answers(client: Client, context: click.Context) -> Iterable[str]:
    """Offer the codes of the open asks, and after a code the options of that ask."""
    code = (context.params.get("said") or [""])[0].lower()
    return next((ask.options for ask in client.asks() if ask.code == code), [a.code for a in client.asks()])


@_completer
def agents(client: Client, context: click.Context) -> Iterable[str]:
    from cosd.system.agents import resolve
    from cosd.system.home import Home
    from cosd.system.settings import config

    return [agent.name for agent in resolve.all_agents(config.load(Home.find()))]


@_completer
def operations(client: Client, context: click.Context) -> Iterable[str]:
    from cosd.protocol.ops.catalogue import PUBLIC

    return PUBLIC


def _from_config(table: str) -> Completer:
    def candidates(client: Client, context: click.Context) -> Iterable[str]:
        from cosd.system.home import Home
        from cosd.system.settings import config

        return list(getattr(config.load(Home.find()), table))

    return _completer(candidates)


presets = _from_config("presets")
people = _from_config("people")
channels = _from_config("channel_configs")


@_completer
def steps(client: Client, context: click.Context) -> Iterable[str]:
    from cosd.protocol.ops.plans import GetPlan

    plan = client.call(GetPlan())
    return [step.id for step in plan.steps if step.assignee] if plan else []


@_completer
def settings(client: Client, context: click.Context) -> Iterable[str]:
    return [] if len(context.params.get("pairs") or ()) % 2 else Settings.__struct_fields__
