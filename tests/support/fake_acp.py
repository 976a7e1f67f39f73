"""An ACP program that does what its prompt's last line says, including what no good agent would.

It starts in a few milliseconds, which the real ones do not. Its arguments are quirks.
With the quirk `vendor=FILE`, and while that file exists, every prompt plays the script in the file.
With the quirk `login=KIND`, it reports its login late, once the session is open. `login=silent` never does.
With `images` it says that it takes images, and with `blind` it refuses a prompt that has one.
"""

import functools
import json
import os
import queue
import runpy
import subprocess
import sys
import threading
import time
from pathlib import Path

QUIRKS = set(sys.argv[1:])
VENDOR = next((Path(each[7:]) for each in QUIRKS if each.startswith("vendor=")), None)
LOGIN_STATUS = next((each[6:] for each in QUIRKS if each.startswith("login=")), None)
answers = queue.SimpleQueue()
cancelled = threading.Event()
lock = threading.Lock()
one_script = threading.Lock()
answered = {}
state = {"mode": "careful"}


def send(**message):
    with lock:
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def update(kind, **fields):
    send(method="session/update", params={"sessionId": "s", "update": {"sessionUpdate": kind, **fields}})


def say(text):
    update("agent_message_chunk", content={"type": "text", "text": text})


def ask(command):
    kinds = ("allow_always", "allow_once", "reject_once")
    options = [{"optionId": f"id-{kind}", "name": kind.replace("_", " "), "kind": kind} for kind in kinds]
    update("tool_call", toolCallId="t", title="Shell", rawInput={"command": command})
    params = {"sessionId": "s", "toolCall": {"toolCallId": "t"}, "options": options}
    send(id="permission", method="session/request_permission", params=params)
    say(f"got {answers.get()['outcome'].get('optionId', 'nothing')}")


def die(_):
    say("so far")
    print("out of memory", file=sys.stderr, flush=True)
    os._exit(3)


def work(text):
    say("looking")
    update("tool_call", toolCallId="w", title="Read", status="in_progress", rawInput={"path": text})
    update("tool_call_update", toolCallId="w", status="completed")
    say("found it")


