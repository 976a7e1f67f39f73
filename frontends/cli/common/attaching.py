"""`--file` attaches files to the message of `cos say` or `cos run`."""

import os
from collections.abc import Sequence

import click

from cosd.frontends.display import plain

from .command import Invocation, note

file_option = click.option(
    "--file",
    "-f",
    "paths",
    multiple=True,
    type=click.Path(readable=False),
    metavar="PATH",
    help="Attach this file, of up to 25 MiB. Give the option up to 10 times.",
)


def require_text_or_files(text: Sequence[str], paths: Sequence[str]) -> None:
    if not (text or paths):
        raise click.UsageError("Missing argument 'TEXT...'. Give a message, or --file PATH.")


def upload(cos: Invocation, paths: Sequence[str], request_id: str | None = None) -> tuple[str, ...]:
    """Store the files, say what was done to any image, and return their keys."""
    if not paths:
        return ()
    from cosd.protocol import transfers

    # No shell expands the tilde in `--file=~/x`, or in a line of the REPL.
    expanded = [path if os.path.lexists(path) else os.path.expanduser(path) for path in paths]
    uploads = transfers.upload(cos.client, expanded, request_id)
    for each in uploads:
        if each.file.note:
            note(plain.line(f"{each.file.name} {each.file.note}."))
    return tuple(each.key for each in uploads)
