import os

import psutil

from cosd.protocol.ops.roster import GetMember, Remove, Restore
from cosd.protocol.ops.sessions import GetSession, ListSessions
from cosd.system.launchers.registry import REMOVED_KEPT, Environments
from support.world import FAKE_ACP, WAIT_SECONDS, eventually


def remove(world, member):
    world.client.call(Remove(member.id))
    assert world.client.until(GetMember(member.id), lambda view: view.removed, WAIT_SECONDS).removed


def test_the_list_of_sessions_follows_removals_and_restores(world):
    def listed(**options):
        sessions = world.client.call(ListSessions(all=True, **options))
        return sorted((each.title, each.archived) for each in sessions)

    world.join("ada")
    bill = world.invite("bill", "cat")
    remove(world, bill)
    for options in ({}, {"fresh": False}, {"fresh": False, "watching": True}):
        assert listed(**options) == listed(**options) == [("ada", False), ("bill", True)]
    assert world.client.call(GetSession("bill")).session.archived
    world.client.call(Restore("bill"))
    eventually(lambda: listed(fresh=False, watching=True) == [("ada", False), ("bill", False)])
    remove(world, bill)
    eventually(lambda: listed(fresh=False, watching=True) == [("ada", False), ("bill", True)])


def test_a_removed_member_leaves_no_thread(world):
    daemon = psutil.Process(world.daemon().pid)
    threads = None
    for number in range(8):
        world.client.join(f"worker-{number}").close()
        remove(world, world.member(f"worker-{number}"))
        threads = threads or daemon.num_threads()
    eventually(lambda: daemon.num_threads() <= threads + 2, "the end of the members' threads")


def test_a_removed_member_leaves_only_what_is_worth_keeping_and_can_be_restored(world):
    world.join("ada")
    bill = world.invite("bill", 'echo "$WORD"', env={**os.environ, "WORD": "kept"})
    agent = world.invite("cleo", acp=FAKE_ACP)
    for member in (bill, agent):
        world.ask(f"@{member.name} hello")
        remove(world, member)
    assert not (world.home.members / bill.id).exists()
    left = {path.name for path in (world.home.members / agent.id).iterdir()}
    assert left - {"bridge.log"} == {"conversation.json", "conversation-notes.json", "defaults.json"}
    world.client.call(Restore("bill"))
    assert world.ask("@bill hello").text == "kept"


def test_only_the_environments_of_the_latest_removed_members_stay_in_memory():
    environments = Environments()
    members = [f"mem_{number}" for number in range(REMOVED_KEPT + 3)]
    for member in members:
        environments.set_for_member(member, {"NAME": member})
        environments.member_removed(member)
        environments.member_restored(members[0])
    assert [member for member in members if not environments.of_member(member)] == members[1:3]
