"""The path of a member's work, from an ACP program through its bridge to the owner's reads."""

import base64

import pytest

from cosd.protocol.ops.work import ListWork
from support.acp_scripts import ends, kept, play, runs, says, starts, text, thinks, update, whole
from support.world import FAKE_ACP, WAIT_SECONDS, eventually


@pytest.fixture
def ada(world):
    return world.invite("ada", acp=FAKE_ACP)


def image(data):
    return {"type": "image", "mimeType": "image/png", "data": base64.b64encode(data).decode()}


def test_each_kind_of_work_is_kept_in_order_with_the_timeline(world, ada):
    todos = [{"content": "Run", "status": "completed"}, {"content": "Fix\nit", "status": "in_progress"}]
    edit = {"type": "diff", "path": "a.py", "oldText": "a\nb\n", "newText": "a\nc\n"}
    picture = bytes(range(256)) * 2000
    with world.client.watch("work") as pushes:
        next(pushes.until(WAIT_SECONDS))
        script = play(
            *(thinks("Let me "), thinks("see."), update("plan", entries=todos)),
            *runs("test", "Traceback\nKeyError\n", exit_code=1, title="pytest"),
            *(starts("edit", "Edit", content=[edit]), ends("edit")),
            *(starts("look", "Read"), ends("look", text("A chart"), image(picture), {"type": "audio"})),
            says("Done."),
        )
        assert world.ask(script).text == "Done."
        assert next(pushes.until(WAIT_SECONDS)) == {"v": 1, "push": "changed", "topic": "work"}
    eventually(lambda: all(item.status != "running" and not item.omitted for item in kept(world.client)))

    items = kept(world.client, member="ada")
    entries = [entry for entry in world.client.log("ada") if entry.kind == "tool"]
    shown = [((int(each.id[1:]), 0), each.call, each.outcome) for each in entries]
    shown += [(item.position, item.call, item.kind, item.preview or item.title) for item in items]
    assert [each[1:] for each in sorted(shown)] == [
        ("", "thinking", "Let me see."),
        ("", "todo", "[x] Run\n[>] Fix it\n"),
        ("test", "in_progress"),
        ("test", "failed"),
        ("test", "output", "Traceback\nKeyError\n"),
        ("edit", "in_progress"),
        ("edit", "diff", "--- a.py\n+++ a.py\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"),
        ("look", "in_progress"),
        ("look", "output", "A chart"),
        ("look", "image", ""),
        ("look", "mark", 'cosd did not keep content of the kind "audio".'),
    ]
    assert (items[2].status, items[2].exit_status, items[2].title) == ("failed", 1, "pytest")
    assert whole(world.client, items[5]) == picture

    first = world.client.call(ListWork(limit=4))
    rest = world.client.call(ListWork(since=first.cursor))
    assert (first.more, rest.more, {*first.items, *rest.items}) == (True, False, set(items))
    assert kept(world.client, since=rest.cursor) == ()
    assert kept(world.client, first=items[2].after, last=items[3].after) == items[2:4]
    assert kept(world.client, latest=True, limit=1, kinds=("todo", "diff")) == items[3:4]
