"""Builds the scripts that `fake_acp.py` plays, and reads back the work that was kept."""

import json

from cosd.protocol.ops.work import ListWork, ReadWork


def play(*updates, **script):
    return "play " + json.dumps({"updates": updates, **script})


def asks_for(**call):
    """A script that requests permission for one tool call."""
    options = [
        {"optionId": kind, "name": "Yes" if kind == "allow_once" else "No", "kind": kind}
        for kind in ("allow_once", "reject_once")
    ]
    return play(permission={"sessionId": "s", "toolCall": {"toolCallId": "t", **call}, "options": options})


def update(name, **fields):
    return {"sessionUpdate": name, **fields}


def text(words):
    return {"type": "text", "text": words}


def says(words):
    return update("agent_message_chunk", content=text(words))


def thinks(words):
    return update("agent_thought_chunk", content=text(words))


def starts(call, title="Shell", **fields):
    return update("tool_call", toolCallId=call, title=title, **{"status": "in_progress"} | fields)


def prints(call, data):
    return update("tool_call_update", toolCallId=call, _meta={"terminal_output_delta": {"data": data}})


def ends(call, *blocks, status="completed", **fields):
    content = [
        block if block["type"] == "diff" else {"type": "content", "content": block} for block in blocks
    ]
    return update("tool_call_update", toolCallId=call, status=status, content=content, **fields)


def runs(call, output, exit_code=0, title="Shell"):
    """The updates of a whole command, which its agent calls completed whatever its exit status."""
    exited = {"terminal_exit": {"exit_code": exit_code}}
    return starts(call, title), prints(call, output), ends(call, _meta=exited)


def kept(client, **filters):
    return client.call(ListWork(**filters)).items


def whole(client, item, **details):
    """All pages of an item: its text, or the bytes of an image."""
    pages = [client.call(ReadWork(item.id, **details))]
    while pages[-1].next is not None:
        pages.append(client.call(ReadWork(item.id, pages[-1].next, **details)))
    return "".join(page.text for page in pages) or b"".join(page.data for page in pages)
