"""A project with a remote on a forge, and a proxy that can cut cosd off in the middle of a request."""

import contextlib
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from cosd.protocol.ops.branches.pulls import ListPulls, RefreshPulls

from .world import WAIT_SECONDS, eventually

TEMPLATE = "\ufeff## Summary\r\n<!-- Say what and why. -->\r\n\r\n## Checklist\r\n- [ ] Tests\r\n"


def publish(world, forge, files, url=None):
    """Commit files, push them as the forge's main, and make the forge the project's origin."""
    world.commit(files)
    forge.push(world.project, "main")
    world.git("remote", "add", "origin", url or forge.clone_url)
    os.environ.update(forge.env)


def colleagues_commit(world, forge, branch, files):
    """Push a commit to a branch from another clone, and return it."""
    clone = world.folder / f"colleague-{os.urandom(3).hex()}"
    world.git("clone", "-q", "-b", branch, forge.push_url(), clone)
    world.commit(files, clone)
    forge.push(clone, branch)
    return world.git("rev-parse", "HEAD", cwd=clone)


def pull_when(world, condition, pull_id="P1"):
    """Wait for a pull request. This allows agents' tool calls, and asks for polls instead of awaiting one."""

    def look():
        for ask in world.client.asks():
            if ask.kind == "approval":
                world.client.answer(ask.code, "yes")
        pull = next((each for each in world.client.call(ListPulls()) if each.id == pull_id), None)
        if pull and not condition(pull) and not pull.busy and (pull.stage == "open" or pull.trouble):
            assert pull.status != "blocked", pull.trouble
            world.client.call(RefreshPulls())
        return pull if pull and condition(pull) else None

    return eventually(look, f"the pull request {pull_id}", 2 * WAIT_SECONDS)


def ask_about(world, topic, pull_id="P1"):
    """Wait for a pull request's ask with this topic."""

    def its_ask(pull):
        return next((ask for ask in world.client.asks() if (ask.code, ask.topic) == (pull.ask, topic)), None)

    return its_ask(pull_when(world, its_ask, pull_id))


class Proxy:
    """Passes requests on to a forge. An answer can be withheld once the forge has acted on the request."""

    def __init__(self, target):
        self._target = target
        self._traps = []
        self._client = httpx.Client(base_url=target, timeout=120, trust_env=False)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self._client.close()

    def trap(self, path):
        """Return a trap for the next successful POST to a path that ends like this."""
        self._traps.append(made := Trap(path))
        return made

    def _handler(self):
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
                answer = proxy._client.request(self.command, self.path, content=body, headers=headers)
                traps = proxy._traps if self.command == "POST" and answer.is_success else []
                if trap := next((each for each in traps if re.search(f"{each.path}$", self.path)), None):
                    traps.remove(trap)
                    trap.hold()
                    return
                with contextlib.suppress(ConnectionError):
                    self.send_response(answer.status_code)
                    for name, value in answer.headers.items():
                        if name not in ("content-length", "content-encoding", "transfer-encoding"):
                            self.send_header(name, value.replace(proxy._target, proxy.url))
                    self.send_header("content-length", str(len(answer.content)))
                    self.end_headers()
                    self.wfile.write(answer.content)

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = serve  # noqa: N815

            def log_message(self, *_):
                pass

        return Handler


class Trap:
    def __init__(self, path):
        self.path = path
        self.reached, self._released = threading.Event(), threading.Event()

    def hold(self):
        self.reached.set()
        self._released.wait(4 * WAIT_SECONDS)

    def kill_daemon(self, world):
        """Kill the daemon after the forge has acted, and before cosd has heard of that."""
        assert self.reached.wait(2 * WAIT_SECONDS), f"No request came for {self.path}."
        world.kill_daemon()
        self._released.set()
