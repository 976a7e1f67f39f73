"""An ACP program that sends 100 MB of tool output, or edits a long file, in the way that its argument names.

A prompt that ends in `endless` repeats that until a cancel. The reply is the monotonic time of the cancel.
"""

import itertools
import json
import os
import sys
import threading
import time

LINE = "tests/test_prices.py::test_total[coffee] PASSED" + " " * 46 + "[ 42%]\n"
THOUSAND_LINES = json.dumps(LINE * 1000)[1:-1]
TOTAL = 100_000_000
cancels = []
calls = itertools.count()


def send(lines=0, **message):
    """Write so many lines in the place of OUTPUT, in pieces, so that this program hears a cancel at once."""
    start, _, end = json.dumps({"jsonrpc": "2.0", **message}).partition("OUTPUT")
    sys.stdout.write(start)
    for _ in range(lines // 1000):
        sys.stdout.write(THOUSAND_LINES)
    print(end, flush=True)


def update(kind, lines=0, **fields):
    send(
        lines, method="session/update", params={"sessionId": "s", "update": {"sessionUpdate": kind, **fields}}
    )


def begin():
    call = f"call-{next(calls)}"
    update("tool_call", toolCallId=call, title="pytest", status="in_progress")
    return call


def deltas():
    call, printed = begin(), {"terminal_output_delta": {"data": LINE * 10}}
    for _ in range(TOTAL // (len(LINE) * 10)):
        yield update("tool_call_update", toolCallId=call, _meta=printed)
    update("tool_call_update", toolCallId=call, status="completed")


def results(count):
    output = [{"type": "content", "content": {"type": "text", "text": "OUTPUT"}}]
    lines = TOTAL // count // len(LINE)
    for _ in range(count):
        yield update("tool_call_update", lines, toolCallId=begin(), status="completed", content=output)


def edit():
    """Every third line of a lock file changes, and many lines are alike, which is slow to compare."""
    old, new = (
        "".join(
            f'  "p{number}": {{\n    "version": "{version}.{number % 9}"\n  }},\n' for number in range(2000)
        )
        for version in (1, 2)
    )
    path = os.path.abspath("package-lock.json")
    with open(path, "w") as file:
        file.write(new)
    diff = {"type": "diff", "path": path, "oldText": old, "newText": new}
    yield update("tool_call_update", toolCallId=begin(), status="completed", content=[diff])
    time.sleep(0.05)


WAYS = {
    "deltas": deltas,
    "calls": lambda: results(1000),
    "frames": lambda: results(8),
    "frame": lambda: results(1),
    "edit": edit,
}


def turn(request):
    is_endless = request["params"]["prompt"][-1]["text"].endswith("endless")
    steps = (step for _ in (itertools.count() if is_endless else [0]) for step in WAYS[sys.argv[1]]())
    for _ in itertools.takewhile(lambda _: not cancels, steps):
        pass
    update("agent_message_chunk", content={"type": "text", "text": str(cancels[0] if cancels else "Done.")})
    send(id=request["id"], result={"stopReason": "cancelled" if cancels else "end_turn"})


if __name__ == "__main__":
    for message in map(json.loads, sys.stdin):
        if message.get("method") == "session/cancel":
            cancels.append(time.monotonic())
        elif message.get("method") == "session/prompt":
            cancels.clear()
            threading.Thread(target=turn, args=[message], daemon=True).start()
        elif "id" in message:
            send(id=message["id"], result={"protocolVersion": 1, "sessionId": "s"})
