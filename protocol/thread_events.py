"""What the journal stores of HelpBroker."""

from .events import Event
from .threads import HelpNews, HelpRequest


class ThreadOpened(Event, frozen=True):
    request: HelpRequest


class ThreadMoved(Event, frozen=True):
    news: HelpNews


class ThreadWithdrawn(Event, frozen=True):
    thread: str


class ThreadFlagged(Event, frozen=True):
    thread: str


class ThreadSnoozed(Event, frozen=True):
    thread: str
