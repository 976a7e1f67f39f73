"""What only Claude Code's hooks tell: its background tasks, and the kind of a failure."""

from .values import Value


class BackgroundTask(Value, frozen=True):
    id: str
    description: str
    kind: str = ""
    """Claude Code's word, such as shell or subagent. Only a Stop hook gives it."""


class SignalDetails(Value, frozen=True):
    started: BackgroundTask | None = None
    """The task that this tool call left running."""
    ended: tuple[str, ...] = ()
    """The ids of tasks whose end the model has just been told of."""
    running: tuple[BackgroundTask, ...] = ()
    """At a stop: all the session's tasks that still run, whoever started them."""
    subagent: str = ""
    """The id of the subagent that the hook ran for."""
    error: str = ""
    """Why a turn failed, as Claude Code's own code, such as billing_error."""
