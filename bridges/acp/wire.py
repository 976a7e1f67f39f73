"""Reads what an ACP program sends from the JSON itself.

The ACP library's models follow one version of the schema: they drop a field that this version lacks, and
refuse a whole message for one unknown value. Programs follow many versions, so those models are not used,
and a field that is missing, null or of the wrong type counts as absent here.
"""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from cosd.bridges.common.fields import dig as dig
from cosd.bridges.common.fields import identifier as identifier
from cosd.bridges.common.fields import number as number
from cosd.bridges.common.fields import objects as objects
from cosd.bridges.common.fields import text as text
from cosd.protocol.offers import OfferedValue, Setting
from cosd.protocol.work import ENDINGS


def block_text(block: Any) -> str:
    """Return a content block's text, which is empty for a block of another type, such as an image."""
    return text(block, "text") if text(block, "type") in ("text", "") else ""


@dataclass(frozen=True)
class ToolCallUpdate:
    """One message about a tool call: its start, an update, or a request for permission."""

    call_id: str
    title: str
    kind: str
    status: str
    raw_input: Any
    content: list[dict[str, Any]]
    meta: Any
    name: str = ""
    """This is the tool's own name, which some programs give beside the title."""
    locations: tuple[str, ...] = ()


def read_tool_call(data: Any) -> ToolCallUpdate:
    status = text(data, "status")
    return ToolCallUpdate(
        call_id=identifier(data, "toolCallId"),
        title=text(data, "title"),
        kind=text(data, "kind"),
        status=status if status in ("pending", "in_progress", *ENDINGS) else "",
        raw_input=dig(data, "rawInput"),
        content=objects(data, "content"),
        meta=dig(data, "_meta"),
        name=text(data, "name"),
        locations=tuple(filter(None, (text(each, "path") for each in objects(data, "locations")))),
    )


@dataclass(frozen=True)
class PermissionOption:
    id: str
    name: str
    kind: str


def read_permission_options(request: Any) -> list[PermissionOption]:
    return [
        PermissionOption(each["optionId"], text(each, "name") or each["optionId"], text(each, "kind"))
        for each in objects(request, "options")
        if text(each, "optionId")
    ]


class Selector(Struct, frozen=True):
    """A setting of a session, such as its model, and the values to choose from."""

    id: str
    """The id of the config option. It is empty for a setting that is offered in the older way."""
    current: str
    values: tuple[OfferedValue, ...]


_SETTINGS: dict[str, Setting] = {"model": "model", "thought_level": "effort", "mode": "mode"}
"""Maps the category of a config option to cosd's name for the setting."""


def read_selectors(answer: Any) -> dict[Setting, Selector]:
    """Return the config options for the model, the effort and the mode. The first of each counts."""
    selectors: dict[Setting, Selector] = {}
    for option in objects(answer, "configOptions"):
        setting = _SETTINGS.get(text(option, "category"))
        if setting and text(option, "id") and text(option, "type") in ("select", ""):
            groups = objects(option, "options")
            values = [each for group in groups for each in objects(group, "options") or [group]]
            selector = Selector(option["id"], text(option, "currentValue"), _values(values, "value"))
            selectors.setdefault(setting, selector)
    return selectors


def read_older_selectors(answer: Any) -> dict[Setting, Selector]:
    """Return what a program offers in the fields `modes` and `models`, which config options replace."""
    modes = _values(objects(answer, "modes", "availableModes"), "id")
    models = _values(objects(answer, "models", "availableModels"), "modelId")
    selectors: dict[Setting, Selector] = {
        "mode": Selector("", text(answer, "modes", "currentModeId"), modes),
        "model": Selector("", text(answer, "models", "currentModelId"), models),
    }
    return {setting: each for setting, each in selectors.items() if each.values}


def _values(entries: list[dict[str, Any]], key: str) -> tuple[OfferedValue, ...]:
    named = (each for each in entries if isinstance(each.get(key), str))
    return tuple(OfferedValue(each[key], text(each, "name"), text(each, "description")) for each in named)
