"""A member's model, mode, context use and grants, through a real daemon and bridge."""

import contextlib
import json
import os
import sqlite3

from cosd.protocol.offers import AgentCommand
from cosd.protocol.ops.roster import GetMember, Update
from cosd.system.launchers.member_dir import MemberDir
from cosd.system.process import tree
from support.terminal import Terminal
from support.world import WAIT_SECONDS, eventually, settable_acp


def invite(world, *quirks, **details):
    world.clock = "manual"
    world.invite("ada", acp=settable_acp(world, *quirks), **details)


def until(world, condition):
    return world.client.until(GetMember("ada"), condition, WAIT_SECONDS)


def update(world, **changes):
    world.client.call(Update("ada", **changes))
    return until(world, lambda member: member.settings_due != "soon")


def answered(world, text, answer):
    task = world.client.say(text).task
    world.client.answer(world.next_ask().code, answer)
    return world.replies(task)[-1].text


def unasked(world, text):
    """Return the reply, or `asked` if the owner is asked first."""
    task = world.client.say(text).task

    def approvals(room):
        return [ask for ask in room.asks if ask.kind == "approval"]

    room = world.until(lambda room: approvals(room) or not (room.members[0].round or room.members[0].queued))
    if asks := approvals(room):
        world.client.answer(asks[0].code, "no")
    reply = world.replies(task)[-1]
    return "asked" if asks else reply.text


def park(world):
    bridge = world.bridge("ada")
    processes = MemberDir(world.home, world.member("ada").id).launch_tree(bridge, 0)
    world.advance(31 * 60)
    eventually(lambda: set(processes.living()) <= {bridge}, "the agent's end")


def hold(world):
    """Begin a round that lasts until the returned function is called, which returns the reply."""
    os.mkfifo(fifo := world.folder / "fifo")
    task = world.client.say(f"hold {fifo}").task
    until(world, lambda member: member.context and member.context.used == 1500)

    def release():
        fifo.write_text("")
        return world.replies(task)[-1].text

    return release


def test_status_shows_what_is_in_force_and_a_change_applies_in_mid_round(world):
    invite(world)
    bridge, release = world.bridge("ada"), hold(world)
    assert "small (low)  default  1,500 of 8,000 (19%)" in world.cos("status").stdout
    wrong = world.cos("update", "ada", "--mode", "acceptedit", status=1).stderr
    assert 'no mode "acceptedit". Choose from: plan, default, acceptEdits, bypass' in wrong
    said = world.cos("update", "ada", "--mode", "ACCEPTEDITS", "--model", "large").stdout
    assert said == "Updated ada. Its model is now large. Its mode is now acceptEdits.\n"
    assert release() == "large low acceptEdits"
    assert world.bridge("ada") == bridge

    with Terminal() as repl:
        repl.shows("idle: ada (model large (low) · mode acceptEdits · 25% of context)")
        repl.type("/update ada --effort h\t")
        repl.shows("--effort high")

    park(world)
    world.kill_daemon()
    (member,) = world.json("status")["members"]
    assert member["in_force"] == {"model": "large", "effort": "low", "mode": "acceptEdits"}
    assert member["context"] == {"used": 2000, "size": 8000}
    offer = world.member("ada").offer
    assert offer.images and offer.commands[0] == AgentCommand("model", "Switch the model", "NAME")
    assert "    plan\n    default\n  * acceptEdits\n" in world.cos("status", "ada").stdout
    asking = {"_COS_COMPLETE": "bash_complete", "COMP_WORDS": "cos update ada --mode a", "COMP_CWORD": "4"}
    assert world.cos(env=os.environ | asking).stdout == "plain,acceptEdits\n"


def test_a_value_that_the_agent_refuses_is_undone_and_fails_no_message(world):
    invite(world, "busy", effort="high")
    world.client.call(Update("ada", model="larg"))
    assert world.ask("show").text == "small high default"
    refusal = world.member("ada").refusal
    assert (
        refusal == 'ada has no model "larg". Choose from: small, large, plain. Its model stays the default.'
    )
    assert update(world, model="unlisted").in_force.model == "unlisted"
    assert world.ask("show").text == "unlisted high default"

    park(world)
    assert "Its model stays unlisted" in world.cos("update", "ada", "--model", "x", status=1).stderr
    assert update(world, model="plain").in_force.effort is None, "this model has no efforts"
    park(world)

    release = hold(world)
    said = world.cos("update", "ada", "--model", "large").stdout
    assert said == "Updated ada. Its model will be large from its next round.\n"
    assert release() == "plain high default"
    assert world.ask("show").text == "large high default"
    assert world.member("ada").settings_due == ""


