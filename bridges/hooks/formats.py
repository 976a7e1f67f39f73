"""Translates an agent's hook event into a signal for the daemon, and the daemon's reply into hook output.

What differs between agents comes from each agent's `HookFormat`.
"""

import os

import orjson

from cosd.protocol.agents.description import AgentDescription, Json

TEXT_CHARS = 250_000
"""Even at four bytes for each character, this is within the limit of a message's text."""

_EDITING_TOOLS = ("Edit", "MultiEdit", "Write", "apply_patch", "edit")


def read(agent: AgentDescription, event: Json, at: float) -> Json | None:
    """Return the fields of a `Signal`, or None for an event that says nothing of the session's state."""
    hooks = agent.hooks
    assert hooks
    name = event["hook_event_name"]
    kind = hooks.events.get(name)
    if kind is None or hooks.is_noise(event):
        return None
    transcript = event.get("transcript_path") or ""
    text = next((str(event[key]) for key in hooks.text_keys.get(kind, ()) if event.get(key)), "")
    if kind == "stop":
        kind, text = hooks.turn_ending(text, lambda: _last_reply(transcript))
    tool, arguments = hooks.tool_call(event)
    encoded = "" if arguments is None else orjson.dumps(arguments, option=orjson.OPT_SORT_KEYS).decode()
    return {
        "agent": agent.name,
        "session": event["session_id"],
        "event": "compact" if event.get("source") == "compact" else kind,
        "at": at,
        "pid": os.getppid(),
        "cwd": event.get("cwd") or "",
        "transcript": transcript,
        "text": text if len(text) <= TEXT_CHARS else f"{text[:TEXT_CHARS]}\n[Shortened by cosd.]",
        "tool": tool or "",
        "arguments": encoded if len(encoded) <= TEXT_CHARS else "",
        "inbox": hooks.inbox(os.environ),
        "title": event.get("session_title") or "",
        "turn": event.get("prompt_id") or "",
        "mode": hooks.mode(os.environ),
        "background_work": bool(event.get("background_tasks")),
        "details": hooks.details(event) | (_preview(tool, arguments, event) if kind == "permission" else {}),
        # What a subagent's hook prints would not reach the session's own model.
        "listens": name in hooks.listening_events and kind != "fail" and not event.get("agent_id"),
    }


def write(agent: AgentDescription, event: Json, reply: Json) -> Json | None:
    """Return what the hook prints for the daemon's `HookReply`, or None if there is nothing to say."""
    hooks = agent.hooks
    assert hooks
    name = event["hook_event_name"]
    if reply.get("verdict"):
        return {"hookSpecificOutput": {"hookEventName": name, "decision": _permission_decision(event, reply)}}
    if reply.get("refusal"):
        return {"decision": "block", "reason": reply["refusal"]}
    text = reply.get("text")
    if not text:
        return None
    if hooks.events[name] == "stop":
        return {"decision": hooks.continue_decision, "reason": text}
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}


def _permission_decision(event: Json, reply: Json) -> Json:
    decision: Json = {"behavior": reply["verdict"]}
    if reply["verdict"] == "deny":
        decision["message"] = reply.get("text")
    if reply["answers"]:
        asked = event["tool_input"]
        pairs = zip(asked["questions"], reply["answers"].values(), strict=True)
        decision["updatedInput"] = asked | {"answers": {each["question"]: answer for each, answer in pairs}}
    return decision


def _preview(tool: str | None, arguments: object, event: Json) -> Json:
    if tool not in _EDITING_TOOLS:
        return {}
    import msgspec  # These are slow to import, and most hooks do not need them.

    from cosd.bridges.previews.diffs import preview_of

    return {"preview": msgspec.to_builtins(preview_of("edit", arguments, event.get("cwd") or "", tool=tool))}


def _last_reply(transcript: str) -> str:
    from cosd.system.sessions import transcripts  # slow to import, and most hooks do not need it

    return transcripts.tail(transcript).reply
