"""The interface of a chat service. A plug-in subclasses `Channel`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from cosd.protocol.chats import Group, Heard, Post, Posted, RefusalCause

TIMEOUT_SECONDS = 30


class ChannelError(Exception):
    """The service refused, which counts as a failed try. The text names the cause and the next step."""

    cause: RefusalCause | None = None
    """Set this if a post's text was refused, or if its group is lost. Trying again would not help then."""


class StaleSetupError(ChannelError):
    """What the channel found at its start is gone. A new bridge takes over, with the latest environment."""


class LaterError(ChannelError):
    """A rate limit or an outage, which does not count as a failed try. The call may have happened."""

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
        """Return the one private group for this key, with as many of the people as can be added."""

    @abstractmethod
    def find(self, key: str, name: str) -> str | None:
        """Return the group that `create` may have made."""

    @abstractmethod
    def post(self, group: str, post: Post, again: bool) -> Posted:
        """Send the post as plain text, which pings nobody."""

    @abstractmethod
    def history(self, group: str, since: float) -> Iterable[Heard]:
        """Return what others wrote, in any order."""

    @abstractmethod
    def dissolve(self, group: str) -> None:
        """Close the group. A group that is already gone is not an error."""

    @abstractmethod
    def listen(self, connected: Callable[[], None], hear: Callable[[Heard], None]) -> None:
        """Call `connected` whenever events may have been missed, and `hear` for each, in order.

        When it returns or raises, it is called again after a pause.
        """

    def close(self) -> None:  # noqa: B027
        """Release what the channel holds, as the bridge is about to exit."""


def seconds(header: object, otherwise: float) -> float:
    """Return the wait that a rate limit's header gives, or `otherwise` if it gives none."""
    try:
        return min(max(float(str(header)), 0), 86_400) or otherwise
    except ValueError:
        return otherwise
