"""Which changes in the list of sessions are worth a notice."""

from collections.abc import Iterator, Sequence

from ..protocol.chief import Notice
from ..protocol.sessions import SessionView
from ..protocol.values import MemberState

GRACE_SECONDS = 2
"""An owner who is looking at that terminal answers sooner."""


class Alerts:
    def __init__(self) -> None:
        self.due: float | None = None
        self._before: dict[str, SessionView] = {}

    def stir(self, awake: float) -> None:
        self.due = self.due or awake + GRACE_SECONDS

    def is_due(self, awake: float) -> bool:
        return self.due is not None and self.due <= awake

    def review(self, views: Sequence[SessionView]) -> Iterator[Notice]:
        for view in (each for each in views if not (each.archived or each.is_chief)):
            before = self._before.get(view.id)
            if view.state is MemberState.YOU and not (before and before.state is MemberState.YOU):
                yield Notice("needs-you", view.id, view.title, view.needs_action)
            elif before and before.in_turn and view.state is MemberState.WAIT and not view.state_reason:
                yield Notice("finished", view.id, view.title, view.summary)
        self._before = {view.id: view for view in views}
