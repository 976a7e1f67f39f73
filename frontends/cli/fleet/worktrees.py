"""`cos diff` and `cos worktree` show members' changes, and manage their worktrees."""

import contextlib
import os
import shlex

import click
import msgspec
from msgspec.structs import replace

from cosd.frontends.cli.common import completions, relay
from cosd.frontends.cli.common.command import Invocation, command, note
from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import SharedFolder, WorktreeView, naming_member
from cosd.protocol.ops.branches.worktrees import ChangeBase
from cosd.protocol.ops.fleet import FindSharedFolder, GetWorktrees, ReadDiff
from cosd.rules.names import legible
from cosd.system.git import shared_folder
from cosd.system.git.upkeep import removal, survey
from cosd.system.git.worktrees import Checkout, find
from cosd.system.settings.hosts import SSH

from .comments import close_all, print_open

_COLOURS = ("green", "red", "cyan")
_NO_WORKTREES = "No member here has a worktree. `cos invite NAME --worktree` gives one."


@command()
@click.argument("name", shell_complete=completions.members)
@click.option("--stat", is_flag=True, help="List the commits and files, without the patch.")
@click.option("--uncommitted", is_flag=True, help="For a member with no worktree, leave out the commits.")
@click.option("--task", type=click.IntRange(1), help="Show this task's branch, such as an earlier issue's.")
@click.option("--relayed", hidden=True)
def diff(
    cos: Invocation, name: str, stat: bool, uncommitted: bool, relayed: str | None, task: int | None = None
) -> int:
    """Show a member's changes, committed or not, with any new files.

    A worktree is compared with its base branch. A member with no worktree shares its folder, so this shows
    all that has changed in that repository since the member joined, by whoever.
    """
    if relayed:  # Another machine's daemon has a member here.
        shared: SharedFolder | None = msgspec.json.decode(relayed, type=SharedFolder)
    else:
        shared = cos.client.call(FindSharedFolder(name))
    if shared and task:
        raise click.UsageError(f"{name} has no worktree, so its tasks have no branches. Leave out --task.")
    if shared and shared.on and shared.on.startswith(SSH):
        there = msgspec.json.encode(replace(shared, folder=".", on=None)).decode()
        flags = {"--stat": stat, "--uncommitted": uncommitted, "--json": cos.as_json}
        argv = ["diff", f"--relayed={there}", *(flag for flag, is_set in flags.items() if is_set), "--", name]
        return relay.run(f"{shared.on}:{shared.folder}", argv)
    if shared:
        shared = replace(shared, folder=os.getcwd()) if relayed else shared
        changes = shared_folder.changes_in(shared, patch=not stat, uncommitted=uncommitted)
    elif uncommitted:
        raise click.UsageError(
            f"{name} has a worktree, which is compared with its base. Leave out --uncommitted."
        )
    else:
        changes = Checkout(cos.client.call(ReadDiff(name, task=task)).worktree).changes(patch=not stat)
        changes = replace(changes, note=naming_member(changes.note, name))
    from cosd.frontends.display import fleet

    cos.show(changes, lambda: fleet.changes(changes))
    if changes.patch and not cos.as_json:
        _print_patch(changes.patch)
    if changes.cut and not cos.as_json:
        note(
            f"\nCut at {limits.DIFF_BYTES:,} bytes. "
            f"In its folder, `git diff {changes.since[:12]}` has the rest."
        )
    if not relayed:
        print_open(cos, name, task)
    return 0


def _print_patch(patch: str) -> None:
    """A carriage return is spelled out, or else a change of line ends would look like no change."""
    from cosd.frontends.display.diffs import styled_lines

    lines = (
        click.style(legible(line), fg=style if style in _COLOURS else None, bold=style == "bold")
        for line, style in styled_lines(patch)
    )
    click.echo("\n" + "\n".join(lines))


@click.group()
def worktree() -> None:
    """List members' worktrees, change their base, or delete them."""


