"""The entry points `cos` and `cosd`, which pick the program from `argv` before importing anything heavy."""

import gc
import sys


class _Importing:
    """Pauses garbage collection, since importing makes many objects that stay, and next to no garbage."""

    def __enter__(self) -> None:
        gc.disable()

    def __exit__(self, *_: object) -> None:
        gc.freeze()  # Later collections, and the one at the exit, do not look through them.
        gc.enable()


def cosd() -> int:
    """Run the daemon."""
    with _Importing():
        from .actors.main import main

    return main(sys.argv[1:])


def cos() -> int:
    """Run the CLI, or one of the programs that agents and cosd itself start, which the help does not list."""
    program = sys.argv[1] if len(sys.argv) > 1 else ""
    if program == "hook" and len(sys.argv) > 2:
        _exit_through_hook(sys.argv[2], sys.argv[3:])
    if program == "run-daemon":
        del sys.argv[1]
        return cosd()
    if program == "run-bridge":
        with _Importing():
            from .bridges.member.host import main as bridge

        return bridge()
    if program == "run-outpost":
        from .bridges.remote.worker import main as remote_worker

        return remote_worker(sys.argv[2] if sys.argv[2:] else None)
    if program == "run-ray":
        from .bridges.remote.ray import main as ray

        return ray(sys.argv[2], sys.argv[3:])
    if program == "run-relayed":
        from .frontends.cli.common.relay import receive

        sys.argv[1:] = receive(sys.argv[2])
        return cos()
    if program == "run-channel":
        with _Importing():
            from .bridges.channels.host import main as channel

        return channel()
    if program == "run-console":
        from .frontends.console.server import main as console

        return console(sys.argv[2])
    if program == "run-check":
        with _Importing():
            from .bridges.check import main as check

        return check()
    if program == "run-forge":
        with _Importing():
            from .bridges.pulls.main import main as forge

        return forge()
    if program == "run-image-check":
        from .bridges.images import main as image_check

        return image_check(sys.argv[2:])
    if program == "run-standby":
        from .bridges.standby import main as standby

        return standby(sys.argv[2], sys.argv[3:])
    if program == "run-indexer":
        from .actors.search.indexer import main as indexer

        return indexer(sys.argv[2])
    if program == "run-advisor":
        from .bridges.advisor import main as advisor

        return advisor(sys.argv[2:])
    if sys.argv[1:] in (["mcp"], ["mcp", "--terminal"]):
        with _Importing():
            from .bridges.mcp.server import main as mcp

        return mcp(in_terminal="--terminal" in sys.argv)
    return _cli()


def _exit_through_hook(name: str, flags: list[str]) -> None:
    """Run the agent's hook and exit. This returns only if cosd has no hooks for an agent of that name."""
    from .protocol import agents

    if name in agents.NAMES and (agent := agents.load(name)).hooks:
        import os

        from .bridges.hooks.main import main

        os._exit(main(agent, flags))  # an orderly exit would take a tenth of the hook's time


def _cli() -> int:
    gc.set_threshold(100_000)  # importing makes many objects, and no garbage
    from .frontends.cli.main import main

    status = main(sys.argv[1:])
    gc.freeze()  # so that the exit does not look through them all
    return status


if __name__ == "__main__":
    sys.exit(cos())
