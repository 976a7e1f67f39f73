"""`cos pr` opens, lists and merges the pull requests of members' branches."""

import os
import sys
from collections.abc import Callable

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import Invocation, command, note, read_text
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.forges import forge_tokens
from cosd.protocol.operation import Role
from cosd.protocol.ops.branches.pulls import (
    AskToMerge,
    CancelPull,
    ListPulls,
    OpenPull,
    ProposePull,
    RefreshPulls,
)
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.pulls import PullStage, PullView
from cosd.protocol.values import MERGE, PUSH

_NONE = "There is no pull request here. `cos pr NAME` opens one, and `cos say --issue N` starts on an issue."
_PASSING = (
    PullStage.WAITING,
    PullStage.PREPARING,
    PullStage.CHECKING,
    PullStage.PUSHING,
    PullStage.MERGING,
    PullStage.FINISHING,
)
_ENDED_SHOWN = 5
_SLOW = (PullStage.WAITING, PullStage.CHECKING)


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.option("--title", default="", help="Give the title. By default it comes from the task.")
@click.option(
    "--text", default="", help="Give the text, or - for stdin. By default it comes from the reports."
)
@click.option("--task", type=click.IntRange(min=1), metavar="N", help="Take the branch of this task.")
@click.option("--merge", is_flag=True, help="Ask for the merge now, even if the pull request is not ready.")
@click.option("--yes", is_flag=True, help="Print the ask for the push or the merge, and answer yes to it.")
@click.option("--cancel", is_flag=True, help="Stop following the pull request. It stays on the forge.")
@click.option("--refresh", is_flag=True, help="Look at the forge now, with this shell's token.")
@click.option(
    "--timeout", type=click.FloatRange(min=0), metavar="SECONDS", help="Stop waiting after this long."
)
def pr(
    cos: Invocation,
    name: str | None,
    title: str,
    text: str,
    task: int | None,
    merge: bool,
    yes: bool,
    cancel: bool,
    refresh: bool,
    timeout: float | None,
) -> int:
    """Push a member's branch, and open or update its pull request.

    NAME is a member, or a pull request's id or number. With no NAME, this lists the pull requests. A push is
    an ask that shows its commits, unless the setting `pushes` is free.
    """
    describes = bool(title or text or task)
    if sum((merge, cancel, refresh, describes)) > 1:
        raise click.UsageError(
            "Give only one of --merge, --cancel and --refresh, and then no title, text or task."
        )
    if name is None and (merge or cancel or yes or describes):
        raise click.UsageError("Say whose pull request, as in `cos pr ada`.")
    if name is None or refresh:
        return _list(cos, refresh, timeout)
    if cancel:
        pull = cos.change(CancelPull(name))
        pull = _latest(cos, pull, lambda each: not each.open, timeout)
        _show(cos, pull)
        return 0
    if merge:
        return _see_through(cos, cos.change(AskToMerge(name)), MERGE, yes, timeout)
    if not _is_owner(cos):  # A member's push begins only when its round has ended.
        _show(cos, cos.change(ProposePull(title, name)))
        return 0
    opened = cos.change(OpenPull(name, title, read_text((text,)), task, forge_tokens(os.environ)))
    others = [p.id for p in cos.client.call(ListPulls()) if p.open and p.member == name and p.id != opened.id]
    if others and not cos.as_json:
        note(f"This is for {opened.branch}. {name} also has {', '.join(others)}, which `cos pr ID` updates.")
    return _see_through(cos, opened, PUSH, yes, timeout)


def _list(cos: Invocation, refresh: bool, timeout: float | None) -> int:
    """A restart of the daemon drops the tokens that commands gave it, so a list brings this shell's again."""
    listed = cos.read(ListPulls(), ())
    tokens = forge_tokens(os.environ)
    can_help = tokens and any(pull.needs_token for pull in listed) and _is_owner(cos)
    if listed and (refresh or can_help):
        cos.change(RefreshPulls(tokens))
        listed = cos.client.until(ListPulls(), lambda all_: not any(map(_is_with_forge, all_)), timeout)
    from cosd.frontends.display import pulls

    ended = [pull for pull in listed if not pull.open][: -_ENDED_SHOWN - 1 : -1]
    shown = [*(pull for pull in listed if pull.open), *ended]
    cos.show(listed, lambda: pulls.pulls(shown) if listed else _NONE)
    return int(refresh and any(pull.trouble for pull in listed))


def _is_owner(cos: Invocation) -> bool:
    return cos.client.call(WhoAmI()).role == Role.OWNER


def _is_with_forge(pull: PullView) -> bool:
    return pull.busy and pull.stage is not PullStage.CHECKING


def _see_through(cos: Invocation, pull: PullView, topic: str, yes: bool, timeout: float | None) -> int:
    """Wait for the push or the merge, and put its ask to the owner on the way."""
    from cosd.frontends import keys
    from cosd.frontends.display import terminal, timeline

    pull = _latest(cos, pull, _has_settled, timeout)
    ask = next((each for each in cos.client.asks() if (each.code, each.topic) == (pull.ask, topic)), None)
    if ask and not yes and not cos.as_json and keys.at_terminal() and sys.stdout.isatty():
        keys.put_to_owner(cos.client, ask)
    elif ask and not cos.as_json:
        terminal.console().print(timeline.ask(ask), crop=False)
    if ask and yes:
        cos.client.answer(ask.code, "yes")
    pull = _latest(cos, pull, _has_settled, timeout)
    _show(cos, pull)
    if ask and pull.ask == ask.code:
        return 0
    if topic == MERGE:
        return int(pull.stage is not PullStage.MERGED)
    return int(
        bool(pull.trouble) or not pull.number or (bool(pull.returned) and pull.stage is not PullStage.OPEN)
    )


def _has_settled(pull: PullView) -> bool:
    return bool(pull.trouble) or not (pull.stage in _PASSING or pull.busy)


def _latest(
    cos: Invocation, pull: PullView, is_over: Callable[[PullView], bool], timeout: float | None
) -> PullView:
    """Wait until a pull request is as wanted, with a note at each stage that may take long."""
    noted = None

    def look(listed: tuple[PullView, ...]) -> bool:
        nonlocal pull, noted
        pull = next((each for each in listed if each.id == pull.id), pull)
        if pull.stage in _SLOW and pull.stage != noted and not cos.as_json:
            note(f"{pull.id} is {pull.status}.")
        noted = pull.stage
        return is_over(pull)

    try:
        cos.client.until(ListPulls(), look, timeout)
    except CosdError as error:
        if error.code != Code.TIMEOUT:
            raise
        message = f"The wait ended after {timeout or 0:g} s, but {pull.id} goes on: {pull.status}."
        raise CosdError(Code.TIMEOUT, message) from None
    return pull


def _show(cos: Invocation, pull: PullView) -> None:
    from cosd.frontends.display import pulls

    cos.show(pull, lambda: pulls.pulls([pull]))
