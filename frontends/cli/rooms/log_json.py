"""`cos log --json` prints one line for each entry, and puts the members' work into the added field `work`."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from cosd.frontends.work_log.rows import LogRow
from cosd.protocol.work import WorkItem

ItemEncoder = Callable[[WorkItem], dict[str, Any]]


def lines(past: Iterable[LogRow], news: Iterable[LogRow], encode: ItemEncoder) -> Iterator[dict[str, Any]]:
    """Yield each entry once, with the items of its call.

    Any other item goes with its member's next entry, as does a result that ends after its call was printed.
    What no entry of the past follows goes with the last entry of the past.
    """
    waiting: list[WorkItem] = []

    def line_of(row: LogRow) -> dict[str, Any] | None:
        if row.entry is None or row.is_late:
            waiting.extend(row.items)
            return None
        earlier = [item for item in waiting if item.member == row.member]
        waiting[:] = [item for item in waiting if item.member != row.member]
        fields: dict[str, Any] = msgspec.to_builtins(row.entry)
        return fields | {"work": [encode(item) for item in (*earlier, *row.items)]}

    last = None
    for line in filter(None, map(line_of, past)):
        if last:
            yield last
        last = line
    if last:
        last["work"] += map(encode, waiting)
        waiting.clear()
        yield last
    yield from filter(None, map(line_of, news))