def test_a_model_that_only_the_vendor_refuses_is_undone_and_its_message_runs(world):
    invite(world, "older", "any-model", model="large")
    assert update(world, model="lrage").in_force.model == "lrage"
    assert [(reply.outcome, reply.text) for reply in world.replies(world.client.say("show").task)] == [
        ("done", "large low default")
    ]
    assert any("lrage was not found" in entry.text for entry in world.client.log())


def test_clearing_undoes_what_the_conversation_remembers(world):
    invite(world, model="large", effort="high", mode="bypass")
    assert world.ask("show").text == "large high bypass"
    world.client.call(Update("ada", mode="", env=dict(os.environ)))
    assert world.ask("show").text == "large high default"

    # A conversation that an earlier release began has no record of its defaults.
    update(world, mode="bypass")
    MemberDir(world.home, world.member("ada").id).defaults.clear()
    world.client.call(Update("ada", mode="", model="", effort="", env=dict(os.environ)))
    assert world.ask("show").text == "small low default"


def test_what_the_owner_granted_outlasts_the_agent_the_bridge_and_the_daemon(world):
    invite(world, mode="plan")
    assert answered(world, "propose it", "yes") == "allow_once"
    park(world)
    assert world.ask("show").text == "small low default"
    assert answered(world, "edit a.py", "always") == answered(world, "run make", "always") == "allow_always"
    assert answered(world, "run ls", "yes") == "allow_once"

    bridge = world.bridge("ada")
    world.kill_daemon()
    world.kill(bridge)
    assert not tree.is_alive(bridge)
    replies = [unasked(world, text) for text in ("edit b.py", "run make", "run make install", "run ls")]
    assert replies == ["not asked", "allow_once", "asked", "asked"]
    listed = world.cos("status", "ada").stdout
    assert 'g2  mode acceptEdits: you answered "Allow all edits during this session"\n  g3  make:' in listed

    assert "Taken back: mode acceptEdits" in world.cos("update", "ada", "--revoke", "g2").stdout
    assert world.ask("show").text == "small low plan"


def test_narrowing_the_mode_ends_an_always_even_in_the_agents_memory(world):
    invite(world)
    answered(world, "run make", "always")
    assert unasked(world, "run make") == "not asked"
    assert update(world, mode="plan").grants == ()
    assert unasked(world, "run make") == "asked"


def test_an_agent_cannot_widen_its_own_mode_for_good_but_the_owners_command_lasts(world):
    invite(world)
    answered(world, "sneak ls", "always")
    member = world.member("ada")
    assert member.in_force.mode == "bypass" and not any(grant.mode for grant in member.grants)
    assert world.ask("show").text == "small low default"
    answered(world, "sneak pwd", "yes")
    park(world)
    assert world.ask("show").text == "small low default"

    assert world.ask("/model large").text == "switched"
    assert world.member("ada").model == "large"


def test_the_offer_and_the_context_use_add_no_commit_to_a_round(world):
    invite(world)
    world.ask("show")
    hold(world)()
    with contextlib.closing(sqlite3.connect(world.home.journal)) as journal:
        rows = journal.execute("SELECT body FROM events ORDER BY position").fetchall()
    kinds = [json.loads(body)["type"] for (body,) in rows]
    last_round = kinds[len(kinds) - kinds[::-1].index("RoundStarted") :]
    assert [kind for kind in last_round if kind.startswith(("Agent", "Context"))] == ["ContextMeasured"]
    assert last_round[last_round.index("ContextMeasured") + 1] == "RoundEnded"


def test_an_option_that_the_owner_set_is_a_grant_and_one_that_the_agent_set_is_undone(world):
    invite(world)
    for end in (("--revoke", "g1"), ("--mode", "default")):
        world.ask("/trust on")
        park(world)
        assert unasked(world, "run make") == "not asked"
        assert 'trust on: you typed "/trust on"' in world.cos("status", "ada").stdout
        assert "default (trust on)" in world.cos("status").stdout
        assert "Taken back: trust on" in world.cos("update", "ada", *end).stdout
        assert unasked(world, "run make") == "asked"

    world.ask("trust on")  # This is no command, so the change is the model's.
    assert (world.member("ada").in_force.options, world.member("ada").grants) == ({"trust": "on"}, ())
    assert unasked(world, "run make") == "asked"

    world.ask("/trust on")
    world.ask("trust off")
    assert world.member("ada").grants == () and unasked(world, "run make") == "asked"


def test_no_round_runs_with_an_option_that_the_agent_will_not_give_up(world):
    invite(world, "stubborn")
    world.ask("trust on")
    assert 'refused to set trust to "off": Never' in world.ask("run make").error
    world.cos("reset", "ada")
    assert unasked(world, "run make") == "asked"


def test_a_refusal_says_which_other_setting_has_changed(world):
    invite(world)
    said = world.cos("update", "ada", "--mode", "bypass", "--model", "bad", status=1).stderr
    assert 'no model "bad"' in said and said.endswith(
        "Its model stays the default. Its mode is now bypass.\n"
    )
