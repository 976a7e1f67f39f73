"""Reads what an ACP program sends from the JSON itself.

The ACP library's models follow one version of the schema: they drop a field that this version lacks, and
refuse a whole message for one unknown value. Programs follow many versions, so those models are not used,
and a field that is missing, null or of the wrong type counts as absent here.
"""

from dataclasses import dataclass
from typing import Any

from cosd.bridges.common.fields import dig as dig
from cosd.bridges.common.fields import identifier as identifier
from cosd.bridges.common.fields import number as number
from cosd.bridges.common.fields import objects as objects
from cosd.bridges.common.fields import text as text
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
