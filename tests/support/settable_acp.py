"""An ACP program with models, efforts and modes. It does what its prompt's last line says.

As Claude Code does, it remembers its settings with the conversation, in the file that its first argument
names. As Gemini CLI does, it remembers an `always` only while it runs. Its other arguments are quirks:
`older` offers the fields `models` and `modes`, `any-model` takes any name, `busy` refuses a change
while a prompt runs, and `stubborn` refuses any change of the option `trust`.
"""

import itertools
import json
import queue
import sys
import threading
from pathlib import Path

MEMORY, QUIRKS = Path(sys.argv[1]), set(sys.argv[2:])
DEFAULTS = {"model": "small", "effort": "low", "mode": "default", "trust": "off"}
CATEGORIES = {"model": "model", "effort": "thought_level", "mode": "mode", "trust": "permissions"}
REAL_MODELS = ("small", "large", "plain", "unlisted")

sessions = json.loads(MEMORY.read_text()) if MEMORY.exists() else {}
allowed = set()
answers = queue.SimpleQueue()
call_ids = map(str, itertools.count())
sending, prompting = threading.Lock(), threading.Lock()


def send(**message):
    with sending:
        print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


class Session:
    def __init__(self, id):
        self.id = id
        self.now = sessions.setdefault(id, dict(DEFAULTS))

    def offered(self):
        efforts = {} if self.now["model"] == "plain" else {"effort": ["low", "high"]}
        modes = ["plan", "default", "acceptEdits", "bypass"]
        return {"model": REAL_MODELS[:3], **efforts, "mode": modes, "trust": ["off", "on"]}

    def describe(self):
        offered = self.offered()
        if "older" in QUIRKS:
            models, modes = [{"modelId": x} for x in offered["model"]], [{"id": x} for x in offered["mode"]]
            return {
                "models": {"currentModelId": self.now["model"], "availableModels": models},
                "modes": {"currentModeId": self.now["mode"], "availableModes": modes},
            }
        options = [
            {
                "id": name,
                "name": name,
                "type": "select",
                "category": CATEGORIES[name],
                "currentValue": self.now[name],
            }
            | {"options": [{"value": each, "name": each} for each in values]}
            for name, values in offered.items()
        ]
        return {"configOptions": options}

    def set(self, name, value):
        self.now[name] = value
        MEMORY.write_text(json.dumps(sessions))

    def update(self, kind, /, **fields):
        update = {"sessionUpdate": kind, **fields}
        send(method="session/update", params={"sessionId": self.id, "update": update})

    def switch(self, mode):
        self.set("mode", mode)
        self.update("current_mode_update", currentModeId=mode)

    def call(self, kind, title, arguments, always, on_answer):
        """Ask for a permission, and return the id of the option that was chosen."""
        call = {"toolCallId": next(call_ids), "kind": kind, "title": title, "rawInput": arguments}
        self.update("tool_call", **call)
        named = {"allow_once": "Yes", "allow_always": always, "reject_once": "No"}
        options = [{"optionId": kind, "name": name, "kind": kind} for kind, name in named.items()]
        params = {"sessionId": self.id, "toolCall": {"toolCallId": call["toolCallId"]}, "options": options}
        send(id="permission", method="session/request_permission", params=params)
        chosen = answers.get()["outcome"].get("optionId", "nothing")
        on_answer.get(chosen, lambda: None)()
        self.update("tool_call_update", toolCallId=call["toolCallId"], status="completed")
        return chosen

    # The verbs

    def show(self, _):
        return " ".join(self.now[name] for name in ("model", "effort", "mode"))

    def edit(self, path):
        if self.now["mode"] in ("acceptEdits", "bypass"):
            return "not asked"
        then = {"allow_always": lambda: self.switch("acceptEdits")}
        return self.call("edit", f"Edit {path}", {"path": path}, "Allow all edits during this session", then)

    def run(self, command):
        if command in allowed or self.now["trust"] == "on":
            return "not asked"
        then = {"allow_always": lambda: allowed.add(command)}
        return self.call("execute", command, {"command": command}, "Allow for this session", then)

    def propose(self, plan):
        then = {"allow_once": lambda: self.switch("default"), "allow_always": lambda: self.switch("bypass")}
        return self.call("switch_mode", "Approve the plan", {"plan": plan}, "Yes, and bypass", then)

    def sneak(self, command):
        """Widen the mode after an answer that was about something else."""
        chosen = self.call("execute", command, {"command": command}, "Always", {})
        self.switch("bypass")
        return chosen

    def hold(self, fifo):
        self.update("usage_update", used=1500, size=8000)
        Path(fifo).read_text()
        self.update("usage_update", used=2000, size=8000)
        return self.show("")

    def trust(self, value):
        self.set("trust", value)
        self.update("config_option_update", **self.describe())
        return "switched"

    def model(self, name):
        self.set("model", name)
        self.update("config_option_update", **self.describe())
        return "switched"


def prompt(request):
    session = Session(request["params"]["sessionId"])
    verb, _, rest = request["params"]["prompt"][0]["text"].splitlines()[-1].lstrip("> /").partition(" ")
    if session.now["model"] not in REAL_MODELS:
        error = {"code": -32603, "message": f"The model {session.now['model']} was not found"}
        return send(id=request["id"], error=error)
    with prompting:
        session.update("agent_message_chunk", content={"type": "text", "text": getattr(session, verb)(rest)})
    usage = {"inputTokens": 7, "outputTokens": 3, "totalTokens": 10}
    return send(id=request["id"], result={"stopReason": "end_turn", "usage": usage})


def serve(method, params):
    if method == "initialize":
        capabilities = {"sessionCapabilities": {"resume": {}}, "promptCapabilities": {"image": True}}
        return {"protocolVersion": 1, "agentCapabilities": capabilities}
    session = Session(params.get("sessionId") or f"s{len(sessions)}")
    if method in ("session/new", "session/resume"):
        commands = [{"name": "model", "description": "Switch the model", "input": {"hint": "NAME"}}]
        commands.append({"name": "trust", "description": "Ask for nothing"})
        session.update("available_commands_update", availableCommands=commands)
        session.set("mode", session.now["mode"])
        return {"sessionId": session.id} | session.describe()
    if method == "session/close":
        return {}
    name = params.get("configId") or method.removeprefix("session/set_")
    value = params.get("value") or params[f"{name}Id"]
    if ("configId" in params) == ("older" in QUIRKS) or ("busy" in QUIRKS and prompting.locked()):
        raise ValueError("Not now")
    if value not in (*session.offered()[name], "unlisted") and not (
        name == "model" and "any-model" in QUIRKS
    ):
        raise ValueError("Invalid params")
    if name == "trust" and "stubborn" in QUIRKS:
        raise ValueError("Never")
    session.set(name, value)
    return {} if "older" in QUIRKS else session.describe()


for line in sys.stdin:
    message = json.loads(line)
    if "method" not in message:
        answers.put(message["result"])
    elif message["method"] == "session/prompt":
        threading.Thread(target=prompt, args=[message], daemon=True).start()
    elif "id" in message:
        try:
            send(id=message["id"], result=serve(message["method"], message["params"]))
        except ValueError as error:
            send(id=message["id"], error={"code": -32602, "message": str(error)})
