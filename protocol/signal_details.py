"""These types hold what only some signals have, such as background tasks and a failure's kind."""

from .previews import CallPreview
from .values import Value


class BackgroundTask(Value, frozen=True):
    id: str
    description: str
    kind: str = ""
    """This is Claude Code's word, such as shell or subagent. Only a Stop hook gives it."""


class SignalDetails(Value, frozen=True):
    started: BackgroundTask | None = None
    """The tool call left this task running."""
    ended: tuple[str, ...] = ()
    """The model has just been told that the tasks with these ids have ended."""
    running: tuple[BackgroundTask, ...] = ()
    """At a stop, these are all the session's tasks that still run, whoever started them."""
    subagent: str = ""
    """The hook ran for the subagent with this id."""
    error: str = ""
    """This is Claude Code's own code for why a turn failed, such as billing_error."""
    holds_inbox: bool | None = None
    """The session holds messages in its inbox until the owner approves them. None means unknown."""
    preview: CallPreview = CallPreview()
    """This makes the tool call of a permission request readable."""
