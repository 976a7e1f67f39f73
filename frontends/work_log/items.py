"""This module fetches items of work, and their content, across the pages in which they come."""

from collections.abc import Iterable

from msgspec.structs import replace

from cosd.protocol import work
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.work import ListWork, ReadWork
from cosd.protocol.views import MemberView
from cosd.protocol.work import WorkContent, WorkItem, WorkPage

_WORK_IS_UNAVAILABLE = (Code.FORBIDDEN, Code.UNKNOWN_OP)
"""Only the owner reads work, and a daemon of the last release keeps none."""
NO_WORK = WorkPage((), 0, False)


def list_work(client: Client, op: ListWork) -> WorkPage:
    """Return all the pages of a list as one, or an empty page if this client can get no work."""
    try:
        page = client.call(op)
    except CosdError as error:
        if error.code in _WORK_IS_UNAVAILABLE:
            return NO_WORK
        raise
    items = {item.id: item for item in page.items}
    while page.more and not op.latest:
        page = client.call(replace(op, since=page.cursor))
        items |= {item.id: item for item in page.items}
    return replace(page, items=tuple(items.values()))


def read_whole(client: Client, item_id: str) -> WorkContent:
    """Return all that is kept of an item."""
    pages = [client.call(ReadWork(item_id))]
    while (offset := pages[-1].next) is not None:
        page = client.call(ReadWork(item_id, offset))
        # Pages of two revisions do not fit together.
        pages = [*pages, page] if page.item == pages[0].item else [client.call(ReadWork(item_id))]
    text, data = "".join(page.text for page in pages), b"".join(page.data for page in pages)
    return WorkContent(pages[0].item, text, data, None)


def present_todos(client: Client, members: Iterable[MemberView]) -> dict[str, str]:
    """Return the latest to-do list of each member that has one, by the member's name."""
    op = ListWork(kinds=(work.TODO,), limit=1, latest=True)
    if not list_work(client, op).items:
        return {}
    latest = ((member.name, list_work(client, replace(op, member=member.id)).items) for member in members)
    return {name: whole_text(client, items[0]) for name, items in latest if items and items[0].preview}


def whole_text(client: Client, item: WorkItem) -> str:
    if item.is_preview_whole or item.gone or not work.is_text(item.media_type):
        return item.preview
    return read_whole(client, item.id).text
