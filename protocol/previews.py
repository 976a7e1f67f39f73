"""A preview is what a bridge or a hook adds to a tool call, so that the owner can read the call's approval.

It is made on the agent's machine, since a diff with true line numbers needs the files there.
"""

from .values import Value


class EditedFile(Value, frozen=True):
    name: str
    action: str = "edit"
    """This verb says what happens to the file: edit, create, overwrite, delete or move."""


class CallPreview(Value, frozen=True):
    kind: str = ""
    """This is the kind of tool in ACP's words, such as execute or edit. It is empty if unknown."""
    diff: str = ""
    """This is the unified diff of all the files."""
    files: tuple[EditedFile, ...] = ()
    added: int = 0
    removed: int = 0
    cut: bool = False
    """The diff lacks a part of the change, and says where."""
    covered: tuple[str, ...] = ()
    """The diff shows all that these arguments say, so they are not listed again."""
    notes: tuple[str, ...] = ()
    """These are cosd's own remarks on the call."""
    agent_notes: tuple[str, ...] = ()
    """The agent gave these texts with its request."""
    folder: str = ""
    """A command runs in this folder, if that is not the member's own and no argument names it."""
