"""When a session that needs the owner is worth a desktop notification."""

from collections.abc import Iterator, Sequence

from ..protocol.ops.sessions import Notify
from ..protocol.sessions import SessionView
from ..protocol.values import MemberState
from .names import exact, one_line

GRACE_SECONDS = 2
"""An owner who is looking at that terminal answers sooner."""
AGAIN_SECONDS = 600


class Alerts:
    def __init__(self) -> None:
        self.due: float | None = None
        self._needy: set[str] = set()
        self._told: dict[str, float] = {}

    def stir(self, awake: float) -> None:
        self.due = self.due or awake + GRACE_SECONDS

    def is_due(self, awake: float) -> bool:
        return self.due is not None and self.due <= awake

    def review(self, views: Sequence[SessionView], awake: float) -> Iterator[Notify]:
        needy = {view.id: view for view in views if view.state is MemberState.YOU and not view.archived}
        self._told = {name: at for name, at in self._told.items() if awake - at < AGAIN_SECONDS}
        for view in [view for view in needy.values() if view.id not in self._needy | self._told.keys()]:
            self._told[view.id] = awake
            yield Notify(f"{exact(one_line(view.title))} needs you", exact(view.needs_action))
        self._needy = set(needy)
