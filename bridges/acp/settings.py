"""Keeps a session's model, effort and mode as the owner wants them, and reports what the agent has."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec.structs import asdict, replace

from cosd.bridges.common.agent_reports import AgentReporter, fitted, is_name, short
from cosd.bridges.common.driver import BridgeContext
from cosd.protocol import offers
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.offers import SETTINGS, AgentCommand, AgentSettings, OfferedValue, Setting
from cosd.protocol.ops.bridges import ConfirmSettings, KeepSettings, ReportAgent
from cosd.protocol.orders import SettingsOrder
from cosd.protocol.values import ContextUse
from cosd.rules.agent_commands import CLEAR

from . import wire
from .failure_readers import error_message
from .grants import GrantKeeper
from .quirks import AgentQuirks
from .stdio.errors import RequestError

ANSWER_SECONDS = 60
"""The program has this long to change a setting, and the room has as long to take a refused value back."""


class ChoiceError(Exception):
    """The agent has no such mode, model or effort. The text follows the program's name."""


class SettingsController:
    """One of these lasts as long as the bridge, through every session that the bridge opens."""

    def __init__(self, context: BridgeContext, quirks: AgentQuirks) -> None:
        launch = context.assignment.launch
        self._link = context.link
        self._quirks = quirks
        self._agent = built_in(context.assignment.like or "")
        self._saved_defaults = context.member_dir.defaults
        self._is_invitation = context.assignment.epoch == 1
        self._order = SettingsOrder(chosen=AgentSettings(launch.model, launch.effort, launch.mode))
        self._new_order = asyncio.Event()
        self._confirmed: ConfirmSettings | None = None
        self._lock = asyncio.Lock()
        self._session = ""
        self._selectors: dict[Setting, wire.Selector] = {}
        self._defaults: AgentSettings | None = None
        """A fresh conversation had these settings. They are unknown for one that an earlier release began."""
        self._opened_in: str | None = None
        self._starting_model = launch.model
        self._to_apply: set[Setting] = set()
        self._refused: dict[Setting, str] = {}
        self._is_in_round = False
        self._until_round_ends: dict[Setting, str] = {}
        """The running round goes on with these values, though the agent has taken new ones."""
        self._command = ""
        self._before_command: AgentSettings | None = None
        """The round is for a command of the owner's, has called no tool, and began with these settings."""
        self.reporter = AgentReporter(context.link)
        self.grants = GrantKeeper(context.link, quirks, self._order)
        self.commands: tuple[AgentCommand, ...] = ()
        """The agent last announced these commands."""
        self.takes_images = False
        self.context_use: ContextUse | None = None

    # What the room wants

    def take(self, order: SettingsOrder) -> bool:
        """Return whether the order has anything new to apply."""
        earlier = self._order
        self._order = self.grants.order = order
        if order.revision != earlier.revision:
            self._to_apply |= {*order.on_trial, *set(order.cleared) - set(earlier.cleared)}
            self._to_apply |= {each for each in SETTINGS if _wanted(order, each) != _wanted(earlier, each)}
            self._new_order.set()
        elif order.granted_mode != earlier.granted_mode and not self._is_in_round:
            self._to_apply.add("mode")
        else:
            return False
        return True

    @property
    def is_behind(self) -> bool:
        """Whether the latest order has yet to be applied or confirmed."""
        return bool(self._to_apply) or not self._confirmed or self._confirmed.revision != self._order.revision

    @property
    def needs_restart(self) -> bool:
        return not self._quirks.takes_model_option and self._starting_model != self._model_to_start_with()

    def before_start(self) -> None:
        self._starting_model = self._model_to_start_with()
        self._quirks.use_model(self._starting_model)

    def _model_to_start_with(self) -> str | None:
        """With no model, a resumed conversation goes on with the model that it remembers."""
        if "model" in self._order.cleared:
            return (self._defaults.model if self._defaults else None) or self._quirks.usual_model()
        return self._order.chosen.model

    async def catch_up(self) -> None:
        """Apply the latest order to the open session, and tell the room how that went."""
        async with self._lock:
            revision = self._order.revision
            with contextlib.suppress(RequestError, OSError):  # The next round tries again, or says why not.
                await self._apply()
            self._confirm(revision)

    async def begin_round(self, command: str = "") -> None:
        """See that the round runs as the owner wants, or raise `ChoiceError`.

        `command` is the round's text, if that is a command of the owner's.
        """
        while True:
            async with self._lock:
                order = self._order
                self._new_order.clear()
                self._to_apply |= self._refused.keys() - {"effort"}
                if self._has_left_its_mode():
                    self._to_apply.add("mode")
                await self._apply()
                self._confirm(order.revision)
            if self._refused.keys().isdisjoint(order.on_trial):
                break
            await asyncio.wait_for(self._new_order.wait(), ANSWER_SECONDS)
        # Each model has its own efforts, so an effort waits for a model that has it.
        if reason := self._refused.get("model") or self._refused.get("mode"):
            raise ChoiceError(reason)
        self._is_in_round = True
        self._before_command = self._current() if command else None
        self._command = command

    def end_round(self) -> None:
        if changed := self._changed_by_command():
            self._link.send(KeepSettings(self._order.revision, AgentSettings(**changed)))
        self._is_in_round = False
        self._before_command = None
        self.grants.end_round()
        if self._until_round_ends and self._confirmed:
            self._until_round_ends = {}
            self._confirm(self._confirmed.revision)

    def _changed_by_command(self) -> dict[str, str]:
        if (before := self._before_command) is None:
            return {}
        now = asdict(self._current())
        changed = {each: value for each, value in now.items() if value and value != getattr(before, each)}
        if "model" in changed:
            changed.pop("effort", None)  # The effort has only followed the model.
        # Claude Code obeys this command, but does not report the new effort.
        name, _, typed = self._command.partition(" ")
        if name == "/effort" and (effort := offers.find_value(typed.strip(), self._offered("effort"))):
            changed["effort"] = effort
        return changed

    # What the agent says

    async def configure(
        self, request: Callable[..., Awaitable[Any]], session: str, hello: Any, opened: Any, is_fresh: bool
    ) -> None:
        """Set up a session that was just opened. `hello` and `opened` are the program's answers."""
        async with self._lock:
            self._request = request
            self._session = session
            self._selectors = _read_all_selectors(opened)
            self._opened_in = self._current().mode
            self.takes_images = wire.dig(hello, "agentCapabilities", "promptCapabilities", "image") is True
            if is_fresh:
                self._measure(ContextUse())
                is_given = self._starting_model and not self._quirks.takes_model_option
                self._keep_defaults(replace(self._current(), model=None) if is_given else self._current())
            self._defaults = self._defaults or self._saved_defaults.read()
            revision = self._order.revision
            await self._enter_usual_mode_before_planning()
            self._to_apply = set(SETTINGS)
            await self._apply()
            if self._is_invitation and self._refused:
                raise ChoiceError(next(iter(self._refused.values())))
            self._is_invitation = False
            self._confirm(revision)

    def on_close(self) -> None:
        self._session = ""

    def on_notification(self, params: Any) -> bool:
        """Take any notification, and return whether it only poses as the agent's text."""
        # An agent may announce its commands before it has named its session.
        if self._session and wire.text(params, "sessionId") != self._session:
            return False
        update = wire.dig(params, "update")
        kind = wire.text(update, "sessionUpdate")
        # The model can write the same words, but not while a tool runs.
        mode_in_text = self._quirks.mode_in_text(update)
        if mode_in_text and self.grants.is_in_a_call:
            self._on_change({}, mode_in_text)
        if mode_in_text and (self._lock.locked() or mode_in_text == self._current().mode):
            return True
        if kind == "available_commands_update":
            self.commands = _read_commands(update, self._quirks)
            self.reporter.send(ReportAgent(commands=self.commands))
        elif kind == "usage_update" and (used := wire.number(update, "used")) is not None:
            self._measure(ContextUse(int(used), int(wire.number(update, "size") or 0) or None))
        elif kind == "config_option_update":
            self._on_change(wire.read_selectors(update))
        elif kind == "current_mode_update":
            self._on_change({}, wire.text(update, "currentModeId"))
        elif kind == "tool_call":
            self._before_command = None
        if self._is_in_round:
            self.grants.on_update(update)
        return False

    def _on_change(self, selectors: dict[Setting, wire.Selector], mode: str = "") -> None:
        if not self._session:
            return
        before = self._current().mode
        self._replace_options(selectors)
        self._note("mode", mode)
        if self._lock.locked():  # The change is cosd's own, and is reported when it is complete.
            return
        if (now := self._current().mode) and now != before:
            self.grants.on_mode_change(now)
        self._report()

    # Applying

    async def _apply(self) -> None:
        """Apply the settings that wait. Those that stay in `_to_apply` are for after the round."""
        if not self._session:
            return
        if "model" in self._to_apply:
            self._to_apply.add("effort")
        for setting in (each for each in SETTINGS if each in self._to_apply):
            self._to_apply.discard(setting)
            self._refused.pop(setting, None)
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    await self._apply_one(setting)
            except ChoiceError as error:
                self._refused[setting] = str(error)
            except BaseException:
                self._to_apply.add(setting)
                raise

    async def _apply_one(self, setting: Setting) -> None:
        order, selector = self._order, self._selectors.get(setting)
        offered = selector.values if selector else ()
        if setting == "model" and not self._quirks.takes_model_option:
            return self._check_starting_model()
        if setting == "mode" and order.granted_mode and offers.find_value(order.granted_mode, offered):
            return await self._choose(setting, order.granted_mode)
        if chosen := getattr(order.chosen, setting):
            return await self._choose(setting, chosen)
        is_cleared = setting in order.cleared
        if selector is None or not (is_cleared or setting == "mode"):
            return None
        if is_cleared and self._defaults is None:
            if self._is_in_round:
                return self._to_apply.add(setting)
            await self._ask_for_defaults()
        default = self._default(setting)
        is_within = setting == "mode" and offers.is_narrower(self._agent, selector.current, default)
        if default and default != selector.current and (is_cleared or not is_within):
            try:
                await self._choose(setting, default)
            except ChoiceError:
                if setting == "mode":
                    raise
        return None

    async def _enter_usual_mode_before_planning(self) -> None:
        """An approved plan may restore the mode before it, which must not be one that cosd avoids."""
        is_planning = (_wanted(self._order, "mode") or "").casefold() == "plan"
        if is_planning and (usual := self._quirks.usual_mode(self._opened_in)):
            with contextlib.suppress(ChoiceError):
                await self._choose("mode", usual)

    def _check_starting_model(self) -> None:
        """A program that is given its model as it starts must start again for another."""
        if self.needs_restart:
            self._to_apply.add("model")
        elif model := self._starting_model:
            offered = self._selectors.setdefault("model", wire.Selector("", model, ())).values
            if offered and not offers.find_value(model, offered):
                raise ChoiceError(offers.describe_miss("model", model, offered))

    async def _choose(self, setting: Setting, wanted: str) -> None:
        selector = self._selectors.get(setting)
        found = offers.find_value(wanted, selector.values) if selector else None
        miss = ChoiceError(offers.describe_miss(setting, wanted, selector.values if selector else ()))
        # A program may take more models than it lists.
        if selector is None or (found is None and setting != "model"):
            raise miss
        if self._defaults and not getattr(self._defaults, setting) and is_name(selector.current):
            self._keep_defaults(replace(self._defaults, **{str(setting): selector.current}))
        value = found or wanted
        if selector.id:
            method, arguments = "session/set_config_option", {"configId": selector.id, "value": value}
        else:
            method, arguments = f"session/set_{setting}", {f"{setting}Id": value}
        try:
            changed = await self._request(method, sessionId=self._session, **arguments)
        except RequestError as error:
            if not found:
                raise miss from None
            if self._is_in_round or self._quirks.failures.kind_of(error):
                raise
            said = short(error_message(error)).rstrip(".")
            raise ChoiceError(f'refused the {setting} "{value}": {said}') from None
        if self._is_in_round and setting not in self._quirks.mid_round_settings and value != selector.current:
            self._until_round_ends.setdefault(setting, selector.current)
        self._before_command = None
        self._note(setting, value)
        self._replace_options(wire.read_selectors(changed))

    def _default(self, setting: Setting) -> str | None:
        default: str | None = getattr(self._defaults or AgentSettings(mode=self._opened_in), setting)
        return (self._quirks.usual_mode(default) or default) if setting == "mode" else default

    def _has_left_its_mode(self) -> bool:
        """An agent may narrow its own mode. Any other change of its own lasts only until its next round."""
        selector = self._selectors.get("mode")
        wanted = _wanted(self._order, "mode") or self._default("mode")
        if selector is None or wanted is None:
            return False
        wanted = offers.find_value(wanted, selector.values)
        return selector.current != wanted and not offers.is_narrower(self._agent, selector.current, wanted)

    async def _ask_for_defaults(self) -> None:
        """A resumed session shows what it remembers, so only a new session shows the agent's defaults."""
        opened = await self._request("session/new", **self._quirks.session_arguments() | {"mcpServers": []})
        self._keep_defaults(_current_of(_read_all_selectors(opened)))
        if (spare := wire.text(opened, "sessionId")) != self._session:
            with contextlib.suppress(RequestError):
                await self._request("session/close", sessionId=spare)

    def _keep_defaults(self, defaults: AgentSettings) -> None:
        self._defaults = defaults
        with contextlib.suppress(OSError):
            self._saved_defaults.write(defaults)

    def _replace_options(self, selectors: dict[Setting, wire.Selector]) -> None:
        """A list of config options is complete, so it has no effort if the present model has none."""
        if "model" in selectors:
            self._selectors.pop("effort", None)
        self._selectors |= selectors

    def _note(self, setting: Setting, value: str) -> None:
        if value and setting in self._selectors:
            self._selectors[setting] = replace(self._selectors[setting], current=value)

    # Reporting

    def _current(self) -> AgentSettings:
        return _current_of(self._selectors)

    def _measure(self, use: ContextUse) -> None:
        self.context_use = use
        self.reporter.send_context(use)

    def _confirm(self, revision: int) -> None:
        self._report()
        refused = {each: why[:10_000] for each, why in self._refused.items() if each in self._order.on_trial}
        confirmation = ConfirmSettings(revision, bool(self._to_apply or self._until_round_ends), refused)
        if confirmation != self._confirmed:
            self._confirmed = confirmation
            self._link.send(confirmation)

    def _report(self) -> None:
        lasting = {str(each): value for each, value in self._until_round_ends.items() if is_name(value)}
        self.reporter.send(
            ReportAgent(
                modes=self._offered("mode"),
                models=self._offered("model"),
                efforts=self._offered("effort"),
                images=self.takes_images,
                in_force=replace(self._current(), **lasting),
            )
        )

    def _offered(self, setting: Setting) -> tuple[OfferedValue, ...]:
        values = self._selectors[setting].values if setting in self._selectors else ()
        return fitted(
            OfferedValue(each.value, short(each.label), short(each.description))
            for each in values
            if is_name(each.value)
        )


