"""`cos land` lands a member's branch, and lists the landings."""

import re

import click

from cosd.frontends.cli.common import completions
from cosd.frontends.cli.common.command import EXIT_CODES, Invocation, command, note
from cosd.frontends.cli.common.options import timeout_option
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import LandingState, LandingView
from cosd.protocol.operation import Role
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.ops.fleet import COMMIT_ID, CancelLanding, GetLandings, GetWorktrees, Land

from .comments import open_comments

_LANDING_ID = re.compile(r"[Ll][0-9]{1,15}")


@command()
@click.argument("name", required=False, shell_complete=completions.members)
@click.option(
    "--wait",
    "waiting",
    is_flag=True,
    help="Wait for the landing to end. Exit with 1 unless the branch lands.",
)
@timeout_option
@click.option("--cancel", is_flag=True, help="Take the member's landing out of the queue.")
@click.option("--override", is_flag=True, help="Land although review comments are open.")
@click.option("--commit", metavar="ID", default="", help="Ask first unless the branch is at this commit.")
def land(
    cos: Invocation,
    name: str | None,
    waiting: bool,
    timeout: float | None,
    cancel: bool,
    override: bool,
    commit: str,
) -> int:
    """Rebase and check a member's branch, then add it to its base.

    A conflict or a failed check goes back to the member, and an open review comment blocks the landing.
    With no NAME, this lists the landings. A landing's id in place of NAME, such as L1, shows that landing,
    or applies --wait, --cancel or --override to it.
    """
    if name is None and (waiting or cancel or override or commit):
        raise click.UsageError("Say whose landing, as in `cos land ada --wait`.")
    if cancel and (override or commit):
        raise click.UsageError("--cancel takes neither --override nor --commit.")
    if commit and not re.fullmatch(COMMIT_ID, commit):
        raise click.UsageError("--commit takes 7 or more digits of a commit's id, as `cos diff` lists them.")
    if name is None:
        from cosd.frontends.display import fleet

        listed = cos.read(GetLandings(), ())
        cos.show(listed, lambda: fleet.landings(listed) if listed else "Nothing has been landed here.")
        return 0
    named = None if cancel or override or commit else _landing_called(cos, name)
    landing = named or cos.change(CancelLanding(name) if cancel else Land(name, commit, override))
    if not (named or cancel or override or waiting or cos.as_json) and (lists := open_comments(cos, name)):
        ids = ", ".join(comment.id for listed in lists for comment in listed.comments)
        note(f"It waits until these comments are resolved: {ids}. `--override` lands it despite them.")
    # A member's own landing begins only when its round has ended.
    if (waiting or cancel) and cos.client.call(WhoAmI()).role == Role.OWNER:
        landing = _await_end(cos, landing, timeout)
    ending = (
        f": {landing.state}. {landing.text}"
        if named or waiting or cancel
        else " is in line. `cos land` shows how it goes."
    )
    cos.tell(landing, f"{landing.id} of {landing.branch}{ending}".rstrip())
    if not waiting or cancel:
        return 0
    if landing.open:
        return EXIT_CODES[Code.TIMEOUT]
    return int(landing.state not in (LandingState.LANDED, LandingState.EMPTY))


def _landing_called(cos: Invocation, name: str) -> LandingView | None:
    """Return the landing with this id, or None if the name is a member's or has not the form of an id."""
    if not _LANDING_ID.fullmatch(name) or any(each.name == name for each in cos.read(GetWorktrees(), ())):
        return None
    for landing in cos.read(GetLandings(), ()):
        if landing.id == name.upper():
            return landing
    raise CosdError(Code.NOT_FOUND, f"No recent landing has the id {name}. `cos land` lists them.")


def _await_end(cos: Invocation, landing: LandingView, timeout: float | None) -> LandingView:
    """Wait for a landing to end, with a note at each change of its state, and return its latest view."""
    last_state = None

    def is_over(listed: tuple[LandingView, ...]) -> bool:
        nonlocal landing, last_state
        landing = next((each for each in listed if each.id == landing.id), landing)
        if landing.open and landing.state != last_state and not cos.as_json:
            why = {
                LandingState.WAITING: f" It begins when {landing.member}'s round has ended.",
                LandingState.BLOCKED: f" {landing.text}\n`cos inbox` has the ask about it.",
                LandingState.ASKED: " Answer in `cos inbox`.",
            }
            note(f"{landing.id} is {landing.state}.{why.get(landing.state, '')}")
        last_state = landing.state
        return not landing.open

    try:
        cos.client.until(GetLandings(), is_over, timeout)
    except CosdError as error:
        if error.code != Code.TIMEOUT or timeout is None:
            raise
        raise CosdError(
            Code.TIMEOUT,
            f"The landing {landing.id} had not ended after {timeout:g} s, and is still {landing.state}. "
            f"`cos land {landing.id} --wait` waits again.",
        ) from None
    return landing
