"""`cos backup` copies the journal, and restores such a copy."""

import time
from pathlib import Path

import click

from cosd.frontends.cli.common.command import Invocation, command
from cosd.system.storage import backups


class _CreateByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`cos backup FILE` is short for `cos backup create FILE`."""
        if not args or args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["create", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_CreateByDefault)
def backup() -> None:
    """Back up the journal while cosd runs, or restore a backup.

    `cos backup [FILE]` is short for `cos backup create [FILE]`.
    """


@backup.add_command
@command(in_room=False)
@click.argument("file", required=False, type=click.Path(path_type=Path))
def create(cos: Invocation, file: Path | None) -> None:
    """Write a verified backup to FILE, which may be a folder.

    The default is `backups/` in cosd's home. The backup includes config.toml, but no secrets.
    """
    if file is None and cos.home.journal.exists():
        cos.home.backups.mkdir(exist_ok=True)
    target = (file or cos.home.backups).absolute()
    if target.is_dir():
        target /= f"cosd-{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() // 10**6 % 1000:03}.db"
    events = backups.make(cos.home, target)
    cos.tell({"path": str(target), "events": events}, f"Backed up {events:,} events to {target}.")


@backup.add_command
@command(in_room=False)
@click.argument("file", type=click.Path(path_type=Path))
def restore(cos: Invocation, file: Path) -> None:
    """Restore a backup, and keep a copy of the current journal.

    The daemon must be stopped. Work that was waiting at the time of the backup may have run since, so that
    work is cancelled and its room is paused.
    """
    aside = backups.restore(cos.home, file.absolute())
    kept = f" The journal that it replaces is {aside}." if aside else ""
    said = f"Restored.{kept} Rooms that had work in hand are paused: see `cos status --all`."
    cos.tell({"path": str(cos.home.journal), "replaced": str(aside) if aside else None}, said)
