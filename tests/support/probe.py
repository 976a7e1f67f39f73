"""A real daemon in which a test can evaluate expressions, to see what no operation shows."""

import ast
import contextlib
import subprocess
import sys

from cosd.protocol.endpoints import is_listening
from cosd.protocol.ops.daemon import StopDaemon

from .world import WAIT_SECONDS, eventually

_DAEMON = """
import sys, threading
from cosd.actors.main import main
from cosd.actors.runtime.actor import Services

names, construct = {}, Services.__init__
def remember(services, *arguments, **named):
    construct(services, *arguments, **named)
    names["services"] = services
Services.__init__ = remember
exec(sys.argv[1], names)

def serve():
    for line in open(0):
        print(repr(eval(line, names)), flush=True)
threading.Thread(target=serve, daemon=True).start()
sys.exit(main(["--clock", "manual"]))
"""


@contextlib.contextmanager
def probed(world, preamble=""):
    """Start the world's daemon after the preamble has run in it. Expressions can use `services`."""
    world.home.prepare()
    argv = [sys.executable, "-P", "-c", _DAEMON, preamble]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as daemon:

        def evaluate(expression):
            print(expression, file=daemon.stdin, flush=True)
            return ast.literal_eval(daemon.stdout.readline())

        try:
            eventually(lambda: is_listening(world.home.socket))
            yield evaluate
            world.client.call(StopDaemon())
            daemon.wait(WAIT_SECONDS)
        finally:
            daemon.kill()
