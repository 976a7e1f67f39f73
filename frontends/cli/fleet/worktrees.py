"""`cos diff` and `cos worktree` show members' changes, and list and remove worktrees."""

import os
import shlex

import click
import msgspec
from msgspec.structs import replace

from cosd.frontends.cli.common import completions, relay
from cosd.frontends.cli.common.command import Invocation, command, note
from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.fleet import SharedFolder, WorktreeView
from cosd.protocol.ops.fleet import FindSharedFolder, GetWorktrees, ReadDiff
from cosd.rules.names import legible
from cosd.system.git import shared_folder
from cosd.system.git.worktrees import Checkout, find
from cosd.system.settings.hosts import SSH

_COLOURS = ("green", "red", "cyan")
_NO_WORKTREES = "No member here has a worktree. `cos invite NAME --worktree` gives one."


@command()
@click.argument("name", shell_complete=completions.members)
@click.option("--stat", is_flag=True, help="List the commits and files, without the patch.")
@click.option("--uncommitted", is_flag=True, help="For a member with no worktree, leave out the commits.")
@click.option("--relayed", hidden=True)
def diff(cos: Invocation, name: str, stat: bool, uncommitted: bool, relayed: str | None) -> int:
    """Show a member's changes, committed or not, with any new files.

    A worktree is compared with its base branch. A member with no worktree shares its folder, so this shows
    all that has changed in that repository since the member joined, by whoever.
    """
    if relayed:  # Another machine's daemon has a member here.
        shared: SharedFolder | None = msgspec.json.decode(relayed, type=SharedFolder)
    else:
        shared = cos.client.call(FindSharedFolder(name))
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
        changes = Checkout(cos.client.call(ReadDiff(name)).worktree).changes(patch=not stat)
    from cosd.frontends.display import fleet

    cos.show(changes, lambda: fleet.changes(changes))
    if changes.patch and not cos.as_json:
        _print_patch(changes.patch)
    if changes.cut and not cos.as_json:
        note(
            f"\nCut at {limits.DIFF_BYTES:,} bytes. "
            f"In its folder, `git diff {changes.since[:12]}` has the rest."
        )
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
    """List or delete members' worktrees."""


@worktree.add_command
@command("list")
def list_(cos: Invocation) -> None:
    """List the worktrees on disk, even of removed members."""
    from cosd.frontends.display import widgets

    trees = _on_disk(cos)
    rows = [
        (
            f"{tree.name} (removed)" if tree.removed else tree.name,
            tree.worktree.branch,
            str(tree.worktree.port),
            tree.worktree.path,
        )
        for tree in trees
    ]
    cos.show(
        trees,
        lambda: (
            widgets.table(*rows, header=("MEMBER", "BRANCH", "PORT", "FOLDER")) if rows else _NO_WORKTREES
        ),
    )


@worktree.add_command
@command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
def remove(cos: Invocation, names: tuple[str, ...]) -> int:
    """Delete the worktrees and branches of removed members.

    With no NAME, this applies to all removed members. A worktree is kept if it has work that is uncommitted
    or has not landed.
    """
    trees = _on_disk(cos)
    removed = []
    kept = {}
    for tree in [find(trees, name) for name in names] or [each for each in trees if each.removed]:
        try:
            if not tree.removed:
                raise CosdError(
                    Code.CONFLICT, f"It still works there. Run `cos remove {shlex.quote(tree.name)}` first."
                )
            Checkout(tree.worktree).remove()
            removed.append(tree.name)
        except CosdError as refusal:
            if len(names) == 1:
                raise
            kept[tree.name] = refusal.message
    said = [f"Removed the worktree of {name}." for name in removed]
    said += [f"{name}: {why}" for name, why in kept.items()]
    cos.tell({"removed": removed, "kept": kept}, "\n".join(said) or "No removed member has a worktree.")
    return int(bool(kept))


def _on_disk(cos: Invocation) -> list[WorktreeView]:
    return [
        each for each in cos.read(GetWorktrees(), ()) if not each.removed or Checkout(each.worktree).exists
    ]
