"""`cos comment` writes, answers, resolves and lists review comments on members' changes."""

import os
import re
from itertools import takewhile
from pathlib import Path

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note, read_text
from cosd.frontends.display import comments as display
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.branches.reviews import Comment, Commented, ListComments, ResolveComments, SendComments
from cosd.protocol.ops.fleet import FindSharedFolder, ReadDiff
from cosd.protocol.reviews import QUIET_SECONDS, CommentList, PlacedComment
from cosd.protocol.values import OWNER

_PLACE = re.compile(r"(.+):(-?[1-9][0-9]{0,14})", re.DOTALL)
_IDS = re.compile(r"(#?(C[0-9]+|P[0-9]+\.[0-9]+),?)+", re.IGNORECASE)
_EXAMPLE = '`cos comment ada src/app.py:12 "Handle None."`'


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.argument("words", metavar="[PATH:LINE TEXT]", nargs=-1)
@click.option("--reply", metavar="ID", help="Add TEXT to this comment's thread. Give no NAME or line.")
@click.option(
    "--resolve", metavar="ID", multiple=True, help="Resolve this comment. More ids, then a TEXT, may follow."
)
@click.option("--now", is_flag=True, help="Send your comments at once. With only NAME, send those that wait.")
@click.option("--task", type=click.IntRange(1), help="Take this task's branch, as `cos diff --task` does.")
def comment(
    cos: Invocation,
    name: str | None,
    words: tuple[str, ...],
    reply: str | None,
    resolve: tuple[str, ...],
    now: bool,
    task: int | None = None,
) -> None:
    """Comment on a line of a member's changes, or list the open comments.

    PATH is from the repository's root, or from the current folder if it begins with ./ or ../. For a deleted
    line, give its old number with a minus, as in app.py:-12. A TEXT of - is read from stdin. Comments in a
    row reach the member as one message, and an open comment blocks the member's landing.
    """
    send_after = 0 if now else None
    given = (name, *words) if name is not None else ()
    if resolve and (reply is not None or now):
        raise click.UsageError("--resolve takes neither --reply nor --now.")
    if task and (resolve or reply is not None or name is None or (now and not words)):
        raise click.UsageError("--task is for a new comment, or for the list of one member's comments.")
    if resolve:
        more = tuple(takewhile(_IDS.fullmatch, given))
        ids = tuple(each for word in (*resolve, *more) for each in word.removesuffix(",").split(","))
        resolved = cos.change(ResolveComments(ids, read_text(given[len(more) :])))
        cos.tell(resolved, f"Resolved {', '.join(each.id for each in resolved)}.")
    elif reply is not None:
        _tell_noted(cos, cos.change(Comment(read_text(given), id=reply, send_after=send_after)), now)
    elif name is not None and words:
        place = _PLACE.fullmatch(words[0])
        if place is None or len(words) < 2:
            raise click.UsageError(f"Give a path with a line from 1 on, and then the text, as in {_EXAMPLE}.")
        path = _from_root(cos, name, place[1])
        new = Comment(read_text(words[1:]), name, path, int(place[2]), send_after=send_after, task=task)
        _tell_noted(cos, cos.change(new), now)
    elif now:
        if name is None:
            raise click.UsageError("Say whose comments to send, as in `cos comment ada --now`.")
        sent = cos.change(SendComments(name))
        named = ", ".join(each.id for each in sent)
        cos.tell(sent, f"Sent {named} to {name}." if sent else f"No comment is waiting to go to {name}.")
    else:
        placed = _placed(cos.client.call(ListComments(name, task)) if name else cos.read(ListComments(), ()))
        cos.tell(placed, display.threads(placed) or f"No comment is open. To write one: {_EXAMPLE}.")
        if name and not cos.as_json:
            _mention_others(cos, name, placed)


def _from_root(cos: Invocation, name: str, path: str) -> str:
    """Return a path that begins with ./ or ../ as a path from the root of the checkout that we are in."""
    if not path.startswith(("./", "../")):
        return path
    from cosd.system.git import shared_folder
    from cosd.system.git.runner import Git

    shared = cos.client.call(FindSharedFolder(name))
    folder = shared_folder.root_of(shared) if shared else cos.client.call(ReadDiff(name)).worktree.repository
    target = Path(os.path.abspath(path))
    roots = [Path(root).resolve() for root, _ in Git(folder).checkouts()]
    if within := [root for root in roots if root in target.parents]:
        # A member's worktree lies within the main checkout, so the innermost root is meant.
        return str(target.relative_to(max(within, key=lambda root: len(root.parts))))
    raise CosdError(
        Code.INVALID,
        f"{target} is outside {name}'s repository. Give a path from the repository's root, as src/app.py.",
    )


def _mention_others(cos: Invocation, name: str, placed: list[PlacedComment]) -> None:
    """Name the comments that the room's whole list has under the same name, and that this list lacks."""
    shown = {each.comment.id for each in placed}
    lists = (each for each in cos.client.call(ListComments()) if each.member == name)
    if others := [each.id for listed in lists for each in listed.comments if each.id not in shown]:
        note(
            f"Open on another branch, or on a removed member of this name: {', '.join(others)}. "
            "`cos comment` lists them."
        )


def _tell_noted(cos: Invocation, result: Commented, now: bool) -> None:
    noted = result.comment
    if noted is None or noted.notes[-1].by == noted.member:
        cos.tell(result, f"Answered {result.id}.")
        return
    if now:
        then = f"It was sent to {noted.member}."
    elif noted.notes[-1].by == OWNER.name:
        then = f"It goes to {noted.member} with your other comments, {QUIET_SECONDS} s after the last."
    else:
        then = f"It goes to {noted.member} with your other comments, when your turn ends."
    if len(noted.notes) > 1:
        cos.tell(result, f"Added to {noted.id}. {then}")
    else:
        cos.tell(result, f"{display.heading(noted, noted.anchor.label)}\n{display.code(noted)}\n{then}")


def open_comments(cos: Invocation, name: str | None, task: int | None = None) -> tuple[CommentList, ...]:
    """Return the open comments on a member's changes, or all. A daemon of an earlier release has none."""
    try:
        return cos.client.call(ListComments(name, task))
    except CosdError as refusal:
        if refusal.code == Code.UNKNOWN_OP:
            return ()
        raise


def close_all(cos: Invocation, path: str) -> list[str]:
    """Close the comments on all branches of a worktree that has been deleted. Return their ids."""
    ids: list[str] = []
    for listed in open_comments(cos, None):
        if listed.worktree and listed.worktree.path == path:
            ids += [each.id for each in listed.comments if each.removed]
    if ids:
        cos.client.call(ResolveComments(tuple(ids), "Its worktree was removed."))
    return ids


def print_open(cos: Invocation, name: str, task: int | None = None) -> None:
    """Print the open comments on a member's changes, at their present lines, to follow its diff."""
    if not cos.as_json and (placed := _placed(open_comments(cos, name, task))):
        cos.tell(placed, f"\nOpen comments:\n\n{display.threads(placed)}")


def _placed(lists: tuple[CommentList, ...]) -> list[PlacedComment]:
    from cosd.system.git import anchors

    return [each for listed in lists for each in anchors.place(listed)]
