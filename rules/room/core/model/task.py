"""A task is one request of the owner's, together with all the work that follows from it."""

from collections.abc import Iterable

from msgspec import Struct

from cosd.protocol.fleet import Tally
from cosd.protocol.orders import OwnerWords
from cosd.protocol.values import Outcome


class OwnBranches(Struct, frozen=True):
    """The task comes from an issue, so each worktree has a separate branch for it. See `branches`."""

    issue: int
    title: str
    remote: str


class Task(Struct):
    number: int
    title: str
    open: int = 0
    """This counts the things that keep the task open. See `Room.retain_task`.

    They are deliveries, question cards, chats, unanswered requests for help, landings, awaited claims and the
    plan.
    """
    stopped: bool = False
    """The owner has stopped the task, so members may do no more for it until the owner writes in it again."""
    failed: dict[str, None] = {}
    """This ordered set has the ids of the members that failed in the task, and have not succeeded since."""
    last_outcome: Outcome = Outcome.DONE
    """The latest delivery that counts for the task ended this way. A plan sets it too when the plan ends."""
    used: Tally = Tally()
    """This is the usage of all the task's rounds that have ended or were interrupted."""
    words: list[OwnerWords] = []
    """The owner has said these things in the task. See `owner_words`."""
    words_read: dict[str, list[str]] = {}
    """For each member's id, these are the ids of the words that it was given in rounds that ended as done."""
    branches: OwnBranches | None = None

    def record(self, member: str, outcome: Outcome) -> None:
        """Record how a delivery to the member with this id has ended."""
        if outcome is Outcome.FAILED:
            self.failed[member] = None
        elif outcome is Outcome.DONE:
            self.failed.pop(member, None)
        if outcome is not Outcome.DISMISSED:
            self.last_outcome = outcome

    def clear_failures(self, members: Iterable[str]) -> None:
        """Forget these members' failures, because the owner has sent the work again or has edited it."""
        for member in members:
            self.failed.pop(member, None)
