from cosd.protocol.ops.chief import GetNotices
from cosd.protocol.ops.fleet import GetUsage
from cosd.protocol.ops.memory import Search
from cosd.protocol.ops.roster import GetStatus, Remove, Restore
from support.terminal import Terminal
from support.world import FAKE_ACP, eventually

DAY = 86_400


def size(world):
    return sum(path.stat().st_size for path in world.home.path.rglob("*") if path.is_file())


def test_old_conversations_and_files_go_and_all_that_is_open_or_counted_stays(world, holding):
    world.clock = "manual"
    world.invite("ada", "cat")
    world.invite("big", "yes Old''reply | head -c 3000000")
    world.invite("bad", "exit 3")
    world.invite("acp", acp=FAKE_ACP)
    gone = world.invite("gone", "echo Old''answer")
    world.ask("@big Oldrequest")
    world.ask("@gone Oldrequest")
    sent = world.client.say("@acp ask make install")
    world.client.answer(world.next_ask().code, "yes")
    world.replies(sent.task)
    world.ask("@bad can be retried")
    continued = world.client.say("@ada began long ago")
    world.replies(continued.task)
    (world.home.members / gone.id / "bridge.log").write_text("A folder without any such file goes at once.")
    world.client.call(Remove("gone"))
    world.until(lambda room: len(room.members) == 4)
    world.client.call(Search("Oldrequest"))
    world.join("slow")
    world.client.say("@slow is open")
    world.advance(100 * DAY)
    world.replies(world.client.say("@ada and goes on", task=continued.task).task)
    tasks, usage, full = world.client.call(GetStatus()).tasks, world.client.call(GetUsage()), size(world)

    shown = world.cos("prune", "--older-than", "90d").stdout
    assert all(each in shown for each in ("of 3 finished tasks", "reply-r", gone.id, "add --yes")), shown
    assert "Nothing from before" in world.cos("prune", "--older-than", "101d", "--yes").stdout
    assert holding("Oldreply")
    with Terminal("prune", "--older-than", "90d") as terminal:
        terminal.shows("this would remove", "[y/N]")
        terminal.type("y\r")
        terminal.shows("Pruned")

    assert holding("Oldrequest", "Oldreply", "Oldanswer") == set()
    assert size(world) < full - 5_000_000
    assert not (world.home.members / gone.id).exists()
    said = "pruned the conversation of 3 finished tasks"
    kept = ["can be retried", "", "began long ago", "began long ago", "is open", "and goes on", "and goes on"]
    assert [entry.text for entry in world.client.log()] == ["[pruned]"] * 6 + kept + [said]
    everything = [entry.text for entry in world.client.log(everything=True)]
    assert any("wants to run: make install" in text for text in everything)
    assert any(text.endswith("allowed-once") for text in everything)
    assert [each.status for each in world.client.call(GetStatus()).tasks] == [each.status for each in tasks]
    now = world.client.call(GetUsage())
    assert (now.total.usage, now.total.rounds, now.rounds) == (usage.total.usage, 7, usage.rounds)
    world.client.call(Restore("gone"))
    assert world.ask("@gone again").text == "Oldanswer"


def test_only_the_named_room_is_pruned_and_an_age_needs_its_unit(world):
    other = world.new_client("other")
    for client in (world.client, other):
        world.invite("ada", "cat", client=client)
        client.wait(client.say("hello").task, 30)
    assert "no age" in world.cos("prune", "--older-than", "90", status=2).stderr
    world.cos("prune", "--older-than", "0s", "--room", "typo", status=1)
    assert world.json("prune", "--older-than", "0s", "--room", "other", "--yes")["rooms"] == ["other"]
    assert [entry.text for entry in other.log()] == ["[pruned]"] * 2 + [
        "pruned the conversation of 1 finished task"
    ]
    assert [entry.text for entry in world.client.log()] == ["hello"] * 2


def test_a_reply_also_goes_from_the_notice_that_repeats_it(world, holding):
    world.clock = "manual"
    gate = world.gate()
    world.invite("ada", f"{gate.wait}; echo Old''reply")
    world.invite("bad", "false")
    sent = world.client.say("@ada go")
    gate.reached()

    def notices():
        world.advance(1)
        return {each.kind: each.text for each in world.client.call(GetNotices())}

    world.ask("@bad fail")
    eventually(notices)  # The review that raised this notice has also seen ada at work.
    gate.open()
    world.replies(sent.task)
    eventually(lambda: notices().get("finished") == "Oldreply")
    world.advance(DAY)
    world.cos("prune", "--older-than", "1h", "--yes")
    assert notices()["finished"] == "[pruned]"
    assert holding("Oldreply") == set()
