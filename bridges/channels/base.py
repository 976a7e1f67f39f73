"""What a channel must do. A plug-in subclasses `Channel`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...protocol.chats import Group, Heard, Post, Posted

TIMEOUT_SECONDS = 30


class ChannelError(Exception):
    """The service said no. It counts as a failed try. The text names the cause and the next step."""


class LaterError(ChannelError):
    """A rate limit or an outage. It is no failed try, and the call may have happened."""

    def __init__(self, why: str, seconds: float | None = None) -> None:
        super().__init__(why)
        self.seconds = seconds


class Channel(ABC):
    """The methods block, and run on several threads at once, but never two for one chat.

    `again` says that an earlier call under the same key may have happened, perhaps days ago.
    """

    exclusive = False
    """Listening would take events from another program, so a mere test does not try it."""

    def __init__(self, settings: dict[str, str], folder: Path) -> None:
        """`settings` holds the secrets too. `folder` is this channel's own, and lasts."""
        self.settings = settings
        self.folder = folder

    @abstractmethod
    def identity(self) -> str:
        """Try the credentials, and say who the bot is."""

    @abstractmethod
    def create(self, key: str, name: str, people: Sequence[str], again: bool) -> Group:
        """The one private group for this key, with as many of the people as can be added."""

    @abstractmethod
    def find(self, key: str, name: str) -> str | None:
        """The group that `create` may have made."""

    @abstractmethod
    def post(self, group: str, post: Post, again: bool) -> Posted:
        """As plain text, which pings nobody."""

    @abstractmethod
    def history(self, group: str, since: float) -> Iterable[Heard]:
        """What others wrote, in any order."""

    @abstractmethod
    def dissolve(self, group: str) -> None:
        """A group that is gone already is no error."""

    @abstractmethod
    def listen(self, connected: Callable[[], None], hear: Callable[[Heard], None]) -> None:
        """Call `connected` whenever events may have been missed, and `hear` for each, in order.

        When it returns or raises, it is called again after a pause.
        """

    def close(self) -> None:  # noqa: B027
        """The bridge is about to exit."""


def seconds(header: object, otherwise: float) -> float:
    """The wait in a rate limit's header."""
    try:
        return min(max(float(str(header)), 0), 86_400) or otherwise
    except ValueError:
        return otherwise
