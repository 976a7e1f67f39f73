"""An ACP program that has commands and many sessions. Its reply is JSON: its session, and the prompt.

With `late` it announces its commands a moment after the session opens, and knows none until then. With
`silent` it announces none. If a prompt's last line is a JSON object, the program sends the `updates` in it,
and then its `answer`.
"""

import json
import sys
import threading
import uuid

QUIRKS = set(sys.argv[1:])
COMMANDS = {"compact": "Summarise the conversation", "echo": "Repeat this", "status": "The agent's status"}
if "clears" in QUIRKS:
    COMMANDS["clear"] = "Forget everything"
announced = threading.Event()
lock = threading.Lock()


def send(**message):
    with lock:
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def update(session, **fields):
    send(method="session/update", params={"sessionId": session, "update": fields})


def announce(session):
    commands = [{"name": name, "description": about} for name, about in COMMANDS.items()]
    announced.set()
    update(session, sessionUpdate="available_commands_update", availableCommands=commands)


def prompt(session, text):
    last = text.splitlines()[-1]
    script = json.loads(last) if last.startswith("{") else {}
    for each in script.get("updates", ()):
        update(session, **each)
    if not (announced.is_set() and text.split()[0] in ("/compact", "/clear")):
        said = json.dumps({"session": session, "prompt": text, "knew_commands": announced.is_set()})
        update(session, sessionUpdate="agent_message_chunk", content={"type": "text", "text": said})
    return script.get("answer", {"result": {"stopReason": "end_turn"}})


for line in sys.stdin:
    request = json.loads(line)
    method, params = request.get("method"), request.get("params", {})
    if method == "initialize":
        capabilities = {"sessionCapabilities": {"resume": {}}}
        send(id=request["id"], result={"protocolVersion": 1, "agentCapabilities": capabilities})
    elif method in ("session/new", "session/resume"):
        session = params.get("sessionId") or uuid.uuid4().hex
        send(id=request["id"], result={"sessionId": session})
        if "silent" not in QUIRKS:
            threading.Timer(0.5 if "late" in QUIRKS else 0, announce, [session]).start()
    elif method == "session/prompt":
        send(id=request["id"], **prompt(params["sessionId"], params["prompt"][-1]["text"]))
