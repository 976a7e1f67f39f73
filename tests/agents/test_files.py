"""Attached files reach each real agent program, and its model."""

import json
import re
import threading

from agents.abilities import FILES, FILES_UNASKED, IMAGES, checks
from cosd.protocol.ops.messages import GetReceipts
from support import images
from support.model import repeat_result, say, say_then_wait
from support.model_apis import Call
from support.world import WAIT_SECONDS, eventually

_READERS = {"Read": "file_path", "read_file": "file_path", "read": "filePath", "view": "path"}


def read_the_notes(request):
    """Read the file with the program's own tool, at the path that the prompt gives."""
    path = re.findall(r"> test notes\.txt \(.*?\): (\S+)", "\n".join(request.texts("user")))[-1]
    if (None, "run_typescript") in request.tools:
        return Call(None, "read_file", {"path": path})
    found = [Call(space, name, {_READERS[name]: path}) for space, name in request.tools if name in _READERS]
    return found[0] if found else Call(None, "exec_command", {"cmd": f"cat {path}"})


def images_in(request):
    """How many PNGs and JPEGs a request has as images, in whichever vendor's format."""
    return len(re.findall(r'(?:"data": "|"data:image/\w+;base64,)(?:iVBOR|/9j/)', json.dumps(request.body)))


@checks(IMAGES, FILES, FILES_UNASKED)
def test_an_image_reaches_the_model_and_a_file_is_read(world, model, agent, can):
    files = {"shot.png": images.HEIC, "cut.png": images.truncated(), "test notes.txt": b"the answer is 42"}
    for name, content in files.items():
        (world.user / name).write_bytes(content)
    world.cos("invite", agent)
    model.on("cue-read", read_the_notes, repeat_result)
    task = world.client.say("cue-read", files=[world.user / name for name in files]).task
    asks = world.until(lambda room: room.asks or room.members[0].round is None).asks
    assert len(asks) == (0 if can(FILES_UNASKED) else 1)
    for ask in asks:
        world.client.answer(ask.code, "yes")
    if can(FILES):
        assert "the answer is 42" in world.replies(task)[-1].text
        assert world.git("status", "--porcelain") == ""
    if can(IMAGES):
        assert images_in(model.heard("cue-read")[0]) == 1

        # In mid-round, whether the agent is steered or its round is cancelled.
        release = threading.Event()
        model.on("cue-slow", say_then_wait("So far", release))
        model.on("cue-now", say("Seen."))
        world.client.say("cue-slow")
        eventually(lambda: model.heard("cue-slow"))
        (world.user / "next.png").write_bytes(images.plain())
        sent = world.client.say("cue-now", now=True, files=[world.user / "next.png"])
        receipts = GetReceipts((sent.id,), (sent.task,))
        world.client.until(receipts, lambda found: found[sent.id][0].state != "queued", WAIT_SECONDS)
        release.set()
        world.replies(sent.task)
        assert images_in(model.heard("cue-now")[-1]) == 2
