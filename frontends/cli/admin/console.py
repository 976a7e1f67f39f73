"""`cos console` starts the console's server, and opens its page in a browser."""

import click

from cosd.frontends.cli.common.command import Invocation, command
from cosd.protocol.ops.daemon import GetTicket


@command(in_room=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=0,
    help="Listen on this port of 127.0.0.1. By default, any free port is used.",
)
def console(cos: Invocation, port: int) -> None:
    """Open the web page that shows everything that needs you.

    Each call makes a link that works once. With --json, the link is printed and no browser opens. The
    console runs in the background until `cos daemon stop`.
    """
    from cosd.frontends.console import server

    ticket = cos.client.call(GetTicket())
    running = server.ensure(cos.home, ticket.token, port)
    url = f"http://127.0.0.1:{running.port}/enter?ticket={ticket.ticket}"
    if cos.as_json or not _browse(url):
        cos.tell(
            {"url": url, "pid": running.pid}, f"Open this link. It works once, within 10 minutes:\n{url}"
        )
    else:
        click.echo(f"The console is opening in your browser. If it does not, this link works once:\n{url}")


def _browse(url: str) -> bool:
    """Open the link, and return whether that worked. A text browser is avoided: it would use up the link."""
    import os
    import webbrowser

    from cosd.system import macos

    has_a_screen = macos.IS_MACOS or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    return bool(has_a_screen) and webbrowser.open(url)
