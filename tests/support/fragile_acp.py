"""An ACP program whose sessions fail as a JSON file says. The file is its argument.

The file maps a method to what happens at each of its next calls: "exit", "hang", "ok", an error object, or
{"raw": TEXT}, which is written with the request's id in place of ID. `always` maps a method to what happens
after that, and `hello` is added to the answer to `initialize`. The file `calls` lists the requests, and
the errors that the program got. The reply to a prompt is the session's id and the program's pid.
"""

import json
import os
import sys
from pathlib import Path

PLAN = Path(sys.argv[1])
CAPABILITIES = {"loadSession": True, "sessionCapabilities": {"resume": {}}}
state = {"dropped": None, "logged_in": False}


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def note(*words):
    with PLAN.with_name("calls").open("a") as calls:
        print(*words, file=calls)


def serve(request):
    method, params = request["method"], request["params"]
    note(method, params.get("methodId", ""))
    plan = json.loads(PLAN.read_text())
    fate = plan[method].pop(0) if plan.get(method) else plan.get("always", {}).get(method, "ok")
    PLAN.write_text(json.dumps(plan))
    if method in plan.get("needs_login", ()) and not state["logged_in"]:
        fate = {"code": -32000, "message": "Authentication required"}
    fate = state["dropped"] or fate
    if fate == "exit":
        sys.exit("the index is corrupt")
    if fate == "hang":
        return None
    if "raw" in fate:
        return print(fate["raw"].replace("ID", str(request["id"])), flush=True)
    if fate != "ok":
        state["dropped"] = fate if fate.get("lasts") else None
        return send(id=request["id"], error=fate)
    state["logged_in"] |= method == "authenticate"
    if method == "session/prompt":
        content = {"type": "text", "text": f"{params['sessionId']} {os.getpid()}"}
        update = {"sessionUpdate": "agent_message_chunk", "content": content}
        send(method="session/update", params={"sessionId": params["sessionId"], "update": update})
    results = {
        "initialize": {"protocolVersion": 1, "agentCapabilities": CAPABILITIES, **plan.get("hello", {})},
        "session/new": {"sessionId": f"s{os.getpid()}"},
        "session/prompt": {"stopReason": "end_turn"},
    }
    return send(id=request["id"], result=results.get(method, {}))


for message in map(json.loads, sys.stdin):
    if "id" in message and "method" in message:
        serve(message)
    elif "error" in message:
        note(message["id"], message["error"]["code"])
