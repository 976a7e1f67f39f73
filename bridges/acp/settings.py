"""Keeps a session's model, effort and mode as the owner wants them, and reports what the agent has."""

import asyncio
import contextlib
from typing import Any

from msgspec.structs import replace

from cosd.bridges.common.agent_reports import AgentReporter, is_name, short
from cosd.bridges.common.driver import BridgeContext
from cosd.protocol import offers
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.offers import SETTINGS, AgentCommand, AgentSettings, Setting
from cosd.protocol.ops.bridges import ConfirmSettings, KeepSettings, ReportAgent
from cosd.protocol.orders import SettingsOrder
from cosd.protocol.values import ContextUse

from . import wire
from .conversation.commands import read_commands
from .grants import GrantKeeper
from .options import changes
from .options.applier import ChoiceError, SettingsApplier, wanted_by
from .options.defaults import AgentDefaults
from .options.selectors import Selector, SessionSelectors
from .quirks import AgentQuirks, Request
from .stdio.errors import RequestError

ANSWER_SECONDS = 60
"""The program has this long to change a setting, and the room has as long to take a refused value back."""
LATE_REPORT_SECONDS = 5
"""An option that is reported later than this after its command counts as the agent's own change."""


class SettingsController:
    """One of these lasts as long as the bridge, through every session that the bridge opens."""

    def __init__(self, context: BridgeContext, quirks: AgentQuirks) -> None:
        launch = context.assignment.launch
        self._link = context.link
        self._quirks = quirks
        self._agent = built_in(context.assignment.like or "")
        self._defaults = AgentDefaults(context.member_dir.defaults, quirks)
        self._is_invitation = context.assignment.epoch == 1
        self._order = SettingsOrder(chosen=AgentSettings(launch.model, launch.effort, launch.mode))
        self._new_order = asyncio.Event()
        self._late_report = ""
        """The round's command has not taken effect until an update of this kind has come."""
        self._is_reported = asyncio.Event()
        self._confirmed: ConfirmSettings | None = None
        self._lock = asyncio.Lock()
        self._applier: SettingsApplier | None = None
        """This exists while a session is open."""
        self._selectors = SessionSelectors()
        self._starting_model = launch.model
        self._to_apply: set[Setting] = set()
        self._refused: dict[Setting, str] = {}
        self._until_round_ends: dict[Setting, str] = {}
        """The running round goes on with these values, though the agent has taken new ones."""
        self._command = ""
        """The round is for this command of the owner's, and has called no tool."""
        self._before_round: AgentSettings | None = None
        """The round began with these settings, and cosd has changed none since."""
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
            self._to_apply |= {
                each for each in SETTINGS if wanted_by(order, each) != wanted_by(earlier, each)
            }
            if order.options != earlier.options:
                self._to_apply.add("mode")
            self._new_order.set()
        elif order.granted_mode != earlier.granted_mode and not self._is_in_round:
            self._to_apply.add("mode")
        else:
            return False
        return True

    @property
    def _is_in_round(self) -> bool:
        return self._applier is not None and self._applier.is_in_round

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
            return self._defaults.of("model") or self._quirks.usual_model()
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
                if self._applier and self._applier.has_left_its_mode(order):
                    self._to_apply.add("mode")
                await self._apply()
                self._confirm(order.revision)
            if self._refused.keys().isdisjoint(order.on_trial):
                break
            await asyncio.wait_for(self._new_order.wait(), ANSWER_SECONDS)
        # Each model has its own efforts, so an effort waits for a model that has it.
        if reason := self._refused.get("model") or self._refused.get("mode"):
            raise ChoiceError(reason)
        if self._applier:
            self._applier.is_in_round = True
        self._before_round = self._current()
        self._command = command
        self._late_report = self._quirks.late_report(command) if command else ""
        self._is_reported.clear()

    async def wait_for_late_report(self) -> None:
        if self._command and self._late_report:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._is_reported.wait(), LATE_REPORT_SECONDS)

    def describe_change(self) -> str:
        """Say what the round's command has changed, for a command that says nothing itself."""
        return changes.describe(self._before_round, self._current()) if self._before_round else ""

    def end_round(self) -> None:
        if before := self._before_round:
            chosen = changes.settings_changed_by(self._command, before, self._selectors)
            usual = self._defaults.options | self._quirks.options_of_mode(self._current().mode or "")
            options = changes.options_changed(self._command, before, self._selectors, usual, self._order)
            if options or chosen != AgentSettings():
                self._link.send(KeepSettings(self._order.revision, chosen, options, short(self._command)))
        if self._applier:
            self._applier.is_in_round = False
        self._before_round, self._command = None, ""
        self.grants.end_round()
        if self._until_round_ends and self._confirmed:
            self._until_round_ends = {}
            self._confirm(self._confirmed.revision)

    # What the agent says

    async def configure(
        self, request: Request, session: str, hello: Any, opened: Any, is_fresh: bool
    ) -> None:
        """Set up a session that was just opened. `hello` and `opened` are the program's answers."""
        async with self._lock:
            self._selectors = SessionSelectors(opened)
            self._applier = SettingsApplier(
                request, session, self._selectors, self._defaults, self._quirks, self._agent
            )
            self.takes_images = wire.dig(hello, "agentCapabilities", "promptCapabilities", "image") is True
            if is_fresh:
                self._measure(ContextUse())
            present = self._current()
            is_given = self._starting_model and not self._quirks.takes_model_option
            self._defaults.on_open(replace(present, model=None) if is_given else present, is_fresh=is_fresh)
            revision = self._order.revision
            await self._applier.enter_usual_mode_before_planning(self._order)
            self._to_apply = set(SETTINGS)
            await self._apply()
            if self._is_invitation and self._refused:
                raise ChoiceError(next(iter(self._refused.values())))
            self._is_invitation = False
            self._confirm(revision)

    def on_close(self) -> None:
        self._applier = None

    def on_notification(self, params: Any) -> bool:
        """Take any notification, and return whether it only poses as the agent's text."""
        # An agent may announce its commands before it has named its session.
        if self._applier and wire.text(params, "sessionId") != self._applier.session:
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
            self.commands = read_commands(update, self._quirks.command_aliases)
            self.reporter.send(ReportAgent(commands=self.commands))
        elif kind == "usage_update" and (used := wire.number(update, "used")) is not None:
            self._measure(ContextUse(int(used), int(wire.number(update, "size") or 0) or None))
        elif kind == "config_option_update":
            self._on_change(update)
        elif kind == "current_mode_update":
            self._on_change({}, wire.text(update, "currentModeId"))
        elif kind == "tool_call":
            self._command = ""
        if kind == self._late_report:
            self._is_reported.set()
        if self._is_in_round:
            self.grants.on_update(update)
        return False

    def _on_change(self, update: Any, mode: str = "") -> None:
        if not self._applier:
            return
        before = self._current().mode
        self._selectors.take(update)
        self._selectors.note("mode", mode)
        if self._lock.locked():  # The change is cosd's own, and is reported when it is complete.
            return
        if (now := self._current().mode) and now != before:
            self.grants.on_mode_change(now)
        self._report()

    # Applying

    async def _apply(self) -> None:
        """Apply the settings that wait. Those that stay in `_to_apply` are for after the round."""
        if not (applier := self._applier):
            return
        if "model" in self._to_apply:
            self._to_apply.add("effort")
        for setting in (each for each in SETTINGS if each in self._to_apply):
            self._to_apply.discard(setting)
            self._refused.pop(setting, None)
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    await self._apply_one(applier, setting)
            except ChoiceError as error:
                self._refused[setting] = str(error)
            except BaseException:
                self._to_apply.add(setting)
                raise

    async def _apply_one(self, applier: SettingsApplier, setting: Setting) -> None:
        if setting == "model" and not self._quirks.takes_model_option:
            return self._check_starting_model()
        if applier.is_in_round and setting in self._order.cleared and self._defaults.known is None:
            return self._to_apply.add(setting)
        before = self._current()
        await applier.apply(self._order, setting)
        if applier.is_in_round and self._current() != before:
            self._before_round = None
            if setting not in self._quirks.mid_round_settings:
                self._until_round_ends.setdefault(setting, getattr(before, setting) or "")
        return None

    def _check_starting_model(self) -> None:
        """A program that is given its model as it starts must start again for another."""
        if self.needs_restart:
            self._to_apply.add("model")
        elif model := self._starting_model:
            offered = self._selectors.settings.setdefault("model", Selector("", model, ())).values
            if offered and not offers.find_value(model, offered):
                raise ChoiceError(offers.describe_miss("model", model, offered))

    # Reporting

    def _current(self) -> AgentSettings:
        return self._selectors.current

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
        now, usual = self._current(), self._defaults.options
        unusual = {
            option: value for option, value in now.options.items() if value != usual.get(option, value)
        }
        self.reporter.send(
            ReportAgent(
                modes=self._selectors.offered("mode"),
                models=self._selectors.offered("model"),
                efforts=self._selectors.offered("effort"),
                images=self.takes_images,
                in_force=replace(now, **lasting, options=unusual),
            )
        )
