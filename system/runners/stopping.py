"""This module ends a landing, or the check of a commit, before its last step."""

import threading
from collections.abc import Callable

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Finding, LandingState

from .checks import Checks


class EndedError(Exception):
    """This ends a landing early, with the finding to report."""

    def __init__(
        self, state: LandingState, text: str, files: tuple[str, ...] = (), *, conflict: bool = False
    ) -> None:
        self.finding = Finding(state, text, files=files[: limits.FILES_LISTED], conflict=conflict)


def stopper(key: str, checks: Checks, stopping: threading.Event) -> Callable[[], None]:
    """Return a function that raises once the work with this key should not go on."""

    def stop_if_asked() -> None:
        if stopping.is_set():
            raise CosdError(Code.UNAVAILABLE, "The daemon is stopping.")
        if checks.is_aborted(key):
            raise EndedError(LandingState.CANCELLED, "It was cancelled.")

    return stop_if_asked