def _wanted(order: SettingsOrder, setting: Setting) -> str | None:
    return (order.granted_mode if setting == "mode" else None) or getattr(order.chosen, setting)


def _read_all_selectors(opened: Any) -> dict[Setting, wire.Selector]:
    return wire.read_older_selectors(opened) | wire.read_selectors(opened)


def _current_of(selectors: dict[Setting, wire.Selector]) -> AgentSettings:
    return AgentSettings(
        **{str(name): each.current for name, each in selectors.items() if is_name(each.current)}
    )


def _read_commands(update: Any, quirks: AgentQuirks) -> tuple[AgentCommand, ...]:
    """Return the announced commands, and then each alias whose name is free."""
    commands, aliases = [], {}
    for each in wire.objects(update, "availableCommands"):
        if is_name(name := wire.text(each, "name").removeprefix("/")):
            hint = short(wire.text(each, "input", "hint"))
            commands.append(AgentCommand(name, short(wire.text(each, "description")), hint))
            if name != CLEAR.name:  # Under another name, cosd would not know that the session has changed.
                for alias in filter(is_name, quirks.command_aliases(name, each)):
                    aliases[alias] = AgentCommand(alias, short(f"The same as /{name}."), hint)
    taken = {each.name for each in commands}
    return fitted([*commands, *(each for each in aliases.values() if each.name not in taken)])
