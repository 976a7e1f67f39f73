"""`cos forget` and `cos prune` reach the work that lies beside the journal."""

import json

from cosd.protocol.ops.messages import Cancel
from support.acp_scripts import ends, kept, prints, runs, says, starts, text, thinks, whole
from support.world import FAKE_ACP, eventually

KEY = "sk-live-4f9a8b7c6d5e"
DAY = 86_400


def scripted(world):
    """Invite ada, and return a function that has it play updates which no message of the room holds."""
    script = world.folder / "script.json"
    world.invite("ada", acp=(*FAKE_ACP, f"vendor={script}"))

    def play(*updates, **more):
        script.write_text(json.dumps({"updates": updates, **more}))
        return world.client.say("go").task

    return play


def test_a_text_goes_from_every_kind_of_work_even_if_it_came_in_chunks_or_was_cut(world, holding):
    play = scripted(world)
    filler = "line\n" * 30_000
    edit = {"type": "diff", "path": ".env", "oldText": None, "newText": f"KEY={KEY}\n"}
    cut_in_the_key = f"{'x' * (2**18 - 12)}{KEY}{'y' * 2**20}"
    task = play(
        *(thinks(f"It is {KEY[:9]}"), thinks(f"{KEY[9:]}.")),
        *(starts("a"), prints("a", filler + KEY[:5]), prints("a", KEY[5:] + filler), ends("a")),
        *(starts("b", content=[edit]), ends("b"), *runs("c", "harmless"), *runs("d", cut_in_the_key)),
        says("Done."),
    )
    world.replies(task)
    eventually(lambda: kept(world.client)[-1].size > 1_000_000 and kept(world.client)[2].size)
    assert holding(KEY) and all(path.startswith("content/") for path in holding(KEY))

    preview = world.json("forget", "--text", "-", "--dry-run", input=KEY)
    assert (preview["matches"], preview["events"]) == (4, 0) and holding(KEY)
    assert world.json("forget", "--text", "-", input=KEY)["matches"] == 4
    assert not holding(KEY[:12])
    world.client.close()
    thought, output, diff, harmless, _ = kept(world.client)
    assert (thought.preview, harmless.preview) == ("It is [forgotten].", "harmless")
    assert "+KEY=[forgotten]" in diff.preview
    assert whole(world.client, output) == f"{filler}[forgotten]{filler}"

    entry = next(each for each in world.client.log("ada") if each.call == "c")
    world.cos("forget", entry.id)
    world.client.close()
    assert [item.gone for item in kept(world.client)] == ["", "", "", "forgotten", ""]
    assert not holding("harmless")


def test_a_key_goes_from_coloured_output(world, holding):
    world.replies(scripted(world)(*runs("a", f"\x1b[01;31m\x1b[K{KEY[:3]}\x1b[m\x1b[K{KEY[3:]}\n")))
    assert world.cos("log", "ada", "--show", "last").stdout == f"{KEY}\n"
    assert "Removed 1 match" in world.cos("forget", "--text", "-", input=KEY).stdout
    assert world.cos("log", "ada", "--show", "last").stdout == "[forgotten]\n"
    assert not holding(KEY[3:])


def test_a_bridge_cannot_bring_a_text_back_with_the_end_of_a_running_call(world, holding):
    task = scripted(world)(starts("a"), prints("a", f"key: {KEY}\n"), wait=True)
    eventually(lambda: kept(world.client))
    world.cos("forget", "--text", "-", input=KEY)
    world.client.close()
    world.client.call(Cancel("ada"))
    assert world.replies(task)[0].outcome == "cancelled"
    (item,) = kept(world.client)
    assert item.status == "unfinished" and item.preview.startswith("key: [forgotten]\n\n[cosd: what followed")
    eventually(lambda: not holding(KEY), "the end of the upload")


def test_pruning_takes_the_work_of_old_tasks_and_leaves_a_mark(world, holding):
    world.clock = "manual"
    play = scripted(world)
    world.replies(
        play(thinks("Oldthought"), starts("a"), ends("a", text("Oldoutput\n" * 1000)), says("Done."))
    )
    world.advance(10 * DAY)
    world.replies(play(thinks("Newthought"), says("Done.")))
    assert world.json("prune", "--older-than", "5d", "--dry-run")["size"] > 10_000 and holding("Oldoutput")
    world.cos("prune", "--older-than", "5d", "--yes")
    world.client.close()
    assert [(item.gone, item.preview) for item in kept(world.client)] == [
        ("pruned", ""),
        ("pruned", ""),
        ("", "Newthought"),
    ]
    assert not holding("Oldthought", "Oldoutput")
