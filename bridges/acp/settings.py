"""Chooses a session's model, effort and mode, and follows what the agent says of them."""

from collections.abc import Awaitable, Callable
from typing import Any

from acp import RequestError
from msgspec.structs import replace

from cosd.bridges.common.agent_reports import AgentReporter, fitted, is_name, short
from cosd.bridges.common.driver import BridgeContext
from cosd.protocol import offers
from cosd.protocol.offers import AgentCommand, AgentSettings, OfferedValue
from cosd.protocol.ops.bridges import ReportAgent
from cosd.protocol.values import ContextUse

from . import wire
from .quirks import AgentQuirks


class ChoiceError(Exception):
    """The agent has no such mode, model or effort. The text follows the program's name."""


class SessionSettings:
    """One of these lasts as long as the bridge, through every session that the bridge opens."""

    def __init__(self, context: BridgeContext, quirks: AgentQuirks) -> None:
        self._launch = context.assignment.launch
        self._quirks = quirks
        self.reporter = AgentReporter(context.link)
        self._selectors: dict[str, wire.Selector] = {}
        self._session = ""
        self.commands: tuple[AgentCommand, ...] = ()
        """The agent last announced these commands."""
        self.takes_images = False
        self.context_use: ContextUse | None = None

    def on_close(self) -> None:
        self._session = ""
        self._selectors = {}

    def on_notification(self, params: Any) -> None:
        """Take any notification. An agent may announce its commands before it has named its session."""
        if self._session and wire.text(params, "sessionId") != self._session:
            return
        update = wire.dig(params, "update")
        kind = wire.text(update, "sessionUpdate")
        if kind == "available_commands_update":
            self.commands = _read_commands(update)
            self.reporter.send(ReportAgent(commands=self.commands))
        elif kind == "usage_update" and (used := wire.number(update, "used")) is not None:
            self._measure(ContextUse(int(used), int(wire.number(update, "size") or 0) or None))
        elif kind == "config_option_update" and self._session:
            self._selectors |= wire.read_selectors(update)
            self._report()
        elif kind == "current_mode_update" and "mode" in self._selectors:
            self._note("mode", wire.text(update, "currentModeId"))
            self._report()

    async def configure(
        self, request: Callable[..., Awaitable[Any]], session: str, hello: Any, opened: Any, is_fresh: bool
    ) -> None:
        """Set up a session that was just opened. `hello` and `opened` are the program's answers."""
        self._request = request
        self._session = session
        self._selectors = wire.read_older_selectors(opened) | wire.read_selectors(opened)
        self.takes_images = wire.dig(hello, "agentCapabilities", "promptCapabilities", "image") is True
        if is_fresh:
            self._measure(ContextUse())
        launch = self._launch
        if launch.model and self._quirks.takes_model_option:
            await self._choose("model", launch.model)
        if launch.effort:
            await self._choose("effort", launch.effort)
        offered = self._selectors.get("mode")
        if mode := launch.mode or self._quirks.usual_mode(offered.current if offered else None):
            await self._choose("mode", mode)
        self._report()

    async def _choose(self, setting: str, wanted: str) -> None:
        selector = self._selectors.get(setting)
        if selector is None:
            raise ChoiceError(f"offers no choice of {setting} here. Leave out --{setting}")
        found = offers.find_value(wanted, selector.values)
        refusal = ChoiceError(offers.describe_miss(setting, wanted, selector.values))
        if found is None and setting != "model":  # A program may take more models than it lists.
            raise refusal
        value = found or wanted
        if selector.id:
            method, arguments = "session/set_config_option", {"configId": selector.id, "value": value}
        else:
            method, arguments = f"session/set_{setting}", {f"{setting}Id": value}
        try:
            changed = await self._request(method, sessionId=self._session, **arguments)
        except RequestError:
            if found:
                raise
            raise refusal from None
        self._note(setting, value)
        self._selectors |= wire.read_selectors(changed)

    def _note(self, setting: str, value: str) -> None:
        if value and setting in self._selectors:
            self._selectors[setting] = replace(self._selectors[setting], current=value)

    def _measure(self, use: ContextUse) -> None:
        self.context_use = use
        self.reporter.send(ReportAgent(context=use))

    def _report(self) -> None:
        current = {name: each.current for name, each in self._selectors.items() if is_name(each.current)}
        self.reporter.send(
            ReportAgent(
                modes=self._offered("mode"),
                models=self._offered("model"),
                efforts=self._offered("effort"),
                images=self.takes_images,
                in_force=AgentSettings(**current),
            )
        )

    def _offered(self, setting: str) -> tuple[OfferedValue, ...]:
        values = self._selectors[setting].values if setting in self._selectors else ()
        return fitted(
            OfferedValue(each.value, short(each.label), short(each.description))
            for each in values
            if is_name(each.value)
        )


def _read_commands(update: Any) -> tuple[AgentCommand, ...]:
    return fitted(
        AgentCommand(name, short(wire.text(each, "description")), short(wire.text(each, "input", "hint")))
        for each in wire.objects(update, "availableCommands")
        if is_name(name := wire.text(each, "name").removeprefix("/"))
    )
