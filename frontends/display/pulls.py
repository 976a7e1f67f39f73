"""Lays out pull requests for a terminal."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.text import Text

from cosd.protocol.pulls import PullStage, PullView
from cosd.rules.names import one_line, printable

_STYLES = {
    PullStage.MERGED: "green",
    PullStage.CLOSED: "dim",
    PullStage.CANCELLED: "dim",
    PullStage.EMPTY: "dim",
}


def pulls(views: Iterable[PullView]) -> RenderableType:
    return Group(*(line for view in views for line in _lines(view)))


def _lines(view: PullView) -> list[Text]:
    name = f"#{view.number}" if view.number else view.branch
    heading = Text.assemble(
        (view.id, "bold"), printable(f"  {view.member}  {name}  {one_line(view.title)}".rstrip())
    )
    status = f"{view.status} (ask {view.ask})" if view.ask else view.status
    style = "yellow" if view.ask or view.trouble else _STYLES.get(view.stage, "")
    details = [
        (status, style),
        (view.trouble, ""),
        (view.returned, ""),
        (view.url, "dim"),
    ]
    return [
        heading,
        *(Text(f"    {printable(line)}", style) for text, style in details for line in text.splitlines()),
    ]
