"""These steps of starting a member are shared by `cos invite`, `cos run` and `cos chief start`."""

import os
import shlex
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from cosd.frontends.display import plain
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Operation, R, Role
from cosd.protocol.ops.daemon import WhoAmI
from cosd.protocol.ops.roster import GetMember, Invite
from cosd.protocol.values import Worktree
from cosd.protocol.views import Invited, MemberView, Presence
from cosd.system.process import environment

from .command import Invocation, note

READY_SECONDS = 150
"""This is longer than the time that a bridge gives its agent to start."""
NOTICE_SECONDS = 20
"""git has this long to say what a new worktree lacks."""


def send_invitation(cos: Invocation, asked: Invite, *, install: bool) -> Invited:
    """Invite a member. The owner's invitation carries this shell's folder and environment.

    A member's invitation needs neither, because the daemon knows them already.
    """
    if cos.client.call(WhoAmI()).role != Role.OWNER:
        return cos.client.call(asked)
    cwd = asked.cwd if asked.cwd and asked.on else os.path.realpath(asked.cwd or os.curdir)
    asked = replace(asked, cwd=cwd, env=environment.for_member(os.environ))
    return with_adapter(cos, asked, asked.agent or asked.name, install=install)


def with_adapter(cos: Invocation, asked: Operation[R], agent: str, *, install: bool) -> R:
    """Call an operation. If the agent's adapter is missing, offer to install it, and call again."""
    try:
        return cos.client.call(asked)
    except CosdError as refusal:
        if refusal.code != Code.NEEDS_ADAPTER:
            raise
        from .adapter_install import offer_adapter

        if not offer_adapter(cos, agent, agreed=install):
            raise
    return cos.client.call(asked)


def await_ready(cos: Invocation, member_id: str) -> MemberView:
    """Wait until a member has started, and raise an error if it cannot run."""

    def settled(member: MemberView) -> bool:
        return member.presence is not Presence.STARTING or member.unreachable

    member = cos.client.call(GetMember(member_id))
    tree = member.worktree
    if member.on and not cos.as_json:
        note(f"Starting it on {member.on}.")
    elif sys.stderr.isatty() and not cos.as_json:
        note(f"Starting {member.name}.")
    if tree and tree.setup and not cos.as_json:
        note(f"Setting up its worktree: {tree.setup}")
    member = cos.client.until(
        GetMember(member_id), settled, READY_SECONDS + (tree.setup_minutes * 60 if tree else 0)
    )
    if member.unreachable:
        raise CosdError(
            Code.TIMEOUT,
            f"{member.name} has not started yet, and cosd keeps trying. `cos host list` says why.",
        )
    if member.trouble:
        raise CosdError(Code.FAILED, f"{member.name} cannot run. {plain.safe(member.trouble)}")
    return member


def warn_of_worktree(member: MemberView) -> None:
    """Say what a new member's worktree lacks, and what its set-up command has changed."""
    if (tree := member.worktree) is None:
        return
    from cosd.system.git.upkeep import notices
    from cosd.system.git.worktrees import Checkout
    from cosd.system.isolation import warnings

    try:
        sentences = notices.for_invitation(
            Checkout(tree, seconds=NOTICE_SECONDS), member.cwd, _supplied(tree)
        )
        sentences += warnings.for_worktree(tree.origin or tree.repository, os.environ, tree.setup)
    except (CosdError, OSError) as error:
        sentences = [f"cosd cannot tell what the worktree lacks. {error}"]
    for sentence in sentences:
        note(sentence)


def _supplied(tree: Worktree) -> set[Path]:
    """Return the owner's Python environments that the member gets through an overlay."""
    from cosd.system.isolation import python_installs
    from cosd.system.isolation.redirection import Redirection

    paths = Redirection(tree.repository, tree.path, os.environ)
    installs = python_installs.in_use(os.environ, paths, tree.setup).values()
    return {Path(install.prefix).resolve() for install in installs}


def split_line(line: str | None) -> tuple[str, ...] | None:
    """Split the value of `--acp` or `--command` as a shell would."""
    try:
        return None if line is None else tuple(shlex.split(line))
    except ValueError as error:
        raise click.UsageError(f"The command line cannot be split: {error}. Check its quotes.") from None
