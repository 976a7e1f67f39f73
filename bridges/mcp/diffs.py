"""`room_diff` shows a member's changes to a model, a page at a time."""

import json
import posixpath

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import Changes, FileChange, SharedFolder, naming_member
from cosd.protocol.ops.fleet import DiffSource, ReadDiff
from cosd.rules.quoting import inert, quoted
from cosd.system.git import shared_folder
from cosd.system.git.worktrees import Checkout, listed

GIT_SECONDS = 40
"""This is less than the time after which some agent programs give up on a tool."""


def read(op: ReadDiff, source: DiffSource) -> str:
    path = _relative(op.path, source.worktree.path)
    changes = Checkout(source.worktree, seconds=GIT_SECONDS).changes(path=path)
    heading = inert(
        f"{source.member}'s branch {changes.branch}, compared with {changes.base} at {changes.since[:12]}. "
        f"Its files are in {source.worktree.path}: read them there, but change nothing that is not yours."
    )
    if changes.note:
        heading += f" {inert(naming_member(changes.note, source.member))}"
    if not (changes.files or changes.commits):
        return f"{heading}\nIt has no changes: nothing is written yet, or all of it has landed."
    return _describe_changes(op, source.member, heading, changes, path)


def read_shared(op: ReadDiff, shared: SharedFolder) -> str:
    path = _relative(op.path, shared_folder.root_of(shared))
    changes = shared_folder.changes_in(shared, path=path, seconds=GIT_SECONDS)
    if not (changes.files or changes.commits):
        return f"{inert(changes.shared)}\nThere are no changes."
    return _describe_changes(op, shared.member, inert(changes.shared), changes, path)


def _describe_changes(op: ReadDiff, member: str, heading: str, changes: Changes, path: str) -> str:
    """Commit subjects, file names and the patch are the author's text, so they are all quoted."""
    parts = [heading]
    if not op.offset and not (path and changes.patch):
        parts += _overview(changes)
    if changes.patch:
        parts += _page(changes, member, path, op.offset)
    elif path:
        parts.append(inert(f"Nothing changed under {path!r}. Give one of the paths above, or none."))
    return "\n".join(parts)


def _relative(typed: str, root: str) -> str:
    path = posixpath.normpath(typed.removeprefix(f"{root}/") or ".")
    if posixpath.isabs(path) or path.split("/")[0] == "..":
        raise CosdError(Code.INVALID, "Give `path` from the repository's root, as src/app.py.")
    return "" if path == "." else path


def _overview(changes: Changes) -> list[str]:
    uncommitted = set(changes.uncommitted)
    files = [_describe(file, file.path in uncommitted) for file in changes.files]
    lines = []
    for title, items in (("Commits, oldest first", changes.commits), ("Files", files)):
        lines.append(f"{title}:\n{quoted(listed(items))}" if items else f"{title}: none.")
    return lines


def _describe(file: FileChange, is_uncommitted: bool) -> str:
    size = "binary" if file.added is None else f"+{file.added} -{file.removed}"
    return f"{file.label} ({size}{', not committed' if is_uncommitted else ''})"


def _page(changes: Changes, member: str, path: str, offset: int) -> list[str]:
    patch = changes.patch
    if offset >= len(patch):
        raise CosdError(
            Code.INVALID,
            f"The patch has only {len(patch):,} characters now. Leave out `offset` to start again.",
        )
    end = offset + limits.PROMPT_REPLY_CHARS
    if end < len(patch):
        end = patch.rfind("\n", offset, end) + 1 or end
    lines = [f"The patch, from character {offset:,}:" if offset else "The patch:", quoted(patch[offset:end])]
    if end < len(patch):
        texts = {"member": member, "path": path}
        same = "".join(
            f"{key}={json.dumps(text, ensure_ascii=False)}, " for key, text in texts.items() if text
        )
        more = f"{len(patch) - end:,} more characters"
        if changes.cut:
            more = f"over {more}"
        lines.append(inert(f"[cosd] Shortened: {more}. Read on with room_diff({same}offset={end})."))
    elif changes.cut:
        lines.append(
            f"[cosd] The patch is cut here, at {limits.DIFF_BYTES:,} bytes. Give a narrower `path`, or run "
            f"`git diff {changes.since[:12]}` in that folder."
        )
    return lines
