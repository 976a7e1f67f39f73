"""Holds what a session offers and has at present: its model, its effort, its mode and its other options."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cosd.bridges.common import fields
from cosd.bridges.common.agent_reports import fitted, is_name, short
from cosd.protocol import offers
from cosd.protocol.offers import AgentSettings, OfferedValue, Setting

_SETTINGS: dict[str, Setting] = {"model": "model", "thought_level": "effort", "mode": "mode"}
"""Maps the category of a config option to cosd's name for the setting."""
_TUNING = ("model", "thought_level", "model_config", "speed")
"""An option of these categories decides nothing about what the agent is allowed to do."""


class Selector(Struct, frozen=True):
    """A selector is one setting of a session, such as its model, with the values to choose from."""

    id: str
    """The id of the config option. It is empty for a setting that is offered in the older way."""
    current: str
    values: tuple[OfferedValue, ...]
    is_like_a_mode: bool = True


class SessionSelectors:
    def __init__(self, opened: Any = None) -> None:
        """`opened` is the program's answer to the request that opened the session."""
        self.settings = _read_older_selectors(opened)
        self.others: dict[str, Selector] = {}
        self.take(opened)

    def take(self, answer: Any) -> None:
        """Take the list of config options in an answer or an update. The first of each category counts."""
        settings: dict[Setting, Selector] = {}
        others: dict[str, Selector] = {}
        for option in fields.objects(answer, "configOptions"):
            if not fields.text(option, "id") or fields.text(option, "type") not in ("select", ""):
                continue
            groups = fields.objects(option, "options")
            values = [each for group in groups for each in fields.objects(group, "options") or [group]]
            category, current = fields.text(option, "category"), fields.text(option, "currentValue")
            selector = Selector(option["id"], current, _values(values, "value"), category not in _TUNING)
            if (setting := _SETTINGS.get(category)) and setting not in settings:
                settings[setting] = selector
            elif is_name(selector.id) and is_name(current) and len(others) < offers.OPTIONS:
                others[selector.id] = selector
        if "model" in settings:  # The list is complete, so it has no effort if the present model has none.
            self.settings.pop("effort", None)
        self.settings |= settings
        if settings or others:
            self.others = others

    def note(self, setting: Setting, value: str) -> None:
        if value and setting in self.settings:
            self.settings[setting] = replace(self.settings[setting], current=value)

    def note_option(self, option: str, value: str) -> None:
        if option in self.others:
            self.others[option] = replace(self.others[option], current=value)

    @property
    def current(self) -> AgentSettings:
        values = {str(name): each.current for name, each in self.settings.items() if is_name(each.current)}
        return AgentSettings(**values, options={name: each.current for name, each in self.others.items()})

    def offered(self, setting: Setting) -> tuple[OfferedValue, ...]:
        values = self.settings[setting].values if setting in self.settings else ()
        return fitted(
            OfferedValue(each.value, short(each.label), short(each.description))
            for each in values
            if is_name(each.value)
        )


def _read_older_selectors(answer: Any) -> dict[Setting, Selector]:
    """Return what a program offers in the fields `modes` and `models`, which config options replace."""
    modes = _values(fields.objects(answer, "modes", "availableModes"), "id")
    models = _values(fields.objects(answer, "models", "availableModels"), "modelId")
    selectors: dict[Setting, Selector] = {
        "mode": Selector("", fields.text(answer, "modes", "currentModeId"), modes),
        "model": Selector("", fields.text(answer, "models", "currentModelId"), models),
    }
    return {setting: each for setting, each in selectors.items() if each.values}


def _values(entries: list[dict[str, Any]], key: str) -> tuple[OfferedValue, ...]:
    named = (each for each in entries if isinstance(each.get(key), str))
    return tuple(
        OfferedValue(each[key], fields.text(each, "name"), fields.text(each, "description")) for each in named
    )