@worktree.add_command
@command("list")
def list_(cos: Invocation) -> None:
    """List the worktrees, even of removed members, with the work that each has not landed."""
    from cosd.frontends.display import fleet

    trees = [_with_work(each) for each in _on_disk(cos)]
    cos.show(trees, lambda: fleet.worktrees(trees) if trees else _NO_WORKTREES)


def _with_work(view: WorktreeView) -> WorktreeView:
    checkout = Checkout(view.worktree)
    with contextlib.suppress(CosdError):  # The survey reports git's failure.
        view = replace(view, worktree=replace(view.worktree, branch=checkout.branch()))
    return replace(view, work=survey.work_in(checkout))


@worktree.add_command
@command()
@click.argument("name", shell_complete=completions.members)
@click.argument("branch")
def base(cos: Invocation, name: str, branch: str) -> None:
    """Choose the branch that a member's worktree follows and lands on.

    No commit or file is changed. Only the member's own commits land on the new base.
    """
    found = find(cos.read(GetWorktrees(), ()), name)
    checkout = Checkout(replace(found.worktree, base=branch.removeprefix("refs/heads/")))
    tree = checkout.tree
    if not checkout.main.passes("show-ref", "--verify", "--quiet", tree.base_ref):
        checkout.main.common_folder()  # If git cannot read the repository, this raises git's own error.
        where = f"The remote {tree.remote}" if tree.remote else tree.repository
        listing = "git branch --remotes" if tree.remote else "git branch"
        raise CosdError(Code.NOT_FOUND, f"{where} has no branch {branch[:80]!r}. `{listing}` lists them.")
    if tree.base == checkout.branch():
        raise CosdError(Code.INVALID, f"{tree.base} is {found.name}'s own branch. Name the one to land on.")
    changed = cos.change(ChangeBase(found.id, tree.base))
    cos.tell(changed, f"{changed.name}'s worktree now follows {tree.base}, and lands on it.")


@worktree.add_command
@command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def remove(cos: Invocation, names: tuple[str, ...]) -> int:
    """Delete the worktrees and branches of removed members.

    With no NAME, this applies to all removed members. A worktree is kept if it has work that is uncommitted
    or has not landed. Ignored files that may be the only copy are moved to `.git/cosd-kept/`.
    """
    trees = _on_disk(cos)
    removed = []
    kept = {}
    notes: list[str] = []
    said = []
    for tree in [_find_left(cos, trees, name) for name in names] or [each for each in trees if each.removed]:
        try:
            if not tree.removed:
                raise CosdError(
                    Code.CONFLICT, f"It still works there. Run `cos remove {shlex.quote(tree.name)}` first."
                )
            sentences = removal.remove(Checkout(tree.worktree), tree.name)
            removal.remove_scratch_after_the_last(cos.home, tree.worktree.repository)
            if closed := close_all(cos, tree.worktree.path):
                sentences.append(f"Closed its review comments: {', '.join(closed)}.")
            removed.append(tree.name)
            notes += sentences
            said += [f"Removed the worktree of {tree.name}.", *sentences]
        except CosdError as refusal:
            if len(names) == 1:
                raise
            kept[tree.name] = refusal.message
    said += [f"{name}: {why}" for name, why in kept.items()]
    result = {"removed": removed, "kept": kept} | ({"notes": notes} if notes else {})
    cos.tell(result, "\n".join(said) or "No removed member has a worktree.")
    return int(bool(kept))


def _find_left(cos: Invocation, trees: list[WorktreeView], name: str) -> WorktreeView:
    """If the worktree is gone already, the refusal says where its files were kept."""
    try:
        return find(trees, name)
    except CosdError as refusal:
        kept = []
        with contextlib.suppress(CosdError):
            kept = removal.kept_earlier(Checkout(find(cos.read(GetWorktrees(), ()), name).worktree))
        raise CosdError(refusal.code, "\n".join([refusal.message, *kept])) from None


def _on_disk(cos: Invocation) -> list[WorktreeView]:
    trees = cos.read(GetWorktrees(), ())
    return [each for each in trees if not each.removed or survey.is_left(Checkout(each.worktree))]
