"""The daemon's command line, `cosd`."""

import argparse
import contextlib
import faulthandler
import os
import sys
from collections.abc import Sequence

import orjson

from cosd.protocol.errors import Code, CosdError
from cosd.system.clock import CLOCKS
from cosd.system.home import Home

from .daemon import serve


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="cosd",
        description="Run the chief-of-staff daemon in the foreground. `cos` starts one when needed.",
        epilog="Its home is COSD_HOME, else the platform's state folder. "
        "A signal stops it and keeps the members.",
    )
    parser.add_argument(
        "--clock", choices=CLOCKS, default="real", help="manual: time moves only by clock.advance"
    )
    parser.add_argument("--json", action="store_true", help="say {pid} or {error} on stdout")
    parser.add_argument("--detach", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--no-retry", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args(argv)
    if options.detach and os.fork():
        os._exit(0)
    faulthandler.enable()
    home = Home.find()

    def report(as_json: dict[str, object], as_text: str) -> None:
        with contextlib.suppress(BrokenPipeError):
            if options.json or options.detach:
                os.write(1, orjson.dumps(as_json) + b"\n")
            else:
                print(as_text, file=sys.stderr, flush=True)
        if options.detach:
            os.dup2(2, 1)  # The client that started the daemon reads until the pipe closes.

    def show_progress(line: str) -> None:
        if not options.detach:  # The client that started a detached daemon reads the file instead.
            print(line, file=sys.stderr, flush=True)

    try:
        serve(
            home,
            options.clock,
            lambda: report(
                {"pid": os.getpid()}, f"cosd is listening on {home.socket}. Its log is {home.log}."
            ),
            show_progress,
        )
    except (CosdError, OSError) as error:
        if isinstance(error, OSError):
            error = CosdError(
                Code.FAILED, f"The daemon cannot use its home: {error}. Check the disk and COSD_HOME."
            )
        report({"error": error.as_json()}, f"cosd: {error.message}")
        return 0 if options.no_retry else 1  # launchd starts its job again after any other status.
    return 0
