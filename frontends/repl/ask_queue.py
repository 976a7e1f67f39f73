"""This module decides which ask Ctrl-Y and Ctrl-N answer, and keeps that ask's card the last one printed.

While the keys can answer an ask, a newer ask waits behind it without a card. Its arrival therefore changes
neither what the owner is reading nor what a key does.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence

from cosd.protocol.values import Ask

READING_SECONDS = 0.6
"""A key that is pressed sooner than this after an ask came up was not meant for that ask."""
NOTICING_SECONDS = 2.0
"""An ask that takes the place of one which the keys did not answer needs this long to be noticed."""


def answer_keys(ask: Ask) -> str:
    """Return the hint for Ctrl-Y and Ctrl-N, or nothing if they cannot answer this ask.

    For a failure, the daemon takes them as retry and dismiss.
    """
    if ask.topic and "retry" in ask.options:
        return "^Y retry  ^N dismiss"
    return "^Y yes  ^N no" if "yes" in ask.options and "no" in ask.options else ""


class AskQueue:
    """The feed's thread updates the queue, and the prompt's thread takes asks from it."""

    def __init__(self, show_card: Callable[[Ask], None], show_waiting: Callable[[Ask], None]) -> None:
        self._show_card = show_card
        self._show_waiting = show_waiting
        self._lock = threading.Lock()
        self.asks: tuple[Ask, ...] = ()
        """These are the open asks of all rooms, and the keys answer the first of them.

        Asks that the Chief presents come first, and failures come last, since no agent waits for those.
        Otherwise those that a key can answer come first, oldest first.
        """
        self._last_card: Ask | None = None
        self._taken: Ask | None = None
        self._ready_at = 0.0
        self._withheld_topics: Sequence[str] = ()
        self._withheld: set[str] = set()
        """These are the codes of the asks whose cards were left to the running command."""

    def update(self, now_open: Sequence[Ask], presented: Sequence[Ask], now: float) -> None:
        with self._lock:
            before = self.asks
            front = [ask for ask in presented if ask in now_open]
            kept = [ask for ask in before if ask in now_open and ask not in front]
            new = [ask for ask in now_open if ask not in before and ask not in front]
            rest = sorted((*kept, *new), key=lambda ask: (ask.is_about_a_failure, not answer_keys(ask)))
            asks = (*front, *rest)
            if asks[:1] != before[:1]:
                is_displaced = before and answer_keys(before[0]) and before[0] != self._taken
                self._hold(now + (NOTICING_SECONDS if is_displaced else READING_SECONDS))
            if asks and answer_keys(asks[0]):
                for ask in front[1:]:
                    self._print(ask)
                if front or (asks[:1] != before[:1] and asks[0] != self._last_card):
                    self._print(asks[0])
                for ask in new:
                    if ask != asks[0] and not self._withholds(ask):
                        self._show_waiting(ask)
            else:
                came_up = [ask for ask in asks[:1] if ask in kept and ask != before[0]]
                for ask in (*came_up, *new, *front):
                    self._print(ask)
            self.asks = asks

    def take(self, now: float) -> Ask | None:
        """Return the ask that a key answers now, unless the owner may have meant another."""
        with self._lock:
            if not self.asks or now < self._ready_at:
                return None
            if self.asks[0] != self._last_card:
                self._print(self.asks[0])
                self._hold(now + READING_SECONDS)
                return None
            self._taken = self.asks[0]
            return self._taken

    def note_command(self, now: float) -> None:
        """A command such as /inbox may have printed other cards, and keys may have been typed as it ran."""
        with self._lock:
            self._hold(now + READING_SECONDS)
            if len(self.asks) > 1:
                self._last_card = None

    @contextlib.contextmanager
    def withholding(self, topics: Sequence[str]) -> Iterator[None]:
        """Print no asks with these topics while a command runs that puts such an ask to the owner itself.

        A second card could appear below the command's prompt, and be taken for what the prompt is about.
        The asks that are still open afterwards are shown then.
        """
        with self._lock:
            self._withheld_topics = topics
        try:
            yield
        finally:
            with self._lock:
                withheld, self._withheld, self._withheld_topics = self._withheld, set(), ()
                for ask in self.asks:
                    if ask.code in withheld:
                        (self._print if ask == self.asks[0] else self._show_waiting)(ask)

    def _withholds(self, ask: Ask) -> bool:
        if ask.topic in self._withheld_topics:
            self._withheld.add(ask.code)
        return ask.code in self._withheld

    def _hold(self, until: float) -> None:
        self._ready_at = max(self._ready_at, until)

    def _print(self, ask: Ask) -> None:
        if not self._withholds(ask):
            self._last_card = ask
            self._show_card(ask)
