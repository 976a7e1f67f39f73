"""`cos comment` writes, answers, resolves and lists review comments on members' changes."""

import re

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, read_text
from cosd.frontends.display import comments as display
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.branches.reviews import Comment, Commented, ListComments, SendComments
from cosd.protocol.reviews import QUIET_SECONDS, CommentList, PlacedComment
from cosd.protocol.values import OWNER

_PLACE = re.compile(r"(.+):(-?[1-9][0-9]{0,14})", re.DOTALL)
_ID = re.compile(r"[Cc][0-9]+")
_EXAMPLE = '`cos comment ada src/app.py:12 "Handle None."`'


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.argument("words", metavar="[PATH:LINE TEXT]", nargs=-1)
@click.option("--reply", metavar="ID", help="Add TEXT to this comment's thread. Give no NAME or line.")
@click.option(
    "--resolve", metavar="ID", multiple=True, help="Resolve this comment. More ids, or a TEXT, may follow."
)
@click.option("--now", is_flag=True, help="Send your comments at once. With only NAME, send those that wait.")
def comment(
    cos: Invocation,
    name: str | None,
    words: tuple[str, ...],
    reply: str | None,
    resolve: tuple[str, ...],
    now: bool,
) -> None:
    """Comment on a line of a member's changes, or list the open comments.

    PATH is from the repository's root. For a deleted line, give its old number with a minus, as in
    app.py:-12. A TEXT of - is read from stdin. Comments in a row reach the member as one message, and an
    open comment blocks the member's landing.
    """
    send_after = 0 if now else None
    given = (name, *words) if name is not None else ()
    if resolve and (reply is not None or now):
        raise click.UsageError("--resolve takes neither --reply nor --now.")
    if resolve:
        if all(map(_ID.fullmatch, given)):  # In `--resolve C1 C2`, the second id is no closing remark.
            resolve, given = (*resolve, *given), ()
        text = read_text(given)
        resolved = [cos.change(Comment(text, id=each, resolve=True)) for each in dict.fromkeys(resolve)]
        cos.tell(resolved, f"Resolved {', '.join(each.id for each in resolved)}.")
    elif reply is not None:
        _tell_noted(cos, cos.change(Comment(read_text(given), id=reply, send_after=send_after)), now)
    elif name is not None and words:
        place = _PLACE.fullmatch(words[0])
        if place is None or len(words) < 2:
            raise click.UsageError(f"Give a path with a line from 1 on, and then the text, as in {_EXAMPLE}.")
        new = Comment(read_text(words[1:]), name, place[1], int(place[2]), send_after=send_after)
        _tell_noted(cos, cos.change(new), now)
    elif now:
        if name is None:
            raise click.UsageError("Say whose comments to send, as in `cos comment ada --now`.")
        sent = cos.change(SendComments(name))
        ids = ", ".join(each.id for each in sent)
        cos.tell(sent, f"Sent {ids} to {name}." if sent else f"No comment is waiting to go to {name}.")
    else:
        placed = _placed(cos.client.call(ListComments(name)) if name else cos.read(ListComments(), ()))
        cos.tell(placed, display.threads(placed) or f"No comment is open. To write one: {_EXAMPLE}.")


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


def open_comments(cos: Invocation, name: str) -> tuple[CommentList, ...]:
    """Return the open comments on a member's changes. A daemon of an earlier release has none."""
    try:
        return cos.client.call(ListComments(name))
    except CosdError as refusal:
        if refusal.code == Code.UNKNOWN_OP:
            return ()
        raise


def print_open(cos: Invocation, name: str) -> None:
    """Print the open comments on a member's changes, at their present lines, to follow its diff."""
    if not cos.as_json and (placed := _placed(open_comments(cos, name))):
        cos.tell(placed, f"\nOpen comments:\n\n{display.threads(placed)}")


def _placed(lists: tuple[CommentList, ...]) -> list[PlacedComment]:
    from cosd.system.git import anchors

    return [each for listed in lists for each in anchors.place(listed)]
