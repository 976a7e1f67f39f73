"""Changes one setting of an open session to the value that an order asks for."""

import contextlib

from cosd.bridges.acp.stdio.errors import RequestError
from cosd.bridges.common.agent_reports import is_name, short
from cosd.protocol import offers
from cosd.protocol.agents.description import AgentDescription
from cosd.protocol.offers import Setting
from cosd.protocol.orders import SettingsOrder

from .defaults import AgentDefaults
from .quirks import OptionQuirks, Request
from .selectors import Selector, SessionSelectors


class ChoiceError(Exception):
    """The agent has no such mode, model or effort. The text follows the program's name."""


def wanted_by(order: SettingsOrder, setting: Setting) -> str | None:
    return (order.granted_mode if setting == "mode" else None) or getattr(order.chosen, setting)


class SettingsApplier:
    """One of these lasts as long as one session is open."""

    def __init__(
        self,
        request: Request,
        session: str,
        selectors: SessionSelectors,
        defaults: AgentDefaults,
        quirks: OptionQuirks,
        agent: AgentDescription | None,
    ) -> None:
        self._request = request
        self.session = session
        self._selectors = selectors
        self._defaults = defaults
        self._quirks = quirks
        self._agent = agent
        self.is_in_round = False

    async def apply(self, order: SettingsOrder, setting: Setting) -> None:
        """Raise `ChoiceError` if the agent will not have the value. The mode brings the other options."""
        selector = self._selectors.settings.get(setting)
        offered = selector.values if selector else ()
        if setting == "mode" and order.granted_mode and offers.find_value(order.granted_mode, offered):
            await self._choose(setting, order.granted_mode)
        elif chosen := getattr(order.chosen, setting):
            await self._choose(setting, chosen)
        elif selector and (setting in order.cleared or setting == "mode"):
            await self._restore_default(setting, selector, is_cleared=setting in order.cleared)
        if setting == "mode":
            for option, value in self._options_to_set(order).items():
                await self._set_option(option, value)

    async def enter_usual_mode_before_planning(self, order: SettingsOrder) -> None:
        """An approved plan may restore the mode before it, which must not be one that cosd avoids."""
        is_planning = (wanted_by(order, "mode") or "").casefold() == "plan"
        if is_planning and (usual := self._quirks.usual_mode(self._defaults.opened_in)):
            with contextlib.suppress(ChoiceError):
                await self._choose("mode", usual)

    def has_left_its_mode(self, order: SettingsOrder) -> bool:
        """An agent may narrow its own mode. Any other change of its own lasts only until its next round."""
        others = self._selectors.others
        if any(others[option].current != offers.OFF for option in self._options_to_set(order)):
            return True
        selector = self._selectors.settings.get("mode")
        wanted = wanted_by(order, "mode") or self._defaults.of("mode")
        if selector is None or wanted is None:
            return False
        wanted = offers.find_value(wanted, selector.values)
        return selector.current != wanted and not offers.is_narrower(self._agent, selector.current, wanted)

    async def _restore_default(self, setting: Setting, selector: Selector, *, is_cleared: bool) -> None:
        if is_cleared and self._defaults.known is None:
            await self._defaults.ask(self._request, self.session)
        default = self._defaults.of(setting)
        is_within = setting == "mode" and offers.is_narrower(self._agent, selector.current, default)
        if default and default != selector.current and (is_cleared or not is_within):
            try:
                await self._choose(setting, default)
            except ChoiceError:
                if setting == "mode":
                    raise

    async def _choose(self, setting: Setting, wanted: str) -> None:
        selector = self._selectors.settings.get(setting)
        found = offers.find_value(wanted, selector.values) if selector else None
        miss = ChoiceError(offers.describe_miss(setting, wanted, selector.values if selector else ()))
        # A program may take more models than it lists.
        if selector is None or (found is None and setting != "model"):
            raise miss
        if is_name(selector.current):
            self._defaults.learn(setting, selector.current)
        value = found or wanted
        if selector.id:
            method, arguments = "session/set_config_option", {"configId": selector.id, "value": value}
        else:
            method, arguments = f"session/set_{setting}", {f"{setting}Id": value}
        try:
            changed = await self._request(method, sessionId=self.session, **arguments)
        except RequestError as error:
            raise (self._refusal(f'the {setting} "{value}"', error) if found else miss) from None
        self._selectors.note(setting, value)
        self._selectors.take(changed)

    def _options_to_set(self, order: SettingsOrder) -> dict[str, str]:
        """Return the other options that differ from the owner's value, or else from their default."""
        present = self._selectors.current
        self._defaults.learn_options(present.options)
        wanted = self._defaults.options | self._quirks.options_of_mode(present.mode or "") | order.options
        return {
            option: wanted[option]
            for option, selector in self._selectors.others.items()
            if selector.current != wanted[option]
            and any(each.value == wanted[option] for each in selector.values)
        }

    async def _set_option(self, option: str, value: str) -> None:
        selector = self._selectors.others.get(option)
        try:
            changed = await self._request(
                "session/set_config_option", sessionId=self.session, configId=option, value=value
            )
        except RequestError as error:
            # A round may do without an option, but not with one that allows more than the owner wants.
            if selector and selector.is_like_a_mode and selector.current != self._defaults.options[option]:
                raise self._refusal(f'to set {option} to "{value}"', error) from None
        else:
            self._selectors.note_option(option, value)
            self._selectors.take(changed)

    def _refusal(self, what: str, error: RequestError) -> Exception:
        """A refusal is final unless the agent is busy, or the cause lies with its vendor or its login."""
        said = self._quirks.refusal_in(error)
        if self.is_in_round or said is None:
            return error
        return ChoiceError(f"refused {what}: {short(said).rstrip('.')}")
