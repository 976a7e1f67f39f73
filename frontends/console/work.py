"""This module prepares a member's work for the page: readable text, pages of long text, and images."""

import re
from typing import Any

import msgspec
from starlette.responses import Response

from cosd.frontends.display import tool_text
from cosd.protocol import work
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.work import WorkContent, WorkItem

from . import markdown

PAGE_LINES = 500
PAGE_CHARS = 40_000

_PROSE = (work.THINKING, work.SUBAGENT)
_PAGE = re.compile(rf"(?:[^\n]*\n){{1,{PAGE_LINES}}}")


def describe(listed: dict[str, Any]) -> None:
    """Replace a listed item's preview with what the page shows: all of a short text, or else its end."""
    item = msgspec.convert(listed, WorkItem)
    listed["amount"] = tool_text.amount(item)
    listed["looks_failed"] = tool_text.looks_failed(item)
    listed["gist"] = tool_text.last_line(item) if item.status == work.RUNNING else tool_text.start(item)
    if item.kind not in (work.DIFF, work.TODO):
        listed["preview"] = tool_text.ending(item)
    if item.kind in _PROSE and item.is_preview_whole:
        listed["tree"] = markdown.tree(listed["preview"])


def page(whole: WorkContent, number: int) -> dict[str, Any]:
    """Return one page of a text, counted from 0. A number past the end gives the last page."""
    pages = _pages(whole.text if whole.item.kind == work.DIFF else tool_text.readable(whole.text))
    number = max(min(number, len(pages) - 1), 0)
    is_prose = whole.item.kind in _PROSE and len(pages) == 1
    tree = markdown.tree(pages[0]) if is_prose else None
    return {"text": pages[number], "tree": tree, "number": number, "count": len(pages)}


def _pages(text: str) -> list[str]:
    """A page ends with a line, unless one line is longer than a page."""
    pages = []
    start = 0
    while start < len(text):
        end = start + PAGE_CHARS
        is_rest_short = end >= len(text) and text.count("\n", start) < PAGE_LINES
        if not is_rest_short and (lines := _PAGE.match(text, start, end)):
            end = lines.end()
        pages.append(text[start:end])
        start = end
    return pages or [""]


def image(whole: WorkContent) -> Response:
    """Serve an image. The agent chose its type, so any type that could run a script becomes a download."""
    item = whole.item
    if item.kind != work.IMAGE or item.gone or item.omitted:
        raise CosdError(Code.NOT_FOUND, f"{item.id} is no image that cosd has now.")
    headers = {"cache-control": "no-store"}  # `cos forget` cannot reach a browser's cache.
    if item.media_type in tool_text.SAFE_IMAGE_TYPES:
        return Response(whole.data, media_type=item.media_type, headers=headers)
    headers["content-disposition"] = f'attachment; filename="{item.id}.bin"'
    return Response(whole.data, media_type="application/octet-stream", headers=headers)
