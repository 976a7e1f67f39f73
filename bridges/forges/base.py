"""The interface that every forge implements."""

from abc import ABC, abstractmethod
from collections.abc import Container
from typing import Self

from cosd.protocol.forges import ForgeIssue, ForgeTrouble, MergeMethod, PullAddress, PullSnapshot


class ForgeError(Exception):
    def __init__(self, trouble: ForgeTrouble) -> None:
        super().__init__(trouble.text)
        self.trouble = trouble


def refusal(text: str) -> ForgeError:
    return ForgeError(ForgeTrouble("refused", text))


class Forge(ABC):
    """One repository on a forge. Every method raises only `ForgeError`, and is safe to repeat."""

    token: str
    """git may use the token too, if it has no credentials of its own for the forge."""

    def __enter__(self) -> Self:
        return self

    @abstractmethod
    def __exit__(self, *exception: object) -> None:
        """Close the connections."""

    @abstractmethod
    def issue(self, number: int) -> ForgeIssue:
        """Return an issue with its comments. The number of a pull request is refused."""

    @abstractmethod
    def open_pull(self, branch: str, base: str, title: str, text: str) -> PullAddress:
        """Open a pull request, or return the open one of this branch without changing it."""

    @abstractmethod
    def update_pull(self, number: int, title: str, text: str) -> None:
        """Replace the title and the text. An empty value leaves its part as it is."""

    @abstractmethod
    def snapshot(self, number: int, known_checks: Container[str] = ()) -> PullSnapshot:
        """Return how a pull request stands. No log is fetched for the checks with these ids."""

    @abstractmethod
    def post(self, number: int, key: str, text: str, thread: str = "") -> str:
        """Post a comment, in `thread` if one is given, and return the id that it has in snapshots.

        The comment ends with a hidden mark that holds `key`. If the token's user has posted a comment with
        that mark already, nothing is posted and that comment's id is returned.
        """

    @abstractmethod
    def merge(self, number: int, head: str, method: MergeMethod) -> None:
        """Merge a pull request, but refuse unless `head` is its head. A merged pull request is left alone."""
