"""A stand-in for the language model, on loopback. The agent programs that call it are real.

A test gives it scripts: `model.on("cue", shell("touch x"), say("done"))`. For each request it
finds the latest cue in the user's turns, and plays the step that follows the answers given since.
It keeps no state between requests, so retries and side requests cannot put it out of step.
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from . import model_apis
from .model_apis import Call, Thought, Tokens

_SHELLS = {
    "Bash": lambda line: {"command": line},
    "bash": lambda line: {"command": line, "description": "a test"},
    "run_shell_command": lambda line: {"command": line},
    "exec_command": lambda line: {
        "cmd": line,
        "sandbox_permissions": "require_escalated",
        "justification": "a test",
    },
}


@dataclass
class Request:
    turns: list = field(default_factory=list)
    """(role, text), where the role is user, model or result."""
    tools: list = field(default_factory=list)
    body: dict = field(default_factory=dict)
    model: str = ""
    tokens: Tokens = field(default_factory=Tokens)
    """What the answer costs. A step may change it."""

    def texts(self, role):
        return [text for said_by, text in self.turns if said_by == role]


def say(*chunks):
    return lambda request: chunks


def _is_vibe(request):
    """Mistral Vibe's model reaches MCP tools only from a script."""
    return (None, "run_typescript") in request.tools


def shell(line):
    def step(request):
        if _is_vibe(request):  # which refuses a description
            return Call(None, "bash", {"command": line})
        found = [Call(space, name, _SHELLS[name](line)) for space, name in request.tools if name in _SHELLS]
        return found[0] if found else ["I have no shell."]

    return step


def tool(ending, /, **arguments):
    """Call the tool whose name ends so: each program puts its own prefix on an MCP tool."""

    def step(request):
        found = [Call(*known, arguments) for known in request.tools if known[1].endswith(ending)]
        if not found and _is_vibe(request):
            code = (
                f"async function main() {{ return await tools.mcp_cosd.{ending}({json.dumps(arguments)}) }}"
            )
            return Call(None, "run_typescript", {"code": code})
        return found[0] if found else [f"I have no tool {ending}."]

    return step


def after_thinking(text, step):
    return lambda request: Thought(text, step(request))


def repeat_result(request):
    return [f"The tool said: {request.texts('result')[-1]}"]


def say_then_wait(first, release, last=""):
    """Stream `first`, and hold the answer open until the event is set."""

    def step(request):
        yield from first.partition(" ")
        release.wait()
        yield last

    return step


class Model:
    def __init__(self, address="127.0.0.1"):
        self.requests = []
        self.served = []
        """Every request that was answered, including side requests such as titles."""
        self.price = lambda number: Tokens()
        """Gives the cost of the request that has this position in `served`."""
        self.side_answer = lambda request: ["{}"]
        """Answers a request that offers no tools: a title, a summary or a classifier."""
        self.refusal = None
        """While there is one, it answers every request."""
        self.refused = 0
        self._scripts = {}
        self._server = ThreadingHTTPServer((address, 0), self._handler())
        self.url = f"http://{address}:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def on(self, cue, *steps):
        self._scripts[cue] = steps

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def heard(self, words):
        """The requests whose user turns or tool results hold these words."""
        return [r for r in self.requests if any(words in text for role, text in r.turns if role != "model")]

    def _answer(self, request):
        request.tokens = self.price(len(self.served))
        self.served.append(request)
        if not request.tools:
            return self.side_answer(request)
        self.requests.append(request)
        answers, previous = 0, None
        for role, text in reversed(request.turns):
            answers += role == "model" and previous != "model"
            previous = role
            cues = [cue for cue in self._scripts if role == "user" and cue in text]
            if cues:
                steps = self._scripts[max(cues, key=text.rindex)]
                return steps[answers](request) if answers < len(steps) else ["Nothing more."]
        return ["No script fits."]

    def _handler(self):
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
                api = model_apis.for_path(self.path)
                if api is None:
                    return self.send("application/json", ['{"input_tokens": 1, "totalTokens": 1}'])
                if refusal := model.refusal:
                    model.refused += 1
                    if refusal.status is None:
                        return None
                    return self.send(
                        "application/json", [json.dumps(refusal.body)], refusal.status, refusal.headers
                    )
                named = body.get("model") or self.path
                request = Request(list(api.turns(body)), model_apis.tools(body), body, named)
                answer = model._answer(request)
                if body.get("stream") or "stream" in self.path:
                    return self.send("text/event-stream", api.stream(answer, request.tokens))
                return self.send("application/json", [json.dumps(api.whole(answer, request.tokens))])

            def send(self, content_type, pieces, status=200, headers=None):
                with contextlib.suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in {"content-type": content_type, **(headers or {})}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    for piece in pieces:
                        self.wfile.write(piece.encode())

            def log_message(self, *_):
                pass

        return Handler
