"""Steps of the scripted model that call each agent's own tools."""

import json

from support.model import shell, tool
from support.model_apis import Call


def call(name, /, **arguments):
    return lambda request: Call(
        next(space for space, known in request.tools if known == name), name, arguments
    )


def reading(agent, path):
    if agent == "codex":
        return call("view_image", path=path) if path.endswith(".png") else shell(f"cat {path}")
    name, key = {
        "claude": ("Read", "file_path"),
        "copilot": ("view", "path"),
        "opencode": ("read", "filePath"),
        "kilo": ("read", "filePath"),
        "vibe": ("read_file", "path"),
    }.get(agent, ("read_file", "file_path"))
    return call(name, **{key: path})


def editing(agent, path, old, new):
    usual = {"file_path": path, "old_string": old, "new_string": new}
    patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-{old}\n+{new}\n*** End Patch"
    return {
        "claude": call("Edit", **usual),
        "codex": call("exec_command", cmd=f"apply_patch <<'EOF'\n{patch}\nEOF"),
        "gemini": call("replace", **usual, instruction="Change it."),
        "copilot": call("edit", path=path, old_str=old, new_str=new),
        **dict.fromkeys(("opencode", "kilo"), call("edit", filePath=path, oldString=old, newString=new)),
    }.get(agent, call("edit", **usual))


def planning(agent, step):
    entry = {"id": "1", "content": step, "status": "pending", "priority": "high"}
    return {
        "claude": [
            tool("ToolSearch", query="select:TaskCreate"),
            bare("TaskCreate", subject=step, description=step),
        ],
        "codex": [call("update_plan", plan=[{"step": step, "status": "pending"}])],
        "gemini": [call("write_todos", todos=[{"description": step, "status": "pending"}])],
        "qwen": [call("todo_write", todos=[{"id": "1", "content": step, "status": "pending"}])],
        "vibe": [call("todo", action="write", todos=[entry])],
    }.get(agent, [call("todowrite", todos=[entry])])


def bare(name, /, **arguments):
    """Call a tool that the program offers only after a search."""
    return lambda request: Call(None, name, arguments)


def delegating(agent, prompt, *, in_background=True):
    def wait(request):
        return call("wait_agent", targets=[json.loads(request.texts("result")[-1])["agent_id"]])(request)

    task = {"description": "Look around", "prompt": prompt}
    general = task | {"subagent_type": "general-purpose"}
    return {
        "claude": [call("Agent", **general, run_in_background=in_background)],
        "codex": [call("spawn_agent", message=prompt), wait],
        "copilot": [call("task", **task, name="look", agent_type="general-purpose")],
        "qwen": [call("agent", **general, run_in_background=False)],
    }.get(agent, [call("task", **task, subagent_type="general")])