def mcp_request(server, method, **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    print(json.dumps(message), file=server.stdin, flush=True)
    return next(answer for answer in map(json.loads, server.stdout) if "id" in answer)


@functools.cache
def mcp_server():
    """Start the session's first MCP server, which then runs for as long as this program does."""
    given = state["mcp_servers"][0]
    env = os.environ | {each["name"]: each["value"] for each in given["env"]}
    argv = [given["command"], *given["args"]]
    server = subprocess.Popen(argv, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    about = {"name": "fake", "version": "1"}
    mcp_request(server, "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=about)
    print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=server.stdin)
    mcp_request(server, "tools/list")
    return server


def call_tool(line):
    """Call an MCP tool, given as its name and its arguments in JSON, and say the result."""
    name, _, arguments = line.partition(" ")
    answer = mcp_request(mcp_server(), "tools/call", name=name, arguments=json.loads(arguments or "{}"))
    say(answer["result"]["content"][0]["text"] if "result" in answer else f"MCP error: {answer['error']}")


def play(script):
    """Send the `notifications`, `updates` and `permission` request of a JSON script.

    Its `answer` ends the prompt. With `wait`, only a cancel does, after the updates in `on_cancel`.
    The updates in `on_answer` follow the answer to the request.
    """
    script = json.loads(script)
    for method, params in script.get("notifications", ()):
        send(method=method, params={"sessionId": "s", **params})
    for each in script.get("updates", ()):
        send(method="session/update", params={"sessionId": "s", "update": each})
    if script.get("wait"):
        cancelled.wait()
        for each in script.get("on_cancel", ()):
            send(method="session/update", params={"sessionId": "s", "update": each})
        return {"result": {"stopReason": "cancelled"}}
    if "permission" in script:
        send(id="permission", method="session/request_permission", params=script["permission"])
        say(f"got {answers.get()['outcome'].get('optionId', 'nothing')}")
        for each in script.get("on_answer", ()):
            send(method="session/update", params={"sessionId": "s", "update": each})
    return script.get("answer", {"result": {"stopReason": "end_turn"}})


def misbehave(seed, prompt_id):
    """Play the script that `disorder.py` makes from the seed, and list its words in the file `words`."""
    script = runpy.run_path(str(Path(__file__).with_name("disorder.py")))["Script"](int(seed), prompt_id)
    with one_script, open("words", "a", buffering=1) as words:
        for step in script.steps:
            time.sleep(step.pause)
            with lock:
                sys.stdout.buffer.write(step.data)
                sys.stdout.buffer.flush()
            print(step.word, end=" ", file=words, flush=True)
            if step.exits:
                os._exit(3)
            if step.awaits:
                answered.setdefault(step.awaits, threading.Event()).wait()


VERBS = {
    "say": say,
    "ask": ask,
    "ask-much": lambda _: ask("x" * 2_000_000),
    "die": die,
    "work": work,
    "tool": call_tool,
    "wait": lambda _: (say("so far"), cancelled.wait()),
    "hang": lambda _: (say("so far"), threading.Event().wait()),
    "spell": lambda name: ([say(each) for each in Path(name).read_text()], threading.Event().wait()),
    "warn": lambda name: print(Path(name).read_text(), file=sys.stderr, flush=True),
    "flood": lambda _: [say("x" * 100_000) for _ in range(15)],
    "images": lambda _: say(json.dumps(state["images"])),
    "mode": lambda _: say(state["mode"]),
    "pid": lambda _: say(str(os.getpid())),
    "escape": lambda _: say("a\x1b]0;owned\x07b\x1b[2Jc\x9bd\u202ee\ud800f &#x202e;"),
}


def turn(request):
    *state["images"], last = request["params"]["prompt"]
    text = last["text"]
    if state["images"] and "blind" in QUIRKS:
        return send(id=request["id"], error={"code": -32600, "message": "The model takes no image input"})
    verb, _, rest = text.splitlines()[-1].removeprefix("> ").partition(" ")
    if VENDOR and VENDOR.exists():
        verb, rest = "play", VENDOR.read_text()
    if verb == "error":
        return send(id=request["id"], error={"code": -32603, "message": rest or "Overloaded"})
    if verb == "misbehave":
        return misbehave(rest, request["id"])
    if verb == "play":
        return send(id=request["id"], **play(rest))
    VERBS.get(verb, lambda _: say(text))(rest)
    stop = "cancelled" if cancelled.is_set() else "max_tokens" if verb == "overflow" else "end_turn"
    usage = {"inputTokens": 7, "outputTokens": 3, "totalTokens": 10}
    return send(id=request["id"], result={"stopReason": stop, "usage": usage})


ODD_ANSWERS = {
    "initialize": {
        "agentCapabilities": {"loadSession": True, "sessionCapabilities": 1},
        "_meta": {"steering": 1},
    },
    "session/new": {
        "sessionId": "s",
        "modes": {"availableModes": [None, {"id": 1}, {"id": "bold"}]},
        "configOptions": [
            7,
            {"id": "heat", "category": "model", "type": "slider"},
            {
                "id": "m",
                "category": "model",
                "type": "select",
                "options": [{"value": "big", "name": None}, "x"],
            },
        ],
    },
}
"""Every other request is answered with null."""


def serve(request):
    method, params = request["method"], request["params"]
    if "odd" in QUIRKS:
        return ODD_ANSWERS.get(method)
    if method == "initialize":
        capabilities = {"loadSession": "forgetful" not in QUIRKS}
        capabilities["promptCapabilities"] = {"image": "images" in QUIRKS}
        if LOGIN_STATUS:
            capabilities["_meta"] = {"authStatus": {}}
        return {"protocolVersion": 1, "agentCapabilities": capabilities}
    if method == "session/new" and LOGIN_STATUS not in (None, "silent"):
        status = {"method": "_auth/status_update", "params": {"authStatus": {"kind": LOGIN_STATUS}}}
        threading.Timer(1, send, kwargs=status).start()
    if "mcpServers" in params:
        state["mcp_servers"] = params["mcpServers"]
        # The server is slow to start, so it starts only for a call. This is what its list of tools would do.
        if "lazy-tools" not in QUIRKS and (listed := os.environ.get("COSD_TOOLS_LISTED")):
            open(listed, "w").close()
    if method == "session/set_mode":
        state["mode"] = params["modeId"]
    if method == "session/load":
        say("replayed history")
    modes = [{"id": mode, "name": mode.title()} for mode in ("careful", "bold")]
    return {"sessionId": "s", "modes": {"currentModeId": "careful", "availableModes": modes}}


if "chatty" in QUIRKS:
    print("Starting up, which is not JSON", flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if str(message.get("id")).startswith("<"):  # It answers a request of `misbehave`.
        answered.setdefault(message["id"], threading.Event()).set()
        continue
    if "error" in message:
        continue
    if "method" not in message:
        answers.put(message["result"])
    elif message["method"] == "session/cancel":
        cancelled.set()
    elif message["method"] == "session/prompt":
        cancelled.clear()
        threading.Thread(target=turn, args=[message], daemon=True).start()
    elif message["method"] == "session/new" and "logged-out" in QUIRKS:
        send(id=message["id"], error={"code": -32000, "message": "Authentication required"})
    elif message["method"] == "session/load" and VENDOR and VENDOR.exists():
        send(id=message["id"], **play(VENDOR.read_text()))
    elif "id" in message:
        send(id=message["id"], result=serve(message))
