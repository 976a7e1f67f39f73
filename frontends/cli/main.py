"""This is the entry point of `cos`. It holds the table of commands, and turns errors into exit codes."""

import importlib
import os
import sys
from collections.abc import Sequence

import click

from cosd.frontends.display import plain
from cosd.protocol.errors import Code, CosdError

from .common.command import EXIT_CODES, print_json

SECTIONS = {
    "Every day": {
        "say": "rooms.talking",
        "inbox": "rooms.inbox",
        "answer": "rooms.inbox",
        "console": "admin.console",
        "sessions": "sessions.sessions",
        "status": "rooms.status",
        "log": "rooms.log",
        "wait": "rooms.talking",
        "cancel": "rooms.talking",
        "run": "rooms.talking",
    },
    "The Chief": {
        "chief": "sessions.chief",
        "stop": "sessions.actions",
        "act": "sessions.actions",
        "audit": "sessions.actions",
        "guard": "sessions.actions",
    },
    "Leaving it alone": {
        "goal": "rooms.steering",
        "plan": "rooms.plan",
        "pause": "rooms.steering",
        "resume": "rooms.steering",
        "set": "rooms.steering",
        "release": "rooms.steering",
    },
    "Many agents on one repository": {
        "diff": "fleet.worktrees",
        "comment": "fleet.comments",
        "land": "fleet.land",
        "pr": "fleet.pulls",
        "worktree": "fleet.worktrees",
        "claims": "fleet.claims",
        "claim": "fleet.claims",
        "usage": "fleet.budgets",
        "cap": "fleet.budgets",
        "move": "fleet.budgets",
    },
    "Looking back": {
        "digest": "rooms.digest",
        "search": "rooms.search",
        "export": "rooms.export",
    },
    "Tasks and messages": {
        "tasks": "rooms.tasks",
        "edit": "rooms.corrections",
        "withdraw": "rooms.corrections",
        "forget": "admin.erasing",
        "prune": "admin.erasing",
        "threads": "rooms.threads",
    },
    "Who is in the room": {
        "invite": "rooms.roster",
        "update": "rooms.roster",
        "commands": "rooms.conversation",
        "reset": "rooms.conversation",
        "remove": "rooms.roster",
        "restore": "rooms.roster",
        "coordinator": "rooms.roster",
        "room": "rooms.roster",
    },
    "Your own terminals": {
        "setup": "sessions.setup",
        "attach": "sessions.attach",
        "join": "sessions.membership",
        "leave": "sessions.membership",
        "link": "sessions.membership",
        "unlink": "sessions.membership",
    },
    "Asking people": {
        "chat": "chats.chat",
        "channel": "chats.channel",
    },
    "Other machines": {
        "host": "admin.host",
        "service": "admin.service",
    },
    "Finding your way": {
        "demo": "admin.demo",
        "rooms": "rooms.status",
        "agents": "admin.agents",
        "doctor": "admin.doctor",
        "backup": "admin.backup",
        "completion": "admin.completion",
    },
    "Under the bonnet": {
        "daemon": "admin.daemon",
        "trace": "admin.raw_protocol",
        "call": "admin.raw_protocol",
        "mcp": "admin.raw_protocol",
        "hook": "sessions.setup",
    },
}
"""The sections of `cos --help`, in order. Each line names a command and the module that defines it.

To add a command, write it in a module below this package and add its line here. A module is imported
only when one of its commands is needed, which keeps the start of `cos` quick.
"""

_MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}


class _LazyGroup(click.Group):
    """This group imports a command's module on demand, and lists the commands in sections."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f".{_MODULES[cmd_name]}", __package__)
        return next(c for c in vars(module).values() if isinstance(c, click.Command) and c.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES and not ctx.resilient_parsing:
            import difflib

            close = difflib.get_close_matches(args[0], _MODULES, 1)
            suggestion = f" Did you mean {close[0]}?" if close else ""
            ctx.fail(f'No command is called "{args[0]}".{suggestion}')
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:<11}", c.get_short_help_str(80)) for c in commands])


@click.group(
    "cos",
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Every command takes --json. "
    "Exit codes: 0 done, 1 refused or failed, 2 usage, 3 no daemon, 4 timed out.",
)
@click.option(
    "--room", metavar="NAME", help="Use this room. The default is COSD_ROOM, or else this repository's room."
)
@click.option("--host", metavar="HOST[:FOLDER]", help="Run the command on this host, over ssh.")
@click.version_option(package_name="cosd", message="cosd %(version)s")
@click.pass_context
def cos(context: click.Context, room: str | None, host: None) -> None:
    """Coding agents and you, working together in rooms.

    With no command, this opens the room's live timeline, where what you type is sent to the members.
    """
    if context.invoked_subcommand is None:
        from cosd.frontends.repl.main import run

        run(room)


def main(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")
    try:
        if remote := _split_host(argv):
            from .common.relay import run

            return run(*remote)
        status = cos.main(list(argv), "cos", standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except click.UsageError as error:
        hint = f" See `{error.ctx.command_path} --help`." if error.ctx else ""
        return _fail(CosdError(Code.USAGE, error.format_message() + hint), argv)
    except CosdError as error:
        return _fail(error, argv)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1
    except OSError as error:
        return _fail(CosdError(Code.FAILED, f"{error}. `cos doctor` checks the home."), argv)


def _split_host(argv: Sequence[str]) -> tuple[str, list[str]] | None:
    """Return the `--host` that comes before the command, and the other arguments.

    This does not use Click, because only the other machine's `cos` should parse those arguments.
    """
    at = 0
    while at < len(argv) and argv[at].startswith("-"):
        option, joined, value = argv[at].partition("=")
        end = at + (1 if joined or option not in ("--room", "--host") else 2)
        if option == "--host" and end <= len(argv):
            return value if joined else argv[at + 1], [*argv[:at], *argv[end:]]
        at = end
    return None


def _fail(error: CosdError, argv: Sequence[str]) -> int:
    if "--json" in argv:
        print_json({"error": {"code": error.code, "message": plain.safe(error.message)}})
    else:
        click.echo(f"cos: {plain.safe(error.message)}", err=True)
    return EXIT_CODES.get(error.code, 1)
